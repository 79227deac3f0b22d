//! How the two ends of a join compare. As with a foreign key, the end that is pointed at decides both the
//! collation and the affinity.

use rusqlite::{
    Row,
    types::{Assign, ToSql, ValueRef},
};

use super::{db::SourceFile, schema::Table};
use crate::{
    model::Result,
    pipeline::{
        source::sql::{ident, joined},
        values::{Affinity, Cell},
    },
};

/// Finds the rows of one table whose columns match given values.
pub struct Matcher {
    /// A condition that an index can serve, with a numbered parameter for each column.
    pub condition: String,
    /// Each column as the other end would see it. No index serves these.
    pub converted: Vec<String>,
    pub is_indexed: bool,
    /// Whether a column may hold a number as text, or the reverse, where [`Self::condition`] would miss it.
    pub has_other_types: bool,
}

impl Matcher {
    /// For the rows that are pointed at.
    pub fn referred(table: &Table, columns: &[String]) -> Result<Self> {
        let mut converted = Vec::new();
        for column in columns {
            let column = table.column(column)?;
            converted.push(match table.key_collation(&column) {
                Some(collation) => format!("{} COLLATE {}", ident(&column), ident(collation)),
                None => ident(&column),
            });
        }
        let is_indexed = columns.iter().any(|column| table.is_indexed_by(column, "binary"));
        Ok(Self { condition: compare(&converted, "=", 0), converted, is_indexed, has_other_types: false })
    }

    /// For the rows that point at `referred` in `target`.
    pub fn referring(
        db: &SourceFile,
        table: &Table,
        columns: &[String],
        target: &Table,
        referred: &[String],
    ) -> Result<Self> {
        let mut terms = Vec::new();
        let mut converted = Vec::new();
        let mut is_indexed = false;
        let mut has_other_types = false;
        for (number, (column, referred)) in (1..).zip(columns.iter().zip(referred)) {
            let column = table.column(column)?;
            let referred = target.column(referred)?;
            let name = ident(&column);
            let collation = target.key_collation(&referred).unwrap_or("binary");
            let collate = format!("COLLATE {}", ident(collation));
            is_indexed |= table.is_indexed_by(&column, collation);
            terms.push(format!("{name} = ?{number} {collate}"));
            if collation.eq_ignore_ascii_case("binary") {
                // Equal bytes are equal under any collation, so this lets the column's own index serve.
                terms.push(format!("{name} = ?{number}"));
            }
            let Some((value, is_other_type)) = conversion(&name, table.affinity(&column), target.affinity(&referred))
            else {
                converted.push(format!("{name} {collate}"));
                continue;
            };
            converted.push(format!("{value} {collate}"));
            // An untyped column seldom holds the other type, and its index tells at once.
            let probe = format!("SELECT 1 FROM {} WHERE {is_other_type} LIMIT 1", ident(table.name()));
            has_other_types |= !table.is_indexed_by(&column, "binary") || !db.all(&probe, [], |_| Ok(()))?.is_empty();
        }
        Ok(Self { condition: terms.join(" AND "), converted, is_indexed, has_other_types })
    }

    /// Whether the rows of these values can be found only by going over the table.
    pub fn needs_pass(&self, values: &[Cell]) -> bool {
        !self.is_indexed
            || (self.has_other_types && values.iter().any(|value| value.to_string().parse::<f64>().is_ok()))
    }

    /// A condition that matches any of `count` sets of values.
    pub fn any_of(&self, count: usize) -> String {
        let row = format!("({})", vec!["?"; self.converted.len()].join(","));
        format!("({}) IN (VALUES {})", self.converted.join(", "), vec![row; count].join(","))
    }
}

/// A column under the affinity of the one that it points at, and a condition for the values that this changes.
fn conversion(name: &str, own: Affinity, target: Affinity) -> Option<(String, String)> {
    match (own, target) {
        (Affinity::Text | Affinity::Blob, Affinity::Numeric | Affinity::Real) => Some((
            format!("iif({name} = CAST({name} AS NUMERIC), CAST({name} AS NUMERIC), {name})"),
            format!("{name} >= '' AND {name} < x''"),
        )),
        (Affinity::Blob, Affinity::Text) => {
            Some((format!("iif({name} < '', CAST({name} AS TEXT), {name})"), format!("{name} < ''")))
        }
        _ => None,
    }
}

/// Compares each expression with a numbered parameter, after the first `skipped` of those.
pub fn compare(expressions: &[String], operator: &str, skipped: usize) -> String {
    joined((skipped + 1..).zip(expressions), " AND ", |(number, sql)| format!("{sql} {operator} ?{number}"))
}

pub fn cells(row: &Row) -> rusqlite::Result<Vec<Cell>> {
    (0..row.as_ref().column_count()).map(|index| row.get_ref(index).map(Cell::from)).collect()
}

#[derive(Clone, Copy)]
pub enum Parameter<'a> {
    Cell(&'a Cell),
    RawText(&'a [u8]),
}

impl ToSql for Parameter<'_> {
    fn to_sql(&self, to: Assign) -> rusqlite::Result<()> {
        match self {
            Self::Cell(cell) => cell.to_sql(to),
            Self::RawText(bytes) => ValueRef::Text(bytes).to_sql(to),
        }
    }
}

/// Each thing that these values may be in the source. A cell holds text that is not UTF-8 as a BLOB, so such a BLOB
/// is tried as both.
pub fn readings<'a>(values: impl IntoIterator<Item = &'a Cell>) -> Vec<Vec<Parameter<'a>>> {
    let mut readings = vec![Vec::new()];
    for value in values {
        let mut as_text = Vec::new();
        if let Cell::Blob(bytes) = value
            && str::from_utf8(bytes).is_err()
        {
            as_text.clone_from(&readings);
            as_text.iter_mut().for_each(|reading| reading.push(Parameter::RawText(bytes)));
        }
        readings.iter_mut().for_each(|reading| reading.push(Parameter::Cell(value)));
        readings.append(&mut as_text);
    }
    readings
}

impl SourceFile {
    /// The rows of the first reading of `values` that has any.
    pub(super) fn rows_for(&self, sql: &str, values: &[Cell]) -> Result<Vec<Vec<Cell>>> {
        for reading in readings(values) {
            let rows = self.all(sql, rusqlite::params_from_iter(reading), cells)?;
            if !rows.is_empty() {
                return Ok(rows);
            }
        }
        Ok(Vec::new())
    }
}
