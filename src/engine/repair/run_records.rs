//! Checks the records of runs against their steps, and what queues and schedules keep of them.

use std::collections::BTreeMap;

use crate::{
    engine::runs,
    model::{Filter, MessageId, QueueId, Relevance, Result, Run, ScheduleState, Slot, State, StepCounts, Waits},
    store::{Flaw, Tx},
};

pub fn check(tx: &Tx, repair: bool) -> Result<Vec<Flaw>> {
    let mut records = tx.list::<Run>()?;
    records.sort_unstable_by_key(|run| run.id);
    let mut steps = BTreeMap::<MessageId, BTreeMap<QueueId, StepCounts>>::new();
    let mut waiting = Vec::new();
    if tx.list::<ScheduleState>()?.is_empty() && records.is_empty() {
        return Ok(Vec::new());
    }
    tx.each_match(&Filter { states: State::UNFINISHED.to_vec(), ..Filter::default() }, |step| {
        if let Some(number) = step.run_number() {
            let counts = steps.entry(number).or_default().entry(step.slot.queue).or_default();
            counts.add(StepCounts::of_one(step.slot.stored_state()));
            waiting.extend(step.slot.waits.earlier_run.then_some(step.slot));
        }
    })?;

    let mut latest = BTreeMap::<String, usize>::new();
    let mut derived = records.clone();
    for (index, record) in records.iter().enumerate() {
        let previous = latest.insert(record.schedule.clone(), index);
        if let Some(previous) = previous {
            derived[previous].next = Some(record.id);
        }
        let run = &mut derived[index];
        (run.previous, run.next) = (previous.map(|previous| records[previous].id), None);
        if !matches!(run.relevance, Relevance::Retired { .. }) {
            run.unfinished = steps.remove(&run.id).unwrap_or_default();
        }
    }
    // With open steps, whether it is going also depends on others, and is found again whenever that matters.
    let has_right_state = |run: &Run| run.state == run.outcome() || (run.is_going() && run.open() > 0);
    let is_wrong = |(record, run): &(&Run, &Run)| record != run || !has_right_state(run);
    let wrong: Vec<_> = records.iter().zip(&derived).filter(is_wrong).map(|(_, run)| run).collect();
    let wrong_queues = check_queues(tx, &derived, repair)?;
    let forgotten = check_waiting(tx, &waiting, repair)?;
    if repair {
        wrong.iter().try_for_each(|run| tx.save(*run))?;
        wrong.iter().try_for_each(|run| runs::review(tx, run.id).map(drop))?;
    }
    let problems = [
        ("runs that do not match their steps", wrong.len()),
        ("queues with a wrong count of superseded steps", wrong_queues),
        ("runs that wait for a turn that will never come", forgotten),
    ];
    let flaw = |(what, count)| Flaw { problem: format!("{what}: {count}"), repairable: true };
    Ok(problems.into_iter().filter(|(_, count)| *count > 0).map(flaw).collect())
}

fn check_queues(tx: &Tx, runs: &[Run], repair: bool) -> Result<usize> {
    let mut superseded = BTreeMap::<QueueId, StepCounts>::new();
    for (queue, counts) in runs.iter().filter(|run| run.is_superseded()).flat_map(|run| &run.unfinished) {
        superseded.entry(*queue).or_default().add(*counts);
    }
    let mut wrong = 0;
    for queue in tx.queues()? {
        let counts = superseded.remove(&queue.id).unwrap_or_default();
        if tx.superseded(queue.id)? != counts {
            wrong += 1;
            if repair {
                tx.set_superseded(queue.id, counts)?;
            }
        }
    }
    Ok(wrong)
}

/// `waiting` are the first steps that wait for an earlier run.
fn check_waiting(tx: &Tx, waiting: &[Slot], repair: bool) -> Result<usize> {
    let mut queued: Vec<_> = tx.list::<ScheduleState>()?.into_iter().flat_map(|state| state.queued_runs).collect();
    queued.sort_unstable();
    let forgotten: Vec<_> = waiting.iter().filter(|slot| queued.binary_search(&slot.id).is_err()).collect();
    for slot in forgotten.iter().filter(|slot| repair && slot.band.is_pending()) {
        tx.move_slot(slot, &Slot { waits: Waits::default(), ..**slot }.rebanded(tx.now))?;
    }
    Ok(forgotten.len())
}
