//! Deletes finished messages that are older than their queue's `--keep`, a bounded batch at a time.

use crate::{
    model::{Band, Message, MessageId, QueueId, Result, Timestamp},
    store::Tx,
};

/// One pass over a queue's finished messages.
#[derive(Clone, Copy, Debug)]
pub struct Sweep {
    pub queue: QueueId,
    /// Where to go on from, until the pass is over.
    position: Option<(Band, MessageId)>,
    /// The earliest that anything it has passed over could be due.
    pub next_due: Timestamp,
}

impl Sweep {
    pub fn new(queue: QueueId) -> Self {
        Self { queue, position: Some((Band::Done, 0)), next_due: Timestamp::MAX }
    }

    pub fn is_over(&self) -> bool {
        self.position.is_none()
    }

    /// Looks at up to about `limit` messages.
    pub fn step(&mut self, tx: &Tx, limit: usize) -> Result<()> {
        let Some(queue) = tx.find_queue_by_id(self.queue)? else {
            self.position = None;
            return Ok(());
        };
        let keep = queue.settings.keep();
        let due = |message: &Message| {
            let spared_until = message.header.extra.as_ref().and_then(|extra| extra.dedup_until);
            (message.slot.finished_at.unwrap_or(tx.now) + keep).max(spared_until.unwrap_or_default())
        };
        // Most passes find nothing, so each begins with a single row.
        let (mut page, mut seen) = (1, 0);
        while let Some((band, after)) = self.position.filter(|_| seen < limit) {
            let mut messages = tx.messages_after(queue.id, band, after, page)?;
            // Ids follow the order of arrival, and nothing finishes before it arrives.
            let old = messages.iter().take_while(|message| message.header.enqueued_at + keep <= tx.now).count();
            if let Some(young) = messages.get(old) {
                self.next_due = self.next_due.min(young.header.enqueued_at + keep);
            }
            self.position = match messages.last() {
                Some(last) if old == page => Some((band, last.id())),
                _ => (band == Band::Done).then_some((Band::Cancelled, 0)),
            };
            (seen, page) = (seen + old, if old == page { limit } else { 1 });
            messages.truncate(old);
            let (expired, kept): (Vec<_>, Vec<_>) = messages.into_iter().partition(|message| due(message) <= tx.now);
            self.next_due = kept.iter().map(due).fold(self.next_due, Timestamp::min);
            tx.remove_messages(&expired)?;
        }
        // Whatever finishes from now on is due no sooner than this.
        self.next_due = self.next_due.min(tx.now + keep);
        Ok(())
    }
}
