//! Keeps a search that is repeated to a small share of the time, however long it takes.

use std::time::{Duration, Instant};

/// After a search, there is none for this many times as long as it took.
const REST: u32 = 30;

#[derive(Clone, Copy, Debug, Default)]
pub struct TimeShare {
    rests_until: Option<Instant>,
}

impl TimeShare {
    /// Runs `work`, unless it is too soon after the last time.
    pub fn spend<T>(&mut self, work: impl FnOnce() -> T) -> Option<T> {
        if !self.rest_left().is_zero() {
            return None;
        }
        let started = Instant::now();
        let result = work();
        self.rests_until = Some(started + started.elapsed() * REST);
        Some(result)
    }

    pub fn rest_left(&self) -> Duration {
        self.rests_until.map_or(Duration::ZERO, |end| end.saturating_duration_since(Instant::now()))
    }
}
