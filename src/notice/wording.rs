//! Puts an incident into words, for someone who has just been woken by it.

use std::path::Path;

use serde::Serialize;

use crate::{
    model::{
        ConfigEntry, ConfigKey, Incident, IncidentKind,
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
    /// What to run next, each with a comment.
    commands: Vec<String>,
    database: String,
    host: String,
}

impl<'a> Wording<'a> {
    pub fn new(incident: &'a Incident, database: &Path) -> Self {
        let database = database.display().to_string();
        let qlane = format!("qlane --db {}", text::quote(&database));
        let commands =
            next_steps(incident).into_iter().map(|(command, purpose)| format!("{qlane} {command}   # {purpose}"));
        Self { incident, summary: Self::summary(incident), commands: commands.collect(), database, host: user::host() }
    }

    pub fn summary(incident: &Incident) -> String {
        let message = incident.message_id.map(|id| format!("message {id}"));
        let latest = match (incident.event, &incident.alert, message, &incident.key) {
            (IncidentKind::Threshold, alert, ..) => {
                return format!(
                    "alert {}: {}",
                    alert.as_deref().unwrap_or_default(),
                    incident.error.as_deref().unwrap_or_default()
                );
            }
            (IncidentKind::Recovered, Some(alert), ..) => format!("alert {alert} has recovered"),
            (IncidentKind::Recovered, ..) => "it has recovered".to_owned(),
            (IncidentKind::Empty, ..) => "it has run out of work".to_owned(),
            (_, _, None, _) => {
                text::shorten(incident.error.as_deref().unwrap_or("there is an error"), 120).into_owned()
            }
            (IncidentKind::Retry, _, Some(message), _) => format!("{message} failed, and will be retried"),
            (_, _, Some(message), Some(key)) if incident.holds => {
                format!("lane '{}' is held by failed {message}", text::shorten(key, 60))
            }
            (_, _, Some(message), _) if incident.holds => format!("it is held by failed {message}"),
            (_, _, Some(message), _) => format!("{message} failed"),
        };
        if incident.count > 1 { format!("{latest} (the latest of {})", incident.count) } else { latest }
    }

    pub fn json(&self) -> Vec<u8> {
        serde_json::to_vec(self).unwrap_or_default()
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

    fn value(&self, placeholder: Placeholder) -> String {
        let incident = self.incident;
        let one_line = |value: &str| text::escape(value).into_owned();
        match placeholder {
            Placeholder::Event => incident.event.to_string(),
            Placeholder::Queue => incident.queue.clone(),
            Placeholder::Key => incident.key.as_deref().map(one_line).unwrap_or_default(),
            Placeholder::MessageId => incident.message_id.map(|id| id.to_string()).unwrap_or_default(),
            Placeholder::Error => incident.error.as_deref().map(one_line).unwrap_or_default(),
            Placeholder::Count => incident.count.to_string(),
            Placeholder::Time => clock::local(incident.at),
            Placeholder::Host => self.host.clone(),
            Placeholder::Database => one_line(&self.database),
            Placeholder::Summary => one_line(&self.summary),
            Placeholder::Commands => {
                self.commands.iter().map(|command| format!("  {command}")).collect::<Vec<_>>().join("\n")
            }
            Placeholder::Details => {
                let facts = [
                    ("Error", Placeholder::Error),
                    ("Key", Placeholder::Key),
                    ("Message", Placeholder::MessageId),
                    ("Time", Placeholder::Time),
                ];
                let facts = facts.into_iter().map(|(label, placeholder)| (label, self.value(placeholder)));
                let lines =
                    facts.filter(|(_, value)| !value.is_empty()).map(|(label, value)| format!("  {label:8} {value}"));
                lines.collect::<Vec<_>>().join("\n")
            }
        }
    }
}

fn next_steps(incident: &Incident) -> Vec<(String, &'static str)> {
    let queue = &incident.queue;
    match (incident.event, incident.message_id) {
        (IncidentKind::Error | IncidentKind::Hold | IncidentKind::Retry, Some(id)) => {
            let all = (incident.count > 1)
                .then(|| (format!("message list -q {queue} --state failed,scheduled"), "the others"));
            let steps = [
                (format!("why {id}"), "how things stand now"),
                (format!("logs {id}"), "what the handler said"),
                (format!("retry {id}"), "once the cause is fixed"),
                (format!("message cancel {id}"), "or give it up, and let its lane go on"),
            ];
            steps.into_iter().chain(all).collect()
        }
        _ if queue.starts_with(crate::model::SERVICE_PREFIX) => {
            vec![("pipeline status".to_owned(), "each phase's backlog and errors")]
        }
        (IncidentKind::Threshold, _) => vec![
            (format!("queue show {queue}"), "its status and threads"),
            (format!("queue lanes {queue}"), "what its lanes wait for"),
            ("worker list".to_owned(), "whether anything serves it"),
        ],
        _ => vec![("queue list".to_owned(), "how things stand now")],
    }
}
