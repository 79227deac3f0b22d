//! The changes that a transaction has made and not yet sent to its backend.
//!
//! A batch changes the same counts, lanes and slots many times, so changes collect here and are written
//! together. No read can miss them, because the backend is private to this module. Others reach it only
//! through accessors such as [`Buffer::records`], which first write whatever their reads could see.

mod lookahead;
mod moves;
mod records;
mod summaries;

use std::cell::{Cell, RefCell};

use self::{lookahead::Lookahead, moves::PendingMoves, records::PendingRecords, summaries::CachedSummaries};
use super::backend::{Changes, Definitions, Records, Scope, Summaries, Transaction};
use crate::model::{Band, Error, ErrorKind, MessageId, QueueId, Result};

/// The most ids that are drawn at once. The first draw is of one, and each further one is four times the last.
const MAX_DRAW: usize = 4096;

/// What is written along with the records.
#[derive(Clone, Copy)]
enum Written {
    NothingElse,
    Moves,
    Summaries,
    Everything,
}

pub(super) struct Buffer<'a> {
    backend: Box<dyn Transaction + 'a>,
    /// What is locked. It outlives the transaction, so that a write that runs again starts with all that it needed.
    scope: &'a RefCell<Scope>,
    records: RefCell<PendingRecords>,
    moves: RefCell<PendingMoves>,
    summaries: RefCell<CachedSummaries>,
    lookahead: RefCell<Lookahead>,
    /// Ids that have been drawn and not used. The last is the next.
    spare_ids: RefCell<Vec<MessageId>>,
    next_draw: Cell<usize>,
    defers_sync: bool,
    /// It needs a lock that another write holds, or a sync that it has deferred.
    must_run_again: Cell<bool>,
    pub has_changed_messages: Cell<bool>,
}

impl<'a> Buffer<'a> {
    pub fn new(backend: Box<dyn Transaction + 'a>, scope: &'a RefCell<Scope>, defers_sync: bool) -> Self {
        Self {
            backend,
            scope,
            records: RefCell::default(),
            moves: RefCell::default(),
            summaries: RefCell::default(),
            lookahead: RefCell::default(),
            spare_ids: RefCell::default(),
            next_draw: Cell::new(1),
            defers_sync,
            must_run_again: Cell::default(),
            has_changed_messages: Cell::default(),
        }
    }

    /// Definitions are never buffered.
    pub fn definitions(&self) -> &dyn Definitions {
        &*self.backend
    }

    fn write(&self, also: Written) -> Result<&dyn Transaction> {
        let has_records = !self.records.borrow().is_empty();
        let mut changes = if has_records { self.records.take().into_changes() } else { Changes::default() };
        if matches!(also, Written::Moves | Written::Everything) {
            changes.moved = self.moves.take().into_moves();
        }
        let has_summaries = matches!(also, Written::Summaries | Written::Everything)
            && self.summaries.borrow_mut().take_changes(&mut changes);
        if has_records || has_summaries || !changes.moved.is_empty() {
            self.backend.write(&changes)?;
        }
        Ok(&*self.backend)
    }

    pub fn records(&self) -> Result<&dyn Records> {
        Ok(self.write(Written::Moves)?)
    }

    /// The same, with the queue locked if this is a write.
    pub fn records_of(&self, queue: QueueId) -> Result<&dyn Records> {
        self.lock(queue)?;
        self.records()
    }

    /// For a read that looks at no slot.
    pub fn records_but_slots(&self) -> Result<&dyn Records> {
        Ok(self.write(Written::NothingElse)?)
    }

    /// For a read that looks at the slots of one band.
    pub fn band(&self, band: Band) -> Result<&dyn Records> {
        let is_touched = self.moves.borrow().touch(band);
        if is_touched { self.records() } else { self.records_but_slots() }
    }

    /// The same, with the queue locked if this is a write.
    pub fn band_of(&self, queue: QueueId, band: Band) -> Result<&dyn Records> {
        self.lock(queue)?;
        self.band(band)
    }

    /// A read that also looks at slots must first ask for those.
    pub fn summaries(&self) -> Result<&dyn Summaries> {
        Ok(self.write(Written::Summaries)?)
    }

    /// The backend for an operation that may change anything, so that nothing cached can be kept.
    pub fn uncached(&self) -> Result<&dyn Transaction> {
        self.lock_all()?;
        self.write(Written::Everything)?;
        self.summaries.take();
        self.lookahead.take();
        Ok(&*self.backend)
    }

    pub fn commit(self) -> Result<()> {
        self.refuse_if_void()?;
        self.write(Written::Everything)?;
        self.backend.commit()
    }

    /// Returns true if the queue was not locked before, so that what has been read of it may be out of date.
    pub fn lock(&self, queue: QueueId) -> Result<bool> {
        let is_new = match &mut *self.scope.borrow_mut() {
            Scope::Queues(locked) => locked.insert(queue),
            Scope::All => false,
        };
        if is_new {
            self.widen()?;
        }
        Ok(is_new)
    }

    pub fn lock_all(&self) -> Result<()> {
        let before = self.scope.replace(Scope::All);
        if before == Scope::All { Ok(()) } else { self.widen() }
    }

    pub fn is_locked(&self, queue: QueueId) -> bool {
        match &*self.scope.borrow() {
            Scope::Queues(locked) => locked.contains(&queue),
            Scope::All => true,
        }
    }

    /// Returns false if another write holds the queue. This one goes on either way.
    pub fn try_lock(&self, queue: QueueId) -> Result<bool> {
        let wider = match &*self.scope.borrow() {
            Scope::Queues(locked) if !locked.contains(&queue) => Scope::queues(locked.iter().copied().chain([queue])),
            _ => return Ok(true),
        };
        let is_locked = self.try_for(&wider)?;
        if is_locked {
            self.scope.replace(wider);
        }
        Ok(is_locked)
    }

    fn widen(&self) -> Result<()> {
        if !self.try_for(&self.scope.borrow())? {
            self.must_run_again.set(true);
        }
        self.refuse_if_void()
    }

    pub fn require_sync(&self) -> Result<()> {
        if self.defers_sync {
            self.must_run_again.set(true);
        }
        self.refuse_if_void()
    }

    fn try_for(&self, scope: &Scope) -> Result<bool> {
        // While a queue was not locked, others may have given it higher ids and changed its claims.
        self.spare_ids.take();
        self.summaries()?;
        self.summaries.borrow_mut().forget_claims();
        self.backend.try_lock(scope)
    }

    fn refuse_if_void(&self) -> Result<()> {
        if self.must_run_again.get() {
            return Err(Error::new(ErrorKind::Contended, "another write holds the queue"));
        }
        Ok(())
    }

    /// The id that the queue's next new message gets.
    pub fn next_id(&self, queue: QueueId) -> Result<MessageId> {
        self.lock(queue)?;
        // An id that a power cut took back would be given out again.
        self.require_sync()?;
        let mut spare = self.spare_ids.borrow_mut();
        loop {
            if let Some(id) = spare.last() {
                return Ok(*id);
            }
            let count = self.next_draw.get();
            self.next_draw.set(MAX_DRAW.min(count * 4));
            *spare = self.backend.draw_ids(count)?;
            spare.reverse();
        }
    }

    pub fn take_id(&self, queue: QueueId) -> Result<MessageId> {
        let id = self.next_id(queue)?;
        self.spare_ids.borrow_mut().pop();
        Ok(id)
    }
}
