//! Passes a table's rows on as objects. It refuses those that may be no records, and keeps account of what it skipped.

use std::collections::VecDeque;

use super::{
    footer::{self, Context},
    header::Header,
    record::Record,
    titles,
    values::{self, Profile},
};
use crate::{
    input::options::{HeaderChoice, Options, Visit},
    model::{Error, Result, text},
};

/// A longer run of doubtful rows is part of the table.
const MAX_FOOTER: usize = 20;

pub struct Objects<'a> {
    /// The first rows, from the header on.
    sample: &'a [Record],
    /// Everything above this line is skipped.
    pub first_line: u64,
    options: &'a Options,
    header: Option<Header>,
    /// A row like this repeats the file's own header. A header that could be data has no repeats, only equal rows.
    repeated: Option<Header>,
    /// A row may have more cells than the header, since no delimiter can be to blame.
    may_widen: bool,
    context: Context,
    /// The latest rows, while they could be the table's footer, each with what it looks like.
    held: VecDeque<(Record, Option<&'static str>)>,
    json: Vec<u8>,
    pub skipped: Skipped,
    notes: Vec<String>,
}

#[derive(Default)]
pub struct Skipped {
    pub separator: bool,
    pub titles: u64,
    blanks: u64,
    headers: u64,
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
    pub fn new(sample: &'a [Record], options: &'a Options, may_widen: bool) -> Result<Self> {
        let choice = &options.header;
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
            options,
            header: None,
            repeated: None,
            may_widen,
            context: Context::default(),
            held: VecDeque::new(),
            json: Vec::new(),
            skipped: Skipped::default(),
            notes: Vec::new(),
        };
        if let HeaderChoice::None(names) | HeaderChoice::Replaced(_, names) = choice {
            objects.may_widen |= names.is_empty();
            let header = || Header::new(names.iter().map(String::as_str));
            objects.repeated = Some(header());
            objects.set_header(header(), objects.sample);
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

    fn set_header(&mut self, mut header: Header, rows: &[Record]) {
        // So that the first objects have the same members as the later ones.
        for row in rows {
            if self.may_widen {
                header.widen_for(row);
            }
            header.note_values(row);
        }
        self.header = Some(header);
        self.context.width = self.width().unwrap_or(0);
        self.context.profile = Profile::new(rows, self.context.width);
    }

    /// The sampled rows under a line, up to any totals at their end.
    fn rows_below(&self, line: u64) -> &'a [Record] {
        let below = &self.sample[self.sample.partition_point(|row| row.line <= line)..];
        &below[..below.iter().rposition(|row| !row.is_blank() && !footer::is_total(row)).map_or(0, |last| last + 1)]
    }

    fn take_header(&mut self, row: &Record) -> Result<()> {
        check_computed(row)?;
        let could_be_data = values::could_be_data(row, self.rows_below(row.line));
        if self.options.header == HeaderChoice::Detect {
            if could_be_data {
                return Err(header_like_data(row, self.skipped.titles > 0));
            }
            if let [next, below @ ..] = self.rows_below(row.line)
                && values::is_like_units(next, below)
            {
                return Err(like_units(next, row.line));
            }
            if self.skipped.titles > 0 {
                self.notes.push(format!("the header is line {} ({})", row.line, preview(row)));
            }
        }
        self.repeated = (!could_be_data).then(|| Header::new(row.cells()));
        let below = self.sample.partition_point(|sampled| sampled.line <= row.line);
        self.set_header(Header::new(row.cells()), &self.sample[below..]);
        Ok(())
    }

    fn replace_header(&mut self, row: &Record) {
        self.repeated = (!values::could_be_data(row, self.rows_below(row.line))).then(|| Header::new(row.cells()));
        self.notes.push(format!("--names takes the place of line {} ({})", row.line, preview(row)));
    }

    /// Takes the next row at or below [`Self::first_line`].
    pub fn push(&mut self, row: &Record, visit: Visit) -> Result<()> {
        if self.awaits_header()
            && let HeaderChoice::Line(line) = self.options.header
            && (row.line != line || row.is_blank())
        {
            return Err(no_header_on(line));
        }
        let is_blank = row.is_blank();
        if is_blank {
            self.skipped.blanks += 1;
        } else if self.awaits_header() {
            self.take_header(row)?;
        } else if self.options.header.line() == Some(row.line) {
            self.replace_header(row);
        } else if self.repeated.as_ref().is_some_and(|header| header.is_repeated_in(row)) {
            self.skipped.headers += 1;
        } else {
            self.take_record(row, visit)?;
        }
        self.context.is_after_blank = is_blank;
        Ok(())
    }

    /// Only the next row shows that one was not the last, so a row that may be left out or refused waits for it.
    fn take_record(&mut self, row: &Record, visit: Visit) -> Result<()> {
        let doubt = self.context.doubt(row, !self.held.is_empty());
        let to_hold = match self.options.skip_last {
            Some(count) => count.into(),
            None if doubt.is_some() => MAX_FOOTER,
            None => 0,
        };
        while self.held.len() >= to_hold
            && let Some((earlier, _)) = self.held.pop_front()
        {
            self.emit(&earlier, false, visit)?;
        }
        if to_hold == 0 {
            // With --skip-last 0, the user has asked for the doubtful rows as they are.
            return self.emit(row, doubt.is_some(), visit);
        }
        self.held.push_back((row.clone(), doubt));
        Ok(())
    }

    fn emit(&mut self, row: &Record, is_wanted: bool, visit: Visit) -> Result<()> {
        let Some(header) = &mut self.header else { return Ok(()) };
        check_computed(row)?;
        let names = self.options.header.names().len();
        if names > 0 && row.filled_width() > names {
            return Err(too_few_names(row, names));
        }
        if self.may_widen {
            header.widen_for(row);
        } else if row.len() < header.names.len() {
            let fits = self.context.profile.fits(row) && !row.starts_like_comment();
            if !(fits || is_wanted || self.options.fills_short_rows) {
                return Err(short_row(row, header.names.len()));
            }
            self.context.short_rows += 1;
        }
        header.write_object(row, &mut self.json).map_err(|error| error.on_line(row.line))?;
        visit(row.line, &self.json)
    }

    /// Returns the notes for the user.
    pub fn finish(mut self) -> Result<Vec<String>> {
        if let (HeaderChoice::Line(line), None) = (&self.options.header, &self.header) {
            return Err(no_header_on(*line));
        }
        let count = self.held.len();
        match self.held.front() {
            Some((row, Some(doubt))) if self.options.skip_last.is_none() => return Err(footer_like(row, doubt, count)),
            Some((row, _)) => {
                self.notes.push(format!(
                    "left out {}, from line {} ({})",
                    text::plural(count, "row"),
                    row.line,
                    preview(row)
                ));
            }
            None => {}
        }
        if self.context.short_rows > 0 {
            let rows = text::plural(self.context.short_rows, "short row");
            self.notes.push(format!("filled out {rows} with empty cells"));
        }
        Ok(self.skipped.note().into_iter().chain(self.notes).collect())
    }
}

fn check_computed(row: &Record) -> Result<()> {
    let Some(cell) = &row.uncomputed else { return Ok(()) };
    Err(Error::usage(format!("the formula in cell {cell} has no stored value"))
        .hint("open the workbook in a spreadsheet program, recalculate it and save it")
        .on_line(row.line))
}

fn header_like_data(row: &Record, is_under_title: bool) -> Error {
    let if_data = if is_under_title {
        format!("--header-row {} --names A,B", row.line - 1)
    } else {
        "--no-header or --names A,B".to_owned()
    };
    Error::usage(format!("the first row ({}) looks like data, not like a header", preview(row)))
        .hint(format!("if it is data, give {if_data}; if it is the header, give --header-row {}", row.line))
        .on_line(row.line)
}

fn like_units(row: &Record, header_line: u64) -> Error {
    Error::usage(format!("the row under the header ({}) looks like units or a heading, not like data", preview(row)))
        .hint(format!(
            "give --header-row {} --names A,B to leave it out, or --header-row {header_line} to keep it",
            row.line
        ))
        .on_line(row.line)
}

fn footer_like(row: &Record, doubt: &str, count: usize) -> Error {
    let (which, them) = if count == 1 { ("it".to_owned(), "it") } else { (format!("the last {count} rows"), "them") };
    Error::usage(format!("the table ends in what looks like {doubt} ({})", preview(row)))
        .hint(format!("give --skip-last {count} to leave {which} out, or --skip-last 0 to keep {them}"))
        .on_line(row.line)
}

fn short_row(row: &Record, width: usize) -> Error {
    Error::usage(format!("the row ({}) has {} of {width} cells, and does not fit the columns", preview(row), row.len()))
        .hint(
            "put quotes around a cell with a line break, or add the missing cells; --fill-short-rows takes it as it is",
        )
        .on_line(row.line)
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

impl Skipped {
    fn note(&self) -> Option<String> {
        let counts = [(self.titles, "title row"), (self.blanks, "blank row"), (self.headers, "repeated header")];
        let mut parts = Vec::new();
        if self.separator {
            parts.push("the sep= line".to_owned());
        }
        parts.extend(counts.iter().filter(|(count, _)| *count > 0).map(|(count, noun)| text::plural(*count, noun)));
        (!parts.is_empty()).then(|| format!("skipped {}", parts.join(", ")))
    }
}
