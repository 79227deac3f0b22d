//! What the poller needs of a source, however its changes are captured.

use super::{
    monitor::{Monitor, PollOutcome},
    plan::SourcePlan,
};
use crate::{
    model::{Result, Service, WorkerId},
    store::Store,
};

/// One way to find a source's changes, and to turn them into requests in the event services' queues.
pub trait Capturer: Send {
    /// Takes the next changes for `services`. With none, it only brings the source's stored state up to date.
    /// An error is the store's: one of the source's is recorded as its state.
    fn poll(&mut self, store: &Store, plan: &SourcePlan, services: &[&Service], depth: Depth) -> Result<PollOutcome>;

    /// Whether the last poll left changes that the service could take at once.
    fn has_more(&self, service: &str) -> bool;

    fn monitor(&mut self) -> &mut Monitor;
}

/// Whom a capturer works for. Only a worker takes changes, and mends what is in a source.
#[derive(Clone, Copy, PartialEq)]
pub enum Observer {
    Worker(WorkerId),
    /// A command that shows how the sources stand.
    Report,
    /// A command that is about to compare them in any case.
    Repair,
}

impl Observer {
    pub fn worker(self) -> Option<WorkerId> {
        match self {
            Self::Worker(id) => Some(id),
            Self::Report | Self::Repair => None,
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Depth {
    /// Skips a source whose files have not changed, and counts backlogs only now and then.
    Routine,
    /// Reads the source and counts its backlog in any case.
    Full,
    /// As `Full`, for a drain that is about to exit: nothing may be put off.
    Final,
}

impl Depth {
    /// The outcome of a poll that leaves work for later, which only a drain has to wait for.
    pub fn unfinished(self) -> PollOutcome {
        if self == Self::Final { PollOutcome::Busy } else { PollOutcome::Idle }
    }
}
