//! How the model's types are written in columns.

use rusqlite::types::{Assign, FromSql, FromSqlError, FromSqlResult, ToSql, ValueRef};
use serde::{Serialize, de::DeserializeOwned};

use crate::model::{Band, HistoryKind, Priority, Timestamp, Trouble};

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

numbered!(Band, Band::ALL);
numbered!(Priority, [Priority::Critical, Priority::High, Priority::Normal, Priority::Low]);
numbered!(Trouble, [Trouble::None, Trouble::Retrying, Trouble::Failed]);

impl ToSql for Timestamp {
    fn to_sql(&self, to: Assign) -> rusqlite::Result<()> {
        self.0.to_sql(to)
    }
}

impl FromSql for Timestamp {
    fn column_result(value: ValueRef) -> FromSqlResult<Self> {
        value.as_i64().map(Self)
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
pub(super) struct Json<T>(pub T);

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
