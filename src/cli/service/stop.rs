use crate::cli::prelude::*;

#[derive(clap::Args)]
#[command(after_help = examples!("qlane service stop default-event    # events wait in their sources"))]
pub struct Args {
    name: String,
}

pub fn run(args: Args, cx: &mut Context) -> Result<()> {
    super::switch(cx, &args.name, true)
}
