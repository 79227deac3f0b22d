//! Across hosts, a worker is alive for as long as its watchdog holds its lease.
//!
//! Its messages may be taken on any of three proofs: its watchdog has marked the lease as ended; its lock file is on
//! this host and free; or this process has watched its beat stand still for a whole lease. The last is timed here, and
//! starts again on a new connection, so that no clocks are compared and a server's outage is not taken for the worker's.

use std::{
    sync::Arc,
    time::{Duration, Instant},
};

use anyhow::Context;

use super::{
    database::Database,
    leases::LeaseRow,
    request::column,
    rows,
    watchdog::{Orders, Watchdog},
};
use crate::{
    model::{MessageId, Result, Span, Starts, Worker, WorkerId},
    store::backend::Liveness,
    sys::{Presence, SideDir, StartLog, clock, live_log},
};

/// A reading that finds a worker alive is good for this long. One that finds it dead is made again.
const FRESH_FOR: Duration = Duration::from_millis(250);

impl Database {
    /// The directory of this host's workers. Nothing is made in it unless one runs.
    pub(super) fn side(&self) -> Option<SideDir> {
        SideDir::private(&self.side_name).ok()
    }

    fn side_with(&self, worker: WorkerId) -> Option<SideDir> {
        self.side().filter(|side| Presence::is_here(side, worker))
    }

    fn read_leases(&self) -> Result<()> {
        let mut connection = self.connection.borrow_mut();
        let found = connection.run_alone(|| request!(query!("leases/all")))?;
        let read = |row: &tokio_postgres::Row| {
            let starts = if row.try_get(4)? { Some(rows::json(row, 5)?.unwrap_or(Starts::Unknown)) } else { None };
            let lease =
                LeaseRow { length: Span(row.try_get(1)?), beat: row.try_get(2)?, is_overdue: row.try_get(3)?, starts };
            anyhow::Ok((WorkerId(row.try_get(0)?), lease))
        };
        let leases = &mut *self.leases.borrow_mut();
        leases.rows = found.iter().map(read).collect::<anyhow::Result<_>>()?;
        if leases.session != connection.sessions() {
            leases.session = connection.sessions();
            leases.still_since.clear();
        }
        let now = Instant::now();
        leases.still_since.retain(|worker, (beat, _)| leases.rows.get(worker).map(|row| row.beat) == *beat);
        for (worker, row) in &leases.rows {
            leases.still_since.entry(*worker).or_insert((Some(row.beat), now));
        }
        leases.read_at = Some(now);
        Ok(())
    }

    fn forget_leases(&self, workers: &[WorkerId], all_others: bool) {
        // One that stays is removed by the next worker that starts.
        let forget = || request!(query!("leases/forget"), column(workers, |id| *id), all_others);
        let _ = self.connection.borrow_mut().run_alone(forget);
    }
}

impl Liveness for Database {
    fn announce(&self, worker: WorkerId) -> Result<Presence> {
        let side = SideDir::private(&self.side_name).context("cannot make a directory for the worker; set TMPDIR")?;
        let presence = Presence::announce(&side, worker)
            .with_context(|| format!("cannot create a lock file in {}", side.path().display()))?;
        let orders = Orders {
            login: self.server.login.clone(),
            worker,
            side: self.side_name.clone(),
            length: self.lease_length.get(),
            first_beat: clock::since_boot(),
        };
        let start = || {
            self.connection.borrow_mut().run_alone(|| orders.beat())?;
            Ok(Watchdog::start(&orders, Arc::clone(&presence.lease)).context("cannot start the worker's watchdog")?)
        };
        let watchdog: Result<_> = start();
        self.leases.borrow_mut().watchdogs.insert(worker, watchdog.inspect_err(|_| Presence::forget(&side, worker))?);
        Ok(presence)
    }

    fn pinned(&self) -> Vec<MessageId> {
        self.side().map(|side| live_log::pinned(&side)).unwrap_or_default()
    }

    fn is_alive(&self, worker: &Worker) -> bool {
        if let Some(side) = self.side_with(worker.id)
            && !Presence::is_alive(&side, worker.id, worker.pid)
        {
            return false;
        }
        let leases = self.leases.borrow();
        let is_known_alive = leases.is_held(worker.id) && leases.read_at.is_some_and(|at| at.elapsed() < FRESH_FOR);
        drop(leases);
        is_known_alive || self.read_leases().is_err() || self.leases.borrow().is_held(worker.id)
    }

    fn end_orphans(&self, worker: WorkerId) -> bool {
        if let Some(side) = self.side_with(worker)
            && !Presence::is_alive(&side, worker, 0)
        {
            return Presence::end_orphans(&side, worker);
        }
        if self.read_leases().is_err() {
            return false;
        }
        let leases = &mut *self.leases.borrow_mut();
        let row = leases.rows.get(&worker);
        let length = row.map_or(self.lease_length.get(), |row| row.length);
        let (_, since) = leases.still_since.entry(worker).or_insert((None, Instant::now()));
        row.is_some_and(|row| row.starts.is_some()) || since.elapsed() >= length.duration()
    }

    fn starts(&self, worker: WorkerId) -> Starts {
        let is_unread = self.leases.borrow().read_at.is_none();
        if is_unread && self.read_leases().is_err() {
            return Starts::CutOff;
        }
        let leases = self.leases.borrow();
        if let Some(reported) = leases.rows.get(&worker).and_then(|row| row.starts.clone()) {
            return reported;
        }
        match self.side_with(worker) {
            Some(side) if leases.is_held(worker) || !Presence::is_alive(&side, worker, 0) => {
                StartLog::read(&side, worker)
            }
            _ => Starts::CutOff,
        }
    }

    fn forget(&self, worker: WorkerId) {
        let own_watchdog = self.leases.borrow_mut().watchdogs.remove(&worker);
        if let Some(side) = self.side_with(worker)
            && (own_watchdog.is_some() || !Presence::is_alive(&side, worker, 0))
        {
            Presence::forget(&side, worker);
        }
        self.forget_leases(&[worker], false);
    }

    fn forget_unlisted(&self, listed: &[WorkerId]) {
        if let Some(side) = self.side() {
            Presence::sweep(&side, listed);
        }
        self.forget_leases(listed, true);
    }
}
