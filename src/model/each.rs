//! What is remembered of the runs of one `qlane each` command.

use serde::{Deserialize, Serialize};

use super::{Document, IdRanges, MessageId, Timestamp};

/// A run from the start, and the runs that resume it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Series {
    pub queue: String,
    /// Its messages have higher ids. They are what `--resume` goes by, so they stay for as long as the queue does.
    pub after: MessageId,
    /// When a run last began or ended.
    pub last_used: Timestamp,
    /// The messages whose output is not known to have been written.
    #[serde(default)]
    pub unwritten: IdRanges,
}

impl Document for Series {
    const KIND: &str = "each";
    const IS_DEFINITION: bool = false;

    fn name(&self) -> String {
        self.queue.clone()
    }
}
