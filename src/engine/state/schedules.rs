//! Fires schedules. A firing and the move to the next time share a transaction,
//! so any number of workers fire each time once.

use super::{cascade, run_history, runs, transitions};
use crate::{
    intake::{Accepted, Intake, hosts},
    model::{
        Action, Band, Boot, Document, Error, Identity, MessageId, Missed, Options, Overlap, Result, Run, Schedule,
        ScheduleMark, ScheduleState, Slot, Span, Timestamp,
    },
    store::Tx,
    sys::{calendar::Calendar, process_table, user},
};

/// A worker that is later than this, having been frozen or suspended, has missed the time.
const LATE: Span = Span::seconds(60);
/// As for Debian's cron, setting the clock back by more than this is a correction to be followed.
const CORRECTION: Span = Span::seconds(3 * 3600);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SkipCause {
    Overlap,
    Dedup,
}

/// A firing that added nothing because of an earlier message.
pub struct Skipped {
    pub schedule: String,
    pub queue: String,
    pub cause: SkipCause,
    pub earlier: MessageId,
    /// How many in a row that makes.
    pub count: u64,
}

/// The first time after now. An `--every` schedule fires a whole number of intervals after its `last` time.
pub fn next_time(schedule: &Schedule, last: Option<Timestamp>, now: Timestamp) -> Result<Timestamp> {
    match (&schedule.cron, schedule.every) {
        _ if schedule.is_at_boot() => Ok(Timestamp::MAX),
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

fn this_boot() -> Option<Boot> {
    Some(Boot { host: user::host_label().to_owned(), id: process_table::boot_id()? })
}

fn is_here(tx: &Tx, boot: &Boot) -> bool {
    hosts::here(tx).is_none_or(|here| here.eq_ignore_ascii_case(&boot.host))
}

/// The present boot, if the schedule is to fire for it.
pub(super) fn new_boot(tx: &Tx, state: &ScheduleState) -> Option<Boot> {
    let known = state.boot.as_ref().filter(|known| !state.is_stopped() && is_here(tx, known))?;
    this_boot().filter(|boot| boot.id != known.id)
}

/// Sets the first firing of a schedule that is new, has new times, or is started again.
pub fn plan(tx: &Tx, schedule: &Schedule, state: &mut ScheduleState) -> Result<()> {
    state.next = Some(next_time(schedule, None, tx.now)?);
    state.planned_at = tx.now;
    if !schedule.is_at_boot() {
        state.boot = None;
    } else if state.boot.as_ref().is_none_or(|boot| is_here(tx, boot)) {
        state.boot = Some(this_boot().ok_or_else(|| {
            Error::usage("this system does not tell one boot from the next, which @reboot needs")
                .hint("start the command from the system's own service manager")
        })?);
    }
    Ok(())
}

/// Returns false if it was so already. The times that pass while it is stopped are not made up.
pub fn switch(tx: &Tx, name: &str, stopped: bool) -> Result<bool> {
    let schedule = tx.get::<Schedule>(name)?;
    let mut state = state(tx, name)?;
    if state.is_stopped() == stopped {
        return Ok(false);
    }
    if stopped {
        state.next = None;
    } else {
        plan(tx, &schedule, &mut state)?;
    }
    tx.save(&state)?;
    // Workers plan their next firing again when the generation changes.
    tx.advance_generation()?;
    tx.audit(if stopped { Action::Stop } else { Action::Start }, Schedule::KIND, name, None)?;
    Ok(true)
}

/// The run that `--overlap` makes a firing give way to.
fn going_run(tx: &Tx, name: &str) -> Result<Option<MessageId>> {
    let mut reviewed = None;
    // A review that finds the run to have ended lets the next one start.
    while let Some(current) = state(tx, name)?.current_run.filter(|current| reviewed != Some(*current)) {
        if runs::review(tx, current)? {
            return Ok(Some(current));
        }
        reviewed = Some(current);
    }
    Ok(None)
}

/// For a firing that is skipped, the id is that of the earlier run or message.
fn fire(tx: &Tx, schedule: &Schedule, overlap: Overlap) -> Result<(Accepted, Option<Skipped>)> {
    let name = &schedule.name;
    let mark = ScheduleMark { name: name.clone(), run: None, parent: None };
    let options = Options { schedule: Some(mark), ..schedule.message_options() };
    let mut intake = Intake::new(tx);
    let destination = intake.route(&options)?;
    let going = going_run(tx, name)?;
    let mut state = state(tx, name)?;
    let (accepted, cause) = match going.filter(|_| overlap == Overlap::Skip) {
        Some(id) => (Accepted { id, queue: destination.queue, duplicate: true, package: None }, SkipCause::Overlap),
        None => (intake.add_to(&destination, &options, schedule.message_payload(), None)?, SkipCause::Dedup),
    };
    let mut skipped = None;
    if accepted.duplicate {
        state.skipped = state.skipped.saturating_add(1);
        let queue = accepted.queue.name.clone();
        skipped = Some(Skipped { schedule: name.clone(), queue, cause, earlier: accepted.id, count: state.skipped });
    } else {
        begin_run(tx, schedule, &mut state, &accepted, going.is_some() && overlap == Overlap::Queue)?;
    }
    state.error = None;
    tx.save(&state)?;
    runs::record(tx)?;
    Ok((accepted, skipped))
}

fn begin_run(tx: &Tx, schedule: &Schedule, state: &mut ScheduleState, first: &Accepted, is_queued: bool) -> Result<()> {
    let run = Run {
        id: first.id,
        schedule: schedule.name.clone(),
        queue: first.queue.id,
        is_command: schedule.is_command(),
        is_mailed: !schedule.mail.is_empty(),
        started_at: tx.now,
        ..Run::default()
    };
    run_history::append(tx, state, run)?;
    state.last_fired = Some(tx.now);
    state.skipped = 0;
    if is_queued {
        return runs::queue(tx, state, first.id);
    }
    // Any that are queued are from before `--overlap` was changed, and this one must not overtake them.
    while runs::start_queued(tx, state)?.is_some() {}
    state.current_run = Some(first.id);
    Ok(())
}

/// Fires a schedule now, leaving its next time as it is.
pub fn run(tx: &Tx, name: &str) -> Result<(Accepted, Option<Skipped>)> {
    let schedule = tx.get::<Schedule>(name)?;
    let (accepted, skipped) = fire(tx, &schedule, schedule.overlap())?;
    tx.audit(Action::Run, Schedule::KIND, name, Some(format!("message {}", accepted.id)))?;
    Ok((accepted, skipped))
}

/// Plans a schedule's next time, and fires it if it is due. Times before `watching_since` passed with no worker
/// there. A refusal is kept in the schedule's state.
pub(super) fn advance(tx: &Tx, before: &ScheduleState, watching_since: Timestamp) -> Result<Option<Skipped>> {
    let schedule = tx.get::<Schedule>(&before.name)?;
    let attempt = || {
        let mut state = before.clone();
        let fires = move_on(tx, &schedule, &mut state, watching_since)?;
        if state != *before {
            tx.save(&state)?;
        }
        if !fires {
            return Ok::<_, Error>(None);
        }
        if schedule.is_at_boot() {
            end_run_of_earlier_boot(tx, &state)?;
        }
        let overlap = if schedule.is_at_boot() { Overlap::Allow } else { schedule.overlap() };
        Ok(fire(tx, &schedule, overlap)?.1)
    };
    match attempt() {
        Err(refusal) if refusal.is_refusal() => {
            let (state, error) = (state(tx, &before.name)?, Some(refusal.to_string()));
            if state.error != error {
                tx.save(&ScheduleState { error, ..state })?;
            }
            Ok(None)
        }
        advanced => advanced,
    }
}

/// An `@reboot` command is often a server, which only a shutdown ends. Run again as after a crash, it would be
/// there twice, and would in time be taken for the cause of the crashes.
fn end_run_of_earlier_boot(tx: &Tx, state: &ScheduleState) -> Result<()> {
    let Some(first) = state.current_run.map(|number| tx.find_message(number)).transpose()?.flatten() else {
        return Ok(());
    };
    if first.slot.band == Band::Running {
        // Its worker has yet to be found dead.
        transitions::request(tx, &first.slot, &Slot { cancel_requested: true, ..first.slot })?;
    } else if first.slot.band.is_pending() {
        transitions::cancel_by_rule(tx, &[(first.id(), "its host was restarted".to_owned())])?;
        cascade::withdraw(tx, vec![Identity::from(&first)])?;
    }
    Ok(())
}

/// Returns whether the schedule is to fire.
fn move_on(tx: &Tx, schedule: &Schedule, state: &mut ScheduleState, watching_since: Timestamp) -> Result<bool> {
    if let Some(boot) = new_boot(tx, state) {
        state.boot = Some(boot);
        state.boots_without_success = state.boots_without_success.saturating_add(1);
        // Workers look at the alerts on it again when the generation changes.
        tx.advance_generation()?;
        return Ok(true);
    }
    let Some(due) = state.next_time() else { return Ok(false) };
    if due > tx.now {
        // The clock has been set back. A time of day that has just fired must not fire again because of that.
        let is_time_of_day = match &schedule.cron {
            Some(cron) => Calendar::new(cron, schedule.tz.as_deref())?.is_fixed_time(),
            None => false,
        };
        if !is_time_of_day || state.planned_at.since(tx.now) > CORRECTION {
            plan(tx, schedule, state)?;
        }
        return Ok(false);
    }
    state.next = Some(next_time(schedule, Some(due), tx.now)?);
    state.planned_at = tx.now;
    let was_missed = due < watching_since || tx.now.since(due) > LATE;
    Ok(!was_missed || schedule.missed != Missed::Skip)
}
