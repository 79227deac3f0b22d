//! What the database does besides transactions.

use std::{
    path::Path,
    time::{Duration, Instant},
};

use super::{database::Database, followers::RemoteOutput, transaction::PostgresTransaction, wakeup::Listener};
use crate::{
    model::{Error, ErrorKind, MessageId, Result},
    store::{
        backend::{Backend, LiveOutput, Liveness, Purpose, Scope, Transaction, Wakeup, WakeupMode},
        sqlite,
        transfer::TABLES,
    },
    sys::{SideDir, live_log::Reader},
};

/// A worker gives a silent server up after this long, well within the minute that its systemd unit allows.
const LONGEST_SILENCE: Duration = Duration::from_secs(30);
const TABLE_RETRY: Duration = Duration::from_millis(50);

impl Backend for Database {
    fn begin_read(&self) -> Result<Box<dyn Transaction + '_>> {
        Ok(Box::new(PostgresTransaction::begin_read(self)?))
    }

    /// A long wait is made of several short ones, since frozen writers are looked for only when one runs out.
    fn begin_write(&self, scope: &Scope, purpose: Purpose) -> Result<Box<dyn Transaction + '_>> {
        let timeout = self.lock_timeout.get();
        let mut left = timeout;
        loop {
            let wait = left.min(self.lease_length.get().duration() / 4);
            left -= wait;
            self.lock_timeout.set(wait);
            let begun = PostgresTransaction::begin_write(self, scope, purpose);
            self.lock_timeout.set(timeout);
            if left.is_zero() || !begun.as_ref().is_err_and(|error| error.kind == ErrorKind::Locked) {
                return Ok(Box::new(begun?));
            }
        }
    }

    /// A failover could lose a claim while its handler lives on, so every commit waits for its sync.
    fn finish_sync(&self) -> Result<()> {
        Ok(())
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
            RemoteOutput::withdraw(&self.connection, &self.sender, id, run, is_whole);
            return Some(Box::new(on_this_host));
        }
        Some(Box::new(RemoteOutput::open(&self.connection, &self.sender, id, run, is_whole)?))
    }

    fn tend_connection(&self) -> Result<()> {
        self.connection.borrow_mut().timeout = Some(self.lease_length.get().duration().min(LONGEST_SILENCE));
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

    /// CLUSTER rewrites a table as VACUUM FULL does, but within a transaction. It never waits in line for a table,
    /// since everyone who came later would then wait behind it, the application's inserts included.
    fn compact(&self) -> Result<()> {
        for name in TABLES.iter().map(|table| table.name).chain(["summaries", "stages"]) {
            let script = format!("LOCK TABLE {name} NOWAIT; CLUSTER {name} USING {name}_pkey");
            let began = Instant::now();
            loop {
                let tx = self.begin_write(&Scope::All, Purpose::Other)?;
                let rewritten = self.connection.borrow_mut().run_script(&script);
                match rewritten {
                    Ok(()) => break tx.commit()?,
                    Err(error) if error.kind != ErrorKind::Locked => return Err(error),
                    Err(_) if began.elapsed() >= self.lock_timeout.get() => {
                        return Err(Error::locked(format_args!("the table {name}"), self.lock_timeout.get())
                            .hint("an open transaction has used it; end that, or raise --lock-timeout"));
                    }
                    Err(_) => drop(tx),
                }
                std::thread::sleep(TABLE_RETRY);
            }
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
