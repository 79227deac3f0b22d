//! Whether a worker that has exited did what it was asked to.

use super::{
    options::{Options, Until},
    report::{Ending, Tally},
};
use crate::{
    inspect::selection::Selection,
    model::{Circumstances, Error, ErrorKind, Handler, Result, State, text::plural},
    store::Tx,
};

pub fn outcome(tx: &Tx, options: &Options, tally: &Tally) -> Result<()> {
    // A service has succeeded once it has stopped as asked, whatever became of its messages.
    if !options.until.is_drain() {
        return Ok(());
    }
    if let Some(fault) = tally.remains.source_faults.first() {
        return Err(Error::new(ErrorKind::WorkFailed, fault).hint("see `qlane pipeline status`"));
    }
    let selection = Selection::named(&options.queues);
    let cut_short = |cause: &str, hint: &str| -> Result<Option<Error>> {
        let left = still_to_do(tx, &selection, options.until)?;
        Ok(left.map(|left| Error::new(ErrorKind::DidNotHappen, format!("{cause} with {left}")).hint(hint)))
    };
    let unmet = match tally.ending {
        Ending::Drained | Ending::Halted => None,
        Ending::TimedOut => cut_short("the timeout passed", "run it again, or with a longer --timeout")?,
        Ending::AskedToStop => cut_short("the drain was interrupted", "run it again to do the rest")?,
    };
    options.gate.judge(tx, &selection, unmet)?;
    // With a short `--keep`, the store has already forgotten them.
    if options.gate.all_done && tally.expired > 0 {
        return Err(Error::new(ErrorKind::DidNotHappen, format!("{} expired", plural(tally.expired, "message")))
            .hint("drain more often, or raise --expires"));
    }
    Ok(())
}

/// What a drain would have done had it gone on, in words.
fn still_to_do(tx: &Tx, selection: &Selection, until: Until) -> Result<Option<String>> {
    let circumstances = Circumstances { shut_down: tx.is_shut_down(), paused_on: None, has_worker: true };
    let unfinished = tx.unfinished_counts()?;
    let mut queues = selection.attended_queues(tx)?;
    queues.retain(|queue| queue.obstacle(circumstances).is_none());
    for queue in &queues {
        let Some(counts) = unfinished.get(&queue.id) else { continue };
        let has_due = counts.heads() > counts.in_state(State::Scheduled) || tx.count_due(queue.id)? > 0;
        if has_due || (until == Until::Empty && counts.open() > 0) {
            return Ok(Some(format!("{} left in '{}'", plural(counts.open(), "message"), queue.name)));
        }
    }
    if tx.has_inbox_rows()? {
        return Ok(Some("rows left in the inbox".to_owned()));
    }
    let has_sources = queues.iter().any(|queue| queue.handler() == Handler::Service);
    Ok(has_sources.then(|| "sources not read to their end".to_owned()))
}
