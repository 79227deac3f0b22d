//! Reads, corrects and removes stored messages.

use std::collections::BTreeMap;

use rusqlite::Row;

use super::{
    Tx,
    slots::{SLOT_COLUMNS, read_slot, select_slots},
    values::Json,
};
use crate::model::{Band, Counts, Delivery, Error, Header, Message, MessageId, QueueId, Result, Slot, Span};

macro_rules! select_messages {
    ($($rest:expr),+) => { select_slots!(", key, type, enqueued_at, package, row, dedup, extra", $($rest),+) };
}

fn read_header(row: &Row, first: usize) -> rusqlite::Result<Header> {
    Ok(Header {
        key: row.get(first)?,
        kind: row.get(first + 1)?,
        enqueued_at: row.get(first + 2)?,
        package: row.get(first + 3)?,
        row: row.get(first + 4)?,
        dedup: row.get(first + 5)?,
        extra: row.get::<_, Option<Json<_>>>(first + 6)?.map(|extra| extra.0),
    })
}

fn read_message(row: &Row) -> rusqlite::Result<Message> {
    Ok(Message { slot: read_slot(row)?, header: read_header(row, SLOT_COLUMNS)? })
}

impl Tx<'_> {
    pub fn find_message(&self, id: MessageId) -> Result<Option<Message>> {
        let sql = select_messages!(
            " FROM messages m CROSS JOIN slots s ON s.queue = m.queue AND s.id = m.id \
             AND band IN (0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11) WHERE m.id = ?"
        );
        self.one(sql, [id], read_message)
    }

    pub fn message(&self, id: MessageId) -> Result<Message> {
        self.find_message(id)?.ok_or_else(|| {
            let hint = match self.last_id() {
                last if (1..=last).contains(&id) => "it was deleted, or finished longer ago than its queue's --keep",
                _ => "see what exists with `qlane message list`",
            };
            Error::not_found(format!("there is no message {id}")).hint(hint)
        })
    }

    /// The rest of the message that a slot belongs to.
    pub fn complete(&self, slot: Slot) -> Result<Message> {
        let sql = "SELECT key, type, enqueued_at, package, row, dedup, extra FROM messages WHERE id = ?";
        let header = self.one(sql, [slot.id], |row| read_header(row, 0))?;
        Ok(Message { slot, header: header.ok_or_else(|| lost(slot.id))? })
    }

    /// The same, with its payload.
    pub fn delivery(&self, slot: Slot) -> Result<Delivery> {
        let sql = "SELECT payload, key, type, enqueued_at, package, row, dedup, extra FROM messages WHERE id = ?";
        let read =
            |row: &Row| Ok(Delivery { message: Message { slot, header: read_header(row, 1)? }, payload: row.get(0)? });
        self.one(sql, [slot.id], read)?.ok_or_else(|| lost(slot.id))
    }

    pub fn payload(&self, id: MessageId) -> Result<Vec<u8>> {
        self.one("SELECT payload FROM messages WHERE id = ?", [id], |row| row.get(0))?.ok_or_else(|| lost(id))
    }

    /// Gives a band's messages with ids above `after` to `take`, for as long as it returns true.
    pub fn each_delivery(
        &self,
        queue: QueueId,
        band: Band,
        after: MessageId,
        mut take: impl FnMut(Delivery) -> bool,
    ) -> Result<()> {
        let mut statement = self.statement(select_messages!(
            ", payload FROM slots s CROSS JOIN messages m ON m.id = s.id \
             WHERE s.queue = ? AND band = ? AND s.id > ? ORDER BY s.id"
        ))?;
        let mut rows = statement.query((queue, band, after))?;
        while let Some(row) = rows.next()?
            && take(Delivery { message: read_message(row)?, payload: row.get(SLOT_COLUMNS + 7)? })
        {}
        Ok(())
    }

    pub fn messages_after(&self, queue: QueueId, band: Band, after: MessageId, limit: usize) -> Result<Vec<Message>> {
        let sql = select_messages!(
            " FROM slots s CROSS JOIN messages m ON m.id = s.id \
             WHERE s.queue = ? AND band = ? AND s.id > ? ORDER BY s.id LIMIT ?"
        );
        self.all(sql, (queue, band, after, limit as i64), read_message)
    }

    /// The latest messages with a dedup key, newest first.
    pub fn deduplicated(&self, queue: QueueId, dedup: &str, limit: usize) -> Result<Vec<Message>> {
        let sql = "SELECT id FROM messages WHERE queue = ? AND dedup = ? ORDER BY id DESC LIMIT ?";
        let ids = self.all(sql, (queue, dedup, limit as i64), |row| row.get(0))?;
        ids.into_iter().map(|id| self.message(id)).collect()
    }

    pub fn running_with_dedup(&self, queue: QueueId, dedup: &str) -> Result<Option<MessageId>> {
        let sql = "SELECT s.id FROM slots s CROSS JOIN messages m ON m.id = s.id
            WHERE s.queue = ? AND band = ? AND dedup = ?";
        self.one(sql, (queue, Band::Running, dedup), |row| row.get(0))
    }

    /// How long the oldest pending message has been in the queue.
    pub fn oldest_pending(&self, queue: QueueId, counts: &Counts) -> Result<Option<Span>> {
        let mut firsts = Vec::new();
        for band in counts.occupied().filter(|band| band.is_pending()) {
            firsts.extend(self.first_slot(queue, band, 0)?);
        }
        let oldest = firsts.into_iter().min_by_key(|slot| slot.id).map(|slot| self.complete(slot)).transpose()?;
        Ok(oldest.map(|message| self.now.since(message.header.enqueued_at)))
    }

    pub fn set_payload(&self, id: MessageId, payload: &[u8]) -> Result<()> {
        self.run("UPDATE messages SET payload = ? WHERE id = ?", (payload, id)).map(drop)
    }

    /// Removes every trace of messages that have left their lanes.
    pub fn remove_messages(&self, messages: &[Message]) -> Result<()> {
        self.remove_slots(messages.iter().map(|message| &message.slot))?;
        let mut ids: Vec<_> = messages.iter().map(Message::id).collect();
        ids.sort_unstable();
        for run in ids.chunk_by(|id, next| id + 1 == *next) {
            let ends = [run[0], run[run.len() - 1]];
            self.run("DELETE FROM messages WHERE id BETWEEN ? AND ?", ends)?;
            self.run("DELETE FROM history WHERE message BETWEEN ? AND ?", ends)?;
        }
        let mut keyed = BTreeMap::<_, Vec<_>>::new();
        for Message { slot, header } in messages {
            self.count(slot.queue, slot.band, -1);
            if let Some(key) = &header.key {
                keyed.entry((slot.queue, key)).or_default().push(slot.id);
            }
        }
        keyed.into_iter().try_for_each(|((queue, key), ids)| self.remove_postings(queue, key, ids))
    }
}

fn lost(id: MessageId) -> Error {
    super::errors::damaged(format!("message {id} has a state but no content"))
}
