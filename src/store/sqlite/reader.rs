//! Lets a user read a file that they may not write, without creating anything beside it.
//!
//! SQLite creates the -wal and -shm files even to read. A reader would own them, could not remove them, and so
//! would lock every writer out. A reader therefore uses them only if a writer has made them. Until then the
//! file holds everything, and is read as it lies.

use std::{
    cell::OnceCell,
    fs,
    os::unix::ffi::OsStrExt,
    path::{Path, PathBuf},
    time::{Duration, Instant},
};

use anyhow::{Context, bail};
use percent_encoding::{NON_ALPHANUMERIC, percent_encode};
use rusqlite::{Connection, OpenFlags, config::DbConfig};
use rustix::fs::{FlockOperation, fcntl_lock};

use super::{
    File,
    errors::{self, Problem},
};
use crate::{
    model::Result,
    sys::files::{self, Fingerprint},
};

pub enum Access {
    ReadWrite,
    /// Read-only, through the log that a writer has made.
    ThroughLog,
    /// Read-only, and blind to the log.
    AtRest(AtRest),
}

pub struct AtRest {
    /// The file as it was when it was opened.
    fingerprint: Option<Fingerprint>,
    /// The connection that takes over once there is a log.
    through_log: OnceCell<Box<File>>,
    /// While this is held, no writer removes its log on leaving. One that has been seen stays.
    _shared_lock: fs::File,
}

impl File {
    pub(super) fn connect_read_only(path: PathBuf, lock_timeout: Duration) -> Result<Self> {
        let connect = || {
            let lock = lock_shared(&path, lock_timeout)?;
            let at_rest =
                AtRest { fingerprint: Fingerprint::of(&path), through_log: OnceCell::new(), _shared_lock: lock };
            Ok(Self::new(connect(&path, "immutable=1")?, Access::AtRest(at_rest), path.clone(), lock_timeout))
        };
        connect().map_err(|error| errors::explain(error, &path, lock_timeout))
    }

    /// The connection that sees the latest commit.
    pub(super) fn current(&self) -> Result<&Self> {
        let Access::AtRest(at_rest) = &self.access else { return Ok(self) };
        if let Some(file) = at_rest.through_log.get() {
            file.lock_timeout.set(self.lock_timeout.get());
            return Ok(file);
        }
        if !has_log(self.path()) {
            return Ok(self);
        }
        let timeout = self.lock_timeout.get();
        let connection =
            connect(self.path(), "readonly_shm=1").map_err(|error| errors::explain(error, self.path(), timeout))?;
        let file = Self::new(connection, Access::ThroughLog, self.path().to_owned(), timeout);
        Ok(at_rest.through_log.get_or_init(|| Box::new(file)))
    }

    /// Fails if a writer that came during a read has already moved its log into the file.
    pub(super) fn check_unchanged(&self) -> anyhow::Result<()> {
        if let Access::AtRest(at_rest) = &self.access
            && at_rest.fingerprint != Fingerprint::of(self.path())
        {
            bail!(Problem::ChangedWhileRead);
        }
        Ok(())
    }
}

/// A writer makes the -wal file first, and the -shm file before it writes anything.
fn has_log(path: &Path) -> bool {
    let Ok(log) = files::with_suffix(path, "-wal").metadata() else { return false };
    log.len() > 0 || files::with_suffix(path, "-shm").exists()
}

fn lock_shared(path: &Path, timeout: Duration) -> anyhow::Result<fs::File> {
    let file = fs::File::open(path).context(Problem::Denied)?;
    let started = Instant::now();
    while fcntl_lock(&file, FlockOperation::NonBlockingLockShared).is_err() {
        if started.elapsed() >= timeout {
            bail!(rusqlite::Error::SqliteFailure(rusqlite::ffi::Error::new(rusqlite::ffi::SQLITE_BUSY), None));
        }
        std::thread::sleep(Duration::from_millis(1));
    }
    Ok(file)
}

fn connect(path: &Path, parameter: &str) -> anyhow::Result<Connection> {
    let uri = format!("file:{}?{parameter}", percent_encode(path.as_os_str().as_bytes(), NON_ALPHANUMERIC));
    let flags = OpenFlags::SQLITE_OPEN_READ_ONLY | OpenFlags::SQLITE_OPEN_URI | OpenFlags::SQLITE_OPEN_NO_MUTEX;
    let connection = Connection::open_with_flags(uri, flags)?;
    connection.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, true)?;
    super::sql::configure(&connection)?;
    Ok(connection)
}
