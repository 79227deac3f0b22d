//! Keeps the rest of a long requeue from starting between its batches.
//!
//! The other operations go from the back of each lane to its head, and so release nothing early. A requeue cannot,
//! since its copies must keep their order. So when a batch makes a selected message the head of its lane, that
//! message is parked: it is scheduled for a time that never comes. If the command ends too soon, a worker releases it.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::plan::Target;
use crate::{
    engine::transitions,
    model::{Band, Document, Message, Result, Slot, Span, Timestamp},
    store::{BandPage, Tx},
    sys::{process_table, user},
};

/// A command that may have parked messages.
#[derive(Clone, Serialize, Deserialize)]
struct Requeuer {
    host: String,
    pid: u32,
    /// The time of its latest batch.
    seen_at: Timestamp,
}

impl Requeuer {
    /// On another host, only its silence shows that it has gone.
    fn is_at_work(&self, now: Timestamp) -> bool {
        now.since(self.seen_at) < Span::seconds(120) && (self.host != user::host() || process_table::exists(self.pid))
    }
}

impl Document for Requeuer {
    const KIND: &str = "requeuer";
    const IS_DEFINITION: bool = false;

    fn name(&self) -> String {
        format!("{} {}", self.host, self.pid)
    }
}

/// Runs `requeue`, which takes `batch` away, and then parks what that released of `later`, which is in id order.
pub fn around<T>(tx: &Tx, batch: &[Message], later: &[Target], requeue: impl FnOnce() -> Result<T>) -> Result<T> {
    let mut was_paused = BTreeMap::new();
    for message in batch {
        was_paused.insert(message.slot.queue, tx.state(message.slot.queue)?.paused_on.is_some());
    }
    let result = requeue()?;
    tx.save(&Requeuer { host: user::host(), pid: std::process::id(), seen_at: tx.now })?;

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

/// Releases the parked messages once no requeue is under way.
pub fn release_abandoned(tx: &Tx) -> Result<()> {
    tx.lock_all()?;
    if !is_any_abandoned(tx)? {
        return Ok(());
    }
    for queue in tx.counts_in(Band::Scheduled..=Band::Scheduled)?.into_keys() {
        let mut parked = tx.slots_in(BandPage::first(queue, Band::Scheduled, usize::MAX))?;
        parked.retain(Slot::is_parked);
        for message in tx.messages_of(&parked)? {
            transitions::make_pending(tx, &*tx.queue(queue)?, &message, Slot { due: None, ..message.slot })?;
        }
    }
    tx.list::<Requeuer>()?.iter().try_for_each(|requeuer| tx.remove::<Requeuer>(&requeuer.name()))
}

pub fn is_any_abandoned(tx: &Tx) -> Result<bool> {
    let requeuers = tx.list::<Requeuer>()?;
    Ok(!requeuers.is_empty() && !requeuers.iter().any(|requeuer| requeuer.is_at_work(tx.now)))
}

/// Returns false if the message is not pending. One with a time of its own keeps that.
fn park(tx: &Tx, message: &Message) -> Result<bool> {
    let is_pending = message.slot.band.is_pending();
    if is_pending && message.slot.due.is_none_or(|due| due <= tx.now) {
        let parked = Slot { due: Some(Timestamp::MAX), ..message.slot };
        transitions::make_pending(tx, &*tx.queue(parked.queue)?, message, parked)?;
    }
    Ok(is_pending)
}
