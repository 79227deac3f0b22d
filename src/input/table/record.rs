//! One row of a table, as cells of text.

#[derive(Clone, Debug, Default)]
pub struct Record {
    /// The line on which the record starts.
    pub line: u64,
    /// Every cell's text, one after another.
    pub(super) text: String,
    /// Where each cell ends in `text`.
    pub(super) ends: Vec<u32>,
    /// How many cells after the first start with a space, outside any quotes.
    pub(super) padded: usize,
    /// The file ends in this row, with no line end.
    pub lacks_line_end: bool,
    /// The name of a workbook's cell whose formula has no stored value.
    pub uncomputed: Option<String>,
}

impl Record {
    pub fn restart(&mut self, line: u64) {
        self.line = line;
        self.text.clear();
        self.ends.clear();
        self.padded = 0;
    }

    /// Adds text to the cell that is being read, and ends that.
    pub fn end_cell(&mut self, text: &str) {
        self.text.push_str(text);
        self.ends.push(self.text.len() as u32);
    }

    pub fn len(&self) -> usize {
        self.ends.len()
    }

    /// Empty if the row is shorter.
    pub fn cell(&self, index: usize) -> &str {
        let Some(end) = self.ends.get(index) else { return "" };
        let start = if index == 0 { 0 } else { self.ends[index - 1] };
        &self.text[start as usize..*end as usize]
    }

    pub fn cells(&self) -> impl DoubleEndedIterator<Item = &str> + ExactSizeIterator {
        (0..self.len()).map(|index| self.cell(index))
    }

    /// The cells that are not blank, trimmed.
    pub fn values(&self) -> impl Iterator<Item = &str> {
        self.cells().map(str::trim).filter(|cell| !cell.is_empty())
    }

    pub fn is_blank(&self) -> bool {
        self.text.trim().is_empty()
    }

    pub fn starts_like_comment(&self) -> bool {
        self.cell(0).starts_with("# ")
    }

    /// Whether a space follows every delimiter, as in `id, name, city`.
    pub fn is_padded(&self) -> bool {
        self.padded > 0 && self.padded + 1 >= self.filled_width()
    }

    /// The number of cells up to the last that is not blank.
    pub fn filled_width(&self) -> usize {
        self.cells().rposition(|cell| !cell.trim().is_empty()).map_or(0, |index| index + 1)
    }
}
