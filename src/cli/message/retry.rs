use super::choosing::Chosen;
use crate::{cli::prelude::*, engine::operator::Operation};

#[derive(clap::Args)]
#[command(after_help = examples!("qlane retry 42", "qlane retry -q orders --error 'connection refused'", "qlane retry --run 812", "qlane retry --all --dry-run"))]
#[command(long_about = "Run failed or scheduled messages now, in their old place, with a fresh retry budget.\n\n\
    A filter leaves messages that are merely delayed alone, unless it has --state scheduled.")]
pub struct Args {
    #[command(flatten)]
    chosen: Chosen,
}

pub fn run(args: Args, cx: &mut Context) -> Result<()> {
    args.chosen.run(cx, &Operation::Retry)
}
