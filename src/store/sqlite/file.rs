//! One connection to the file, and how it takes turns with other processes.

use std::{
    cell::{Cell, RefCell},
    path::{Path, PathBuf},
    time::{Duration, Instant},
};

use rusqlite::Connection;

use super::{errors, postings::ReadRuns, reader::Access, sql::Sql};
use crate::{
    model::{Durability, Result},
    sys::{SideDir, files},
};

pub struct File {
    pub(super) connection: Connection,
    /// It may hold a descriptor of the file, and so must be dropped after the connection.
    pub(super) access: Access,
    path: PathBuf,
    pub(super) side: SideDir,
    pub(super) lock_timeout: Cell<Duration>,
    /// What the connection's `synchronous` is set to, unless it `defers_sync`.
    pub(super) durability: Cell<Durability>,
    pub(super) defers_sync: Cell<bool>,
    /// A commit that changed something has deferred its sync.
    pub(super) owes_sync: Cell<bool>,
    pub(super) was_upgraded: Cell<bool>,
    /// When it last paused for other writers, not knowing whether any wait.
    pub(super) last_pause: Cell<Option<Instant>>,
    pub(super) read_runs: RefCell<ReadRuns>,
}

/// Whether `file` is the database or one of its companions. Closing any descriptor of those outside SQLite
/// would drop this process's locks on them.
pub fn owns(database: &Path, file: &rustix::fs::Stat) -> bool {
    let own = ["", "-wal", "-shm"].map(|suffix| rustix::fs::stat(files::with_suffix(database, suffix)));
    own.iter().flatten().any(|own| (own.st_dev, own.st_ino) == (file.st_dev, file.st_ino))
}

impl File {
    pub(super) fn new(connection: Connection, access: Access, path: PathBuf, lock_timeout: Duration) -> Self {
        Self {
            connection,
            access,
            side: SideDir::of(&path),
            path,
            lock_timeout: Cell::new(lock_timeout),
            durability: Cell::default(),
            defers_sync: Cell::default(),
            owes_sync: Cell::default(),
            was_upgraded: Cell::default(),
            last_pause: Cell::default(),
            read_runs: RefCell::default(),
        }
    }

    /// The canonical path.
    pub fn path(&self) -> &Path {
        &self.path
    }

    pub(super) fn sql(&self) -> Sql<'_> {
        Sql(&self.connection)
    }

    /// Whether the next commits skip their sync. SQLite cannot be told inside a transaction.
    pub(super) fn defer_syncs(&self, is_wanted: bool) -> anyhow::Result<()> {
        let defers = is_wanted && self.durability.get() == Durability::Full;
        if defers != self.defers_sync.get() {
            let durability = if defers { Durability::Normal } else { self.durability.get() };
            self.connection.pragma_update(None, "synchronous", durability.word())?;
            self.defers_sync.set(defers);
        }
        Ok(())
    }

    pub(super) fn explain<T>(&self, result: anyhow::Result<T>) -> Result<T> {
        self.check_unchanged().and(result).map_err(|error| errors::explain(error, &self.path, self.lock_timeout.get()))
    }

    /// SQLite's own busy handler backs off to 100 ms, so that whoever has waited longest tries least often.
    /// This tries about every millisecond, and lets the holder of the lock see that someone is waiting.
    pub(super) fn retry_while_locked<T>(&self, mut attempt: impl FnMut() -> anyhow::Result<T>) -> anyhow::Result<T> {
        let started = Instant::now();
        let mut waiting_mark = None;
        loop {
            let result = attempt();
            if !result.as_ref().is_err_and(errors::is_locked) || started.elapsed() >= self.lock_timeout.get() {
                // Closing it would not be enough, because a handler that is being spawned shares the descriptor.
                let _ = waiting_mark.as_ref().map(std::fs::File::unlock);
                return result;
            }
            if waiting_mark.is_none() {
                waiting_mark = self.side.announce_waiting_writer();
            }
            let waited = u64::try_from(started.elapsed().as_micros()).unwrap_or(u64::MAX);
            let pause = (waited / 8).clamp(60, 1000);
            std::thread::sleep(Duration::from_micros(fastrand::u64(pause / 2..pause * 3 / 2)));
        }
    }
}
