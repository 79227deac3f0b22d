//! Definitions: adding, changing and deleting them one at a time, and all of them as one TOML file.
//!
//! `definition` has the steps that are the same for every kind. Each file in `kinds` has what is particular to one.

mod apply;
mod changes;
pub mod crontab;
mod definition;
mod export;
mod form;
mod from_env;
mod kinds;
mod secrets;
mod toml_file;

pub use apply::{Applied, Wanted};
pub use changes::{Change, ChangeKind};
pub use definition::{Definition, Saved, add, delete, put, replace};
pub use export::{ExportOptions, export};
pub use kinds::{config, group, mapping, queue, schedule, service, source, subscriber, watch};
