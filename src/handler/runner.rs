//! The one interface through which a worker's thread calls any kind of handler.

use super::batch::SharedBatch;

/// Serves one queue on one thread at a time, and may keep a process or a connection between batches.
pub trait Runner: Send {
    /// Works through the batch. Whatever it leaves there goes back to the queue.
    fn run(&mut self, batch: &SharedBatch);

    /// Whether the last batch found the handler itself broken, so that the next should wait.
    fn failed_at_start(&self) -> bool {
        false
    }
}

impl<F: FnMut(&SharedBatch) + Send> Runner for F {
    fn run(&mut self, batch: &SharedBatch) {
        self(batch);
    }
}
