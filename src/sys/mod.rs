//! The operating system: the clock, locks, signals, processes and wake-up.
//! Every Linux-only call is in here, beside a portable fallback.

pub mod calendar;
mod certificate;
pub mod clock;
pub mod daemon;
pub mod files;
pub mod group;
mod handover;
mod job_control;
mod lease;
mod line_file;
pub mod live_log;
pub mod memory;
pub mod mounts;
pub mod name_service;
pub mod net;
mod presence;
mod process;
pub mod process_table;
mod shortage;
mod side;
pub mod signals;
mod start_log;
pub mod systemd;
mod time_share;
pub mod trust;
pub mod user;
mod wake;
mod waker;

pub use handover::Handover;
pub use lease::{Lease, Leased, Term};
pub use presence::{Presence, TOKEN_VARIABLE};
pub use process::{Child, KILL_AFTER, find_program, set_umask, umask};
pub use shortage::Shortage;
pub use side::SideDir;
pub use start_log::{BatchStarts, StartLog};
pub use time_share::TimeShare;
pub use wake::CommitWatch;
pub use waker::{Waker, has_room, wait_for};

/// A positive number that no other process will pick, small enough for any JSON reader.
pub fn random_id() -> i64 {
    use std::hash::{BuildHasher, RandomState};
    (RandomState::new().hash_one(std::process::id()) >> 12).cast_signed() + 1
}
