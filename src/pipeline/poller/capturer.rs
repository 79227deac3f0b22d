//! What the poller needs of a source, however its changes are captured.

use std::time::Duration;

use super::plan::SourcePlan;
use crate::{
    model::{Result, Service, SourceState},
    store::Store,
};

/// A source that is locked for this long is at fault.
pub const LOCKED_FOR: Duration = Duration::from_secs(3);
/// A source that is at fault is tried again this often.
pub const FAULT_INTERVAL: Duration = Duration::from_secs(1);

/// One way to find a source's changes, and to turn them into requests in the event services' queues.
pub trait Capturer: Send {
    /// Takes the next changes for `services`. With none, it only brings the source's stored state up to date.
    /// An error is the store's: one of the source's is recorded as its state.
    fn poll(&mut self, store: &Store, plan: &SourcePlan, services: &[&Service], depth: Depth) -> Result<PollOutcome>;

    /// Whether the last poll left changes that the service could take at once.
    fn has_more(&self, service: &str) -> bool;

    /// The source's state as of the last poll.
    fn state(&self) -> &SourceState;

    /// A line for the worker's log, if the source has failed or recovered since the last call.
    fn take_warning(&mut self) -> Option<String>;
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

/// How a poll ended. Later variants call for the next poll sooner, so the greatest of several decides.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum PollOutcome {
    /// There was nothing to take.
    Idle,
    /// The source was locked, a service's queue was full, or a drain has something to wait for.
    Busy,
    TookEvents,
    /// The definitions have changed.
    Outdated,
}

impl Depth {
    /// The outcome of a poll that leaves work for later, which only a drain has to wait for.
    pub fn unfinished(self) -> PollOutcome {
        if self == Self::Final { PollOutcome::Busy } else { PollOutcome::Idle }
    }
}
