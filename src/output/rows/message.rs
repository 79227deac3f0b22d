use base64::prelude::{BASE64_STANDARD, Engine};
use serde::Serialize;

use crate::{
    inspect::overview::MessageOverview,
    model::{
        HistoryEntry, HistoryKind, Message, MessageId, NOTICES_QUEUE, Notice, Priority, Record, RouteFields, Seconds,
        State, Timestamp,
    },
    output::Row,
};

/// Bytes as text, and exactly as base64 if they are not UTF-8.
pub fn text_and_base64(bytes: Vec<u8>) -> (String, Option<String>) {
    match String::from_utf8(bytes) {
        Ok(text) => (text, None),
        Err(raw) => {
            (String::from_utf8_lossy(raw.as_bytes()).into_owned(), Some(BASE64_STANDARD.encode(raw.as_bytes())))
        }
    }
}

#[derive(Clone, Debug, Default, Serialize)]
pub struct MessageRow {
    pub id: MessageId,
    pub queue: String,
    pub state: State,
    pub key: Option<String>,
    #[serde(rename = "type")]
    pub kind: Option<String>,
    pub priority: Priority,
    pub payload: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub payload_base64: Option<String>,
    pub result: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub result_base64: Option<String>,
    pub attempts: u32,
    pub error: Option<String>,
    pub exit_code: Option<i32>,
    pub package: Option<MessageId>,
    pub row: Option<i64>,
    pub enqueued_at: Timestamp,
    pub started_at: Option<Timestamp>,
    pub finished_at: Option<Timestamp>,
    pub run_at: Option<Timestamp>,
    pub dedup: Option<String>,
    pub time_limit_seconds: Option<Seconds>,
    #[serde(flatten)]
    pub route: RouteFields,
    pub routed_by: Option<String>,
    pub after: Vec<MessageId>,
    pub after_package: Option<MessageId>,
    pub always: bool,
    pub expires_seconds: Option<Seconds>,
    /// Part of the latest attempt's stdout or stderr was not kept.
    pub output_cut: bool,
    /// The run that it is a step of, and its schedule.
    pub run: Option<MessageId>,
    pub schedule: Option<String>,
}

impl Row for MessageRow {
    const COLUMNS: &[&str] =
        &["id", "queue", "state", "key?", "payload", "error?", "attempts?", "type?", "enqueued_at?"];
    const JSON_ONLY: &[&str] = &["output_cut", "run", "schedule"];

    fn blank() -> Self {
        Self { payload_base64: Some(String::new()), result_base64: Some(String::new()), ..Self::default() }
    }

    fn write_id(&self, to: &mut dyn std::io::Write) -> std::io::Result<()> {
        writeln!(to, "{}", self.id)
    }
}

impl From<Record> for MessageRow {
    fn from(record: Record) -> Self {
        let run = record.message.run_number();
        let Message { slot, header } = record.message;
        let extra = header.extra.map(|extra| *extra).unwrap_or_default();
        let is_notice = record.queue == NOTICES_QUEUE;
        let (payload, payload_base64) =
            text_and_base64(if is_notice { Notice::without_secret(record.payload) } else { record.payload });
        let (result, result_base64) = record.result.map(text_and_base64).unzip();
        Self {
            id: slot.id,
            queue: record.queue,
            state: record.state,
            key: header.key,
            kind: header.kind,
            priority: slot.priority,
            payload,
            payload_base64,
            result,
            result_base64: result_base64.flatten(),
            attempts: slot.attempts,
            error: record.error,
            exit_code: slot.exit_code,
            package: header.package,
            row: header.row,
            enqueued_at: header.enqueued_at,
            started_at: slot.started_at,
            finished_at: slot.finished_at,
            run_at: slot.due,
            dedup: header.dedup,
            time_limit_seconds: extra.time_limit.map(Seconds),
            route: RouteFields(extra.route),
            routed_by: extra.routed_by,
            after: extra.after.ids,
            after_package: extra.after.package,
            always: extra.after.always,
            expires_seconds: extra.expires.map(Seconds),
            output_cut: record.cuts.iter().any(Option::is_some),
            run,
            schedule: extra.schedule.map(|mark| mark.name),
        }
    }
}

#[derive(Clone, Debug, Default, Serialize)]
pub struct HistoryRow {
    attempt: Option<u32>,
    outcome: HistoryKind,
    at: Timestamp,
    duration_seconds: Option<Seconds>,
    error: Option<String>,
    by: Option<String>,
    old_payload: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    old_payload_base64: Option<String>,
    exit_code: Option<i32>,
}

#[derive(Clone, Debug, Default, Serialize)]
pub struct MessageDetails {
    #[serde(flatten)]
    message: MessageRow,
    /// A submitted command's arguments.
    command: Option<Vec<String>>,
    dir: Option<String>,
    /// Only the names, since the values may be secrets.
    env: Option<Vec<String>>,
    history: Vec<HistoryRow>,
    /// The message that this is a copy of, with the queue and the error that it had then.
    requeued_from: Option<MessageId>,
    original_queue: Option<String>,
    original_error: Option<String>,
    /// Its own latest copy.
    pub requeued_as: Option<MessageId>,
}

impl Row for MessageDetails {
    const COLUMNS: &[&str] = MessageRow::COLUMNS;
    const ID: &str = "id";
    const JSON_ONLY: &[&str] = MessageRow::JSON_ONLY;

    fn blank() -> Self {
        Self { message: MessageRow::blank(), ..Self::default() }
    }
}

impl From<HistoryEntry> for HistoryRow {
    fn from(entry: HistoryEntry) -> Self {
        let row = Self {
            attempt: entry.attempt,
            outcome: entry.kind,
            at: entry.started_at.unwrap_or(entry.at),
            duration_seconds: entry.started_at.map(|started| Seconds(entry.at.since(started))),
            exit_code: entry.exit_code,
            ..Self::default()
        };
        if entry.kind != HistoryKind::Edited {
            return Self { error: entry.note, ..row };
        }
        let (old_payload, old_payload_base64) = text_and_base64(entry.data);
        Self { by: entry.note, old_payload: Some(old_payload), old_payload_base64, ..row }
    }
}

impl From<MessageOverview> for MessageDetails {
    fn from(MessageOverview { record, history }: MessageOverview) -> Self {
        let command = record.message.header.command().cloned();
        let original = record.message.header.extra.as_ref().and_then(|extra| extra.requeued_from.clone());
        Self {
            requeued_from: original.as_ref().map(|original| original.id),
            original_queue: original.as_ref().map(|original| original.queue.clone()),
            original_error: original.and_then(|original| original.error),
            requeued_as: None,
            history: history.into_iter().map(HistoryRow::from).collect(),
            command: command.as_ref().map(|command| command.args.iter().map(|arg| arg.lossy()).collect()),
            dir: command.as_ref().map(|command| command.dir.lossy()),
            env: command.map(|command| command.env.into_iter().map(|(name, _)| name).collect()),
            message: record.into(),
        }
    }
}
