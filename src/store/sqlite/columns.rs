//! How the model's types are written in columns.

use rusqlite::{
    Row,
    types::{Assign, FromSql, FromSqlError, FromSqlResult, ToSql, ValueRef},
};
use serde::{Serialize, de::DeserializeOwned};

use crate::{
    model::{
        Band, Checksum, ClaimId, Header, HistoryEntry, HistoryKind, Lane, LogPosition, MessageId, Prerequisite,
        Priority, QueueId, RareOptions, Slot, Timestamp, Trouble, WorkerId,
    },
    store::encoding::{self, PRIORITIES, Rare},
};

/// What `{slot}` stands for in a query, and [`read_slot`] reads.
pub const SLOT_COLUMNS: [&str; 15] = [
    "s.queue",
    "band",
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

/// What `{header}` stands for in a query, and [`read_header`] reads.
pub const HEADER_COLUMNS: [&str; 7] = ["key", "type", "enqueued_at", "package", "row", "dedup", "extra"];

/// A cell of any type, with a number as its digits. `None` is NULL.
pub fn as_bytes(value: ValueRef) -> Option<Vec<u8>> {
    match value {
        ValueRef::Null => None,
        ValueRef::Integer(number) => Some(number.to_string().into_bytes()),
        ValueRef::Real(number) => Some(format!("{number:?}").into_bytes()),
        ValueRef::Text(bytes) | ValueRef::Blob(bytes) => Some(bytes.to_vec()),
    }
}

pub fn read_rare(row: &Row, column: usize) -> rusqlite::Result<Rare> {
    Ok(row.get::<_, Option<Json<Rare>>>(column)?.map(|rare| rare.0).unwrap_or_default())
}

pub fn read_prerequisite(row: &Row) -> rusqlite::Result<Prerequisite> {
    Ok(encoding::prerequisite_of(row.get(0)?, row.get(1)?))
}

/// A new message's slot leaves most columns NULL.
pub fn read_slot(row: &Row) -> rusqlite::Result<Slot> {
    let rare @ Rare { waits, deferral, .. } = read_rare(row, 14)?;
    Ok(Slot {
        waits,
        deferral,
        queue: row.get(0)?,
        band: row.get(1)?,
        id: row.get(2)?,
        priority: row.get(3)?,
        due: row.get(4)?,
        attempts: row.get::<_, Option<_>>(5)?.unwrap_or(0),
        started_at: row.get(6)?,
        finished_at: row.get(7)?,
        exit_code: row.get(8)?,
        claim: row.get(9)?,
        failures: row.get::<_, Option<_>>(10)?.unwrap_or(0),
        first_failure: row.get(11)?,
        crashes: rare.crashes(row.get(12)?),
        cancel_requested: row.get::<_, Option<_>>(13)?.unwrap_or(false),
    })
}

pub fn read_header(row: &Row, first: usize) -> rusqlite::Result<Header> {
    Ok(Header {
        key: row.get(first)?,
        kind: row.get(first + 1)?,
        enqueued_at: row.get(first + 2)?,
        package: row.get(first + 3)?,
        row: row.get(first + 4)?,
        dedup: row.get(first + 5)?,
        extra: row.get_ref(first + 6)?.as_bytes_or_null()?.map(RareOptions::from_stored),
        checksum: None,
    })
}

pub fn read_lane(row: &Row) -> rusqlite::Result<Lane> {
    Ok(Lane { head: row.get(0)?, size: row.get(1)?, followers: row.get(2)?, floor: row.get(3)? })
}

pub fn read_history(row: &Row) -> rusqlite::Result<HistoryEntry> {
    Ok(HistoryEntry {
        kind: row.get(0)?,
        attempt: row.get(1)?,
        started_at: row.get(2)?,
        at: row.get(3)?,
        exit_code: row.get(4)?,
        note: row.get(5)?,
        stderr: row.get(6)?,
        data: row.get(7)?,
        layout: row.get::<_, Option<Json<_>>>(8)?.map(|layout| layout.0).unwrap_or_default(),
    })
}

/// Stores each value as its position in a list, which is part of the file format.
macro_rules! numbered {
    ($type:ty, $values:expr) => {
        impl ToSql for $type {
            fn to_sql(&self, to: Assign) -> rusqlite::Result<()> {
                $values.iter().position(|value| value == self).map(|index| index as i64).into_sql(to)
            }
        }

        impl FromSql for $type {
            fn column_result(value: ValueRef) -> FromSqlResult<Self> {
                let number = value.as_i64()?;
                let found = usize::try_from(number).ok().and_then(|index| $values.get(index).copied());
                found.ok_or(FromSqlError::OutOfRange(number))
            }
        }
    };
}

numbered!(Priority, PRIORITIES);
numbered!(Trouble, [Trouble::None, Trouble::Retrying, Trouble::Failed]);

/// Stores a type that wraps an `i64` as that number.
macro_rules! integers {
    ($($type:ty),*) => {$(
        impl ToSql for $type {
            fn to_sql(&self, to: Assign) -> rusqlite::Result<()> {
                self.0.to_sql(to)
            }
        }

        impl FromSql for $type {
            fn column_result(value: ValueRef) -> FromSqlResult<Self> {
                value.as_i64().map(Self)
            }
        }
    )*};
}

integers!(Timestamp, MessageId, QueueId, WorkerId, ClaimId, LogPosition, Checksum);

impl ToSql for Band {
    fn to_sql(&self, to: Assign) -> rusqlite::Result<()> {
        (*self as i64).to_sql(to)
    }
}

impl FromSql for Band {
    fn column_result(value: ValueRef) -> FromSqlResult<Self> {
        let number = value.as_i64()?;
        encoding::band_numbered(number).ok_or(FromSqlError::OutOfRange(number))
    }
}

impl ToSql for HistoryKind {
    fn to_sql(&self, to: Assign) -> rusqlite::Result<()> {
        self.word().to_sql(to)
    }
}

impl FromSql for HistoryKind {
    fn column_result(value: ValueRef) -> FromSqlResult<Self> {
        value.as_str()?.parse().map_err(|error: String| FromSqlError::Other(error.into()))
    }
}

/// A value in a column of JSON text.
pub struct Json<T>(pub T);

impl<T: Serialize> ToSql for Json<T> {
    fn to_sql(&self, to: Assign) -> rusqlite::Result<()> {
        let text = serde_json::to_string(&self.0);
        text.map_err(|error| rusqlite::Error::ToSqlConversionFailure(error.into()))?.to_sql(to)
    }
}

impl<T: DeserializeOwned> FromSql for Json<T> {
    fn column_result(value: ValueRef) -> FromSqlResult<Self> {
        serde_json::from_slice(value.as_bytes()?).map(Self).map_err(|error| FromSqlError::Other(error.into()))
    }
}
