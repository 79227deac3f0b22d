//! Finds a key's messages in id order.
//!
//! An ordinary index would cost a scattered write for every message loaded. Here a package adds one
//! row for each run of ids under a key, and running a message writes nothing.

use super::Tx;
use crate::model::{MessageId, QueueId, Result};

/// Small enough that a row stays within its page.
pub(super) const RUN: usize = 64;

fn decode(bytes: &[u8]) -> impl Iterator<Item = MessageId> {
    bytes.as_chunks().0.iter().map(|id| MessageId::from_le_bytes(*id))
}

impl Tx<'_> {
    /// Adds one run of rising ids, which must not overlap another.
    pub(super) fn add_postings(&self, queue: QueueId, key: &str, ids: &[MessageId]) -> Result<()> {
        if let Some(last) = ids.last() {
            let bytes: Vec<u8> = ids.iter().flat_map(|id| id.to_le_bytes()).collect();
            self.run("INSERT INTO postings VALUES (?, ?, ?, ?)", (queue, key, last, bytes))?;
        }
        Ok(())
    }

    fn with_run<T>(
        &self,
        queue: QueueId,
        key: &str,
        after: MessageId,
        read: impl FnOnce(&[u8]) -> T,
    ) -> Result<Option<T>> {
        let sql = "SELECT ids FROM postings WHERE queue = ? AND key = ? AND last > ? ORDER BY last";
        self.one(sql, (queue, key, after), |row| Ok(read(row.get_ref(0)?.as_blob()?)))
    }

    /// The key's lowest id above `after`.
    pub(super) fn next_posting(&self, queue: QueueId, key: &str, after: MessageId) -> Result<Option<MessageId>> {
        Ok(self.with_run(queue, key, after, |run| decode(run).find(|id| *id > after))?.flatten())
    }

    pub(super) fn remove_postings(&self, queue: QueueId, key: &str, mut ids: Vec<MessageId>) -> Result<()> {
        ids.sort_unstable();
        let mut rest = ids.as_slice();
        while let Some(first) = rest.first()
            && let Some(mut run) = self.with_run(queue, key, first - 1, |run| decode(run).collect::<Vec<_>>())?
            && let Some(&last) = run.last()
        {
            self.run("DELETE FROM postings WHERE queue = ? AND key = ? AND last = ?", (queue, key, last))?;
            run.retain(|id| rest.binary_search(id).is_err());
            self.add_postings(queue, key, &run)?;
            rest = &rest[rest.partition_point(|id| *id <= last).max(1)..];
        }
        Ok(())
    }
}
