//! Signs that a row at the end of a table is no record.

use super::{
    record::Record,
    values::{self, Profile},
};

/// As spreadsheets and reports write them, in lower case.
#[rustfmt::skip]
const TOTALS: [&str; 27] = [
    "total", "totals", "subtotal", "subtotals", "sum", "summe", "gesamt", "gesamtsumme", "gesamtergebnis", "totale",
    "totaal", "totaux", "totalt", "summa", "suma", "razem", "celkem", "toplam", "итого", "итог", "всего", "合計", "総計",
    "總計", "合计", "总计", "합계",
];

/// In bytes. Longer text is prose.
const MAX_LABEL: usize = 60;

/// Labels of the rows that follow a total.
const AFTER_TOTALS: [&str; 9] = ["average", "mean", "median", "count", "min", "max", "tax", "vat", "balance"];

/// Whether a row is labelled as the sum or the count of the others.
pub fn is_total(row: &Record) -> bool {
    let mut cells = row.values().enumerate();
    let Some((place, label)) = cells.find(|(_, cell)| cell.contains(char::is_alphabetic)) else { return false };
    if label.len() > MAX_LABEL {
        return false;
    }
    let label = label.to_lowercase();
    let words = || label.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    let names_total = |word: Option<&str>| word.is_some_and(|word| TOTALS.contains(&word));
    let is_alone = || row.values().nth(1).is_none();
    let has_number = || row.values().any(|cell| cell.contains(|c: char| c.is_ascii_digit()));
    if !names_total(words().next()) && !names_total(words().next_back()) {
        // Database clients end with a line such as `(3 rows)`.
        return words().any(|word| word == "rows" || word == "records") && is_alone() && has_number();
    }
    let is_whole_label = words().all(|word| word == "grand" || names_total(Some(word)));
    // `Total Recall` and `Dim Sum` are names, in a row with other words or without a number.
    (is_whole_label && place == 0 && row.len() > 1) || (!cells.any(|(_, cell)| values::is_word(cell)) && has_number())
}

/// What the rows so far say about the next.
#[derive(Default)]
pub struct Context {
    /// The number of columns that have a name.
    pub width: usize,
    pub profile: Profile,
    pub is_after_blank: bool,
    pub short_rows: u64,
}

impl Context {
    /// What the row would be, if not a record, should it be among the table's last.
    pub fn doubt(&self, row: &Record, is_in_footer: bool) -> Option<&'static str> {
        let is_first_short = row.len() < self.width && self.short_rows == 0;
        let is_remark = |text: &str| {
            let is_set_off = self.is_after_blank || is_in_footer;
            is_set_off || row.starts_like_comment() || (is_first_short && text.contains(' ')) || !self.profile.fits(row)
        };
        let is_label = |text: &str| text.ends_with(':') || AFTER_TOTALS.contains(&text.to_lowercase().as_str());
        let mut cells = row.values();
        match (cells.next(), cells.next()) {
            _ if is_total(row) => Some("a total"),
            (Some(only), None) if self.width > 1 && values::is_word(only) && is_remark(only) => Some("a footer"),
            (Some(label), _) if is_in_footer && (self.is_after_blank || is_label(label)) => Some("a footer"),
            _ if is_first_short && row.lacks_line_end => Some("a row that was cut short"),
            _ => None,
        }
    }
}
