use super::ServiceRow;
use crate::cli::prelude::*;

#[derive(clap::Args)]
#[command(after_help = examples!("qlane service show orders"))]
pub struct Args {
    name: String,
}

pub fn run(args: Args, cx: &mut Context) -> Result<()> {
    let row = crate::cli::pipeline::examined(cx)?.read(|tx| ServiceRow::read(tx, &args.name))?;
    cx.out.show(&row)
}
