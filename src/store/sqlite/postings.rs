//! The index that finds a key's messages in id order.
//!
//! An ordinary index would cost a scattered write for every message that is loaded. This one has a row for
//! each run of ids under a key, and running a message writes nothing to it.

use std::cell::RefCell;

use anyhow::Result;
use foldhash::HashMap;

use super::sql::Sql;
use crate::model::{MessageId, QueueId};

/// The most ids in one row. It is small enough for the row to stay within its page.
const RUN: usize = 64;
/// These bound the memory of a large package.
const MAX_OPEN_KEYS: usize = 20_000;
const MAX_OPEN_IDS: usize = 1 << 20;
/// The same for [`ReadRuns`].
const MAX_READ_KEYS: usize = 8192;

/// The rest of the run that each key was last searched in, kept from one transaction to the next. A lane's next
/// member is then found without a read.
///
/// It needs no refreshing: a key gains only higher ids, and an id that it has lost has no slot.
#[derive(Default)]
pub struct ReadRuns {
    /// The key has no other ids from the first of these to the last.
    ids: HashMap<QueueId, HashMap<String, Vec<MessageId>>>,
    keys: usize,
}

impl ReadRuns {
    fn next(&self, queue: QueueId, key: &str, after: MessageId) -> Option<MessageId> {
        let ids = self.ids.get(&queue)?.get(key).filter(|ids| ids[0] <= after)?;
        ids.get(ids.partition_point(|id| *id <= after)).copied()
    }

    fn keep(&mut self, queue: QueueId, key: &str, ids: Vec<MessageId>) {
        if self.keys == MAX_READ_KEYS {
            *self = Self::default();
        }
        self.keys += usize::from(self.ids.entry(queue).or_default().insert(key.to_owned(), ids).is_none());
    }
}

/// The only way to the table, so that no read can miss a run that is still in memory.
pub struct Postings<'a> {
    sql: Sql<'a>,
    /// The ids of each key that are not in the table yet.
    open: HashMap<QueueId, HashMap<String, Vec<MessageId>>>,
    open_keys: usize,
    open_ids: usize,
    read: &'a RefCell<ReadRuns>,
    /// Higher ids are this transaction's own, and may yet be rolled back.
    highest_committed: MessageId,
}

impl<'a> Postings<'a> {
    pub fn new(sql: Sql<'a>, read: &'a RefCell<ReadRuns>, highest_committed: MessageId) -> Self {
        Self { sql, open: HashMap::default(), open_keys: 0, open_ids: 0, read, highest_committed }
    }

    /// The id must be higher than the key's others.
    pub fn add(&mut self, queue: QueueId, key: &str, id: MessageId) -> Result<()> {
        let keys = self.open.entry(queue).or_default();
        if let Some(ids) = keys.get_mut(key) {
            ids.push(id);
        } else {
            keys.insert(key.to_owned(), vec![id]);
            self.open_keys += 1;
        }
        self.open_ids += 1;
        if self.open_keys == MAX_OPEN_KEYS || self.open_ids == MAX_OPEN_IDS {
            self.close_runs()?;
        }
        Ok(())
    }

    /// Writes in key order, so that each page is changed once. If a large transaction changes a page again that it
    /// has already put in the log, SQLite reads and rewrites all the rest of the log at the commit.
    pub fn close_runs(&mut self) -> Result<()> {
        if self.open_ids == 0 {
            return Ok(());
        }
        (self.open_keys, self.open_ids) = (0, 0);
        for (queue, keys) in self.open.drain() {
            let mut keys: Vec<_> = keys.into_iter().collect();
            keys.sort_unstable();
            for (key, ids) in keys {
                ids.chunks(RUN).try_for_each(|run| insert(self.sql, queue, &key, run))?;
            }
        }
        Ok(())
    }

    /// The ids of the key's first run that reaches above `after`, or none.
    fn run(&mut self, queue: QueueId, key: &str, after: MessageId) -> Result<Vec<MessageId>> {
        self.close_runs()?;
        let sql = "SELECT ids FROM postings WHERE queue = ? AND key = ? AND last > ? ORDER BY last";
        let found = self.sql.one(sql, (queue, key, after), |row| {
            let (ids, _) = row.get_ref(0)?.as_blob()?.as_chunks();
            Ok(ids.iter().map(|id| MessageId(i64::from_le_bytes(*id))).collect())
        });
        Ok(found?.unwrap_or_default())
    }

    /// The key's lowest id above `after`, or else a lower one above `after` that it no longer has.
    pub fn next(&mut self, queue: QueueId, key: &str, after: MessageId) -> Result<Option<MessageId>> {
        if let Some(id) = self.read.borrow().next(queue, key, after) {
            return Ok(Some(id));
        }
        let mut ids = self.run(queue, key, after)?;
        ids.retain(|id| *id > after);
        let next = ids.first().copied();
        ids.retain(|id| *id <= self.highest_committed);
        if ids.len() > 1 {
            self.read.borrow_mut().keep(queue, key, ids);
        }
        Ok(next)
    }

    pub fn remove(&mut self, queue: QueueId, key: &str, mut ids: Vec<MessageId>) -> Result<()> {
        ids.sort_unstable();
        let mut rest = ids.as_slice();
        while let Some(first) = rest.first()
            && let mut run = self.run(queue, key, first.just_before())?
            && let Some(&last) = run.last()
        {
            self.sql.run("DELETE FROM postings WHERE queue = ? AND key = ? AND last = ?", (queue, key, last))?;
            run.retain(|id| rest.binary_search(id).is_err());
            insert(self.sql, queue, key, &run)?;
            rest = &rest[rest.partition_point(|id| *id <= last).max(1)..];
        }
        Ok(())
    }

    /// The number of ids that the index has for a queue.
    pub fn count(&mut self, queue: QueueId) -> Result<i64> {
        self.close_runs()?;
        self.sql.number("SELECT sum(length(ids)) / 8 FROM postings WHERE queue = ?", [queue])
    }

    /// Replaces a queue's index with one that is made from its messages.
    pub fn rebuild(&mut self, queue: QueueId) -> Result<()> {
        self.close_runs()?;
        self.read.take();
        self.sql.run("DELETE FROM postings WHERE queue = ?", [queue])?;
        // The messages do not come in id order, so each gets a run of its own.
        self.sql.each(query!("messages/keys_in_queue"), [queue], |row| {
            insert(self.sql, queue, &row.get::<_, String>(0)?, &[row.get(1)?])?;
            Ok(true)
        })
    }
}

/// The ids must rise, and must not overlap another run of the key.
fn insert(sql: Sql, queue: QueueId, key: &str, ids: &[MessageId]) -> Result<()> {
    if let Some(last) = ids.last() {
        let bytes: Vec<u8> = ids.iter().flat_map(|id| id.0.to_le_bytes()).collect();
        sql.run("INSERT INTO postings (queue, key, last, ids) VALUES (?, ?, ?, ?)", (queue, key, last, bytes))?;
    }
    Ok(())
}
