//! Where one test's store is, on either backend, and what another program can do there with SQL.

use std::{
    io::{BufRead, BufReader, Write},
    path::{Path, PathBuf},
    process::{Child, Stdio},
    time::Duration,
};

use rusqlite::{Batch, Connection, fallible_iterator::FallibleIterator, types::ValueRef};
use sha2::{Digest, Sha256};

use super::cluster;

/// Neither exists until qlane creates it.
pub enum Database {
    File(PathBuf),
    /// On the shared server. It is dropped with this value.
    Schema {
        server: &'static str,
        name: String,
    },
}

/// Keeps every writer out until it is dropped.
pub enum WriteLock {
    File(Connection),
    Psql(Child),
}

impl Database {
    /// `None` if there is no server.
    pub fn new_schema() -> Option<Self> {
        Some(Self::Schema { server: cluster::shared_url()?, name: format!("qlane_test_{:016x}", fastrand::u64(..)) })
    }

    /// The value of `--db` that names it.
    pub fn address(&self) -> String {
        match self {
            Self::File(path) => path.display().to_string(),
            Self::Schema { server, name } => cluster::with_schema(server, name),
        }
    }

    /// Runs statements. Returns a line for each row, with `|` between columns and NULL left empty.
    #[track_caller]
    pub fn sql(&self, sql: &str) -> String {
        match self {
            Self::File(path) => run_on_file(path, sql).unwrap().join("\n"),
            Self::Schema { server, name } => cluster::psql(server, &format!("SET LOCAL search_path = {name}; {sql}")),
        }
    }

    pub fn lock(&self) -> WriteLock {
        match self {
            Self::File(path) => {
                let connection = open(path).unwrap();
                connection.execute_batch("BEGIN IMMEDIATE").unwrap();
                WriteLock::File(connection)
            }
            Self::Schema { server, name } => {
                let mut psql =
                    cluster::psql_command(server).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
                let script = format!("BEGIN; SELECT 'locked' FROM pg_advisory_xact_lock({});", store_lock(name));
                writeln!(psql.stdin.as_mut().unwrap(), "{script}").unwrap();
                let answer = BufReader::new(psql.stdout.as_mut().unwrap()).lines().next();
                assert_eq!(answer.unwrap().unwrap(), "locked");
                WriteLock::Psql(psql)
            }
        }
    }
}

/// The key of the lock on a whole store. Every release must agree on it, so it is spelt out here too.
fn store_lock(schema: &str) -> i64 {
    let hash = Sha256::digest(format!("qlane {schema}"));
    i64::from(i32::from_le_bytes(hash[..4].try_into().unwrap())) << 32
}

fn open(path: &Path) -> rusqlite::Result<Connection> {
    let connection = Connection::open(path)?;
    connection.busy_timeout(Duration::from_secs(90))?;
    Ok(connection)
}

fn run_on_file(path: &Path, sql: &str) -> rusqlite::Result<Vec<String>> {
    let connection = open(path)?;
    let mut statements = Batch::new(&connection, sql);
    let mut lines = Vec::new();
    while let Some(mut statement) = statements.next()? {
        let width = statement.column_count();
        let mut rows = statement.query([])?;
        while let Some(row) = rows.next()? {
            lines.push((0..width).map(|column| text(row.get_ref_unwrap(column))).collect::<Vec<_>>().join("|"));
        }
    }
    Ok(lines)
}

fn text(value: ValueRef) -> String {
    match value {
        ValueRef::Null => String::new(),
        ValueRef::Integer(number) => number.to_string(),
        ValueRef::Real(number) => number.to_string(),
        ValueRef::Text(bytes) | ValueRef::Blob(bytes) => String::from_utf8_lossy(bytes).into_owned(),
    }
}

impl Drop for Database {
    fn drop(&mut self) {
        let Self::Schema { server, name } = self else { return };
        let sql = format!("DROP SCHEMA IF EXISTS {name} CASCADE");
        let drop_schema = || cluster::psql_command(server).args(["-c", &sql]).output().unwrap().status.success();
        // It can deadlock with the last write of a process that is ending.
        let is_dropped = (0..3).any(|_| drop_schema());
        assert!(is_dropped || std::thread::panicking(), "the schema {name} could not be dropped");
    }
}

impl Drop for WriteLock {
    fn drop(&mut self) {
        match self {
            Self::File(connection) => connection.execute_batch("ROLLBACK").unwrap(),
            Self::Psql(psql) => {
                writeln!(psql.stdin.as_mut().unwrap(), "ROLLBACK;").unwrap();
                psql.wait().unwrap();
            }
        }
    }
}
