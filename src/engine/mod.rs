//! Every change to the state of a message or a queue, with the notices that it causes.
//!
//! Each move in the state table is one operation here, which keeps the slot, its lane, the counts
//! and the history together. Operations take a transaction and never commit it.

pub mod claim;
pub mod config;
pub mod groups;
pub mod health;
pub mod inbox;
pub mod incidents;
mod lanes;
pub mod lease;
pub mod maintenance;
pub mod mappings;
pub mod operator;
pub mod prune;
pub mod queues;
pub mod recovery;
mod references;
pub mod schedules;
pub mod selection;
pub mod services;
pub mod settle;
pub mod subscribers;
pub mod survey;
pub mod wait;
pub mod watches;
pub mod why;

#[cfg(test)]
mod tests;
