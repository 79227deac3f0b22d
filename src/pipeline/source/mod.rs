//! The only code that reads or writes an application's own database.
//!
//! `interface` is what the pipeline needs of one, and `sqlite` and `postgres` implement it.

pub mod captured;
mod interface;
pub mod postgres;
mod sql;
pub mod sqlite;
mod wait;

use std::time::Duration;

pub use interface::{Capture, Holders, Reader, SourceDb};
pub use sql::{ident, joined};
pub use wait::{BUSY_TIMEOUT_IN_WRITE, COMMAND_BUSY_TIMEOUT, retry_while_source_locked};

use crate::model::{Result, Source, SourceKind};

/// `busy_timeout` is how long to wait for the application to release a lock.
pub fn open(source: &Source, busy_timeout: Duration) -> Result<Box<dyn SourceDb>> {
    Ok(match source.kind() {
        SourceKind::File => Box::new(sqlite::SourceFile::open(source, busy_timeout)?),
        SourceKind::Server => Box::new(postgres::SourceServer::open(source, busy_timeout)?),
    })
}
