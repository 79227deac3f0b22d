use crate::cli::prelude::*;

#[derive(clap::Args)]
#[command(after_help = examples!("qlane service unregister urgent shop orders"))]
pub struct Args {
    #[command(flatten)]
    registration: super::Registration,
}

pub fn run(args: Args, cx: &mut Context) -> Result<()> {
    args.registration.set(cx, false)
}
