//! Names the columns of a table, and writes a row as an object with those names.

use foldhash::{HashMap, HashSet};

use super::record::Record;
use crate::model::{Error, Result, text};

struct Column {
    /// Its name as JSON, with the colon, so that it is escaped once and not for every row.
    key: String,
    /// False for one without a name, until it has had a value.
    is_shown: bool,
}

#[derive(Default)]
pub struct Header {
    /// As they were given, up to the last that is not empty.
    pub names: Vec<String>,
    columns: Vec<Column>,
    /// Every name that the file gives, or that has been made up.
    taken: HashSet<String>,
    /// The given names that a column has by now.
    used: HashSet<String>,
    /// For each repeated name, the last number that was put after it.
    last_numbers: HashMap<String, usize>,
}

fn clean(name: &str) -> &str {
    name.trim_matches(|c: char| c.is_whitespace() || c == '\u{feff}')
}

impl Header {
    pub fn new<'a>(given: impl Iterator<Item = &'a str>) -> Self {
        let mut names: Vec<_> = given.map(|name| clean(name).to_owned()).collect();
        let taken = names.iter().cloned().collect();
        let mut header = Self { taken, ..Self::default() };
        for name in &names {
            header.add_column(name);
        }
        names.truncate(names.iter().rposition(|name| !name.is_empty()).map_or(0, |last| last + 1));
        Self { names, ..header }
    }

    fn add_column(&mut self, given: &str) {
        let is_first_use = !given.is_empty() && self.used.insert(given.to_owned());
        let name = if given.is_empty() { format!("column_{}", self.columns.len() + 1) } else { given.to_owned() };
        let mut unique = name.clone();
        // A name that the file gives keeps it, so one that is made up must step aside.
        while !is_first_use && !self.taken.insert(unique.clone()) {
            let number = self.last_numbers.entry(name.clone()).or_insert(1);
            *number += 1;
            unique = format!("{name}_{number}");
        }
        self.columns.push(Column { key: format!("{}:", serde_json::json!(unique)), is_shown: !given.is_empty() });
    }

    /// Adds columns without a name, as far as the row has values.
    pub fn widen_for(&mut self, row: &Record) {
        for _ in self.columns.len()..row.filled_width() {
            self.add_column("");
        }
    }

    /// Shows each column that has a value in this row, from now on.
    pub fn note_values(&mut self, row: &Record) {
        for (column, cell) in self.columns.iter_mut().zip(row.cells()) {
            column.is_shown = column.is_shown || !cell.trim().is_empty();
        }
    }

    /// Whether a row repeats the header, as one does where exports have been joined together.
    pub fn is_repeated_in(&self, row: &Record) -> bool {
        self.names.len() > 1
            && row.len() >= self.names.len()
            && row.cells().zip(&self.names).all(|(cell, name)| clean(cell) == name)
    }

    pub fn write_object(&mut self, row: &Record, json: &mut Vec<u8>) -> Result<()> {
        if row.len() > self.columns.len() && row.filled_width() > self.columns.len() {
            let cells = row.filled_width();
            let columns = text::plural(self.columns.len(), "column");
            return Err(Error::usage(format!("the row has {cells} cells, but the table has {columns}")).hint(
                "put quotes around cells that contain the delimiter, or give --delimiter or --header-row; \
                     if the header lacks a name, replace it with --header-row N --names A,B,C",
            ));
        }
        self.note_values(row);
        json.clear();
        for (index, column) in self.columns.iter().enumerate().filter(|(_, column)| column.is_shown) {
            json.push(if json.is_empty() { b'{' } else { b',' });
            json.extend_from_slice(column.key.as_bytes());
            serde_json::to_writer(&mut *json, row.cell(index)).map_err(anyhow::Error::from)?;
        }
        json.push(b'}');
        Ok(())
    }
}
