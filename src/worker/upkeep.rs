//! What a worker does besides running messages: it imports the inbox, expires messages, resumes cascades, fires schedules,
//! evaluates alerts, starts clean-ups and prunes. Each step is bounded or rationed, since the next claim waits for it.

use std::{
    cell::RefCell,
    collections::{HashMap, VecDeque},
    sync::Arc,
};

use crate::{
    engine::{
        agenda::Agenda,
        always, bulk, cascade, each, expiry, inbox,
        prune::{PRUNED_AT_ONCE, Sweep},
        schedules::Skipped,
    },
    model::{Band, Error, Message, QueueId, Result, Role, Series, Span, Timestamp, Worker},
    notice::{Coverage, alerts},
    store::{Scope, Store, Tx},
    sys::TimeShare,
};

/// The time between two looks at the alerts, and for messages to prune.
const ROUND: Span = Span::seconds(1);
/// Most sweeps end at their first row, so this many fit in one cycle.
const SWEEPS_AT_ONCE: usize = 64;
/// A sweep that passes over messages which are kept for dependents is put off by a millisecond for this many.
const SPARED_PER_MILLISECOND: i64 = 20;
/// When to come back after a step has failed.
const RETRY: Span = Span(250);
/// The same for one queue's sweep, which may have waited for a long write there.
const SWEEP_RETRY: Span = Span::seconds(10);

/// Where the steps run.
#[derive(Clone, Copy)]
pub enum Place<'a> {
    /// In the cycle's transaction. On a file, that saves a sync and holds up nobody else.
    Within(&'a Tx<'a>),
    /// Each in a transaction of its own, so that its locks and its failure are its own too.
    Apart(&'a Store),
}

/// What a cycle sees of the need for upkeep, without a lock.
pub struct Due {
    now: Timestamp,
    generation: i64,
    has_inbox_rows: bool,
    next_expiry: Timestamp,
    /// The queues in which a message with `--always` may wait for something stuck.
    maybe_stuck: Vec<QueueId>,
}

impl Due {
    pub fn read(tx: &Tx, me: &Worker) -> Result<Self> {
        let mut maybe_stuck = Vec::new();
        for id in tx.counts_in(Band::BlockedAlways..=Band::BlockedAlways)?.into_keys() {
            if me.serves(&*tx.queue(id)?, tx.is_shut_down()) {
                maybe_stuck.push(id);
            }
        }
        if !maybe_stuck.is_empty() && !tx.has_failures()? {
            maybe_stuck.clear();
        }
        let (has_inbox_rows, next_expiry) = (tx.has_inbox_rows()?, tx.next_expiry()?);
        Ok(Self { now: tx.now, generation: tx.generation(), has_inbox_rows, next_expiry, maybe_stuck })
    }

    pub fn changes_what_is_ready(&self) -> bool {
        self.has_inbox_rows || self.next_expiry <= self.now
    }
}

/// What one run has done.
#[derive(Default)]
pub struct Tended {
    pub expired: Vec<Message>,
    /// The firings that added nothing.
    pub skipped: Vec<Skipped>,
    /// There may be work that no cycle has seen yet.
    pub needs_cycle: bool,
    /// Why steps failed that ran apart.
    pub faults: Vec<Error>,
    pub next_run: Option<Timestamp>,
}

/// What a round finds to do.
#[derive(Default)]
struct Round {
    with_finished_messages: Vec<QueueId>,
    has_series: bool,
    has_cascade: bool,
    has_abandoned_requeue: bool,
}

impl Round {
    fn read(tx: &Tx) -> Result<Self> {
        Ok(Self {
            with_finished_messages: tx.counts_in(Band::Held..=Band::Cancelled)?.into_keys().collect(),
            has_series: !tx.list::<Series>()?.is_empty(),
            has_cascade: cascade::is_any_unfinished(tx)?,
            has_abandoned_requeue: bulk::is_any_abandoned(tx)?,
        })
    }
}

impl Tended {
    /// `None` if the step ran apart and failed.
    fn step<T>(&mut self, place: Place, scope: Scope, work: impl Fn(&Tx) -> Result<T>) -> Result<Option<T>> {
        let store = match place {
            Place::Within(tx) => return work(tx).map(Some),
            Place::Apart(store) => store,
        };
        let done = store.write(scope, |tx| Ok((work(tx)?, tx.has_changed_messages())));
        Ok(done.map_err(|error| self.faults.push(error)).ok().map(|(value, has_changed_messages)| {
            self.needs_cycle |= has_changed_messages;
            value
        }))
    }
}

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
    is_cascading: bool,
    search_for_stuck: TimeShare,
}

impl Upkeep {
    pub fn run(&mut self, place: Place, me: &Worker, due: Due) -> Result<Tended> {
        let Due { now, generation, has_inbox_rows, mut next_expiry, maybe_stuck } = due;
        let mut done = Tended::default();
        let no_queue = || Scope::queues([]);
        if has_inbox_rows && done.step(place, Scope::All, inbox::import)? > Some(0) {
            done.needs_cycle = true;
        }
        if next_expiry <= now {
            let expire = |tx: &Tx| Ok((expiry::expire_due(tx)?, tx.next_expiry()?));
            (done.expired, next_expiry) = done.step(place, no_queue(), expire)?.unwrap_or((Vec::new(), now + RETRY));
        }
        if self.generation != generation {
            self.generation = generation;
            self.next_sweeps = Arc::default();
            self.next_firing = now;
        }
        // A round is also due if the clock has been set back.
        if !(self.last_round..self.last_round + ROUND).contains(&now) {
            self.last_round = now;
            self.next_firing = now;
            self.begin_round(place, me, now, &mut done)?;
        }
        if self.is_cascading {
            self.is_cascading = done.step(place, no_queue(), cascade::resume)?.unwrap_or(false);
        }
        if me.role != Role::Ordinary {
            self.next_firing = Timestamp::MAX;
        } else if let Some(later) = self.agenda.resting_until(generation, now) {
            self.next_firing = later;
        } else if self.next_firing <= now {
            let fire = |tx: &Tx| {
                let (mut agenda, mut skipped) = (self.agenda.clone(), Vec::new());
                Ok((agenda.fire_due(tx, me.started_at, &mut skipped)?, skipped, agenda))
            };
            match done.step(place, no_queue(), fire)? {
                Some(fired) => (self.next_firing, done.skipped, self.agenda) = fired,
                None => self.next_firing = now + RETRY,
            }
        }
        self.prune(place, now, &mut done)?;
        if self.is_tidying {
            self.is_tidying = done.step(place, no_queue(), each::remove_unused)?.unwrap_or(false);
        }
        let mut next = self.next_firing.min(self.last_round + ROUND).min(next_expiry);
        if !maybe_stuck.is_empty() {
            let search = || done.step(place, no_queue(), |tx| always::release_stuck(tx, &maybe_stuck));
            if self.search_for_stuck.spend(search).transpose()?.is_none() {
                next = next.min(now + Span::from(self.search_for_stuck.rest_left()) + Span(1));
            }
        }
        if !done.faults.is_empty() {
            next = next.min(now + RETRY);
        }
        done.next_run = Some(if done.needs_cycle || self.is_in_progress() { now } else { next });
        Ok(done)
    }

    /// Has the next run look at everything, however recently it has done so.
    pub fn request_round(&mut self) {
        self.last_round = Timestamp::default();
        self.search_for_stuck = TimeShare::default();
        self.next_sweeps = Arc::default();
    }

    pub fn has_never_run(&self) -> bool {
        self.next_firing == Timestamp::default()
    }

    pub fn is_in_progress(&self) -> bool {
        !self.sweeps.is_empty() || self.is_tidying || self.is_cascading
    }

    fn begin_round(&mut self, place: Place, me: &Worker, now: Timestamp, done: &mut Tended) -> Result<()> {
        let coverage = RefCell::new(Arc::make_mut(&mut self.coverage));
        let has_alerts = me.role != Role::Each;
        // To evaluate alerts locks each queue whose age they measure, and is seldom needed. If the look fails, that says why.
        let may_alert = |tx: &Tx| has_alerts && alerts::is_due(tx, &mut coverage.borrow_mut()).unwrap_or(true);
        let (round, may_alert) = match place {
            Place::Within(tx) => (Round::read(tx)?, has_alerts),
            Place::Apart(store) => {
                let looked = store.read(|tx| Ok((Round::read(tx)?, may_alert(tx))));
                looked.map_err(|error| done.faults.push(error)).unwrap_or((Round::default(), has_alerts))
            }
        };
        if round.has_abandoned_requeue {
            done.step(place, Scope::All, bulk::release_abandoned)?;
        }
        if may_alert {
            done.step(place, Scope::queues([]), |tx| alerts::evaluate(tx, &mut coverage.borrow_mut()))?;
        }
        (self.is_tidying, self.is_cascading) = (round.has_series, round.has_cascade);
        for queue in round.with_finished_messages {
            if self.next_sweeps.get(&queue).is_none_or(|next| *next <= now) {
                Arc::make_mut(&mut self.next_sweeps).insert(queue, Timestamp::MAX);
                self.sweeps.push_back(Sweep::new(queue));
            }
        }
        Ok(())
    }

    fn prune(&mut self, place: Place, now: Timestamp, done: &mut Tended) -> Result<()> {
        for _ in 0..SWEEPS_AT_ONCE {
            let Some(sweep) = self.sweeps.pop_front() else { break };
            let step = |tx: &Tx| {
                let keep = tx.find_queue_by_id(sweep.queue)?.map_or(Span::ZERO, |queue| queue.settings.keep());
                Ok((sweep.step(tx, PRUNED_AT_ONCE)?, keep))
            };
            let Some((sweep, keep)) = done.step(place, Scope::queue(sweep.queue), step)? else {
                Arc::make_mut(&mut self.next_sweeps).insert(sweep.queue, now + SWEEP_RETRY);
                break;
            };
            if !sweep.is_over() {
                self.sweeps.push_back(sweep);
                break;
            }
            // A sweep may step over many messages that are not due, so long keeps get fewer sweeps.
            let soonest = now + Span((keep.0 / 100).max(sweep.spared / SPARED_PER_MILLISECOND)).min(Span::seconds(60));
            Arc::make_mut(&mut self.next_sweeps)
                .insert(sweep.queue, sweep.next_due.clamp(soonest, now + Span::seconds(600)));
        }
        Ok(())
    }
}
