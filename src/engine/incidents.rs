//! Keeps a queue's record of failures, and raises the incidents that watches hear of.

use super::lanes;
use crate::{
    model::{Band, Hold, Incident, IncidentKind, Message, OnError, Order, Queue, Result, Trouble},
    notice,
    store::Tx,
};

pub fn about(tx: &Tx, queue: &Queue, event: IncidentKind) -> Incident {
    Incident { event, queue: queue.name.clone(), count: 1, at: tx.now, ..Incident::default() }
}

pub fn raise(tx: &Tx, queue: &Queue, incident: &Incident) -> Result<()> {
    for outdated in notice::outdated_recoveries(tx, queue, incident)? {
        lanes::cancel(tx, &*tx.queue(outdated.slot.queue)?, &outdated, outdated.slot)?;
    }
    notice::raise(tx, queue, incident, |on| incident.heard_as(on))
}

/// An attempt has failed, and its message will be tried again. `pauses` says that the queue newly waits for that.
pub fn failed(tx: &Tx, queue: &Queue, message: &Message, event: IncidentKind, pauses: bool, error: &str) -> Result<()> {
    note(tx, queue, message, event, pauses.then_some(Hold::Pause), error)
}

/// Notes a failed attempt, and tells whoever watches for that.
fn note(tx: &Tx, queue: &Queue, message: &Message, event: IncidentKind, hold: Option<Hold>, error: &str) -> Result<()> {
    tx.with_state(queue.id, |state| {
        state.last_failed = true;
        state.trouble =
            state.trouble.max(if event == IncidentKind::Retry { Trouble::Retrying } else { Trouble::Failed });
        state.last_error = Some(error.to_owned());
    })?;
    let (key, message_id, error) = (message.header.key.clone(), Some(message.id()), Some(error.to_owned()));
    raise(tx, queue, &Incident { key, message_id, error, holds: hold.is_some(), hold, ..about(tx, queue, event) })
}

/// A message has failed for good and is now in `band`.
pub fn gave_up(tx: &Tx, queue: &Queue, message: &Message, band: Band, error: &str) -> Result<()> {
    let pauses = queue.settings.on_error() == OnError::Pause;
    if pauses {
        tx.with_state(queue.id, |state| *state.paused_on.get_or_insert(message.id()))?;
    }
    let hold = if pauses || queue.settings.order() == Order::Strict { Hold::Queue } else { Hold::Lane };
    note(tx, queue, message, IncidentKind::Error, (pauses || band == Band::Held).then_some(hold), error)
}

/// Looks at a queue after some of its messages have finished. `mended` says that one succeeded,
/// or that a person removed one that had failed.
pub fn review(tx: &Tx, queue: &Queue, mended: bool) -> Result<()> {
    use IncidentKind::{Empty, Error, Hold, Recovered, Retry};
    let (state, counts) = (tx.state(queue.id)?, tx.counts(queue.id)?);
    if mended && state.trouble != Trouble::None && state.paused_on.is_none() && counts.of(Band::Held) == 0 {
        tx.with_state(queue.id, |state| state.trouble = Trouble::None)?;
        notice::raise(tx, queue, &about(tx, queue, Recovered), |on| {
            // Someone who hears only of final failures has not heard of the retries that are now over.
            let was_spared = state.trouble == Trouble::Retrying
                && !on.contains(&Retry)
                && (on.contains(&Error) || on.contains(&Hold));
            (on.contains(&Recovered) && !was_spared).then_some(Recovered)
        })?;
    }
    if counts.open() == 0 { raise(tx, queue, &about(tx, queue, Empty)) } else { Ok(()) }
}
