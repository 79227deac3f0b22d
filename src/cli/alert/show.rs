use super::AlertRow;
use crate::cli::prelude::*;

#[derive(clap::Args)]
#[command(after_help = examples!("qlane alert show backlog"))]
pub struct Args {
    name: String,
}

pub fn run(args: Args, cx: &mut Context) -> Result<()> {
    let row = cx.open()?.read(|tx| AlertRow::read(tx, &args.name))?;
    cx.out.show(&row)
}
