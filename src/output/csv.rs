//! Writes CSV that is safe to open in a spreadsheet.

use std::borrow::Cow;

use super::{Output, note, terminal::Stream, write_failed};
use crate::model::Result;

fn looks_like_formula(cell: &str) -> bool {
    let is_number = || !cell.contains(|c: char| c.is_alphabetic() && !"eE".contains(c)) && cell.parse::<f64>().is_ok();
    cell.trim_start_matches(['\t', '\r']).starts_with(['=', '+', '-', '@']) && !is_number()
}

impl Output {
    pub fn csv_row<'a>(&mut self, cells: impl Iterator<Item = impl Into<Cow<'a, str>>>) -> Result<()> {
        let mut line = Vec::new();
        let mut writer = csv::WriterBuilder::new().buffer_capacity(1024).from_writer(&mut line);
        let cells = cells.map(|cell| match cell.into() {
            cell if self.raw || !looks_like_formula(&cell) => cell.into_owned(),
            cell => {
                if !std::mem::replace(&mut self.defused, true) && Stream::Err.is_terminal() {
                    note("Cells that a spreadsheet would run as formulas start with '; --raw leaves them as they are.");
                }
                format!("'{cell}")
            }
        });
        writer.write_record(cells).map_err(|error| write_failed(error.into()))?;
        drop(writer);
        self.bytes(&line)
    }
}
