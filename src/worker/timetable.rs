//! Remembers when each queue's next scheduled message is due, so that a cycle need not visit the queues that
//! merely wait.
//!
//! The store cannot say which queues another process has changed, so the timetable is read again and again: in
//! every cycle while it is short, and less often as it grows. Only a delay or a retry that is shorter than that
//! interval can start late, and never one in a queue that this worker is busy with.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

use crate::{
    model::{QueueId, Result, Span, Timestamp},
    store::{ScheduledQueue, Tx},
};

/// A timetable is kept for a millisecond for each this many queues, which makes reading it a small share of the time.
const QUEUES_PER_MILLISECOND: usize = 20;
const LONGEST_KEPT: Span = Span::seconds(1);

#[derive(Clone, Default)]
pub struct Timetable {
    /// The earliest first.
    entries: Arc<[ScheduledQueue]>,
    /// Those of the entries that are paused, or in which `--key-rate` has put a message off.
    held_back: Arc<[QueueId]>,
    read_at: Timestamp,
    /// The queues that this worker has had batches in since then, whose entries may be wrong or missing.
    changed: BTreeSet<QueueId>,
}

impl Timetable {
    pub fn read(tx: &Tx) -> Result<Self> {
        let mut entries = tx.scheduled_queues()?;
        entries.sort_unstable_by_key(|entry| entry.next_due);
        let is_held_back = |entry: &&ScheduledQueue| entry.is_paused || entry.paced_until > Some(tx.now);
        let held_back = entries.iter().filter(is_held_back).map(|entry| entry.queue).collect();
        Ok(Self { entries: entries.into(), held_back, read_at: tx.now, changed: BTreeSet::new() })
    }

    pub fn len(&self) -> usize {
        self.entries.len()
    }

    pub fn expires_at(&self) -> Timestamp {
        self.read_at + Span((self.len() / QUEUES_PER_MILLISECOND) as i64).min(LONGEST_KEPT)
    }

    /// It also expires if the clock is set back.
    pub fn has_expired(&self, now: Timestamp) -> bool {
        !(self.read_at..self.expires_at()).contains(&now)
    }

    pub fn note_change(&mut self, queue: QueueId) {
        self.changed.insert(queue);
    }

    pub fn queues(&self) -> impl Iterator<Item = QueueId> {
        self.entries.iter().map(|entry| entry.queue)
    }

    /// The queues in which a scheduled message may be due.
    pub fn due(&self, now: Timestamp) -> impl Iterator<Item = QueueId> {
        let due = self.entries.iter().take_while(move |entry| entry.next_due <= now);
        due.map(|entry| entry.queue).chain(self.changed.iter().copied())
    }

    pub fn held_back(&self) -> &[QueueId] {
        &self.held_back
    }

    /// When the first queue that is not due yet will be.
    pub fn next_due(&self, now: Timestamp) -> Option<Timestamp> {
        let first = self.entries.partition_point(|entry| entry.next_due <= now);
        self.entries.get(first).map(|entry| entry.next_due)
    }
}

/// The open messages of the timetable's queues, as of its reading, for a worker that waits until all are done.
#[derive(Clone, Default)]
pub struct Delayed {
    by_queue: Arc<BTreeMap<QueueId, i64>>,
    total: i64,
}

impl Delayed {
    pub fn new(by_queue: BTreeMap<QueueId, i64>) -> Self {
        Self { total: by_queue.values().sum(), by_queue: Arc::new(by_queue) }
    }

    /// Their number, leaving out the queues that have been counted afresh.
    pub fn outside<'a>(&self, counted: impl Iterator<Item = &'a QueueId>) -> i64 {
        self.total - counted.filter_map(|queue| self.by_queue.get(queue)).sum::<i64>()
    }
}
