//! A lane is the messages of one queue that must run in order. Its record lets the engine find the
//! next one without a search from the start.
//!
//! The **members** of a lane are its messages that are pending, running or held. They are of three kinds:
//!
//! - exactly one **head**, which is blocked by its prerequisites, scheduled, ready, running or held;
//! - **followers**, which are running, because `--lane-batch` claimed them together with the head;
//! - the rest, which are **waiting**, and whose ids are all above the `floor`.
//!
//! So `size = 1 + followers + waiting`, and a lane without members has no record.
//!
//! Say that a lane has the messages 3, 5, 8 and 9, in a queue with `--lane-batch 2 --on-error continue`:
//!
//! | After                           | head | followers | waiting | floor | size |
//! |---------------------------------|------|-----------|---------|-------|------|
//! | they are enqueued               | 3    |           | 5 8 9   | 3     | 4    |
//! | a worker claims 3 and 5         | 3    | 5         | 8 9     | 5     | 4    |
//! | 3 succeeds                      | 5    |           | 8 9     | 5     | 3    |
//! | 5 fails, and is set aside       | 8    |           | 9       | 8     | 2    |
//! | a worker claims 8 alone         | 8    |           | 9       | 8     | 2    |
//! | a person retries 5              | 8    |           | 5 9     | 4     | 3    |
//! | 8 succeeds                      | 5    |           | 9       | 5     | 2    |
//!
//! The retry shows why there is a floor as well as a head: an earlier message can come back while a
//! later one runs, and then waits below the head until that has ended.

use super::MessageId;

/// The key of the one lane of a queue with `--order strict`. No message can have it as its own key.
pub const STRICT_LANE: &str = "";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Lane {
    /// The only member that a claim can start with.
    pub head: MessageId,
    /// The number of members, the head included.
    pub size: i64,
    /// The number of members besides the head that are running.
    pub followers: i64,
    /// Every waiting member has a higher id, so the search for the next head starts here.
    pub floor: MessageId,
}

impl Lane {
    pub fn new(head: MessageId) -> Self {
        Self { head, size: 1, followers: 0, floor: head }
    }

    pub fn waiting(&self) -> i64 {
        self.size - self.followers - 1
    }

    /// Whether a message with a lower id than the head's may have come back to wait.
    pub fn may_have_earlier_member(&self) -> bool {
        self.floor < self.head
    }
}
