//! Runs statements, and fills in the placeholders of the queries in `sql/sqlite/`.

use anyhow::Result;
use rusqlite::{CachedStatement, Connection, Params, Row, Statement, ToSql};

use super::columns::{HEADER_COLUMNS, SLOT_COLUMNS};
use crate::store::encoding;
pub use crate::store::encoding::{limit, statements};

/// A multi-row INSERT with this many rows is about as fast as SQLite gets.
const ROWS_PER_INSERT: usize = 64;

pub fn render(query: &str) -> String {
    encoding::render(query, &[("slot", &SLOT_COLUMNS), ("header", &HEADER_COLUMNS)])
}

/// Shorthands for a connection, all of which reuse prepared statements.
#[derive(Clone, Copy)]
pub struct Sql<'a>(pub &'a Connection);

/// Binds a statement's parameters in order.
pub struct Binder<'a, 'conn> {
    statement: &'a mut Statement<'conn>,
    bound: usize,
}

impl<'a, 'conn> Binder<'a, 'conn> {
    pub fn new(statement: &'a mut Statement<'conn>) -> Self {
        Self { statement, bound: 0 }
    }

    pub fn bind(&mut self, value: impl ToSql) -> rusqlite::Result<&mut Self> {
        self.bound += 1;
        self.statement.raw_bind_parameter(self.bound, value)?;
        Ok(self)
    }
}

impl<'a> Sql<'a> {
    pub fn prepare(self, sql: &str) -> Result<CachedStatement<'a>> {
        Ok(self.0.prepare_cached(sql)?)
    }

    /// Returns the number of rows changed.
    pub fn run(self, sql: &str, params: impl Params) -> Result<usize> {
        Ok(self.prepare(sql)?.execute(params)?)
    }

    pub fn one<T>(
        self,
        sql: &str,
        params: impl Params,
        read: impl FnOnce(&Row) -> rusqlite::Result<T>,
    ) -> Result<Option<T>> {
        Ok(self.prepare(sql)?.query(params)?.next()?.map(read).transpose()?)
    }

    pub fn all<T>(
        self,
        sql: &str,
        params: impl Params,
        read: impl FnMut(&Row) -> rusqlite::Result<T>,
    ) -> Result<Vec<T>> {
        Ok(self.prepare(sql)?.query_map(params, read)?.collect::<rusqlite::Result<_>>()?)
    }

    /// Visits rows for as long as `visit` returns true.
    pub fn each(self, sql: &str, params: impl Params, mut visit: impl FnMut(&Row) -> Result<bool>) -> Result<()> {
        let mut statement = self.prepare(sql)?;
        let mut rows = statement.query(params)?;
        while let Some(row) = rows.next()? {
            if !visit(row)? {
                break;
            }
        }
        Ok(())
    }

    /// The first column of the first row, or 0 if there is none.
    pub fn number(self, sql: &str, params: impl Params) -> Result<i64> {
        Ok(self.one(sql, params, |row| row.get::<_, Option<i64>>(0))?.flatten().unwrap_or(0))
    }

    /// Inserts many rows with few statements. `insert` is the statement up to VALUES, and `bind` gives one
    /// value for each column that it names.
    pub fn insert_rows<T>(
        self,
        insert: &str,
        rows: &[T],
        bind: impl Fn(&mut Binder, &T) -> rusqlite::Result<()>,
    ) -> Result<()> {
        let (many, rest) = rows.split_at(rows.len() - rows.len() % ROWS_PER_INSERT);
        for (rows, rows_per_statement) in [(many, ROWS_PER_INSERT), (rest, 1)] {
            if rows.is_empty() {
                continue;
            }
            let marks = format!("({}?),", "?,".repeat(insert.matches(',').count())).repeat(rows_per_statement);
            let mut statement = self.prepare(&format!("{insert} VALUES {}", marks.trim_end_matches(',')))?;
            for chunk in rows.chunks(rows_per_statement) {
                let mut binder = Binder::new(&mut statement);
                for row in chunk {
                    bind(&mut binder, row)?;
                }
                statement.raw_execute()?;
            }
        }
        Ok(())
    }
}

pub(super) fn configure(connection: &Connection) -> rusqlite::Result<()> {
    // Without this, SQLite plans a statement again whenever a value that a partial index or a
    // LIMIT depends on is bound.
    connection.set_db_config(rusqlite::config::DbConfig::SQLITE_DBCONFIG_ENABLE_QPSG, true)?;
    connection.busy_timeout(std::time::Duration::ZERO)?;
    connection.set_prepared_statement_cache_capacity(128);
    Ok(())
}
