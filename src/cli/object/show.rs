use super::ObjectRow;
use crate::cli::prelude::*;

#[derive(clap::Args)]
#[command(after_help = examples!("qlane object show order"))]
pub struct Args {
    name: String,
}

pub fn run(args: Args, cx: &mut Context) -> Result<()> {
    let row = cx.open()?.read(|tx| ObjectRow::read(tx, &args.name))?;
    cx.out.show(&row)
}
