//! Keeps each run's record in step with its messages.
//!
//! Whatever moves a step notes that in the transaction, and [`record`] writes each run once, before the commit at the
//! latest. A run counts its unfinished steps, so its end needs no search unless something has failed. The first
//! step is among them while it runs or is to run again, so a run never ends while its script may submit more.

use super::{run_history, superseded, upstream::Search};
use crate::{
    model::{
        Error, Filter, Message, MessageId, Parent, Relevance, Result, Run, RunChange, RunState, ScheduleMark,
        ScheduleState, Slot, State, Waits,
    },
    notice::run_mail,
    store::Tx,
};

/// Does nothing for a message that is no step, so that other messages cost nothing.
fn change(tx: &Tx, message: &Message, change: impl FnOnce(&mut RunChange)) {
    if let Some(number) = message.run_number() {
        tx.change_run(number, change);
        tx.record_runs_with(record);
    }
}

/// Call this when an unfinished message finishes, fails, or is retried after that. `message` is as it was.
pub fn note_move(tx: &Tx, message: &Message, to: State, next: &Slot) {
    change(tx, message, |change| {
        change.move_step(&message.slot, to);
        let ended_at = if to == State::Done { next.finished_at } else { Some(tx.now) };
        change.ended_at = change.ended_at.max(ended_at);
        if message.run_number() == Some(message.id()) && next.attempts == 1 {
            change.started_at = next.started_at;
        }
    });
}

/// An attempt has written to stdout or stderr.
pub fn note_output(tx: &Tx, message: &Message) {
    change(tx, message, |change| change.printed.push(message.id()));
}

/// The mark for a copy that stands for a step. `original` is as it was before the requeue cancelled it.
pub fn mark_for_copy(tx: &Tx, original: &Message) -> Result<Option<ScheduleMark>> {
    let Some(mark) = original.header.schedule() else { return Ok(None) };
    let is_replaced = original.slot.stored_state() != State::Done && tx.latest_copy(&original.slot)?.is_none();
    change(tx, original, |change| change.cancelled -= i64::from(is_replaced));
    Ok(Some(ScheduleMark { run: original.run_number(), ..mark.clone() }))
}

/// The mark for what a step submits. What its children submit once the run has ended is no part of it.
pub fn mark_for_child(tx: &Tx, parent: &Parent) -> Result<Option<ScheduleMark>> {
    let run = if parent.store == tx.uid() { find(tx, parent.run)?.filter(Run::is_going) } else { None };
    Ok(run.map(|run| ScheduleMark { name: run.schedule, run: Some(run.id), parent: Some(parent.step) }))
}

/// A run as it stands now. A failure outside it, or the retry of one, may have changed that since it was recorded.
pub fn find(tx: &Tx, number: MessageId) -> Result<Option<Run>> {
    let Some(mut run) = tx.find_run(number)? else { return Ok(None) };
    run.state = judge(tx, &run)?;
    if run.is_going() {
        run.finished_at = None;
    }
    Ok(Some(run))
}

pub fn latest(tx: &Tx, schedule: &ScheduleState) -> Result<Option<Run>> {
    schedule.last_message.map_or(Ok(None), |number| find(tx, number))
}

/// The same as [`find`], where a missing run is an error.
pub fn get(tx: &Tx, number: MessageId) -> Result<Run> {
    if let Some(run) = find(tx, number)? {
        return Ok(run);
    }
    let hint = match tx.find_message(number)?.and_then(|message| message.run_number()) {
        Some(run) if run != number => format!("message {number} is a step of run {run}"),
        _ => "see those that are kept with `qlane schedule runs NAME`".to_owned(),
    };
    Err(Error::not_found(format!("there is no run {number}")).hint(hint))
}

/// Records how a run stands now, and returns whether it is going.
pub fn review(tx: &Tx, number: MessageId) -> Result<bool> {
    tx.change_run(number, |change| (change.may_end, change.may_resume) = (true, true));
    record(tx)?;
    Ok(tx.find_run(number)?.is_some_and(|run| run.is_going()))
}

fn judge(tx: &Tx, run: &Run) -> Result<RunState> {
    let is_going = run.open() > 0 && (!tx.has_failures()? || can_any_step_run(tx, run)?);
    Ok(if is_going { RunState::Running } else { run.outcome() })
}

fn can_any_step_run(tx: &Tx, run: &Run) -> Result<bool> {
    let mut failures = Search::for_failure(tx);
    // The likeliest come first, so that only a run that has ended has all of its open steps looked at.
    for states in [&[State::Running][..], &[State::Ready, State::Scheduled], &[State::Waiting]] {
        for (queue, _) in run.unfinished.iter().filter(|(_, counts)| counts.open > 0) {
            let filter = Filter::of_run(run.id, states).in_queue(*queue);
            let mut search = tx.search(&filter, MessageId::ZERO)?;
            while let Some(step) = search.next_candidate()?.filter(|step| step.id() <= run.last_step) {
                if search.matches(&step)? && failures.starting_at(&step)?.is_none() {
                    return Ok(true);
                }
            }
        }
    }
    Ok(false)
}

/// Writes what has been noted so far, with all that follows from the end of a run. Whoever adds a step calls this.
pub fn record(tx: &Tx) -> Result<()> {
    while let Some((number, change)) = tx.take_run_change() {
        match tx.find_run(number)? {
            Some(Run { relevance: Relevance::Retired { .. }, .. }) | None => {}
            Some(run) => update(tx, &run, &change)?,
        }
    }
    Ok(())
}

fn update(tx: &Tx, before: &Run, change: &RunChange) -> Result<()> {
    let mut run = before.clone();
    run.apply(change);
    let may_differ = if before.is_going() { change.may_end } else { change.may_resume };
    if may_differ || run.open() == 0 {
        run.state = judge(tx, &run)?;
    }
    if before.is_going() && run.is_going() {
        return superseded::save(tx, before, &run);
    }
    let Some(old_schedule) = tx.find::<ScheduleState>(&run.schedule)? else { return Ok(()) };
    let mut schedule = old_schedule.clone();
    if run.state != before.state {
        run.relevance = Relevance::Current;
        if run.is_going() {
            resume(tx, &mut run, &mut schedule)?;
        } else if before.is_going() || run.state == RunState::Done {
            run.finished_at = Some(change.ended_at.unwrap_or(tx.now));
        }
        superseded::note_if_failed(&mut run, &mut schedule);
    }
    if !run.is_going() && run.is_mailed {
        run_mail::send(tx, &run, run.state == RunState::Failed && before.state != RunState::Failed)?;
        (run.printed, run.more_printed) = (Vec::new(), 0);
    }
    superseded::save(tx, before, &run)?;

    if run.state == RunState::Done && before.state != RunState::Done {
        // Results can be recorded out of order. A time in the future is from before the clock was set back.
        schedule.last_success = schedule.last_success.filter(|known| *known <= tx.now).max(run.finished_at);
        schedule.boots_without_success = 0;
        superseded::supersede_before(tx, &run, &mut schedule)?;
    }
    if !run.is_going() && schedule.current_run == Some(run.id) {
        while start_queued(tx, &mut schedule)? == Some(false) {}
    }
    if run.unfinished.is_empty() {
        run_history::prune_with(tx, &mut schedule, run.id)?;
    }
    if schedule == old_schedule { Ok(()) } else { tx.save(&schedule) }
}

fn resume(tx: &Tx, run: &mut Run, schedule: &mut ScheduleState) -> Result<()> {
    run.finished_at = None;
    run.was_resumed = true;
    if !tx.run_at(schedule.current_run)?.is_some_and(|current| current.is_going()) {
        schedule.current_run = Some(run.id);
    }
    Ok(())
}

/// Makes a run's first step wait for the runs before it.
pub fn queue(tx: &Tx, schedule: &mut ScheduleState, number: MessageId) -> Result<()> {
    schedule.queued_runs.push_back(number);
    set_waiting(tx, tx.message(number)?.slot, true)
}

fn set_waiting(tx: &Tx, slot: Slot, earlier_run: bool) -> Result<()> {
    tx.move_slot(&slot, &Slot { waits: Waits { earlier_run, ..slot.waits }, ..slot }.rebanded(tx.now))
}

/// Lets the first queued run start, if there is one, and returns whether it is going. It may have been cancelled.
pub fn start_queued(tx: &Tx, schedule: &mut ScheduleState) -> Result<Option<bool>> {
    let Some(number) = schedule.queued_runs.pop_front() else { return Ok(None) };
    if let Some(first) = tx.find_message(number)?.filter(|first| first.slot.band.is_pending()) {
        set_waiting(tx, first.slot, false)?;
    }
    schedule.current_run = Some(number);
    Ok(Some(tx.find_run(number)?.is_some_and(|run| run.is_going())))
}
