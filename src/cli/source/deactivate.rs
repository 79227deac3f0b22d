use crate::cli::prelude::*;

#[derive(clap::Args)]
#[command(after_help = examples!("qlane source deactivate shop lines    # before a bulk load"))]
pub struct Args {
    #[command(flatten)]
    table: super::TableArgs,
}

pub fn run(args: Args, cx: &mut Context) -> Result<()> {
    args.table.switch(cx, false)
}
