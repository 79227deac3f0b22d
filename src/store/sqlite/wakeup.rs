//! Notices other processes' commits by watching the write-ahead log.

use std::{os::fd::BorrowedFd, time::Duration};

use super::{File, transaction::SqliteTransaction};
use crate::{
    store::backend::{Wakeup, WakeupMode},
    sys::{CommitWatch, files},
};

pub struct WalWatch<'a> {
    file: &'a File,
    watch: CommitWatch,
    /// SQLite's `data_version` at the last look. It changes when another connection commits.
    seen: Option<i64>,
}

impl<'a> WalWatch<'a> {
    pub fn new(file: &'a File, mode: WakeupMode) -> Self {
        let watch = match mode {
            WakeupMode::Subscribe => CommitWatch::new(&files::with_suffix(file.path(), "-wal")),
            WakeupMode::Poll => CommitWatch::none(),
        };
        Self { file, watch, seen: None }
    }

    fn data_version(&self, signalled: bool) -> anyhow::Result<i64> {
        // The log is written just before its commit is visible. Taking the write lock waits for that.
        let _lock = if signalled { Some(SqliteTransaction::begin(self.file, "BEGIN IMMEDIATE")?) } else { None };
        self.file.sql().number("PRAGMA data_version", [])
    }
}

impl Wakeup for WalWatch<'_> {
    fn fd(&self) -> Option<BorrowedFd<'_>> {
        self.watch.fd()
    }

    fn clear(&self) {
        self.watch.clear();
    }

    fn poll_interval(&self) -> Duration {
        self.watch.poll_interval()
    }

    fn has_news(&mut self, signalled: bool) -> bool {
        let before = self.seen;
        self.seen = self.data_version(signalled).ok();
        self.seen.is_none() || self.seen != before
    }
}
