//! Writes CSV that is safe to open in a spreadsheet.

use std::borrow::Cow;

use super::{Output, write_failed};
use crate::model::Result;

/// Keeps a spreadsheet from running a cell as a formula.
fn defuse(cell: Cow<str>) -> Cow<str> {
    let is_number = || !cell.contains(|c: char| c.is_alphabetic() && !"eE".contains(c)) && cell.parse::<f64>().is_ok();
    if cell.trim_start_matches(['\t', '\r']).starts_with(['=', '+', '-', '@']) && !is_number() {
        format!("'{cell}").into()
    } else {
        cell
    }
}

impl Output {
    pub fn csv_row<'a>(&mut self, cells: impl Iterator<Item = impl Into<Cow<'a, str>>>) -> Result<()> {
        let raw = self.raw;
        let mut line = Vec::new();
        let mut writer = csv::WriterBuilder::new().buffer_capacity(1024).from_writer(&mut line);
        let cells = cells.map(|cell| if raw { cell.into() } else { defuse(cell.into()) }.into_owned());
        writer.write_record(cells).map_err(|error| write_failed(error.into()))?;
        drop(writer);
        self.bytes(&line)
    }
}
