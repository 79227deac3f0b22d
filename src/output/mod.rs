//! Everything that is shown: data on stdout, and notes, prompts and progress on stderr.

mod bar_line;
mod cell;
mod csv;
mod details;
pub mod each;
mod fit;
mod log_writer;
pub mod plot;
pub mod progress;
pub mod prometheus;
pub mod rows;
pub mod screen;
mod stdout;
mod table;
pub mod terminal;
pub mod tree;
pub mod worker_log;

use std::{
    borrow::Cow,
    io::{self, BufWriter, Write},
};

use serde::Serialize;
use serde_json::Value;
pub use stdout::unless_reader_left;
pub use terminal::{hint, note, warn};

use self::{
    cell::Fields,
    csv::FormulaGuard,
    stdout::{Stdout, write_failed},
    table::Table,
    terminal::Stream,
};
use crate::model::{Error, Result, choice::choice, nearest, text};

choice!(Format { Table = "table", Json = "json", Jsonl = "jsonl", Csv = "csv", Ids = "ids" });

/// Something that is listed or shown. Every format is derived from its JSON fields.
pub trait Row: Serialize + Default {
    /// The fields that a table shows. One that ends in `?` is left out when it is empty
    /// throughout, or when the terminal is too narrow.
    const COLUMNS: &[&str];
    /// The field that `-o ids` prints.
    const ID: &str = "name";

    /// Fields that CSV has only when they are asked for, since scripts read its columns by position.
    const JSON_ONLY: &[&str] = &[];

    /// A row that has every field, for their names.
    fn blank() -> Self {
        Self::default()
    }

    /// Its fields as a table shows them.
    fn for_people(&self) -> Fields {
        fields_of(self)
    }

    fn write_id(&self, to: &mut dyn Write) -> io::Result<()> {
        writeln!(to, "{}", fields_of(self).get(Self::ID).map(cell::plain).unwrap_or_default())
    }
}

fn fields_of(row: &impl Serialize) -> Fields {
    match serde_json::to_value(row) {
        Ok(Value::Object(fields)) => fields,
        _ => Fields::new(),
    }
}

fn csv_fields<R: Row>(row: &R) -> Fields {
    let mut fields = fields_of(row);
    fields.retain(|name, _| !R::JSON_ONLY.contains(&name.as_str()));
    fields
}

/// Stdout, in the format that the user asked for.
pub struct Output {
    pub format: Format,
    /// Leaves CSV cells as they are, even those that a spreadsheet would run as formulas.
    pub raw: bool,
    stdout: BufWriter<Stdout>,
    /// The last of a user's text did not end its line.
    mid_line: bool,
    wrote_follow_header: bool,
    formula_guard: FormulaGuard,
}

impl Output {
    pub fn new(format: Format, raw: bool) -> Self {
        Self {
            format,
            raw,
            stdout: BufWriter::with_capacity(1 << 16, Stdout::default()),
            mid_line: false,
            wrote_follow_header: false,
            formula_guard: FormulaGuard::default(),
        }
    }

    /// From now on, what is written after the reader of stdout has left is dropped, and is no error.
    pub fn outlast_reader(&mut self) {
        self.stdout.get_mut().outlasts_reader = true;
    }

    pub fn is_table(&self) -> bool {
        self.format == Format::Table
    }

    pub fn bytes(&mut self, bytes: &[u8]) -> Result<()> {
        self.stdout.write_all(bytes).map_err(write_failed)
    }

    /// A user's bytes: exactly for a pipe or a file, and without control codes for a terminal.
    pub fn text(&mut self, bytes: &[u8]) -> Result<()> {
        if !Stream::Out.is_terminal() {
            return self.bytes(bytes);
        }
        self.mid_line = bytes.last().map_or(self.mid_line, |last| *last != b'\n');
        self.bytes(text::escape_lines(&String::from_utf8_lossy(bytes).replace("\r\n", "\n")).as_bytes())
    }

    pub fn end_line_on_terminal(&mut self) -> Result<()> {
        if self.mid_line {
            self.mid_line = false;
            self.line("")?;
        }
        self.flush()
    }

    /// How many rows to list: a screenful in a table, and all for scripts.
    pub fn limit(&self, asked: Option<usize>) -> usize {
        asked.unwrap_or(if self.is_table() { 50 } else { usize::MAX })
    }

    pub fn line(&mut self, line: impl std::fmt::Display) -> Result<()> {
        writeln!(self.stdout, "{line}").map_err(write_failed)
    }

    pub fn flush(&mut self) -> Result<()> {
        self.stdout.flush().map_err(write_failed)
    }

    fn json(&mut self, value: &impl Serialize) -> Result<()> {
        serde_json::to_writer(&mut self.stdout, value).map_err(|error| write_failed(error.into()))
    }

    fn json_line(&mut self, value: &impl Serialize) -> Result<()> {
        self.json(value)?;
        self.line("")
    }

    fn pretty_json(&mut self, value: &impl Serialize) -> Result<()> {
        serde_json::to_writer_pretty(&mut self.stdout, value).map_err(|error| write_failed(error.into()))?;
        self.line("")
    }

    pub fn csv_row<'a>(&mut self, cells: impl Iterator<Item = impl Into<Cow<'a, str>>>) -> Result<()> {
        let cells = cells.map(|cell| if self.raw { cell.into() } else { self.formula_guard.escape(cell.into()) });
        let line = csv::line(cells).map_err(write_failed)?;
        self.bytes(&line)
    }

    /// One thing: an object in JSON, and a line for each field as a table.
    pub fn show<R: Row>(&mut self, row: &R) -> Result<()> {
        match self.format {
            Format::Table => self.line(details::render(&row.for_people())),
            Format::Json => self.pretty_json(row),
            _ => {
                let mut listing = self.listing::<R>(&[])?;
                listing.push(row)?;
                listing.finish()
            }
        }
    }

    /// The outcome of a change: a note for people, or the changed thing for scripts that ask.
    pub fn changed<R: Row>(&mut self, row: &R, message: impl std::fmt::Display) -> Result<()> {
        note(message);
        if self.is_table() { Ok(()) } else { self.show(row) }
    }

    /// Shows something only if a format other than a table was asked for.
    pub fn for_scripts<R: Row>(&mut self, row: impl FnOnce() -> Result<R>) -> Result<()> {
        if self.is_table() { Ok(()) } else { self.show(&row()?) }
    }

    /// A whole list. `empty` tells a person that there is nothing, and what to do about it.
    pub fn list<R: Row>(&mut self, rows: &[R], empty: &str) -> Result<()> {
        self.list_columns(rows, &[], empty)
    }

    pub fn list_columns<R: Row>(&mut self, rows: &[R], columns: &[String], empty: &str) -> Result<()> {
        let mut listing = self.listing::<R>(columns)?;
        rows.iter().try_for_each(|row| listing.push(row))?;
        listing.finish()?;
        if rows.is_empty() && self.is_table() {
            note(empty);
        }
        Ok(())
    }

    /// A table with other columns than the row's usual ones.
    pub fn table<R: Row>(&mut self, columns: &[&str], rows: &[R]) -> Result<()> {
        let mut table = Table::new(&columns.iter().map(|name| (*name).to_owned()).collect::<Vec<_>>());
        rows.iter().for_each(|row| table.push(&row.for_people()));
        self.bytes(table.take().as_bytes())?;
        self.flush()
    }

    /// Starts a list that is written as it goes. `chosen` replaces the usual columns.
    pub fn listing<R: Row>(&mut self, chosen: &[String]) -> Result<Listing<'_, R>> {
        let all = || fields_of(&R::blank()).into_iter().map(|(name, _)| name).collect::<Vec<_>>();
        let columns = match self.format {
            _ if !chosen.is_empty() => chosen.iter().map(|name| column(name, &all())).collect::<Result<_>>()?,
            Format::Table => R::COLUMNS.iter().map(|name| (*name).to_owned()).collect(),
            Format::Csv => csv_fields(&R::blank()).into_iter().map(|(name, _)| name).collect(),
            _ => Vec::new(),
        };
        if self.format == Format::Csv {
            self.csv_row(columns.iter().map(String::as_str))?;
        }
        Ok(Listing { table: Table::new(&columns), columns, out: self, rows: 0, kind: std::marker::PhantomData })
    }

    /// Prints the latest entries of an open-ended stream, where an array or a table could never be closed.
    pub fn follow<R: Row>(&mut self, rows: &[R]) -> Result<()> {
        if self.format == Format::Csv && !self.wrote_follow_header {
            self.wrote_follow_header = true;
            self.csv_row(csv_fields(&R::blank()).keys().map(String::as_str))?;
        }
        for row in rows {
            match self.format {
                Format::Json | Format::Jsonl => self.json_line(row),
                Format::Ids => row.write_id(&mut self.stdout).map_err(write_failed),
                Format::Table => self.line(table::loose_line(R::COLUMNS, &fields_of(row))),
                Format::Csv => self.csv_row(csv_fields(row).values().map(cell::plain)),
            }?;
        }
        self.flush()
    }
}

fn column(name: &str, all: &[String]) -> Result<String> {
    let wanted = crate::model::fields::loose(name);
    let found = all.iter().find(|field| **field == wanted || field.strip_suffix("_seconds") == Some(&wanted));
    found.cloned().ok_or_else(|| {
        let hint = nearest(name, all)
            .map_or(format!("choose from {}", all.join(", ")), |near| format!("did you mean '{near}'?"));
        Error::usage(format!("there is no column '{name}'")).hint(hint)
    })
}

/// A list that is written a row at a time.
pub struct Listing<'a, R> {
    out: &'a mut Output,
    /// Empty for JSON that has all its fields.
    columns: Vec<String>,
    table: Table,
    rows: usize,
    kind: std::marker::PhantomData<R>,
}

impl<R: Row> Listing<'_, R> {
    pub fn shows(&self, field: &str) -> bool {
        self.columns.is_empty() || self.columns.iter().any(|column| column.trim_end_matches('?') == field)
    }

    pub fn push(&mut self, row: &R) -> Result<()> {
        self.rows += 1;
        let out = &mut *self.out;
        let chosen = || {
            let mut fields = fields_of(row);
            self.columns.iter().map(|name| (name.clone(), fields.remove(name).unwrap_or_default())).collect::<Fields>()
        };
        match out.format {
            Format::Ids => row.write_id(&mut out.stdout).map_err(write_failed),
            Format::Csv => out.csv_row(chosen().values().map(cell::plain)),
            Format::Table => {
                self.table.push(&row.for_people());
                // A table needs its rows to size its columns, so a very long one comes in parts.
                if self.rows.is_multiple_of(5000) { out.bytes(self.table.take().as_bytes()) } else { Ok(()) }
            }
            Format::Json => {
                out.bytes(if self.rows == 1 { b"[\n" } else { b",\n" })?;
                if self.columns.is_empty() { out.json(row) } else { out.json(&chosen()) }
            }
            Format::Jsonl if self.columns.is_empty() => out.json_line(row),
            Format::Jsonl => out.json_line(&chosen()),
        }
    }

    pub fn finish(mut self) -> Result<()> {
        match self.out.format {
            Format::Json => self.out.line(if self.rows == 0 { "[]" } else { "\n]" })?,
            Format::Table => self.out.bytes(self.table.take().as_bytes())?,
            _ => {}
        }
        self.out.flush()
    }
}
