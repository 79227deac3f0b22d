//! Tells a row of data from a row of names, by the dates, amounts and addresses in it.

use super::record::Record;

/// The columns that are compared. It bounds the work on a very wide table.
const MAX_COMPARED: usize = 100;
/// Stands for a formula without a value, until its row is refused or skipped.
pub const UNKNOWN: &str = "=";
/// What people and programs write for a missing value. It says nothing about its column.
const PLACEHOLDERS: [&str; 12] = ["", "-", "?", UNKNOWN, "n/a", "#n/a", "na", "nan", "none", "null", "tbd", "unknown"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Kind {
    /// An amount or a time: digits, with signs and separators.
    Figure,
    /// Dates and years are apart from other figures, since they often name columns of amounts.
    Date,
    Year,
    /// For mail or the web, or a file's path.
    Address,
    Text,
}

fn kind(cell: &str) -> Kind {
    let cell = cell.trim();
    let is_in_figure = |c: char| c.is_ascii_digit() || "+-−.,:/'%() \u{a0}$€£¥TZ".contains(c);
    let is_mail = cell.split_once('@').is_some_and(|(user, host)| !user.is_empty() && host.contains('.'));
    let is_path = ["/", "./", "../", "~/"].iter().any(|start| cell.starts_with(start)) || cell.contains(":\\");
    if is_year(cell) {
        Kind::Year
    } else if cell.chars().all(is_in_figure) && has_digit(cell) && !cell.starts_with(['T', 'Z']) {
        if is_date(cell) { Kind::Date } else { Kind::Figure }
    } else if is_path || ((is_mail || cell.contains("://")) && !cell.contains(' ')) {
        Kind::Address
    } else {
        Kind::Text
    }
}

fn has_digit(cell: &str) -> bool {
    cell.contains(|c: char| c.is_ascii_digit())
}

fn is_year(text: &str) -> bool {
    text.parse::<u16>().is_ok_and(|year| (1900..=2100).contains(&year))
}

/// Whether a figure is a day or a month, as `2026-03` and `1.3.2026` are and the amount `2026.03` is not.
fn is_date(figure: &str) -> bool {
    let parts = || figure.split(['-', '/', '.', ' ', 'T']);
    parts().any(is_year) && parts().all(|part| !part.is_empty()) && (figure.contains(['-', '/']) || parts().count() > 2)
}

fn is_known(cell: &str) -> bool {
    !PLACEHOLDERS.iter().any(|placeholder| cell.trim().eq_ignore_ascii_case(placeholder))
}

/// Whether a cell has words, and no date, amount or address.
pub fn is_word(cell: &str) -> bool {
    is_known(cell) && kind(cell) == Kind::Text
}

/// Whether the row has a date, an amount or an address.
pub fn has_value(row: &Record) -> bool {
    row.values().any(|cell| matches!(kind(cell), Kind::Figure | Kind::Date | Kind::Address))
}

pub fn starts_with_figure(row: &Record) -> bool {
    row.values().next().is_some_and(|cell| matches!(kind(cell), Kind::Figure | Kind::Date))
}

fn known_cells(row: &Record) -> impl Iterator<Item = (usize, &str)> {
    row.cells().enumerate().take(MAX_COMPARED).filter(|(_, cell)| is_known(cell))
}

/// How many of a column's known cells pass the test, and how many fail it.
fn tally<'a>(rows: impl IntoIterator<Item = &'a Record>, column: usize, test: impl Fn(&str) -> bool) -> (usize, usize) {
    let cells = rows.into_iter().map(|row| row.cell(column)).filter(|cell| is_known(cell));
    cells.fold((0, 0), |(passed, failed), cell| if test(cell) { (passed + 1, failed) } else { (passed, failed + 1) })
}

fn is_common(rows: &[Record], column: usize, test: impl Fn(&str) -> bool) -> bool {
    let (passed, failed) = tally(rows, column, test);
    passed > 0 && passed >= failed
}

/// Whether the row has words where the rows below have values, and no value of its own.
pub fn names_values(row: &Record, below: &[Record]) -> bool {
    !has_value(row) && has_word_above_values(row, below)
}

/// Like [`names_values`], for a column of several rows in which this row has the only word.
pub fn has_only_word_in_column(row: &Record, below: &[Record]) -> bool {
    !has_value(row) && known_cells(row).any(|(column, cell)| is_only_word(cell, column, below))
}

/// Whether the row has nothing but such words, as `,kg,$` has under a header.
pub fn is_like_units(row: &Record, below: &[Record]) -> bool {
    known_cells(row).next().is_some() && known_cells(row).all(|(column, cell)| is_only_word(cell, column, below))
}

fn is_only_word(cell: &str, column: usize, below: &[Record]) -> bool {
    is_word(cell) && !has_digit(cell) && matches!(tally(below, column, is_word), (0, 2..))
}

fn has_word_above_values(row: &Record, below: &[Record]) -> bool {
    known_cells(row).any(|(column, cell)| {
        let (words, values) = tally(below, column, is_word);
        is_word(cell) && values > words
    })
}

/// Whether the row has values like those below it, and does not name the columns of others.
pub fn is_like_data(row: &Record, below: &[Record]) -> bool {
    if below.iter().all(Record::is_blank) {
        return has_value(row);
    }
    // A year on its own may be an amount that happens to be near 2000.
    let has_one_year = known_cells(row).filter(|(_, cell)| kind(cell) == Kind::Year).count() == 1;
    let is_alike = |own, other| match (own, other) {
        (Kind::Text, _) => false,
        (Kind::Year, Kind::Figure) => has_one_year,
        (Kind::Figure, Kind::Year) => true,
        _ => own == other,
    };
    let names_some = has_word_above_values(row, below);
    known_cells(row).any(|(column, cell)| {
        let own = kind(cell);
        // A stray word elsewhere in the row does not make a name of an address, or of a leading id.
        let is_decisive = own == Kind::Address || column == 0;
        (is_decisive || !names_some) && is_common(below, column, |other| is_alike(own, kind(other)))
    })
}

/// Whether a header could as well be data: it has values or codes like those below it, or a cell that comes again there.
pub fn could_be_data(row: &Record, below: &[Record]) -> bool {
    // Exports that were joined together repeat their header, but not at once.
    let is_repeat = |index: usize| index > 0 && below[index].values().eq(row.values());
    let others: Vec<_> = (0..below.len()).filter(|index| !is_repeat(*index)).map(|index| &below[index]).collect();
    let is_alike = |(column, cell): (usize, &str)| {
        is_code_like_below(row, column, below) || others.iter().any(|other| other.cell(column) == cell)
    };
    is_like_data(row, below) || (known_cells(row).any(is_alike) && !has_word_above_values(row, below))
}

/// A cell with each run of digits as `9` and of letters as `a`, so that `SKU-001` and `AB-17` have the same.
fn shape(cell: &str) -> Vec<char> {
    let cell = cell.trim();
    // In a UUID or a hash, digits and letters fall at random.
    if cell.len() >= 32 && cell.chars().all(|c| c.is_ascii_hexdigit() || c == '-') {
        return vec!['x'];
    }
    let class = |c: char| match c {
        _ if c.is_ascii_digit() => '9',
        _ if c.is_alphabetic() => 'a',
        _ => c,
    };
    let mut shape: Vec<_> = cell.chars().map(class).collect();
    shape.dedup();
    shape
}

/// A cell without the number at its end.
fn stem(cell: &str) -> &str {
    cell.trim().trim_end_matches(|c: char| c.is_ascii_digit())
}

/// Whether a cell is a code, a written date, or the name of a file or a host, in the shape of those below it.
fn is_code_like_below(row: &Record, column: usize, below: &[Record]) -> bool {
    let own = row.cell(column);
    let own_shape = shape(own);
    // `col1,col2` are names, unless the rows below go on counting.
    let is_numbered_name = known_cells(row).filter(|(_, cell)| stem(cell) == stem(own)).count() > 1
        && !is_common(below, column, |cell| stem(cell) == stem(own));
    let is_code = has_digit(own) || own_shape.windows(2).any(|pair| pair == ['.', 'a']);
    is_word(own) && is_code && !is_numbered_name && is_common(below, column, |cell| shape(cell) == own_shape)
}

/// For each column that has only words or only values in a table's full rows, whether they are words.
#[derive(Default)]
pub struct Profile(Vec<Option<bool>>);

impl Profile {
    pub fn new(rows: &[Record], width: usize) -> Self {
        let rows: Vec<_> = rows.iter().filter(|row| row.values().nth(1).is_some()).collect();
        let has_words = |column| {
            let full_rows = rows.iter().copied().filter(|row| row.len() >= width);
            let (words, values) = tally(rows.iter().copied(), column, is_word);
            match tally(full_rows, column, is_word) {
                (1.., 0) if words > values => Some(true),
                (0, 1..) if values > words => Some(false),
                _ => None,
            }
        };
        Self((0..width.min(MAX_COMPARED)).map(has_words).collect())
    }

    /// Whether the row has words only where the table has words, and values only where it has values.
    pub fn fits(&self, row: &Record) -> bool {
        known_cells(row).all(|(column, cell)| self.0.get(column) != Some(&Some(!is_word(cell))))
    }
}
