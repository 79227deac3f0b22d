//! Definitions as a file, the file as a whole, the live screen, and what is shipped with the binary.

mod apply;
mod deleting;
mod file;
pub mod formats;
mod secrets;
mod shipping;
mod top;
