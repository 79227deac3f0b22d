//! Turns PostgreSQL's values, as text, into cells, and cells into constants that it reads back.

use super::{arrays, db::literal, scalar::Scalar};
use crate::{
    model::ColumnFormat,
    pipeline::values::{self, Affinity, Cell},
};

/// How a column's text is read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Single(Scalar),
    /// It is published as JSON.
    Array(Scalar),
}

impl Kind {
    pub const TEXT: Self = Self::Single(Scalar::Text);
    pub const JSON: Self = Self::Single(Scalar::Json);

    /// `element` is the type of an array's elements.
    pub fn of(type_name: &str, element: Option<&str>) -> Self {
        element.map_or(Self::Single(Scalar::of(type_name)), |element| Self::Array(Scalar::of(element)))
    }

    fn published_as(self) -> Scalar {
        match self {
            Self::Single(scalar) => scalar,
            Self::Array(_) => Scalar::Json,
        }
    }

    pub fn affinity(self) -> Affinity {
        self.published_as().affinity()
    }

    pub fn format(self) -> Option<ColumnFormat> {
        self.published_as().format()
    }

    pub fn cell(self, text: Option<&str>) -> Cell {
        match (self, text) {
            (Self::Array(element), Some(text)) => {
                Cell::Text(arrays::to_json(text, element).unwrap_or_else(|| text.into()))
            }
            _ => self.published_as().cell(text),
        }
    }

    /// The text from which the server reads a cell back. `None` is a NULL.
    pub fn text(self, cell: &Cell) -> Option<String> {
        match (self, cell) {
            (_, Cell::Null) => None,
            (Self::Array(element), Cell::Text(json)) => arrays::from_json(json, element).or_else(|| Some(json.clone())),
            (_, Cell::Blob(bytes)) => Some(format!(r"\x{}", values::hex(bytes))),
            (_, other) => Some(other.to_string()),
        }
    }
}

/// A constant with no type of its own, which takes that of the column that it meets.
pub fn constant(cell: &Cell) -> String {
    // No value of PostgreSQL's has a NUL, and no statement can.
    Kind::TEXT.text(cell).filter(|text| !text.contains('\0')).map_or("NULL".to_owned(), |text| literal(&text))
}
