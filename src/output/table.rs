//! Tables with one line for each row, cut to fit the terminal.

use comfy_table::{Attribute, Cell, CellAlignment, Color, ColumnConstraint, Width, presets};

use super::{
    cell::{self, Fields},
    terminal::{self, Stream, Tone},
};

const GAP: usize = 2;
/// Optional columns are dropped before any other is cut to less than this.
const COMFORTABLE: usize = 20;

struct Column {
    name: String,
    optional: bool,
    numeric: bool,
    cells: Vec<String>,
}

pub struct Table {
    columns: Vec<Column>,
}

impl Column {
    fn heading(&self) -> String {
        let short = match self.name.as_str() {
            "held_lanes" => "held",
            "oldest_pending_seconds" => "oldest",
            "active_threads" => "threads",
            "attempts" => "tries",
            name => name.trim_end_matches("_at"),
        };
        cell::label(short).to_uppercase()
    }
}

impl Table {
    pub fn new(names: &[String]) -> Self {
        let column = |name: &String| Column {
            name: name.trim_end_matches('?').to_owned(),
            optional: name.ends_with('?'),
            numeric: false,
            cells: Vec::new(),
        };
        Self { columns: names.iter().map(column).collect() }
    }

    pub fn push(&mut self, fields: &Fields) {
        for column in &mut self.columns {
            let value = fields.get(&column.name).unwrap_or_default();
            column.numeric |= value.is_number();
            // A "no" counts as empty, so that an optional column with nothing else is left out.
            let is_blank = column.optional && value.as_bool() == Some(false);
            column.cells.push(if is_blank { String::new() } else { cell::readable(&column.name, value, 160) });
        }
    }

    /// Renders the rows so far, and forgets them.
    pub fn take(&mut self) -> String {
        let has_text = |column: &&Column| !column.optional || column.cells.iter().any(|cell| !cell.is_empty());
        let mut columns: Vec<_> = self.columns.iter().filter(has_text).collect();
        if columns.first().is_none_or(|column| column.cells.is_empty()) {
            return String::new();
        }
        let mut widths: Vec<usize> = build(&columns).column_max_content_widths().into_iter().map(Into::into).collect();
        let room = terminal::width().unwrap_or(usize::MAX);
        let total =
            |widths: &[usize], cap: usize| widths.iter().map(|width| cap.min(*width) + GAP).sum::<usize>() - GAP;
        while total(&widths, COMFORTABLE) > room
            && let Some(index) = least_needed(&columns)
        {
            columns.remove(index);
            widths.remove(index);
        }
        let cap = (2..=160).rev().find(|cap| total(&widths, *cap) <= room).unwrap_or(2);
        let mut table = build(&columns);
        for (index, drawn) in table.column_iter_mut().enumerate() {
            let gap = if index + 1 == columns.len() { 0 } else { GAP };
            drawn.set_padding((0, gap as u16));
            drawn.set_constraint(ColumnConstraint::Absolute(Width::Fixed((widths[index].min(cap) + gap) as u16)));
            drawn.set_cell_alignment(if columns[index].numeric { CellAlignment::Right } else { CellAlignment::Left });
        }
        for column in &mut self.columns {
            column.cells.clear();
        }
        table.trim_fmt() + "\n"
    }
}

/// The last optional column, sparing an error for as long as there is another.
fn least_needed(columns: &[&Column]) -> Option<usize> {
    let other = columns.iter().rposition(|column| column.optional && !column.name.ends_with("error"));
    other.or_else(|| columns.iter().rposition(|column| column.optional))
}

fn build(columns: &[&Column]) -> comfy_table::Table {
    let mut table = comfy_table::Table::new();
    // No cell has a NUL, so this cuts cells in mid-word instead of wrapping them.
    table.load_style(presets::NOTHING).set_delimiter('\0').set_truncation_indicator("…").force_no_tty();
    if Stream::Out.has_colour() {
        table.enforce_styling().style_text_only();
    }
    let one_line = |cells: Vec<Cell>| {
        let mut row = comfy_table::Row::from(cells);
        row.max_height(1);
        row
    };
    table.set_header(one_line(
        columns.iter().map(|column| Cell::new(column.heading()).add_attribute(Attribute::Bold)).collect(),
    ));
    for index in 0..columns[0].cells.len() {
        let styled = |column: &&Column| {
            let text = &column.cells[index];
            match cell::tone(&column.name, text) {
                Some(Tone::Bad) => Cell::new(text).fg(Color::DarkRed),
                Some(Tone::Caution) => Cell::new(text).fg(Color::DarkYellow),
                Some(Tone::Good) => Cell::new(text).fg(Color::DarkGreen),
                _ => Cell::new(text),
            }
        };
        table.add_row(one_line(columns.iter().map(styled).collect()));
    }
    table
}

/// A row by itself, for output that goes on arriving.
pub fn loose_line(columns: &[&str], fields: &Fields) -> String {
    let cells = columns.iter().map(|name| name.trim_end_matches('?')).filter_map(|name| {
        let text = cell::readable(name, fields.get(name)?, 400);
        (!text.is_empty()).then(|| Stream::Out.paint(cell::tone(name, &text), &text))
    });
    cells.collect::<Vec<_>>().join("  ")
}
