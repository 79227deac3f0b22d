//! Tells a row of data from a row of names, by the dates, amounts and addresses in it.

use super::record::Record;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Kind {
    /// An amount, a date or a time: digits, with signs and separators.
    Figure,
    /// Apart from other figures, since years often name columns.
    Year,
    /// For mail or the web.
    Address,
    Text,
}

fn kind(cell: &str) -> Kind {
    let cell = cell.trim();
    let is_in_figure = |c: char| c.is_ascii_digit() || "+-−.,:/'%() \u{a0}$€£¥TZ".contains(c);
    let is_mail = cell.split_once('@').is_some_and(|(user, host)| !user.is_empty() && host.contains('.'));
    if cell.parse::<u16>().is_ok_and(|year| (1900..=2100).contains(&year)) {
        Kind::Year
    } else if cell.chars().all(is_in_figure)
        && cell.contains(|c: char| c.is_ascii_digit())
        && !cell.starts_with(['T', 'Z'])
    {
        Kind::Figure
    } else if (is_mail || cell.contains("://")) && !cell.contains(' ') {
        Kind::Address
    } else {
        Kind::Text
    }
}

/// Whether the row has a date, an amount or an address.
pub fn has_value(row: &Record) -> bool {
    row.values().any(|cell| matches!(kind(cell), Kind::Figure | Kind::Address))
}

/// Whether more than half of the filled cells of a column pass the test.
fn is_mostly(rows: &[Record], column: usize, test: impl Fn(&str) -> bool) -> bool {
    let cells = || rows.iter().map(|row| row.cell(column)).filter(|cell| !cell.trim().is_empty());
    2 * cells().filter(|cell| test(cell)).count() > cells().count()
}

/// The columns that are compared. It bounds the work on a very wide table.
fn columns(row: &Record) -> impl Iterator<Item = (usize, Kind)> {
    row.cells()
        .enumerate()
        .take(100)
        .filter(|(_, cell)| !cell.trim().is_empty())
        .map(|(column, cell)| (column, kind(cell)))
}

/// Whether the row has words where the rows below have values, and no value of its own.
pub fn names_values(row: &Record, below: &[Record]) -> bool {
    !has_value(row) && has_word_above_values(row, below)
}

/// Whether the row has values like those below it, and a word above none of them.
pub fn is_like_data(row: &Record, below: &[Record]) -> bool {
    if below.iter().all(Record::is_blank) {
        return has_value(row);
    }
    let is_alike =
        |(column, own): (usize, Kind)| own != Kind::Text && is_mostly(below, column, |cell| kind(cell) == own);
    columns(row).any(is_alike) && !has_word_above_values(row, below)
}

fn has_word_above_values(row: &Record, below: &[Record]) -> bool {
    columns(row).any(|(column, own)| own == Kind::Text && is_mostly(below, column, |cell| kind(cell) != Kind::Text))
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

/// Whether the row has a code or a written date in the shape of those below it, and a word above no values.
pub fn has_code_like_below(row: &Record, below: &[Record]) -> bool {
    let is_alike = |(column, _): (usize, Kind)| {
        let own = row.cell(column);
        let own_shape = shape(own);
        own.contains(|c: char| c.is_ascii_digit()) && is_mostly(below, column, |cell| shape(cell) == own_shape)
    };
    columns(row).filter(|(_, own)| *own == Kind::Text).any(is_alike) && !has_word_above_values(row, below)
}

pub fn starts_with_figure(row: &Record) -> bool {
    row.values().next().is_some_and(|cell| kind(cell) == Kind::Figure)
}
