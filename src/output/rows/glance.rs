use serde::Serialize;

use super::MessageRow;
use crate::{
    model::{Record, Seconds, State, Timestamp, text},
    output::Row,
};

/// A message as `list` shows it on a terminal.
#[derive(Default, Serialize)]
pub struct GlanceRow {
    #[serde(flatten)]
    message: MessageRow,
    /// Of its latest attempt, so far.
    took_seconds: Option<Seconds>,
    command: Option<String>,
}

impl Row for GlanceRow {
    const COLUMNS: &[&str] = MessageRow::COLUMNS;
}

impl GlanceRow {
    pub fn new(record: Record, now: Timestamp) -> Self {
        let is_command = record.message.header.command().is_some();
        let mut message = MessageRow::from(record);
        // No screen is that wide, and payloads can be large.
        message.payload = text::shorten(&message.payload, 1000).to_string();
        let ended = if message.state == State::Running { Some(now) } else { message.finished_at };
        let took_seconds = message.started_at.zip(ended).map(|(started, ended)| Seconds(ended.since(started)));
        Self { took_seconds, command: is_command.then(|| message.payload.clone()), message }
    }

    pub fn columns(rows: &[Self]) -> Vec<&'static str> {
        if !rows.iter().all(|row| row.command.is_some()) {
            let mut columns = MessageRow::COLUMNS.to_vec();
            columns.insert(columns.len() - 3, "took_seconds?");
            return columns;
        }
        let has_several_queues = rows.windows(2).any(|pair| pair[0].message.queue != pair[1].message.queue);
        let mut columns = vec!["id", "queue", "state", "took_seconds", "command", "error?", "key?", "enqueued_at?"];
        columns.retain(|name| *name != "queue" || has_several_queues);
        columns
    }
}
