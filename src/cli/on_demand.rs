//! Starts workers for the queues that have `--auto-start`.
//!
//! A command looks for a worker after its commit, and a worker looks for work in the write that says it is leaving.
//! So whichever comes second sees the other.

use super::detach;
use crate::{cli::prelude::*, inspect::demand, model::QueueId, store::Store};

/// Enough to follow a `--max-threads` that is raised while it runs.
const THREADS: u32 = 64;

/// Returns false if one could not be started. That is only a warning, since the caller's change has been stored.
pub fn start_for(store: &Store, queues: &[QueueId]) -> bool {
    let start = |id: &QueueId| {
        let needing = store.read(|tx| match tx.find_queue_by_id(*id)? {
            Some(queue) if demand::needs_worker(tx, &queue)? => Ok(Some(queue)),
            _ => Ok(None),
        })?;
        let Some(queue) = needing else { return Ok(()) };
        let threads = queue.settings.max_threads().max(THREADS);
        let options = ["--on-demand".to_owned(), format!("--queue={}", queue.name), format!("--threads={threads}")];
        detach::start_worker(store.address(), &options).map(drop)
    };
    queues.iter().try_for_each(start).inspect_err(warn).is_ok()
}

/// For a change that may have given any queue work.
pub fn start_all(store: &Store) {
    let Ok(queues) = store.read(|tx| tx.queues()).inspect_err(warn) else { return };
    let ids: Vec<_> = queues.iter().filter(|queue| queue.settings.auto_starts()).map(|queue| queue.id).collect();
    start_for(store, &ids);
}

fn warn(error: &Error) {
    output::warn(format!("{}; the messages wait for `qlane run-workers`", error.message()));
}
