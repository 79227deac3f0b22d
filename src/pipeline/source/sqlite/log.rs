//! The table in a source that its triggers write events to.
//!
//! An event's number is never given out again, which makes deleting by number safe, and shows a restore as numbers
//! that have gone backwards. AUTOINCREMENT would do that, but it adds `sqlite_sequence` to the file for good. So a
//! number is the row's id plus a base: the last row is deleted only with all the others, and as ids then start again
//! at 1, the base rises by as much.
//!
//! The table that has the base also names the store that the log serves.

use super::db::SourceFile;
use crate::{
    model::{Backlog, Result, StoreIdentity, Taken, Timestamp},
    pipeline::{
        source::{
            captured::{Event, Installation},
            sql::joined,
        },
        values::Cell,
    },
};

pub const TABLE: &str = "_qlane_events";
pub const KEY_COLUMNS: usize = 8;
const BASE_TABLE: &str = "_qlane_base";
/// One transaction deletes at most this many events, so that the application never waits long.
const TRIM_STEP: i64 = 50_000;

pub fn creation() -> String {
    let keys = joined(1..=KEY_COLUMNS, ", ", |number| format!("k{number}"));
    let log = format!("CREATE TABLE IF NOT EXISTS {TABLE} (id INTEGER PRIMARY KEY, object, tbl, child, at, {keys})");
    format!("{log};\n{}", base_creation())
}

fn base_creation() -> String {
    format!("CREATE TABLE IF NOT EXISTS {BASE_TABLE} (id INTEGER PRIMARY KEY, base)")
}

pub fn claim(owner: &StoreIdentity) -> String {
    let owner = Installation::record_of(owner).replace('\'', "''");
    format!("REPLACE INTO {BASE_TABLE} VALUES (2, '{owner}')")
}

pub fn removal() -> String {
    format!("DROP TABLE IF EXISTS {TABLE};\nDROP TABLE IF EXISTS {BASE_TABLE}")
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

impl SourceFile {
    fn number(&self, sql: &str) -> Result<Option<i64>> {
        Ok(self.all(sql, [], |row| row.get(0))?.pop().flatten())
    }

    fn base(&self) -> Result<i64> {
        if !self.has_table(BASE_TABLE)? {
            return Ok(0);
        }
        Ok(self.number("SELECT base FROM _qlane_base WHERE id = 1")?.unwrap_or(0))
    }

    pub(super) fn owner_record(&self) -> Result<Option<String>> {
        if !self.has_table(BASE_TABLE)? {
            return Ok(None);
        }
        Ok(self.all("SELECT CAST(base AS TEXT) FROM _qlane_base WHERE id = 2", [], |row| row.get(0))?.pop().flatten())
    }

    fn set_base(&self, base: i64) -> Result<()> {
        self.execute(&format!("{}; REPLACE INTO {BASE_TABLE} VALUES (1, {base})", base_creation()))
    }

    pub fn extent(&self) -> Result<Extent> {
        let base = self.base()?;
        let high = base + self.number("SELECT max(id) FROM _qlane_events")?.unwrap_or(0);
        let first = self.number("SELECT min(id) FROM _qlane_events")?;
        Ok(Extent { high, floor: first.map_or(high, |first| base + first - 1) })
    }

    /// Makes a log that has been dropped, with numbers that go on from `high`.
    pub fn restore_log(&self, high: i64) -> Result<()> {
        self.write_with(|| {
            if self.has_table(TABLE)? || self.own_triggers()?.is_empty() {
                return Ok(());
            }
            self.execute(&creation())?;
            self.set_base(high.max(self.base()?))
        })
    }

    /// When an event was logged, if it is still there.
    pub fn time_of_event(&self, number: i64) -> Result<Option<Timestamp>> {
        let sql = "SELECT at FROM _qlane_events WHERE id = ?";
        Ok(self.all(sql, [number - self.base()?], |row| row.get(0))?.pop().map(from_julian))
    }

    /// Visits events in order, for as long as `visit` returns true.
    pub fn events_after(&self, after: i64, mut visit: impl FnMut(Event) -> Result<bool>) -> Result<()> {
        let base = self.base()?;
        self.each("SELECT * FROM _qlane_events WHERE id > ? ORDER BY id", [after - base], |row| {
            let read = || {
                let values = (5..5 + KEY_COLUMNS)
                    .map(|index| row.get_ref(index).map(Cell::from))
                    .collect::<rusqlite::Result<_>>()?;
                let id = base + row.get::<_, i64>(0)?;
                Ok(Event { id, object: row.get(1)?, table: row.get(2)?, is_child: row.get(3)?, values })
            };
            visit(self.checked(read())?)
        })
    }

    /// One table's events that follow `after`. This reads the rest of the log.
    pub fn backlog_of(&self, table: &str, after: i64) -> Result<Backlog> {
        let sql = "SELECT count(*), min(at) FROM _qlane_events WHERE tbl = ? AND id > ?";
        let read = |row: &rusqlite::Row| Ok(Backlog { events: row.get(0)?, oldest: from_julian(row.get(1)?) });
        Ok(self.all(sql, (table, after - self.base()?), read)?.pop().unwrap_or_default())
    }

    /// All events that follow `after`. This reads one row, and takes the log to have no gaps.
    pub fn backlog(&self, extent: Extent, after: i64) -> Result<Backlog> {
        let sql = "SELECT at FROM _qlane_events WHERE id > ? ORDER BY id LIMIT 1";
        let Some(oldest) = self.all(sql, [after - self.base()?], |row| row.get(0))?.pop() else {
            return Ok(Backlog::default());
        };
        Ok(Backlog { events: extent.high - extent.floor.max(after), oldest: from_julian(oldest) })
    }

    /// Deletes the events that have been taken. It takes the write lock even if there are none.
    pub fn trim(&self, taken: &Taken) -> Result<()> {
        let last = taken.values().copied().max().unwrap_or(0);
        let mut after = self.read(|| self.extent())?.floor;
        loop {
            self.write_with(|| self.trim_step(taken, after))?;
            after += TRIM_STEP;
            if after >= last {
                return Ok(());
            }
        }
    }

    fn trim_step(&self, taken: &Taken, after: i64) -> Result<()> {
        let base = self.base()?;
        let extent = self.extent()?;
        // The events of a table that is no longer captured go when every other table has got that far.
        let mut is_taken = format!("id <= {}", taken.values().min().unwrap_or(&0) - base);
        for (table, number) in taken {
            is_taken += &format!(" OR (tbl = '{}' AND id <= {})", table.replace('\'', "''"), number - base);
        }
        let (first, last) = (after + 1 - base, after + TRIM_STEP - base);
        let delete = format!("DELETE FROM {TABLE} WHERE id BETWEEN {first} AND {last} AND ({is_taken})");
        self.execute(&format!("{delete} AND id < {}", extent.high - base))?;
        if self.extent()?.floor + 1 == extent.high {
            self.execute(&delete)?;
            if self.number("SELECT max(id) FROM _qlane_events")?.is_none() {
                self.set_base(extent.high)?;
            }
        }
        Ok(())
    }
}
