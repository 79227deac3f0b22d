//! Works out a table's delimiter, and where its header is, from its first lines.

use super::split::{Record, Splitter};
use crate::model::{Error, Result};

const DELIMITERS: [u8; 4] = *b",;\t|";
const MAX_TITLE_ROWS: usize = 20;

#[derive(Clone, Copy, Debug)]
pub struct Layout {
    pub delimiter: u8,
    pub header_line: u64,
    /// How many rows are as wide as the header, and that width.
    fit: (usize, usize),
}

/// The delimiter that Excel's `sep=;` line names.
pub fn named_delimiter(line: &str) -> Option<u8> {
    let line = line.trim_end_matches(['\r', '\n']).trim_start_matches('"').as_bytes();
    let (start, rest) = line.split_at_checked(4)?;
    let (delimiter, padding) = rest.split_first()?;
    let is_padding = padding.iter().all(|byte| byte == delimiter || *byte == b'"');
    (start.eq_ignore_ascii_case(b"sep=") && is_padding && delimiter.is_ascii()).then_some(*delimiter)
}

pub fn detect(sample: &[(u64, String)], given: Option<u8>, favourite: u8) -> Result<Layout> {
    let expected = layout(sample, given.unwrap_or(favourite));
    if given.is_some() {
        return Ok(expected);
    }
    let mut layouts = DELIMITERS.map(|delimiter| layout(sample, delimiter));
    // A delimiter that splits the very first row needs no story about titles, and so comes first.
    let first_line = sample.first().map(|(number, _)| *number);
    let rank = |layout: &Layout| {
        (layout.fit.0 + usize::from(layout.fit.0 > 0 && Some(layout.header_line) == first_line), layout.fit.1)
    };
    layouts.sort_by_key(|layout| std::cmp::Reverse(rank(layout)));
    match layouts {
        [best, ..] if best.fit.0 == 0 || (favourite == b'\t' && expected.fit.0 > 0) => Ok(expected),
        [best, second, ..] if rank(&best) == rank(&second) => {
            let [a, b] = [best, second].map(|layout| layout.delimiter.escape_ascii().to_string());
            Err(Error::usage(format!("its columns could be separated by '{a}' or by '{b}'"))
                .on_line(best.header_line)
                .hint("say which with --delimiter"))
        }
        [best, ..] => Ok(best),
    }
}

fn layout(sample: &[(u64, String)], delimiter: u8) -> Layout {
    let (mut splitter, mut rows) = (Splitter::new(delimiter), Vec::new());
    for (number, line) in sample {
        match splitter.push(*number, line) {
            Ok(row) => rows.extend(row.cloned()),
            // Such a line is either a title, or a fault that reading will report.
            Err(_) => splitter = Splitter::new(delimiter),
        }
    }
    let first_line = sample.first().map_or(0, |(number, _)| *number);
    let index = header_index(&rows);
    let header = rows.get(index).filter(|header| header.filled_width() > 1);
    let fits = |header: &Record| {
        let width = header.filled_width();
        (
            rows[index..].iter().filter(|row| row.len() >= width && (1..=width).contains(&row.filled_width())).count(),
            width,
        )
    };
    let header_line = header.filter(|_| index > 0).map_or(first_line, |header| header.line);
    Layout { delimiter, header_line, fit: header.map_or((0, 0), fits) }
}

fn filled(row: &Record) -> usize {
    row.cells().filter(|cell| !cell.trim().is_empty()).count()
}

/// A title is one cell above a wider table, or any narrower block that a blank row sets off. A
/// narrow row directly above wider ones is a header whose rows have too many cells.
fn header_index(rows: &[Record]) -> usize {
    let is_header = |index: &usize| {
        let (above, row, below) = (&rows[..*index], &rows[*index], &rows[index + 1..]);
        let widest_title = above.iter().map(filled).max().unwrap_or(0);
        let is_set_off = above.last().is_some_and(|last| filled(last) == 0);
        let is_number = |cell: &str| cell.trim().parse::<f64>().is_ok_and(f64::is_finite);
        let (wide, narrow): (Vec<_>, Vec<_>) =
            below.iter().filter(|row| filled(row) > 0).partition(|row| row.len() > 1);
        filled(row) > widest_title.max(1)
            && (widest_title <= 1 || is_set_off)
            && (widest_title == 0 || !row.cells().find(|cell| !cell.is_empty()).is_some_and(is_number))
            && (widest_title == 0 || wide.len() >= narrow.len())
            // Under what could itself be a header, it takes a table of the greater width to be one.
            && (widest_title <= 1 || 2 * wide.iter().filter(|below| below.len() >= row.len()).count() > wide.len())
            // One odd line at the end of a single column is no header.
            && (!wide.is_empty() || above.iter().filter(|row| filled(row) > 0).count() <= 1)
    };
    let mut candidates = (0..rows.len().min(MAX_TITLE_ROWS)).filter(is_header);
    let first = candidates.next().unwrap_or(0);
    // A title with a comma in it looks like a header, until a wider one follows a blank row.
    candidates.next().filter(|second| second - first <= 6).unwrap_or(first)
}
