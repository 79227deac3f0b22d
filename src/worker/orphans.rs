//! Explains why a dead worker's messages stay running: it left a handler that this worker cannot kill.

use std::collections::HashMap;

use crate::{
    model::{Worker, WorkerId},
    store::Store,
};

/// A worker that is found dead once may have died just after the recovery, and one more try may end its handlers.
const WARN_AT_CHECK: u32 = 3;

#[derive(Default)]
pub struct OrphanWatch {
    /// How many checks in a row have found each worker dead and still listed.
    checks: HashMap<WorkerId, u32>,
}

impl OrphanWatch {
    /// Call it after each recovery. Returns one warning, ever, for each worker that cannot be recovered.
    pub fn check(&mut self, store: &Store, me: &Worker) -> Vec<String> {
        let before = std::mem::take(&mut self.checks);
        let mut warnings = Vec::new();
        for worker in store.read(|tx| tx.list::<Worker>()).unwrap_or_default() {
            if worker.id == me.id || store.liveness().is_alive(&worker) {
                continue;
            }
            let checks = before.get(&worker.id).map_or(1, |checks| checks.saturating_add(1));
            self.checks.insert(worker.id, checks);
            if checks == WARN_AT_CHECK {
                let Worker { pid, user, host, .. } = worker;
                if store.address().is_shared_by_hosts() {
                    warnings.push(format!("worker {pid} on {host} is silent; its messages wait for a whole lease"));
                    continue;
                }
                warnings.push(format!(
                    "worker {pid} of {user} died, and its messages wait for its handlers to exit; \
                     to end those, run a worker as the same user or as root"
                ));
            }
        }
        warnings
    }
}
