//! The list of a schedule's runs. A record outlives its steps: it stays for the `--keep` of the queue of its first
//! one, and the latest stays for good.

use crate::{
    model::{Document, MessageId, Result, Run, ScheduleState},
    store::Tx,
};

/// Each run adds one record, so looking at this many for each keeps up.
const PRUNED_AT_ONCE: usize = 32;

/// Stores a new run as the schedule's latest.
pub(super) fn append(tx: &Tx, schedule: &mut ScheduleState, mut run: Run) -> Result<()> {
    if let Some(latest) = tx.run_at(schedule.last_message)? {
        run.previous = Some(latest.id);
        tx.save(&Run { next: Some(run.id), ..latest })?;
    }
    schedule.last_message = Some(run.id);
    tx.save(&run)?;
    prune_with(tx, schedule, run.id)
}

/// Prunes the records that are due. `number` is a run that may have become one of them.
pub fn prune_with(tx: &Tx, schedule: &mut ScheduleState, number: MessageId) -> Result<()> {
    let first = schedule.prune_from.map_or(number, |first| first.min(number));
    schedule.prune_from = Some(first);
    for _ in 0..PRUNED_AT_ONCE {
        let Some(run) = tx.run_at(schedule.prune_from)?.filter(|run| run.next.is_some()) else { break };
        // One with unfinished steps is passed over, and comes up again when they have finished.
        if run.unfinished.is_empty() {
            let keep = tx.find_queue_by_id(run.queue)?.unwrap_or_default().settings.keep();
            if run.finished_at.unwrap_or(run.started_at) + keep > tx.now {
                break;
            }
            remove(tx, &run)?;
        }
        schedule.prune_from = run.next;
    }
    Ok(())
}

fn remove(tx: &Tx, run: &Run) -> Result<()> {
    if let Some(previous) = tx.run_at(run.previous)? {
        tx.save(&Run { next: run.next, ..previous })?;
    }
    if let Some(next) = tx.run_at(run.next)? {
        tx.save(&Run { previous: run.previous, ..next })?;
    }
    tx.remove::<Run>(&run.name())
}

/// The runs from this one backwards, as they were recorded.
pub fn back_from<'a>(tx: &'a Tx, mut number: Option<MessageId>) -> impl Iterator<Item = Result<Run>> + 'a {
    std::iter::from_fn(move || {
        let run = tx.run_at(number.take()).transpose()?;
        // In a damaged store the list could be a circle.
        number = run.as_ref().ok().and_then(|run| run.previous.filter(|previous| *previous < run.id));
        Some(run)
    })
}
