//! A `run-workers` process, as other processes know it.

use serde::{Deserialize, Serialize};

use super::{Document, Queue, Timestamp, WorkerId, text};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Worker {
    pub id: WorkerId,
    pub pid: u32,
    pub user: String,
    pub threads: u32,
    /// Names and globs. Empty means every queue.
    pub queues: Vec<String>,
    pub started_at: Timestamp,
}

impl Worker {
    pub fn selects(&self, queue: &Queue) -> bool {
        self.queues.is_empty()
            || queue.is_notices()
            || self.queues.iter().any(|pattern| text::matches(pattern, &queue.name))
    }
}

impl Document for Worker {
    const KIND: &str = "worker";
    const IS_DEFINITION: bool = false;

    fn name(&self) -> String {
        self.id.to_string()
    }
}
