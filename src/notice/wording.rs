//! Puts an incident into words, for someone who has just been woken by it.

use serde::Serialize;

use super::chat::Chat;
use crate::{
    model::{
        ConfigEntry, ConfigKey, Hold, Incident, IncidentKind,
        template::{self, Placeholder},
        text,
    },
    sys::{clock, user},
};

/// What hooks get as JSON.
#[derive(Serialize)]
pub struct Wording<'a> {
    #[serde(flatten)]
    incident: &'a Incident,
    summary: String,
    /// What to run next.
    commands: Vec<String>,
    /// What each of the commands is for.
    #[serde(skip)]
    purposes: Vec<&'static str>,
    database: String,
    host: String,
}

impl<'a> Wording<'a> {
    pub fn new(incident: &'a Incident, database: String) -> Self {
        let qlane = format!("qlane --db {}", text::quote(&database));
        let (purposes, commands) =
            next_steps(incident).into_iter().map(|(purpose, command)| (purpose, format!("{qlane} {command}"))).unzip();
        Self { incident, summary: Self::summary(incident), commands, purposes, database, host: user::host() }
    }

    pub fn summary(incident: &Incident) -> String {
        let (alert, error) = (incident.alert.as_deref(), incident.error.as_deref());
        let schedule = incident.schedule.as_deref();
        let message = |id| match schedule {
            Some(name) => format!("message {id} of schedule {name}"),
            None => format!("message {id}"),
        };
        let failure = match (incident.kind, incident.message_id) {
            _ if incident.test => return "this is only a test".to_owned(),
            (IncidentKind::Threshold, _) => {
                let subject = schedule.map(|name| format!("schedule {name} has had ")).unwrap_or_default();
                return format!("{subject}{} (alert {})", error.unwrap_or_default(), alert.unwrap_or_default());
            }
            (IncidentKind::Recovered, _) => {
                let subject = schedule.map(|name| format!("schedule {name} ")).unwrap_or_default();
                return alert.map_or("recovered".to_owned(), |alert| format!("{subject}recovered (alert {alert})"));
            }
            (IncidentKind::Empty, _) => return "out of work".to_owned(),
            (_, None) => text::shorten(error.unwrap_or("there is an error"), 120).into_owned(),
            (IncidentKind::Retry, Some(id)) => format!("{} failed, and will be retried", message(id)),
            (_, Some(id)) => match (incident.hold, &incident.key) {
                (Some(Hold::Lane), Some(key)) => {
                    format!("lane '{}' is held by failed {}", text::shorten(key, 60), message(id))
                }
                (Some(Hold::Outage), _) => "its destination is away".to_owned(),
                (Some(Hold::Pause), _) => format!("paused on {}", message(id)),
                (Some(_), _) => format!("held by failed {}", message(id)),
                (None, _) => format!("{} failed", message(id)),
            },
        };
        if incident.count > 1 { format!("{failure} (one of {} failures)", incident.count) } else { failure }
    }

    /// What it means for the rest of the work, which decides whether the reader must get up.
    fn effect(&self) -> &'static str {
        match (self.incident.hold, self.incident.kind) {
            (Some(Hold::Lane), _) => "This lane waits for a retry or a cancel; others go on.",
            (Some(Hold::Queue), _) => "The whole queue waits for a retry or a cancel.",
            (Some(Hold::Pause), _) => "The whole queue waits while it is tried again and again.",
            (Some(Hold::Outage), _) => {
                "Nothing fails meanwhile, and the queue goes on by itself once a probe succeeds."
            }
            (None, IncidentKind::Error) if self.incident.run.is_some() => {
                "Its run has failed; any steps that wait for it stay until it is retried."
            }
            (None, IncidentKind::Error) if self.incident.message_id.is_some() => "Nothing waits for it.",
            _ => "",
        }
    }

    pub fn json(&self) -> Vec<u8> {
        serde_json::to_vec(self).unwrap_or_default()
    }

    /// The same JSON, with the fields that chat services show.
    pub fn webhook_json(&self) -> Vec<u8> {
        #[derive(Serialize)]
        struct Body<'a> {
            #[serde(flatten)]
            notice: &'a Wording<'a>,
            #[serde(flatten)]
            chat: Chat,
        }
        serde_json::to_vec(&Body { notice: self, chat: Chat::new(&self.for_chat()) }).unwrap_or_default()
    }

    fn for_chat(&self) -> String {
        let heading = format!("[{}] {}: {}", self.host, self.incident.queue, self.value(Placeholder::Summary));
        // A long error or key must leave room for the commands.
        let details = self.facts();
        let details = details.lines().map(|line| text::shorten(line, 300)).collect::<Vec<_>>().join("\n");
        // The output comes last, since a chat service's limit cuts from the end.
        format!("{heading}\n\n{details}\n\n{}{}", self.value(Placeholder::Commands), self.quoted_output())
    }

    /// The subject and the body.
    pub fn mail(&self, config: &[ConfigEntry]) -> (String, String) {
        let render = |key: ConfigKey| {
            let template: String = ConfigEntry::value(config, key).unwrap_or_default();
            // Templates are checked when they are set. Even a bad one must not cost a notice.
            template::render(&template, |placeholder| self.value(placeholder)).unwrap_or_else(|_| self.summary.clone())
        };
        (render(ConfigKey::MailSubject), render(ConfigKey::MailBody))
    }

    fn facts(&self) -> String {
        let incident = self.incident;
        // An alert's words are in the summary already.
        let error = if incident.alert.is_some() { String::new() } else { self.value(Placeholder::Error) };
        let facts = [
            ("Error", error),
            ("Effect", self.effect().to_owned()),
            ("Schedule", self.value(Placeholder::Schedule)),
            ("Command", self.value(Placeholder::Command)),
            ("Key", self.value(Placeholder::Key)),
            ("Message", self.value(Placeholder::MessageId)),
            ("Time", self.value(Placeholder::Time)),
        ];
        let lines = facts.iter().filter(|(_, value)| !value.is_empty());
        lines.map(|(label, value)| format!("  {label:8} {value}")).collect::<Vec<_>>().join("\n")
    }

    /// A paragraph with the end of the handler's stderr, unless the error has said all of that.
    fn quoted_output(&self) -> String {
        let output = self.value(Placeholder::Output);
        if self.value(Placeholder::Error).contains(output.trim()) {
            return String::new();
        }
        output.lines().fold("\n\n  The end of its stderr:".to_owned(), |text, line| format!("{text}\n  > {line}"))
    }

    fn value(&self, placeholder: Placeholder) -> String {
        let incident = self.incident;
        let one_line = |value: &str| text::escape(value).into_owned();
        match placeholder {
            Placeholder::Event => incident.kind.to_string(),
            Placeholder::Queue => incident.queue.clone(),
            Placeholder::Key => incident.key.as_deref().map(one_line).unwrap_or_default(),
            Placeholder::MessageId => incident.message_id.map(|id| id.to_string()).unwrap_or_default(),
            Placeholder::Schedule => incident.schedule.clone().unwrap_or_default(),
            Placeholder::Command => incident.command.as_deref().map(one_line).unwrap_or_default(),
            Placeholder::Error => incident.error.as_deref().map(one_line).unwrap_or_default(),
            Placeholder::Output => incident.output.as_deref().map(text::escape_lines).unwrap_or_default(),
            Placeholder::Count => incident.count.to_string(),
            Placeholder::Time => clock::local_with_offset(incident.at),
            Placeholder::Host => self.host.clone(),
            Placeholder::Database => one_line(&self.database),
            Placeholder::Summary => one_line(&self.summary),
            // Each command is alone on its line, so that it can be pasted into any shell.
            Placeholder::Commands => {
                let steps = self.purposes.iter().zip(&self.commands);
                steps.map(|(purpose, command)| format!("  {purpose}:\n    {command}")).collect::<Vec<_>>().join("\n")
            }
            Placeholder::Details => self.facts() + &self.quoted_output(),
        }
    }
}

/// The commands to suggest, each with what it is for.
fn next_steps(incident: &Incident) -> Vec<(&'static str, String)> {
    let queue = &incident.queue;
    if let (Some(name), None, false) = (&incident.schedule, incident.message_id, incident.test) {
        let mut steps = vec![
            ("See how its last firing went", format!("schedule show {name}")),
            ("See its runs", format!("schedule runs {name}")),
        ];
        if incident.kind == IncidentKind::Threshold {
            steps.push(("See whether a worker runs", "worker list".to_owned()));
            steps.push(("Once the cause is fixed, fire it now", format!("schedule run {name}")));
        }
        return steps;
    }
    match (incident.kind, incident.message_id) {
        _ if incident.test => vec![("See how things stand", "check".to_owned())],
        (IncidentKind::Error | IncidentKind::Hold | IncidentKind::Retry, Some(id)) => {
            let states = if incident.kind == IncidentKind::Retry { "scheduled" } else { "failed" };
            let others =
                (incident.count > 1).then(|| ("List the others", format!("message list -q {queue} --state {states}")));
            let steps = [
                ("See how things stand now", format!("why {id}")),
                ("Read what the handler said", format!("logs {id}")),
                ("Once the cause is fixed, run it again", format!("retry {id}")),
                ("Or give it up", format!("message cancel {id}")),
            ];
            let run = incident.run.filter(|run| *run != id);
            let run = run.map(|run| ("See the rest of its run", format!("message tree {run}")));
            steps.into_iter().chain(run).chain(others).collect()
        }
        _ if queue.starts_with(crate::model::SERVICE_PREFIX) => {
            vec![("See each phase's backlog and errors", "pipeline status".to_owned())]
        }
        (IncidentKind::Threshold, _) => vec![
            ("See its status and threads", format!("queue show {queue}")),
            ("See what its lanes wait for", format!("queue lanes {queue}")),
            ("List what has failed", format!("message list -q {queue} --state failed")),
            ("See whether a worker serves it", "worker list".to_owned()),
        ],
        _ => vec![("See how things stand now", format!("queue show {queue}"))],
    }
}
