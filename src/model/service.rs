//! The services of the change pipeline, which say who does each phase's work and at what pace.

use serde::{Deserialize, Serialize};

use super::{BatchSize, Error, Result, Retry, Settings, Span, YesNo, choice::choice, is_default, text};

pub const SERVICE_PREFIX: &str = "service.";

choice!(ServiceKind { Event = "event", Publisher = "publisher", Sender = "sender" });

impl ServiceKind {
    /// The service that takes whatever is registered with no other.
    pub fn default_name(self) -> String {
        format!("default-{self}")
    }
}

/// One captured table of one source.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SourceTable {
    pub source: String,
    pub table: String,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, clap::Args)]
#[serde(default, rename_all = "kebab-case")]
pub struct ServiceSettings {
    /// How often it looks for work [default: 100ms for events; at once for the others]
    #[arg(long, value_name = "D", value_parser = Span::positive)]
    #[serde(skip_serializing_if = "is_default")]
    pub poll: Option<Span>,
    /// Threads of its own, across all workers [default: 1; a sender's subscribers share the workers']
    #[arg(long, value_name = "N")]
    #[serde(skip_serializing_if = "is_default")]
    pub agents: Option<u32>,
    /// Event service: a source to read; repeatable
    #[arg(long, value_name = "SOURCE", num_args = 1.., value_delimiter = ',')]
    #[serde(skip_serializing_if = "is_default")]
    pub source: Vec<String>,
    /// Event service: how many events to take from one source before the next [default: 2000]
    #[arg(long, value_name = "N")]
    #[serde(skip_serializing_if = "is_default")]
    pub events: Option<u32>,
    /// Event service: take every active event of its sources [default: yes]
    #[arg(long, value_name = "yes|no", ignore_case = true, hide_possible_values = true)]
    #[serde(skip_serializing_if = "is_default")]
    pub auto_register: Option<YesNo>,
    /// Publisher: an object to publish; repeatable
    #[arg(long, value_name = "OBJECT", num_args = 1.., value_delimiter = ',')]
    #[serde(skip_serializing_if = "is_default")]
    pub object: Vec<String>,
    /// Publisher: retries of an instance that fails, at most 9999 [default: 0]
    #[arg(long, value_name = "N")]
    #[serde(skip_serializing_if = "is_default")]
    pub max_retries: Option<u32>,
    /// Sender: a subscriber to deliver to; repeatable
    #[arg(long, value_name = "SUBSCRIBER", num_args = 1.., value_delimiter = ',')]
    #[serde(skip_serializing_if = "is_default")]
    pub subscriber: Vec<String>,
}

impl ServiceSettings {
    pub const KEYS: &[&str] =
        &["poll", "agents", "source", "events", "auto-register", "object", "max-retries", "subscriber"];

    /// Takes every setting that `change` names.
    pub fn overlaid(self, change: Self) -> Self {
        let list = |new: Vec<String>, old| if new.is_empty() { old } else { new };
        Self {
            poll: change.poll.or(self.poll),
            agents: change.agents.or(self.agents),
            source: list(change.source, self.source),
            events: change.events.or(self.events),
            auto_register: change.auto_register.or(self.auto_register),
            object: list(change.object, self.object),
            max_retries: change.max_retries.or(self.max_retries),
            subscriber: list(change.subscriber, self.subscriber),
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Service {
    pub name: String,
    pub kind: ServiceKind,
    #[serde(flatten)]
    pub settings: ServiceSettings,
    /// The captured tables that `service register` has given it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub registered: Vec<SourceTable>,
    /// Set only for a sender. Other services are stopped through their own queue.
    #[serde(default, skip_serializing_if = "is_default")]
    pub stopped: bool,
}

/// What a subscriber's queue inherits from its sender. It is copied there, so that a claim reads one row.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Sender {
    pub name: String,
    pub agents: Option<u32>,
    pub poll: Option<Span>,
    pub stopped: bool,
}

impl Service {
    /// A default service, which exists without being added.
    pub fn built_in(name: &str) -> Option<Self> {
        let kind = *ServiceKind::ALL.iter().find(|kind| kind.default_name() == name)?;
        Some(Self { name: name.to_owned(), kind, ..Self::default() })
    }

    pub fn queue_name(name: &str) -> String {
        format!("{SERVICE_PREFIX}{name}")
    }

    pub fn poll(&self) -> Span {
        self.settings.poll.unwrap_or(if self.kind == ServiceKind::Event { Span(100) } else { Span::ZERO })
    }

    pub fn events(&self) -> u32 {
        self.settings.events.unwrap_or(2000)
    }

    pub fn auto_registers(&self) -> bool {
        self.kind == ServiceKind::Event && self.settings.auto_register != Some(YesNo::No)
    }

    pub fn as_sender(&self) -> Sender {
        Sender {
            name: self.name.clone(),
            agents: self.settings.agents,
            poll: self.settings.poll,
            stopped: self.stopped,
        }
    }

    /// The settings of its queue, over whatever else was set there.
    pub fn queue_settings(&self, old: &Settings) -> Settings {
        let retries = match self.kind {
            // An event service's messages fail when their source cannot be read, which is retried for ever.
            ServiceKind::Event => u32::MAX - 1,
            _ => self.settings.max_retries.unwrap_or(0),
        };
        Settings {
            max_threads: self.settings.agents,
            sleep: if self.kind == ServiceKind::Publisher { self.settings.poll } else { None },
            batch: old.batch.or(Some(BatchSize::Fixed(500))),
            retry: Some(Retry::Backoff),
            max_attempts: Some(retries + 1),
            retry_max_interval: old.retry_max_interval.or(Some(Span::seconds(60))),
            ..old.clone()
        }
    }

    pub fn check_fields(&self) -> Result<()> {
        text::check_name("service", &self.name)?;
        let settings = &self.settings;
        let refuse = |rule: String, hint: &str| Err(Error::usage(rule).hint(hint));
        let owned = [
            ("source", !settings.source.is_empty(), ServiceKind::Event),
            ("events", settings.events.is_some(), ServiceKind::Event),
            ("auto-register", settings.auto_register.is_some(), ServiceKind::Event),
            ("registered", !self.registered.is_empty(), ServiceKind::Event),
            ("object", !settings.object.is_empty(), ServiceKind::Publisher),
            ("max-retries", settings.max_retries.is_some(), ServiceKind::Publisher),
            ("subscriber", !settings.subscriber.is_empty(), ServiceKind::Sender),
        ];
        if let Some((name, _, kind)) = owned.iter().find(|(_, given, kind)| *given && *kind != self.kind) {
            return refuse(format!("--{name} is for a service of kind {kind}, not {}", self.kind), "leave it out");
        }
        let ranges = [
            ("agents", settings.agents, 1, 10_000),
            ("events", settings.events, 1, 100_000),
            ("max-retries", settings.max_retries, 0, 9999),
        ];
        for (name, value, least, most) in ranges {
            if value.is_some_and(|value| !(least..=most).contains(&value)) {
                return refuse(format!("--{name} is out of range"), &format!("give a number from {least} to {most}"));
            }
        }
        match Self::built_in(&self.name) {
            _ if settings.poll == Some(Span::ZERO) => refuse("--poll must be longer than 0".into(), "leave it out"),
            Some(default) if default.kind != self.kind => {
                refuse(format!("'{}' is the default {} service", self.name, default.kind), "choose another name")
            }
            _ => Ok(()),
        }
    }
}
