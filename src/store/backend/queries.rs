//! What can be asked of a backend, and the answers that are not types of the model.

use std::collections::BTreeSet;

use serde::Serialize;

use crate::model::{Band, ClaimId, Edge, Lane, LogPosition, MessageId, Prerequisite, QueueId, Slot, Timestamp};

/// What a write has to itself. Writes whose scopes share no queue may run side by side.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Scope {
    /// The messages of these queues. A write that comes to touch another queue, such as the one for
    /// notices, has its scope widened as it goes.
    Queues(BTreeSet<QueueId>),
    /// Every queue, and the definitions.
    All,
}

impl Scope {
    pub fn queue(id: QueueId) -> Self {
        Self::queues([id])
    }

    pub fn queues(ids: impl IntoIterator<Item = QueueId>) -> Self {
        Self::Queues(ids.into_iter().collect())
    }
}

/// What a write is for, so that a backend across a network can load what it needs along with its locks.
#[derive(Clone, Copy, Debug)]
pub enum Purpose<'a> {
    Other,
    /// Adding to the queue with this name, which the backend may lock from the start. The scope names no queue.
    Adding(&'a str),
    /// A worker's cycle, which settles messages and then looks for work.
    Cycle,
    /// A cycle that has nothing to settle. A backend may leave the sync of its commit to
    /// [`Backend::finish_sync`](super::Backend::finish_sync), so that a handler can start meanwhile.
    Claim,
}

impl<'a> Purpose<'a> {
    pub fn is_cycle(self) -> bool {
        matches!(self, Self::Cycle | Self::Claim)
    }

    pub fn queue_name(self) -> Option<&'a str> {
        if let Self::Adding(name) = self { Some(name) } else { None }
    }
}

/// What a transaction finds when it starts.
#[derive(Clone, Debug)]
pub struct Start {
    /// Read once the locks were held.
    pub now: Timestamp,
    /// What a write has locked, which may be more than it asked for. A read needs no lock, and has `All`.
    pub scope: Scope,
    /// Tells this store from any other.
    pub uid: String,
    /// Rises with every change to a definition, which lets processes cache them.
    pub generation: i64,
    pub shut_down: bool,
    /// No message has ever had a higher id.
    pub highest_id: MessageId,
    /// Its commit returns before it is on disk.
    pub defers_sync: bool,
    /// Rises whenever the connection is replaced. A server that has failed over may lack its latest commits.
    pub reconnections: u64,
}

#[derive(Clone, Copy, Debug)]
pub enum QueueQuery<'a> {
    All,
    Id(QueueId),
    Name(&'a str),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct StoredDocument {
    pub name: String,
    pub json: String,
}

/// The first `limit` messages of a band with ids above `after`, in id order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BandPage {
    pub queue: QueueId,
    pub band: Band,
    pub after: MessageId,
    pub limit: usize,
}

impl BandPage {
    pub fn first(queue: QueueId, band: Band, limit: usize) -> Self {
        Self { queue, band, after: MessageId::ZERO, limit }
    }
}

#[derive(Clone, Copy, Debug)]
pub enum SlotQuery {
    Band(BandPage),
    /// The messages of a band with ids below `before`, the highest first.
    BandBefore {
        queue: QueueId,
        band: Band,
        before: MessageId,
        limit: usize,
    },
    /// Scheduled messages that are due by then, the earliest first.
    Due {
        queue: QueueId,
        by: Timestamp,
        limit: usize,
    },
    /// What is running under a claim, in id order.
    Claimed {
        queue: QueueId,
        claim: ClaimId,
    },
}

#[derive(Clone, Copy, Debug)]
pub enum MessageQuery<'a> {
    /// Those of the messages that exist, in the order given.
    Ids(&'a [MessageId]),
    /// The messages of slots that were just read, in the order given.
    OfSlots(&'a [Slot]),
    Band(BandPage),
    /// The latest messages with a dedup key, newest first.
    Dedup {
        queue: QueueId,
        key: &'a str,
        limit: usize,
    },
    /// The running messages with a dedup key.
    RunningDedup {
        queue: QueueId,
        key: &'a str,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Payloads {
    /// Each payload is left empty.
    Without,
    /// The answer ends with the message whose payload brings the total to this many bytes.
    UpTo(usize),
}

/// The first `limit` edges from some prerequisites that come after an edge, in the order of [`Edge`].
#[derive(Clone, Copy, Debug)]
pub struct EdgePage<'a> {
    /// In rising order.
    pub from: &'a [Prerequisite],
    /// Whether to find the edges of unfinished dependents, or those of finished ones.
    pub open: bool,
    pub after: Option<Edge>,
    pub limit: usize,
}

/// The first `limit` messages with a key that are in a band and have ids above `after`. The key of the
/// strict lane stands for every message of the queue.
#[derive(Clone, Copy, Debug)]
pub struct LaneSearch<'a> {
    pub key: &'a str,
    pub band: Band,
    pub after: MessageId,
    pub limit: usize,
}

#[derive(Clone, Copy, Debug)]
pub enum HistoryQuery {
    /// Every entry but deferred runs and parts of output, oldest first, without the output of attempts.
    All,
    /// One attempt, with its output.
    Attempt(u32),
    /// One attempt, with its stdout alone.
    Stdout(u32),
    /// The parts of long outputs that were stored under this attempt's number, in order.
    OutputParts(u32),
    /// The run with this number, with its output, if it was deferred.
    DeferredRun(u32),
    /// The latest failure, or cancellation by a rule, without its output.
    LastFailure,
}

#[derive(Clone, Copy, Debug)]
pub enum LogQuery {
    After(LogPosition),
    Last,
}

#[derive(Clone, Copy, Debug)]
pub enum InstanceQuery<'a> {
    Key(&'a str),
    /// The first `limit` instances with later keys. The order is that of the keys, except among very long ones.
    After {
        key: &'a str,
        limit: usize,
    },
}

/// A queue that has scheduled messages.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ScheduledQueue {
    pub queue: QueueId,
    /// When the earliest of them is due, which may have passed.
    pub next_due: Timestamp,
    pub is_paused: bool,
    pub paced_until: Option<Timestamp>,
}

/// A row that another program inserted. Its cells may hold anything.
#[derive(Clone, Debug, Default)]
pub struct InboxRow {
    pub payload: Option<Vec<u8>>,
    /// The other columns that are not NULL, by name.
    pub fields: Vec<(String, Vec<u8>)>,
}

/// A lane as its record has it, and as its members' slots have it.
#[derive(Clone, Debug, Default)]
pub struct LaneCensus {
    pub key: String,
    pub record: Option<Lane>,
    pub waiting: Members,
    pub running: Members,
    /// Blocked, scheduled, ready or held, which only a head can be.
    pub others: Members,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Members {
    pub count: i64,
    pub first: Option<MessageId>,
}

/// Something that `db check` found wrong.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Flaw {
    pub problem: String,
    pub repairable: bool,
}
