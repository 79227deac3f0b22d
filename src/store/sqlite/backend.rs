//! What the file does besides transactions.

use std::{
    os::unix::fs::PermissionsExt,
    path::Path,
    time::{Duration, Instant},
};

use super::{File, copies, transaction::SqliteTransaction, wakeup::WalWatch};
use crate::{
    model::{Error, ErrorKind, MessageId, Result},
    store::backend::{Backend, Liveness, Scope, Transaction, Wakeup, WakeupMode},
    sys::{
        files,
        live_log::{self, Channel, Reader},
    },
};

impl Backend for File {
    fn begin_read(&self) -> Result<Box<dyn Transaction + '_>> {
        Ok(Box::new(self.explain(SqliteTransaction::begin(self, "BEGIN"))?))
    }

    fn begin_write(&self, _: &Scope) -> Result<Box<dyn Transaction + '_>> {
        Ok(Box::new(self.explain(SqliteTransaction::begin(self, "BEGIN IMMEDIATE"))?))
    }

    fn set_lock_timeout(&self, timeout: Duration) {
        self.lock_timeout.set(timeout);
    }

    fn yield_to_writers(&self) {
        let started = Instant::now();
        while self.side.has_waiting_writer() && started.elapsed() < Duration::from_millis(3) {
            std::thread::sleep(Duration::from_micros(100));
        }
    }

    fn wakeup(&self, mode: WakeupMode) -> Box<dyn Wakeup + '_> {
        Box::new(WalWatch::new(self, mode))
    }

    fn liveness(&self) -> &dyn Liveness {
        &self.side
    }

    fn live_output(&self, id: MessageId, attempt: u32, channel: Channel) -> Option<Reader> {
        Reader::open(&self.side, id, attempt, channel)
    }

    fn discard_live_output(&self, id: MessageId, attempt: u32) {
        live_log::remove(&self.side, id, attempt);
    }

    fn tend_connection(&self) -> Result<()> {
        // If these fail, the next transaction meets the same trouble and reports it.
        let _ = self.apply_durability();
        // A worker comes back to one page for each lane that it serves.
        let _ = self.connection.execute_batch("PRAGMA cache_size = -8000");

        let mut has_moved = 0;
        let asked = self.connection.file_control(Some("main"), rusqlite::FileControl::HasMoved(&mut has_moved));
        self.explain(asked.map_err(Into::into))?;
        if has_moved != 0 {
            return Err(Error::system(format!("{} was deleted or replaced while in use", self.path().display())));
        }
        Ok(())
    }

    fn back_up(&self, path: &Path) -> Result<()> {
        copies::back_up(self, path)
    }

    fn compact(&self) -> Result<()> {
        self.explain(self.retry_while_locked(|| Ok(self.connection.execute_batch("VACUUM")?)))?;
        // A reader can hold the checkpoint up. The file then shrinks at a later one.
        for _ in 0..100 {
            let is_busy = self.connection.query_row("PRAGMA wal_checkpoint(TRUNCATE)", [], |row| row.get(0));
            if is_busy == Ok(false) {
                break;
            }
            std::thread::sleep(Duration::from_millis(10));
        }
        Ok(())
    }

    fn size_bytes(&self) -> u64 {
        self.path().metadata().map_or(0, |file| file.len())
    }

    fn damage(&self) -> Result<Vec<String>> {
        let check = || self.sql().all("PRAGMA integrity_check(20)", [], |row| row.get::<_, String>(0));
        match self.explain(self.retry_while_locked(check)) {
            Ok(findings) => Ok(findings.into_iter().filter(|finding| finding != "ok").collect()),
            Err(error) if error.kind == ErrorKind::Damaged => Ok(vec![error.message()]),
            Err(error) => Err(error),
        }
    }

    fn warnings(&self) -> Vec<String> {
        let dir = files::parent(self.path());
        let mode = |path: &Path| path.metadata().map_or(0, |file| file.permissions().mode());
        let mut warnings = Vec::new();
        if mode(self.path()) & 0o002 != 0 {
            warnings.push("anyone may write to the file, and so run commands as its workers; run chmod o-w");
        } else if mode(self.path()) & 0o004 != 0 {
            warnings.push("anyone may read the file and its payloads; run chmod o-r");
        }
        // The sticky bit keeps others from replacing the file.
        if mode(dir) & 0o1002 == 0o002 {
            warnings.push("anyone may replace the file, since its directory is writable to all");
        }
        if files::is_in_memory(dir) {
            warnings.push("the file is on a file system in memory, and will not outlive a reboot");
        }
        if files::free_space(dir).is_some_and(|free| free < self.size_bytes().max(64 << 20)) {
            warnings.push("the disk has little room left");
        }
        warnings.into_iter().map(str::to_owned).collect()
    }
}
