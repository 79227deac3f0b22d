//! One transaction on the server.

use std::{
    cell::{Cell, RefCell},
    collections::{HashMap, HashSet},
    ops::RangeInclusive,
};

use tokio_postgres::Row;

use super::{
    claim_page::{ClaimPage, ReadAhead},
    database::Database,
    errors,
    locks::Locks,
    open,
    preload::{self, Preload},
    request::Request,
    rows,
    summary::KnownSummaries,
};
use crate::{
    model::{Error, ErrorKind, MessageId, QueueId, Result, Timestamp},
    store::backend::{Purpose, Scope, Start},
    sys::clock,
};

pub struct PostgresTransaction<'a> {
    pub database: &'a Database,
    pub start: Start,
    /// What a write has locked. A read has `All`, since nothing changes under its snapshot.
    pub held: RefCell<Scope>,
    /// These go with the next read, or with the commit.
    pub unsent: RefCell<Vec<Request>>,
    pub documents_read: RefCell<DocumentsRead>,
    /// The latest ids that it has drawn with no gap between them, and the highest id that has been used.
    pub last_draw: RefCell<Option<RangeInclusive<i64>>>,
    pub used: Cell<MessageId>,
    pub summaries: RefCell<KnownSummaries>,
    pub preload: RefCell<Preload>,
    pub has_written: Cell<bool>,
    /// How many more claims it has removed than saved.
    pub threads_freed: Cell<isize>,
    /// Whether it gives other workers something to do.
    pub is_news: Cell<bool>,
    pub is_over: Cell<bool>,
}

/// No lock covers the documents that are not definitions. One is replaced only if it is still as it was read.
#[derive(Default)]
pub struct DocumentsRead {
    /// By kind and name. `None` was found missing.
    pub bodies: HashMap<(String, String), Option<String>>,
    /// The kinds of which all were read.
    pub kinds: HashSet<String>,
}

impl<'a> PostgresTransaction<'a> {
    pub fn begin_read(database: &'a Database) -> Result<Self> {
        let start = || vec![request!(query!("transaction/start"))];
        let answers =
            database.connection.borrow_mut().begin("BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY", start)?;
        Self::new(database, Scope::All, &answers.concat())
    }

    /// Each statement gets a snapshot of its own, so those after the lock see what its last holder wrote.
    pub fn begin_write(database: &'a Database, scope: &Scope, purpose: Purpose) -> Result<Self> {
        let mut granted = Locks::granted(scope);
        let queues = Locks::queues_of(&granted);
        let page = purpose
            .is_cycle()
            .then(|| database.claim_page.take())
            .flatten()
            .filter(|page| queues.contains(&page.queue()));
        let requests = || {
            let start = [database.lock(&granted, purpose.queue_name()), preload::request(&queues, purpose)];
            start.into_iter().chain(page.map(ClaimPage::request)).collect()
        };
        let begun = database.connection.borrow_mut().begin("BEGIN ISOLATION LEVEL READ COMMITTED", requests);
        if begun.as_ref().is_err_and(|error| error.kind == ErrorKind::Locked) {
            database.end_frozen_writers();
            return Err(Error::locked(database.server.url(), database.lock_timeout.get()));
        }
        let mut answers = begun?.into_iter();
        let [lock, start, on_page] = std::array::from_fn(|_| answers.next().unwrap_or_default());
        if let Scope::Queues(locked) = &mut granted {
            locked.extend(lock.first().and_then(|row| row.try_get(0).ok()).map(QueueId));
        }
        let locked = Locks::queues_of(&granted);
        let tx = Self::new(database, granted, &start)?;
        tx.decode(&start[..1], |header| {
            tx.summaries.replace(preload::read_summaries(&start, purpose)?);
            tx.preload.replace(Preload::read(header, purpose)?);
            Ok(())
        })?;
        if purpose.is_cycle() {
            let deliveries = tx.decode(&on_page, rows::delivery)?;
            tx.preload.borrow_mut().ahead = ReadAhead { settled: queues, page: page.map(|page| (page, deliveries)) };
        }
        // The name may have passed to another queue during the wait, and the one that was locked is then gone.
        tx.keep_summaries(&locked, &[])?;
        Ok(tx)
    }

    /// It fails unless `answer` has a row.
    fn new(database: &'a Database, scope: Scope, answer: &[Row]) -> Result<Self> {
        let read = |row: &Row| {
            let start = Start {
                now: Timestamp(row.try_get(0)?),
                scope: scope.clone(),
                uid: row.try_get(1)?,
                generation: row.try_get(2)?,
                shut_down: row.try_get(3)?,
                highest_id: MessageId(row.try_get(4)?),
                defers_sync: false,
                reconnections: database.connection.borrow().sessions(),
            };
            clock::follow(start.now);
            anyhow::Ok((start, row.try_get(5)?))
        };
        let started = match answer.first().map(read) {
            // Another qlane may have migrated the schema since this one opened it.
            Some(Ok((start, format))) => open::refuse_newer(&database.server, format).map(|()| start),
            _ => Err(errors::damaged(&database.server, "its header row is missing")),
        };
        Ok(Self {
            database,
            start: started.inspect_err(|_| database.connection.borrow_mut().roll_back())?,
            held: RefCell::new(scope),
            unsent: RefCell::default(),
            documents_read: RefCell::default(),
            last_draw: RefCell::default(),
            used: Cell::default(),
            summaries: RefCell::default(),
            preload: RefCell::default(),
            has_written: Cell::default(),
            threads_freed: Cell::default(),
            is_news: Cell::default(),
            is_over: Cell::default(),
        })
    }

    /// Has a change made before the next read.
    pub fn push(&self, request: Request) {
        self.has_written.set(true);
        self.unsent.borrow_mut().push(request);
    }

    pub fn rows(&self, request: Request) -> Result<Vec<Row>> {
        let mut requests = self.unsent.take();
        requests.push(request);
        Ok(self.database.connection.borrow_mut().send(&requests)?.pop().unwrap_or_default())
    }

    /// Runs a query, and decodes each row.
    pub fn all<T>(&self, request: Request, read: impl FnMut(&Row) -> anyhow::Result<T>) -> Result<Vec<T>> {
        self.decode(&self.rows(request)?, read)
    }

    pub fn decode<T>(&self, rows: &[Row], read: impl FnMut(&Row) -> anyhow::Result<T>) -> Result<Vec<T>> {
        let decoded: anyhow::Result<_> = rows.iter().map(read).collect();
        decoded.map_err(|error| errors::damaged(&self.database.server, format_args!("{error:#}")))
    }

    /// The first column of the first row, or 0 if there is none.
    pub fn number(&self, request: Request) -> Result<i64> {
        Ok(self.all(request, |row| Ok(row.try_get(0)?))?.pop().unwrap_or(0))
    }

    /// For a change that is not among `Changes`.
    pub fn note_write(&self) {
        self.preload.take();
        self.has_written.set(true);
    }

    /// Gives back the ids that it drew last and that are above `kept`.
    pub fn give_back_ids(&self, kept: MessageId) -> Option<Request> {
        let (first, last) = self.last_draw.take()?.into_inner();
        let kept = kept.0.max(first - 1);
        (kept < last).then(|| request!(query!("transaction/give_back_ids"), self.database.locks.ids(), kept, last))
    }
}

impl Drop for PostgresTransaction<'_> {
    fn drop(&mut self) {
        if self.is_over.get() {
            return;
        }
        let connection = &mut *self.database.connection.borrow_mut();
        // A rollback leaves the sequence alone. If this fails, there is only a gap.
        if let Some(give_back) = self.give_back_ids(MessageId::default()) {
            let _ = connection.send(&[give_back]);
        }
        connection.roll_back();
    }
}
