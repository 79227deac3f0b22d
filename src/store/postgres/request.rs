//! A statement with parameters that it owns, so that it can wait to be sent with others.

use serde::Serialize;
use tokio_postgres::types::{ToSql, Type};

use crate::{
    model::{
        Band, ClaimId, ConfigEntry, ConfigKey, Document, Durability, LogPosition, MessageId, Priority, QueueId,
        Timestamp, WorkerId,
    },
    store::encoding,
};

pub struct Request {
    pub sql: &'static str,
    pub params: Vec<Param>,
}

pub struct Param {
    pub value: Box<dyn ToSql + Sync>,
    pub kind: Type,
}

pub trait IntoParam {
    fn into_param(self) -> Param;
}

/// A value of one column. Every number is a bigint.
pub trait Scalar {
    type Stored: ToSql + Sync + 'static;
    /// Its type, and that of an array of it.
    const KINDS: (Type, Type);

    fn stored(self) -> Option<Self::Stored>;
}

impl<T: Scalar> IntoParam for T {
    fn into_param(self) -> Param {
        Param { value: Box::new(self.stored()), kind: T::KINDS.0 }
    }
}

impl IntoParam for Param {
    fn into_param(self) -> Param {
        self
    }
}

/// One column of many rows, for `unnest`.
pub fn column<'a, Row: 'a, T: Scalar>(rows: impl IntoIterator<Item = &'a Row>, value: impl Fn(&'a Row) -> T) -> Param {
    let values: Vec<_> = rows.into_iter().map(|row| value(row).stored()).collect();
    Param { value: Box::new(values), kind: T::KINDS.1 }
}

impl<T: Scalar> Scalar for Option<T> {
    type Stored = T::Stored;
    const KINDS: (Type, Type) = T::KINDS;

    fn stored(self) -> Option<T::Stored> {
        self?.stored()
    }
}

macro_rules! scalars {
    ($stored:ty, $kinds:expr; $($type:ty => $convert:expr),* $(,)?) => {$(
        impl Scalar for $type {
            type Stored = $stored;
            const KINDS: (Type, Type) = $kinds;

            fn stored(self) -> Option<$stored> {
                let convert: fn($type) -> $stored = $convert;
                Some(convert(self))
            }
        }
    )*};
}

scalars!(i64, (Type::INT8, Type::INT8_ARRAY);
    i64 => |number| number,
    i32 => i64::from,
    u32 => i64::from,
    usize => encoding::limit,
    Band => |band| band as i64,
    Priority => |priority| encoding::priority_number(priority) as i64,
    Timestamp => |time| time.0,
    MessageId => |id| id.0,
    QueueId => |id| id.0,
    WorkerId => |id| id.0,
    ClaimId => |id| id.0,
    LogPosition => |position| position.0,
);
scalars!(bool, (Type::BOOL, Type::BOOL_ARRAY); bool => |flag| flag);
scalars!(String, (Type::TEXT, Type::TEXT_ARRAY); String => |text| text, &str => str::to_owned);
scalars!(Vec<u8>, (Type::BYTEA, Type::BYTEA_ARRAY); &[u8] => <[u8]>::to_vec);

/// The model's types are plain data, which cannot fail to be encoded.
pub fn json(value: &impl Serialize) -> String {
    serde_json::to_string(value).unwrap_or_default()
}

/// A statement whose parameters are the kind, name and body of the document that sets `durability` to `normal`.
pub fn with_normal_durability(sql: &'static str) -> Request {
    let key = ConfigKey::Durability.word();
    let entry = ConfigEntry { key: key.to_owned(), value: Durability::Normal.to_string() };
    request!(sql, ConfigEntry::KIND, key, json(&entry))
}
