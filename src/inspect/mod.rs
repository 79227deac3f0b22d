//! Questions about messages and queues: why, health, lists, trees, metrics and waits. Nothing here decides what
//! becomes of a message.

pub mod dashboard;
pub mod demand;
pub mod drain;
pub mod follow;
pub mod gate;
pub mod grouping;
pub mod hang_check;
pub mod health;
pub mod metrics;
pub mod overview;
pub mod scan;
pub mod selection;
pub mod stats;
pub mod survey;
pub mod tree;
pub mod wait;
pub mod why;
