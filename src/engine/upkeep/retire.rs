//! Clears away what is left of superseded runs, and of a schedule that is deleted.

use std::collections::BTreeSet;

use crate::{
    engine::{cascade, operator::Operation, run_history, runs, superseded},
    model::{
        Band, Document, Filter, Identity, Message, MessageId, Queue, Relevance, Result, Run, ScheduleState, State,
        Timestamp,
    },
    store::Tx,
};

const RUNS_AT_ONCE: usize = 100;

/// Deletes the unfinished steps of the superseded runs whose failures in this queue are past their `--keep`.
/// Returns the earliest time at which there may be more.
pub(super) fn sweep(tx: &Tx, queue: &Queue) -> Result<Timestamp> {
    if tx.counts(queue.id)?.failed() == 0 || tx.superseded(queue.id)?.failed == 0 {
        return Ok(Timestamp::MAX);
    }
    let filter = Filter { states: vec![State::Failed], ..Filter::default() }.in_queue(queue.id);
    let mut search = tx.search(&filter, MessageId::ZERO)?;
    let mut next_due = Timestamp::MAX;
    let mut numbers = BTreeSet::new();
    while let Some(failed) = search.next_candidate()? {
        let earliest = failed.header.enqueued_at + queue.settings.keep();
        if earliest > tx.now && failed.header.enqueued_at <= tx.now {
            next_due = earliest;
            break;
        }
        numbers.extend(failed.run_number());
    }
    let mut retired = 0;
    for number in numbers {
        // Any of these may be superseded later, or come to be due.
        next_due = tx.now;
        let Some(run) = tx.find_run(number)?.filter(Run::is_superseded) else { continue };
        let Some(steps) = disposable_steps(tx, &run)? else { continue };
        if are_past_keep(tx, &steps)? {
            retire(tx, &run, &steps, &Operation::Delete)?;
            if let Some(mut schedule) = tx.find::<ScheduleState>(&run.schedule)? {
                run_history::prune_with(tx, &mut schedule, number)?;
                tx.save(&schedule)?;
            }
            retired += 1;
            if retired == RUNS_AT_ONCE {
                break;
            }
        }
    }
    Ok(next_due)
}

/// The unfinished steps of a run, unless one can run after all, or other work waits for one.
fn disposable_steps(tx: &Tx, run: &Run) -> Result<Option<Vec<Message>>> {
    if runs::find(tx, run.id)?.is_none_or(|run| run.is_going()) {
        return Ok(None);
    }
    let queues = Some(run.unfinished.keys().copied().collect());
    let mut steps = Vec::new();
    tx.each_match(&Filter { queues, ..Filter::of_run(run.id, &State::UNFINISHED) }, |step| steps.push(step.clone()))?;
    for step in steps.iter().filter(|step| step.slot.stored_state() == State::Failed) {
        let queue = tx.queue(step.slot.queue)?;
        let holds_lane = step.slot.band == Band::Held && superseded::holds_others(tx, &queue, step)?;
        if holds_lane || tx.state(queue.id)?.paused_on == Some(step.id()) {
            return Ok(None);
        }
    }
    let is_awaited = !cascade::forecast(tx, &steps.iter().map(Identity::from).collect::<Vec<_>>())?.is_empty();
    Ok((!is_awaited).then_some(steps))
}

fn are_past_keep(tx: &Tx, steps: &[Message]) -> Result<bool> {
    for Message { slot, .. } in steps {
        if let Some(failed_at) = slot.finished_at
            && failed_at + tx.queue(slot.queue)?.settings.keep() > tx.now
        {
            return Ok(false);
        }
    }
    Ok(true)
}

fn retire(tx: &Tx, run: &Run, steps: &[Message], operation: &Operation) -> Result<()> {
    let relevance = Relevance::Retired { failed: run.failed() };
    superseded::save(tx, run, &Run { relevance, unfinished: Default::default(), ..run.clone() })?;
    operation.apply(tx, &steps.iter().map(Message::id).collect::<Vec<_>>()).map(drop)
}

/// Removes a schedule's state and the records of its runs. Their messages stay. Those that wait for their turn are
/// cancelled, since it would never come, and so are superseded ones, which would count as failures again.
pub fn forget_schedule(tx: &Tx, name: &str) -> Result<()> {
    let Some(schedule) = tx.find::<ScheduleState>(name)? else { return Ok(()) };
    tx.remove::<ScheduleState>(name)?;
    for run in run_history::back_from(tx, schedule.last_message) {
        let run = run?;
        if run.is_superseded() {
            retire(tx, &run, &disposable_steps(tx, &run)?.unwrap_or_default(), &Operation::Cancel)?;
        }
        tx.remove::<Run>(&run.name())?;
    }
    let queued = tx.find_messages(&Vec::from(schedule.queued_runs))?;
    let pending: Vec<_> = queued.iter().filter(|first| first.slot.band.is_pending()).map(Message::id).collect();
    Operation::Cancel.apply(tx, &pending).map(drop)
}
