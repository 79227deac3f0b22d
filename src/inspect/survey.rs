//! Works out how queues and workers stand, from counts and heads alone.

use std::collections::BTreeMap;

use crate::{
    model::{
        Activity, Band, Circumstances, Claim, Counts, Holder, Obstacle, Order, Queue, QueueId, Result, State, Worker,
        WorkerId,
    },
    store::Tx,
};

/// What is needed to describe any queue, read once for all of them.
pub struct Survey {
    /// Only the live ones, oldest first.
    pub workers: Vec<Worker>,
    pub claims: Vec<Claim>,
    counts: BTreeMap<QueueId, Counts>,
    shut_down: bool,
}

impl Survey {
    pub fn take(tx: &Tx) -> Result<Self> {
        Ok(Self { claims: tx.claims()?, counts: tx.all_counts()?, ..Self::of_workers(tx)? })
    }

    /// Enough for [`Self::circumstances`], at a cost that does not grow with the number of queues.
    pub fn of_workers(tx: &Tx) -> Result<Self> {
        let mut workers = tx.list::<Worker>()?;
        workers.retain(|worker| tx.is_alive(worker));
        workers.sort_by_key(|worker| worker.started_at);
        Ok(Self { workers, claims: Vec::new(), counts: BTreeMap::new(), shut_down: tx.is_shut_down() })
    }

    pub fn worker(&self, id: WorkerId) -> Option<&Worker> {
        self.workers.iter().find(|worker| worker.id == id)
    }

    pub fn claims_of(&self, worker: &Worker) -> impl Iterator<Item = &Claim> {
        self.claims.iter().filter(|claim| claim.holder == Holder::Worker(worker.id))
    }

    pub fn counts(&self, queue: &Queue) -> Counts {
        self.counts.get(&queue.id).copied().unwrap_or_default()
    }

    /// The circumstances of a queue that is not paused.
    pub fn circumstances(&self, queue: &Queue) -> Circumstances {
        let has_worker = self.workers.iter().any(|worker| worker.selects(queue));
        Circumstances { shut_down: self.shut_down, paused_on: None, has_worker }
    }

    pub fn activity(&self, tx: &Tx, queue: &Queue) -> Result<Activity> {
        let counts = self.counts(queue);
        let is_switched_off =
            matches!(queue.obstacle(self.circumstances(queue)), Some(Obstacle::ShutDown | Obstacle::Inactive));
        let may_be_served = queue.handler().needs_worker() && !is_switched_off;
        let serving: Vec<_> = self.workers.iter().filter(|worker| may_be_served && worker.selects(queue)).collect();

        let live_claims = self.workers.iter().flat_map(|worker| self.claims_of(worker));
        let active_threads = live_claims.filter(|claim| claim.queue == queue.id).count() as u32;
        let mut idle_threads = queue.settings.max_threads().saturating_sub(active_threads);
        // Agents come on top of a worker's threads, so any worker can supply all of them.
        if serving.is_empty() || !queue.has_own_threads() {
            idle_threads = idle_threads.min(serving.iter().map(|worker| self.free_threads(tx, worker)).sum());
        }

        let any_scheduled = counts.of(Band::Scheduled) > 0;
        let any_scheduled_is_due = any_scheduled && tx.next_due(queue.id)?.is_some_and(|due| due <= tx.now);
        Ok(Activity {
            counts,
            state: tx.state(queue.id)?,
            blocked_by_retry: any_scheduled
                && queue.settings.order() == Order::Strict
                && tx.first_slot(queue.id, Band::Scheduled)?.is_some_and(|head| head.awaits_retry()),
            has_due: counts.in_state(State::Ready) > 0 || any_scheduled_is_due,
            online: !serving.is_empty(),
            active_threads,
            idle_threads,
        })
    }

    fn free_threads(&self, tx: &Tx, worker: &Worker) -> u32 {
        let uses_thread = |claim: &&Claim| tx.queue(claim.queue).is_ok_and(|queue| !queue.has_own_threads());
        worker.threads.saturating_sub(self.claims_of(worker).filter(uses_thread).count() as u32)
    }
}
