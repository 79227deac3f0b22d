//! Running a message: from its claim to its result, or to its recovery from a holder that died.

pub mod claim;
pub mod clock_change;
pub mod deferral;
pub mod poll;
pub mod pull;
pub mod recovery;
pub mod settle;
