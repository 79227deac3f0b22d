//! The only code that reads or writes an application's own file.

mod db;
mod holders;
mod layout;
pub mod log;
mod matching;
mod migrations;
mod reader;
mod replace;
mod schema;
mod sql_text;
pub mod triggers;
mod wait;

pub use db::{COMMAND_BUSY_TIMEOUT, SourceDb, ident, joined, sqlite_message};
pub use holders::Holders;
pub use layout::{check_key_is_unique, resolve};
pub use reader::Reader;
pub use wait::{BUSY_TIMEOUT_IN_WRITE, retry_while_source_locked};
