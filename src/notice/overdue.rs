//! Finds out whether a schedule has gone too long without a success, and what a notice says of that schedule.

use crate::{
    intake::routing,
    model::{Incident, Result, Schedule, ScheduleState, Span},
    store::Tx,
};

/// Says for how long the schedule has had no success, if that is longer than `most`.
pub(super) fn lapse(tx: &Tx, name: &str, most: Span) -> Result<Option<String>> {
    let Some(state) = tx.find::<ScheduleState>(name)? else { return Ok(None) };
    let lapse = tx.now.since(state.last_success.unwrap_or(state.added_at));
    if lapse <= most {
        return Ok(None);
    }
    let stopped = if state.is_stopped() { ", and is stopped" } else { "" };
    Ok(Some(format!("no success for {}, more than {most}{stopped}", lapse.rough())))
}

/// The queue that the schedule's next message would go to. It is empty if routing would refuse that message.
pub(super) fn queue_of(tx: &Tx, name: &str) -> Result<String> {
    match routing::choose(tx, &tx.get::<Schedule>(name)?.options) {
        Ok(choice) => Ok(choice.queue),
        Err(refusal) if refusal.is_refusal() => Ok(String::new()),
        Err(error) => Err(error),
    }
}

/// What the schedule runs, if it still exists and runs a command.
pub fn command_of(tx: &Tx, name: &str) -> Result<Option<String>> {
    let command = tx.find::<Schedule>(name)?.and_then(|schedule| schedule.options.command);
    Ok(command.map(|command| Incident::command_text(&command.line())))
}
