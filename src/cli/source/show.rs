use super::SourceRow;
use crate::cli::prelude::*;

#[derive(clap::Args)]
#[command(after_help = examples!("qlane source show shop"))]
pub struct Args {
    name: String,
}

pub fn run(args: Args, cx: &mut Context) -> Result<()> {
    let row = crate::cli::pipeline::examined(cx)?.read(|tx| SourceRow::read(tx, &args.name))?;
    cx.out.show(&row)
}
