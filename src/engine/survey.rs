//! Works out how queues and workers stand, from counts and heads alone.

use std::collections::BTreeMap;

use crate::{
    model::{
        Band, Claim, Counts, Holder, Lane, Message, Order, Queue, QueueId, Result, State, Vitals, Worker, WorkerId,
    },
    store::Tx,
    sys::Presence,
};

/// What all queues have in common, read once.
pub struct Survey {
    /// Only the live ones, oldest first.
    pub workers: Vec<Worker>,
    pub claims: Vec<Claim>,
    counts: BTreeMap<QueueId, Counts>,
}

impl Survey {
    pub fn take(tx: &Tx) -> Result<Self> {
        let mut workers = tx.list::<Worker>()?;
        workers.retain(|worker| Presence::is_alive(tx.side(), worker.id, worker.pid));
        workers.sort_by_key(|worker| worker.started_at);
        Ok(Self { workers, claims: tx.claims()?, counts: tx.all_counts()? })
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

    pub fn vitals(&self, tx: &Tx, queue: &Queue) -> Result<Vitals> {
        let counts = self.counts(queue);
        let runnable = queue.handler().needs_worker() && queue.settings.is_active();
        let runnable = runnable && (!tx.is_shut_down() || queue.is_notices());
        let serving: Vec<_> = self.workers.iter().filter(|worker| runnable && worker.selects(queue)).collect();
        let is_pooled = |claim: &&Claim| tx.queue(claim.queue).is_ok_and(|queue| !queue.has_agents());
        let busy = |worker: &Worker| self.claims_of(worker).filter(is_pooled).count() as u32;
        let free: u32 = serving.iter().map(|worker| worker.threads.saturating_sub(busy(worker))).sum();
        let free = if queue.has_agents() && !serving.is_empty() { u32::MAX } else { free };
        let live_claims = self.workers.iter().flat_map(|worker| self.claims_of(worker));
        let active_threads = live_claims.filter(|claim| claim.queue == queue.id).count() as u32;
        let any_scheduled = counts.of(Band::Scheduled) > 0;
        Ok(Vitals {
            counts,
            state: tx.state(queue.id)?,
            blocked_by_retry: any_scheduled
                && queue.settings.order() == Order::Strict
                && tx.first_slot(queue.id, Band::Scheduled, 0)?.is_some_and(|head| head.failures > 0),
            has_due: counts.in_state(State::Ready) > 0
                || (any_scheduled && tx.next_due(queue.id)?.is_some_and(|due| due <= tx.now)),
            online: !serving.is_empty(),
            active_threads,
            idle_threads: queue.settings.max_threads().saturating_sub(active_threads).min(free),
        })
    }
}

pub struct LaneSummary {
    pub key: String,
    pub lane: Lane,
    pub head: Message,
    pub error: Option<String>,
}

/// Pages through a queue's lanes: first the held ones, oldest first, and then the others by key.
#[derive(Clone, Debug)]
pub enum LaneCursor {
    Held(i64),
    Others(Option<String>),
    End,
}

impl LaneCursor {
    pub const START: Self = Self::Held(0);

    pub fn next_page(&mut self, tx: &Tx, queue: &Queue, limit: usize) -> Result<Vec<LaneSummary>> {
        let summary =
            |key: String, lane, head: Message| Ok(LaneSummary { key, lane, error: tx.error(&head.slot)?, head });
        let mut page = Vec::new();
        *self = match &*self {
            Self::Held(after) => {
                for head in tx.messages_after(queue.id, Band::Held, *after, limit)? {
                    if let Some((key, lane)) = super::lanes::of(tx, queue, &head)? {
                        page.push(summary(key.to_owned(), lane, head.clone()));
                    }
                }
                let last = page.last().and_then(|last: &Result<_>| last.as_ref().ok());
                last.filter(|_| page.len() == limit).map_or(Self::Others(None), |last| Self::Held(last.head.id()))
            }
            Self::Others(after) => {
                let lanes = tx.lanes_after(queue.id, after.as_deref(), limit)?;
                let next = lanes.last().map_or(Self::End, |(key, _)| Self::Others(Some(key.clone())));
                for (key, lane) in lanes {
                    let head = tx.message(lane.head)?;
                    if head.slot.band != Band::Held {
                        page.push(summary(key, lane, head));
                    }
                }
                next
            }
            Self::End => Self::End,
        };
        page.into_iter().collect()
    }
}
