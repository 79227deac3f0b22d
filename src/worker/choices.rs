//! What the chooser has claimed in one cycle, and what it has seen besides.

use std::sync::Arc;

use super::{isolation::Isolation, missing_files};
use crate::{
    engine::claim::Batch,
    model::{ClaimId, Delivery, Queue, Timestamp},
};

pub struct Claimed {
    pub queue: Arc<Queue>,
    pub batch: Batch,
    pub isolation: Isolation,
}

pub struct Choices {
    pub claimed: Vec<Claimed>,
    /// The next batch under each of these claims.
    pub ahead: Vec<(ClaimId, Vec<Delivery>)>,
    /// The earliest time at which something that cannot start yet may.
    pub next_chance: Timestamp,
    /// The messages that a drain still has to wait for, with those behind them.
    pub outstanding: i64,
    pub warnings: Vec<missing_files::Warning>,
    /// The queues that another write held, in the order in which they were tried.
    pub busy: Vec<Arc<Queue>>,
}

impl Choices {
    pub fn look_again_at(&mut self, time: Option<Timestamp>, now: Timestamp) {
        if let Some(time) = time.filter(|time| *time > now) {
            self.next_chance = self.next_chance.min(time);
        }
    }
}
