//! Checking a store, mending it, and replacing it with a backup.

pub mod consistency;
pub mod restore;
mod run_records;
