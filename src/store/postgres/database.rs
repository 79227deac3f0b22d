//! One connection to a store on a server, with what has been learnt over it.

use std::{
    cell::{Cell, RefCell},
    time::Duration,
};

use super::{
    connection::Connection, leases::Leases, locks::Locks, read_ahead::ReadAhead, request::Request, server::Server,
};
use crate::model::Span;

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
    pub(super) may_write: bool,
    pub(super) was_upgraded: bool,
}

impl Database {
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
