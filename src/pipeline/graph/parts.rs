//! A snapshot as the nested fields that subscribers see.

use serde::{Serialize, Serializer, ser::Error as _};
use serde_json::value::RawValue;

use crate::{
    model::ColumnFormat,
    pipeline::values::{Cell, Snapshot},
};

/// The value of one field.
pub enum Part<'a> {
    Cell(&'a Cell),
    /// A cell whose text is JSON. Any other value in it is published as it is.
    Json(&'a Cell),
    Bool(bool),
    /// The row that a lookup found.
    Row(Row<'a>),
    Rows(Vec<Row<'a>>),
}

#[derive(Clone, Copy)]
pub struct Row<'a> {
    snapshot: &'a Snapshot,
    node: usize,
    index: usize,
}

impl<'a> Part<'a> {
    /// The fields of a whole instance.
    pub fn of_root(snapshot: &'a Snapshot) -> impl Iterator<Item = (&'a str, Self)> {
        Row { snapshot, node: 0, index: 0 }.fields()
    }

    pub fn of_cell(cell: &'a Cell, format: Option<&ColumnFormat>) -> Self {
        match format {
            None => Self::Cell(cell),
            Some(ColumnFormat::Json) => Self::Json(cell),
            Some(ColumnFormat::Bool) => truth(cell).map_or(Self::Cell(cell), Self::Bool),
        }
    }
}

fn truth(cell: &Cell) -> Option<bool> {
    match cell {
        Cell::Integer(number) => Some(*number != 0),
        Cell::Real(number) => Some(*number != 0.0),
        Cell::Text(text) => match text.to_ascii_lowercase().as_str() {
            "1" | "t" | "true" => Some(true),
            "0" | "f" | "false" => Some(false),
            _ => None,
        },
        Cell::Null | Cell::Blob(_) => None,
    }
}

impl<'a> Row<'a> {
    /// Its columns, and then what it includes.
    pub fn fields(self) -> impl Iterator<Item = (&'a str, Part<'a>)> {
        let Snapshot { headings, rows, .. } = self.snapshot;
        let cells = rows.get(self.node).and_then(|rows| rows.get(self.index));
        let columns = headings.get(self.node).zip(cells).into_iter().flat_map(|(heading, cells)| {
            heading.names().zip(cells).map(|(name, cell)| (name, Part::of_cell(cell, heading.formats.get(name))))
        });
        let below =
            headings.iter().enumerate().skip(self.node + 1).filter(move |(_, heading)| heading.under == self.node);
        columns
            .chain(below.map(move |(node, heading)| (heading.table.as_str(), self.included(node, heading.is_lookup))))
    }

    fn included(self, node: usize, is_lookup: bool) -> Part<'a> {
        let Self { snapshot, index, .. } = self;
        let count = snapshot.rows.get(node).map_or(0, Vec::len);
        let (start, end) = snapshot.spans.get(node).and_then(|spans| spans.get(index)).copied().unwrap_or((0, count));
        let mut rows = (start..end.min(count)).map(|index| Row { snapshot, node, index });
        if is_lookup { rows.next().map_or(Part::Cell(&Cell::Null), Part::Row) } else { Part::Rows(rows.collect()) }
    }
}

impl Serialize for Row<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.fields())
    }
}

impl Serialize for Part<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Json(Cell::Text(text)) => match serde_json::from_str::<&RawValue>(text) {
                Ok(json) => json.serialize(serializer),
                Err(_) => serializer.serialize_str(text),
            },
            Self::Cell(cell) | Self::Json(cell) => JsonCell(cell).serialize(serializer),
            Self::Bool(value) => serializer.serialize_bool(*value),
            Self::Row(row) => row.serialize(serializer),
            Self::Rows(rows) => serializer.collect_seq(rows),
        }
    }
}

/// A cell as subscribers get it in JSON: a BLOB is a base64 string, and an infinity is the number `9e999`.
pub struct JsonCell<'a>(pub &'a Cell);

impl Serialize for JsonCell<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.0 {
            Cell::Blob(_) => serializer.collect_str(self.0),
            Cell::Real(number) if number.is_infinite() => {
                RawValue::from_string(self.0.to_string()).map_err(S::Error::custom)?.serialize(serializer)
            }
            plain => plain.serialize(serializer),
        }
    }
}
