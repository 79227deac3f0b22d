//! Reads slots.

use std::{collections::HashMap, ops::RangeInclusive};

use rusqlite::Row;

use super::Tx;
use crate::model::{Band, MessageId, QueueId, Result, Slot, Timestamp};

/// Builds a statement around the columns that [`read_slot`] expects first.
macro_rules! select_slots {
    ($($rest:expr),+) => {
        concat!(
            "SELECT s.queue, band, s.id, priority, due, attempts, started_at, finished_at, exit_code, claim, \
             failures, first_failure, crashes, cancel",
            $($rest),+
        )
    };
}
pub(super) use select_slots;

pub(super) const SLOT_COLUMNS: usize = 14;

pub(super) fn read_slot(row: &Row) -> rusqlite::Result<Slot> {
    Ok(Slot {
        queue: row.get(0)?,
        band: row.get(1)?,
        id: row.get(2)?,
        priority: row.get(3)?,
        due: row.get(4)?,
        attempts: row.get::<_, Option<_>>(5)?.unwrap_or(0),
        started_at: row.get(6)?,
        finished_at: row.get(7)?,
        exit_code: row.get(8)?,
        claim: row.get(9)?,
        failures: row.get::<_, Option<_>>(10)?.unwrap_or(0),
        first_failure: row.get(11)?,
        crashes: row.get(12)?,
        cancel: row.get::<_, Option<_>>(13)?.unwrap_or(false),
    })
}

impl Tx<'_> {
    /// The claim on each running message with an id in the range.
    pub fn running_claims(
        &self,
        queue: QueueId,
        ids: RangeInclusive<MessageId>,
    ) -> Result<HashMap<MessageId, Option<i64>>> {
        let sql = "SELECT id, claim FROM slots WHERE queue = ? AND band = ? AND id BETWEEN ? AND ?";
        Ok(self.all(sql, (queue, Band::Running, ids.start(), ids.end()), |row| row.try_into())?.into_iter().collect())
    }

    pub fn slot_in(&self, queue: QueueId, band: Band, id: MessageId) -> Result<Option<Slot>> {
        self.one(select_slots!(" FROM slots s WHERE queue = ? AND band = ? AND id = ?"), (queue, band, id), read_slot)
    }

    /// The band's slot with the lowest id above `after`.
    pub fn first_slot(&self, queue: QueueId, band: Band, after: MessageId) -> Result<Option<Slot>> {
        let sql = select_slots!(" FROM slots s WHERE queue = ? AND band = ? AND id > ? ORDER BY id");
        // Every lane asks this between two moves, so those stay gathered unless they change the answer.
        if !self.moves.borrow().has_entered(band) {
            let stored = self.prepared(sql)?.query((queue, band, after))?.next()?.map(read_slot).transpose()?;
            if stored.is_none_or(|slot| !self.moves.borrow().has_moved(slot.id)) {
                return Ok(stored);
            }
        }
        self.one(sql, (queue, band, after), read_slot)
    }

    pub fn slots_after(&self, queue: QueueId, band: Band, after: MessageId, limit: usize) -> Result<Vec<Slot>> {
        let sql = select_slots!(" FROM slots s WHERE queue = ? AND band = ? AND id > ? ORDER BY id LIMIT ?");
        self.all(sql, (queue, band, after, limit as i64), read_slot)
    }

    /// Scheduled slots whose time has come, the earliest first.
    pub fn due_slots(&self, queue: QueueId, limit: usize) -> Result<Vec<Slot>> {
        let sql = select_slots!(
            " FROM slots s INDEXED BY slots_by_due WHERE queue = ? AND band = 1 AND due <= ? ORDER BY due LIMIT ?"
        );
        self.all(sql, (queue, self.now, limit as i64), read_slot)
    }

    pub fn next_due(&self, queue: QueueId) -> Result<Option<Timestamp>> {
        let sql = "SELECT due FROM slots INDEXED BY slots_by_due WHERE queue = ? AND band = 1 ORDER BY due";
        self.one(sql, [queue], |row| row.get(0))
    }

    /// The number of scheduled slots whose time has come.
    pub(super) fn count_due(&self, queue: QueueId) -> Result<i64> {
        let sql = "SELECT count(*) FROM slots INDEXED BY slots_by_due WHERE queue = ? AND band = 1 AND due <= ?";
        self.number(sql, (queue, self.now))
    }
}
