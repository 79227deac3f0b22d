//! Writes CSV that is safe to open in a spreadsheet.

use std::{borrow::Cow, io};

use super::terminal::{Stream, note};

fn looks_like_formula(cell: &str) -> bool {
    let is_number = || !cell.contains(|c: char| c.is_alphabetic() && !"eE".contains(c)) && cell.parse::<f64>().is_ok();
    cell.trim_start_matches(['\t', '\r']).starts_with(['=', '+', '-', '@']) && !is_number()
}

/// Puts a `'` before each cell that a spreadsheet would run as a formula.
#[derive(Default)]
pub struct FormulaGuard {
    /// The user is told only of the first such cell.
    has_escaped: bool,
}

impl FormulaGuard {
    pub fn escape<'a>(&mut self, cell: Cow<'a, str>) -> Cow<'a, str> {
        if !looks_like_formula(&cell) {
            return cell;
        }
        if !self.has_escaped && Stream::Err.is_terminal() {
            note("Cells that a spreadsheet would run as formulas start with '; --raw leaves them as they are.");
        }
        self.has_escaped = true;
        format!("'{cell}").into()
    }
}

/// One row, with its line end.
pub fn line<'a>(cells: impl Iterator<Item = Cow<'a, str>>) -> io::Result<Vec<u8>> {
    let mut writer = csv::WriterBuilder::new().buffer_capacity(1024).from_writer(Vec::new());
    writer.write_record(cells.map(Cow::into_owned))?;
    writer.into_inner().map_err(|error| error.into_error())
}
