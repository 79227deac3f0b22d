//! Buffers the changes to messages, apart from moves. Each also adjusts the counts, so that those cannot drift.

use super::Buffer;
use crate::{
    model::{Delivery, Expiry, HistoryEntry, Log, Message, MessageId, QueueId, Result, Slot, Timestamp},
    store::backend::{Changes, EdgeChange, InstanceChange, Removal},
};

/// These bound the memory of a transaction that changes very many messages.
const MAX_INSERTS: usize = 128;
const MAX_CHANGES: usize = 8192;
const MAX_BYTES: usize = 1 << 20;

#[derive(Default)]
pub(super) struct PendingRecords {
    changes: Changes,
    count: usize,
    bytes: usize,
}

impl PendingRecords {
    pub fn is_empty(&self) -> bool {
        self.count == 0
    }

    pub fn into_changes(self) -> Changes {
        self.changes
    }
}

impl Buffer<'_> {
    fn push(&self, bytes: usize, change: impl FnOnce(&mut PendingRecords)) -> Result<()> {
        let mut pending = self.records.borrow_mut();
        change(&mut pending);
        pending.count += 1;
        pending.bytes += bytes;
        let is_full =
            pending.changes.inserted.len() >= MAX_INSERTS || pending.count >= MAX_CHANGES || pending.bytes > MAX_BYTES;
        drop(pending);
        if is_full {
            self.records_but_slots()?;
        }
        Ok(())
    }

    pub fn insert(&self, new: Delivery) -> Result<()> {
        self.count(new.message.slot.queue, &[(new.message.slot.band, 1)])?;
        self.change_edges(&new.message, EdgeChange::Open)?;
        self.push(new.payload.len(), |pending| pending.changes.inserted.push(new))
    }

    pub fn remove(&self, message: Message) -> Result<()> {
        let Slot { queue, band, id, .. } = message.slot;
        self.count(queue, &[(band, -1)])?;
        self.lookahead.borrow_mut().note_removal(id);
        self.change_edges(&message, EdgeChange::Remove)?;
        // A move that has not been written yet need never be.
        let band = self.moves.borrow_mut().undo(id).unwrap_or(band);
        self.push(0, |pending| pending.changes.removed.push(Removal { queue, band, id, key: message.header.key }))
    }

    pub fn set_content(&self, new: Delivery) -> Result<()> {
        self.push(new.payload.len(), |pending| pending.changes.contents.push(new))
    }

    /// Changes the edges from a message's prerequisites to it.
    pub fn change_edges(&self, dependent: &Message, change: EdgeChange) -> Result<()> {
        dependent.edges().try_for_each(|edge| self.push(0, |pending| pending.changes.edges.push((edge, change))))
    }

    pub fn add_expiry(&self, expiry: Expiry) -> Result<()> {
        self.push(0, |pending| pending.changes.added_expiries.push(expiry))
    }

    pub fn remove_expiry(&self, expiry: Expiry) -> Result<()> {
        self.push(0, |pending| pending.changes.removed_expiries.push(expiry))
    }

    pub fn set_lane_start(&self, queue: QueueId, key: &str, at: Timestamp) -> Result<()> {
        self.push(key.len(), |pending| pending.changes.lane_starts.push((queue, key.to_owned(), at)))
    }

    pub fn forget_lane_starts(&self, queue: QueueId, before: Timestamp) -> Result<()> {
        self.push(0, |pending| pending.changes.forgotten_starts.push((queue, before)))
    }

    pub fn add_history(&self, id: MessageId, entry: HistoryEntry) -> Result<()> {
        self.push(entry.stderr.len() + entry.data.len(), |pending| pending.changes.history.push((id, entry)))
    }

    pub fn forget_attempts(&self, id: MessageId, through: u32) -> Result<()> {
        self.push(0, |pending| pending.changes.forgotten_attempts.push((id, through)))
    }

    pub fn add_to_log(&self, trail: Log, json: String) -> Result<()> {
        self.push(json.len(), |pending| pending.changes.trail_entries.push((trail, json)))
    }

    pub fn change_instances(&self, change: InstanceChange) -> Result<()> {
        self.push(0, |pending| pending.changes.instances.push(change))
    }
}
