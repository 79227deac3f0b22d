use super::filter::{Chosen, Verb};
use crate::{
    cli::prelude::*,
    engine::operator,
    model::{Action, Band, State},
};

#[derive(clap::Args)]
#[command(after_help = examples!("qlane retry 42", "qlane retry -q orders --error 'connection refused'", "qlane retry --all --dry-run"))]
#[command(long_about = "Run failed or scheduled messages now, in their old place, with a fresh retry budget.\n\n\
    A filter leaves messages that are merely delayed alone, unless it has --state scheduled.")]
pub struct Args {
    #[command(flatten)]
    chosen: Chosen,
}

pub fn run(args: Args, cx: &mut Context) -> Result<()> {
    let verb = Verb {
        action: Action::Retry,
        past: "Retrying",
        applies_to: &[State::Failed, State::Scheduled],
        by_default: |message| message.slot.band != Band::Scheduled || message.slot.failures > 0,
        confirms: false,
        apply: &operator::retry,
    };
    args.chosen.run(cx, &verb)
}
