//! Tells whether a source has been written to, without opening it.

use std::{
    path::{Path, PathBuf},
    time::{Duration, Instant},
};

use crate::sys::files::{self, Fingerprint};

/// A commit becomes visible a little after the file's time changes, so polling goes on for this long.
pub const SETTLE_TIME: Duration = Duration::from_secs(2);
/// The wait for a lock is short, since the other sources are not polled meanwhile.
pub const BUSY_TIMEOUT: Duration = Duration::from_millis(20);

/// The file and its write-ahead log.
pub type Fingerprints = [Option<Fingerprint>; 2];

#[derive(Default)]
pub struct FileWatch {
    pub seen: Fingerprints,
    /// When they were first seen so.
    since: Option<Instant>,
}

/// The files that hold data. An empty write-ahead log is left out, since a reader makes one.
fn data_files(path: &str) -> [Option<PathBuf>; 2] {
    // SQLite puts the log beside the real file, not beside a link to it.
    let real = Path::new(path).canonicalize().unwrap_or_else(|_| path.into());
    let log = files::with_suffix(&real, "-wal");
    let has_log = log.metadata().is_ok_and(|log| log.len() > 0);
    [Some(real), has_log.then_some(log)]
}

/// The time since the last write, by the files' own times.
pub fn still_for(path: &str) -> Duration {
    let age = |file: &PathBuf| file.metadata().ok()?.modified().ok()?.elapsed().ok();
    data_files(path).iter().flatten().map(|file| age(file).unwrap_or_default()).min().unwrap_or_default()
}

impl FileWatch {
    /// Looks at the files again. Returns true if another file has taken the source's place.
    pub fn look(&mut self, path: &str) -> bool {
        let now = data_files(path).map(|file| Fingerprint::of(&file?));
        let is_replaced = !Fingerprint::is_same_file(self.seen[0], now[0]);
        if self.since.is_none() || now != self.seen {
            *self = Self { seen: now, since: Some(Instant::now()) };
        }
        is_replaced
    }

    pub fn last_change(&self) -> Instant {
        self.since.unwrap_or_else(Instant::now)
    }
}
