//! Signs that a quote is mere text, although it stands where it could enclose a cell.

use super::{split::Splitter, values};
use crate::model::Error;

/// Whether a line has a cell for each column, and no more, when its quotes are taken as text.
pub fn is_full_row(line: &str, delimiter: u8, width: Option<usize>) -> bool {
    let Some(width) = width.filter(|width| *width > 1) else { return false };
    let mut cells = line.split(char::from(delimiter));
    cells.nth(width - 1).is_some() && cells.all(|cell| cell.trim().is_empty())
}

/// A cell in quotes shows that the file's writer does quote.
pub fn has_quoted_cell(line: &str, delimiter: u8) -> bool {
    line.split(char::from(delimiter)).any(|cell| cell.len() > 1 && cell.starts_with('"') && cell.ends_with('"'))
}

/// For a line of TSV that starts inside quotes: whether it closes them at a cell's end. `None` if it leaves them open.
pub fn closes_properly(line: &str) -> Option<bool> {
    if !line.replace("\"\"", "").contains('"') {
        return None;
    }
    Some(Splitter::new(b'\t').push(0, &format!("\"{line}")).is_ok())
}

/// Whether the line that closes a quote starts as the row that opened it does, and is not prose such as `Reno, NV`.
pub fn starts_like_row(line: &str, delimiter: u8, first_cell: &str) -> bool {
    let mut cells = line.split(char::from(delimiter));
    cells.next().is_some_and(|cell| values::is_word(cell) == values::is_word(first_cell))
        && !cells.any(|cell| cell.starts_with(' '))
}

pub fn ambiguous(first: u64, last: u64) -> Error {
    Error::usage(format!("lines {first} to {last} could be one row with a quoted cell, or a row each"))
        .hint("give --quotes csv for one row, or --quotes text for a row each")
        .on_line(first)
}
