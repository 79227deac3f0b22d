use super::SubscriberRow;
use crate::cli::prelude::*;

#[derive(clap::Args)]
#[command(after_help = examples!("qlane subscriber show billing"))]
pub struct Args {
    name: String,
}

pub fn run(args: Args, cx: &mut Context) -> Result<()> {
    let row = cx.open()?.read(|tx| SubscriberRow::read(tx, &args.name))?;
    cx.out.show(&row)
}
