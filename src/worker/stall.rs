//! A time in which the store refuses to be written. The worker keeps its results in memory, and tries again.

use std::time::{Duration, Instant};

use crate::model::{Error, ErrorKind};

/// A wait for the write lock is normal, and is not reported before it has lasted this long.
const QUIET_WAIT: Duration = Duration::from_secs(5);
const RETRY_AFTER: Duration = Duration::from_millis(250);
/// A server that cannot be reached is tried less and less often, down to this.
const LONGEST_PAUSE: Duration = Duration::from_secs(5);

pub struct Stall {
    since: Instant,
    pub is_reported: bool,
    pub next_try: Instant,
}

impl Stall {
    pub fn begin() -> Self {
        let now = Instant::now();
        Self { since: now, is_reported: false, next_try: now }
    }

    /// Plans the next try. Returns the cause if it is now to be reported, which happens once.
    pub fn note_refusal(&mut self, error: &Error) -> Option<String> {
        let now = Instant::now();
        let is_locked = error.kind == ErrorKind::Locked;
        // Waiting for the lock has been the pause already.
        self.next_try = match error.kind {
            ErrorKind::Locked => now,
            ErrorKind::Unreachable => now + ((now - self.since) / 8).clamp(RETRY_AFTER, LONGEST_PAUSE),
            _ => now + RETRY_AFTER,
        };
        if self.is_reported || (is_locked && now - self.since <= QUIET_WAIT) {
            return None;
        }
        self.is_reported = true;
        Some(if is_locked { "another process holds the write lock".to_owned() } else { error.message() })
    }
}
