//! Remembers whose turn is next when very many queues have work, so that a cycle need not look at them all.
//!
//! While it lasts, work that arrives in other queues goes unseen. That is a moment which grows with the list.

use std::sync::Arc;

use crate::model::{QueueId, Span, Timestamp};

/// Fewer queues are quick to look at in every cycle.
const SHORTEST: usize = 32;
const QUEUES_PER_MILLISECOND: usize = 4;
const LONGEST_KEPT: Span = Span::seconds(1);

#[derive(Clone, Default)]
pub struct Shortlist {
    /// Of one priority, in the order of their turns.
    queues: Arc<[QueueId]>,
    taken: usize,
    made_at: Timestamp,
    /// What a drain had to wait for at that time.
    pub outstanding: i64,
}

impl Shortlist {
    pub fn new(queues: Vec<QueueId>, outstanding: i64, now: Timestamp) -> Self {
        if queues.len() < SHORTEST {
            return Self::default();
        }
        Self { queues: queues.into(), taken: 0, made_at: now, outstanding }
    }

    pub fn len(&self) -> usize {
        self.queues.len()
    }

    pub fn expires_at(&self) -> Timestamp {
        self.made_at + Span((self.queues.len() / QUEUES_PER_MILLISECOND) as i64).min(LONGEST_KEPT)
    }

    /// The next `count` queues, or `None` if it is time to look at all of them.
    pub fn take(&mut self, count: usize, now: Timestamp) -> Option<Vec<QueueId>> {
        if !(self.made_at..self.expires_at()).contains(&now) {
            return None;
        }
        let next = self.queues.get(self.taken..self.taken.saturating_add(count))?;
        self.taken += count;
        Some(next.to_vec())
    }
}
