//! Reads and moves slots. Every move also adjusts the counts.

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
    /// Replaces the slot `from` with `to`. Returns false, and changes nothing, if the message is no
    /// longer in that band under that claim.
    pub fn try_move(&self, from: &Slot, to: &Slot) -> Result<bool> {
        let sql = "UPDATE slots SET band = ?, priority = ?, due = ?, attempts = ?, started_at = ?, finished_at = ?,
            exit_code = ?, claim = ?, failures = ?, first_failure = ?, crashes = ?, cancel = ?
            WHERE queue = ? AND band = ? AND id = ? AND claim IS ?";
        let Slot { band, priority, due, attempts, started_at, finished_at, exit_code, claim, .. } = *to;
        let Slot { failures, first_failure, crashes, cancel, .. } = *to;
        #[rustfmt::skip]
        let params = (
            band, priority, due, attempts, started_at, finished_at, exit_code, claim, failures, first_failure,
            crashes, cancel, from.queue, from.band, from.id, from.claim,
        );
        let moved = self.run(sql, params)? == 1;
        if moved {
            self.count(from.queue, from.band, -1);
            self.count(from.queue, to.band, 1);
        }
        Ok(moved)
    }

    /// Moves a slot that was read in this transaction.
    pub fn move_slot(&self, from: &Slot, to: &Slot) -> Result<()> {
        let lost = || super::errors::damaged(format!("message {} is not where it should be", from.id));
        self.try_move(from, to)?.then_some(()).ok_or_else(lost)
    }

    pub fn slot_in(&self, queue: QueueId, band: Band, id: MessageId) -> Result<Option<Slot>> {
        self.one(select_slots!(" FROM slots s WHERE queue = ? AND band = ? AND id = ?"), (queue, band, id), read_slot)
    }

    /// The band's slot with the lowest id above `after`.
    pub fn first_slot(&self, queue: QueueId, band: Band, after: MessageId) -> Result<Option<Slot>> {
        let sql = select_slots!(" FROM slots s WHERE queue = ? AND band = ? AND id > ? ORDER BY id");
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
