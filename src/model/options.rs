//! Everything a producer can say about a message besides its payload.

use std::{
    ffi::{OsStr, OsString},
    os::unix::ffi::OsStrExt,
};

use serde::{Deserialize, Serialize};

use super::{After, Priority, Route, Span, Timestamp, is_default, text};

/// Bytes from the operating system: an argument, a path or an environment value.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum OsText {
    Text(String),
    Bytes(Vec<u8>),
}

impl OsText {
    fn here() -> Self {
        ".".into()
    }

    pub fn as_os_str(&self) -> &OsStr {
        match self {
            Self::Text(text) => OsStr::new(text),
            Self::Bytes(bytes) => OsStr::from_bytes(bytes),
        }
    }

    pub fn lossy(&self) -> String {
        self.as_os_str().to_string_lossy().into_owned()
    }
}

impl<T: Into<OsString>> From<T> for OsText {
    fn from(text: T) -> Self {
        text.into().into_string().map_or_else(|raw| Self::Bytes(raw.as_bytes().to_vec()), Self::Text)
    }
}

/// What `submit` stores. Only a message that has one is ever executed.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Command {
    /// Empty when the payload is a line of shell, from `submit --from`.
    pub args: Vec<OsText>,
    #[serde(default = "OsText::here")]
    pub dir: OsText,
    #[serde(default)]
    pub env: Vec<(String, OsText)>,
    /// Where `each`'s `{%}` stands, in order: the number of an argument and a position in it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub slot_marks: Vec<(usize, usize)>,
}

impl Command {
    pub const SLOT_MARK: &str = "{%}";

    pub fn new(args: Vec<OsText>, dir: OsText) -> Self {
        Self { args, dir, env: Vec::new(), slot_marks: Vec::new() }
    }

    /// As it runs on the thread with this number.
    pub fn in_slot(&self, slot: u32) -> std::borrow::Cow<'_, Self> {
        let mut command = std::borrow::Cow::Borrowed(self);
        for &(index, start) in self.slot_marks.iter().rev() {
            if let Some(arg) = command.to_mut().args.get_mut(index)
                && let Some((before, rest)) = arg.as_os_str().as_bytes().split_at_checked(start)
                && let Some(after) = rest.strip_prefix(Self::SLOT_MARK.as_bytes())
            {
                *arg = OsStr::from_bytes(&[before, slot.to_string().as_bytes(), after].concat()).into();
            }
        }
        command
    }

    /// The arguments as one would type them, which serves as the message's payload.
    pub fn line(&self) -> String {
        self.args.iter().map(|arg| text::quote(&arg.lossy()).into_owned()).collect::<Vec<_>>().join(" ")
    }
}

/// When a request is dropped in favour of an earlier message.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Dedup {
    #[serde(rename = "dedup", skip_serializing_if = "is_default")]
    pub key: Option<String>,
    /// Payload fields that make the key.
    #[serde(rename = "dedup-by", skip_serializing_if = "is_default")]
    pub by: Vec<String>,
    #[serde(rename = "dedup-running", skip_serializing_if = "is_default")]
    pub running: bool,
    #[serde(rename = "dedup-for", skip_serializing_if = "is_default")]
    pub within: Option<Span>,
    /// The request replaces the earlier message's content, and puts its start off by this long.
    #[serde(skip_serializing_if = "is_default")]
    pub debounce: Option<Span>,
    /// How long after the first request a debounced message starts at the latest.
    #[serde(rename = "debounce-max", skip_serializing_if = "is_default")]
    pub debounce_max: Option<Span>,
}

impl Dedup {
    pub fn has_key(&self) -> bool {
        self.key.is_some() || !self.by.is_empty()
    }

    fn overlay(self, change: Self) -> Self {
        Self {
            running: change.running || self.running,
            within: change.within.or(self.within),
            debounce: change.debounce.or(self.debounce),
            debounce_max: change.debounce_max.or(self.debounce_max),
            ..if change.has_key() { change } else { self }
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "kebab-case")]
pub struct Options {
    #[serde(skip_serializing_if = "is_default")]
    pub queue: Option<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub key: Option<String>,
    #[serde(rename = "type", skip_serializing_if = "is_default")]
    pub kind: Option<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub priority: Option<Priority>,
    #[serde(skip_serializing_if = "is_default")]
    pub delay: Option<Span>,
    #[serde(skip)]
    pub at: Option<Timestamp>,
    #[serde(skip_serializing_if = "is_default")]
    pub time_limit: Option<Span>,
    #[serde(skip_serializing_if = "is_default")]
    pub expires: Option<Span>,
    /// No definition stores this, since ids mean nothing to a later message.
    #[serde(skip)]
    pub after: After,
    /// The schedule that is firing it.
    #[serde(skip)]
    pub schedule: Option<super::ScheduleMark>,
    /// The change that a publisher is telling an HTTP subscriber of.
    #[serde(skip)]
    pub change: Option<super::ChangeMark>,
    #[serde(flatten)]
    pub dedup: Dedup,
    #[serde(flatten)]
    pub route: Route,
    #[serde(skip_serializing_if = "is_default")]
    pub command: Option<Command>,
}

impl Options {
    /// Takes every option that `change` names.
    pub fn overlay(&mut self, change: Self) {
        let old = std::mem::take(self);

        *self = Self {
            queue: change.queue.or(old.queue),
            key: change.key.or(old.key),
            kind: change.kind.or(old.kind),
            priority: change.priority.or(old.priority),
            delay: change.delay.or(old.delay),
            at: change.at.or(old.at),
            time_limit: change.time_limit.or(old.time_limit),
            expires: change.expires.or(old.expires),
            after: old.after,
            schedule: old.schedule,
            change: old.change,
            dedup: old.dedup.overlay(change.dedup),
            route: old.route,
            command: change.command.or(old.command),
        };
        self.route.overlay(&change.route);
    }
}
