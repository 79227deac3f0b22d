//! Finds the message that kills workers, at as little cost to the others as possible.
//!
//! Most crashes are nobody's fault, so one changes nothing but that a message gets a batch of its own. Those that
//! two crashes have caught run one at a time, beside other work. A third crash therefore catches only one of
//! them, and that one then gets the worker to itself.

use crate::{
    engine::claim::Batch,
    model::{Queue, Slot, ThreadPool},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Isolation {
    None,
    /// No other message that needs isolation runs beside it.
    FromSuspects,
    /// Nothing starts beside it. If the worker dies while it runs alone, it was the cause.
    FromAll,
}

impl Isolation {
    /// What a message needs when it runs.
    pub fn needed_by(slot: &Slot, queue: &Queue) -> Self {
        match slot.crashes.filter(|_| queue.policy().threads != ThreadPool::Reserved).map_or(0, |crashes| crashes.all) {
            0 | 1 => Self::None,
            2 => Self::FromSuspects,
            _ => Self::FromAll,
        }
    }

    pub fn of(batch: &Batch, queue: &Queue) -> Self {
        batch.deliveries.first().map_or(Self::None, |first| Self::needed_by(&first.message.slot, queue))
    }
}
