use crate::cli::prelude::*;

#[derive(clap::Args)]
#[command(after_help = examples!("qlane service start default-event"))]
pub struct Args {
    name: String,
}

pub fn run(args: Args, cx: &mut Context) -> Result<()> {
    super::switch(cx, &args.name, false)
}
