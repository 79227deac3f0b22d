//! Reads the model's types from rows.

use anyhow::{Context, Result};
use serde::de::DeserializeOwned;
use tokio_postgres::Row;

use crate::{
    model::{
        Band, Checksum, ClaimId, Delivery, Header, HistoryEntry, Lane, Message, MessageId, Prerequisite, QueueId,
        RareOptions, Slot, Timestamp,
    },
    store::encoding::{self, PRIORITIES, Rare},
};

/// What `{slot}` stands for in a query, and [`slot`] reads.
pub const SLOT_COLUMNS: [&str; 15] = [
    "s.queue",
    "s.band",
    "s.id",
    "priority",
    "due",
    "attempts",
    "started_at",
    "finished_at",
    "exit_code",
    "claim",
    "failures",
    "first_failure",
    "crashes",
    "cancel",
    "rare",
];

/// What `{header}` stands for in a query, and [`header`] reads.
const HEADER_COLUMNS: [&str; 8] = ["key", "type", "enqueued_at", "package", "\"row\"", "dedup", "extra", "checksum"];

/// What `{summary}` stands for in a query.
const SUMMARY_COLUMNS: [&str; 7] = ["s.queue", "version", "counts", "floors", "paused_on", "state", "claims"];

pub fn render(query: &str) -> String {
    encoding::render(query, &[("slot", &SLOT_COLUMNS), ("header", &HEADER_COLUMNS), ("summary", &SUMMARY_COLUMNS)])
}

pub fn time(row: &Row, column: usize) -> Result<Option<Timestamp>> {
    Ok(row.try_get::<_, Option<i64>>(column)?.map(Timestamp))
}

pub fn id(row: &Row, column: usize) -> Result<Option<MessageId>> {
    Ok(row.try_get::<_, Option<i64>>(column)?.map(MessageId))
}

pub fn small<T: TryFrom<i64, Error = std::num::TryFromIntError>>(row: &Row, column: usize) -> Result<Option<T>> {
    Ok(row.try_get::<_, Option<i64>>(column)?.map(T::try_from).transpose()?)
}

pub fn json<T: DeserializeOwned>(row: &Row, column: usize) -> Result<Option<T>> {
    Ok(row.try_get::<_, Option<&str>>(column)?.map(serde_json::from_str).transpose()?)
}

pub fn band(row: &Row, column: usize) -> Result<Band> {
    encoding::band_numbered(row.try_get(column)?).context("a band is unknown")
}

pub fn slot(row: &Row) -> Result<Slot> {
    let rare @ Rare { waits, deferral, .. } = json(row, 14)?.unwrap_or_default();
    Ok(Slot {
        queue: QueueId(row.try_get(0)?),
        band: band(row, 1)?,
        id: MessageId(row.try_get(2)?),
        priority: *small(row, 3)?.and_then(|number: usize| PRIORITIES.get(number)).context("a priority is unknown")?,
        due: time(row, 4)?,
        attempts: small(row, 5)?.unwrap_or(0),
        started_at: time(row, 6)?,
        finished_at: time(row, 7)?,
        exit_code: small(row, 8)?,
        claim: row.try_get::<_, Option<i64>>(9)?.map(ClaimId),
        failures: small(row, 10)?.unwrap_or(0),
        first_failure: time(row, 11)?,
        crashes: rare.crashes(small(row, 12)?),
        cancel_requested: row.try_get(13)?,
        waits,
        deferral,
    })
}

fn header(row: &Row, first: usize) -> Result<Header> {
    Ok(Header {
        key: row.try_get(first)?,
        kind: row.try_get(first + 1)?,
        enqueued_at: Timestamp(row.try_get(first + 2)?),
        package: id(row, first + 3)?,
        row: row.try_get(first + 4)?,
        dedup: row.try_get(first + 5)?,
        extra: row.try_get::<_, Option<&str>>(first + 6)?.map(|json| RareOptions::from_stored(json.as_bytes())),
        checksum: row.try_get::<_, Option<i64>>(first + 7)?.map(Checksum),
    })
}

/// A row of `with_contents.sql`.
pub fn delivery(row: &Row) -> Result<Delivery> {
    content(slot(row)?, row, SLOT_COLUMNS.len())
}

/// Completes a slot with the header that starts at the column `first`, and the payload after that.
pub fn content(slot: Slot, row: &Row, first: usize) -> Result<Delivery> {
    let message = Message { slot, header: header(row, first)? };
    Ok(Delivery { message, payload: row.try_get(first + HEADER_COLUMNS.len())? })
}

/// `None` where the row's first four columns are NULL.
pub fn lane(row: &Row) -> Result<Option<Lane>> {
    let Some(head) = id(row, 0)? else { return Ok(None) };
    Ok(Some(Lane { head, size: row.try_get(1)?, followers: row.try_get(2)?, floor: MessageId(row.try_get(3)?) }))
}

pub fn prerequisite(row: &Row) -> Result<Prerequisite> {
    Ok(encoding::prerequisite_of(row.try_get(0)?, MessageId(row.try_get(1)?)))
}

pub fn history(row: &Row) -> Result<HistoryEntry> {
    Ok(HistoryEntry {
        kind: row.try_get::<_, &str>(0)?.parse().map_err(anyhow::Error::msg)?,
        attempt: small(row, 1)?,
        started_at: time(row, 2)?,
        at: Timestamp(row.try_get(3)?),
        exit_code: small(row, 4)?,
        note: row.try_get::<_, Option<Vec<u8>>>(5)?.map(String::from_utf8).transpose()?,
        stderr: row.try_get(6)?,
        data: row.try_get(7)?,
        layout: json(row, 8)?.unwrap_or_default(),
    })
}
