//! The only code that knows the queue file's SQL. It speaks in domain operations on a [`Tx`].

mod append;
mod audit;
mod claims;
mod copies;
mod counts;
mod documents;
mod errors;
mod events;
mod history;
mod inbox;
mod instances;
mod lanes;
mod listing;
mod messages;
mod moves;
mod open;
mod postings;
mod queues;
mod rows;
mod slots;
mod tx;
mod values;

use std::{
    cell::{Cell, RefCell},
    path::{Path, PathBuf},
    time::{Duration, Instant},
};

pub use append::{Appender, NewMessage};
pub use audit::Flaw;
pub use copies::{Replaced, Staged};
pub use events::Trail;
pub use inbox::InboxRow;
pub use listing::{Filter, Record};
pub use open::{Creation, Location};
use rusqlite::Connection;
pub use tx::Tx;

use crate::{
    model::{Durability, Error, ErrorKind, Result, Timestamp},
    sys::{CommitWatch, SideDir, clock, files},
};

pub struct Store {
    connection: Connection,
    path: PathBuf,
    side: SideDir,
    catalog: RefCell<tx::Catalog>,
    lock_timeout: Cell<Duration>,
    durability: Cell<Durability>,
    clock: Box<dyn Fn() -> Timestamp + Send>,
}

impl Store {
    /// The canonical path of the file.
    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn side(&self) -> &SideDir {
        &self.side
    }

    pub fn set_lock_timeout(&self, timeout: Duration) {
        self.lock_timeout.set(timeout);
    }

    /// For a worker, which comes back to one page for each lane that it serves.
    pub fn enlarge_cache(&self) -> Result<()> {
        Ok(self.connection.execute_batch("PRAGMA cache_size = -8000")?)
    }

    #[cfg(test)]
    pub fn set_clock(&mut self, clock: impl Fn() -> Timestamp + Send + 'static) {
        self.clock = Box::new(clock);
    }

    /// Runs `work` on one snapshot. It must not wait for anything, since a reader that lingers
    /// keeps the write-ahead log from being reused.
    pub fn read<T>(&self, work: impl FnOnce(&Tx) -> Result<T>) -> Result<T> {
        let result = self.patiently(|| Tx::begin(self, "BEGIN")).and_then(|tx| work(&tx));
        result.map_err(|error| self.explain(error))
    }

    /// Runs `work` under the write lock, and commits all of it or none. It must not wait for a
    /// pipe, the network or a person.
    pub fn write<T>(&self, work: impl FnOnce(&Tx) -> Result<T>) -> Result<T> {
        let result = self.patiently(|| Tx::begin(self, "BEGIN IMMEDIATE")).and_then(|tx| {
            let value = work(&tx)?;
            tx.commit().map(|()| value)
        });
        result.map_err(|error| self.explain(error))
    }

    /// Runs `work` as [`Self::write`] does, but keeps its changes only if `commit` is set.
    pub fn write_if<T>(&self, commit: bool, work: impl FnOnce(&Tx) -> Result<T>) -> Result<T> {
        if commit {
            return self.write(work);
        }
        let result = self.patiently(|| Tx::begin(self, "BEGIN IMMEDIATE")).and_then(|tx| work(&tx));
        result.map_err(|error| self.explain(error))
    }

    /// Tries again while the file is locked. SQLite's own handler backs off to 100 ms, so that
    /// whoever has waited longest tries least often; this keeps trying about every millisecond.
    fn patiently<T>(&self, mut attempt: impl FnMut() -> Result<T>) -> Result<T> {
        let started = Instant::now();
        let mut place_in_line = None;
        loop {
            match attempt() {
                Err(error) if error.kind == ErrorKind::Locked && started.elapsed() < self.lock_timeout.get() => {
                    place_in_line = place_in_line.or_else(|| self.side.queue_up());
                    let waited = u64::try_from(started.elapsed().as_micros()).unwrap_or(u64::MAX);
                    let pause = (waited / 8).clamp(60, 1000);
                    std::thread::sleep(Duration::from_micros(fastrand::u64(pause / 2..pause * 3 / 2)));
                }
                result => {
                    // Explicitly, because a handler being spawned briefly shares the descriptor.
                    place_in_line.map(|file| file.unlock());
                    return result;
                }
            }
        }
    }

    /// Gives waiting writers a moment to take the lock. A busy worker would otherwise take it back
    /// before any of them woke.
    pub fn let_others_write(&self) {
        let started = Instant::now();
        while self.side.anyone_queued() && started.elapsed() < Duration::from_millis(3) {
            std::thread::sleep(Duration::from_micros(100));
        }
    }

    /// A process that outlives its file would go on working for nobody.
    pub fn check_still_there(&self) -> Result<()> {
        let mut moved = 0;
        self.connection.file_control(Some("main"), rusqlite::FileControl::HasMoved(&mut moved))?;
        if moved != 0 {
            return Err(Error::system(format!("{} was deleted or replaced while in use", self.path.display())));
        }
        Ok(())
    }

    pub fn watch_commits(&self) -> CommitWatch {
        CommitWatch::new(&files::with_suffix(&self.path, "-wal"))
    }

    /// Whether `file` is the database or one of its companions. Closing any descriptor of those
    /// outside SQLite would drop this process's locks on them.
    pub fn is_own_file(database: &Path, file: &rustix::fs::Stat) -> bool {
        let own = ["", "-wal", "-shm"].map(|suffix| rustix::fs::stat(files::with_suffix(database, suffix)));
        own.iter().flatten().any(|own| (own.st_dev, own.st_ino) == (file.st_dev, file.st_ino))
    }

    fn new(connection: Connection, path: PathBuf, lock_timeout: Duration) -> Self {
        Self {
            connection,
            side: SideDir::of(&path),
            path,
            catalog: RefCell::default(),
            lock_timeout: Cell::new(lock_timeout),
            durability: Cell::default(),
            clock: Box::new(clock::now),
        }
    }
}
