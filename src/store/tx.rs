//! One transaction. Slots, counts, lanes and queue states change many times in a batch, so they are
//! kept in memory and written together, at the latest just before the commit.

use std::{
    any::{Any, TypeId},
    cell::{Cell, RefCell},
    sync::Arc,
};

use foldhash::HashMap;
use rusqlite::{CachedStatement, Params, Row};

use super::{Store, errors, lanes::LaneCache, moves::Moves};
use crate::model::{Counts, MessageId, Queue, QueueId, QueueState, Result, Timestamp};

/// Definitions as of one generation, kept from one transaction to the next.
#[derive(Default)]
pub(super) struct Catalog {
    pub generation: i64,
    pub queues: HashMap<QueueId, Arc<Queue>>,
    pub documents: HashMap<TypeId, Box<dyn Any + Send>>,
}

pub struct Tx<'a> {
    /// Read once the lock was held.
    pub now: Timestamp,
    pub(super) store: &'a Store,
    pub(super) last_id: Cell<MessageId>,
    pub(super) count_changes: RefCell<HashMap<QueueId, Counts>>,
    pub(super) lanes: RefCell<LaneCache>,
    pub(super) moves: RefCell<Moves>,
    /// Each as it was read, and as it is now.
    pub(super) states: RefCell<HashMap<QueueId, (QueueState, QueueState)>>,
    stored_last_id: MessageId,
    shut_down: Cell<bool>,
    redefined: Cell<bool>,
}

impl<'a> Tx<'a> {
    pub(super) fn begin(store: &'a Store, begin: &str) -> Result<Self> {
        store.connection.prepare_cached(begin)?.execute([])?;
        let mut tx = Self {
            now: (store.clock)(),
            store,
            last_id: Cell::default(),
            count_changes: RefCell::default(),
            lanes: RefCell::default(),
            moves: RefCell::default(),
            states: RefCell::default(),
            stored_last_id: 0,
            shut_down: Cell::default(),
            redefined: Cell::default(),
        };
        let file = tx.one("SELECT last_id, generation, shut_down FROM file", [], |row| row.try_into())?;
        let (last_id, generation, shut_down) = file.ok_or_else(|| errors::damaged("its header row is missing"))?;
        (tx.stored_last_id, tx.last_id, tx.shut_down) = (last_id, Cell::new(last_id), Cell::new(shut_down));
        if store.catalog.borrow().generation != generation {
            store.catalog.replace(Catalog { generation, ..Catalog::default() });
        }
        Ok(tx)
    }

    pub(super) fn commit(self) -> Result<()> {
        self.flush_moves()?;
        self.flush_counts()?;
        self.flush_lanes()?;
        self.flush_states()?;
        if self.last_id.get() != self.stored_last_id {
            self.run("UPDATE file SET last_id = ?", [self.last_id.get()])?;
        }
        self.statement("COMMIT")?.execute([]).map(drop).map_err(errors::commit_failed)
    }

    /// Tells every process, this one included, that its cached definitions are out of date.
    pub(super) fn redefine(&self) -> Result<()> {
        self.store.catalog.take();
        if !self.redefined.replace(true) {
            self.run("UPDATE file SET generation = generation + 1", [])?;
        }
        Ok(())
    }

    /// Changes whenever a definition does.
    pub fn generation(&self) -> Result<i64> {
        self.number("SELECT generation FROM file", [])
    }

    /// Changes whenever another process commits.
    pub fn data_version(&self) -> Result<i64> {
        self.number("PRAGMA data_version", [])
    }

    /// The highest id given out so far.
    pub fn last_id(&self) -> MessageId {
        self.last_id.get()
    }

    /// Makes sure that no id up to this is given out.
    pub fn skip_ids_to(&self, id: MessageId) {
        self.last_id.set(self.last_id.get().max(id));
    }

    /// Tells this file from any other.
    pub fn uid(&self) -> Result<String> {
        Ok(self.one("SELECT uid FROM file", [], |row| row.get(0))?.unwrap_or_default())
    }

    pub fn is_shut_down(&self) -> bool {
        self.shut_down.get()
    }

    pub fn set_shut_down(&self, shut_down: bool) -> Result<()> {
        self.shut_down.set(shut_down);
        self.run("UPDATE file SET shut_down = ?", [shut_down])?;
        self.redefine()
    }

    pub fn path(&self) -> &std::path::Path {
        self.store.path()
    }

    pub fn side(&self) -> &crate::sys::SideDir {
        self.store.side()
    }

    /// One that names `slots` sees every move made so far.
    pub(super) fn statement(&self, sql: &str) -> Result<CachedStatement<'a>> {
        if !self.moves.borrow().is_empty() && sql.contains("slots") {
            self.flush_moves()?;
        }
        self.prepared(sql)
    }

    pub(super) fn prepared(&self, sql: &str) -> Result<CachedStatement<'a>> {
        Ok(self.store.connection.prepare_cached(sql)?)
    }

    /// Returns the number of rows changed.
    pub(super) fn run(&self, sql: &str, params: impl Params) -> Result<usize> {
        Ok(self.statement(sql)?.execute(params)?)
    }

    pub(super) fn one<T>(
        &self,
        sql: &str,
        params: impl Params,
        read: impl FnOnce(&Row) -> rusqlite::Result<T>,
    ) -> Result<Option<T>> {
        Ok(self.statement(sql)?.query(params)?.next()?.map(read).transpose()?)
    }

    pub(super) fn all<T>(
        &self,
        sql: &str,
        params: impl Params,
        read: impl FnMut(&Row) -> rusqlite::Result<T>,
    ) -> Result<Vec<T>> {
        Ok(self.statement(sql)?.query_map(params, read)?.collect::<rusqlite::Result<_>>()?)
    }

    /// The first column of the first row; 0 if there is none.
    pub(super) fn number(&self, sql: &str, params: impl Params) -> Result<i64> {
        Ok(self.one(sql, params, |row| row.get::<_, Option<i64>>(0))?.flatten().unwrap_or(0))
    }
}

impl Drop for Tx<'_> {
    fn drop(&mut self) {
        if self.redefined.get() {
            self.store.catalog.take();
        }
        if !self.store.connection.is_autocommit() {
            // If even this fails, the next BEGIN reports it.
            let _ = self.run("ROLLBACK", []);
        }
    }
}
