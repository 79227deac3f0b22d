//! Checks that a record is one JSON value, without changing a byte of it.

use serde::de::IgnoredAny;

use crate::model::{Error, Result};

pub const MAX_DEPTH: usize = 128;

/// Follows strings and brackets, a byte at a time.
#[derive(Default)]
pub struct Nesting {
    pub depth: usize,
    pub in_string: bool,
    escaped: bool,
}

impl Nesting {
    pub fn step(&mut self, byte: u8) -> Result<()> {
        match byte {
            _ if self.escaped => self.escaped = false,
            b'\\' if self.in_string => self.escaped = true,
            b'"' => self.in_string = !self.in_string,
            _ if self.in_string => {}
            b'[' | b'{' if self.depth == MAX_DEPTH => {
                return Err(
                    Error::usage(format!("the JSON is nested deeper than {MAX_DEPTH} levels")).hint("flatten it")
                );
            }
            b'[' | b'{' => self.depth += 1,
            b']' | b'}' => self.depth = self.depth.saturating_sub(1),
            _ => {}
        }
        Ok(())
    }
}

#[derive(Debug)]
pub struct Invalid {
    pub error: Error,
    /// How many of the record's lines come before the one at fault.
    pub lines_before: u64,
}

pub fn parse(record: &[u8]) -> Result<(), Invalid> {
    serde_json::from_slice::<IgnoredAny>(record).map(drop).map_err(|error| {
        let text = error.to_string();
        let cause = text.rsplit_once(" at line ").map_or(text.as_str(), |(cause, _)| cause);
        let cause = if error.is_eof() { "it ends too soon" } else { cause };
        Invalid {
            error: Error::usage(format!("this is not valid JSON: {cause}")),
            lines_before: error.line().saturating_sub(1) as u64,
        }
    })
}

pub fn check_line(line: &[u8]) -> Result<()> {
    // Counting brackets is far quicker than following strings, and clears nearly every line.
    // `[` and `{` differ only in the bit 0x20.
    if line.len() > MAX_DEPTH && line.iter().filter(|byte| **byte | 0x20 == b'{').count() > MAX_DEPTH {
        let mut nesting = Nesting::default();
        line.iter().try_for_each(|byte| nesting.step(*byte))?;
    }
    parse(line).map_err(|Invalid { error, .. }| match line.trim_ascii() {
        b"[" | b"{" | [b'[', .., b','] => error.hint("for JSON that spans lines, pass --format json"),
        _ => error.hint("correct or remove that line"),
    })
}
