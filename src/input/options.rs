//! What a caller tells the readers: how to read a file, and where its records go.

use std::path::Path;

use super::text::Charset;
use crate::model::{Result, choice::choice};

choice!(Format { Lines = "lines", Jsonl = "jsonl" | "ndjson", Json = "json", Csv = "csv", Tsv = "tsv", Xlsx = "xlsx" | "xlsm" });

impl Format {
    pub fn of_file(path: &Path) -> Option<Self> {
        path.extension()?.to_str()?.parse().ok()
    }

    pub fn is_table(self) -> bool {
        matches!(self, Self::Csv | Self::Tsv | Self::Xlsx)
    }
}

choice!(
    /// Whether quotes enclose the cells of a table, or are text like any other.
    Quotes { Csv = "csv", Text = "text" }
);

/// Where a table's column names come from.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum HeaderChoice {
    #[default]
    Detect,
    Line(u64),
    /// The file has none. Without names here, the columns are numbered.
    None(Vec<String>),
    /// These names take the place of that line.
    Replaced(u64, Vec<String>),
}

impl HeaderChoice {
    /// The line that the user named.
    pub(super) fn line(&self) -> Option<u64> {
        match self {
            Self::Line(line) | Self::Replaced(line, _) => Some(*line),
            Self::Detect | Self::None(_) => None,
        }
    }

    /// The names that the user gave.
    pub(super) fn names(&self) -> &[String] {
        match self {
            Self::None(names) | Self::Replaced(_, names) => names,
            Self::Detect | Self::Line(_) => &[],
        }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Options {
    pub format: Format,
    pub header: HeaderChoice,
    /// How many rows at a table's end are no records. With `None`, a table that ends in a total or a footer is refused.
    pub skip_last: Option<u16>,
    /// A row with too few cells is filled out even if those it has do not fit their columns.
    pub fills_short_rows: bool,
    pub sheet: Option<String>,
    /// `None` is as in CSV, except that stray quotes in TSV are text.
    pub quotes: Option<Quotes>,
    /// The lines are shell commands, which may be comments or go on after a backslash.
    pub shell: bool,
    pub delimiter: Option<u8>,
    pub charset: Option<Charset>,
    /// Give each record as soon as it is complete, without reading ahead to detect the layout.
    pub live: bool,
}

/// Takes a record's payload and the line that it starts on.
pub type Visit<'a> = &'a mut dyn FnMut(u64, &[u8]) -> Result<()>;

pub fn parse_delimiter(text: &str) -> Result<u8, String> {
    match text.to_ascii_lowercase().as_bytes() {
        b"tab" | b"\\t" => Ok(b'\t'),
        b"comma" => Ok(b','),
        b"semicolon" => Ok(b';'),
        [byte] if !b"\"\r\n".contains(byte) && !byte.is_ascii_alphanumeric() => Ok(*byte),
        _ => Err("give one character, such as ';', or the word tab".to_owned()),
    }
}
