//! A connection to a source, whose errors name the source and say what to do.

use std::{fs::File, os::unix::fs::FileExt, path::Path, time::Duration};

use rusqlite::{Connection, ErrorCode, OpenFlags, Params, Row};

use crate::{
    model::{CaptureMode, Error, ErrorKind, Result, Source, text},
    pipeline::math,
    sys::files,
};

pub struct SourceFile {
    connection: Connection,
    pub(super) name: String,
    path: String,
}

impl SourceFile {
    pub fn open(source: &Source, busy_timeout: Duration) -> Result<Self> {
        let Source { name, path, .. } = source.clone();
        if !Path::new(&path).is_file() {
            return Err(Error::not_found(format!("source '{name}' is missing: there is no file {path}"))
                .hint(format!("put it back, or run `qlane source set {name} --path PATH`")));
        }
        if would_leave_log(path.as_ref()) {
            return Err(Error::system(format!("cannot open or write source '{name}' ({path}): it is read-only"))
                .hint("qlane needs to write to the file and its directory"));
        }
        let access = match source.capture {
            CaptureMode::Triggers => OpenFlags::SQLITE_OPEN_READ_WRITE,
            CaptureMode::Scan => OpenFlags::SQLITE_OPEN_READ_ONLY,
        };
        let flags = access | OpenFlags::SQLITE_OPEN_NO_MUTEX;
        let connection = Connection::open_with_flags(&path, flags).map_err(|error| explain(&name, &path, &error))?;
        let db = Self { connection, name, path };
        db.connection.set_prepared_statement_cache_capacity(64);
        db.checked(math::register(&db.connection))?;
        db.checked(db.connection.busy_timeout(busy_timeout))?;
        db.all("SELECT 1 FROM sqlite_schema LIMIT 1", [], |_| Ok(()))?;
        // With less, a power cut can undo a commit in rollback mode, and an undone trim looks like a restore.
        db.execute("PRAGMA synchronous = EXTRA")?;
        Ok(db)
    }

    /// Runs `work` on one snapshot, which in rollback mode keeps the application from committing.
    pub fn read<T>(&self, work: impl FnOnce() -> Result<T>) -> Result<T> {
        let _snapshot = self.checked(self.connection.unchecked_transaction())?;
        work()
    }

    /// Runs `work` under the write lock, and commits all of its changes or none.
    pub(super) fn write_with(&self, work: impl FnOnce() -> Result<()>) -> Result<()> {
        let immediate = rusqlite::TransactionBehavior::Immediate;
        let tx = self.checked(rusqlite::Transaction::new_unchecked(&self.connection, immediate))?;
        work()?;
        self.checked(tx.commit())
    }

    /// A number that changes whenever another connection commits. It means nothing to any other connection.
    pub fn data_version(&self) -> Result<i64> {
        Ok(self.all("PRAGMA data_version", [], |row| row.get(0))?.pop().unwrap_or_default())
    }

    pub(super) fn execute(&self, sql: &str) -> Result<()> {
        self.checked(self.connection.execute_batch(sql))
    }

    pub(super) fn all<T>(
        &self,
        sql: &str,
        params: impl Params,
        read: impl FnMut(&Row) -> rusqlite::Result<T>,
    ) -> Result<Vec<T>> {
        self.checked(self.connection.prepare_cached(sql).and_then(|mut query| query.query_map(params, read)?.collect()))
    }

    /// Visits rows for as long as `visit` returns true.
    pub(super) fn each(
        &self,
        sql: &str,
        params: impl Params,
        mut visit: impl FnMut(&Row) -> Result<bool>,
    ) -> Result<()> {
        let mut query = self.checked(self.connection.prepare_cached(sql))?;
        let mut rows = self.checked(query.query(params))?;
        while let Some(row) = self.checked(rows.next())?
            && visit(row)?
        {}
        Ok(())
    }

    pub(super) fn checked<T>(&self, result: rusqlite::Result<T>) -> Result<T> {
        result.map_err(|error| explain(&self.name, &self.path, &error))
    }
}

/// Whether reading the file would create a -wal file that belongs to this user, and so lock the application out.
fn would_leave_log(path: &Path) -> bool {
    /// Where the header has the file's read version, which is 2 in WAL mode.
    const READ_VERSION: u64 = 19;
    if !files::is_write_denied(path) {
        return false;
    }
    let Ok(path) = path.canonicalize() else { return false };
    if files::with_suffix(&path, "-wal").exists() {
        return false;
    }
    let mut version = [0];
    File::open(path).and_then(|file| file.read_exact_at(&mut version, READ_VERSION)).is_ok() && version == [2]
}

fn explain(name: &str, path: &str, error: &rusqlite::Error) -> Error {
    let source = format!("source '{name}' ({path})");
    match error.sqlite_error_code() {
        Some(ErrorCode::DatabaseBusy | ErrorCode::DatabaseLocked | ErrorCode::FileLockingProtocolFailed) => {
            Error::new(ErrorKind::SourceLocked, format!("{source} is locked by another program"))
                .hint("its changes wait there until that lets go")
        }
        Some(ErrorCode::NotADatabase) => Error::usage(format!("{source} is not a SQLite file")).hint("check the path"),
        Some(ErrorCode::CannotOpen | ErrorCode::ReadOnly | ErrorCode::PermissionDenied) => {
            Error::system(format!("cannot open or write {source}: {error}"))
                .hint("qlane needs to write to the file and its directory")
        }
        _ => Error::system(format!("{source} reported: {}", text::shorten(&sqlite_message(error), 300))),
    }
}

/// SQLite's own words, without the statement that they are about.
pub fn sqlite_message(error: &rusqlite::Error) -> String {
    match error {
        rusqlite::Error::SqlInputError { msg, .. } => msg.clone(),
        other => other.to_string(),
    }
}
