//! Turns each row of a table into a JSON object of strings. No value is ever retyped.

mod layout;
mod split;

use std::{collections::VecDeque, io::Read};

use self::split::{Record, Splitter};
use super::{
    lines::Lines,
    options::{Format, Options, Visit},
    text::Decoder,
};
use crate::model::{Error, Result, text};

const SAMPLE_LINES: usize = 200;
const SAMPLE_BYTES: usize = 1 << 20;
const FENCE: &str = "```";

struct LineSource<'a, R> {
    lines: Lines<R>,
    decoder: &'a mut Decoder,
    /// Lines that were read ahead to detect the layout.
    sample: VecDeque<(u64, String)>,
    buffer: Vec<u8>,
    /// The table opened with a Markdown fence, as one copied from a chat or a wiki does.
    fenced: bool,
}

impl<R: Read> LineSource<'_, R> {
    fn read_new(&mut self, line: &mut String) -> Result<Option<u64>> {
        let Some(number) = self.lines.read(&mut self.buffer)? else { return Ok(None) };
        let decoded = self.decoder.decode(&self.buffer).map_err(|error| error.on_line(number))?;
        let not_text = |_| Error::usage("a table must be text").hint("name its --encoding").on_line(number);
        line.clear();
        line.push_str(std::str::from_utf8(&decoded).map_err(not_text)?);
        Ok(Some(number))
    }

    fn read(&mut self, line: &mut String) -> Result<Option<u64>> {
        let Some((number, sampled)) = self.sample.pop_front() else { return self.read_new(line) };
        *line = sampled;
        Ok(Some(number))
    }

    /// Reads ahead, and returns the delimiter that a `sep=` line names.
    fn take_sample(&mut self, lines: usize) -> Result<Option<u8>> {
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
                if let Some(delimiter) = layout::named_delimiter(&line) {
                    named = Some(delimiter);
                    continue;
                }
            }
            bytes += line.len();
            self.sample.push_back((number, line.clone()));
        }
        Ok(named)
    }
}

pub fn read(lines: Lines<impl Read>, decoder: &mut Decoder, options: Options, visit: Visit) -> Result<Vec<String>> {
    let mut source = LineSource { lines, decoder, sample: VecDeque::new(), buffer: Vec::new(), fenced: false };
    let named = source.take_sample(if options.live { 1 } else { SAMPLE_LINES })?;
    let usual_delimiter = if options.format == Format::Tsv { b'\t' } else { b',' };
    let layout = layout::detect(source.sample.make_contiguous(), options.delimiter.or(named), usual_delimiter)?;
    let mut splitter = Splitter::new(layout.delimiter);
    let mut line = String::new();
    let mut json = Vec::new();
    let mut header = None;
    let mut skipped = Skipped { separator: named.is_some(), ..Skipped::default() };
    let mut assumptions = Assumptions::default();
    while let Some(number) = source.read(&mut line)? {
        if number < layout.header_line {
            skipped.titles += u64::from(line.contains(char::is_alphanumeric));
            continue;
        }
        let Some(row) = splitter.push(number, &line)? else { continue };
        match &header {
            _ if row.filled_width() == 0 => skipped.blanks += 1,
            _ if source.fenced && row.len() == 1 && line.trim_end() == FENCE => {}
            None => {
                let found = header.insert(Header::new(row)?);
                let names = text::shorten(&found.names.join(", "), 60).into_owned();
                assumptions.header = (skipped.titles > 0).then_some((row.line, names));
                assumptions.padded = row.is_padded();
                if assumptions.padded {
                    splitter.skip_padding();
                }
            }
            Some(header) if header.is_repeated_in(row) => skipped.headers += 1,
            Some(header) => {
                assumptions.total = is_total(row).then_some(row.line);
                skipped.short_rows += u64::from(row.len() < header.names.len());
                header.write_object(row, &mut json).map_err(|error| error.on_line(row.line))?;
                visit(row.line, &json)?;
            }
        }
    }
    splitter.finish()?;
    Ok(skipped.notes().into_iter().chain(assumptions.notes()).collect())
}

fn is_total(row: &Record) -> bool {
    let label = row.cells().map(str::trim).find(|cell| !cell.is_empty()).unwrap_or_default().trim_end_matches(':');
    row.len() > 1 && ["total", "totals", "grand total", "sum"].iter().any(|word| label.eq_ignore_ascii_case(word))
}

/// Guesses that could be wrong, and so are reported to the user.
#[derive(Default)]
struct Assumptions {
    /// The header's line and names, if it was found under a title.
    header: Option<(u64, String)>,
    padded: bool,
    /// The line of the last row, if that looks like a sum of the others.
    total: Option<u64>,
}

impl Assumptions {
    fn notes(self) -> impl Iterator<Item = String> {
        let header = self.header.map(|(line, names)| format!("the header is line {line} ({})", text::escape(&names)));
        let padded = self.padded.then(|| "left out the spaces after each delimiter, as the header has them".to_owned());
        let total = self.total.map(|line| format!("line {line} looks like a total, and is a message like any other"));
        [header, padded, total].into_iter().flatten()
    }
}

#[derive(Default)]
struct Skipped {
    separator: bool,
    titles: u64,
    blanks: u64,
    headers: u64,
    short_rows: u64,
}

impl Skipped {
    fn notes(&self) -> Vec<String> {
        let counts = [(self.titles, "title row"), (self.blanks, "blank row"), (self.headers, "repeated header")];
        let mut parts = Vec::new();
        if self.separator {
            parts.push("the sep= line".to_owned());
        }
        parts.extend(counts.iter().filter(|(count, _)| *count > 0).map(|(count, noun)| text::plural(*count, noun)));
        let mut notes = Vec::new();
        if !parts.is_empty() {
            notes.push(format!("skipped {}", parts.join(", ")));
        }
        if self.short_rows > 0 {
            notes.push(format!("filled out {} with empty cells", text::plural(self.short_rows, "short row")));
        }
        notes
    }
}

struct Header {
    names: Vec<String>,
    /// Each name as JSON, with its colon, so that names are escaped once and not for every row.
    keys: Vec<String>,
}

impl Header {
    fn new(row: &Record) -> Result<Self> {
        let names: Vec<_> = row.cells().take(row.filled_width()).map(|name| clean(name).to_owned()).collect();
        let mut seen = std::collections::HashSet::new();
        if let Some(twice) = names.iter().find(|name| !name.is_empty() && !seen.insert(*name)) {
            let error = Error::usage(format!("the header has the column '{}' twice", text::shorten(twice, 60)));
            return Err(error.hint("give each column its own name").on_line(row.line));
        }
        Ok(Self { keys: names.iter().map(|name| format!("{}:", serde_json::json!(name))).collect(), names })
    }

    /// Whether a row repeats the header, as one does where exports have been joined together.
    fn is_repeated_in(&self, row: &Record) -> bool {
        self.names.len() > 1
            && row.len() >= self.names.len()
            && row.cells().zip(&self.names).all(|(cell, name)| clean(cell) == name)
    }

    fn write_object(&self, row: &Record, json: &mut Vec<u8>) -> Result<()> {
        if row.len() > self.names.len() && row.filled_width() > self.names.len() {
            let cells = row.filled_width();
            let columns = text::plural(self.names.len(), "column");
            return Err(Error::usage(format!("the row has {cells} cells, but the header has {columns}"))
                .hint("put quotes around cells that contain the delimiter, or check --delimiter"));
        }
        json.clear();
        let cells = row.cells().chain(std::iter::repeat(""));
        for (column, ((name, key), cell)) in self.names.iter().zip(&self.keys).zip(cells).enumerate() {
            if name.is_empty() && !cell.trim().is_empty() {
                return Err(Error::usage(format!("column {} has a value but no header", column + 1)).hint("name it"));
            } else if !name.is_empty() {
                json.push(if json.is_empty() { b'{' } else { b',' });
                json.extend_from_slice(key.as_bytes());
                serde_json::to_writer(&mut *json, cell).map_err(anyhow::Error::from)?;
            }
        }
        json.push(b'}');
        Ok(())
    }
}

fn clean(name: &str) -> &str {
    name.trim_matches(|c: char| c.is_whitespace() || c == '\u{feff}')
}
