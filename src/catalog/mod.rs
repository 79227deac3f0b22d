//! Definitions: adding, changing and deleting them one at a time, and all of them as one TOML file.
//!
//! `definition` has the steps that are the same for every kind. Each file in `kinds` has what is particular to one.

mod apply;
mod definition;
mod form;
mod kinds;
mod toml_file;

pub use apply::{Change, ChangeKind, Wanted};
pub use definition::{Definition, Saved, add, delete, put, replace};
pub use kinds::{config, group, mapping, queue, service, source, subscriber, watch};
pub use toml_file::export;
