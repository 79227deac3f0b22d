//! The seam between qlane and a database. A backend keeps and finds; it decides nothing.
//!
//! Operations take a batch and give a batch, so that a backend across a network needs few round trips.
//! The engine never calls them itself: it goes through [`Tx`](super::Tx), which buffers changes and sends
//! them together. `store/tests` has the suite that every backend must pass.

mod changes;
mod queries;

use std::{collections::BTreeMap, ops::RangeInclusive, os::fd::BorrowedFd, path::Path, time::Duration};

pub use changes::*;
pub use queries::*;

use crate::{
    model::{
        Band, Claim, Counts, Delivery, Edge, Expiry, HistoryEntry, Instance, Lane, Log, LogPosition, MessageId, Order,
        Prerequisite, Queue, QueueId, QueueState, Result, Slot, Starts, Timestamp, Worker, WorkerId,
    },
    sys::{Presence, SideDir, live_log::Reader},
};

/// One connection to one store.
pub trait Backend: Send {
    /// Starts a transaction that reads one snapshot.
    fn begin_read(&self) -> Result<Box<dyn Transaction + '_>>;
    /// Starts a transaction that has `scope` to itself. It waits for other writers for up to the lock timeout.
    fn begin_write(&self, scope: &Scope, purpose: Purpose) -> Result<Box<dyn Transaction + '_>>;
    /// Puts a commit on disk whose sync was deferred.
    fn finish_sync(&self) -> Result<()>;
    fn set_lock_timeout(&self, timeout: Duration);
    /// Lets writers that are waiting go first. A process that writes in a loop calls this between transactions.
    fn yield_to_writers(&self);

    fn wakeup(&self, mode: WakeupMode) -> Box<dyn Wakeup + '_>;
    fn liveness(&self) -> &dyn Liveness;
    /// Where this host's workers keep their live logs.
    fn side_dir(&self) -> Option<SideDir>;
    /// What an attempt that is still running has written so far. `is_whole` asks another host to skip nothing.
    fn live_output(&self, id: MessageId, run: u32, is_whole: bool) -> Option<Box<dyn LiveOutput + '_>>;

    /// Called by a worker when it starts, and then a few times a second. An error means that it must stop.
    fn tend_connection(&self) -> Result<()>;
    /// Writes a consistent copy as a SQLite file, while others go on working.
    fn back_up(&self, path: &Path) -> Result<()>;
    /// Gives free space back to the disk.
    fn compact(&self) -> Result<()>;
    fn size_bytes(&self) -> u64;
    /// What the database itself finds wrong with its pages.
    fn damage(&self) -> Result<Vec<String>>;
    /// What keeps a user who may write to the store from doing so.
    fn lockouts(&self) -> Vec<String>;
    /// Tells the store from a copy of it, under whatever name it is reached.
    fn place(&self) -> Result<String>;
    /// Whether opening it took it from an earlier release's format to this one.
    fn was_upgraded(&self) -> bool;
    /// Whether this user may only read.
    fn is_read_only(&self) -> bool;
    /// Risks in how the store is set up, such as loose permissions.
    fn warnings(&self) -> Vec<String>;
}

/// Dropping one without a commit rolls it back. Its reads see its own writes.
pub trait Transaction: Definitions + Records + Summaries {
    fn start(&self) -> Result<Start>;
    /// Widens a write's scope, unless another write holds any of it. It never waits.
    fn try_lock(&self, scope: &Scope) -> Result<bool>;
    /// Gives `count` unused ids in rising order, above those of every message in the locked queues.
    fn draw_ids(&self, count: usize) -> Result<Vec<MessageId>>;
    fn write(&self, changes: &Changes) -> Result<()>;
    /// Removes a queue with all its messages.
    fn remove_queue(&self, id: QueueId) -> Result<()>;
    /// Checks that the backend's own tables and indexes agree, and returns what it found before any repair.
    fn verify(&self, repair: bool) -> Result<Vec<Flaw>>;
    fn commit(self: Box<Self>) -> Result<()>;
}

/// Queues and documents. They change seldom, so each change is written at once.
pub trait Definitions {
    /// The queues that match, in name order.
    fn queues(&self, query: QueueQuery) -> Result<Vec<Queue>>;
    /// The documents of one kind in name order, or only the one that is named.
    fn documents(&self, kind: &str, name: Option<&str>) -> Result<Vec<StoredDocument>>;
    fn define(&self, change: DefinitionChange) -> Result<()>;
}

/// Messages, and the other records that are written with them.
pub trait Records {
    fn slots(&self, query: SlotQuery) -> Result<Vec<Slot>>;
    fn messages(&self, query: MessageQuery, payloads: Payloads) -> Result<Vec<Delivery>>;
    /// The members that each search finds, in id order.
    fn lane_members(&self, queue: QueueId, searches: &[LaneSearch]) -> Result<Vec<Vec<Slot>>>;
    /// The number of scheduled messages that are due by then.
    fn count_due(&self, queue: QueueId, by: Timestamp) -> Result<i64>;
    /// Those of the prerequisites that have an open edge. They are given and returned in rising order.
    fn awaited(&self, prerequisites: &[Prerequisite]) -> Result<Vec<Prerequisite>>;

    fn edges(&self, page: EdgePage) -> Result<Vec<Edge>>;

    /// The first `limit` expiries of all queues, the earliest first.
    fn expiries(&self, limit: usize) -> Result<Vec<Expiry>>;

    /// The latest start in each key's lane, if one is remembered.
    fn lane_starts(&self, queue: QueueId, keys: &[&str]) -> Result<Vec<Option<Timestamp>>>;

    fn history(&self, message: MessageId, query: HistoryQuery) -> Result<Vec<HistoryEntry>>;
    /// A log's entries as JSON, oldest first.
    fn log(&self, trail: Log, query: LogQuery) -> Result<Vec<(LogPosition, String)>>;
    fn instances(&self, owner: &str, query: InstanceQuery) -> Result<Vec<Instance>>;
    /// The number of rows in the `inbox`, counting no further than `limit`.
    fn count_inbox(&self, limit: usize) -> Result<usize>;
    /// Removes the oldest rows of the `inbox` and returns them. It stops early once they add up to `bytes`.
    fn take_inbox(&self, limit: usize, bytes: usize) -> Result<Vec<InboxRow>>;
}

/// What the engine keeps about many messages at once, so that it never has to count them or search through them.
pub trait Summaries {
    /// The record of each key's lane, or `None` where it has no members.
    fn lanes(&self, queue: QueueId, keys: &[&str]) -> Result<Vec<Option<Lane>>>;
    /// A queue's lanes in key order, from the first or from beyond a key.
    fn lanes_after(&self, queue: QueueId, after: Option<&str>, limit: usize) -> Result<Vec<(String, Lane)>>;
    /// Visits each lane that has a record or a member, with what its members' slots say.
    fn census(&self, queue: QueueId, order: Order, visit: &mut dyn FnMut(LaneCensus)) -> Result<()>;
    /// The counts of these bands, for one queue or for each that has messages there.
    fn counts(&self, queue: Option<QueueId>, bands: RangeInclusive<Band>) -> Result<BTreeMap<QueueId, Counts>>;
    /// Each queue that has scheduled messages, in any order.
    fn scheduled_queues(&self) -> Result<Vec<ScheduledQueue>>;
    fn state(&self, queue: QueueId) -> Result<QueueState>;
    fn claims(&self) -> Result<Vec<Claim>>;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WakeupMode {
    /// Be told of commits, where the backend can do that. It may take some milliseconds to set up and to close.
    Subscribe,
    Poll,
}

/// Tells a process that waits when to look at the store again.
pub trait Wakeup {
    /// Becomes readable when someone may have committed.
    fn fd(&self) -> Option<BorrowedFd<'_>>;
    /// Makes [`Self::fd`] quiet again.
    fn clear(&self);
    /// How long to wait at most, since the descriptor may miss a commit.
    fn poll_interval(&self) -> Duration;
    /// Whether another connection may have committed since the last call. `signalled` says that
    /// [`Self::fd`] became readable meanwhile.
    fn has_news(&mut self, signalled: bool) -> bool;
}

/// Proves that a worker is alive or dead. It never guesses, since a wrong "dead" runs a message twice at once.
pub trait Liveness {
    /// The worker counts as alive for as long as the result is kept.
    fn announce(&self, worker: WorkerId) -> Result<Presence>;
    fn is_alive(&self, worker: &Worker) -> bool;
    /// Kills what is left of a dead worker's handlers. Returns whether all of them are gone.
    fn end_orphans(&self, worker: WorkerId) -> bool;
    /// What a worker may have started. In doubt, that is everything that it had claimed.
    fn starts(&self, worker: WorkerId) -> Starts;
    /// Clears away the traces of a worker that the store no longer lists.
    fn forget(&self, worker: WorkerId);
    /// Clears away the traces of workers that died before they were listed.
    fn forget_unlisted(&self, listed: &[WorkerId]);
    /// The messages whose output a live process on this host has pinned.
    fn pinned(&self) -> Vec<MessageId>;
}

/// An attempt's output, as it is written.
pub trait LiveOutput {
    /// The next frames of its live log; none when there are none yet. Once the attempt `is_over`, there are no more.
    fn read(&mut self, is_over: bool) -> Vec<u8>;
    /// How much of the log on this host has been read.
    fn position(&self) -> u64;
}

impl LiveOutput for Reader {
    fn read(&mut self, _: bool) -> Vec<u8> {
        Reader::read(self)
    }

    fn position(&self) -> u64 {
        Reader::position(self)
    }
}
