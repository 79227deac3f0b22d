//! Turns the text of a single value into a cell.

use serde_json::value::RawValue;

use crate::{
    model::ColumnFormat,
    pipeline::values::{Affinity, Cell},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scalar {
    Integer,
    /// It stays text unless it is a small whole number, so that it keeps every digit.
    Decimal,
    Float,
    Bool,
    Json,
    Bytes,
    Timestamp,
    /// Text, with semicolons between the elements of an array.
    Box,
    Text,
}

impl Scalar {
    pub fn of(type_name: &str) -> Self {
        match type_name {
            "int2" | "int4" | "int8" | "oid" => Self::Integer,
            "numeric" => Self::Decimal,
            "float4" | "float8" => Self::Float,
            "bool" => Self::Bool,
            "json" | "jsonb" => Self::Json,
            "bytea" => Self::Bytes,
            "timestamp" | "timestamptz" => Self::Timestamp,
            "box" => Self::Box,
            _ => Self::Text,
        }
    }

    /// What stands between such values in an array.
    pub fn delimiter(self) -> char {
        if self == Self::Box { ';' } else { ',' }
    }

    pub fn affinity(self) -> Affinity {
        match self {
            Self::Integer | Self::Decimal | Self::Bool => Affinity::Numeric,
            Self::Float => Affinity::Real,
            Self::Bytes => Affinity::Blob,
            Self::Json | Self::Timestamp | Self::Box | Self::Text => Affinity::Text,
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
            Self::Box | Self::Text => None,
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
