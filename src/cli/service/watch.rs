use crate::{
    cli::{prelude::*, queue::watch::Flags},
    model::Subject,
};

#[derive(clap::Args)]
#[command(after_help = examples!("qlane service watch default-event --email ops@example.com --on error,recovered"))]
pub struct Args {
    #[arg(value_name = "SERVICE", required = true)]
    names: Vec<String>,
    #[command(flatten)]
    flags: Flags,
}

pub fn run(args: Args, cx: &mut Context) -> Result<()> {
    args.flags.save(cx, args.names.into_iter().map(Subject::Service).collect())
}
