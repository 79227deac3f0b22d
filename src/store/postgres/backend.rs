//! What the database does besides transactions.

use std::{
    cell::{Cell, RefCell},
    path::Path,
    time::Duration,
};

use super::{
    connection::Connection, liveness::Leases, locks::Locks, request::Request, server::Server,
    transaction::PostgresTransaction, wakeup::Listener,
};
use crate::{
    model::{Error, MessageId, Result},
    store::backend::{Backend, Liveness, Scope, Transaction, Wakeup, WakeupMode},
    sys::{
        self, SideDir,
        live_log::{self, Channel, Reader},
    },
};

const LEASE: Duration = Duration::from_secs(60);

pub struct Database {
    pub(super) server: Server,
    pub(super) connection: RefCell<Connection>,
    pub(super) locks: Locks,
    /// Tells this connection's notifications from others'.
    pub(super) sender: String,
    lock_timeout: Cell<Duration>,
    leases: Leases,
}

impl Database {
    pub fn open(server: &Server, may_create: bool, lock_timeout: Duration) -> Result<Self> {
        let anchor = std::env::temp_dir().join(format!("qlane-{}", server.url().replace('/', "_")));
        let _ = std::fs::File::options().append(true).create(true).open(&anchor);
        let database = Self {
            server: server.clone(),
            connection: RefCell::new(Connection::new(server)?),
            locks: Locks::of_schema(&server.schema),
            sender: sys::random_id().to_string(),
            lock_timeout: Cell::new(lock_timeout),
            leases: Leases { side: SideDir::of(&anchor) },
        };
        database.set_up(may_create)?;
        Ok(database)
    }

    /// Bounds how long a write waits for its locks, and how long one that has frozen can keep them.
    pub(super) fn timeouts(&self) -> Request {
        request!(
            "SELECT set_config('lock_timeout', $1, true), set_config('idle_in_transaction_session_timeout', $2, true),
               set_config('tcp_user_timeout', $2, true)",
            self.lock_timeout.get().as_millis().clamp(1, i32::MAX as u128).to_string(),
            LEASE.as_millis().to_string(),
        )
    }
}

impl Backend for Database {
    fn begin_read(&self) -> Result<Box<dyn Transaction + '_>> {
        Ok(Box::new(PostgresTransaction::begin_read(self)?))
    }

    fn begin_write(&self, scope: &Scope) -> Result<Box<dyn Transaction + '_>> {
        Ok(Box::new(PostgresTransaction::begin_write(self, scope)?))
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
        &self.leases
    }

    fn live_output(&self, id: MessageId, attempt: u32, channel: Channel) -> Option<Reader> {
        Reader::open(&self.leases.side, id, attempt, channel)
    }

    fn discard_live_output(&self, id: MessageId, attempt: u32) {
        live_log::remove(&self.leases.side, id, attempt);
    }

    fn tend_connection(&self) -> Result<()> {
        self.connection.borrow_mut().patience = Some(LEASE);
        Ok(())
    }

    fn back_up(&self, _: &Path) -> Result<()> {
        Err(Error::system("backups are not written yet"))
    }

    fn compact(&self) -> Result<()> {
        let schema = self.server.quoted_schema();
        let tables = ["messages", "slots", "history", "lanes", "edges", "instances", "inbox"];
        let vacuum = format!("VACUUM (FULL, ANALYZE) {}", tables.map(|table| format!("{schema}.{table}")).join(", "));
        self.connection.borrow_mut().run_script(&vacuum)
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
        Vec::new()
    }

    fn is_read_only(&self) -> bool {
        false
    }

    fn warnings(&self) -> Vec<String> {
        Vec::new()
    }
}
