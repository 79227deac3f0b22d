//! The two trails: what people did, and what happened to queues.

use serde::{Deserialize, Serialize};

use super::{MessageId, Timestamp, choice::choice};

choice!(Action {
    Add = "add",
    Set = "set",
    Delete = "delete",
    Stop = "stop",
    Start = "start",
    Shutdown = "shutdown",
    Startup = "startup",
    Retry = "retry",
    Cancel = "cancel",
    Edit = "edit",
    Requeue = "requeue",
    Run = "run",
    Repair = "repair",
    Restore = "restore",
});

/// Something a person or script did.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Event {
    pub at: Timestamp,
    pub by: String,
    pub action: Action,
    /// The kind of thing it was done to: `queue`, `message`, `mapping` and so on.
    pub noun: String,
    pub name: String,
    pub queue: Option<String>,
    pub detail: Option<String>,
}

choice!(IncidentKind {
    Error = "error",
    Hold = "hold",
    Retry = "retry",
    Recovered = "recovered",
    Empty = "empty",
    Threshold = "threshold",
});

choice!(
    /// What waits for a message that has failed. In a pause the whole queue does, and it is tried again.
    Hold { Lane = "lane", Queue = "queue", Pause = "pause" }
);

/// Something that happened to a queue. Hooks get it as JSON.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Incident {
    pub event: IncidentKind,
    pub queue: String,
    pub key: Option<String>,
    pub message_id: Option<MessageId>,
    pub error: Option<String>,
    pub count: i64,
    pub at: Timestamp,
    /// Whether the failure holds its lane or its queue.
    pub holds: bool,
    pub hold: Option<Hold>,
    /// The alert that raised it, if one did.
    pub alert: Option<String>,
    /// It comes from `alert test`.
    #[serde(default)]
    pub test: bool,
}

impl Incident {
    /// The kind under which a watch on these kinds hears of it. A failure that holds something is
    /// both an error and a hold, and is told once.
    pub fn heard_as(&self, on: &[IncidentKind]) -> Option<IncidentKind> {
        let both = if self.holds { &[IncidentKind::Error, IncidentKind::Hold][..] } else { &[] };
        [self.event].iter().chain(both).copied().find(|kind| on.contains(kind))
    }
}
