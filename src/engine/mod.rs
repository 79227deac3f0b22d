//! Every rule about the state of a message or a queue, written once for every store.
//!
//! To follow a message, read `claim`, then `settle`, then `recovery`. They change messages through
//! `transitions`, which keeps the slot, the lane and the queue's state in step. `dependents` passes their end on to
//! the messages that wait for them. A function that takes a
//! transaction never commits it.

pub mod always;
pub mod browse;
pub mod bulk;
pub mod claim;
pub mod clock_change;
pub mod consistency;
pub mod dashboard;
pub mod deferral;
mod dependents;
pub mod drain;
pub mod each;
pub mod edit;
pub mod expiry;
pub mod follow;
pub mod gate;
pub mod group_queues;
pub mod grouping;
pub mod health;
pub mod inbox;
pub mod incidents;
mod key_rate;
mod lanes;
pub mod lease;
pub mod metrics;
pub mod operator;
pub mod overview;
mod packages;
mod pins;
pub mod prune;
pub mod queues;
pub mod recovery;
mod requeue;
pub mod restore;
pub mod scan;
pub mod schedules;
pub mod selection;
pub mod services;
pub mod settle;
pub mod standstill;
pub mod stats;
pub mod subscribers;
pub mod survey;
mod transitions;
pub mod tree;
pub mod upstream;
pub mod wait;
pub mod why;

#[cfg(test)]
mod tests;
