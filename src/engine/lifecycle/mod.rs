//! Creating, changing and removing queues, for people and for the definitions that own them.

pub mod each;
pub mod group_queues;
pub mod queues;
pub mod services;
pub mod subscribers;
