//! Runs fewer handlers at once while the worker is short of something that they need.
//!
//! Each shortage cuts the limit by a quarter. After a calm spell it grows again, until it is `--threads`.

use std::time::{Duration, Instant};

/// The limit grows only once there has been no shortage for this long.
const CALM: Duration = Duration::from_secs(2);
/// Shortages that are closer together than this share one warning.
const EPISODE: Duration = Duration::from_secs(600);

pub struct Throttle {
    /// The worker's `--threads`.
    most: u32,
    limit: u32,
    last_cut: Option<Instant>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cut {
    /// The first of an episode, which deserves a warning.
    First,
    Further,
    /// The batch began under a higher limit, so its shortage has been answered already.
    Needless,
}

impl Throttle {
    pub fn new(threads: u32) -> Self {
        Self { most: threads, limit: threads, last_cut: None }
    }

    pub fn limit(&self) -> u32 {
        self.limit
    }

    /// Answers the shortage of a batch that `began` then, and is one of `busy`.
    pub fn cut(&mut self, began: Instant, busy: usize) -> Cut {
        let cut = match self.last_cut {
            Some(last) if began <= last => return Cut::Needless,
            Some(last) if last.elapsed() < EPISODE => Cut::Further,
            _ => Cut::First,
        };
        self.limit = (self.limit.min(busy as u32) * 3 / 4).max(1);
        self.last_cut = Some(Instant::now());
        cut
    }

    /// Raises the limit by a step if it is time to. Returns whether it did.
    pub fn relax(&mut self) -> bool {
        if self.limit == self.most || self.last_cut.is_some_and(|last| last.elapsed() < CALM) {
            return false;
        }
        self.limit = (self.limit + self.limit.div_ceil(4)).min(self.most);
        true
    }
}
