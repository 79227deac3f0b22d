//! The chores that ride along in a worker's transactions, each in bounded batches.

use std::collections::{HashMap, VecDeque};

use crate::{
    engine::{prune::Sweep, schedules},
    model::{Band, QueueId, Result, Span, Timestamp, Worker},
    notice::alerts,
    store::Tx,
};

const ROUND: Span = Span::seconds(1);
/// More than a cycle can finish, so that pruning keeps up with any drain.
const PRUNED_AT_ONCE: usize = 2500;

#[derive(Default)]
pub struct Upkeep {
    last_round: Timestamp,
    next_firing: Timestamp,
    generation: i64,
    sweeps: VecDeque<Sweep>,
    next_sweeps: HashMap<QueueId, Timestamp>,
    /// A drain has run out of work, and the round it asked for has begun.
    in_last_round: bool,
}

impl Upkeep {
    /// Returns when it next wants to run.
    pub fn run(&mut self, tx: &Tx, me: &Worker) -> Result<Timestamp> {
        let generation = tx.generation()?;
        if std::mem::replace(&mut self.generation, generation) != generation {
            self.next_sweeps.clear();
            self.next_firing = tx.now;
        }
        if !(self.last_round..self.last_round + ROUND).contains(&tx.now) {
            (self.last_round, self.next_firing) = (tx.now, tx.now);
            self.plan_sweeps(tx)?;
            alerts::evaluate(tx)?;
        }
        if self.next_firing <= tx.now {
            self.next_firing = schedules::fire_due(tx, me.started_at)?;
        }
        self.prune(tx)?;
        Ok(if self.sweeps.is_empty() { self.next_firing.min(self.last_round + ROUND) } else { tx.now })
    }

    /// Whether a drain may exit. Once it is idle it owes one more round, for what it has just done.
    pub fn is_finished(&mut self, is_idle: bool) -> bool {
        if is_idle && !self.in_last_round {
            self.last_round = Timestamp::default();
            self.next_sweeps.clear();
        }
        std::mem::replace(&mut self.in_last_round, is_idle) && is_idle && self.sweeps.is_empty()
    }

    fn plan_sweeps(&mut self, tx: &Tx) -> Result<()> {
        for queue in tx.counts_between(Band::Done, Band::Cancelled)?.into_keys() {
            if self.next_sweeps.get(&queue).is_none_or(|next| *next <= tx.now) {
                self.next_sweeps.insert(queue, Timestamp::MAX);
                self.sweeps.push_back(Sweep::new(queue));
            }
        }
        Ok(())
    }

    fn prune(&mut self, tx: &Tx) -> Result<()> {
        // Most sweeps end at their first row, so many fit in one turn.
        for _ in 0..64 {
            let Some(sweep) = self.sweeps.front_mut() else { break };
            sweep.step(tx, PRUNED_AT_ONCE)?;
            if !sweep.is_over() {
                self.sweeps.rotate_left(1);
                break;
            }
            // A pass may step over many messages that are not due, so long keeps get fewer passes.
            let keep = tx.find_queue_by_id(sweep.queue)?.map_or(Span::ZERO, |queue| queue.settings.keep());
            let soonest = tx.now + Span(keep.0 / 100).min(Span::seconds(60));
            self.next_sweeps.insert(sweep.queue, sweep.next_due.clamp(soonest, tx.now + Span::seconds(600)));
            self.sweeps.pop_front();
        }
        Ok(())
    }
}
