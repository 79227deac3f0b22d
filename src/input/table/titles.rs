//! Finds the header among the first rows of a table.
//!
//! The first row is the header, unless a later one meets all three rules:
//!
//! 1. It is wider than every row above it.
//! 2. Each row above it is a title: a single cell, a `# comment`, or a few details that a blank row sets off.
//! 3. It does not look like data, and the rows below it bear it out.
//!
//! A later row that fails them, but reads more like a header than the one taken, is a doubt for a person to settle.
//! So are details that could be a table themselves.

use super::{record::Record, values};

const MAX_TITLES: usize = 20;
const MAX_DETAILS: usize = 6;
/// How far down a rival header is looked for.
const MAX_RIVAL: usize = 50;

/// Positions among the rows.
#[derive(Clone, Copy, Debug)]
pub struct Found {
    pub header: usize,
    pub rival: Option<usize>,
}

pub fn find_header(rows: &[Record]) -> Found {
    let first = rows.iter().position(|row| !row.is_blank()).unwrap_or(0);
    let widths: Vec<_> = (0..rows.len()).map(|index| width(rows, index)).collect();
    let table = Table { rows, widths, first };
    let header = (first + 1..rows.len().min(first + MAX_TITLES)).rfind(|index| table.is_header_under_titles(*index));
    let header = header.unwrap_or(first);
    if let Some(earlier) = table.header_among_details(header) {
        return Found { header: earlier, rival: Some(header) };
    }
    let rival = (header + 1..rows.len().min(MAX_RIVAL)).find(|index| {
        table.is_rival(header, *index)
            || table.names_more_columns(header, *index)
            || table.is_second_header(header, *index)
    });
    Found { header, rival }
}

fn is_label(cell: &str) -> bool {
    cell.ends_with(':')
}

/// Whether labels and their values take turns, as in `Made by:,Ann,For:,Bob`.
fn is_labelled(row: &Record) -> bool {
    row.values().count() > 1 && row.values().enumerate().all(|(index, cell)| is_label(cell) == (index % 2 == 0))
}

/// Whether a row is like `Account:,Main` or `Balance,5`. In a header such as `Name:,Email:`, every cell is a label.
fn is_detail(row: &Record) -> bool {
    let has_only_labels = row.values().count() > 1 && row.values().all(is_label);
    values::has_value(row) || (row.values().next().is_some_and(is_label) && !has_only_labels)
}

/// The number of filled cells. A comment counts as one, whatever it holds.
fn width(rows: &[Record], index: usize) -> usize {
    if is_comment(&rows[index], rows.get(index + 1)) { 1 } else { rows[index].values().count() }
}

/// `# of items,name` is a header. A comment does not split as the row below it does.
fn is_comment(row: &Record, next: Option<&Record>) -> bool {
    let differs =
        |next: &Record| row.len() < next.len() || (row.padded > 0 && (next.padded == 0 || next.starts_like_comment()));
    row.starts_like_comment() && next.is_some_and(differs)
}

struct Table<'a> {
    rows: &'a [Record],
    widths: Vec<usize>,
    /// The first row that is not blank.
    first: usize,
}

impl Table<'_> {
    fn is_wider_than_above(&self, index: usize, from: usize) -> bool {
        self.widths[from..index].iter().all(|above| *above < self.widths[index]) && self.widths[index] > 1
    }

    fn is_header_under_titles(&self, index: usize) -> bool {
        let row = &self.rows[index];
        let below = &self.rows[index + 1..];
        let is_data = values::starts_with_figure(row) || values::is_like_data(row, below);
        self.is_wider_than_above(index, 0) && self.has_only_titles_above(index) && !is_data && self.is_borne_out(index)
    }

    fn has_only_titles_above(&self, index: usize) -> bool {
        let Some(first_detail) = (0..index).find(|above| self.widths[*above] > 1) else {
            // A cell above the last column is that column's name, as in `,name`.
            let reaches_as_far =
                |title: &Record| title.cell(0).is_empty() && title.filled_width() >= self.rows[index].filled_width();
            return self.is_set_off(index) || !self.rows[..index].iter().any(reaches_as_far);
        };
        let last_detail = (0..index).rfind(|above| self.widths[*above] > 1).unwrap_or(first_detail);
        index - first_detail <= MAX_DETAILS && self.widths[last_detail..index].contains(&0)
    }

    fn is_set_off(&self, index: usize) -> bool {
        self.widths[index - 1] == 0
    }

    /// Whether the rows below make a table with this one, more than with the first.
    fn is_borne_out(&self, index: usize) -> bool {
        let row = &self.rows[index];
        let above = &self.rows[self.first..index];
        let below: Vec<_> = self.rows[index + 1..].iter().filter(|row| !row.is_blank()).collect();
        let most = |test: &dyn Fn(&Record) -> bool| 2 * below.iter().filter(|row| test(row)).count() > below.len();
        let has_details = self.widths[..index].iter().any(|width| *width > 1);
        let is_under_one_title = above.iter().filter(|title| !title.is_blank()).count() == 1;
        if below.is_empty() {
            // A table without rows.
            return is_under_one_title
                && !has_details
                && !row.is_padded()
                && (self.is_set_off(index) || above[0].len() == 1);
        }
        if has_details {
            return most(&|below| below.len() >= row.len());
        }
        if self.is_set_off(index) || values::names_values(row, &self.rows[index + 1..]) {
            return most(&|below| below.len() > 1);
        }
        // One column of prose, such as `Lee, Ann`, splits into padded cells.
        if row.is_padded() {
            return false;
        }
        // A spreadsheet gives titles as many cells as the table has, so then only filled cells say anything.
        if above[0].len() >= row.len() && !is_comment(&above[0], Some(row)) {
            return most(&|below| below.values().count() > 1);
        }
        most(&|below| below.len() > 1)
    }

    /// The first row of the details above a header, if that could itself start a table.
    fn header_among_details(&self, header: usize) -> Option<usize> {
        let mut details = (0..header).filter(|above| self.widths[*above] > 1);
        let first = details.next()?;
        let row = &self.rows[first];
        if is_detail(row) && !values::starts_with_figure(row) {
            return None;
        }
        // A detail starts with its label, and a row of data often with a number or a date.
        let has_rows = details.any(|later| values::starts_with_figure(&self.rows[later]));
        let could_own_table =
            row.len() >= self.rows[header].len() && !values::names_values(&self.rows[header], &self.rows[header + 1..]);
        (has_rows || could_own_table).then_some(first)
    }

    /// Whether the first row of several cells under the header has only words, and one where the header has no name.
    /// A header with a number or a date in it may then be a title in parts, as in `Sales,,Page 1`.
    fn names_more_columns(&self, header: usize, index: usize) -> bool {
        let taken = &self.rows[header];
        let row = &self.rows[index];
        let below = &self.rows[index + 1..];
        let is_next = self.widths[header] > 1 && self.widths[header + 1..index].iter().all(|between| *between <= 1);
        if !is_next || !self.is_wider_than_above(index, header) || below.iter().all(Record::is_blank) {
            return false;
        }
        // The first column is often an index, which has no name.
        let mut columns = (0..taken.len()).filter(|column| !row.cell(*column).trim().is_empty()).skip(1);
        columns.any(|column| taken.cell(column).trim().is_empty())
            && taken.values().any(|cell| cell.split(' ').any(|word| word.starts_with(|c: char| c.is_ascii_digit())))
            && !values::has_value(row)
            && !values::is_like_data(row, below)
    }

    /// Whether the first row under the header that is as wide has a claim of its own: the header is a labelled detail or
    /// stands over empty columns, or the row has the only word in a column of values.
    fn is_second_header(&self, header: usize, index: usize) -> bool {
        let taken = &self.rows[header];
        let row = &self.rows[index];
        let below = &self.rows[index + 1..];
        let is_candidate = |at: usize| self.widths[at] >= self.widths[header] && !is_labelled(&self.rows[at]);
        if (header + 1..=index).find(|at| is_candidate(*at)) != Some(index) || values::has_value(row) {
            return false;
        }
        let shares_column = |other: &Record| {
            taken.cells().zip(other.cells()).any(|(name, cell)| !name.trim().is_empty() && !cell.trim().is_empty())
        };
        let is_next = self.widths[header + 1..index].iter().all(|between| *between == 0);
        is_labelled(taken)
            || (self.widths[index] > 1 && !self.rows[header + 1..].iter().any(shares_column))
            || (is_next && !row.values().eq(taken.values()) && values::has_only_word_in_column(row, below))
    }

    /// Whether a row has names above values, while the header has fewer cells or looks like a detail.
    fn is_rival(&self, header: usize, index: usize) -> bool {
        let taken = &self.rows[header];
        let row = &self.rows[index];
        let is_as_wide = self.widths[header..index].iter().all(|above| *above <= self.widths[index]);
        // A table with an index, as in `,name`, has a header that is narrower than its rows.
        let has_index = taken.cell(0).is_empty() && taken.filled_width() >= row.filled_width();
        let stands_out = self.is_wider_than_above(index, header) && !has_index;
        let is_under_lone_title = self.widths[header] == 1 && (self.is_set_off(index) || taken.starts_like_comment());
        let below = &self.rows[index + 1..];
        (stands_out || (is_as_wide && (is_under_lone_title || (is_detail(taken) && self.widths[index] > 1))))
            && row.cells().take(row.filled_width()).skip_while(|cell| cell.trim().is_empty()).count()
                == row.values().count()
            && values::names_values(row, below)
    }
}
