//! Works out what separates a table's cells, from its first lines.

use std::cmp::Reverse;

use super::{record::Record, split::Splitter, titles};
use crate::{
    input::options::{Format, HeaderChoice, Options, Quotes},
    model::{Error, Result},
};

const DELIMITERS: [u8; 4] = *b",;\t|";

/// The delimiter that Excel's `sep=;` line names.
pub fn named_by(line: &str) -> Option<u8> {
    let line = line.trim_end_matches(['\r', '\n']).trim_start_matches('"').as_bytes();
    let (start, rest) = line.split_at_checked(4)?;
    let (delimiter, padding) = rest.split_first()?;
    let is_padding = padding.iter().all(|byte| byte == delimiter || *byte == b'"');
    (start.eq_ignore_ascii_case(b"sep=") && is_padding && delimiter.is_ascii()).then_some(*delimiter)
}

/// The rows of the sample. A line that cannot be split is either a title, or a fault that reading will report.
pub fn split_sample(sample: &[(u64, String)], delimiter: u8, options: &Options) -> Vec<Record> {
    let mut splitter = Splitter::new(delimiter);
    let mut rows = Vec::new();
    for (number, line) in sample {
        if options.quotes == Some(Quotes::Text) {
            rows.extend(splitter.push_unquoted(*number, line).ok().cloned());
            continue;
        }
        match splitter.push(*number, line) {
            Ok(row) => rows.extend(row.cloned()),
            Err(_) => {
                splitter = Splitter::new(delimiter);
                rows.extend(splitter.push_unquoted(*number, line).ok().cloned());
            }
        }
    }
    rows
}

/// How well a delimiter makes a table of the sample. Greater is better, and the default is no table at all.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Fit {
    /// The rows that are as wide as the header, and one more if no title has to be assumed.
    score: usize,
    width: usize,
}

/// The sample as one delimiter splits it.
struct Reading {
    delimiter: u8,
    /// From the header on.
    rows: Vec<Record>,
    fit: Fit,
}

impl Reading {
    /// Without a `width`, the table is as wide as its header.
    fn new(sample: &[(u64, String)], delimiter: u8, options: &Options, width: Option<usize>) -> Self {
        let mut rows = split_sample(sample, delimiter, options);
        let index = match options.header {
            HeaderChoice::Detect => {
                let found = titles::find_header(&rows);
                found.rival.unwrap_or(found.header)
            }
            HeaderChoice::Replaced(line, _) if rows.len() > 1 => rows.partition_point(|row| row.line <= line),
            _ => 0,
        };
        rows.drain(..index);
        let width = width.unwrap_or(rows.first().map_or(0, Record::filled_width));
        let fits = |row: &&Record| row.len() >= width && (1..=width).contains(&row.filled_width());
        let fit = match rows.iter().filter(fits).count() {
            count if count == 0 || width < 2 => Fit::default(),
            count => Fit { score: count + usize::from(index == 0), width },
        };
        Self { delimiter, rows, fit }
    }

    /// Whether the other finds a table under a line that is too short a row for this one. This one's header may then
    /// be a mere title with a comma in it.
    fn is_doubted_by(&self, other: &Self) -> bool {
        let Some(header) = other.rows.first() else { return false };
        other.fit.score > 1 && self.rows.iter().any(|row| row.line == header.line && row.len() < self.fit.width)
    }
}

/// Each delimiter's reading, the best first.
fn readings(sample: &[(u64, String)], options: &Options, width: Option<usize>) -> [Reading; 4] {
    let mut readings = DELIMITERS.map(|delimiter| Reading::new(sample, delimiter, options, width));
    readings.sort_by_key(|reading| Reverse(reading.fit));
    readings
}

pub fn detect(sample: &[(u64, String)], options: &Options) -> Result<u8> {
    let usual = if options.format == Format::Tsv { b'\t' } else { b',' };
    let names = options.header.names().len();
    let mut all = readings(sample, options, (names > 0).then_some(names));
    // If the number of names is wrong, the rows must still be split for the user to be told so.
    if names > 1 && all[0].fit.score == 0 {
        all = readings(sample, options, None);
    }
    let is_named_tsv = usual == b'\t' && all.iter().any(|reading| reading.delimiter == usual && reading.fit.score > 0);
    let [best, others @ ..] = &all;
    if best.fit.score == 0 || is_named_tsv {
        return Ok(usual);
    }
    if let Some(other) = others.iter().find(|other| other.fit == best.fit || best.is_doubted_by(other)) {
        let [best, other] = [best, other].map(|reading| reading.delimiter.escape_ascii());
        return Err(Error::usage(format!("its columns could be separated by '{best}' or by '{other}'"))
            .on_line(sample.first().map_or(1, |(number, _)| *number))
            .hint("say which with --delimiter"));
    }
    Ok(best.delimiter)
}
