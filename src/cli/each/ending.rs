//! The last lines of a run: what failed, what is left, and how to go on.

use crate::{
    cli::prelude::*,
    engine::browse,
    model::{Filter, Queue, State, text},
    output::terminal::Stream,
    store::Store,
    worker::{Ending, Tally},
};

/// A terminal gets this many of the failures, so that the summary stays in sight. A log gets them all.
const FAILURES_ON_SCREEN: usize = 20;

#[derive(Clone, Copy)]
pub struct Totals {
    pub records: u64,
    /// Left out by `--resume`.
    pub skipped: u64,
}

pub fn conclude(store: &Store, queue: &Queue, tally: &Tally, Totals { records, skipped }: Totals) -> Result<()> {
    if records == 0 {
        note("There were no records, so nothing was run.");
        return Ok(());
    }
    let name = &queue.name;
    let counts = store.read(|tx| tx.counts(queue.id))?;
    let failures = Filter { states: vec![State::Failed], ..Filter::default() }.in_queue(queue.id);
    let limit = if Stream::Err.is_terminal() { FAILURES_ON_SCREEN } else { usize::MAX };
    browse::each_record(store, &failures, limit, |record| {
        let error = record.error.unwrap_or_default();
        note(format!("failed: {} (message {}): {error}", text::preview(&record.payload, 1000), record.message.id()));
        Ok(())
    })?;
    if counts.failed() as usize > limit {
        note(format!("See them all with `qlane message list -q {name} --state failed`."));
    }

    let failed = counts.failed() as u64;
    let left = records.saturating_sub(skipped + tally.done + failed);
    let mut parts = vec![format!("{} done", tally.done)];
    for (count, what) in [(skipped, "done before"), (failed, "failed"), (left, "left")] {
        if count > 0 {
            parts.push(format!("{count} {what}"));
        }
    }
    let summary = format!("{}: {}", plural(records, "record"), parts.join(", "));
    let go_on = "run the same line with `each --resume` to do only what is not done";
    if failed > 0 {
        return Err(Error::new(ErrorKind::WorkFailed, summary).hint(go_on));
    }
    if left > 0 && tally.ending == Ending::Drained && counts.pending() > 0 {
        let hint = format!("something keeps its queue from running; see `qlane queue show {name}`, then {go_on}");
        return Err(Error::new(ErrorKind::DidNotHappen, summary).hint(hint));
    }
    if left > 0 {
        return Err(Error::new(ErrorKind::DidNotHappen, summary).hint(go_on));
    }
    if Stream::Err.is_terminal() || skipped > 0 {
        note(format!("{summary}."));
    }
    Ok(())
}
