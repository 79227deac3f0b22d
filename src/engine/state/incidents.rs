//! Keeps a queue's record of failures, and raises the incidents that watches report.

use super::lanes;
use crate::{
    model::{
        Band, Handler, Hold, Incident, IncidentKind, Message, MessageId, OnError, Order, Queue, Result, State, Trouble,
        Watch, stderr,
    },
    notice,
    store::Tx,
};

pub fn about(tx: &Tx, queue: &Queue, kind: IncidentKind) -> Incident {
    Incident { kind, queue: queue.name.clone(), count: 1, at: tx.now, ..Incident::default() }
}

pub fn raise(tx: &Tx, queue: &Queue, incident: &Incident) -> Result<()> {
    for outdated in notice::take_outdated_recoveries(tx, queue, incident)? {
        tx.move_slot(&outdated.slot, &outdated.slot.cancelled(tx.now))?;
        lanes::leave(tx, &*tx.queue(outdated.slot.queue)?, &outdated)?;
    }
    notice::raise(tx, queue, incident, |on| incident.reported_as(on))
}

/// An attempt has failed, and its message will be tried again.
pub fn will_retry(tx: &Tx, queue: &Queue, message: &Message, error: &str) -> Result<()> {
    note_failure(tx, queue, message, IncidentKind::Retry, None, error)
}

/// An attempt has failed in a queue with `--on-error pause`, which now waits until the message succeeds.
pub fn pause_on(tx: &Tx, queue: &Queue, message: &Message, error: &str) -> Result<()> {
    // A message that has failed for good keeps the pause, or another's success would end it.
    if let Some(first) = tx.state(queue.id)?.paused_on
        && (first == message.id() || tx.message(first)?.slot.stored_state() == State::Failed)
    {
        return will_retry(tx, queue, message, error);
    }
    tx.update_state(queue.id, |state| state.paused_on = Some(message.id()))?;
    note_failure(tx, queue, message, IncidentKind::Error, Some(Hold::Pause), error)
}

/// An attempt has shown that the queue's destination is away. That of one notice holds no other.
pub fn outage_began(tx: &Tx, queue: &Queue, message: &Message, error: &str) -> Result<()> {
    if queue.handler() == Handler::Notices {
        return will_retry(tx, queue, message, error);
    }
    note_failure(tx, queue, message, IncidentKind::Error, Some(Hold::Outage), error)
}

/// The failed message that a queue is paused on, if it will not retry that by itself.
pub fn halted_on(tx: &Tx, queue: &Queue) -> Result<Option<MessageId>> {
    let Some(id) = tx.state(queue.id)?.paused_on else { return Ok(None) };
    Ok((tx.message(id)?.slot.stored_state() == State::Failed).then_some(id))
}

/// A message has no retry left, and has been moved to `band`.
pub fn failed_for_good(tx: &Tx, queue: &Queue, message: &Message, band: Band, error: &str) -> Result<()> {
    let hold = if queue.settings.on_error() == OnError::Pause {
        tx.update_state(queue.id, |state| state.paused_on = state.paused_on.or(Some(message.id())))?;
        Some(Hold::Queue)
    } else if band != Band::Held {
        None
    } else if queue.settings.order() == Order::Strict {
        Some(Hold::Queue)
    } else {
        Some(Hold::Lane)
    };
    note_failure(tx, queue, message, IncidentKind::Error, hold, error)
}

fn note_failure(
    tx: &Tx,
    queue: &Queue,
    message: &Message,
    kind: IncidentKind,
    hold: Option<Hold>,
    error: &str,
) -> Result<()> {
    let trouble = if kind == IncidentKind::Retry { Trouble::Retrying } else { Trouble::Failed };
    tx.update_state(queue.id, |state| {
        state.last_failed = true;
        state.trouble = state.trouble.max(trouble);
        state.last_error = Some(error.to_owned());
    })?;
    let incident = Incident {
        key: message.header.key.clone(),
        message_id: Some(message.id()),
        schedule: message.header.schedule().map(|mark| mark.name.clone()),
        run: message.run_number(),
        command: command_of(tx, message)?,
        error: Some(error.to_owned()),
        output: stderr_tail(tx, queue, message)?,
        holds: hold.is_some(),
        hold,
        ..about(tx, queue, kind)
    };
    raise(tx, queue, &incident)
}

/// The end of the stderr of the attempt that has just failed. It is read only if a watch may report it.
fn stderr_tail(tx: &Tx, queue: &Queue, message: &Message) -> Result<Option<String>> {
    if !tx.cached::<Watch>()?.iter().any(|watch| watch.subject.covers(queue)) {
        return Ok(None);
    }
    Ok(tx.end_of_attempt(&message.slot, message.slot.attempts)?.and_then(|attempt| stderr::tail(&attempt.stderr)))
}

fn command_of(tx: &Tx, message: &Message) -> Result<Option<String>> {
    let Some(command) = message.header.command() else { return Ok(None) };
    // A command without arguments has its line of shell as the payload.
    let line = if command.args.is_empty() {
        String::from_utf8_lossy(&tx.payload(message.id())?).into_owned()
    } else {
        command.line()
    };
    Ok(Some(Incident::command_text(&line)))
}

/// Call this when a message has succeeded, or a person has removed one that had failed. It raises `recovered`
/// if the queue was in trouble and nothing holds it any more.
pub fn check_recovered(tx: &Tx, queue: &Queue) -> Result<()> {
    use IncidentKind::{Error, Hold, Recovered, Retry};
    let state = tx.state(queue.id)?;
    let is_held = state.paused_on.is_some() || state.outage().is_some();
    if state.trouble == Trouble::None || is_held || tx.counts(queue.id)?.held_lanes() > 0 {
        return Ok(());
    }
    tx.update_state(queue.id, |state| state.trouble = Trouble::None)?;
    notice::raise(tx, queue, &about(tx, queue, Recovered), |on| {
        // A watch on final failures alone was never told of mere retries, so their end is no news to it.
        let is_on_final_failures = (on.contains(&Error) || on.contains(&Hold)) && !on.contains(&Retry);
        let was_never_told = state.trouble == Trouble::Retrying && is_on_final_failures;
        if on.contains(&Recovered) && !was_never_told { Some(Recovered) } else { None }
    })
}

/// Call this when messages have stopped being pending or running. It raises `empty` if they were the last.
pub fn check_empty(tx: &Tx, queue: &Queue) -> Result<()> {
    if tx.counts(queue.id)?.open() > 0 {
        return Ok(());
    }
    raise(tx, queue, &about(tx, queue, IncidentKind::Empty))
}
