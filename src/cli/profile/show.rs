use super::ProfileRow;
use crate::cli::prelude::*;

#[derive(clap::Args)]
#[command(after_help = examples!("qlane profile show totals"))]
pub struct Args {
    name: String,
}

pub fn run(args: Args, cx: &mut Context) -> Result<()> {
    let row = cx.open()?.read(|tx| ProfileRow::read(tx, &args.name))?;
    cx.out.show(&row)
}
