//! Tells which workers are alive.

use anyhow::Context;

use crate::{
    model::{Result, Starts, Worker, WorkerId},
    store::backend::Liveness,
    sys::{Presence, SideDir, StartLog},
};

pub struct Leases {
    pub side: SideDir,
}

impl Liveness for Leases {
    fn announce(&self, worker: WorkerId) -> Result<Presence> {
        Ok(Presence::announce(&self.side, worker).context("cannot create a lock file")?)
    }

    fn is_alive(&self, worker: &Worker) -> bool {
        Presence::is_alive(&self.side, worker.id, worker.pid)
    }

    fn end_orphans(&self, worker: WorkerId) -> bool {
        Presence::end_orphans(&self.side, worker)
    }

    fn starts(&self, worker: WorkerId) -> Starts {
        StartLog::read(&self.side, worker)
    }

    fn forget(&self, worker: WorkerId) {
        Presence::forget(&self.side, worker);
    }

    fn forget_unlisted(&self, listed: &[WorkerId]) {
        Presence::sweep(&self.side, listed);
    }
}
