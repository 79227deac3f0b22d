//! Reads files as people really save them, and turns them into records.

pub mod anchor;
mod array;
mod csv;
mod json;
mod lines;
mod options;
pub mod sections;
mod text;

use std::io::Read;

pub use options::{Format, Options, Visit, parse_delimiter};
pub use text::{Charset, parse_charset};

use self::{lines::Lines, text::Decoder};
use crate::model::Result;

/// Gives every record to `visit`, in bounded memory. Returns notes on what was skipped or assumed.
pub fn read(source: impl Read, options: Options, visit: Visit) -> Result<Vec<String>> {
    let (mut source, mut decoder) = text::open(source, options.charset)?;
    let mut notes = Vec::new();
    match options.format {
        Format::Json => array::read(&mut source, &mut decoder, visit)?,
        Format::Csv | Format::Tsv => notes = csv::read(Lines::new(source), &mut decoder, options, visit)?,
        Format::Lines | Format::Jsonl => read_lines(Lines::new(source), &mut decoder, options.format, visit)?,
    }
    notes.extend(decoder.note());
    Ok(notes)
}

fn read_lines(mut lines: Lines<impl Read>, decoder: &mut Decoder, format: Format, visit: Visit) -> Result<()> {
    let mut line = Vec::new();
    while let Some(number) = lines.read(&mut line)? {
        // Files that were joined together have a byte order mark where each began.
        let content = lines::without_end(&line);
        let content = content.strip_prefix("\u{feff}".as_bytes()).unwrap_or(content);
        if content.trim_ascii().is_empty() {
            continue;
        }
        let content = decoder.decode(content).map_err(|error| error.on_line(number))?;
        if format == Format::Jsonl {
            json::check_line(&content).map_err(|error| error.on_line(number))?;
        }
        visit(number, &content)?;
    }
    Ok(())
}

#[cfg(test)]
mod tests;
