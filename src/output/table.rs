//! Tables with one line for each row, cut to fit the terminal.

use comfy_table::{Attribute, Cell, CellAlignment, Color, ColumnConstraint, Width, presets};

use super::{
    cell::{self, Fields},
    fit,
    terminal::{self, Stream, Tone},
};

const GAP: usize = 2;
/// Optional columns are dropped before any other is cut to less than this.
const COMFORTABLE: usize = 20;
/// An error needs more than that to keep its reason, and a payload beside it makes do with less.
const COMFORTABLE_ERROR: usize = 36;
const COMFORTABLE_BESIDE_ERROR: usize = 12;
const MAX_WIDTH: usize = 160;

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
    fn is_error(&self) -> bool {
        self.name.ends_with("error")
    }

    fn comfortable_width(&self, beside_error: bool) -> usize {
        match self.name.as_str() {
            _ if self.is_error() => COMFORTABLE_ERROR,
            "payload" | "description" if beside_error => COMFORTABLE_BESIDE_ERROR,
            "command" if beside_error => COMFORTABLE + 8,
            "command" => COMFORTABLE * 2,
            _ => COMFORTABLE,
        }
    }
    fn heading(&self) -> String {
        let short = match self.name.as_str() {
            "held_lanes" => "held",
            "oldest_pending_seconds" => "oldest",
            "active_threads" => "busy",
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
            // The end of an error is needed until its width is known.
            let limit = if column.is_error() { usize::MAX } else { MAX_WIDTH };
            column.cells.push(if is_blank { String::new() } else { cell::readable(&column.name, value, limit) });
        }
    }

    /// Renders the rows so far, and forgets them.
    pub fn take(&mut self) -> String {
        let has_text = |column: &&Column| !column.optional || column.cells.iter().any(|cell| !cell.is_empty());
        let mut columns: Vec<_> = self.columns.iter().filter(has_text).collect();
        if columns.first().is_none_or(|column| column.cells.is_empty()) {
            return String::new();
        }
        let needed = build(&columns, &[]).column_max_content_widths().into_iter().map(Into::into).collect();
        let widths = fit_columns(&mut columns, needed, terminal::width().unwrap_or(usize::MAX));
        let mut table = build(&columns, &widths);
        for (index, drawn) in table.column_iter_mut().enumerate() {
            let gap = if index + 1 == columns.len() { 0 } else { GAP };
            drawn.set_padding((0, gap as u16));
            drawn.set_constraint(ColumnConstraint::Absolute(Width::Fixed((widths[index] + gap) as u16)));
            drawn.set_cell_alignment(if columns[index].numeric { CellAlignment::Right } else { CellAlignment::Left });
        }
        for column in &mut self.columns {
            column.cells.clear();
        }
        table.trim_fmt() + "\n"
    }
}

/// Drops optional columns from the right, an error last of all, and returns the widths of the rest. `needed` is
/// what each would take uncut.
fn fit_columns(columns: &mut Vec<&Column>, mut needed: Vec<usize>, room: usize) -> Vec<usize> {
    // Each column gets at most the same share of its comfortable width.
    let widths_at = |columns: &[&Column], needed: &[usize], percent: usize| -> Vec<usize> {
        let beside_error = columns.iter().any(|column| column.is_error());
        let most = |column: &Column| (column.comfortable_width(beside_error) * percent / 100).clamp(2, MAX_WIDTH);
        columns.iter().zip(needed).map(|(column, needed)| most(column).min(*needed)).collect()
    };
    let total = |widths: &[usize]| widths.iter().map(|width| width + GAP).sum::<usize>().saturating_sub(GAP);
    while total(&widths_at(columns, &needed, 100)) > room {
        let other = columns.iter().rposition(|column| column.optional && !column.is_error());
        let is_error_too_narrow = total(&widths_at(columns, &needed, 50)) > room;
        let error = columns.iter().rposition(|column| column.optional && is_error_too_narrow);
        let Some(index) = other.or(error) else { break };
        columns.remove(index);
        needed.remove(index);
    }

    // An error gives way before a name is cut.
    let excess = total(&widths_at(columns, &needed, 100)).saturating_sub(room);
    if excess > 0
        && let Some(index) = columns.iter().position(|column| column.is_error())
    {
        needed[index] = needed[index].min(COMFORTABLE_ERROR.saturating_sub(excess).max(COMFORTABLE_ERROR / 2));
    }
    let mut candidates =
        (1..=MAX_WIDTH * 100 / COMFORTABLE_BESIDE_ERROR).rev().map(|percent| widths_at(columns, &needed, percent));
    candidates.find(|widths| total(widths) <= room).unwrap_or_else(|| widths_at(columns, &needed, 0))
}

/// Errors are cut to `widths`, if those are given. The table cuts the other cells itself.
fn build(columns: &[&Column], widths: &[usize]) -> comfy_table::Table {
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
        let styled = |(place, column): (usize, &&Column)| {
            let text = &column.cells[index];
            if column.is_error() {
                return Cell::new(fit::error(text, widths.get(place).copied().unwrap_or(MAX_WIDTH)));
            }
            match cell::tone(&column.name, text) {
                Some(Tone::Bad) => Cell::new(text).fg(Color::DarkRed),
                Some(Tone::Caution) => Cell::new(text).fg(Color::DarkYellow),
                Some(Tone::Good) => Cell::new(text).fg(Color::DarkGreen),
                _ => Cell::new(text),
            }
        };
        table.add_row(one_line(columns.iter().enumerate().map(styled).collect()));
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
