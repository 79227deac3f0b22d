use crate::{
    cli::{prelude::*, queue::unwatch},
    model::{Subject, Target},
};

#[derive(clap::Args)]
#[command(after_help = examples!("qlane service unwatch default-event"))]
pub struct Args {
    #[arg(value_name = "SERVICE", required = true)]
    names: Vec<String>,
    #[command(flatten)]
    target: Target,
}

pub fn run(args: Args, cx: &mut Context) -> Result<()> {
    unwatch::remove(cx, &args.names.into_iter().map(Subject::Service).collect::<Vec<_>>(), &args.target)
}
