//! Waits for a locked source between transactions on the store, never inside one.

use std::time::{Duration, Instant};

use crate::model::{ErrorKind, Result};

/// How long a person's command waits for the application to release its lock.
pub const COMMAND_BUSY_TIMEOUT: Duration = Duration::from_secs(10);

/// How long to wait for a source while holding the store's write lock. In rollback mode, a write needs some
/// time for the source's readers to finish.
pub const BUSY_TIMEOUT_IN_WRITE: Duration = Duration::from_millis(50);
/// How long other writers then have the store to themselves.
const PAUSE: Duration = Duration::from_millis(150);

/// Repeats a write to the store for as long as a source that it opens is locked, up to a command's timeout.
pub fn retry_while_source_locked<T>(write: impl Fn() -> Result<T>) -> Result<T> {
    let started = Instant::now();
    loop {
        match write() {
            Err(error) if error.kind == ErrorKind::SourceLocked => {
                if started.elapsed() >= COMMAND_BUSY_TIMEOUT {
                    return Err(error.hint("try again once that lets go"));
                }
                std::thread::sleep(PAUSE);
            }
            result => return result,
        }
    }
}
