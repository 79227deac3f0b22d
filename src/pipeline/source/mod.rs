//! The only code that reads or writes an application's own file.

mod db;
mod layout;
pub mod log;
mod migrations;
mod reader;
mod schema;
pub mod triggers;
mod wait;

pub use db::{COMMAND_BUSY_TIMEOUT, SourceDb, ident, joined, sqlite_message};
pub use layout::resolve;
pub use reader::Reader;
pub use wait::{BUSY_TIMEOUT_IN_WRITE, retry_while_source_locked};
