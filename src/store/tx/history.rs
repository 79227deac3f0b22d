//! The attempts and edits of each message.
//!
//! Most messages succeed at their first attempt and write nothing. Such an attempt is not stored, and is
//! worked out from the slot when someone asks for it.

use super::Tx;
use crate::{
    model::{Band, Channel, HistoryEntry, HistoryKind, MessageId, Result, Slot},
    store::backend::HistoryQuery,
};

/// A message that fails for ever keeps its first attempt and this many of its latest.
const KEPT_ATTEMPTS: u32 = 50;

fn unstored_success(slot: &Slot) -> Option<HistoryEntry> {
    if slot.band != Band::Done {
        return None;
    }
    Some(HistoryEntry {
        kind: HistoryKind::Done,
        attempt: Some(slot.attempts),
        started_at: slot.started_at,
        at: slot.finished_at.unwrap_or_default(),
        exit_code: slot.exit_code,
        ..HistoryEntry::default()
    })
}

impl Tx<'_> {
    pub fn add_history(&self, message: MessageId, entry: HistoryEntry) -> Result<()> {
        let is_silent = entry.stderr.is_empty() && entry.data.is_empty() && !entry.layout.is_cut();
        if entry.kind == HistoryKind::Done && entry.attempt == Some(1) && is_silent {
            return Ok(());
        }
        if let Some(attempt) = entry.attempt
            && attempt > KEPT_ATTEMPTS + 1
        {
            self.buffer.forget_attempts(message, attempt - KEPT_ATTEMPTS)?;
        }
        self.buffer.add_history(message, entry)
    }

    fn read_history(&self, slot: &Slot, query: HistoryQuery) -> Result<Vec<HistoryEntry>> {
        self.buffer.records_of(slot.queue)?.history(slot.id, query)
    }

    /// Every attempt, edit and cancellation, oldest first, without the output of attempts.
    pub fn history(&self, slot: &Slot) -> Result<Vec<HistoryEntry>> {
        let mut entries = self.read_history(slot, HistoryQuery::All)?;
        entries.retain(|entry| entry.kind != HistoryKind::Requeued);
        if entries.last().is_none_or(|entry| entry.kind != HistoryKind::Done) {
            entries.extend(unstored_success(slot));
        }
        Ok(entries)
    }

    /// Notes that a message was requeued. An entry in its history saves rewriting its payload.
    pub fn add_copy(&self, original: MessageId, copy: MessageId) -> Result<()> {
        let note = Some(copy.to_string());
        self.add_history(
            original,
            HistoryEntry { kind: HistoryKind::Requeued, at: self.now, note, ..Default::default() },
        )
    }

    /// The copy that the latest requeue made of a message.
    pub fn latest_copy(&self, slot: &Slot) -> Result<Option<MessageId>> {
        let entries = self.read_history(slot, HistoryQuery::All)?;
        let requeue = entries.into_iter().rfind(|entry| entry.kind == HistoryKind::Requeued);
        Ok(requeue.and_then(|entry| entry.note?.parse().ok()))
    }

    /// Stores a part of the running attempt's output. It counts once the attempt's layout names its `note`.
    pub fn add_output_part(&self, slot: &Slot, note: &str, channel: Channel, bytes: &[u8]) -> Result<()> {
        let (attempt, note) = (Some(slot.attempts), Some(note.to_owned()));
        let mut part = HistoryEntry { kind: HistoryKind::Output, attempt, at: self.now, note, ..Default::default() };
        *(if channel == Channel::Stdout { &mut part.data } else { &mut part.stderr }) = bytes.to_vec();
        self.buffer.add_history(slot.id, part)
    }

    /// Puts the beginning of a long output back before its end.
    fn with_parts(&self, slot: &Slot, number: u32, entry: Option<HistoryEntry>) -> Result<Option<HistoryEntry>> {
        let Some(end) = entry.as_ref().filter(|end| end.layout.parts.is_some()) else { return Ok(entry) };
        let (mut data, mut stderr) = (Vec::new(), Vec::new());
        for part in self.read_history(slot, HistoryQuery::OutputParts(number))? {
            if part.note == end.layout.parts {
                data.extend(part.data);
                stderr.extend(part.stderr);
            }
        }
        data.extend(&end.data);
        stderr.extend(&end.stderr);
        Ok(entry.map(|end| HistoryEntry { data, stderr, ..end }))
    }

    /// One finished attempt, with its output.
    pub fn attempt(&self, slot: &Slot, number: u32) -> Result<Option<HistoryEntry>> {
        self.with_parts(slot, number, self.end_of_attempt(slot, number)?)
    }

    /// The same, but with only the end of a long output.
    pub fn end_of_attempt(&self, slot: &Slot, number: u32) -> Result<Option<HistoryEntry>> {
        match self.read_history(slot, HistoryQuery::Attempt(number))?.pop() {
            None if number == slot.attempts => Ok(unstored_success(slot)),
            stored => Ok(stored),
        }
    }

    /// Keeps the output of a run that was deferred. It is no attempt, and only [`Self::deferred_run`] finds it.
    pub fn add_deferred_run(&self, slot: &Slot, entry: HistoryEntry) -> Result<()> {
        let note = Some(slot.run().to_string());
        self.add_history(slot.id, HistoryEntry { kind: HistoryKind::Deferred, attempt: None, note, ..entry })
    }

    pub fn deferred_run(&self, slot: &Slot, run: u32, attempt: u32) -> Result<Option<HistoryEntry>> {
        let entry = self.with_parts(slot, attempt, self.read_history(slot, HistoryQuery::DeferredRun(run))?.pop())?;
        Ok(entry.map(|entry| HistoryEntry { note: None, ..entry }))
    }

    /// Whether `test` holds for the kept stdout or stderr of any attempt.
    pub fn any_output(&self, slot: &Slot, test: impl Fn(&[u8]) -> bool) -> Result<bool> {
        if slot.attempts == 0 {
            return Ok(false);
        }
        for number in self.read_history(slot, HistoryQuery::All)?.iter().rev().filter_map(|entry| entry.attempt) {
            if self.attempt(slot, number)?.is_some_and(|entry| test(&entry.stderr) || test(&entry.data)) {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// The latest attempt with its stdout, once it has ended.
    pub fn result(&self, slot: &Slot) -> Result<Option<HistoryEntry>> {
        if slot.attempts == 0 {
            return Ok(None);
        }
        let stored = self.read_history(slot, HistoryQuery::Stdout(slot.attempts))?.pop();
        Ok(self.with_parts(slot, slot.attempts, stored)?.or_else(|| unstored_success(slot)))
    }

    /// The error of the latest failure, unless the message has succeeded since, or else why a rule cancelled it.
    pub fn error(&self, slot: &Slot) -> Result<Option<String>> {
        Ok(self.last_failure(slot)?.and_then(|entry| entry.note))
    }

    /// The entry that [`Self::error`] comes from.
    pub fn last_failure(&self, slot: &Slot) -> Result<Option<HistoryEntry>> {
        let is_untried = slot.attempts == 0 && slot.band <= Band::Running;
        if slot.band == Band::Done || is_untried {
            return Ok(None);
        }
        Ok(self.read_history(slot, HistoryQuery::LastFailure)?.pop())
    }
}
