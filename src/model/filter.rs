//! Which messages a listing or an operator's command is about.

use std::str::FromStr;

use super::{Message, MessageId, QueueId, State, Timestamp, error_kinds::kind_of, fields};

/// A message matches if it meets every condition that is set.
#[derive(Clone, Debug, Default)]
pub struct Filter {
    /// `None` is every queue.
    pub queues: Option<Vec<QueueId>>,
    /// Empty is every state.
    pub states: Vec<State>,
    pub key: Option<String>,
    pub kind: Option<String>,
    pub package: Option<MessageId>,
    pub run: Option<MessageId>,
    pub schedule: Option<String>,
    pub since: Option<Timestamp>,
    /// Text that the error contains, in any letter case.
    pub error: Option<String>,
    /// What [`kind_of`] makes of the error.
    pub error_kind: Option<String>,
    /// Enqueued before this time.
    pub until: Option<Timestamp>,
    /// Done, failed or cancelled at this time or later.
    pub ended_since: Option<Timestamp>,
    /// Text that the payload contains, exactly.
    pub grep: Option<String>,
    pub fields: Vec<FieldValue>,
    /// Text that the kept stdout or stderr of some attempt contains, exactly.
    pub log_grep: Option<String>,
}

/// A field of the payload, and the value that it must have.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FieldValue {
    path: String,
    value: String,
}

impl FromStr for FieldValue {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match text.split_once('=') {
            Some((path, value)) if !path.is_empty() => Ok(Self { path: path.to_owned(), value: value.to_owned() }),
            _ => Err("expected FIELD=VALUE, such as customer.id=7".to_owned()),
        }
    }
}

impl FieldValue {
    fn is_in(&self, payload: &[u8]) -> bool {
        // An empty string makes no key, but can be looked for.
        let found = if self.value.is_empty() {
            fields::json_field(payload, &self.path)
        } else {
            fields::key_from(payload, std::slice::from_ref(&self.path))
        };
        found.is_ok_and(|found| found == self.value)
    }
}

fn contains(payload: &[u8], text: &str) -> bool {
    match std::str::from_utf8(payload) {
        Ok(whole) => whole.contains(text),
        Err(_) => payload.utf8_chunks().any(|chunk| chunk.valid().contains(text)),
    }
}

/// Which way a search goes through the ids, and the id that it starts beyond.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Walk {
    After(MessageId),
    Before(MessageId),
}

impl Walk {
    pub const OLDEST_FIRST: Self = Self::After(MessageId::ZERO);
    pub const NEWEST_FIRST: Self = Self::Before(MessageId(i64::MAX));

    /// The rest of the walk, once it has come to `id`.
    pub fn past(self, id: MessageId) -> Self {
        match self {
            Self::After(_) => Self::After(id),
            Self::Before(_) => Self::Before(id),
        }
    }
}

impl Filter {
    /// The messages of a package that are in one of these states.
    pub fn of_package(number: MessageId, states: &[State]) -> Self {
        Self { package: Some(number), states: states.to_vec(), ..Self::default() }
    }

    /// The steps of a run that are in one of these states.
    pub fn of_run(number: MessageId, states: &[State]) -> Self {
        Self { run: Some(number), states: states.to_vec(), ..Self::default() }
    }

    pub fn in_queue(self, queue: QueueId) -> Self {
        Self { queues: Some(vec![queue]), ..self }
    }
    pub fn admits_state(&self, state: State) -> bool {
        self.states.is_empty() || self.states.contains(&state)
    }

    pub fn admits_queue(&self, queue: QueueId) -> bool {
        self.queues.as_ref().is_none_or(|queues| queues.contains(&queue))
    }

    /// Checks every condition but those on the error, the payload and the output, which cost further reads.
    pub fn admits_message(&self, message: &Message, now: Timestamp) -> bool {
        let Message { slot, header } = message;
        self.admits_state(slot.state(now))
            && (self.key.is_none() || header.key == self.key)
            && (self.kind.is_none() || header.kind == self.kind)
            && (self.package.is_none() || header.package == self.package)
            && (self.run.is_none() || message.run_number() == self.run)
            && self.schedule.as_ref().is_none_or(|name| header.schedule().is_some_and(|mark| mark.name == *name))
            && self.since.is_none_or(|since| header.enqueued_at >= since)
            && self.until.is_none_or(|until| header.enqueued_at < until)
            && self.ended_since.is_none_or(|since| slot.finished_at.is_some_and(|end| end >= since))
    }

    pub fn needs_error(&self) -> bool {
        self.error.is_some() || self.error_kind.is_some()
    }

    pub fn admits_error(&self, error: &str) -> bool {
        self.error.as_ref().is_none_or(|text| error.to_lowercase().contains(&text.to_lowercase()))
            && self.error_kind.as_ref().is_none_or(|kind| kind_of(error) == *kind)
    }

    pub fn needs_payload(&self) -> bool {
        self.grep.is_some() || !self.fields.is_empty()
    }

    pub fn admits_payload(&self, payload: &[u8]) -> bool {
        self.grep.as_ref().is_none_or(|text| contains(payload, text))
            && self.fields.iter().all(|field| field.is_in(payload))
    }

    pub fn admits_output(&self, output: &[u8]) -> bool {
        self.log_grep.as_ref().is_none_or(|text| contains(output, text))
    }

    /// Whether it looks into payloads or output, which can take any time.
    pub fn needs_content(&self) -> bool {
        self.needs_payload() || self.log_grep.is_some()
    }

    pub fn needs_header(&self) -> bool {
        self.key.is_some()
            || self.kind.is_some()
            || self.package.is_some()
            || self.run.is_some()
            || self.schedule.is_some()
            || self.since.is_some()
            || self.until.is_some()
    }

    /// Whether queue and state alone decide, so that the stored counts can answer for the messages.
    pub fn is_by_state_alone(&self) -> bool {
        !self.needs_header() && !self.needs_error() && !self.needs_content() && self.ended_since.is_none()
    }
}
