//! Reads the rows of CSV and TSV.

use std::{collections::VecDeque, io::Read};

use super::{SAMPLE_BYTES, SAMPLE_LINES, delimiter, objects::Objects, quotes, split::Splitter};
use crate::{
    input::{
        lines::Lines,
        options::{Options, Quotes, Visit},
        text::ReadAs,
    },
    model::{Error, Result},
};

const FENCE: &str = "```";

struct LineSource<R> {
    lines: Lines<R>,
    read_as: ReadAs,
    /// Lines that were read ahead to detect the layout.
    sample: VecDeque<(u64, String)>,
    buffer: Vec<u8>,
    /// The table opened with a Markdown fence, as one copied from a chat or a wiki does.
    fenced: bool,
}

impl<R: Read> LineSource<R> {
    fn read_new(&mut self, line: &mut String) -> Result<Option<u64>> {
        let Some(number) = self.lines.read(&mut self.buffer)? else { return Ok(None) };
        self.read_as.check(number, &self.buffer)?;
        let not_text = |_| Error::usage("a table must be text").hint("name its --encoding").on_line(number);
        line.clear();
        line.push_str(std::str::from_utf8(&self.buffer).map_err(not_text)?);
        Ok(Some(number))
    }

    fn read(&mut self, line: &mut String) -> Result<Option<u64>> {
        let Some((number, sampled)) = self.sample.pop_front() else { return self.read_new(line) };
        *line = sampled;
        Ok(Some(number))
    }

    /// Most writers of TSV quote nothing. So a line's quotes are mere text if they do not enclose whole cells, or
    /// if they would join the cells of a full row. It looks at most `reach` lines ahead for a closing quote.
    fn has_stray_quote(&mut self, line: &str, width: Option<usize>, reach: usize) -> Result<bool> {
        let is_full_row = |line: &str| quotes::is_full_row(line, b'\t', width);
        match Splitter::new(b'\t').push(0, line) {
            Err(_) => Ok(true),
            Ok(_) if !is_full_row(line) => Ok(false),
            Ok(Some(row)) => Ok(Some(row.len()) < width),
            Ok(None) if quotes::has_quoted_cell(line, b'\t') => Ok(false),
            Ok(None) => Ok(self.peek(0)?.is_none_or(is_full_row) && !self.closes_quote(reach)?),
        }
    }

    /// Whether the coming lines close an open quote at the end of a cell.
    fn closes_quote(&mut self, reach: usize) -> Result<bool> {
        let mut bytes = 0;
        for index in 0..reach {
            let Some(line) = self.peek(index)? else { break };
            if let Some(is_proper) = quotes::closes_properly(line) {
                return Ok(is_proper);
            }
            bytes += line.len();
            if bytes > SAMPLE_BYTES {
                break;
            }
        }
        Ok(false)
    }

    fn peek(&mut self, index: usize) -> Result<Option<&str>> {
        let mut line = String::new();
        while self.sample.len() <= index
            && let Some(number) = self.read_new(&mut line)?
        {
            self.sample.push_back((number, line.clone()));
        }
        Ok(self.sample.get(index).map(|(_, line)| line.as_str()))
    }

    /// Reads ahead from line `from` on, and returns the delimiter that a `sep=` line names.
    fn take_sample(&mut self, lines: usize, from: u64) -> Result<Option<u8>> {
        let mut line = String::new();
        let mut bytes = 0;
        let mut named = None;
        while self.sample.len() < lines
            && bytes < SAMPLE_BYTES
            && let Some(number) = self.read_new(&mut line)?
        {
            if self.sample.is_empty() {
                if line.trim().is_empty() {
                    continue;
                }
                if line.starts_with(FENCE) {
                    self.fenced = true;
                    continue;
                }
                if let Some(delimiter) = delimiter::named_by(&line) {
                    named = Some(delimiter);
                    continue;
                }
                if number < from {
                    continue;
                }
            }
            bytes += line.len();
            self.sample.push_back((number, line.clone()));
        }
        Ok(named)
    }
}

pub fn read(lines: Lines<impl Read>, read_as: ReadAs, options: &Options, visit: Visit) -> Result<Vec<String>> {
    let mut source = LineSource { lines, read_as, sample: VecDeque::new(), buffer: Vec::new(), fenced: false };
    let reach = if options.live { 1 } else { SAMPLE_LINES };
    let named = source.take_sample(reach, options.header.line().unwrap_or(0))?;
    let delimiter = match options.delimiter.or(named) {
        Some(given) => given,
        None => delimiter::detect(source.sample.make_contiguous(), options)?,
    };
    let sample = delimiter::split_sample(source.sample.make_contiguous(), delimiter, options);
    let mut objects = Objects::new(&sample, options, false)?;
    objects.skipped.separator = named.is_some();

    let mut splitter = Splitter::new(delimiter);
    let mut line = String::new();
    let mut is_padded = false;
    let judges_quotes = delimiter == b'\t' && options.quotes.is_none();
    let mut first_long_cell = None;
    let mut first_stray_quote = None;
    // The line that opened the current quote would be a full row without it.
    let mut opened_in_full_row = false;
    while let Some(number) = source.read(&mut line)? {
        if number < objects.first_line {
            objects.skipped.titles += u64::from(line.contains(char::is_alphanumeric));
            continue;
        }
        if source.fenced && !splitter.is_in_quotes() && line.trim_end() == FENCE {
            continue;
        }
        let has_stray_quote = judges_quotes
            && !splitter.is_in_quotes()
            && line.contains('"')
            && source.has_stray_quote(&line, objects.width(), reach)?;
        if has_stray_quote {
            first_stray_quote.get_or_insert(number);
        }
        let starts_row = !splitter.is_in_quotes();
        let is_full_row = || quotes::is_full_row(&line, delimiter, objects.width());
        let row = if has_stray_quote || options.quotes == Some(Quotes::Text) {
            splitter.push_unquoted(number, &line)?
        } else {
            let Some(row) = splitter.push(number, &line)? else {
                if starts_row {
                    opened_in_full_row = is_full_row() && !quotes::has_quoted_cell(&line, delimiter);
                }
                continue;
            };
            row
        };
        if !starts_row && options.quotes.is_none() {
            let joins_full_rows = opened_in_full_row && is_full_row();
            if joins_full_rows && (judges_quotes || quotes::starts_like_row(&line, delimiter, row.cell(0))) {
                return Err(quotes::ambiguous(row.line, number));
            }
            // Cells of several lines are common in CSV, and rare in TSV.
            if judges_quotes {
                first_long_cell.get_or_insert((row.line, number));
            }
        }
        let is_padded_header = objects.awaits_header() && row.is_padded();
        objects.push(row, visit)?;
        if is_padded_header && !objects.awaits_header() {
            is_padded = true;
            splitter.skip_padding();
        }
    }
    splitter.finish()?;

    let mut notes = objects.finish()?;
    if is_padded {
        notes.push("left out the spaces after each delimiter, as the header has them".to_owned());
    }
    if let Some(line) = first_stray_quote {
        notes.push(format!("kept stray quotes as text, first on line {line}; --quotes csv has them enclose cells"));
    }
    if let Some((first, last)) = first_long_cell {
        notes.push(format!("quotes join lines {first} to {last} into one row; --quotes text keeps them apart"));
    }
    Ok(notes)
}
