//! Reads files as people really save them, and turns them into records.

pub mod anchor;
mod array;
pub mod crontab;
mod json;
mod lines;
mod options;
pub mod sections;
mod shell;
mod table;
mod text;

use std::io::{BufRead, BufReader, Read};

pub use options::{Format, HeaderChoice, Options, Quotes, Visit, parse_delimiter};
pub use text::{Charset, parse_charset};

use self::{lines::Lines, text::ReadAs};
use crate::model::{self, Error, Result};

/// Gives every record to `visit`, in bounded memory. Returns notes on what was skipped.
pub fn read(source: impl Read, options: &Options, visit: Visit) -> Result<Vec<String>> {
    if options.format == Format::Xlsx {
        return table::workbook::read(source, options, visit);
    }
    let (mut source, read_as) = text::open(source, options.charset)?;
    let mut notes = Vec::new();
    if options.format == Format::Json {
        array::read(&mut source, read_as, visit)?;
    } else if options.format.is_table() {
        notes = table::delimited::read(Lines::new(source), read_as, options, visit)?;
    } else if options.shell {
        read_commands(Lines::new(source), read_as, visit)?;
    } else {
        read_lines(Lines::new(source), read_as, options.format, visit)?;
    }
    Ok(notes)
}

/// Gives every record that a NUL ends to `visit`, as it is, with its number. Empty ones are left out.
pub fn read_null_separated(source: impl Read, visit: Visit) -> Result<()> {
    let mut source = BufReader::new(source);
    let mut record = Vec::new();
    for number in 1.. {
        record.clear();
        let mut bounded = source.by_ref().take(model::text::MAX_PAYLOAD as u64 + 1);
        if bounded.read_until(0, &mut record).map_err(text::unreadable)? == 0 {
            break;
        }
        match record.strip_suffix(&[0]).unwrap_or(&record) {
            [] => {}
            long if long.len() > model::text::MAX_PAYLOAD => {
                return Err(model::text::payload_too_large().on_line(number));
            }
            content => visit(number, content)?,
        }
    }
    Ok(())
}

/// Visits every line, without its end.
fn each_line(mut lines: Lines<impl Read>, read_as: ReadAs, visit: Visit) -> Result<()> {
    let mut line = Vec::new();
    while let Some(number) = lines.read(&mut line)? {
        // Files that were joined together have a byte order mark where each began.
        let content = lines::without_end(&line);
        let content = content.strip_prefix("\u{feff}".as_bytes()).unwrap_or(content);
        read_as.check(number, content)?;
        visit(number, content)?;
    }
    Ok(())
}

fn read_lines(lines: Lines<impl Read>, read_as: ReadAs, format: Format, visit: Visit) -> Result<()> {
    each_line(lines, read_as, &mut |number, line| {
        if line.trim_ascii().is_empty() {
            return Ok(());
        }
        if format == Format::Jsonl {
            json::check_line(line).map_err(|error| error.on_line(number))?;
        }
        visit(number, line)
    })
}

/// A command that goes on after a backslash keeps its line ends, which the shell then deals with.
fn read_commands(lines: Lines<impl Read>, read_as: ReadAs, visit: Visit) -> Result<()> {
    let mut command = Vec::new();
    let mut first_line = 0;
    let mut scanner = shell::Scanner::default();
    each_line(lines, read_as, &mut |number, line| {
        if command.is_empty() {
            if matches!(line.trim_ascii().first(), None | Some(b'#')) {
                return Ok(());
            }
            first_line = number;
            scanner = shell::Scanner::default();
        }
        command.extend_from_slice(line);
        if command.len() > model::text::MAX_PAYLOAD {
            return Err(model::text::payload_too_large().on_line(first_line));
        }
        if scanner.continues(line) {
            command.push(b'\n');
            return Ok(());
        }
        visit(first_line, &std::mem::take(&mut command))
    })?;
    if command.is_empty() {
        return Ok(());
    }
    Err(Error::usage("the file ends in the middle of a command").hint("remove the last backslash").on_line(first_line))
}

#[cfg(test)]
mod tests;
