//! The table in a source that its triggers write events to.

use std::ops::RangeInclusive;

use super::db::{SourceDb, joined};
use crate::{
    model::{Backlog, Result, Timestamp},
    pipeline::values::Cell,
};

pub const TABLE: &str = "_qlane_events";
pub const KEY_COLUMNS: usize = 8;

/// AUTOINCREMENT keeps numbers from being used again, which makes deleting by number safe, and
/// shows a restore as numbers that have gone backwards.
pub fn creation() -> String {
    let keys = joined(1..=KEY_COLUMNS, ", ", |number| format!("k{number}"));
    format!("CREATE TABLE IF NOT EXISTS {TABLE} (id INTEGER PRIMARY KEY AUTOINCREMENT, object, tbl, child, at, {keys})")
}

pub fn removal() -> String {
    format!("DROP TABLE IF EXISTS {TABLE}")
}

/// One row of the log: a trigger's note that a row of `table` has changed.
pub struct LogEntry {
    pub id: i64,
    pub object: String,
    pub table: String,
    pub is_child: bool,
    /// A root's key or a child's reference to it, padded with nulls to [`KEY_COLUMNS`].
    pub values: Vec<Cell>,
}

/// Which numbers the log has given out, and which it still holds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Extent {
    /// The highest number given out so far.
    pub high: i64,
    /// No event up to this is left.
    pub floor: i64,
}

fn from_julian(day: Option<f64>) -> Timestamp {
    Timestamp(((day.unwrap_or_default() - 2_440_587.5) * 86_400_000.0).round() as i64)
}

impl SourceDb {
    pub fn extent(&self) -> Result<Extent> {
        let sql = "SELECT ifnull((SELECT seq FROM sqlite_sequence WHERE name = '_qlane_events'), 0), min(id) FROM _qlane_events";
        let (high, lowest): (i64, Option<i64>) = self.all(sql, [], |row| row.try_into())?.pop().unwrap_or_default();
        Ok(Extent { high, floor: lowest.map_or(high, |lowest| lowest - 1) })
    }

    /// Visits events in order, for as long as `visit` returns true.
    pub fn events_after(&self, after: i64, mut visit: impl FnMut(LogEntry) -> Result<bool>) -> Result<()> {
        self.each("SELECT * FROM _qlane_events WHERE id > ? ORDER BY id", [after], |row| {
            let read = || {
                let values = (5..5 + KEY_COLUMNS)
                    .map(|index| row.get_ref(index).map(Cell::from))
                    .collect::<rusqlite::Result<_>>()?;
                Ok(LogEntry { id: row.get(0)?, object: row.get(1)?, table: row.get(2)?, is_child: row.get(3)?, values })
            };
            visit(self.checked(read())?)
        })
    }

    /// The backlog of each table. This reads the whole log.
    pub fn backlogs(&self) -> Result<Vec<(String, Backlog)>> {
        let sql = "SELECT tbl, count(*), min(at) FROM _qlane_events GROUP BY tbl";
        self.all(sql, [], |row| Ok((row.get(0)?, Backlog { events: row.get(1)?, oldest: from_julian(row.get(2)?) })))
    }

    /// The backlog of all tables together. This reads one row, and takes the log to have no gaps.
    pub fn backlog(&self, extent: Extent) -> Result<Option<Backlog>> {
        let oldest = self.all("SELECT at FROM _qlane_events ORDER BY id LIMIT 1", [], |row| row.get(0))?.pop();
        Ok(oldest.map(|oldest| Backlog { events: extent.high - extent.floor, oldest: from_julian(oldest) }))
    }

    /// Fails if events could not be deleted. It deletes none, since numbers start at 1.
    pub fn check_log_is_writable(&self) -> Result<()> {
        self.delete_events(&[0..=0])
    }

    pub fn delete_events(&self, runs: &[RangeInclusive<i64>]) -> Result<()> {
        let delete = |run: &RangeInclusive<i64>| {
            format!("DELETE FROM {TABLE} WHERE id BETWEEN {} AND {}", run.start(), run.end())
        };
        self.write(&runs.iter().map(delete).collect::<Vec<_>>())
    }
}
