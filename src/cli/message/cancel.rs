use super::choosing::Chosen;
use crate::{
    cli::prelude::*,
    engine::{operator::Operation, poll},
};

#[derive(clap::Args)]
#[command(after_help = examples!("qlane message cancel 42", "qlane message cancel -q orders --key 17 --yes"))]
#[command(long_about = "Give up on messages, and release what waits behind them in their lanes.\n\n\
    Messages that wait for them by --after are cancelled too, unless they have --always. \
    A running message keeps its lane until its worker has ended the handler. If that takes more than 10s, \
    this exits 6 and the request stands.")]
pub struct Args {
    #[command(flatten)]
    chosen: Chosen,
}

pub fn run(Args { chosen }: Args, cx: &mut Context) -> Result<()> {
    let store = cx.open()?;
    let mut applied = chosen.apply(cx, &store, &Operation::Cancel)?;
    if !chosen.dry_run && applied.outcome.unfinished.is_none() {
        let summary = &mut applied.outcome.summary;
        let too_late = poll::for_cancellation(&store, &summary.requested)?;
        for id in too_late.iter().take(20) {
            note(format!("Message {id} was done before it could be cancelled."));
        }
        summary.changed.retain(|id| !too_late.contains(id));
    }
    chosen.report(cx, &store, &Operation::Cancel, applied)
}
