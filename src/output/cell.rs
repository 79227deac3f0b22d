//! Turns a JSON field into text, for scripts or for people.

use std::borrow::Cow;

use serde_json::{Map, Value};

use super::terminal::Tone;
use crate::{
    model::{OutputLimit, Span, Status, text},
    sys::clock,
};

/// A row's fields by name, in order. Every format is derived from them.
pub type Fields = Map<String, Value>;

/// A value for scripts: a string as it is, nothing for null, and JSON for the rest.
pub fn plain(value: &Value) -> Cow<'_, str> {
    match value {
        Value::Null => "".into(),
        Value::String(text) => text.into(),
        other => other.to_string().into(),
    }
}

const MAX_OUTPUT: &str = "max_output_bytes";

/// A value for people, in at most `limit` characters that are safe for a terminal. The field's
/// name tells durations and times from other values.
pub fn readable(name: &str, value: &Value, limit: usize) -> String {
    let is_time = name == "at" || name.ends_with("_at") || name.ends_with("_on");
    let text: Cow<str> = match value {
        Value::Bool(yes) => if *yes { "yes" } else { "no" }.into(),
        Value::Number(bytes) if name == MAX_OUTPUT => {
            let bytes = bytes.to_string();
            bytes.parse::<OutputLimit>().map_or(bytes, |limit| limit.to_string()).into()
        }
        Value::Number(seconds) if name.ends_with("_seconds") => {
            Span((seconds.as_f64().unwrap_or_default() * 1000.0).round() as i64).rough().into()
        }
        Value::String(text) if is_time => text.parse().map_or(text.into(), |time| clock::local(time).into()),
        Value::Array(items) if name != "extra" => items.iter().map(plain).collect::<Vec<_>>().join(", ").into(),
        Value::Object(pairs) if name != "extra" => {
            pairs.iter().map(|(name, value)| format!("{name}={}", plain(value))).collect::<Vec<_>>().join(", ").into()
        }
        other => plain(other),
    };
    text::escape(&text::shorten(text.trim_end_matches('\n'), limit)).into_owned()
}

/// A queue's status for people. One with failed messages must not pass for healthy.
pub fn status_word(status: Status, failed: i64) -> &'static str {
    let looks_healthy = matches!(status, Status::Ready | Status::Running | Status::Worker);
    if looks_healthy && failed > 0 { "errors" } else { status.word() }
}

pub fn label(name: &str) -> String {
    let unit = if name == MAX_OUTPUT { "_bytes" } else { "_seconds" };
    name.trim_end_matches(unit).replace('_', " ")
}

/// The colour that draws the eye to a field's value.
pub fn tone(name: &str, text: &str) -> Option<Tone> {
    match (name, text) {
        ("failed" | "held_lanes" | "errors", "0") => None,
        ("failed" | "held_lanes" | "errors", _) => Some(Tone::Bad),
        ("status" | "state" | "thread_status" | "event" | "outcome", _) => match text {
            "failed" | "hold" | "error" | "errors" | "crashed" | "threshold" | "firing" => Some(Tone::Bad),
            "stopped" | "stopping" | "offline" | "scheduled" | "worker" | "retry" | "interrupted" => {
                Some(Tone::Caution)
            }
            "running" | "done" | "recovered" | "ok" => Some(Tone::Good),
            _ => None,
        },
        _ => None,
    }
}
