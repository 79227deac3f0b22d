//! One transaction on the server.

use std::{
    cell::{Cell, RefCell},
    collections::{HashMap, HashSet},
    ops::RangeInclusive,
};

use tokio_postgres::Row;

use super::{
    database::Database,
    errors,
    locks::Locks,
    open,
    read_ahead::Query,
    request::{Request, with_normal_durability},
};
use crate::{
    model::{Error, ErrorKind, MessageId, Result, Timestamp},
    store::backend::{Scope, Start},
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
    pub is_write: bool,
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
        Self::begin(database, "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY", Scope::All, Vec::new, None)
    }

    /// Each statement gets a snapshot of its own, so those after the lock see what its last holder wrote.
    pub fn begin_write(database: &'a Database, scope: &Scope) -> Result<Self> {
        let granted = Locks::granted(scope);
        let durability = || with_normal_durability(query!("transaction/durability"));
        let lock = || vec![database.timeouts(), database.locks.wait_for(&granted), durability()];
        let queries = Some(database.read_ahead.borrow_mut().begin(&granted));
        let begun =
            Self::begin(database, "BEGIN ISOLATION LEVEL READ COMMITTED READ WRITE", granted.clone(), lock, queries);
        if begun.as_ref().is_err_and(|error| error.kind == ErrorKind::Locked) {
            database.end_frozen_writers();
            return Err(Error::locked(database.server.url(), database.lock_timeout.get()));
        }
        begun
    }

    /// `queries` is `None` for a read. For a write, they are sent along with the BEGIN.
    fn begin(
        database: &'a Database,
        begin: &'static str,
        scope: Scope,
        lock: impl Fn() -> Vec<Request>,
        queries: Option<Vec<Query>>,
    ) -> Result<Self> {
        let is_write = queries.is_some();
        let queries = queries.unwrap_or_default();
        let requests = || {
            let ahead = queries.iter().map(|query| query.request());
            lock().into_iter().chain([request!(query!("transaction/start"))]).chain(ahead).collect()
        };
        let mut answers = database.connection.borrow_mut().begin(begin, requests)?;
        let ahead = answers.split_off(answers.len() - queries.len());
        database.read_ahead.borrow_mut().keep(queries, ahead);
        let answer = answers.pop().unwrap_or_default();
        let read = |row: &Row| {
            let start = Start {
                now: Timestamp(row.try_get(0)?),
                scope: scope.clone(),
                uid: row.try_get(1)?,
                generation: row.try_get(2)?,
                shut_down: row.try_get(3)?,
                highest_id: MessageId(row.try_get(4)?),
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
            is_write,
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

    /// Does as [`Self::all`], for a query whose answer may be here already.
    pub fn ask<T>(&self, query: Query, read: impl FnMut(&Row) -> anyhow::Result<T>) -> Result<Vec<T>> {
        if !self.is_write {
            return self.all(query.request(), read);
        }
        let read_ahead = &mut *self.database.read_ahead.borrow_mut();
        if let Some(rows) = read_ahead.answer(query) {
            return self.decode(&rows, read);
        }
        let companions = read_ahead.companions_of(query);
        let mut requests = self.unsent.take();
        requests.extend(companions.iter().chain([&query]).map(|one| one.request()));
        let mut answers = self.database.connection.borrow_mut().send(&requests)?;
        let rows = answers.pop().unwrap_or_default();
        let ahead = answers.split_off(answers.len() - companions.len());
        read_ahead.keep(companions, ahead);
        self.decode(&rows, read)
    }

    /// Whether the query was asked ahead and found nothing. It is never sent by itself.
    pub fn is_known_to_be_empty(&self, query: Query) -> bool {
        self.is_write && self.database.read_ahead.borrow_mut().answer(query).is_some_and(|rows| rows.is_empty())
    }

    fn decode<T>(&self, rows: &[Row], read: impl FnMut(&Row) -> anyhow::Result<T>) -> Result<Vec<T>> {
        let decoded: anyhow::Result<_> = rows.iter().map(read).collect();
        decoded.map_err(|error| errors::damaged(&self.database.server, format_args!("{error:#}")))
    }

    /// The first column of the first row, or 0 if there is none.
    pub fn number(&self, request: Request) -> Result<i64> {
        Ok(self.all(request, |row| Ok(row.try_get(0)?))?.pop().unwrap_or(0))
    }

    /// For a statement that both changes something and answers.
    pub fn note_write(&self) {
        self.database.read_ahead.borrow_mut().drop_answers();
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
