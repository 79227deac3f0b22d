//! Keeps a queue's record of failures, and raises the incidents that watches hear of.

use crate::{
    model::{Band, Incident, IncidentKind, Message, OnError, Queue, Result, Trouble},
    notice,
    store::Tx,
};

fn about(tx: &Tx, queue: &Queue, event: IncidentKind) -> Incident {
    Incident { event, queue: queue.name.clone(), count: 1, at: tx.now, ..Incident::default() }
}

/// Notes a failed attempt, and tells whoever watches any of `kinds`. The first is the most telling.
pub fn failed(tx: &Tx, queue: &Queue, message: &Message, kinds: &[IncidentKind], error: &str) -> Result<()> {
    let trouble = if kinds == [IncidentKind::Retry] { Trouble::Retrying } else { Trouble::Failed };
    tx.with_state(queue.id, |state| {
        state.last_failed = true;
        state.trouble = state.trouble.max(trouble);
        state.last_error = Some(error.to_owned());
    })?;
    let (key, message_id, error) = (message.header.key.clone(), Some(message.id()), Some(error.to_owned()));
    notice::raise(tx, &Incident { key, message_id, error, ..about(tx, queue, kinds[0]) }, kinds)
}

/// A message has failed for good and is now in `band`.
pub fn gave_up(tx: &Tx, queue: &Queue, message: &Message, band: Band, error: &str) -> Result<()> {
    let pauses = queue.settings.on_error() == OnError::Pause;
    if pauses {
        tx.with_state(queue.id, |state| *state.paused_on.get_or_insert(message.id()))?;
    }
    let kinds = [IncidentKind::Hold, IncidentKind::Error];
    failed(tx, queue, message, if pauses || band == Band::Held { &kinds } else { &kinds[1..] }, error)
}

/// Looks at a queue after some of its messages have finished. `mended` says that one succeeded,
/// or that a person removed one that had failed.
pub fn review(tx: &Tx, queue: &Queue, mended: bool) -> Result<()> {
    use IncidentKind::{Empty, Error, Hold, Recovered, Retry};
    let (state, counts) = (tx.state(queue.id)?, tx.counts(queue.id)?);
    if mended && state.trouble != Trouble::None && state.paused_on.is_none() && counts.of(Band::Held) == 0 {
        tx.with_state(queue.id, |state| state.trouble = Trouble::None)?;
        // After mere retries, only those who heard of them need to hear that they are over.
        let after: &[_] =
            if state.trouble == Trouble::Failed { &[Recovered, Error, Hold] } else { &[Recovered, Retry] };
        notice::raise(tx, &about(tx, queue, Recovered), after)?;
    }
    if counts.open() == 0 {
        notice::raise(tx, &about(tx, queue, Empty), &[Empty])?;
    }
    Ok(())
}
