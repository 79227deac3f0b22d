//! Splits text into lines of bounded length, whichever line ends it has.

use std::io::{BufRead, BufReader, Read};

use super::text::unreadable;
use crate::model::{Result, text};

pub struct Lines<R> {
    source: BufReader<R>,
    /// The byte that ends lines. The first line decides it, since a lone CR in a file of LF lines is data.
    end: Option<u8>,
    number: u64,
}

impl<R: Read> Lines<R> {
    pub fn new(source: BufReader<R>) -> Self {
        Self { source, end: None, number: 0 }
    }

    /// Replaces `line` with the next one, its end included, and returns its number.
    pub fn read(&mut self, line: &mut Vec<u8>) -> Result<Option<u64>> {
        line.clear();
        self.number += 1;
        // Room for a byte order mark and a line end, and one more to notice the excess.
        let limit = text::MAX_PAYLOAD + 6;
        match self.end {
            Some(end) => drop(self.source.by_ref().take(limit as u64).read_until(end, line).map_err(unreadable)?),
            None => self.read_first(line, limit)?,
        }
        if without_end(line).len() > text::MAX_PAYLOAD {
            return Err(text::payload_too_large().on_line(self.number));
        }
        // Windows' `copy a + b` ends the file with a Ctrl-Z.
        Ok((!line.is_empty() && line != b"\x1a").then_some(self.number))
    }

    fn read_first(&mut self, line: &mut Vec<u8>, limit: usize) -> Result<()> {
        while line.len() < limit {
            let buffer = self.source.fill_buf().map_err(unreadable)?;
            let after_cr = line.ends_with(b"\r");
            match buffer.first() {
                None => break,
                // A lone CR ends lines unless LFs follow, as they do after a stray one.
                Some(next) if after_cr && *next != b'\n' && is_cr_text(buffer) => self.end = Some(b'\r'),
                Some(_) => {
                    let found = buffer.iter().position(|byte| b"\r\n".contains(byte));
                    let length = found.map_or(buffer.len(), |index| index + 1);
                    line.extend_from_slice(&buffer[..length]);
                    self.source.consume(length);
                    self.end = line.ends_with(b"\n").then_some(b'\n');
                }
            }
            if self.end.is_some() {
                break;
            }
        }
        Ok(())
    }
}

fn is_cr_text(sample: &[u8]) -> bool {
    let count = |wanted: u8| sample.iter().filter(|byte| **byte == wanted).count();
    count(b'\n') == 0 || count(b'\r') > 2 * count(b'\n')
}

pub fn without_end(line: &[u8]) -> &[u8] {
    let mut line = line.strip_suffix(b"\n").unwrap_or(line);
    // A file that was converted twice ends its lines with CR CR LF.
    while let Some(shorter) = line.strip_suffix(b"\r") {
        line = shorter;
    }
    line
}
