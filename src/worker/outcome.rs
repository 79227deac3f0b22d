//! Whether a worker that has exited did what it was asked to.

use super::{
    options::{Options, Until},
    report::{Ending, Tally},
};
use crate::{
    engine::{gate, selection::Selection},
    model::{Circumstances, Error, ErrorKind, Result, State, text::plural},
    store::Tx,
};

pub fn outcome(tx: &Tx, options: &Options, tally: &Tally) -> Result<()> {
    let selection = Selection::named(&options.queues);
    let timed_out = tally.ending == Ending::TimedOut;
    if options.all_done {
        let passed = gate::check_all_done(tx, &selection);
        passed.map_err(|error| if timed_out { error.at("the timeout passed") } else { error })?;
    }
    // A worker that was asked to stop has succeeded in that, whatever became of its messages.
    if tally.ending == Ending::AskedToStop || !options.until.is_drain() {
        return Ok(());
    }
    if timed_out {
        refuse_work_left(tx, &selection, options.until)?;
    }
    tally.remains.outcome(tally.failed)
}

/// Fails if a drain that had gone on would have had more to do.
fn refuse_work_left(tx: &Tx, selection: &Selection, until: Until) -> Result<()> {
    let circumstances = Circumstances { shut_down: tx.is_shut_down(), paused_on: None, has_worker: true };
    let unfinished = tx.unfinished_counts()?;
    for queue in selection.attended_queues(tx)? {
        let Some(counts) = unfinished.get(&queue.id).filter(|_| queue.obstacle(circumstances).is_none()) else {
            continue;
        };
        let is_only_delayed = counts.heads() == counts.in_state(State::Scheduled) && tx.count_due(queue.id)? == 0;
        if counts.heads() > 0 && (until == Until::Empty || !is_only_delayed) {
            let (name, left) = (&queue.name, plural(counts.open(), "message"));
            return Err(Error::new(
                ErrorKind::DidNotHappen,
                format!("the timeout passed with {left} left in '{name}'"),
            )
            .hint("run it again, or with a longer --timeout"));
        }
    }
    Ok(())
}
