//! What a worker does besides running messages: it fires schedules, evaluates alerts, starts clean-ups and prunes.
//! Each step is bounded or rationed, since it shares a transaction with the claims.

use std::{
    collections::{HashMap, VecDeque},
    sync::Arc,
};

use crate::{
    engine::{
        agenda::Agenda,
        always, bulk, each,
        prune::{PRUNED_AT_ONCE, Sweep},
        schedules::Skipped,
    },
    model::{Band, QueueId, Result, Span, Timestamp, Worker},
    notice::{Coverage, alerts},
    store::Tx,
    sys::TimeShare,
};

/// The time between two looks at the alerts, and for messages to prune.
const ROUND: Span = Span::seconds(1);
/// Most sweeps end at their first row, so this many fit in one cycle.
const SWEEPS_AT_ONCE: usize = 64;
/// A sweep that passes over messages which are kept for dependents is put off by a millisecond for this many.
const SPARED_PER_MILLISECOND: i64 = 20;

#[derive(Clone, Default)]
pub struct Upkeep {
    last_round: Timestamp,
    next_firing: Timestamp,
    /// The generation of the definitions that the times here were planned under.
    generation: i64,
    /// The sweeps that have begun and not ended.
    sweeps: VecDeque<Sweep>,
    /// This and the coverage grow with the queues. Every cycle copies the upkeep, so they are copied only to be changed.
    next_sweeps: Arc<HashMap<QueueId, Timestamp>>,
    coverage: Arc<Coverage>,
    agenda: Agenda,
    /// An unused queue of `each` may be there to remove.
    is_tidying: bool,
    search_for_stuck: TimeShare,
}

impl Upkeep {
    /// Returns when it next needs to run. The firings that add nothing are added to `skipped`.
    pub fn run(&mut self, tx: &Tx, me: &Worker, skipped: &mut Vec<Skipped>) -> Result<Timestamp> {
        if self.generation != tx.generation() {
            self.generation = tx.generation();
            self.next_sweeps = Arc::default();
            self.next_firing = tx.now;
        }
        // A round is also due if the clock has been set back.
        if !(self.last_round..self.last_round + ROUND).contains(&tx.now) {
            self.last_round = tx.now;
            self.next_firing = tx.now;
            self.begin_sweeps(tx)?;
            self.is_tidying = true;
            bulk::release_abandoned(tx)?;
            if !me.is_each {
                alerts::evaluate(tx, Arc::make_mut(&mut self.coverage))?;
            }
        }
        if self.next_firing <= tx.now {
            self.next_firing =
                if me.is_each { Timestamp::MAX } else { self.agenda.fire_due(tx, me.started_at, skipped)? };
        }
        self.prune(tx)?;
        if self.is_tidying {
            self.is_tidying = each::remove_unused(tx)?;
        }
        let next_search = self.release_always(tx, me)?;
        Ok(if self.is_pruning() { tx.now } else { self.next_firing.min(self.last_round + ROUND).min(next_search) })
    }

    /// Starts the messages with `--always` that wait for something stuck. Returns when to try again, if it was too
    /// soon to search.
    fn release_always(&mut self, tx: &Tx, me: &Worker) -> Result<Timestamp> {
        let mut queues = Vec::new();
        for id in tx.counts_in(Band::BlockedAlways..=Band::BlockedAlways)?.into_keys() {
            if me.serves(&*tx.queue(id)?, tx.is_shut_down()) {
                queues.push(id);
            }
        }
        if queues.is_empty() || !tx.has_failures()? {
            return Ok(Timestamp::MAX);
        }
        match self.search_for_stuck.spend(|| always::release_stuck(tx, &queues)).transpose()? {
            Some(()) => Ok(Timestamp::MAX),
            None => Ok(tx.now + Span::from(self.search_for_stuck.rest_left()) + Span(1)),
        }
    }

    /// Has the next run look at everything, however recently it has done so.
    pub fn request_round(&mut self) {
        self.last_round = Timestamp::default();
        self.search_for_stuck = TimeShare::default();
        self.next_sweeps = Arc::default();
    }

    pub fn is_pruning(&self) -> bool {
        !self.sweeps.is_empty() || self.is_tidying
    }

    fn begin_sweeps(&mut self, tx: &Tx) -> Result<()> {
        for queue in tx.counts_in(Band::Held..=Band::Cancelled)?.into_keys() {
            if self.next_sweeps.get(&queue).is_none_or(|next| *next <= tx.now) {
                Arc::make_mut(&mut self.next_sweeps).insert(queue, Timestamp::MAX);
                self.sweeps.push_back(Sweep::new(queue));
            }
        }
        Ok(())
    }

    fn prune(&mut self, tx: &Tx) -> Result<()> {
        for _ in 0..SWEEPS_AT_ONCE {
            let Some(sweep) = self.sweeps.pop_front() else { break };
            let sweep = sweep.step(tx, PRUNED_AT_ONCE)?;
            if !sweep.is_over() {
                self.sweeps.push_back(sweep);
                break;
            }
            // A sweep may step over many messages that are not due, so long keeps get fewer sweeps.
            let keep = tx.find_queue_by_id(sweep.queue)?.map_or(Span::ZERO, |queue| queue.settings.keep());
            let soonest =
                tx.now + Span((keep.0 / 100).max(sweep.spared / SPARED_PER_MILLISECOND)).min(Span::seconds(60));
            Arc::make_mut(&mut self.next_sweeps)
                .insert(sweep.queue, sweep.next_due.clamp(soonest, tx.now + Span::seconds(600)));
        }
        Ok(())
    }
}
