//! What the database does besides transactions.

use std::{
    cell::{Cell, RefCell},
    path::Path,
    time::Duration,
};

use anyhow::Context;
use sha2::{Digest, Sha256};

use super::{
    connection::Connection, errors, followers::Follower, liveness::Leases, locks::Locks, open, read_ahead::ReadAhead,
    request::Request, rows, server::Server, transaction::PostgresTransaction, wakeup::Listener,
};
use crate::{
    model::{ConfigEntry, ConfigKey, Document, Error, ErrorKind, MessageId, Result, Span},
    store::{
        backend::{Backend, LiveOutput, Liveness, Scope, Transaction, Wakeup, WakeupMode},
        sqlite,
        transfer::{TABLES, Table},
    },
    sys::{self, SideDir, live_log::Reader, user},
};

pub struct Database {
    pub(super) server: Server,
    pub(super) connection: RefCell<Connection>,
    pub(super) locks: Locks,
    pub(super) read_ahead: RefCell<ReadAhead>,
    /// Tells this connection's notifications from others'.
    pub(super) sender: String,
    pub(super) lock_timeout: Cell<Duration>,
    pub(super) leases: RefCell<Leases>,
    /// The `worker-lease` setting, as it was when the store was opened.
    pub(super) lease_length: Cell<Span>,
    /// The name of the directory that has the files of this host's workers.
    pub(super) side_name: String,
    may_write: bool,
    was_upgraded: bool,
}

impl Database {
    pub fn open(server: &Server, may_create: bool, lock_timeout: Duration) -> Result<Self> {
        let mut database = Self {
            server: server.clone(),
            connection: RefCell::new(Connection::new(server)?),
            locks: Locks::of_schema(&server.schema),
            read_ahead: RefCell::default(),
            sender: sys::random_id().to_string(),
            lock_timeout: Cell::new(lock_timeout),
            leases: RefCell::default(),
            lease_length: Cell::default(),
            side_name: String::new(),
            may_write: true,
            was_upgraded: false,
        };
        // Nearly always the store is there and current, which one question shows. If not, `set_up` finds out why.
        match database.read_identity() {
            Ok(format) if open::is_current(format) => {}
            Err(error) if !database.connection.get_mut().is_open() => return Err(error),
            found => {
                database.was_upgraded = found.is_ok();
                database.set_up(may_create)?;
                database.read_identity()?;
            }
        }
        Ok(database)
    }

    /// Returns the schema's format.
    fn read_identity(&mut self) -> Result<i64> {
        let identity = || request!(query!("transaction/identity"), ConfigEntry::KIND, ConfigKey::WorkerLease.word());
        let found = self.connection.get_mut().run_alone(identity)?;
        let mut read = || {
            let row = found.first().context("its header row is missing")?;
            let config = Vec::from_iter(rows::json::<ConfigEntry>(row, 1)?);
            self.lease_length
                .set(ConfigEntry::value(&config, ConfigKey::WorkerLease).context("its lease is unreadable")?);
            let place =
                Sha256::digest(format!("{} {} {}", row.try_get::<_, &str>(0)?, self.server.schema, user::host_label()));
            self.side_name = place[..12].iter().map(|byte| format!("{byte:02x}")).collect();
            self.may_write = row.try_get(2)?;
            anyhow::Ok(row.try_get(3)?)
        };
        read().map_err(|error| errors::damaged(&self.server, error))
    }

    /// Frees the locks of writers that have been frozen or cut off for a whole lease. If it cannot, they stay locked.
    pub(super) fn end_frozen_writers(&self) {
        let upper_half = (self.locks.store() >> 32) & 0xffff_ffff;
        let end = || request!(query!("transaction/end_frozen_writers"), upper_half, self.lease_length.get().0);
        let _ = self.connection.borrow_mut().run_alone(end);
    }

    /// Bounds how long a write waits for its locks, and how long one that has frozen can keep them.
    pub(super) fn timeouts(&self) -> Request {
        request!(
            "SELECT set_config('lock_timeout', $1, true), set_config('idle_in_transaction_session_timeout', $2, true),
               set_config('tcp_user_timeout', $2, true)",
            self.lock_timeout.get().as_millis().clamp(1, i32::MAX as u128).to_string(),
            self.lease_length.get().0.to_string(),
        )
    }
}

impl Backend for Database {
    fn begin_read(&self) -> Result<Box<dyn Transaction + '_>> {
        Ok(Box::new(PostgresTransaction::begin_read(self)?))
    }

    /// A long wait is made of several short ones, since frozen writers are looked for only when one runs out.
    fn begin_write(&self, scope: &Scope) -> Result<Box<dyn Transaction + '_>> {
        let timeout = self.lock_timeout.get();
        let mut left = timeout;
        loop {
            let wait = left.min(self.lease_length.get().duration() / 4);
            left -= wait;
            self.lock_timeout.set(wait);
            let begun = PostgresTransaction::begin_write(self, scope);
            self.lock_timeout.set(timeout);
            if left.is_zero() || !begun.as_ref().is_err_and(|error| error.kind == ErrorKind::Locked) {
                return Ok(Box::new(begun?));
            }
        }
    }

    fn set_lock_timeout(&self, timeout: Duration) {
        self.lock_timeout.set(timeout);
    }

    /// The server gives a lock to those who wait in the order in which they came.
    fn yield_to_writers(&self) {}

    fn wakeup(&self, mode: WakeupMode) -> Box<dyn Wakeup + '_> {
        Box::new(Listener::new(self, mode))
    }

    fn liveness(&self) -> &dyn Liveness {
        self
    }

    fn side_dir(&self) -> Option<SideDir> {
        self.side()
    }

    fn live_output(&self, id: MessageId, run: u32, is_whole: bool) -> Option<Box<dyn LiveOutput + '_>> {
        if let Some(on_this_host) = self.side().and_then(|side| Reader::open(&side, id, run)) {
            // An earlier call may have asked for a copy, which would pin the log for a reader that never comes.
            Follower::withdraw(self, id, run, is_whole);
            return Some(Box::new(on_this_host));
        }
        Some(Box::new(Follower::open(self, id, run, is_whole)?))
    }

    fn tend_connection(&self) -> Result<()> {
        self.connection.borrow_mut().patience = Some(self.lease_length.get().duration());
        if self.leases.borrow_mut().has_lost_a_watchdog() {
            return Err(
                Error::system("the worker's watchdog has died, so it holds no lease").hint("start the worker again")
            );
        }
        Ok(())
    }

    fn back_up(&self, path: &Path) -> Result<()> {
        sqlite::copy_in(&PostgresTransaction::begin_read(self)?, path)
    }

    /// CLUSTER rewrites a table as VACUUM FULL does, but within a transaction, and so within the lock timeout.
    fn compact(&self) -> Result<()> {
        for Table { name, .. } in TABLES {
            let tx = self.begin_write(&Scope::All)?;
            self.connection.borrow_mut().run_script(&format!("CLUSTER {name} USING {name}_pkey"))?;
            tx.commit()?;
        }
        Ok(())
    }

    fn size_bytes(&self) -> u64 {
        let sum = "SELECT sum(pg_total_relation_size(oid))::bigint FROM pg_class
            WHERE relkind = 'r' AND relnamespace = to_regnamespace(quote_ident($1))";
        let rows = self.connection.borrow_mut().send(&[request!(sum, self.server.schema.as_str())]);
        rows.ok().and_then(|rows| rows.concat().first()?.try_get::<_, i64>(0).ok()).map_or(0, i64::unsigned_abs)
    }

    /// The server checks its own pages as it reads them.
    fn damage(&self) -> Result<Vec<String>> {
        Ok(Vec::new())
    }

    fn lockouts(&self) -> Vec<String> {
        if self.may_write { self.missing_rights() } else { Vec::new() }
    }

    fn place(&self) -> Result<String> {
        let server = || request!("SELECT system_identifier || ' ' || current_database() FROM pg_control_system()");
        let found = self.connection.borrow_mut().run_alone(server)?;
        let server: Option<&str> = found.first().and_then(|row| row.try_get(0).ok());
        Ok(format!("{} {}", server.unwrap_or_default(), self.server.schema))
    }

    fn was_upgraded(&self) -> bool {
        self.was_upgraded
    }

    fn is_read_only(&self) -> bool {
        !self.may_write
    }

    fn warnings(&self) -> Vec<String> {
        self.risks()
    }
}
