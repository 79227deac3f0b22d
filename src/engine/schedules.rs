//! Defines schedules, and fires them. A firing and the move to the next time share a transaction,
//! so any number of workers fire each time once.

use crate::{
    intake::{self, Intake, Receipt},
    model::{Action, Document, Error, Missed, Result, Schedule, ScheduleState, Span, Timestamp},
    store::Tx,
    sys::calendar::Calendar,
};

/// A worker that is later than this, having been frozen or suspended, has missed the time.
const LATE: Span = Span::seconds(60);
/// As for Debian's cron, setting the clock back by more than this is a correction to be followed.
const CORRECTION: Span = Span::seconds(3 * 3600);

/// The first time after now. An `--every` schedule keeps the beat of its last time.
fn next_time(schedule: &Schedule, last: Option<Timestamp>, now: Timestamp) -> Result<Timestamp> {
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

pub fn add(tx: &Tx, schedule: &Schedule) -> Result<()> {
    if tx.find::<Schedule>(&schedule.name)?.is_some() {
        return Err(Error::exists(Schedule::KIND, &schedule.name));
    }
    save(tx, schedule)
}

/// Adds or replaces a schedule. It is refused now for whatever would refuse its messages.
pub fn save(tx: &Tx, schedule: &Schedule) -> Result<()> {
    schedule.check()?;
    let target = Intake::new(tx).target(&schedule.options)?;
    intake::keys_of(&target.queue, &schedule.options, &schedule.message_payload())?;
    let (old, state) = (tx.find::<Schedule>(&schedule.name)?, state(tx, &schedule.name)?);
    let next = next_time(schedule, None, tx.now)?;
    if old.as_ref().is_none_or(|old| !old.same_times(schedule) && state.next.is_some()) {
        tx.save(&ScheduleState { next: Some(next), planned_at: tx.now, ..state })?;
    }
    tx.save(schedule)?;
    tx.record(if old.is_some() { Action::Set } else { Action::Add }, Schedule::KIND, &schedule.name, None)
}

pub fn delete(tx: &Tx, name: &str) -> Result<()> {
    tx.get::<Schedule>(name)?;
    tx.remove::<Schedule>(name)?;
    tx.remove::<ScheduleState>(name)?;
    tx.record(Action::Delete, Schedule::KIND, name, None)
}

/// Returns false if it was so already. The times that pass while it is stopped are not made up.
pub fn switch(tx: &Tx, name: &str, stopped: bool) -> Result<bool> {
    let (schedule, state) = (tx.get::<Schedule>(name)?, state(tx, name)?);
    if state.next.is_none() == stopped {
        return Ok(false);
    }
    let next = (!stopped).then(|| next_time(&schedule, None, tx.now)).transpose()?;
    tx.save(&ScheduleState { next, planned_at: tx.now, ..state })?;
    // Saved again so that workers notice.
    tx.save(&schedule)?;
    tx.record(if stopped { Action::Stop } else { Action::Start }, Schedule::KIND, name, None).map(|()| true)
}

fn fire(tx: &Tx, schedule: &Schedule, state: &mut ScheduleState) -> Result<Receipt> {
    let receipt = Intake::new(tx).add_one(&schedule.options, schedule.message_payload())?;
    (state.last_fired, state.last_message, state.error) = (Some(tx.now), Some(receipt.id), None);
    Ok(receipt)
}

/// Fires a schedule now, leaving its next time as it is.
pub fn run(tx: &Tx, name: &str) -> Result<Receipt> {
    let mut state = state(tx, name)?;
    let receipt = fire(tx, &tx.get(name)?, &mut state)?;
    tx.save(&state)?;
    tx.record(Action::Run, Schedule::KIND, name, Some(format!("message {}", receipt.id))).map(|()| receipt)
}

/// Fires what is due, and returns the next time that anything is. Times before `watching_since`
/// passed with no worker there.
pub fn fire_due(tx: &Tx, watching_since: Timestamp) -> Result<Timestamp> {
    let mut soonest = Timestamp::MAX;
    for mut state in tx.list::<ScheduleState>()? {
        let Some(due) = state.next else { continue };
        if due <= tx.now || state.planned_at > tx.now {
            let (schedule, before) = (tx.get::<Schedule>(&state.name)?, state.clone());
            match advance(tx, &schedule, &mut state, due, watching_since) {
                Err(refusal) if refusal.is_refusal() => state.error = Some(refusal.to_string()),
                advanced => advanced?,
            }
            if state != before {
                tx.save(&state)?;
            }
        }
        soonest = soonest.min(state.next.filter(|next| *next > tx.now).unwrap_or(Timestamp::MAX));
    }
    Ok(soonest)
}

fn advance(
    tx: &Tx,
    schedule: &Schedule,
    state: &mut ScheduleState,
    due: Timestamp,
    watching_since: Timestamp,
) -> Result<()> {
    if due > tx.now {
        let calendar = schedule.cron.as_ref().map(|cron| Calendar::new(cron, schedule.tz.as_deref())).transpose()?;
        if !calendar.is_some_and(|calendar| calendar.is_fixed_time()) || state.planned_at.since(tx.now) > CORRECTION {
            (state.next, state.planned_at) = (Some(next_time(schedule, None, tx.now)?), tx.now);
        }
        return Ok(());
    }
    (state.next, state.planned_at) = (Some(next_time(schedule, Some(due), tx.now)?), tx.now);
    let was_missed = due < watching_since || tx.now.since(due) > LATE;
    if was_missed && schedule.missed == Missed::Skip { Ok(()) } else { fire(tx, schedule, state).map(drop) }
}
