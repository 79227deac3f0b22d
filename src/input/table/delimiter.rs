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

fn fit(rows: &[Record], choice: &HeaderChoice) -> Fit {
    let index = match choice {
        HeaderChoice::Detect => {
            let found = titles::find_header(rows);
            found.rival.unwrap_or(found.header)
        }
        HeaderChoice::Line(_) | HeaderChoice::None(_) => 0,
    };
    let width = match choice {
        HeaderChoice::None(names) if !names.is_empty() => names.len(),
        _ => rows.get(index).map_or(0, Record::filled_width),
    };
    let fits = |row: &&Record| row.len() >= width && (1..=width).contains(&row.filled_width());
    match rows[index..].iter().filter(fits).count() {
        count if count == 0 || width < 2 => Fit::default(),
        count => Fit { score: count + usize::from(index == 0), width },
    }
}

pub fn detect(sample: &[(u64, String)], options: &Options) -> Result<u8> {
    let usual = if options.format == Format::Tsv { b'\t' } else { b',' };
    let mut fits =
        DELIMITERS.map(|delimiter| (fit(&split_sample(sample, delimiter, options), &options.header), delimiter));
    let is_named_tsv = usual == b'\t' && fits.iter().any(|(fit, delimiter)| *delimiter == usual && fit.score > 0);
    fits.sort_by_key(|(fit, _)| Reverse(*fit));
    let [(best_fit, best), (second_fit, second), ..] = fits;
    if best_fit.score == 0 || is_named_tsv {
        return Ok(usual);
    }
    if best_fit == second_fit {
        let [best, second] = [best, second].map(u8::escape_ascii);
        return Err(Error::usage(format!("its columns could be separated by '{best}' or by '{second}'"))
            .on_line(sample.first().map_or(1, |(number, _)| *number))
            .hint("say which with --delimiter"));
    }
    Ok(best)
}
