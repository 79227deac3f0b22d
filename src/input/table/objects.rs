//! Passes a table's rows on as objects, and keeps account of what it skipped and assumed.

use super::{header::Header, record::Record, titles, values};
use crate::{
    input::options::{HeaderChoice, Visit},
    model::{Error, Result, text},
};

pub struct Objects<'a> {
    /// The first rows, from the header on.
    sample: &'a [Record],
    /// Everything above this line is skipped.
    pub first_line: u64,
    choice: &'a HeaderChoice,
    header: Option<Header>,
    /// The file's own header, where the user's names take its place.
    replaced: Option<Header>,
    /// A row may have more cells than the header, since no delimiter can be to blame.
    may_widen: bool,
    json: Vec<u8>,
    pub skipped: Skipped,
    notes: Vec<String>,
    /// The line of the last row, if that looks like a sum of the others.
    total: Option<u64>,
}

#[derive(Default)]
pub struct Skipped {
    pub separator: bool,
    pub titles: u64,
    pub blanks: u64,
    headers: u64,
    short_rows: u64,
}

fn preview(row: &Record) -> String {
    text::escape(&text::shorten(&row.values().collect::<Vec<_>>().join(", "), 60)).into_owned()
}

fn detect_header(sample: &[Record]) -> Result<usize> {
    let titles::Found { header, rival } = titles::find_header(sample);
    let Some(rival) = rival else { return Ok(header) };
    let [first, second] =
        [header, rival].map(|index| format!("line {} ({})", sample[index].line, preview(&sample[index])));
    Err(Error::usage(format!("its header could be {first} or {second}"))
        .hint(format!("say which: --header-row {} or --header-row {}", sample[header].line, sample[rival].line)))
}

impl<'a> Objects<'a> {
    pub fn new(sample: &'a [Record], choice: &'a HeaderChoice, may_widen: bool) -> Result<Self> {
        let (start, first_line) = match choice {
            HeaderChoice::Detect => match detect_header(sample)? {
                0 => (0, 0),
                index => (index, sample[index].line),
            },
            HeaderChoice::Line(line) => (sample.partition_point(|row| row.line < *line), *line),
            HeaderChoice::Replaced(line, _) => (sample.partition_point(|row| row.line <= *line), *line),
            HeaderChoice::None(_) => (0, 0),
        };
        let mut objects = Self {
            sample: &sample[start..],
            first_line,
            choice,
            header: None,
            replaced: None,
            may_widen,
            json: Vec::new(),
            skipped: Skipped::default(),
            notes: Vec::new(),
            total: None,
        };
        if let HeaderChoice::None(names) | HeaderChoice::Replaced(_, names) = choice {
            objects.may_widen |= names.is_empty();
            objects.set_header(Header::new(names.iter().map(String::as_str)));
        }
        Ok(objects)
    }

    /// The number of columns that have a name, once that is known.
    pub fn width(&self) -> Option<usize> {
        match &self.header {
            Some(header) if header.names.is_empty() => self.sample.first().map(Record::len),
            Some(header) => Some(header.names.len()),
            None => None,
        }
    }

    pub fn awaits_header(&self) -> bool {
        self.header.is_none()
    }

    fn set_header(&mut self, mut header: Header) {
        // So that the first objects have the same members as the later ones.
        for row in self.sample {
            if self.may_widen {
                header.widen_for(row);
            }
            header.note_values(row);
        }
        self.header = Some(header);
    }

    fn take_header(&mut self, row: &Record) {
        self.set_header(Header::new(row.cells()));
        if *self.choice != HeaderChoice::Detect {
            return;
        }
        let taken = format!("the header is line {} ({})", row.line, preview(row));
        let below = self.sample.get(1..).unwrap_or_default();
        if values::is_like_data(row, below) || values::has_code_like_below(row, below) {
            self.notes.push(format!("{taken}, which looks like data; if it is, give --no-header or --names"));
        } else if self.skipped.titles > 0 {
            self.notes.push(format!("{taken}; --header-row names another"));
        }
    }

    /// The note guards against losing a row of data to a line number that is one too high.
    fn replace_header(&mut self, row: &Record) {
        self.replaced = Some(Header::new(row.cells()));
        self.notes.push(format!("--names takes the place of line {} ({})", row.line, preview(row)));
    }

    /// Takes the next row at or below [`Self::first_line`].
    pub fn push(&mut self, row: &Record, visit: Visit) -> Result<()> {
        if self.awaits_header()
            && let HeaderChoice::Line(line) = self.choice
            && (row.line != *line || row.is_blank())
        {
            return Err(no_header_on(*line));
        }
        let names = self.choice.names().len();
        let repeats_replaced = self.replaced.as_ref().is_some_and(|header| header.is_repeated_in(row));
        match &mut self.header {
            _ if row.is_blank() => self.skipped.blanks += 1,
            None => self.take_header(row),
            Some(_) if self.choice.line() == Some(row.line) => self.replace_header(row),
            Some(header) if repeats_replaced || header.is_repeated_in(row) => self.skipped.headers += 1,
            Some(_) if names > 0 && row.filled_width() > names => return Err(too_few_names(row, names)),
            Some(header) => {
                if self.may_widen {
                    header.widen_for(row);
                } else if row.len() < header.names.len() {
                    self.skipped.short_rows += 1;
                }
                self.total = is_total(row).then_some(row.line);
                header.write_object(row, &mut self.json).map_err(|error| error.on_line(row.line))?;
                visit(row.line, &self.json)?;
            }
        }
        Ok(())
    }

    /// Returns the notes for the user.
    pub fn finish(self) -> Result<Vec<String>> {
        if let (HeaderChoice::Line(line), None) = (self.choice, &self.header) {
            return Err(no_header_on(*line));
        }
        let total = self.total.map(|line| format!("line {line} looks like a total, and is a message like any other"));
        Ok(self.skipped.notes().into_iter().chain(self.notes).chain(total).collect())
    }
}

fn no_header_on(line: u64) -> Error {
    Error::usage(format!("line {line} has no header: it is blank, or past the end"))
        .hint("count lines from 1 for --header-row, blank ones too")
}

fn too_few_names(row: &Record, names: usize) -> Error {
    let cells = row.filled_width();
    Error::usage(format!("the row has {cells} cells, but --names covers {}", text::plural(names, "column")))
        .hint("give a name for every column")
        .on_line(row.line)
}

fn is_total(row: &Record) -> bool {
    let label = row.values().next().unwrap_or_default().trim_end_matches(':');
    row.len() > 1 && ["total", "totals", "grand total", "sum"].iter().any(|word| label.eq_ignore_ascii_case(word))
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
