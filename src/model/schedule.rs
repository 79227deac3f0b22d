//! A message that is enqueued again and again.

use serde::{Deserialize, Serialize};

use super::{Document, Error, MessageId, Options, Result, Span, State, Timestamp, choice::choice, is_default, text};

choice!(Missed { Once = "once", Skip = "skip" });

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Schedule {
    pub name: String,
    #[serde(skip_serializing_if = "is_default")]
    pub cron: Option<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub tz: Option<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub every: Option<Span>,
    #[serde(skip_serializing_if = "is_default")]
    pub missed: Missed,
    #[serde(skip_serializing_if = "is_default")]
    pub payload: String,
    #[serde(flatten)]
    pub options: Options,
}

impl Schedule {
    pub fn keys() -> Vec<String> {
        ["name", "cron", "tz", "every", "missed", "payload"]
            .into_iter()
            .map(str::to_owned)
            .chain(Options::keys())
            .collect()
    }

    pub fn check_fields(&self) -> Result<()> {
        text::check_name("schedule", &self.name)?;
        let refuse = |rule: &str, hint: &str| Err(Error::usage(rule).hint(hint));
        match (&self.cron, self.every) {
            (Some(_), Some(_)) | (None, None) => refuse("a schedule has either --cron or --every", "give one of them"),
            (None, Some(Span::ZERO)) => refuse("--every must be longer than 0", "give a duration such as 15m"),
            (None, _) if self.tz.is_some() => refuse("--tz goes with --cron", "leave it out"),
            _ if self.options.at.is_some() => refuse("a schedule decides its own times", "leave --at out"),
            _ if self.options.command.is_some() && !self.payload.is_empty() => {
                refuse("a schedule has a payload or a command", "keep one")
            }
            _ if self.options.command.as_ref().is_some_and(|command| command.args.is_empty()) => {
                refuse("the command is empty", "give its arguments")
            }
            _ => Ok(()),
        }
    }

    pub fn message_payload(&self) -> Vec<u8> {
        self.options.command.as_ref().map_or_else(|| self.payload.clone(), |command| command.line()).into_bytes()
    }

    pub fn same_times(&self, other: &Self) -> bool {
        (&self.cron, &self.tz, self.every) == (&other.cron, &other.tz, other.every)
    }
}

impl Document for Schedule {
    const KIND: &str = "schedule";

    fn name(&self) -> String {
        self.name.clone()
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct ScheduleState {
    pub name: String,
    /// When it fires next. A stopped schedule has no next time.
    pub next: Option<Timestamp>,
    /// When `next` was worked out, which shows whether the clock has been set back since.
    pub planned_at: Timestamp,
    /// When the schedule was added, or its file was upgraded to record this.
    #[serde(default)]
    pub added_at: Timestamp,
    /// The latest firing that added a message.
    pub last_fired: Option<Timestamp>,
    pub last_message: Option<MessageId>,
    /// How `last_message` ended, for when it is no longer kept.
    pub last_end: Option<State>,
    /// When any of its messages last succeeded.
    pub last_success: Option<Timestamp>,
    /// The firings since `last_fired` that dedup has swallowed.
    #[serde(default)]
    pub skipped: u64,
    /// Why the latest firing was refused.
    pub error: Option<String>,
}

impl ScheduleState {
    pub fn is_stopped(&self) -> bool {
        self.next.is_none()
    }

    pub fn mark(&self) -> ScheduleMark {
        ScheduleMark { name: self.name.clone(), added_at: self.added_at }
    }
}

/// What a message carries of the schedule that fired it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ScheduleMark {
    pub name: String,
    /// Tells the schedule from a later one of the same name.
    pub added_at: Timestamp,
}

impl Document for ScheduleState {
    const KIND: &str = "schedule-state";
    const IS_DEFINITION: bool = false;

    fn name(&self) -> String {
        self.name.clone()
    }
}
