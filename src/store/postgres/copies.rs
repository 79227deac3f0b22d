//! Puts the content of a queue file in the place of a schema's.

use std::{path::Path, time::Duration};

use super::{database::Database, open, server::Server, transaction::PostgresTransaction};
use crate::{
    model::{Document, Error, MessageId, Result, Worker},
    store::{
        backend::{Definitions, Liveness, Purpose, Scope, Transaction},
        sqlite,
    },
};

const LOCK_TIMEOUT: Duration = Duration::from_secs(5);

/// A schema that is about to be replaced. It need not exist. Others are shut out only once it is being written.
pub struct IdleSchema {
    server: Server,
    pub highest_id: MessageId,
}

impl IdleSchema {
    pub fn find(server: &Server) -> Result<Self> {
        let mut highest_id = MessageId::ZERO;
        if open::exists(server)? {
            let database = Database::open(server, false, LOCK_TIMEOUT)?;
            let tx = PostgresTransaction::begin_read(&database)?;
            refuse_workers(&tx)?;
            highest_id = tx.start()?.highest_id;
        }
        Ok(Self { server: server.clone(), highest_id })
    }

    /// One transaction, so that a failure leaves the old content.
    pub fn replace_with(self, file: &Path) -> Result<()> {
        let database = Database::open(&self.server, true, LOCK_TIMEOUT)?;
        let tx = PostgresTransaction::begin_write(&database, &Scope::All, Purpose::Other)?;
        refuse_workers(&tx)?;
        tx.remove_everything()?;
        sqlite::copy_out(file, &tx)?;
        Box::new(tx).commit()
    }
}

/// A record that cannot be read is passed over, since a restore is the way out of damage.
fn refuse_workers(tx: &PostgresTransaction) -> Result<()> {
    let stored = tx.documents(Worker::KIND, None)?;
    let mut workers = stored.iter().filter_map(|stored| serde_json::from_str::<Worker>(&stored.json).ok());
    match workers.find(|worker| tx.database.is_alive(worker)) {
        Some(Worker { pid, host, .. }) => {
            Err(Error::conflict(format!("{} is in use by a worker (pid {pid} on {host})", tx.database.server.url()))
                .hint("end its workers on every host; `qlane worker list` shows them"))
        }
        None => Ok(()),
    }
}
