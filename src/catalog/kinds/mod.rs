//! What is particular to each kind of definition.

pub mod config;
pub mod group;
pub mod mapping;
mod object;
mod profile;
pub mod queue;
pub mod schedule;
pub mod service;
pub mod source;
pub mod subscriber;
pub mod watch;
