//! Writes messages as a table for a spreadsheet: each payload's own columns, with what became of it.

use std::{borrow::Cow, collections::HashMap};

use crate::{
    engine::browse::{self, Results},
    model::{
        Error, Filter, MessageId, Result, Walk,
        fields::{self, Members},
    },
    output::Output,
    store::Store,
};

const OUTCOME: [&str; 4] = ["message_id", "state", "result", "error"];
const MAX_COLUMNS: usize = 16_384;

/// A payload that is no JSON object is one column, named `payload`.
fn cells(payload: &[u8]) -> Vec<(Cow<'_, str>, Cow<'_, str>)> {
    let text = |value: &'_ serde_json::value::RawValue| value.get() != "null";
    match Members::parse(payload) {
        Some(members) => members
            .0
            .into_iter()
            .map(|(name, value)| (name, if text(value) { fields::text_of(value) } else { "".into() }))
            .collect(),
        None => vec![("payload".into(), String::from_utf8_lossy(payload))],
    }
}

/// Reads the messages twice, since the header must name the columns of them all.
pub fn write(out: &mut Output, store: &Store, filter: &Filter, walk: Walk, limit: usize) -> Result<()> {
    let mut positions = HashMap::new();
    let mut header = Vec::new();
    let mut last = MessageId::ZERO;
    browse::each_record_along(store, filter, walk, Results::Needless, limit, |record| {
        last = last.max(record.message.id());
        for (name, _) in cells(&record.payload) {
            if !positions.contains_key(&*name) {
                positions.insert(name.to_string(), header.len());
                header.push(name.into_owned());
            }
        }
        let too_many = Error::usage(format!("the payloads have more than {MAX_COLUMNS} different fields"))
            .hint("leave --expand out");
        if header.len() > MAX_COLUMNS { Err(too_many) } else { Ok(()) }
    })?;
    let own = header.len();
    for name in OUTCOME {
        let mut name = name.to_owned();
        while header.iter().any(|taken| taken.eq_ignore_ascii_case(&name)) {
            name.insert_str(0, "qlane_");
        }
        header.push(name);
    }
    out.csv_row(header.iter().map(String::as_str))?;
    // A message that has arrived since must not use up the limit.
    let walk = if walk == Walk::NEWEST_FIRST { Walk::Before(MessageId(last.0.saturating_add(1))) } else { walk };
    browse::each_record_along(store, filter, walk, Results::Needed, limit, |record| {
        if record.message.id() > last {
            return Ok(());
        }
        let mut row = vec![Cow::from(""); own];
        for (name, value) in cells(&record.payload) {
            if let Some(position) = positions.get(&*name) {
                row[*position] = value;
            }
        }
        let result = String::from_utf8_lossy(record.result.as_deref().unwrap_or_default());
        let (id, error) = (record.message.id().to_string(), record.error.as_deref().unwrap_or_default());
        row.extend([id.as_str(), record.state.word(), result.trim_end_matches(['\r', '\n']), error].map(Cow::from));
        out.csv_row(row.into_iter())
    })
}
