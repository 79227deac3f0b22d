//! A message that is enqueued again and again.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};

use super::{Document, Error, MessageId, Options, Result, Span, Timestamp, address, choice::choice, is_default, text};

choice!(Missed { Once = "once", Skip = "skip" });
choice!(
    /// What a firing does while the last run is going.
    Overlap { Allow = "allow", Skip = "skip", Queue = "queue" }
);

/// The `--cron` of a schedule that fires once in each boot.
pub const AT_BOOT: &str = "@reboot";

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "kebab-case")]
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
    /// Unset, firings overlap. A new command gets `skip` when it is stored.
    #[serde(skip_serializing_if = "is_default")]
    pub overlap: Option<Overlap>,
    /// Who is mailed the output of a run.
    #[serde(skip_serializing_if = "is_default")]
    pub mail: Vec<String>,
    /// Where its command goes if routing names no queue. Unset, that is where `submit` would put it.
    #[serde(skip_serializing_if = "is_default")]
    pub default_queue: Option<String>,
    /// The prefix of the `schedule import` that it belongs to.
    #[serde(skip_serializing_if = "is_default")]
    pub imported: Option<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub payload: String,
    #[serde(flatten)]
    pub options: Options,
}

impl Schedule {
    pub fn keys() -> Vec<String> {
        ["name", "cron", "tz", "every", "missed", "overlap", "mail", "default-queue", "imported", "payload"]
            .into_iter()
            .map(str::to_owned)
            .chain(Options::keys())
            .collect()
    }

    pub fn check_fields(&self) -> Result<()> {
        text::check_name("schedule", &self.name)?;
        self.mail.iter().try_for_each(|address| address::mailbox(address).map(drop))?;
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

    pub fn is_command(&self) -> bool {
        self.options.command.is_some()
    }

    pub fn is_at_boot(&self) -> bool {
        self.cron.as_ref().is_some_and(|cron| cron.trim().eq_ignore_ascii_case(AT_BOOT))
    }

    pub fn overlap(&self) -> Overlap {
        self.overlap.unwrap_or_default()
    }

    pub fn message_options(&self) -> Options {
        Options { default_queue: self.default_queue.clone(), ..self.options.clone() }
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

/// One boot of one host.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Boot {
    pub host: String,
    pub id: String,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct ScheduleState {
    pub name: String,
    /// When it fires next. A stopped schedule has no next time, and one that waits for a boot has the highest.
    pub next: Option<Timestamp>,
    /// When `next` was worked out, which shows whether the clock has been set back since.
    pub planned_at: Timestamp,
    /// When the schedule was added, or its file was upgraded to record this.
    pub added_at: Timestamp,
    /// When it got the times that it has now.
    pub timed_at: Timestamp,
    /// For `@reboot`, the latest boot that needs no firing, and the number of firings since the last success.
    pub boot: Option<Boot>,
    pub boots_without_success: u32,
    /// The latest firing that added a message.
    pub last_fired: Option<Timestamp>,
    /// That message, whose id is the number of the latest run.
    pub last_message: Option<MessageId>,
    /// When any of its runs last succeeded.
    pub last_success: Option<Timestamp>,
    /// The firings since `last_fired` that `--overlap skip` or dedup has swallowed.
    pub skipped: u64,
    /// Why the latest firing was refused.
    pub error: Option<String>,
    /// The run that `--overlap` is about: the latest that was let start, or one that was retried after that had ended.
    pub current_run: Option<MessageId>,
    /// The runs that wait for it, oldest first.
    pub queued_runs: VecDeque<MessageId>,
    /// The latest run that has succeeded.
    pub last_done_run: Option<MessageId>,
    /// No run before this one has failed and is yet to be superseded.
    pub supersede_from: Option<MessageId>,
    /// No record of a run before this one can be pruned.
    pub prune_from: Option<MessageId>,
}

impl ScheduleState {
    pub fn is_stopped(&self) -> bool {
        self.next.is_none()
    }

    /// The next time on the clock at which it fires.
    pub fn next_time(&self) -> Option<Timestamp> {
        self.next.filter(|next| *next != Timestamp::MAX)
    }
}

impl Document for ScheduleState {
    const KIND: &str = "schedule-state";
    const IS_DEFINITION: bool = false;

    fn name(&self) -> String {
        self.name.clone()
    }
}
