//! Turns PostgreSQL's values, as text, into cells, and cells into constants that it reads back.

use serde_json::value::RawValue;

use super::db::literal;
use crate::{
    model::ColumnFormat,
    pipeline::values::{self, Affinity, Cell},
};

/// How a column's text is read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Integer,
    /// It stays text unless it is a small whole number, so that it keeps every digit.
    Decimal,
    Float,
    Bool,
    Json,
    Bytes,
    Timestamp,
    Text,
}

impl Kind {
    pub fn of(type_name: &str) -> Self {
        match type_name {
            "int2" | "int4" | "int8" | "oid" => Self::Integer,
            "numeric" => Self::Decimal,
            "float4" | "float8" => Self::Float,
            "bool" => Self::Bool,
            "json" | "jsonb" => Self::Json,
            "bytea" => Self::Bytes,
            "timestamp" | "timestamptz" => Self::Timestamp,
            _ => Self::Text,
        }
    }

    pub fn affinity(self) -> Affinity {
        match self {
            Self::Integer | Self::Decimal | Self::Bool => Affinity::Numeric,
            Self::Float => Affinity::Real,
            Self::Bytes => Affinity::Blob,
            Self::Json | Self::Timestamp | Self::Text => Affinity::Text,
        }
    }

    /// A decimal's digits are a JSON number. NaN is not, and so is published as a string.
    pub fn format(self) -> Option<ColumnFormat> {
        match self {
            Self::Decimal | Self::Json => Some(ColumnFormat::Json),
            Self::Bool => Some(ColumnFormat::Bool),
            _ => None,
        }
    }

    /// Text that does not fit the kind, as when the column's type has just changed, stays text.
    pub fn cell(self, text: Option<&str>) -> Cell {
        let Some(text) = text else { return Cell::Null };
        let read = match self {
            Self::Integer | Self::Decimal => text.parse().ok().map(Cell::Integer),
            Self::Float => text.parse().ok().filter(|number: &f64| number.is_finite()).map(Cell::Real),
            Self::Bool => Some(Cell::Integer((text == "t").into())),
            Self::Json => on_one_line(text).map(Cell::Text),
            Self::Bytes => bytes(text).map(Cell::Blob),
            Self::Timestamp => Some(Cell::Text(iso_8601(text))),
            Self::Text => None,
        };
        read.unwrap_or_else(|| Cell::Text(text.to_owned()))
    }
}

/// In JSON a line end can only be white space. `None` if the text has none, or is not JSON.
fn on_one_line(text: &str) -> Option<String> {
    const LINE_ENDS: [char; 2] = ['\n', '\r'];
    (text.contains(LINE_ENDS) && serde_json::from_str::<&RawValue>(text).is_ok()).then(|| text.replace(LINE_ENDS, " "))
}

fn bytes(text: &str) -> Option<Vec<u8>> {
    let pairs = text.strip_prefix(r"\x")?.as_bytes().chunks(2);
    pairs.map(|pair| u8::from_str_radix(str::from_utf8(pair).ok()?, 16).ok()).collect()
}

/// `infinity` and times BC have no such form, and stay as PostgreSQL writes them.
fn iso_8601(text: &str) -> String {
    if text.ends_with(" BC") {
        return text.to_owned();
    }
    text.replacen(' ', "T", 1).replace("+00", "Z")
}

/// A constant with no type of its own, which takes that of the column that it meets.
pub fn constant(cell: &Cell) -> String {
    match cell {
        Cell::Null => "NULL".to_owned(),
        // No value of PostgreSQL's has a NUL, and no statement can.
        Cell::Text(text) if text.contains('\0') => "NULL".to_owned(),
        Cell::Blob(bytes) => literal(&format!(r"\x{}", values::hex(bytes))),
        other => literal(&other.to_string()),
    }
}
