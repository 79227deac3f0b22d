//! A transaction, as the layers above see it: typed records in and out, whatever the backend.

mod definitions;
mod edges;
mod history;
mod messages;
mod records;
mod runs;
mod summaries;
mod timing;

use std::{
    any::{Any, TypeId},
    cell::{Cell, RefCell},
    fmt::Display,
    sync::Arc,
};

use foldhash::HashMap;

use super::{
    address::Address,
    backend::{Flaw, Liveness, Scope, Transaction},
    buffer::Buffer,
};
use crate::model::{Error, ErrorKind, Holder, MessageId, Queue, QueueId, Result, Slot, Timestamp, Worker};

/// Definitions as of one generation, kept from one transaction to the next.
#[derive(Default)]
pub(super) struct DefinitionCache {
    /// `None` while it may hold definitions that have not been committed.
    generation: Option<i64>,
    queues: HashMap<QueueId, Arc<Queue>>,
    /// For each type of document, all of them as an `Arc<[D]>`.
    documents: HashMap<TypeId, Box<dyn Any + Send>>,
}

/// What a transaction borrows from its store.
pub(super) struct Connection<'a> {
    pub address: &'a Address,
    pub is_default: bool,
    pub liveness: &'a dyn Liveness,
    pub definitions: &'a RefCell<DefinitionCache>,
}

pub struct Tx<'a> {
    /// The time of everything that happens in the transaction.
    pub now: Timestamp,
    /// Rises whenever the connection to a server is replaced, after which the latest commits may be missing.
    pub reconnections: u64,
    buffer: Buffer<'a>,
    connection: Connection<'a>,
    uid: String,
    highest_id: MessageId,
    generation: Cell<i64>,
    shut_down: Cell<bool>,
    runs: runs::PendingRuns,
}

impl<'a> Tx<'a> {
    pub(super) fn new(
        transaction: Box<dyn Transaction + 'a>,
        scope: &'a RefCell<Scope>,
        connection: Connection<'a>,
    ) -> Result<Self> {
        let start = transaction.start()?;
        scope.replace(start.scope);
        let generation = Some(start.generation);
        if connection.definitions.borrow().generation != generation {
            connection.definitions.replace(DefinitionCache { generation, ..DefinitionCache::default() });
        }
        Ok(Self {
            now: start.now,
            reconnections: start.reconnections,
            buffer: Buffer::new(transaction, scope, start.defers_sync),
            connection,
            uid: start.uid,
            highest_id: start.highest_id,
            generation: Cell::new(start.generation),
            shut_down: Cell::new(start.shut_down),
            runs: runs::PendingRuns::default(),
        })
    }

    pub(super) fn commit(self) -> Result<()> {
        self.record_runs()?;
        self.buffer.commit()
    }

    pub fn address(&self) -> &Address {
        self.connection.address
    }

    /// Tells this store from any other.
    pub fn uid(&self) -> &str {
        &self.uid
    }

    /// No message had a higher id when the transaction began. Lower ones may still be given out.
    pub fn highest_id(&self) -> MessageId {
        self.highest_id
    }

    /// For a write that must see every queue stand still.
    pub fn lock_all(&self) -> Result<()> {
        self.buffer.lock_all()
    }

    /// For a change that a power cut must not undo once it has been acted on. A write that would have deferred its
    /// sync runs again.
    pub fn require_sync(&self) -> Result<()> {
        self.buffer.require_sync()
    }

    /// Whether the user named no store.
    pub fn is_default_store(&self) -> bool {
        self.connection.is_default
    }

    /// Locks a queue, or returns false if another write has it.
    pub fn try_lock(&self, queue: QueueId) -> Result<bool> {
        self.buffer.try_lock(queue)
    }

    /// Whether it has added, moved or removed any message.
    pub fn has_changed_messages(&self) -> bool {
        self.buffer.has_changed_messages.get()
    }

    pub fn is_alive(&self, worker: &Worker) -> bool {
        self.connection.liveness.is_alive(worker)
    }

    pub fn pinned_on_this_host(&self) -> Vec<MessageId> {
        self.connection.liveness.pinned()
    }

    /// False for a running message that its worker has claimed ahead, and not yet given to a handler.
    pub fn may_have_started(&self, slot: &Slot) -> Result<bool> {
        let claim = slot.claim.map(|id| self.find_claim(id)).transpose()?.flatten();
        Ok(match claim.map(|claim| claim.holder) {
            Some(Holder::Worker(worker)) => self.connection.liveness.starts(worker).may_include(slot),
            Some(Holder::Lease(_)) | None => true,
        })
    }

    /// Checks that the backend's own tables and indexes agree, and returns what was wrong before any repair.
    pub fn verify(&self, repair: bool) -> Result<Vec<Flaw>> {
        self.buffer.uncached()?.verify(repair)
    }

    fn damaged(&self, detail: impl Display) -> Error {
        Error::new(ErrorKind::Damaged, format!("{} is damaged: {detail}", self.address()))
            .hint("run `qlane db check`; `qlane db restore` brings back a backup")
    }
}
