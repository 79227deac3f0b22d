//! The bounded logs: what people did, what happened to queues, and which messages were withdrawn.
//! They are kept apart so that a flood of failures cannot push out the record of who did what.

use serde::{Deserialize, Serialize, de::DeserializeOwned};

use super::{MessageId, QueueId, Timestamp, choice::choice, text};

/// The numbers are part of the file format.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Log {
    Audit = 0,
    Incidents = 1,
    Withdrawals = 2,
}

/// An entry's place in its log. Later entries have higher positions.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct LogPosition(pub i64);

pub trait LogEntry: Serialize + DeserializeOwned {
    const LOG: Log;
}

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

/// Something that a person or a script did, as `qlane events` shows it. It is for people to read:
/// no rule may depend on its text.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct AuditEntry {
    pub at: Timestamp,
    pub by: String,
    pub action: Action,
    /// The kind of thing it was done to: `queue`, `message`, `mapping` and so on.
    pub noun: String,
    #[serde(serialize_with = "without_secret")]
    pub name: String,
    pub queue: Option<String>,
    pub detail: Option<String>,
}

/// A watch's name ends in its target.
fn without_secret<S: serde::Serializer>(name: &str, serializer: S) -> Result<S::Ok, S::Error> {
    match name.split_once(": webhook ") {
        Some((subject, url)) => {
            serializer.collect_str(&format_args!("{subject}: webhook {}", super::secret::hide_url(url)))
        }
        None => serializer.serialize_str(name),
    }
}

impl LogEntry for AuditEntry {
    const LOG: Log = Log::Audit;
}

/// Messages that were cancelled, or deleted before they had finished. It lets someone who waits for a
/// message that is no longer stored tell whether it was done.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Withdrawal {
    Messages(super::IdRanges),
    /// A queue was deleted together with unfinished messages.
    Queue(QueueId),
}

impl Withdrawal {
    pub fn of_messages(ids: Vec<MessageId>) -> Self {
        Self::Messages(super::IdRanges::of(ids))
    }

    pub fn covers(&self, queue: QueueId, id: MessageId) -> bool {
        match self {
            Self::Queue(deleted) => *deleted == queue,
            Self::Messages(ids) => ids.contains(id),
        }
    }
}

impl LogEntry for Withdrawal {
    const LOG: Log = Log::Withdrawals;
}

/// When the store was last restored from a backup, which replaced its messages and its logs.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct LastRestore {
    pub at: Timestamp,
}

impl LastRestore {
    pub const NAME: &str = "last";
}

impl super::Document for LastRestore {
    const KIND: &str = "restore";
    const IS_DEFINITION: bool = false;

    fn name(&self) -> String {
        Self::NAME.to_owned()
    }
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
    /// What has to wait because of a failed message. `Pause` is the whole queue, while the message is retried.
    Hold { Lane = "lane", Queue = "queue", Pause = "pause", Outage = "outage" }
);

/// Something that happened to a queue. Hooks get it as JSON.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Incident {
    #[serde(rename = "event")]
    pub kind: IncidentKind,
    pub queue: String,
    pub key: Option<String>,
    pub message_id: Option<MessageId>,
    /// The schedule that fired the message, or that is overdue.
    pub schedule: Option<String>,
    /// The run that the message is a step of.
    #[serde(default)]
    pub run: Option<MessageId>,
    /// What the message or the schedule runs, if that is a command.
    pub command: Option<String>,
    pub error: Option<String>,
    /// How many incidents this one stands for, or the figure that is over a threshold.
    pub count: i64,
    pub at: Timestamp,
    /// Whether `hold` is set, for hooks that only need a yes or a no.
    pub holds: bool,
    pub hold: Option<Hold>,
    /// The alert that raised it, if one did.
    pub alert: Option<String>,
    /// Whether it comes from `alert test`.
    #[serde(default)]
    pub test: bool,
    /// The last lines of the failed attempt's stderr. Only notices have them: the log outlasts a queue's `--keep`.
    #[serde(default)]
    pub output: Option<String>,
}

impl Incident {
    /// A command line as an incident has it. The log keeps many incidents, so a long line is cut short.
    pub fn command_text(line: &str) -> String {
        text::shorten(line, 500).into_owned()
    }

    /// The kind under which a watch that is `on` these kinds reports the incident, if it does. A failure
    /// that holds something is both an error and a hold, and is reported once.
    pub fn reported_as(&self, on: &[IncidentKind]) -> Option<IncidentKind> {
        if on.contains(&self.kind) {
            return Some(self.kind);
        }
        [IncidentKind::Error, IncidentKind::Hold].into_iter().find(|kind| self.holds && on.contains(kind))
    }
}

impl LogEntry for Incident {
    const LOG: Log = Log::Incidents;
}
