use serde::Serialize;

use crate::{
    model::{IncidentKind, Seconds, Target, Watch},
    output::Row,
};

#[derive(Clone, Debug, Default, Serialize)]
pub struct TargetFields {
    /// Its kind and address together.
    target: String,
    email: Option<String>,
    webhook: Option<String>,
    notify_exec: Option<String>,
}

impl From<&Target> for TargetFields {
    fn from(target: &Target) -> Self {
        let Target { email, webhook, notify_exec, .. } = target.without_secret();
        Self { target: target.to_string(), email, webhook, notify_exec }
    }
}

#[derive(Clone, Debug, Default, Serialize)]
pub struct WatchRow {
    queue: Option<String>,
    service: Option<String>,
    on: Vec<IncidentKind>,
    every_seconds: Seconds,
    #[serde(flatten)]
    target: TargetFields,
}

impl Row for WatchRow {
    const COLUMNS: &[&str] = &["queue?", "service?", "on", "every_seconds", "target"];
    const ID: &str = "target";
}

impl From<&Watch> for WatchRow {
    fn from(watch: &Watch) -> Self {
        let (queue, service) = watch.subject.parts();
        Self {
            queue,
            service,
            on: watch.on.clone(),
            every_seconds: Seconds(watch.every),
            target: (&watch.target).into(),
        }
    }
}
