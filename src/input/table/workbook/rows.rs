//! Gathers the cells of a sheet into rows.

use std::{collections::BTreeMap, iter::Peekable};

use calamine::{DataRef, Dimensions};
use foldhash::HashMap;

use super::{
    archive::{Workbook, not_a_workbook},
    cell_text::text_of,
    number_format::NumberFormat,
};
use crate::{
    input::table::{record::Record, values},
    model::{Result, text},
};

/// As in Excel.
const MAX_COLUMNS: u32 = 16_384;

/// A row and a column, from 0.
type Place = (u32, u32);

/// What must be known of a sheet before its rows are read, since the reader of cells does not tell.
#[derive(Default)]
pub struct Survey {
    /// In order.
    uncomputed: Vec<Place>,
    /// The last row of each cell that is merged downwards, by its first.
    merged: HashMap<Place, u32>,
}

impl Survey {
    pub fn new(workbook: &mut Workbook, sheet: &str) -> Result<Self> {
        let ranges = workbook.xlsx.merge_cells_by_sheet_name(sheet).map_err(not_a_workbook)?;
        let tall = ranges.iter().filter(|range| range.end.0 > range.start.0);
        let merged = tall.map(|Dimensions { start, end }| (*start, end.0)).collect();

        let mut reader = workbook.xlsx.worksheet_cells_reader(sheet).map_err(not_a_workbook)?;
        let (mut uncomputed, mut zeros) = (Vec::new(), Vec::new());
        // Some writers store 0 for every formula. Any other result shows that they were computed.
        let mut are_zeros_made_up = workbook.asks_to_recalculate;
        while let Some(cell) = reader.next_cell_with_formula_metadata().map_err(not_a_workbook)? {
            match cell.value {
                _ if cell.formula.is_none() => {}
                DataRef::Empty => uncomputed.push(cell.pos),
                DataRef::Float(0.0) => zeros.push(cell.pos),
                DataRef::DateTime(time) if time.as_f64() == 0.0 => zeros.push(cell.pos),
                _ => are_zeros_made_up = false,
            }
        }
        if are_zeros_made_up {
            uncomputed.extend(zeros);
        }
        uncomputed.sort_unstable();
        Ok(Self { uncomputed, merged })
    }
}

struct Cell {
    place: Place,
    text: String,
    is_uncomputed: bool,
}

/// The rows that have a value, with one blank row for each gap between them.
pub fn read<'a>(
    workbook: &'a mut Workbook,
    sheet: &str,
    survey: &'a Survey,
) -> Result<impl Iterator<Item = Result<Record>> + use<'a>> {
    let mut reader = workbook.xlsx.worksheet_cells_reader(sheet).map_err(not_a_workbook)?;
    let codes =
        reader.styles().iter().map(|style| style.number_format.as_ref().map_or("", |format| &format.format_code));
    let formats: Vec<_> = codes.map(NumberFormat::parse).collect();
    let general = NumberFormat::default();
    let cells = std::iter::from_fn(move || reader.next_cell_with_style_id().transpose()).fuse().map(move |cell| {
        let (cell, style) = cell.map_err(not_a_workbook)?;
        let place = cell.get_position();
        let is_uncomputed = survey.uncomputed.binary_search(&place).is_ok();
        let format = formats.get(style).unwrap_or(&general);
        let text = if is_uncomputed { values::UNKNOWN.to_owned() } else { text_of(cell.get_value(), format) };
        Ok(Cell { place, text, is_uncomputed })
    });
    let cells = cells.filter(|cell| !cell.as_ref().is_ok_and(|cell| cell.text.is_empty())).peekable();
    let mut rows = Rows { cells, survey, next_row: None, carried: BTreeMap::new() };
    Ok(std::iter::from_fn(move || rows.next().transpose()))
}

struct Rows<'a, Cells: Iterator> {
    cells: Peekable<Cells>,
    survey: &'a Survey,
    /// The row after the last one that was given.
    next_row: Option<u32>,
    /// By column, the merged cells that reach down from earlier rows, each with its last row.
    carried: BTreeMap<u32, (u32, String)>,
}

impl<Cells: Iterator<Item = Result<Cell>>> Rows<'_, Cells> {
    fn next(&mut self) -> Result<Option<Record>> {
        let Some(&Ok(Cell { place: (index, _), .. })) = self.cells.peek() else {
            return self.cells.next().transpose().map(|_| None);
        };
        if let Some(gap) = self.next_row.replace(index).filter(|next| *next < index) {
            return Ok(Some(Record { line: u64::from(gap) + 1, ..Record::default() }));
        }
        self.next_row = Some(index.saturating_add(1));
        self.carried.retain(|_, (last, _)| *last >= index);
        let mut row = Record { line: u64::from(index) + 1, ..Record::default() };
        let mut next_column = 0;
        while let Some(cell) =
            self.cells.next_if(|cell| !cell.as_ref().is_ok_and(|cell| cell.place.0 > index)).transpose()?
        {
            let (row_index, column) = cell.place;
            if row_index < index || !(next_column..MAX_COLUMNS).contains(&column) {
                return Err(not_a_workbook("a cell is out of place").on_line(u64::from(row_index) + 1));
            }
            self.add_carried(&mut row, next_column..column + 1)?;
            next_column = column + 1;
            // What a merged cell covers is not shown.
            if self.carried.contains_key(&column) {
                continue;
            }
            add(&mut row, column, &cell.text)?;
            if cell.is_uncomputed && row.uncomputed.is_none() {
                row.uncomputed = Some(format!("{}{}", column_name(column), row.line));
            }
            if let Some(last) = self.survey.merged.get(&cell.place) {
                self.carried.insert(column, (*last, cell.text));
            }
        }
        self.add_carried(&mut row, next_column..MAX_COLUMNS)?;
        Ok(Some(row))
    }

    fn add_carried(&self, row: &mut Record, columns: std::ops::Range<u32>) -> Result<()> {
        self.carried.range(columns).try_for_each(|(column, (_, text))| add(row, *column, text))
    }
}

fn add(row: &mut Record, column: u32, text: &str) -> Result<()> {
    if row.text.len() + text.len() > text::MAX_PAYLOAD {
        return Err(text::payload_too_large().on_line(row.line));
    }
    (row.len()..column as usize).for_each(|_| row.end_cell(""));
    row.end_cell(text);
    Ok(())
}

/// `A` to `Z`, then `AA`.
fn column_name(column: u32) -> String {
    let before = if column < 26 { String::new() } else { column_name(column / 26 - 1) };
    format!("{before}{}", char::from(b'A' + (column % 26) as u8))
}
