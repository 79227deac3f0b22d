//! The steps by which a drain makes sure that it is over. Any new work takes it back to the first.

use super::upkeep::Upkeep;
use crate::pipeline::Poller;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DrainStep {
    Working,
    /// The queues are empty, and the poller has been asked whether the sources are too.
    AskedPoller,
    /// The sources are empty too, and upkeep has one more round to make, for what the drain has done.
    LastUpkeep,
    Finished,
}

impl DrainStep {
    /// The step after a cycle that found nothing to do. `poller_was_idle` is from before that cycle.
    pub fn after_idle_cycle(self, poller: &mut Poller, poller_was_idle: bool, upkeep: &mut Upkeep) -> Self {
        match self {
            Self::Working => {
                poller.request_idle_check();
                Self::AskedPoller
            }
            Self::AskedPoller if poller_was_idle => {
                upkeep.request_round();
                Self::LastUpkeep
            }
            Self::LastUpkeep if !upkeep.is_in_progress() => Self::Finished,
            unchanged => unchanged,
        }
    }
}
