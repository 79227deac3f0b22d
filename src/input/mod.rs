//! Reads files as people really save them, and turns them into records.

pub mod anchor;
mod array;
mod csv;
mod json;
mod lines;
pub mod sections;
mod text;

use std::{io::Read, path::Path};

pub use text::{Charset, parse_charset};

use self::{lines::Lines, text::Decoder};
use crate::model::{Error, Result, choice::choice};

choice!(Format { Lines = "lines", Jsonl = "jsonl" | "ndjson", Json = "json", Csv = "csv", Tsv = "tsv" });

impl Format {
    pub fn of_file(path: &Path) -> Option<Self> {
        path.extension()?.to_str()?.parse().ok()
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Options {
    pub format: Format,
    pub delimiter: Option<u8>,
    pub charset: Option<Charset>,
    /// Give each record as soon as it is complete, without reading ahead to detect the layout.
    pub live: bool,
}

/// Takes a record's payload and the line that it starts on.
pub type Visit<'a> = &'a mut dyn FnMut(u64, &[u8]) -> Result<()>;

/// Gives every record to `visit`, in bounded memory. Returns notes on what was skipped or assumed.
pub fn read(source: impl Read, options: Options, visit: Visit) -> Result<Vec<String>> {
    let (mut source, mut decoder) = text::open(source, options.charset)?;
    let mut notes = match options.format {
        Format::Json => array::read(&mut source, &mut decoder, visit).map(|()| Vec::new()),
        Format::Csv | Format::Tsv => csv::read(Lines::new(source), &mut decoder, options, visit),
        Format::Lines | Format::Jsonl => {
            read_lines(Lines::new(source), &mut decoder, options.format == Format::Jsonl, visit).map(|()| Vec::new())
        }
    }?;
    notes.extend(decoder.note());
    Ok(notes)
}

fn read_lines(mut lines: Lines<impl Read>, decoder: &mut Decoder, is_json: bool, visit: Visit) -> Result<()> {
    let mut line = Vec::new();
    while let Some(number) = lines.read(&mut line)? {
        // Files that were joined together have a byte order mark at each seam.
        let content = lines::without_end(&line);
        let content = content.strip_prefix("\u{feff}".as_bytes()).unwrap_or(content);
        if content.trim_ascii().is_empty() {
            continue;
        }
        let content = decoder.decode(content).map_err(|error| error.on_line(number))?;
        if is_json {
            json::check_line(&content).map_err(|error| error.on_line(number))?;
        }
        visit(number, &content)?;
    }
    Ok(())
}

fn unreadable(error: std::io::Error) -> Error {
    Error::system(format!("cannot read it: {error}"))
}

pub fn parse_delimiter(text: &str) -> Result<u8, String> {
    match text.to_ascii_lowercase().as_bytes() {
        b"tab" | b"\\t" => Ok(b'\t'),
        b"comma" => Ok(b','),
        b"semicolon" => Ok(b';'),
        [byte] if !b"\"\r\n".contains(byte) && !byte.is_ascii_alphanumeric() => Ok(*byte),
        _ => Err("give one character, such as ';', or the word tab".to_owned()),
    }
}

#[cfg(test)]
mod tests;
