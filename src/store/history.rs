//! The attempts and edits of each message.

use rusqlite::Row;

use super::Tx;
use crate::model::{Band, HistoryEntry, HistoryKind, MessageId, Result, Slot};

/// A message that fails for ever keeps its first attempt and this many of its latest.
const KEPT_ATTEMPTS: u32 = 50;

fn read_entry(row: &Row) -> rusqlite::Result<HistoryEntry> {
    Ok(HistoryEntry {
        kind: row.get(0)?,
        attempt: row.get(1)?,
        started_at: row.get(2)?,
        at: row.get(3)?,
        exit_code: row.get(4)?,
        note: row.get(5)?,
        stderr: row.get(6)?,
        data: row.get(7)?,
    })
}

/// The entry of a success that had nothing to say, and so was not stored.
fn silent_success(slot: &Slot) -> Option<HistoryEntry> {
    (slot.band == Band::Done).then(|| HistoryEntry {
        attempt: Some(slot.attempts),
        started_at: slot.started_at,
        at: slot.finished_at.unwrap_or_default(),
        exit_code: slot.exit_code,
        ..HistoryEntry::default()
    })
}

impl Tx<'_> {
    pub fn add_history(&self, message: MessageId, entry: &HistoryEntry) -> Result<()> {
        let HistoryEntry { kind, attempt, started_at, at, exit_code, note, stderr, data } = entry;
        if *kind == HistoryKind::Done && *attempt == Some(1) && stderr.is_empty() && data.is_empty() {
            return Ok(());
        }
        let sql = "INSERT INTO history VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?)";
        self.run(sql, (message, kind, attempt, started_at, at, exit_code, note, stderr, data))?;
        if let Some(attempt) = attempt.filter(|attempt| *attempt > KEPT_ATTEMPTS + 1) {
            let sql = "DELETE FROM history WHERE message = ? AND attempt BETWEEN 2 AND ?";
            self.run(sql, (message, attempt - KEPT_ATTEMPTS))?;
        }
        Ok(())
    }

    /// Every entry, oldest first, without the output of attempts.
    pub fn history(&self, slot: &Slot) -> Result<Vec<HistoryEntry>> {
        let sql = "SELECT kind, attempt, started_at, at, exit_code, note, x'', iif(attempt IS NULL, data, x'')
            FROM history WHERE message = ? ORDER BY id";
        let mut entries = self.all(sql, [slot.id], read_entry)?;
        if entries.last().is_none_or(|entry| entry.kind != HistoryKind::Done) {
            entries.extend(silent_success(slot));
        }
        Ok(entries)
    }

    /// One finished attempt, with its output.
    pub fn attempt(&self, slot: &Slot, number: u32) -> Result<Option<HistoryEntry>> {
        let sql = "SELECT kind, attempt, started_at, at, exit_code, note, stderr, data
            FROM history WHERE message = ? AND attempt = ?";
        let stored = self.one(sql, (slot.id, number), read_entry)?;
        Ok(stored.or_else(|| silent_success(slot).filter(|_| number == slot.attempts)))
    }

    /// The stdout of the latest attempt, once that has ended.
    pub fn result(&self, slot: &Slot) -> Result<Option<Vec<u8>>> {
        if slot.attempts == 0 {
            return Ok(None);
        }
        let sql = "SELECT data FROM history WHERE message = ? AND attempt = ?";
        let stored = self.one(sql, (slot.id, slot.attempts), |row| row.get(0))?;
        Ok(stored.or_else(|| silent_success(slot).map(|entry| entry.data)))
    }

    /// The error of the latest failure, unless the message has succeeded since.
    pub fn error(&self, slot: &Slot) -> Result<Option<String>> {
        if slot.band == Band::Done || (slot.attempts == 0 && slot.failures == 0) {
            return Ok(None);
        }
        let sql = "SELECT note FROM history WHERE message = ? AND kind = 'failed' ORDER BY id DESC";
        self.one(sql, [slot.id], |row| row.get(0))
    }
}
