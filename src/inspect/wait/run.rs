//! Waits for a schedule's run to end, with whatever steps it gains meanwhile.

use super::{Onlooker, until_despite_outages};
use crate::{
    engine::{poll::read_current, runs},
    model::{Error, ErrorKind, MessageId, Result, RunState, Span, text::plural},
    store::Store,
};

/// Succeeds if the run is done.
pub fn for_run(store: &Store, number: MessageId, timeout: Option<Span>, onlooker: &mut dyn Onlooker) -> Result<()> {
    let ended = until_despite_outages(store, timeout, onlooker, |onlooker| {
        let run = read_current(store, |tx| runs::get(tx, number))?;
        let open = run.unfinished.iter().filter(|(_, counts)| counts.open > 0);
        onlooker.looked(&open.map(|(queue, _)| *queue).collect::<Vec<_>>())?;
        Ok((!run.is_going()).then_some(run))
    })?;
    let see = format!("see `qlane message tree {number}`");
    let Some(run) = ended else {
        return Err(Error::new(ErrorKind::DidNotHappen, format!("the timeout passed: run {number} is going")).hint(see));
    };
    let (ending, hint) = match (run.state, run.failed()) {
        (RunState::Done, _) => return Ok(()),
        (RunState::Cancelled, _) => ("was cancelled".to_owned(), see),
        (_, 0) => ("is stuck behind a failed message".to_owned(), see),
        (_, failed) => {
            (format!("has {}", plural(failed, "failed step")), format!("{see}; then `qlane retry --run {number}`"))
        }
    };
    Err(Error::new(ErrorKind::WorkFailed, format!("run {number} of schedule {} {ending}", run.schedule)).hint(hint))
}
