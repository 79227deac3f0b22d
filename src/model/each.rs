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
    /// It has dropped its oldest records to stay within bounds, so `--resume` cannot tell what is done.
    #[serde(default)]
    pub has_forgotten: bool,
}

impl Series {
    /// The name of a queue for which the user gave none.
    pub fn make_up_name(label: &str, hash: &[u8]) -> String {
        format!("each.{label}-{}", hash.iter().take(5).map(|byte| format!("{byte:02x}")).collect::<String>())
    }

    pub fn is_made_up_name(name: &str) -> bool {
        let hash = name.strip_prefix("each.").and_then(|rest| Some(rest.rsplit_once('-')?.1));
        hash.is_some_and(|hash| hash.len() == 10 && hash.bytes().all(|byte| byte.is_ascii_hexdigit()))
    }
}

impl Document for Series {
    const KIND: &str = "each";
    const IS_DEFINITION: bool = false;

    fn name(&self) -> String {
        self.queue.clone()
    }
}
