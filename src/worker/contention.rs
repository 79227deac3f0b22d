//! What a worker does about queues that another write holds.
//!
//! A cycle passes such a queue by. The next one waits in line for it if a thread is still free, or if it keeps being
//! passed by, since under a steady flow of writers its lock is never free to take.

use crate::model::{QueueId, Span, Timestamp};

const MAX_PASSES: u32 = 3;
/// After a wait has run out, the holder is taken to be slow, and its queue is only tried for this long.
const NO_WAITING: Span = Span::seconds(10);
const TRY_AGAIN: Span = Span(50);

#[derive(Clone, Copy, Default)]
pub struct Contention {
    /// The queue that the next cycle waits for.
    pub wanted: Option<QueueId>,
    /// How many cycles in a row have passed a queue by.
    passes: u32,
    gave_up_at: Timestamp,
}

impl Contention {
    /// Notes the best queue that a cycle has passed by. Returns when to look again.
    pub fn note(&mut self, busy: Option<QueueId>, has_thread_for_it: bool, now: Timestamp) -> Timestamp {
        self.passes = if busy.is_some() { self.passes.saturating_add(1) } else { 0 };
        let may_wait = !(self.gave_up_at..self.gave_up_at + NO_WAITING).contains(&now);
        self.wanted = busy.filter(|_| may_wait && (has_thread_for_it || self.passes >= MAX_PASSES));
        match (has_thread_for_it, may_wait) {
            (false, _) => Timestamp::MAX,
            (true, true) => now,
            (true, false) => now + TRY_AGAIN,
        }
    }

    pub fn give_up(&mut self, now: Timestamp) {
        self.wanted = None;
        self.gave_up_at = now;
    }
}
