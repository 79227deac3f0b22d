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
fn is_mostly(rows: &[Record], column: usize, test: impl Fn(Kind) -> bool) -> bool {
    let kinds = || rows.iter().map(|row| row.cell(column)).filter(|cell| !cell.trim().is_empty()).map(kind);
    2 * kinds().filter(|kind| test(*kind)).count() > kinds().count()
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
    !has_value(row)
        && columns(row).any(|(column, own)| own == Kind::Text && is_mostly(below, column, |kind| kind != Kind::Text))
}

/// Whether the row has values like those below it, and a word above none of them.
pub fn is_like_data(row: &Record, below: &[Record]) -> bool {
    if below.iter().all(Record::is_blank) {
        return has_value(row);
    }
    let is_alike = |(column, own): (usize, Kind)| own != Kind::Text && is_mostly(below, column, |kind| kind == own);
    let is_name =
        |(column, own): (usize, Kind)| own == Kind::Text && is_mostly(below, column, |kind| kind != Kind::Text);
    columns(row).any(is_alike) && !columns(row).any(is_name)
}

pub fn starts_with_figure(row: &Record) -> bool {
    row.values().next().is_some_and(|cell| kind(cell) == Kind::Figure)
}
