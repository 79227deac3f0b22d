use super::filter::{Chosen, Verb};
use crate::{
    cli::prelude::*,
    engine::operator,
    model::{Action, State},
};

#[derive(clap::Args)]
#[command(after_help = examples!("qlane message delete 42", "qlane message delete -q orders --state done --yes"))]
pub struct Args {
    #[command(flatten)]
    chosen: Chosen,
}

pub fn run(args: Args, cx: &mut Context) -> Result<()> {
    let verb = Verb {
        action: Action::Delete,
        past: "Deleted",
        applies_to: State::NOT_RUNNING,
        by_default: |_| true,
        confirms: true,
        apply: &operator::delete,
    };
    args.chosen.run(cx, &verb)
}
