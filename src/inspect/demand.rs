//! Whether a queue with `--auto-start` needs a worker.

use super::survey::Survey;
use crate::{
    engine::{incidents, upstream::Search},
    intake::hosts,
    model::{Band, Queue, Result},
    store::Tx,
};

/// Whether a worker would have anything to do for the queue, now or later, without a person's help.
pub fn has_work(tx: &Tx, queue: &Queue) -> Result<bool> {
    let counts = tx.counts(queue.id)?;
    if !queue.handler().needs_worker() || !queue.is_open(tx.is_shut_down()) || counts.open() == 0 {
        return Ok(false);
    }
    if counts.heads() > 0 || counts.of(Band::BlockedAlways) > 0 {
        return Ok(incidents::halted_on(tx, queue)?.is_none());
    }
    Ok(Search::for_failure(tx).first_in_band(queue.id, Band::Blocked, |_, failure| Ok(failure.is_none()))?.is_some())
}

/// Whether a worker that is not about to leave serves the queue.
pub fn is_served(tx: &Tx, queue: &Queue) -> Result<bool> {
    Ok(Survey::of_workers(tx)?.workers.iter().any(|worker| worker.selects(queue) && !worker.is_leaving))
}

/// Whether this host should start a worker for the queue.
pub fn needs_worker(tx: &Tx, queue: &Queue) -> Result<bool> {
    let may_start = queue.settings.auto_starts() && hosts::elsewhere(tx, queue.settings.host.as_ref()).is_none();
    Ok(may_start && !is_served(tx, queue)? && has_work(tx, queue)?)
}
