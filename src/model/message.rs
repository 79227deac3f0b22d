//! A message as it is enqueued and delivered.

use serde::{Deserialize, Serialize};

use super::{
    After, Command, Cut, Edge, MessageId, Options, Prerequisite, Queue, QueueId, Route, Slot, Span, State, Timestamp,
    is_default,
};

/// The options that few messages have. They are stored together, so that the others pay nothing for them.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct RareOptions {
    #[serde(skip_serializing_if = "is_default")]
    pub route: Route,
    #[serde(skip_serializing_if = "is_default")]
    pub routed_by: Option<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub time_limit: Option<Span>,
    #[serde(skip_serializing_if = "is_default")]
    pub command: Option<Command>,
    /// Pruning spares the message until then, since `--dedup-for` must still find it.
    #[serde(skip_serializing_if = "is_default")]
    pub dedup_until: Option<Timestamp>,
    #[serde(skip_serializing_if = "is_default")]
    pub after: After,
    #[serde(skip_serializing_if = "is_default")]
    pub expires: Option<Span>,
    /// When `--debounce` last replaced its content.
    #[serde(skip_serializing_if = "is_default")]
    pub debounced_at: Option<Timestamp>,
    #[serde(skip_serializing_if = "is_default")]
    pub schedule: Option<super::ScheduleMark>,
    #[serde(skip_serializing_if = "is_default")]
    pub requeued_from: Option<Original>,
    #[serde(skip_serializing_if = "is_default")]
    pub change: Option<super::ChangeMark>,
    /// Why it is to fail when its turn comes, if it is an `inbox` row that was refused behind others in its lane.
    #[serde(skip_serializing_if = "is_default")]
    pub refusal: Option<String>,
    /// What was stored is damaged, so none of the above is known.
    #[serde(skip)]
    pub is_unreadable: bool,
}

impl RareOptions {
    /// Damage here is one message's, and must not keep a worker from the others.
    pub fn from_stored(json: &[u8]) -> Box<Self> {
        serde_json::from_slice(json).unwrap_or_else(|_| Box::new(Self { is_unreadable: true, ..Self::default() }))
    }
}

/// What a requeued copy remembers of its original, which may be pruned long before it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Original {
    pub id: MessageId,
    pub queue: String,
    pub error: Option<String>,
}

/// What was enqueued, apart from the payload. Running the message does not change it.
#[derive(Clone, Debug, Default)]
pub struct Header {
    pub key: Option<String>,
    pub kind: Option<String>,
    pub enqueued_at: Timestamp,
    /// The id of the first message from the same file.
    pub package: Option<MessageId>,
    /// Its place in that file, from 1.
    pub row: Option<i64>,
    pub dedup: Option<String>,
    pub extra: Option<Box<RareOptions>>,
    /// Known only where the payload was read too. Messages from before format 3 of the file, or 2 of PostgreSQL, have none.
    pub checksum: Option<super::Checksum>,
}

impl Header {
    pub fn command(&self) -> Option<&Command> {
        self.extra.as_ref()?.command.as_ref()
    }

    pub fn environment_id(&self) -> Option<super::EnvironmentId> {
        self.command()?.environment_id
    }

    pub fn schedule(&self) -> Option<&super::ScheduleMark> {
        self.extra.as_ref()?.schedule.as_ref()
    }

    pub fn change(&self) -> Option<&super::ChangeMark> {
        self.extra.as_ref()?.change.as_ref()
    }

    pub fn refusal(&self) -> Option<&String> {
        self.extra.as_ref()?.refusal.as_ref()
    }

    pub fn is_unreadable(&self) -> bool {
        self.extra.as_ref().is_some_and(|extra| extra.is_unreadable)
    }

    pub fn after(&self) -> Option<&After> {
        self.extra.as_ref().map(|extra| &extra.after).filter(|after| !after.is_empty())
    }

    pub fn route(&self) -> Option<&Route> {
        self.extra.as_ref().map(|extra| &extra.route)
    }
}

#[derive(Clone, Debug, Default)]
pub struct Message {
    pub slot: Slot,
    pub header: Header,
}

impl Message {
    pub fn id(&self) -> MessageId {
        self.slot.id
    }

    /// The number of the schedule's run that it is a step of.
    pub fn run_number(&self) -> Option<MessageId> {
        self.header.schedule().map(|mark| mark.run.unwrap_or(self.id()))
    }

    /// The key of its lane in `queue`. `None` is a lane of its own, which needs no record.
    pub fn lane_key(&self, queue: &Queue) -> Option<&str> {
        queue.settings.lane(self.header.key.as_deref())
    }

    pub fn time_limit(&self, queue: &Queue) -> Option<Span> {
        self.header.extra.as_ref().and_then(|extra| extra.time_limit).or(queue.settings.time_limit())
    }

    /// When it is cancelled if it has not started. A debounced message is as young as its latest request.
    pub fn expires_at(&self, queue: &Queue) -> Option<Timestamp> {
        let extra = self.header.extra.as_deref();
        let life = extra.and_then(|extra| extra.expires).or(queue.settings.expires)?;
        Some(extra.and_then(|extra| extra.debounced_at).unwrap_or(self.header.enqueued_at) + life)
    }

    pub fn has_expired(&self, queue: &Queue, now: Timestamp) -> bool {
        self.expires_at(queue).is_some_and(|end| end <= now)
            && self.slot.is_unstarted()
            && self.header.refusal().is_none()
    }

    pub fn prerequisites(&self) -> impl Iterator<Item = Prerequisite> {
        self.header.after().into_iter().flat_map(After::prerequisites)
    }

    /// The edges from its prerequisites to it.
    pub fn edges(&self) -> impl Iterator<Item = Edge> {
        self.prerequisites().map(|prerequisite| Edge { prerequisite, dependent: self.id() })
    }

    /// The options that give a copy of it in `queue`, due at once, without dedup and waiting for nothing.
    pub fn options_for(&self, queue: &str) -> Options {
        let extra = self.header.extra.as_deref().cloned().unwrap_or_default();
        Options {
            queue: Some(queue.to_owned()),
            key: self.header.key.clone(),
            kind: self.header.kind.clone(),
            priority: Some(self.slot.priority),
            time_limit: extra.time_limit,
            route: extra.route,
            command: extra.command,
            change: extra.change,
            ..Options::default()
        }
    }
}

/// As much of a message as it takes to find what waits for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Identity {
    pub id: MessageId,
    pub queue: QueueId,
    pub package: Option<MessageId>,
}

impl From<&Message> for Identity {
    fn from(message: &Message) -> Self {
        Self { id: message.id(), queue: message.slot.queue, package: message.header.package }
    }
}

impl Identity {
    /// What others can wait for it by.
    pub fn prerequisites(&self) -> impl Iterator<Item = Prerequisite> + use<> {
        [Prerequisite::Message(self.id)].into_iter().chain(self.package.map(Prerequisite::Package))
    }

    /// The same for all of these, in rising order.
    pub fn as_prerequisites(all: &[Self]) -> Vec<Prerequisite> {
        let mut packages: Vec<_> = all.iter().filter_map(|one| one.package).collect();
        packages.dedup();
        let messages = all.iter().map(|one| Prerequisite::Message(one.id));
        let mut prerequisites: Vec<_> = messages.chain(packages.into_iter().map(Prerequisite::Package)).collect();
        prerequisites.sort_unstable();
        prerequisites.dedup();
        prerequisites
    }
}

/// A time at which to look whether a message has expired.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Expiry {
    pub at: Timestamp,
    pub message: MessageId,
}

/// A message with its payload. In the hands of a handler, its slot has the attempt counted already.
#[derive(Clone, Debug)]
pub struct Delivery {
    pub message: Message,
    pub payload: Vec<u8>,
}

/// A message with everything that a list shows of it.
#[derive(Clone, Debug, Default)]
pub struct Record {
    pub message: Message,
    pub queue: String,
    pub state: State,
    pub payload: Vec<u8>,
    pub result: Option<Vec<u8>>,
    /// Where each channel of the latest attempt was cut.
    pub cuts: [Option<Cut>; 2],
    pub error: Option<String>,
}

/// What a payload looks like, for naming it to whoever receives it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PayloadKind {
    Json,
    Xml,
    Text,
    Bytes,
}

impl PayloadKind {
    pub fn of(payload: &[u8]) -> Self {
        match std::str::from_utf8(payload).map(str::trim_start) {
            Ok(text) if text.starts_with(['{', '[']) && serde_json::from_str::<serde::de::IgnoredAny>(text).is_ok() => {
                Self::Json
            }
            Ok(text) if text.starts_with("<?xml") => Self::Xml,
            Ok(_) => Self::Text,
            Err(_) => Self::Bytes,
        }
    }

    pub fn extension(self) -> &'static str {
        match self {
            Self::Json => "json",
            Self::Xml => "xml",
            Self::Text => "txt",
            Self::Bytes => "bin",
        }
    }

    pub fn content_type(self) -> &'static str {
        match self {
            Self::Json => "application/json",
            Self::Xml => "application/xml",
            Self::Text => "text/plain; charset=utf-8",
            Self::Bytes => "application/octet-stream",
        }
    }
}
