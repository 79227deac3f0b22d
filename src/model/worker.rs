//! A `run-workers` process, as other processes know it.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{ClaimId, Document, MessageId, Queue, Slot, Timestamp, WorkerId};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Worker {
    pub id: WorkerId,
    pub pid: u32,
    pub user: String,
    #[serde(default)]
    pub host: String,
    /// Its store is one that several hosts can share, so it heeds the hosts that queues are bound to.
    #[serde(default)]
    pub is_among_hosts: bool,
    pub threads: u32,
    /// Names and globs. Empty means every queue.
    pub queues: Vec<String>,
    pub started_at: Timestamp,
    #[serde(default)]
    pub role: Role,
    /// It is a drain, has a timeout or is stopping, so a new message cannot count on it.
    #[serde(default)]
    pub is_leaving: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Role {
    /// The only one that fires schedules and polls sources.
    #[default]
    Ordinary,
    /// A `qlane each`, which runs its own queue and nothing else.
    Each,
    /// Started for a queue with `--auto-start`. It serves that and the notices, until they have nothing left to do.
    OnDemand,
}

impl Worker {
    /// Whether it may start the queue's messages.
    pub fn serves(&self, queue: &Queue, shut_down: bool) -> bool {
        queue.handler().needs_worker() && self.selects(queue) && queue.is_open(shut_down)
    }

    pub fn selects(&self, queue: &Queue) -> bool {
        let bound_elsewhere = queue.settings.host.as_ref().and_then(|host| host.other_than(&self.host));
        if self.is_among_hosts && bound_elsewhere.is_some() {
            return false;
        }
        queue.is_attended_by(&self.queues) || (queue.is_in_background() && self.role != Role::Each)
    }
}

/// Which of its claimed messages a dead worker had given to handlers.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Starts {
    /// Any of them may have started. The worker was cut off, which is none of their doing.
    CutOff,
    /// Any of them may have started.
    Unknown,
    /// The highest id that may have started under each claim. Under any other claim, nothing has.
    UpTo(BTreeMap<ClaimId, MessageId>),
}

impl Starts {
    pub fn may_include(&self, slot: &Slot) -> bool {
        match self {
            Self::CutOff | Self::Unknown => true,
            Self::UpTo(highest) => slot.claim.and_then(|claim| highest.get(&claim)).is_some_and(|id| slot.id <= *id),
        }
    }
}

impl Document for Worker {
    const KIND: &str = "worker";
    const IS_DEFINITION: bool = false;

    fn name(&self) -> String {
        self.id.to_string()
    }
}

/// Why a worker cannot commit its cycles.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Stalled {
    pub worker: WorkerId,
    pub cause: String,
}

impl Document for Stalled {
    const KIND: &str = "stalled-worker";
    const IS_DEFINITION: bool = false;

    fn name(&self) -> String {
        self.worker.to_string()
    }
}
