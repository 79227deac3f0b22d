//! Keeps the rest of a long requeue from starting between its batches.
//!
//! The other operations go from the back of each lane to its head, and so release nothing early. A requeue cannot,
//! since its copies must keep their order. So when a batch makes a selected message the head of its lane, that
//! message is parked: it is scheduled for a time that never comes. It stays so if the command is killed.

use std::collections::BTreeMap;

use super::plan::Target;
use crate::{
    engine::transitions,
    model::{Message, Result, Slot, Timestamp},
    store::Tx,
};

/// Runs `requeue`, which takes `batch` away, and then parks what that released of `later`, which is in id order.
pub fn around<T>(tx: &Tx, batch: &[Message], later: &[Target], requeue: impl FnOnce() -> Result<T>) -> Result<T> {
    let mut was_paused = BTreeMap::new();
    for message in batch {
        was_paused.insert(message.slot.queue, tx.state(message.slot.queue)?.paused_on.is_some());
    }
    let result = requeue()?;

    let mut released = Vec::new();
    for message in batch.iter().filter(|message| message.slot.band.is_in_lane()) {
        let queue = tx.queue(message.slot.queue)?;
        if let Some(key) = message.lane_key(&queue)
            && let Some(lane) = tx.lane(queue.id, key)?
            && later.binary_search_by_key(&lane.head, |target| target.id).is_ok()
        {
            released.push(lane.head);
        }
    }
    released.sort_unstable();
    released.dedup();
    for head in tx.find_messages(&released)? {
        park(tx, &head)?;
    }
    // A queue that was paused on a message of this batch passes its pause to its next selected one.
    for (queue, was_paused) in was_paused {
        if was_paused
            && tx.state(queue)?.paused_on.is_none()
            && let Some(next) = later.iter().find(|target| target.queue == queue && target.band.is_pending())
            && let Some(message) = tx.find_message(next.id)?
            && park(tx, &message)?
        {
            tx.update_state(queue, |state| state.paused_on = Some(next.id))?;
        }
    }
    Ok(result)
}

/// Returns false if the message is not pending.
fn park(tx: &Tx, message: &Message) -> Result<bool> {
    let is_pending = message.slot.band.is_pending();
    if is_pending && !message.slot.is_parked() {
        let parked = Slot { due: Some(Timestamp::MAX), ..message.slot };
        transitions::make_pending(tx, &*tx.queue(parked.queue)?, message, parked)?;
    }
    Ok(is_pending)
}
