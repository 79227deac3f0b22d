//! Reads the rows of one sheet of an .xlsx workbook.

mod archive;
mod cell_text;
mod number_format;
mod rows;
mod sheets;

use std::io::Read;

use super::{SAMPLE_BYTES, SAMPLE_LINES, objects::Objects, record::Record};
use crate::{
    input::options::{HeaderChoice, Options, Visit},
    model::{Result, text},
};

pub fn read(source: impl Read, options: &Options, visit: Visit) -> Result<Vec<String>> {
    let mut workbook = archive::open(source)?;
    let (sheet, sheet_note) = sheets::choose(&mut workbook, options.sheet.as_deref())?;
    let survey = rows::Survey::new(&mut workbook, &sheet)?;
    let mut rows = rows::read(&mut workbook, &sheet, &survey)?;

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
    Ok(objects.finish()?.into_iter().chain(names_note).chain(sheet_note).collect())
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

/// The first rows as a CSV export would have them: all as wide as the widest.
fn take_sample(rows: &mut impl Iterator<Item = Result<Record>>) -> Result<Vec<Record>> {
    let mut sample: Vec<Record> = Vec::new();
    let mut bytes = 0;
    while sample.len() < SAMPLE_LINES
        && bytes < SAMPLE_BYTES
        && let Some(row) = rows.next().transpose()?
    {
        bytes += row.text.len();
        sample.push(row);
    }
    let width = sample.iter().map(Record::len).max().unwrap_or(0);
    for row in &mut sample {
        (row.len()..width).for_each(|_| row.end_cell(""));
    }
    Ok(sample)
}
