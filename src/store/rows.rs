//! Inserts many rows with few statements.

use rusqlite::{Statement, ToSql};

use super::Tx;
use crate::model::Result;

pub(super) const ROWS_PER_INSERT: usize = 64;

/// Takes a statement's values in order.
pub(super) struct Values<'a, 'conn> {
    statement: &'a mut Statement<'conn>,
    given: usize,
}

impl Values<'_, '_> {
    pub fn put(&mut self, value: impl ToSql) -> rusqlite::Result<&mut Self> {
        self.given += 1;
        self.statement.raw_bind_parameter(self.given, value).map(|()| self)
    }
}

impl Tx<'_> {
    /// `insert` is the statement up to VALUES. With OR FAIL, SQLite needs no journal for it; any
    /// failure ends the transaction.
    pub(super) fn insert_rows<T>(
        &self,
        insert: &str,
        columns: usize,
        rows: &[T],
        put: impl for<'v, 'a, 'conn> Fn(&'v mut Values<'a, 'conn>, &T) -> rusqlite::Result<&'v mut Values<'a, 'conn>>,
    ) -> Result<()> {
        let (many, rest) = rows.split_at(rows.len() - rows.len() % ROWS_PER_INSERT);
        for (rows, count) in [(many, ROWS_PER_INSERT), (rest, 1)].into_iter().filter(|(rows, _)| !rows.is_empty()) {
            let marks = format!(",({}?)", "?,".repeat(columns - 1)).repeat(count);
            let mut statement = self.statement(&format!("{insert} VALUES {}", &marks[1..]))?;
            for rows in rows.chunks(count) {
                let mut values = Values { statement: &mut statement, given: 0 };
                rows.iter().try_for_each(|row| put(&mut values, row).map(drop))?;
                statement.raw_execute()?;
            }
        }
        Ok(())
    }
}
