//! A queue: its definition, its running state, and the status that follows from them.

use serde::{Deserialize, Serialize};

use super::{
    Band, Counts, Destinations, Handler, MessageId, Outage, QueueId, Settings, State, Timestamp, Totals, choice::choice,
};

pub const DEFAULT_QUEUE: &str = "default";
pub const JOBS_QUEUE: &str = "jobs";
pub const CRON_QUEUE: &str = "cron";
pub const WORK_UNITS_QUEUE: &str = "work-units";
pub const NOTICES_QUEUE: &str = "qlane.notices";
pub const REJECTED_QUEUE: &str = "qlane.rejected";

/// Who made a change, and when.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Authorship {
    pub by: String,
    pub on: Timestamp,
}

/// The definition that a queue was created for, and that supplies some of its settings.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Owner {
    Group(String),
    Subscriber(String),
    Service(String),
    /// `qlane each` made it, and runs it itself.
    Each,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Queue {
    #[serde(skip)]
    pub id: QueueId,
    #[serde(skip)]
    pub name: String,
    #[serde(skip)]
    pub stopped: bool,
    pub settings: Settings,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub owner: Option<Owner>,
    pub revision: i64,
    pub created: Authorship,
    pub modified: Authorship,
}

impl Queue {
    pub fn handler(&self) -> Handler<'_> {
        match self.owner {
            Some(Owner::Service(_)) => Handler::Service,
            _ if self.name == NOTICES_QUEUE => Handler::Notices,
            _ => self.settings.handler(),
        }
    }

    /// The noun and the name of the subscriber or the service that it belongs to.
    pub fn owner_definition(&self) -> Option<(&'static str, &str)> {
        match &self.owner {
            Some(Owner::Subscriber(name)) => Some(("subscriber", name)),
            Some(Owner::Service(name)) => Some(("service", name)),
            Some(Owner::Group(_) | Owner::Each) | None => None,
        }
    }

    /// The service of the change pipeline that it belongs to.
    pub fn service(&self) -> Option<&str> {
        match &self.owner {
            Some(Owner::Service(name)) => Some(name),
            _ => self.settings.sender.as_ref().map(|sender| sender.name.as_str()),
        }
    }

    /// Whether it is stopped by its own switch, or by that of the sender that delivers for it.
    pub fn is_stopped(&self) -> bool {
        self.stopped || self.settings.sender.as_ref().is_some_and(|sender| sender.stopped)
    }

    /// Whether its switches let messages start. Notices go out whatever else is switched off.
    pub fn is_open(&self, shut_down: bool) -> bool {
        self.closed_by(shut_down).is_none()
    }

    fn closed_by(&self, shut_down: bool) -> Option<Obstacle> {
        if shut_down && self.name != NOTICES_QUEUE {
            Some(Obstacle::ShutDown)
        } else if !self.settings.is_active() {
            Some(Obstacle::Inactive)
        } else if self.stopped {
            Some(Obstacle::Stopped)
        } else if self.is_stopped() {
            Some(Obstacle::SenderStopped)
        } else {
            None
        }
    }

    /// Why no worker starts the queue's ready messages, if something keeps them all from starting.
    pub fn obstacle(&self, circumstances: Circumstances) -> Option<Obstacle> {
        if let Some(switch) = self.closed_by(circumstances.shut_down) {
            return Some(switch);
        }
        if let Some(id) = circumstances.paused_on {
            return Some(Obstacle::PausedOn(id));
        }
        match self.handler() {
            Handler::None => Some(Obstacle::NoHandler),
            Handler::Pull => Some(Obstacle::LeftToScripts),
            _ if !circumstances.has_worker => Some(Obstacle::NoWorker),
            _ => None,
        }
    }
}

/// What decides whether a queue runs, besides its own definition.
#[derive(Clone, Copy, Debug)]
pub struct Circumstances {
    pub shut_down: bool,
    pub paused_on: Option<MessageId>,
    pub has_worker: bool,
}

/// What keeps workers from a whole queue. Where several apply, the first in this list is named.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Obstacle {
    ShutDown,
    Inactive,
    Stopped,
    SenderStopped,
    PausedOn(MessageId),
    NoHandler,
    /// It is a `--pull` queue.
    LeftToScripts,
    NoWorker,
}

/// A clause about the queue, as in "because it is stopped".
impl std::fmt::Display for Obstacle {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self {
            Self::ShutDown => f.write_str("the system is shut down"),
            Self::Inactive => f.write_str("it is inactive"),
            Self::Stopped | Self::SenderStopped => f.write_str("it is stopped"),
            Self::PausedOn(id) => write!(f, "it is paused on message {id}"),
            Self::NoHandler => f.write_str("it has no handler"),
            Self::LeftToScripts => f.write_str("scripts take its messages"),
            Self::NoWorker => f.write_str("no worker serves it"),
        }
    }
}

/// The worst that has happened to a queue since it last recovered.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Trouble {
    #[default]
    None,
    Retrying,
    Failed,
}

/// What changes about a queue as its messages run.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct QueueState {
    /// With `--on-error pause`, the message that must succeed before any other starts.
    pub paused_on: Option<MessageId>,
    /// With `--rate`, when the next message may start.
    pub next_start: Option<Timestamp>,
    /// With `--key-rate`, the latest time that a message has been put off to. A drain waits that long.
    pub paced_until: Option<Timestamp>,
    /// Whether the latest attempt in the queue failed.
    pub last_failed: bool,
    pub trouble: Trouble,
    pub last_error: Option<String>,
    /// How many messages have ever been done, which pruning does not lower.
    pub processed: i64,
    pub totals: Totals,
    #[serde(skip_serializing_if = "Destinations::is_empty")]
    pub destinations: Destinations,
}

impl QueueState {
    /// The outage that holds the whole queue.
    pub fn outage(&self) -> Option<&Outage> {
        self.destinations.get("")?.outage.as_ref()
    }

    /// That, or the oldest of a notice's target.
    pub fn any_outage(&self) -> Option<&Outage> {
        self.destinations.values().filter_map(|one| one.outage.as_ref()).min_by_key(|outage| outage.since)
    }
}

choice!(Status {
    Ready = "ready",
    Stopped = "stopped",
    Hold = "hold",
    Running = "running",
    Worker = "worker",
    Failed = "failed",
});

choice!(ThreadStatus { Offline = "offline", Stopping = "stopping", Stopped = "stopped", Running = "running" });

/// What is going on in a queue at one moment, from which its status follows.
#[derive(Clone, Debug, Default)]
pub struct Activity {
    pub counts: Counts,
    pub state: QueueState,
    /// A strict queue's head failed and waits for its retry.
    pub blocked_by_retry: bool,
    /// Some message could start now, were there a thread.
    pub has_due: bool,
    /// A live worker serves it, and nothing but `queue stop` could keep that from running it.
    pub online: bool,
    pub active_threads: u32,
    pub idle_threads: u32,
}

impl Activity {
    pub fn is_held(&self) -> bool {
        self.counts.of(Band::Held) > 0 || self.state.paused_on.is_some() || self.outage().is_some()
    }

    /// It is of no concern while no message waits for it.
    pub fn outage(&self) -> Option<&Outage> {
        self.state.outage().filter(|_| self.counts.heads() > 0)
    }

    pub fn status(&self, queue: &Queue) -> Status {
        if queue.is_stopped() {
            Status::Stopped
        } else if self.is_held() || self.blocked_by_retry {
            Status::Hold
        } else if self.counts.in_state(State::Running) > 0 {
            Status::Running
        } else if self.has_due && self.online && self.idle_threads == 0 {
            Status::Worker
        } else if self.state.last_failed {
            Status::Failed
        } else {
            Status::Ready
        }
    }

    pub fn thread_status(&self, queue: &Queue) -> ThreadStatus {
        match (self.online, queue.is_stopped()) {
            (false, _) => ThreadStatus::Offline,
            (true, true) if self.counts.of(Band::Running) > 0 => ThreadStatus::Stopping,
            (true, true) => ThreadStatus::Stopped,
            (true, false) => ThreadStatus::Running,
        }
    }
}
