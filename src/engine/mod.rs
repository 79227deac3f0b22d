//! Every change of a message's or a queue's state, written once for every store.
//!
//! To follow a message, read `claim`, then `settle`, then `recovery`. They change messages through
//! `transitions`, which keeps the slot, the lane and the queue's state in step. A function that takes a
//! transaction never commits it.
//!
//! Each folder uses only those before it: `state`, `control`, `upkeep`, `attempts`, `lifecycle`, `repair`.

mod attempts;
mod control;
mod lifecycle;
mod repair;
mod state;
#[cfg(test)]
mod tests;
mod upkeep;

pub use attempts::{claim, clock_change, deferral, poll, pull, recovery, settle};
pub use control::{bulk, edit, operator};
pub use lifecycle::{each, group_queues, queues, services, subscribers};
pub use repair::{consistency, restore};
pub use state::{
    agenda, browse, cascade, environments, incidents, key_rate, lanes, run_history, runs, schedules, superseded,
    upstream,
};
pub use upkeep::{always, expiry, inbox, pins, prune, retire};

use self::{
    control::requeue,
    state::{damage, dependents, outages, removals, transitions},
};
