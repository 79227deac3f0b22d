//! What can be written to a backend.

use crate::model::{
    Band, Claim, ClaimId, Counts, Delivery, Edge, Expiry, HistoryEntry, Instance, Lane, Log, MessageId, Queue, QueueId,
    QueueState, Slot, Timestamp,
};

/// How many of its latest entries each log keeps.
pub const LOG_LENGTH: i64 = 10_000;

/// One batch of writes. A backend applies the fields in the order in which they stand here.
#[derive(Debug, Default)]
pub struct Changes {
    /// New messages, in id order.
    pub inserted: Vec<Delivery>,
    /// In id order, with no message twice.
    pub moved: Vec<Move>,
    /// Messages whose type, rare options and payload are replaced.
    pub contents: Vec<Delivery>,
    pub edges: Vec<(Edge, EdgeChange)>,
    pub removed_expiries: Vec<Expiry>,
    /// One that is there already stays.
    pub added_expiries: Vec<Expiry>,
    /// For each queue, the lanes' starts before this time are forgotten.
    pub forgotten_starts: Vec<(QueueId, Timestamp)>,
    /// The latest start in a lane.
    pub lane_starts: Vec<(QueueId, String, Timestamp)>,
    pub history: Vec<(MessageId, HistoryEntry)>,
    /// For each message, the attempts from the second up to this number are dropped from its history.
    pub forgotten_attempts: Vec<(MessageId, u32)>,
    /// These go with their history.
    pub removed: Vec<Removal>,
    /// Entries as JSON.
    pub trail_entries: Vec<(Log, String)>,
    pub instances: Vec<InstanceChange>,

    /// `None` removes a lane's record.
    pub lanes: Vec<(QueueId, String, Option<Lane>)>,
    /// What to add to each count.
    pub counts: Vec<(QueueId, Counts)>,
    pub states: Vec<(QueueId, QueueState)>,
    pub saved_claims: Vec<Claim>,
    pub removed_claims: Vec<ClaimId>,
}

/// Replaces a slot. It is an error if the message is not in the band `from`.
#[derive(Clone, Copy, Debug)]
pub struct Move {
    pub from: Band,
    pub to: Slot,
}

/// Removes a message. It is an error if the message is not in `band`.
#[derive(Clone, Debug)]
pub struct Removal {
    pub queue: QueueId,
    pub band: Band,
    pub id: MessageId,
    pub key: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EdgeChange {
    Open,
    /// Its dependent has finished.
    Close,
    Remove,
}

#[derive(Clone, Debug)]
pub enum InstanceChange {
    Save(Instance),
    /// Leaves an instance that is stored already as it is.
    SaveIfNew(Instance),
    RemoveAllOf(String),
}

#[derive(Clone, Copy, Debug)]
pub enum DefinitionChange<'a> {
    /// Adds a queue, or replaces the definition of the one with its id.
    SaveQueue(&'a Queue),
    SaveDocument {
        kind: &'a str,
        name: &'a str,
        json: &'a str,
    },
    RemoveDocument {
        kind: &'a str,
        name: &'a str,
    },
    SetGeneration(i64),
    SetShutDown(bool),
    /// Makes sure that no id up to this one is drawn.
    SkipIdsTo(MessageId),
}
