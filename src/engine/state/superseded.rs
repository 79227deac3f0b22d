//! Failed runs after which a later one has succeeded. Their steps stay as they are, so that they can still be read
//! and retried, and need nobody's attention. Each queue counts them, so that no check has to look for them.

use std::collections::BTreeMap;

use super::{lanes, run_history};
use crate::{
    model::{
        Band, Counts, Filter, Message, MessageId, Queue, Relevance, Result, Run, RunState, ScheduleState, State,
        StepCounts,
    },
    store::{BandPage, Tx},
};

const PAGE: usize = 200;

/// Replaces the record of a run, and keeps the queues' counts in step.
pub fn save(tx: &Tx, before: &Run, run: &Run) -> Result<()> {
    if run == before {
        return Ok(());
    }
    let mut changes = BTreeMap::<_, StepCounts>::new();
    for (queue, counts) in before.unfinished.iter().filter(|_| before.is_superseded()) {
        changes.entry(*queue).or_default().subtract(*counts);
    }
    for (queue, counts) in run.unfinished.iter().filter(|_| run.is_superseded()) {
        changes.entry(*queue).or_default().add(*counts);
    }
    for (queue, mut counts) in changes {
        counts.add(tx.superseded(queue)?);
        tx.set_superseded(queue, counts)?;
    }
    tx.save(run)
}

/// Call this when a run's state has changed. Whoever has retried a run wants to hear that it failed again.
pub(super) fn note_if_failed(run: &mut Run, schedule: &mut ScheduleState) {
    if run.state != RunState::Failed || !run.is_command {
        return;
    }
    if schedule.last_done_run > Some(run.id) && !run.was_resumed {
        run.relevance = Relevance::Superseded;
    } else {
        schedule.supersede_from = Some(schedule.supersede_from.map_or(run.id, |first| first.min(run.id)));
    }
}

pub(super) fn supersede_before(tx: &Tx, done: &Run, schedule: &mut ScheduleState) -> Result<()> {
    schedule.last_done_run = schedule.last_done_run.max(Some(done.id));
    let Some(first) = schedule.supersede_from.filter(|first| *first <= done.id) else { return Ok(()) };
    schedule.supersede_from = done.next;
    for run in run_history::back_from(tx, done.previous) {
        let run = run?;
        if run.id < first {
            break;
        }
        if run.state == RunState::Failed && run.is_command && run.relevance == Relevance::Current {
            save(tx, &run, &Run { relevance: Relevance::Superseded, ..run.clone() })?;
        }
    }
    Ok(())
}

/// Whether a failed step holds a lane in which a message waits that is no step of a superseded run.
pub fn holds_others(tx: &Tx, queue: &Queue, step: &Message) -> Result<bool> {
    if lanes::of(tx, queue, step)?.is_none_or(|(_, lane)| lane.size == 1) {
        return Ok(false);
    }
    let key = step.lane_key(queue).map(str::to_owned);
    let filter = Filter { states: vec![State::Waiting], key, ..Filter::default() }.in_queue(queue.id);
    let mut search = tx.search(&filter, MessageId::ZERO)?;
    while let Some(behind) = search.next_candidate()? {
        if !tx.is_superseded(&behind)? {
            return Ok(true);
        }
    }
    Ok(false)
}

/// The failed messages of a queue that need a person.
pub struct Failures {
    pub count: i64,
    pub held_lanes: i64,
    pub first_held: Option<MessageId>,
    /// The first that holds no lane.
    pub first_set_aside: Option<MessageId>,
}

impl Failures {
    pub fn read(tx: &Tx, queue: &Queue, counts: &Counts) -> Result<Self> {
        let superseded = if counts.failed() > 0 { tx.superseded(queue.id)?.failed } else { 0 };
        if superseded == 0 {
            let first = |band| -> Result<_> {
                if counts.of(band) == 0 { Ok(None) } else { Ok(tx.first_slot(queue.id, band)?.map(|slot| slot.id)) }
            };
            let (first_held, first_set_aside) = (first(Band::Held)?, first(Band::DeadLetter)?);
            return Ok(Self { count: counts.failed(), held_lanes: counts.held_lanes(), first_held, first_set_aside });
        }
        let mut failures =
            Self { count: counts.failed() - superseded, held_lanes: 0, first_held: None, first_set_aside: None };
        let mut current_set_aside = failures.count;
        find_in(tx, queue, Band::Held, |head| {
            let is_superseded = tx.is_superseded(head)?;
            current_set_aside -= i64::from(!is_superseded);
            if !is_superseded || holds_others(tx, queue, head)? {
                failures.count += i64::from(is_superseded);
                failures.held_lanes += 1;
                failures.first_held.get_or_insert(head.id());
            }
            Ok(false)
        })?;
        if current_set_aside > 0 {
            failures.first_set_aside = find_in(tx, queue, Band::DeadLetter, |one| Ok(!tx.is_superseded(one)?))?;
        }
        Ok(failures)
    }
}

fn find_in(
    tx: &Tx,
    queue: &Queue,
    band: Band,
    mut is_wanted: impl FnMut(&Message) -> Result<bool>,
) -> Result<Option<MessageId>> {
    let mut page = BandPage::first(queue.id, band, PAGE);
    loop {
        let messages = tx.messages_in(page)?;
        let Some(last) = messages.last().filter(|last| last.id() > page.after) else { return Ok(None) };
        page.after = last.id();
        for message in &messages {
            if is_wanted(message)? {
                return Ok(Some(message.id()));
            }
        }
    }
}
