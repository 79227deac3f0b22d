//! Definitions as a file, the file as a whole, the live screen, and what is shipped with the binary.

mod apply;
mod file;
pub mod formats;
mod shipping;
mod top;
