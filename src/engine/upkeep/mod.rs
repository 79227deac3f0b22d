//! What happens to messages with the passing of time, whoever notices it.

pub mod always;
pub mod expiry;
pub mod inbox;
pub mod pins;
pub mod prune;
pub mod retire;
