//! Turns each row of a table into a JSON object of strings. No value is ever retyped.
//!
//! `delimited` and `workbook` read rows. `titles` finds the header among the first of them, `footer` doubts the
//! last, and `objects` does the rest.

pub mod delimited;
mod delimiter;
mod footer;
mod header;
mod objects;
mod quotes;
mod record;
mod split;
mod titles;
mod values;
pub mod workbook;

/// How many lines are read ahead to work out the layout.
const SAMPLE_LINES: usize = 200;
const SAMPLE_BYTES: usize = 1 << 20;
