//! The last lines of a run: what failed, what is left, and how to go on.

use super::feed::Totals;
use crate::{
    cli::prelude::*,
    engine::browse,
    model::{Filter, Queue, State, records, text},
    output::terminal::Stream,
    store::Store,
    worker::{Ending, Tally},
};

/// A terminal gets this many of the failures, so that the summary stays in sight. A log gets them all.
const FAILURES_ON_SCREEN: usize = 20;

/// `noun` is what one command stands for.
pub fn conclude(store: &Store, queue: &Queue, tally: &Tally, totals: Totals, noun: &str) -> Result<()> {
    let Totals { commands, skipped, is_complete, error } = totals;
    if commands + skipped == 0 && is_complete && error.is_none() {
        note("There were no records, so nothing was run.");
        return Ok(());
    }
    let name = &queue.name;
    let counts = store.read(|tx| tx.counts(queue.id))?;
    let failures = Filter { states: vec![State::Failed], ..Filter::default() }.in_queue(queue.id);
    let limit = if Stream::Err.is_terminal() { FAILURES_ON_SCREEN } else { usize::MAX };
    browse::each_record(store, &failures, limit, |record| {
        let error = record.error.unwrap_or_default();
        note(format!(
            "failed: {} (message {}): {error}",
            text::preview(&records::readable(&record.payload), 1000),
            record.message.id()
        ));
        Ok(())
    })?;
    if counts.failed() as usize > limit {
        note(format!("See them all with `qlane message list -q {name} --state failed`."));
    }

    let failed = tally.failed.max(counts.failed() as u64);
    let left = commands.saturating_sub(tally.done + failed);
    let (total, before) =
        if noun == "record" { (commands + skipped, "done before") } else { (commands, "records done before") };
    let mut parts = vec![format!("{} done", tally.done)];
    for (count, what) in [(skipped, before), (failed, "failed"), (left, "left")] {
        if count > 0 {
            parts.push(format!("{count} {what}"));
        }
    }
    let so_far = if is_complete && error.is_none() { "" } else { " so far" };
    let summary = format!("{}{so_far}: {}", plural(total, noun), parts.join(", "));
    if let Some(error) = error {
        if commands == 0 {
            return Err(error.with_consequence("nothing was run"));
        }
        note(format!("{summary}."));
        return Err(error.with_consequence("the rest was not read"));
    }
    let go_on = "run the same line with `each --resume` to do only what is not done";
    if failed > 0 {
        return Err(Error::new(ErrorKind::WorkFailed, summary).hint(go_on));
    }
    if left > 0 && tally.ending == Ending::Drained && counts.pending() > 0 {
        let hint = format!("something keeps its queue from running; see `qlane queue show {name}`, then {go_on}");
        return Err(Error::new(ErrorKind::DidNotHappen, summary).hint(hint));
    }
    if left > 0 || !is_complete {
        return Err(Error::new(ErrorKind::DidNotHappen, summary).hint(go_on));
    }
    if Stream::Err.is_terminal() || skipped > 0 {
        note(format!("{summary}."));
    }
    Ok(())
}
