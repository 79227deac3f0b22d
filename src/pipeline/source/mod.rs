//! The only code that reads or writes an application's own file.

mod db;
mod layout;
pub mod log;
mod reader;
mod schema;
pub mod triggers;

pub use db::{COMMAND_BUSY_TIMEOUT, SourceDb, ident, joined, sqlite_message};
pub use layout::resolve;
pub use reader::Reader;
