//! On one host, a worker is alive for as long as it holds a kernel lock on its file beside the database.

use anyhow::Context;

use crate::{
    model::{MessageId, Result, Starts, Worker, WorkerId},
    store::backend::Liveness,
    sys::{Presence, SideDir, StartLog, live_log},
};

impl Liveness for SideDir {
    fn announce(&self, worker: WorkerId) -> Result<Presence> {
        let announced = Presence::announce(self, worker);
        Ok(announced.with_context(|| format!("cannot create a lock file in {}", self.path().display()))?)
    }

    fn pinned(&self) -> Vec<MessageId> {
        live_log::pinned(self)
    }

    fn is_alive(&self, worker: &Worker) -> bool {
        Presence::is_alive(self, worker.id, worker.pid)
    }

    fn end_orphans(&self, worker: WorkerId) -> bool {
        Presence::end_orphans(self, worker)
    }

    fn starts(&self, worker: WorkerId) -> Starts {
        StartLog::read(self, worker)
    }

    fn forget(&self, worker: WorkerId) {
        Presence::forget(self, worker);
    }

    fn forget_unlisted(&self, listed: &[WorkerId]) {
        Presence::sweep(self, listed);
    }
}
