//! Keeps qlane's data. The layers above work on a [`Tx`], and know nothing of the database behind it.
//!
//! `backend` is the seam, and `sqlite` and `postgres` implement it. `tx` and `buffer` are written once for every backend.

mod address;
mod backend;
mod buffer;
mod encoding;
mod listing;
mod postgres;
mod restore;
mod sqlite;
#[cfg(test)]
pub mod tests;
mod transfer;
mod tx;

use std::{cell::RefCell, ops::Deref};

pub use address::{Address, Creation, Location};
pub use backend::{
    BandPage, EdgePage, Flaw, InboxRow, LOG_LENGTH, LaneCensus, LaneSearch, LiveOutput, Purpose, ScheduledQueue, Scope,
    Wakeup, WakeupMode,
};
pub use postgres::{Server, client, is_watchdog, run_watchdog, without_password};
pub use restore::{Replaced, StagedBackup};
pub use sqlite::permissions::Permissions;
pub use tx::Tx;

use self::{backend::Backend, tx::DefinitionCache};
use crate::{
    model::{ErrorKind, Result, StoreIdentity},
    sys::user,
};

/// One connection. Each thread that needs the store has its own.
pub struct Store {
    backend: Box<dyn Backend>,
    address: Address,
    is_default: bool,
    definitions: RefCell<DefinitionCache>,
}

impl Store {
    pub fn open(location: &Location, creation: Creation) -> Result<Self> {
        let if_missing = location.creation(creation);
        let (backend, address): (Box<dyn Backend>, _) = match &location.address {
            Address::File(path) => {
                let file = sqlite::File::open(path, if_missing, location.lock_timeout)?;
                let canonical = Address::File(file.path().to_owned());
                (Box::new(file), canonical)
            }
            Address::Postgres(server) => {
                let may_create = if_missing != sqlite::IfMissing::Refuse;
                (
                    Box::new(postgres::Database::open(server, may_create, location.lock_timeout)?),
                    location.address.clone(),
                )
            }
        };
        Ok(Self { backend, address, is_default: location.is_default, definitions: RefCell::default() })
    }

    /// Another connection to a store that exists.
    pub fn connect(address: &Address) -> Result<Self> {
        Self::open(&Location::of(address.clone()), Creation::DefaultOnly)
    }

    pub fn address(&self) -> &Address {
        &self.address
    }

    pub fn identity(&self) -> Result<StoreIdentity> {
        let uid = self.read(|tx| Ok(tx.uid().to_owned()))?;
        Ok(StoreIdentity { uid, name: format!("{} on {}", self.address, user::host_label()), place: self.place()? })
    }

    /// Runs `work` on one snapshot. It must not wait for anything, since a reader that lingers keeps the
    /// database from reusing its space.
    pub fn read<T>(&self, work: impl FnOnce(&Tx) -> Result<T>) -> Result<T> {
        let scope = RefCell::new(Scope::All);
        work(&self.transaction(self.backend.begin_read()?, &scope)?)
    }

    /// Runs `work` with `scope` locked, and commits all of its changes or none.
    ///
    /// `work` runs again if it collides with another write, so it must change nothing outside the transaction.
    /// It must not wait for a pipe, the network or a person.
    pub fn write<T>(&self, scope: Scope, work: impl Fn(&Tx) -> Result<T>) -> Result<T> {
        self.write_if(true, scope, work)
    }

    /// Runs `work` as [`Self::write`] does, but keeps its changes only if `commit` is set.
    pub fn write_if<T>(&self, commit: bool, scope: Scope, work: impl Fn(&Tx) -> Result<T>) -> Result<T> {
        self.write_for(Purpose::Other, commit, scope, work)
    }

    /// The same as [`Self::write_if`], in fewer round trips for a write that says what it is for.
    pub fn write_for<T>(
        &self,
        mut purpose: Purpose,
        commit: bool,
        scope: Scope,
        work: impl Fn(&Tx) -> Result<T>,
    ) -> Result<T> {
        let scope = RefCell::new(scope);
        let attempt = |purpose| {
            let transaction = self.backend.begin_write(&scope.borrow(), purpose)?;
            let tx = self.transaction(transaction, &scope)?;
            let value = work(&tx)?;
            if commit {
                tx.commit()?;
            }
            Ok(value)
        };
        loop {
            let result: Result<T> = attempt(purpose);
            if !result.as_ref().is_err_and(|error| error.kind == ErrorKind::Contended) {
                return result;
            }
            // The scope now has the named queue, in its place in the order of locks. No sync is deferred twice.
            purpose = Purpose::Other;
        }
    }

    fn transaction<'a>(
        &'a self,
        transaction: Box<dyn backend::Transaction + 'a>,
        scope: &'a RefCell<Scope>,
    ) -> Result<Tx<'a>> {
        let connection = tx::Connection {
            address: &self.address,
            is_default: self.is_default,
            liveness: self.backend.liveness(),
            definitions: &self.definitions,
        };
        Tx::new(transaction, scope, connection)
    }
}

/// What is not a transaction, such as wake-up, liveness and backups, goes straight to the backend.
impl Deref for Store {
    type Target = dyn Backend;

    fn deref(&self) -> &Self::Target {
        &*self.backend
    }
}
