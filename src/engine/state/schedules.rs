//! Fires schedules. A firing and the move to the next time share a transaction,
//! so any number of workers fire each time once.
//!
//! A message carries the mark of its schedule, and the transaction that finishes it records that in the schedule's
//! state. So the record outlives the message, and other messages cost nothing.

use crate::{
    intake::{Accepted, Intake},
    model::{
        Action, Document, Error, Message, MessageId, Missed, Options, Result, Schedule, ScheduleState, Span, State,
        Timestamp,
    },
    store::Tx,
    sys::calendar::Calendar,
};

/// A worker that is later than this, having been frozen or suspended, has missed the time.
const LATE: Span = Span::seconds(60);
/// As for Debian's cron, setting the clock back by more than this is a correction to be followed.
const CORRECTION: Span = Span::seconds(3 * 3600);

/// A firing that dedup swallowed in favour of an earlier message.
pub struct Skipped {
    pub schedule: String,
    pub queue: String,
    pub earlier: MessageId,
    /// How many in a row that makes.
    pub count: u64,
}

/// The first time after now. An `--every` schedule fires a whole number of intervals after its `last` time.
pub fn next_time(schedule: &Schedule, last: Option<Timestamp>, now: Timestamp) -> Result<Timestamp> {
    match (&schedule.cron, schedule.every) {
        (Some(cron), _) => Calendar::new(cron, schedule.tz.as_deref())?
            .next_after(now)
            .ok_or_else(|| Error::usage(format!("the time '{cron}' never comes")).hint("check its day and month")),
        (None, every) => {
            let every = every.unwrap_or_default().0.max(1);
            Ok(now + Span(every - last.map_or(0, |last| now.since(last).0 % every)))
        }
    }
}

pub fn state(tx: &Tx, name: &str) -> Result<ScheduleState> {
    Ok(tx.find(name)?.unwrap_or_else(|| ScheduleState { name: name.to_owned(), ..ScheduleState::default() }))
}

/// The state of the message from the latest firing that added one.
pub fn last_state(tx: &Tx, state: &ScheduleState) -> Result<Option<State>> {
    let Some(id) = state.last_message else { return Ok(None) };
    match tx.find_message(id)? {
        Some(message) => Ok(Some(message.slot.state(tx.now))),
        None => Ok(state.last_end),
    }
}

/// Tells a message's schedule, if it has one, that the message is done or cancelled. A failed message needs no
/// record, since it is kept until it becomes one of those.
pub fn note_end(tx: &Tx, message: &Message, end: State, at: Timestamp) -> Result<()> {
    let Some(mark) = message.header.schedule() else { return Ok(()) };
    let Some(mut state) = tx.find::<ScheduleState>(&mark.name)? else { return Ok(()) };
    if state.mark() != *mark {
        return Ok(());
    }
    if state.last_message == Some(message.id()) {
        state.last_end = Some(end);
    }
    if end == State::Done {
        // Results can be recorded out of order. A time in the future is from before the clock was set back.
        let known = state.last_success.filter(|known| *known <= tx.now);
        state.last_success = known.max(Some(at));
    }
    tx.save(&state)
}

/// Returns false if it was so already. The times that pass while it is stopped are not made up.
pub fn switch(tx: &Tx, name: &str, stopped: bool) -> Result<bool> {
    let schedule = tx.get::<Schedule>(name)?;
    let state = state(tx, name)?;
    if state.is_stopped() == stopped {
        return Ok(false);
    }
    let next = if stopped { None } else { Some(next_time(&schedule, None, tx.now)?) };
    tx.save(&ScheduleState { next, planned_at: tx.now, ..state })?;
    // Workers plan their next firing again when the generation changes.
    tx.advance_generation()?;
    tx.audit(if stopped { Action::Stop } else { Action::Start }, Schedule::KIND, name, None)?;
    Ok(true)
}

fn fire(tx: &Tx, schedule: &Schedule, state: &mut ScheduleState) -> Result<Accepted> {
    let options = Options { schedule: Some(state.mark()), ..schedule.options.clone() };
    let accepted = Intake::new(tx).add(&options, schedule.message_payload())?;
    if accepted.duplicate {
        state.skipped = state.skipped.saturating_add(1);
    } else {
        state.last_fired = Some(tx.now);
        state.last_message = Some(accepted.id);
        state.last_end = None;
        state.skipped = 0;
    }
    state.error = None;
    Ok(accepted)
}

/// Fires a schedule now, leaving its next time as it is.
pub fn run(tx: &Tx, name: &str) -> Result<Accepted> {
    let mut state = state(tx, name)?;
    let accepted = fire(tx, &tx.get(name)?, &mut state)?;
    tx.save(&state)?;
    tx.audit(Action::Run, Schedule::KIND, name, Some(format!("message {}", accepted.id)))?;
    Ok(accepted)
}

/// Fires what is due, and returns the next time that anything is. Times before `watching_since`
/// passed with no worker there. The firings that dedup swallows are added to `skipped`.
pub fn fire_due(tx: &Tx, watching_since: Timestamp, skipped: &mut Vec<Skipped>) -> Result<Timestamp> {
    let mut soonest = Timestamp::MAX;
    let mut states = tx.list::<ScheduleState>()?;
    // Missed schedules fire in the order in which they fell due.
    states.sort_by_key(|state| state.next);
    for before in states {
        let Some(due) = before.next else { continue };
        let mut state = before.clone();
        let clock_was_set_back = state.planned_at > tx.now;
        if due <= tx.now || clock_was_set_back {
            let schedule = tx.get::<Schedule>(&state.name)?;
            match advance(tx, &schedule, &mut state, due, watching_since) {
                Err(refusal) if refusal.is_refusal() => state.error = Some(refusal.to_string()),
                advanced => skipped.extend(advanced?),
            }
            if state != before {
                tx.save(&state)?;
            }
        }
        if let Some(next) = state.next.filter(|next| *next > tx.now) {
            soonest = soonest.min(next);
        }
    }
    Ok(soonest)
}

/// Plans a schedule's next time, and fires it if it is due.
fn advance(
    tx: &Tx,
    schedule: &Schedule,
    state: &mut ScheduleState,
    due: Timestamp,
    watching_since: Timestamp,
) -> Result<Option<Skipped>> {
    if due > tx.now {
        // The clock has been set back. A time of day that has just fired must not fire again because of that.
        let is_time_of_day = match &schedule.cron {
            Some(cron) => Calendar::new(cron, schedule.tz.as_deref())?.is_fixed_time(),
            None => false,
        };
        if !is_time_of_day || state.planned_at.since(tx.now) > CORRECTION {
            state.next = Some(next_time(schedule, None, tx.now)?);
            state.planned_at = tx.now;
        }
        return Ok(None);
    }
    state.next = Some(next_time(schedule, Some(due), tx.now)?);
    state.planned_at = tx.now;
    let was_missed = due < watching_since || tx.now.since(due) > LATE;
    if was_missed && schedule.missed == Missed::Skip {
        return Ok(None);
    }
    let accepted = fire(tx, schedule, state)?;
    if !accepted.duplicate {
        return Ok(None);
    }
    let queue = accepted.queue.name.clone();
    Ok(Some(Skipped { schedule: schedule.name.clone(), queue, earlier: accepted.id, count: state.skipped }))
}
