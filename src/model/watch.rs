//! Watches and alerts: who is told of what.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};

use super::{
    Document, Error, Handler, Incident, IncidentKind, MessageId, Result, Settings, Span, Timestamp, address,
    choice::as_text, is_default, secret, text,
};

// Where notices go.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, clap::Args)]
#[serde(default, rename_all = "kebab-case")]
#[command(next_help_heading = "Target")]
pub struct Target {
    /// Mail this address
    #[arg(long, value_name = "ADDR", group = "target")]
    #[serde(skip_serializing_if = "is_default")]
    pub email: Option<String>,
    /// POST JSON to this URL
    #[arg(long, value_name = "URL", group = "target")]
    #[serde(skip_serializing_if = "is_default")]
    pub webhook: Option<String>,
    /// Run this shell command, in this directory, with JSON on stdin
    #[arg(long, value_name = "CMD", group = "target")]
    #[serde(skip_serializing_if = "is_default")]
    pub notify_exec: Option<String>,
    /// Sign the webhook with the Standard Webhooks secret in this file
    #[arg(long, value_name = "FILE", hide_short_help = true)]
    #[serde(skip_serializing_if = "is_default")]
    pub secret_file: Option<String>,
    /// Send the webhook with the headers in this file
    #[arg(long, value_name = "FILE", hide_short_help = true)]
    #[serde(skip_serializing_if = "is_default")]
    pub header_file: Option<String>,
    #[arg(skip)]
    #[serde(skip_serializing_if = "is_default")]
    pub dir: Option<String>,
}

impl Target {
    pub const KEYS: &[&str] = &["email", "webhook", "notify-exec", "secret-file", "header-file", "dir"];

    pub fn is_given(&self) -> bool {
        !is_default(self)
    }

    /// This target with what `change` names. A webhook keeps its files until it stops being one.
    pub fn changed(self, change: Self) -> Self {
        if change.email.is_some() || change.notify_exec.is_some() {
            return change;
        }
        let secret_file = change.secret_file.or(self.secret_file.clone());
        let header_file = change.header_file.or(self.header_file.clone());
        let rest = if change.webhook.is_some() { Self { webhook: change.webhook, ..Self::default() } } else { self };
        Self { secret_file, header_file, ..rest }
    }

    pub fn check(&self) -> Result<()> {
        if self.webhook.is_none() && (self.secret_file.is_some() || self.header_file.is_some()) {
            return Err(
                Error::usage("--secret-file and --header-file are for --webhook").hint("add it, or leave them out")
            );
        }
        match (&self.email, &self.webhook, &self.notify_exec) {
            (Some(email), None, None) => address::mailbox(email).map(drop),
            (None, Some(url), None) => address::check_url(url),
            (None, None, Some(command)) => address::check_command(command),
            _ => Err(Error::usage("notices need exactly one target").hint("give --email, --webhook or --notify-exec")),
        }
    }

    pub fn http_settings(&self) -> Settings {
        let Self { webhook: http, secret_file, header_file, .. } = self.clone();
        Settings { http, secret_file, header_file, ..Settings::default() }
    }

    /// As output may show it.
    pub fn without_secret(&self) -> Self {
        Self { webhook: self.webhook.as_deref().map(secret::hide_url), ..self.clone() }
    }

    /// Its kind and its whole address.
    fn identity(&self) -> String {
        let kinds = [("email", &self.email), ("webhook", &self.webhook), ("exec", &self.notify_exec)];
        kinds.into_iter().filter_map(|(kind, address)| Some(format!("{kind} {}", address.as_ref()?))).collect()
    }
}

impl fmt::Display for Target {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.without_secret().identity())
    }
}

/// What a watch or an alert is about.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Subject {
    /// A name or a glob.
    Queue(String),
    Service(String),
    /// A name or a glob. Only an alert can be about a schedule.
    Schedule(String),
}

impl Subject {
    pub fn covers(&self, queue: &super::Queue) -> bool {
        match self {
            // A failed notice raises no notice.
            _ if queue.handler() == Handler::Notices => false,
            Self::Queue(pattern) => queue.is_attended_by(std::slice::from_ref(pattern)),
            Self::Service(name) => queue.service() == Some(name.as_str()),
            Self::Schedule(_) => false,
        }
    }

    /// The queue pattern and the service, at most one of which is set.
    pub fn parts(&self) -> (Option<String>, Option<String>) {
        match self.clone() {
            Self::Queue(pattern) => (Some(pattern), None),
            Self::Service(name) => (None, Some(name)),
            Self::Schedule(_) => (None, None),
        }
    }

    pub fn schedule(&self) -> Option<&str> {
        match self {
            Self::Schedule(name) => Some(name),
            Self::Queue(_) | Self::Service(_) => None,
        }
    }
}

impl fmt::Display for Subject {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Queue(pattern) => write!(f, "queue {pattern}"),
            Self::Service(name) => write!(f, "service {name}"),
            Self::Schedule(name) => write!(f, "schedule {name}"),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Watch {
    #[serde(flatten)]
    pub subject: Subject,
    #[serde(flatten)]
    pub target: Target,
    #[serde(default = "Watch::default_on")]
    pub on: Vec<IncidentKind>,
    #[serde(default = "Watch::default_every")]
    pub every: Span,
    /// Ends the name of the variable that stands for its URL in a file. A watch has no name, and this outlasts a change
    /// of the URL. Unset, it is the fingerprint of the watch.
    #[serde(default, skip_serializing_if = "is_default")]
    pub tag: Option<String>,
}

impl fmt::Display for Watch {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}: {}", self.subject, self.target)
    }
}

impl Watch {
    pub fn default_on() -> Vec<IncidentKind> {
        vec![IncidentKind::Error, IncidentKind::Hold]
    }

    pub fn default_every() -> Span {
        Span::seconds(60)
    }

    pub fn check_fields(&self) -> Result<()> {
        if self.on.is_empty() || self.on.contains(&IncidentKind::Threshold) {
            return Err(Error::usage("a watch is on error, hold, retry, recovered or empty")
                .hint("for thresholds, see `qlane alert add`"));
        }
        self.target.check()
    }
}

impl Document for Watch {
    const KIND: &str = "watch";

    fn name(&self) -> String {
        format!("{}: {}", self.subject, self.target.identity())
    }
}

/// When a schedule has gone too long without a success.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Overdue {
    /// Once two firings have fallen due.
    Auto,
    After(Span),
}

impl Overdue {
    pub fn span(self) -> Option<Span> {
        match self {
            Self::Auto => None,
            Self::After(span) => Some(span),
        }
    }
}

impl FromStr for Overdue {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        if text.trim().eq_ignore_ascii_case("auto") {
            return Ok(Self::Auto);
        }
        Span::positive(text).map(Self::After).map_err(|error| format!("{error}; or give auto"))
    }
}

impl fmt::Display for Overdue {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Auto => f.write_str("auto"),
            Self::After(span) => span.fmt(f),
        }
    }
}

as_text!(Overdue);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Alert {
    pub name: String,
    #[serde(flatten)]
    pub subject: Subject,
    #[serde(skip_serializing_if = "is_default")]
    pub pending: Option<u32>,
    #[serde(skip_serializing_if = "is_default")]
    pub errors: Option<u32>,
    #[serde(skip_serializing_if = "is_default")]
    pub oldest: Option<Span>,
    /// How long a schedule may go without a success.
    #[serde(skip_serializing_if = "is_default")]
    pub overdue: Option<Overdue>,
    #[serde(default = "Alert::default_every")]
    pub every: Span,
    #[serde(flatten)]
    pub target: Target,
}

/// The figures that thresholds are about.
#[derive(Clone, Copy, Debug, Default)]
pub struct Load {
    pub pending: i64,
    pub errors: i64,
    pub oldest: Span,
}

impl Load {
    /// Each threshold that is exceeded, in words, with the count behind it.
    pub fn breaches(&self, pending: Option<u32>, errors: Option<u32>, oldest: Option<Span>) -> Vec<(String, i64)> {
        let mut breaches = Vec::new();
        for (count, most, what) in [(self.pending, pending, "pending"), (self.errors, errors, "failed")] {
            if let Some(most) = most
                && count > i64::from(most)
            {
                breaches.push((format!("{count} {what}, more than {most}"), count));
            }
        }
        if let Some(most) = oldest
            && self.oldest > most
        {
            breaches.push((format!("the oldest has waited {}, more than {most}", self.oldest.rough()), self.pending));
        }
        breaches
    }

    pub fn plus(self, other: Self) -> Self {
        Self {
            pending: self.pending + other.pending,
            errors: self.errors + other.errors,
            oldest: self.oldest.max(other.oldest),
        }
    }
}

impl Alert {
    pub fn default_every() -> Span {
        Span::seconds(600)
    }

    pub fn check_fields(&self) -> Result<()> {
        text::check_name("alert", &self.name)?;
        let refuse = |rule: &str, hint: &str| Err(Error::usage(rule).hint(hint));
        let measures_load = self.pending.is_some() || self.errors.is_some() || self.oldest.is_some();
        match (self.subject.schedule(), self.overdue) {
            (Some(_), _) if measures_load => refuse(
                "--pending, --errors and --oldest are for a queue or a service",
                "give an alert on a schedule only --overdue",
            ),
            (Some(_), None) => refuse("an alert on a schedule needs --overdue", "give auto, or a duration such as 25h"),
            (None, Some(_)) => refuse("--overdue is for a schedule", "give --schedule NAME, or use --oldest"),
            (None, None) if !measures_load => {
                refuse("an alert needs a threshold", "give --pending, --errors or --oldest")
            }
            _ => self.target.check(),
        }
    }
}

impl Document for Alert {
    const KIND: &str = "alert";

    fn name(&self) -> String {
        self.name.clone()
    }
}

/// An alert that is over its threshold in one queue, or for one schedule.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Firing {
    pub alert: String,
    pub queue: String,
    pub schedule: Option<String>,
    pub since: Timestamp,
    pub last_told: Timestamp,
}

impl Document for Firing {
    const KIND: &str = "firing";
    const IS_DEFINITION: bool = false;

    fn name(&self) -> String {
        match &self.schedule {
            // A schedule that moves to another queue is still overdue.
            Some(schedule) => format!("{} schedule {schedule}", self.alert),
            None => format!("{} {}", self.alert, self.queue),
        }
    }
}

/// Limits the notices of one watch, for one kind of incident in one queue and of one schedule, to one in each period.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Burst {
    pub name: String,
    /// No further notice goes out before this.
    pub quiet_until: Timestamp,
    /// The delayed notice that further incidents are counted into.
    pub gathering: Option<MessageId>,
}

impl Document for Burst {
    const KIND: &str = "burst";
    const IS_DEFINITION: bool = false;

    fn name(&self) -> String {
        self.name.clone()
    }
}

/// A mail with the output of a run. Like a notice, it is the payload of a message in `qlane.notices`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RunMail {
    pub to: Vec<String>,
    pub subject: String,
    pub body: String,
}

impl RunMail {
    /// The type of its message.
    pub const TYPE: &str = "output";
}

/// The payload of a message in `qlane.notices`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Notice {
    #[serde(flatten)]
    pub incident: Incident,
    pub target: Target,
}

impl Notice {
    /// A notice's payload as a list of messages may show it.
    pub fn without_secret(payload: Vec<u8>) -> Vec<u8> {
        let hide = |notice: Self| serde_json::to_vec(&Self { target: notice.target.without_secret(), ..notice });
        serde_json::from_slice(&payload).and_then(hide).unwrap_or(payload)
    }
}
