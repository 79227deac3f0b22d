//! Splits lines into cells.
//!
//! The `csv` crate and `csv-core` never refuse their input: a quote that is not closed runs rows together. Nor do they
//! say which cells were quoted, or take `a, "b, c"` for two cells. Checking their result would mean parsing it again.

use super::record::Record;
use crate::model::{Error, Result, text};

const MAX_COLUMNS: usize = 100_000;

pub struct Splitter {
    delimiter: char,
    row: Record,
    /// The line on which the quote that is still open began.
    open_quote: Option<u64>,
    skips_padding: bool,
}

impl Splitter {
    pub fn new(delimiter: u8) -> Self {
        Self { delimiter: delimiter.into(), row: Record::default(), open_quote: None, skips_padding: false }
    }

    /// From here on, spaces before a cell are not part of it.
    pub fn skip_padding(&mut self) {
        self.skips_padding = true;
    }

    pub fn is_in_quotes(&self) -> bool {
        self.open_quote.is_some()
    }

    /// Takes a line in which quotes are mere text.
    pub fn push_unquoted(&mut self, number: u64, line: &str) -> Result<&Record> {
        self.row.restart(number);
        self.row.lacks_line_end = !line.ends_with(['\r', '\n']);
        for cell in line.trim_end_matches(['\r', '\n']).split(self.delimiter) {
            self.end_cell(number, cell)?;
        }
        Ok(&self.row)
    }

    fn end_cell(&mut self, number: u64, text: &str) -> Result<()> {
        self.row.end_cell(text);
        if self.row.len() > MAX_COLUMNS {
            return Err(Error::usage(format!("the row has more than {MAX_COLUMNS} cells")).on_line(number));
        }
        Ok(())
    }

    /// Takes a line with its end. Returns the row that it completes, if it does.
    pub fn push(&mut self, number: u64, line: &str) -> Result<Option<&Record>> {
        if self.open_quote.is_none() {
            self.row.restart(number);
        }
        self.row.lacks_line_end = !line.ends_with(['\r', '\n']);
        let mut rest = Some(line);
        while let Some(mut cell) = rest {
            let unpadded = if self.delimiter == ' ' { cell } else { cell.trim_start_matches(' ') };
            if self.open_quote.is_none() && self.row.len() > 0 && unpadded.len() < cell.len() {
                self.row.padded += 1;
                cell = if self.skips_padding { unpadded } else { cell };
            }
            if self.open_quote.is_none()
                && let Some(quoted) = unpadded.strip_prefix('"')
            {
                self.open_quote = Some(number);
                cell = quoted;
            }
            let opened = self.open_quote;
            if opened.is_some() {
                let Some(after) = self.quoted(cell)? else { return Ok(None) };
                cell = after;
            }
            (cell, rest) = match cell.split_once(self.delimiter) {
                Some((cell, rest)) => (cell, Some(rest)),
                None => (cell.trim_end_matches(['\r', '\n']), None),
            };
            match opened {
                None => self.end_cell(number, cell)?,
                Some(_) if cell.trim().is_empty() => self.end_cell(number, "")?,
                Some(opened) => return Err(unclosed(opened)),
            }
        }
        Ok(Some(&self.row))
    }

    /// Takes quoted text, and returns what follows the closing quote if that is on this line.
    fn quoted<'a>(&mut self, mut rest: &'a str) -> Result<Option<&'a str>> {
        while let Some((inside, after)) = rest.split_once('"') {
            self.row.text.push_str(inside);
            let Some(after_doubled) = after.strip_prefix('"') else {
                self.open_quote = None;
                return Ok(Some(after));
            };
            self.row.text.push('"');
            rest = after_doubled;
        }
        self.row.text.push_str(rest);
        if self.row.text.len() > text::MAX_PAYLOAD {
            return Err(text::payload_too_large()
                .hint("look there for a quote that is never closed")
                .on_line(self.row.line));
        }
        Ok(None)
    }

    pub fn finish(&self) -> Result<()> {
        self.open_quote.map_or(Ok(()), |line| Err(unclosed(line)))
    }
}

fn unclosed(line: u64) -> Error {
    let error = Error::usage("a quote opens a cell, but is not closed at the cell's end");
    error
        .hint("close it, and write a quote inside a cell as two; if quotes are mere text, give --quotes text")
        .on_line(line)
}
