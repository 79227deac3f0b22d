//! The flags that say how to read a file of many messages.

use std::path::Path;

use crate::{
    cli::prelude::*,
    input::{self, Charset, Format, HeaderChoice, Quotes},
};

pub const MANY: &str = "Many messages";
const TABLES: &str = "Tables";

#[derive(clap::Args, Default, PartialEq)]
pub struct FileFormat {
    /// lines, jsonl, json, csv, tsv or xlsx [default: by the file's extension, else lines]
    #[arg(long, ignore_case = true, hide_possible_values = true, help_heading = MANY)]
    format: Option<Format>,
    /// The file's encoding, such as windows-1252, or binary to keep its bytes [default: UTF-8, or by its byte order mark]
    #[arg(long, value_name = "NAME", value_parser = input::parse_charset, help_heading = MANY)]
    encoding: Option<Charset>,

    /// The header is on this line, and what is above it is skipped [default: detected]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..), help_heading = TABLES)]
    header_row: Option<u64>,
    /// There is no header; the columns are column_1, column_2...
    #[arg(long, conflicts_with = "header_row", help_heading = TABLES)]
    no_header: bool,
    /// The columns have these names; there is no header, or they replace the line of --header-row
    #[arg(long, value_name = "NAME,...", value_delimiter = ',', help_heading = TABLES)]
    names: Vec<String>,
    /// Leave out the last N rows, such as a total; 0 keeps them [default: refuse a total or a footer]
    #[arg(long, value_name = "N", help_heading = TABLES)]
    skip_last: Option<u16>,
    /// Fill out every row that has too few cells [default: only if its cells fit their columns]
    #[arg(long, help_heading = TABLES)]
    fill_short_rows: bool,
    /// What separates the cells [default: detected]
    #[arg(long, value_name = "CHAR", value_parser = input::parse_delimiter, help_heading = TABLES)]
    delimiter: Option<u8>,
    /// csv if quotes enclose cells, text if they are mere text [default: csv, but stray ones in TSV are text]
    #[arg(long, value_name = "STYLE", ignore_case = true, hide_possible_values = true, help_heading = TABLES)]
    quotes: Option<Quotes>,
    /// The sheet of a workbook [default: the first visible worksheet]
    #[arg(long, value_name = "NAME", conflicts_with_all = ["delimiter", "quotes"], help_heading = TABLES)]
    sheet: Option<String>,
}

impl FileFormat {
    fn header(&self) -> HeaderChoice {
        match self.header_row {
            Some(line) if self.names.is_empty() => HeaderChoice::Line(line),
            Some(line) => HeaderChoice::Replaced(line, self.names.clone()),
            None if self.no_header || !self.names.is_empty() => HeaderChoice::None(self.names.clone()),
            None => HeaderChoice::Detect,
        }
    }

    /// `otherwise` is the format where neither a flag nor the file's name says one.
    pub fn options(&self, path: &Path, otherwise: Format) -> Result<input::Options> {
        let header = self.header();
        let needs_table =
            header != HeaderChoice::Detect || self.quotes.is_some() || self.skip_last.is_some() || self.fill_short_rows;
        let implied = if self.sheet.is_some() {
            Format::Xlsx
        } else if needs_table || self.delimiter.is_some() {
            Format::Csv
        } else {
            otherwise
        };
        let format = self.format.or(Format::of_file(path)).unwrap_or(implied);
        if self.sheet.is_some() && format != Format::Xlsx {
            return Err(Error::usage(format!("--sheet is for a workbook, and this is read as {format}"))
                .hint("leave it out, or give --format xlsx"));
        }
        if needs_table && !format.is_table() {
            return Err(Error::usage(format!(
                "the flags for a header, rows and quotes need a table, and this is read as {format}"
            ))
            .hint("leave those flags out, or give --format csv"));
        }
        Ok(input::Options {
            format,
            header,
            skip_last: self.skip_last,
            fills_short_rows: self.fill_short_rows,
            sheet: self.sheet.clone(),
            quotes: self.quotes,
            shell: false,
            delimiter: self.delimiter,
            charset: self.encoding,
            live: false,
        })
    }
}
