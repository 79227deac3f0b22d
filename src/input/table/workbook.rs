//! Reads the rows of one sheet of an .xlsx workbook.

use std::{
    io::{self, Cursor, Read},
    iter::Peekable,
};

use calamine::{DataRef, ExcelDateTime, Reader, Xlsx};

use super::{SAMPLE_BYTES, SAMPLE_LINES, objects::Objects, record::Record};
use crate::{
    input::{
        options::{HeaderChoice, Options, Visit},
        text::unreadable,
    },
    model::{Error, Result, text},
};

/// The file and its shared strings are held in memory.
const MAX_UNPACKED: u64 = 256 << 20;
/// As in Excel.
const MAX_COLUMNS: usize = 16_384;

fn not_a_workbook(cause: impl std::fmt::Display) -> Error {
    Error::usage(format!("it cannot be read as an .xlsx workbook: {}", text::shorten(&cause.to_string(), 200)))
        .hint("save it again as .xlsx without a password, or as CSV; --format names another format")
}

fn too_large() -> Error {
    Error::usage(format!("the workbook unpacks to more than {} MiB", MAX_UNPACKED >> 20)).hint("save the sheet as CSV")
}

/// The sizes that an archive states may be wrong, so it is unpacked once to measure it.
fn check_size(bytes: &[u8]) -> Result<()> {
    let mut archive = zip::ZipArchive::new(Cursor::new(bytes)).map_err(not_a_workbook)?;
    if archive.decompressed_size().is_some_and(|stated| stated > MAX_UNPACKED.into()) {
        return Err(too_large());
    }
    let mut left = MAX_UNPACKED;
    for index in 0..archive.len() {
        let part = archive.by_index(index).map_err(not_a_workbook)?;
        let size = io::copy(&mut part.take(left + 1), &mut io::sink()).map_err(not_a_workbook)?;
        left = left.checked_sub(size).ok_or_else(too_large)?;
    }
    Ok(())
}

fn choose_sheet(names: &[String], wanted: Option<&str>) -> Result<String> {
    let Some(wanted) = wanted else { return names.first().cloned().ok_or_else(|| not_a_workbook("it has no sheet")) };
    let found = names.iter().find(|name| name.to_lowercase() == wanted.to_lowercase());
    found.cloned().ok_or_else(|| {
        Error::usage(format!("it has no sheet '{wanted}'"))
            .hint(format!("it has {}", text::shorten(&names.join(", "), 200)))
    })
}

pub fn read(source: impl Read, options: &Options, visit: Visit) -> Result<Vec<String>> {
    let mut bytes = Vec::new();
    if source.take(MAX_UNPACKED + 1).read_to_end(&mut bytes).map_err(unreadable)? as u64 > MAX_UNPACKED {
        return Err(too_large());
    }
    check_size(&bytes)?;
    let mut workbook = Xlsx::new(Cursor::new(&bytes)).map_err(not_a_workbook)?;
    let sheets = workbook.sheet_names();
    let sheet = choose_sheet(&sheets, options.sheet.as_deref())?;
    let mut reader = workbook.worksheet_cells_reader(&sheet).map_err(not_a_workbook)?;
    let cells = std::iter::from_fn(|| reader.next_cell().transpose()).fuse().map(|cell| {
        let cell = cell.map_err(not_a_workbook)?;
        let (row, column) = cell.get_position();
        Ok(Cell { line: u64::from(row) + 1, column: column as usize, text: text_of(cell.get_value()) })
    });
    let mut values = cells.filter(|cell| !cell.as_ref().is_ok_and(|cell| cell.text.is_empty())).peekable();
    let mut rows = std::iter::from_fn(|| next_row(&mut values).transpose());

    let sample = take_sample(&mut rows)?;
    let mut options = options.clone();
    let names_note = align_names(&mut options.header, &sample);
    let mut objects = Objects::new(&sample, &options, true)?;
    let mut push = |row: &Record| {
        if row.line >= objects.first_line {
            return objects.push(row, visit);
        }
        objects.skipped.titles += u64::from(!row.is_blank());
        Ok(())
    };
    sample.iter().try_for_each(&mut push)?;
    for row in rows {
        push(&row?)?;
    }
    let mut notes = objects.finish()?;
    notes.extend(names_note);
    if sheets.len() > 1 && options.sheet.is_none() {
        notes.push(format!(
            "read the first of {} sheets, '{}'; --sheet names another",
            sheets.len(),
            text::escape(&sheet)
        ));
    }
    Ok(notes)
}

/// Where a table leaves the first columns of its sheet empty, the user's names start at its first value, unless there
/// are enough for the empty columns too. Returns a note that says which.
fn align_names(header: &mut HeaderChoice, sample: &[Record]) -> Option<String> {
    let last_skipped = header.line().unwrap_or(0);
    let (HeaderChoice::None(names) | HeaderChoice::Replaced(_, names)) = header else { return None };
    let rows = || sample.iter().filter(|row| row.line > last_skipped);
    let margin = rows().filter_map(|row| row.cells().position(|cell| !cell.trim().is_empty())).min()?;
    if margin == 0 || names.first().is_none_or(String::is_empty) {
        return None;
    }
    if names.len() >= rows().map(Record::filled_width).max()? {
        return Some("--names starts at column A, which is empty".to_owned());
    }
    names.splice(..0, vec![String::new(); margin]);
    Some(format!("--names starts at the first column with values, after {}", text::plural(margin, "empty column")))
}

/// The first rows as a CSV export would have them: all as wide as the widest, with a blank one for each gap.
fn take_sample(rows: &mut impl Iterator<Item = Result<Record>>) -> Result<Vec<Record>> {
    let mut sample: Vec<Record> = Vec::new();
    let mut bytes = 0;
    while sample.len() < SAMPLE_LINES
        && bytes < SAMPLE_BYTES
        && let Some(row) = rows.next().transpose()?
    {
        if let Some(gap) = sample.last().map(|last| last.line + 1).filter(|next| *next < row.line) {
            sample.push(Record { line: gap, ..Record::default() });
        }
        bytes += row.text.len();
        sample.push(row);
    }
    let width = sample.iter().map(Record::len).max().unwrap_or(0);
    for row in &mut sample {
        (row.len()..width).for_each(|_| row.end_cell(""));
    }
    Ok(sample)
}

struct Cell {
    line: u64,
    column: usize,
    text: String,
}

/// Gathers the next cells that have a value into a row.
fn next_row(cells: &mut Peekable<impl Iterator<Item = Result<Cell>>>) -> Result<Option<Record>> {
    let Some(Ok(Cell { line, .. })) = cells.peek() else { return cells.next().transpose().map(|_| None) };
    let mut row = Record { line: *line, ..Record::default() };
    while let Some(cell) = cells.next_if(|cell| !cell.as_ref().is_ok_and(|cell| cell.line > row.line)).transpose()? {
        if cell.line < row.line || !(row.len()..MAX_COLUMNS).contains(&cell.column) {
            return Err(not_a_workbook("a cell is out of place").on_line(cell.line));
        }
        if row.text.len() + cell.text.len() > text::MAX_PAYLOAD {
            return Err(text::payload_too_large().on_line(cell.line));
        }
        (row.len()..cell.column).for_each(|_| row.end_cell(""));
        row.end_cell(&cell.text);
    }
    Ok(Some(row))
}

fn text_of(value: &DataRef) -> String {
    match value {
        DataRef::Empty => String::new(),
        DataRef::SharedString(text) => (*text).to_owned(),
        DataRef::String(text) | DataRef::DateTimeIso(text) | DataRef::DurationIso(text) => text.clone(),
        DataRef::Int(number) => number.to_string(),
        DataRef::Float(number) => number_text(*number),
        DataRef::Bool(true) => "TRUE".to_owned(),
        DataRef::Bool(false) => "FALSE".to_owned(),
        DataRef::Error(error) => error.to_string(),
        DataRef::DateTime(time) => time_text(time),
    }
}

/// Spreadsheets show 15 digits, which hides the error of binary fractions: 0.1 + 0.2 is 0.3.
fn number_text(number: f64) -> String {
    if number.fract() == 0.0 {
        return number.to_string();
    }
    format!("{number:.14e}").parse().unwrap_or(number).to_string()
}

fn time_text(time: &ExcelDateTime) -> String {
    /// The days up to the year 10000.
    const DAYS: std::ops::Range<f64> = 0.0..2_957_004.0;
    let days = time.as_f64();
    if time.is_duration() {
        return jiff::SignedDuration::from_millis((days * 86_400_000.0).round() as i64).to_string();
    }
    if !DAYS.contains(&days) {
        return number_text(days);
    }
    let (year, month, day, hour, minute, second, milli) = time.to_ymd_hms_milli();
    let date = format!("{year:04}-{month:02}-{day:02}");
    let fraction = if milli > 0 { format!(".{milli:03}") } else { String::new() };
    let time_of_day = format!("{hour:02}:{minute:02}:{second:02}{fraction}");
    if days < 1.0 {
        time_of_day
    } else if (hour, minute, second, milli) == (0, 0, 0, 0) {
        date
    } else {
        format!("{date}T{time_of_day}")
    }
}
