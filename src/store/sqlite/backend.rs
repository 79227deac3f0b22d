//! What the file does besides transactions.

use std::{
    path::Path,
    time::{Duration, Instant},
};

use super::{
    File, companions, copies,
    errors::{self, Problem},
    permissions,
    reader::Access,
    transaction::SqliteTransaction,
    wakeup::WalWatch,
};
use crate::{
    model::{Error, ErrorKind, MessageId, Result},
    store::backend::{Backend, LiveOutput, Liveness, Purpose, Scope, Transaction, Wakeup, WakeupMode},
    sys::{SideDir, files, live_log::Reader, mounts},
};

const BETWEEN_PAUSES: Duration = Duration::from_millis(30);

impl Backend for File {
    fn begin_read(&self) -> Result<Box<dyn Transaction + '_>> {
        let file = self.current()?;
        Ok(Box::new(file.explain(SqliteTransaction::begin(file, "BEGIN"))?))
    }

    fn begin_write(&self, _: &Scope, purpose: Purpose) -> Result<Box<dyn Transaction + '_>> {
        self.refuse_reader()?;
        self.explain(self.defer_syncs(matches!(purpose, Purpose::Claim)))?;
        Ok(Box::new(self.explain(SqliteTransaction::begin(self, "BEGIN IMMEDIATE"))?))
    }

    fn finish_sync(&self) -> Result<()> {
        if !self.owes_sync.take() {
            return Ok(());
        }
        // SQLite holds no lock on its log, so closing this descriptor drops none.
        let synced = std::fs::File::open(files::with_suffix(self.path(), "-wal")).and_then(|log| log.sync_data());
        self.explain(synced.map_err(Into::into))
    }

    /// An inode's number is soon used again, but not with the same time of birth.
    fn place(&self) -> Result<String> {
        let file = self.path().metadata().map_err(anyhow::Error::from)?;
        let born = file.created().ok().and_then(|at| at.duration_since(std::time::UNIX_EPOCH).ok());
        Ok(format!("{} {}", std::os::unix::fs::MetadataExt::ino(&file), born.unwrap_or_default().as_nanos()))
    }

    fn was_upgraded(&self) -> bool {
        self.was_upgraded.get()
    }

    fn is_read_only(&self) -> bool {
        !matches!(self.access, Access::ReadWrite)
    }

    fn set_lock_timeout(&self, timeout: Duration) {
        self.lock_timeout.set(timeout);
    }

    fn yield_to_writers(&self) {
        let started = Instant::now();
        // Writers can say that they wait only in the side folder, which is there while a worker is. Without it, a
        // pause after each of many short commits would take most of the time.
        let is_in_doubt =
            !self.side.path().exists() && self.last_pause.get().is_none_or(|at| at.elapsed() >= BETWEEN_PAUSES);
        if is_in_doubt {
            self.last_pause.set(Some(started));
        }
        while (is_in_doubt || self.side.has_waiting_writer()) && started.elapsed() < Duration::from_millis(3) {
            std::thread::sleep(Duration::from_micros(100));
        }
    }

    fn wakeup(&self, mode: WakeupMode) -> Box<dyn Wakeup + '_> {
        Box::new(WalWatch::new(self, mode))
    }

    fn liveness(&self) -> &dyn Liveness {
        &self.side
    }

    fn side_dir(&self) -> Option<SideDir> {
        Some(self.side.clone())
    }

    fn live_output(&self, id: MessageId, run: u32, _: bool) -> Option<Box<dyn LiveOutput + '_>> {
        Some(Box::new(Reader::open(&self.side, id, run)?))
    }

    fn tend_connection(&self) -> Result<()> {
        // If this fails, the next transaction meets the same trouble and reports it.
        let _ = self.apply_durability();

        let mut has_moved = 0;
        let asked = self.connection.file_control(Some("main"), rusqlite::FileControl::HasMoved(&mut has_moved));
        self.explain(asked.map_err(Into::into))?;
        if has_moved != 0 {
            return Err(Error::system(format!("{} was deleted or replaced while in use", self.path().display())));
        }
        Ok(())
    }

    fn back_up(&self, path: &Path) -> Result<()> {
        copies::back_up(self.current()?, path)
    }

    fn compact(&self) -> Result<()> {
        self.refuse_reader()?;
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
        let file = self.current()?;
        let check = || file.sql().all("PRAGMA integrity_check(20)", [], |row| row.get::<_, String>(0));
        match file.explain(file.retry_while_locked(check)) {
            Ok(findings) => Ok(findings.into_iter().filter(|finding| finding != "ok").collect()),
            Err(error) if error.kind == ErrorKind::Damaged => Ok(vec![error.message()]),
            Err(error) => Err(error),
        }
    }

    fn lockouts(&self) -> Vec<String> {
        companions::lockouts(self.path())
    }

    fn warnings(&self) -> Vec<String> {
        let dir = files::parent(self.path());
        let mut warnings = permissions::exposures(self.path());
        warnings.extend(permissions::obstacles_to_sharing(self.path()));
        if mounts::is_in_memory(dir) {
            warnings.push("the file is on a file system in memory, and will not outlive a reboot".to_owned());
        }
        if files::free_space(dir).is_some_and(|free| free < self.size_bytes().max(64 << 20)) {
            warnings.push("the disk has little room left".to_owned());
        }
        warnings
    }
}

impl File {
    fn refuse_reader(&self) -> Result<()> {
        if self.is_read_only() {
            return Err(errors::explain(Problem::Denied.into(), self.path(), self.lock_timeout.get()));
        }
        Ok(())
    }
}
