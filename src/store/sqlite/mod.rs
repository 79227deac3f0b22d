//! The store in one SQLite file. It has one writer at a time, so every write locks everything.
//!
//! The schema is in `sql/`, and the queries that are worth reading are in `sql/sqlite/`.

/// The text of a query in `sql/sqlite/`, with its placeholders filled in.
macro_rules! query {
    ($name:literal) => {{
        static TEXT: std::sync::LazyLock<String> = std::sync::LazyLock::new(|| {
            $crate::store::sqlite::sql::render(include_str!(concat!(
                env!("CARGO_MANIFEST_DIR"),
                "/sql/sqlite/",
                $name,
                ".sql"
            )))
        });
        TEXT.as_str()
    }};
}

mod backend;
mod columns;
mod companions;
mod copies;
mod errors;
mod file;
mod liveness;
mod open;
pub mod permissions;
mod postings;
mod read;
mod reader;
mod slots;
mod sql;
mod tables;
#[cfg(test)]
mod tests;
mod transaction;
mod verify;
mod wakeup;
mod write;

pub use copies::{LockedFile, copy_backup, copy_backup_privately, copy_in, copy_out};
pub use file::{File, owns};
pub use open::IfMissing;
