//! Reads, adds, moves and removes messages. The counts follow by themselves; the lanes are the caller's to keep.

use super::Tx;
use crate::{
    model::{
        Band, Claim, Counts, Delivery, Error, Expiry, Message, MessageId, QueueId, Record, Result, Slot, Span,
        Timestamp,
    },
    store::backend::{BandPage, LaneSearch, MessageQuery, Payloads, SlotQuery},
};

fn without_payloads(found: Vec<Delivery>) -> Vec<Message> {
    found.into_iter().map(|delivery| delivery.message).collect()
}

/// Reading by id.
impl Tx<'_> {
    /// Those of the messages that exist, in the order given.
    pub fn find_messages(&self, ids: &[MessageId]) -> Result<Vec<Message>> {
        self.by_ids(ids, Payloads::Without).map(without_payloads)
    }

    fn by_ids(&self, ids: &[MessageId], payloads: Payloads) -> Result<Vec<Delivery>> {
        loop {
            let found = self.buffer.records()?.messages(MessageQuery::Ids(ids), payloads)?;
            // Only the answer says which queues these are in. Any that was not locked may have changed since.
            let mut is_current = true;
            for delivery in &found {
                is_current &= !self.buffer.lock(delivery.message.slot.queue)?;
            }
            if is_current {
                return Ok(found);
            }
        }
    }

    pub fn find_message(&self, id: MessageId) -> Result<Option<Message>> {
        Ok(self.find_messages(&[id])?.pop())
    }

    pub fn message(&self, id: MessageId) -> Result<Message> {
        self.find_message(id)?.ok_or_else(|| self.no_such_message(id))
    }

    pub fn delivery(&self, id: MessageId) -> Result<Delivery> {
        self.by_ids(&[id], Payloads::UpTo(usize::MAX))?.pop().ok_or_else(|| self.no_such_message(id))
    }

    pub fn payload(&self, id: MessageId) -> Result<Vec<u8>> {
        Ok(self.delivery(id)?.payload)
    }

    pub fn no_such_message(&self, id: MessageId) -> Error {
        let hint = if id > MessageId::ZERO && id <= self.highest_id {
            "it was deleted, or finished longer ago than its queue's --keep"
        } else {
            "see what exists with `qlane message list`"
        };
        Error::not_found(format!("there is no message {id}")).hint(hint)
    }
}

/// Reading the rest of what a slot belongs to.
impl Tx<'_> {
    pub fn messages_of(&self, slots: &[Slot]) -> Result<Vec<Message>> {
        self.buffer.records_but_slots()?.messages(MessageQuery::OfSlots(slots), Payloads::Without).map(without_payloads)
    }

    pub fn message_of(&self, slot: Slot) -> Result<Message> {
        self.messages_of(&[slot])?.pop().ok_or_else(|| self.no_such_message(slot.id))
    }

    /// The answer ends with the message whose payload brings the total to `bytes`.
    pub fn deliveries_of(&self, slots: &[Slot], bytes: usize) -> Result<Vec<Delivery>> {
        self.buffer.records_but_slots()?.messages(MessageQuery::OfSlots(slots), Payloads::UpTo(bytes))
    }

    pub fn record_of(&self, message: Message) -> Result<Record> {
        let (result, cuts) = self.result(&message.slot)?.map(|entry| (entry.data, entry.layout.cuts)).unzip();
        Ok(Record { result, cuts: cuts.unwrap_or_default(), ..self.record_without_result(message)? })
    }

    /// A result can be hundreds of megabytes long, so this leaves it and `cuts` empty.
    pub fn record_without_result(&self, message: Message) -> Result<Record> {
        let slot = message.slot;
        let delivery = self.deliveries_of(&[slot], usize::MAX)?.pop().ok_or_else(|| self.no_such_message(slot.id))?;
        Ok(Record {
            queue: self.queue(slot.queue)?.name.clone(),
            state: slot.state(self.now),
            payload: delivery.payload,
            result: None,
            cuts: Default::default(),
            error: self.error(&slot)?,
            message,
        })
    }
}

/// Searching a queue.
impl Tx<'_> {
    pub fn slots_in(&self, page: BandPage) -> Result<Vec<Slot>> {
        self.buffer.records_of(page.queue)?.slots(SlotQuery::Band(page))
    }

    /// The slots of a band with ids below `before`, the highest first.
    pub fn slots_before(&self, queue: QueueId, band: Band, before: MessageId, limit: usize) -> Result<Vec<Slot>> {
        self.buffer.records_of(queue)?.slots(SlotQuery::BandBefore { queue, band, before, limit })
    }

    pub fn first_slot(&self, queue: QueueId, band: Band) -> Result<Option<Slot>> {
        Ok(self.slots_in(BandPage::first(queue, band, 1))?.pop())
    }

    pub fn messages_in(&self, page: BandPage) -> Result<Vec<Message>> {
        self.buffer.records_of(page.queue)?.messages(MessageQuery::Band(page), Payloads::Without).map(without_payloads)
    }

    /// The answer ends with the message whose payload brings the total to `bytes`.
    pub fn deliveries_in(&self, page: BandPage, bytes: usize) -> Result<Vec<Delivery>> {
        self.buffer.deliveries_in(page, Payloads::UpTo(bytes))
    }

    /// Scheduled messages whose time has come, the earliest first.
    pub fn due_slots(&self, queue: QueueId, limit: usize) -> Result<Vec<Slot>> {
        self.buffer.band_of(queue, Band::Scheduled)?.slots(SlotQuery::Due { queue, by: self.now, limit })
    }

    /// The earliest time that a scheduled message is due, which may have passed.
    pub fn next_due(&self, queue: QueueId) -> Result<Option<Timestamp>> {
        self.buffer.lock(queue)?;
        self.peek_next_due(queue)
    }

    /// The same without the queue's lock.
    pub fn peek_next_due(&self, queue: QueueId) -> Result<Option<Timestamp>> {
        let first = self.buffer.band(Band::Scheduled)?.slots(SlotQuery::Due { queue, by: Timestamp::MAX, limit: 1 })?;
        Ok(first.first().and_then(|slot| slot.due))
    }

    /// The number of scheduled messages whose time has come.
    pub fn count_due(&self, queue: QueueId) -> Result<i64> {
        self.buffer.band_of(queue, Band::Scheduled)?.count_due(queue, self.now)
    }

    /// What is still running under a claim, in id order.
    pub fn claimed_slots(&self, claim: &Claim) -> Result<Vec<Slot>> {
        self.buffer.records_of(claim.queue)?.slots(SlotQuery::Claimed { queue: claim.queue, claim: claim.id })
    }

    /// The latest messages with a dedup key, newest first.
    pub fn with_dedup_key(&self, queue: QueueId, key: &str, limit: usize) -> Result<Vec<Message>> {
        let query = MessageQuery::Dedup { queue, key, limit };
        self.buffer.records_of(queue)?.messages(query, Payloads::Without).map(without_payloads)
    }

    pub fn running_with_dedup_key(&self, queue: QueueId, key: &str) -> Result<Vec<Message>> {
        let query = MessageQuery::RunningDedup { queue, key };
        self.buffer.records_of(queue)?.messages(query, Payloads::Without).map(without_payloads)
    }

    /// The members that each search finds, in id order.
    pub fn lane_members(&self, queue: QueueId, searches: &[LaneSearch]) -> Result<Vec<Vec<Slot>>> {
        self.buffer.records_of(queue)?.lane_members(queue, searches)
    }

    /// The lane's member in `band` with the lowest id above `after`.
    pub fn first_in_lane(&self, queue: QueueId, key: &str, band: Band, after: MessageId) -> Result<Option<Slot>> {
        self.buffer.first_in_lane(queue, key, band, after)
    }

    /// Reads with one request what [`Self::first_in_lane`] is about to be asked. This changes no answer.
    pub fn prefetch_lane_members(&self, queue: QueueId, searches: &[LaneSearch]) -> Result<()> {
        if searches.is_empty() { Ok(()) } else { self.buffer.look_ahead(queue, searches) }
    }

    /// How long the oldest pending message has been in the queue.
    pub fn oldest_pending(&self, queue: QueueId, counts: &Counts) -> Result<Option<Span>> {
        let mut firsts = Vec::new();
        for band in counts.occupied().filter(|band| band.is_pending()) {
            firsts.extend(self.first_slot(queue, band)?);
        }
        let Some(oldest) = firsts.into_iter().min_by_key(|slot| slot.id) else { return Ok(None) };
        Ok(Some(self.now.since(self.message_of(oldest)?.header.enqueued_at)))
    }
}

/// Changing messages.
impl Tx<'_> {
    /// The id that [`Self::take_id`] gives next.
    pub fn next_id(&self, queue: QueueId) -> Result<MessageId> {
        self.buffer.next_id(queue)
    }

    /// An id for a new message, higher than any other in its queue.
    pub fn take_id(&self, queue: QueueId) -> Result<MessageId> {
        self.buffer.take_id(queue)
    }

    pub fn insert(&self, new: Delivery) -> Result<()> {
        self.buffer.insert(new.with_checksum())
    }

    /// Replaces a slot. `from` must be in the band that the message is in now.
    pub fn move_slot(&self, from: &Slot, to: &Slot) -> Result<()> {
        self.buffer.move_slot(from, to)
    }

    /// Replaces a message's type, rare options and payload. Its prerequisites must stay the same.
    pub fn set_content(&self, new: Delivery) -> Result<()> {
        self.buffer.set_content(new.with_checksum())
    }

    /// Removes a message with its history. Its slot must be in the band that it is in now.
    pub fn remove_message(&self, message: Message) -> Result<()> {
        if let Some(at) = message.expires_at(&*self.queue(message.slot.queue)?) {
            self.buffer.remove_expiry(Expiry { at, message: message.id() })?;
        }
        self.buffer.remove(message)
    }
}
