//! One connection to a store on a server, with what has been learnt over it.

use std::{
    cell::{Cell, RefCell},
    time::Duration,
};

use super::{
    claim_page::ClaimPage,
    connection::Connection,
    leases::Leases,
    locks::Locks,
    request::{IntoParam, Request, column, with_normal_durability},
    server::Server,
};
use crate::{
    model::{QueueId, Span},
    store::backend::Scope,
};

pub struct Database {
    pub(super) server: Server,
    pub(super) connection: RefCell<Connection>,
    pub(super) locks: Locks,
    /// Tells this connection's notifications from others'.
    pub(super) sender: String,
    pub(super) lock_timeout: Cell<Duration>,
    pub(super) leases: RefCell<Leases>,
    /// The `worker-lease` setting, as it was when the store was opened.
    pub(super) lease_length: Cell<Span>,
    /// The name of the directory that has the files of this host's workers.
    pub(super) side_name: String,
    /// What the latest cycle claimed from, if the next is likely to as well.
    pub(super) claim_page: Cell<Option<ClaimPage>>,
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

    /// Sets a write up, and waits for the locks of `scope` and of the queue with that name.
    pub(super) fn lock(&self, scope: &Scope, queue_name: Option<&str>) -> Request {
        let mut request = with_normal_durability(query!("transaction/lock"));
        request.params.extend([
            self.lock_timeout.get().as_millis().clamp(1, i32::MAX as u128).to_string().into_param(),
            self.lease_length.get().0.to_string().into_param(),
            queue_name.into_param(),
            self.locks.store().into_param(),
            (*scope == Scope::All).into_param(),
            self.locks.queue(QueueId(0)).into_param(),
            column(&Locks::queues_of(scope), |id| *id),
        ]);
        request
    }
}
