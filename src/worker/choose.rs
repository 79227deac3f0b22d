//! Decides which queues get the free threads, and claims a batch for each.

use std::{
    collections::{HashMap, HashSet},
    sync::Arc,
    time::Instant,
};

use super::{
    active::{ActiveBatch, BatchTiming, Isolation},
    options::Until,
    pace::Pace,
};
use crate::{
    engine::{
        claim::{self, Batch, ClaimRequest},
        why,
    },
    model::{Band, BatchSize, Counts, Holder, MessageId, Queue, QueueId, Result, Span, State, Timestamp, Worker},
    store::Tx,
    sys::clock,
};

#[derive(Clone)]
pub struct Chooser {
    me: Arc<Worker>,
    until: Until,
    paces: HashMap<QueueId, Pace>,
    /// The number of batches claimed so far, by which queues of equal priority take turns.
    turns: u64,
    /// The queues that have a `--sleep`, as of `generation`.
    sleepers: Vec<QueueId>,
    generation: i64,
    /// Messages that queues are paused on, and that this drain has had its one try at.
    tried: HashSet<MessageId>,
}

pub struct Claimed {
    pub queue: Arc<Queue>,
    pub batch: Batch,
    pub isolation: Isolation,
}

pub struct Choices {
    pub claimed: Vec<Claimed>,
    /// The earliest time at which something that cannot start yet may.
    pub next_chance: Timestamp,
    /// The messages that a drain still has to wait for, with those behind them.
    pub outstanding: i64,
}

impl Choices {
    fn look_again_at(&mut self, time: Option<Timestamp>, now: Timestamp) {
        if let Some(time) = time.filter(|time| *time > now) {
            self.next_chance = self.next_chance.min(time);
        }
    }
}

/// A queue that has something to start now.
struct Candidate {
    queue: Arc<Queue>,
    counts: Counts,
}

/// The threads that are free, and what they may take.
struct Capacity {
    threads: usize,
    /// Notices have one thread of their own, so that a busy worker still sends them.
    for_notices: bool,
    for_recovered: bool,
    /// When a batch that has the worker to itself stops having it.
    isolation_ends: Option<Instant>,
}

impl Capacity {
    fn fits(&self, queue: &Queue) -> bool {
        if queue.is_notices() { self.for_notices } else { self.threads > 0 || queue.has_agents() }
    }

    fn occupy(&mut self, queue: &Queue, isolation: Isolation) {
        if queue.is_notices() {
            self.for_notices = false;
            return;
        }
        if !queue.has_agents() {
            self.threads = self.threads.saturating_sub(1);
        }
        if isolation != Isolation::None {
            self.for_recovered = false;
        }
        match isolation {
            Isolation::Throughout => self.threads = 0,
            Isolation::Until(end) if end > Instant::now() => {
                self.threads = 0;
                self.isolation_ends = Some(end);
            }
            _ => {}
        }
    }
}

impl Chooser {
    pub fn new(me: Worker, until: Until) -> Self {
        let me = Arc::new(me);
        Self { me, until, paces: HashMap::new(), turns: 0, sleepers: Vec::new(), generation: 0, tried: HashSet::new() }
    }

    fn pace(&mut self, queue: QueueId) -> &mut Pace {
        self.paces.entry(queue).or_default()
    }

    pub fn learn(&mut self, queue: &Queue, timing: &BatchTiming) {
        self.pace(queue.id).learn(timing, clock::now());
    }

    /// Has it fill only so many threads from now on.
    pub fn limit_threads(&mut self, threads: u32) {
        Arc::make_mut(&mut self.me).threads = threads;
    }

    /// A rate counts from the real start, which comes a commit later than the claim.
    pub fn started(&mut self, queue: &Queue) {
        if let Some(rate) = queue.settings.rate {
            self.pace(queue.id).not_before = clock::now() + rate.gap();
        }
    }

    /// A message has failed, and its queue is paused on it.
    pub fn note_pause(&mut self, id: MessageId) {
        if self.until.is_drain() {
            self.tried.insert(id);
        }
    }

    pub fn choose(&mut self, tx: &Tx, active: &[ActiveBatch]) -> Result<Choices> {
        let mut choices = Choices { claimed: Vec::new(), next_chance: Timestamp::MAX, outstanding: 0 };
        let threads = self.me.threads as usize;
        let mut capacity = Capacity { threads, for_notices: true, for_recovered: true, isolation_ends: None };
        for batch in active.iter().filter(|batch| !batch.is_over()) {
            capacity.occupy(&batch.queue, batch.isolation);
        }
        let mut candidates = self.candidates(tx, &mut choices)?;
        loop {
            candidates.retain(|candidate| capacity.fits(&candidate.queue));
            let Some(best) = (0..candidates.len()).min_by_key(|index| self.rank(&candidates[*index], &capacity)) else {
                break;
            };
            let queue = Arc::clone(&candidates[best].queue);
            match claim::claim(tx, &queue, self.request(&candidates[best], &capacity))? {
                Some(batch) => {
                    let isolation = Isolation::of(&batch, &queue);
                    capacity.occupy(&queue, isolation);
                    self.turns += 1;
                    self.pace(queue.id).turn = self.turns;
                    choices.claimed.push(Claimed { queue: Arc::clone(&queue), batch, isolation });
                }
                None => drop(candidates.remove(best)),
            }
            choices.look_again_at(claim::rate_limited_until(tx, &queue)?, tx.now);
        }
        if let Some(end) = capacity.isolation_ends {
            let left = Span::from(end.saturating_duration_since(Instant::now()));
            choices.look_again_at(Some(clock::now() + left + Span(1)), tx.now);
        }
        Ok(choices)
    }

    /// The lowest goes first: a queue with recovered messages, then by priority, then whichever has waited longest.
    fn rank(&self, Candidate { queue, counts }: &Candidate, capacity: &Capacity) -> impl Ord + use<> {
        let has_recovered = capacity.for_recovered && counts.of(Band::Recovered) > 0;
        (!has_recovered, queue.settings.priority().rank(), self.paces.get(&queue.id).map(|pace| pace.turn))
    }

    fn request(&mut self, Candidate { queue, counts }: &Candidate, capacity: &Capacity) -> ClaimRequest {
        let settings = &queue.settings;
        let max_messages = self.pace(queue.id).batch_size(settings);
        let threads =
            if queue.has_agents() { settings.max_threads() } else { settings.max_threads().min(self.me.threads) };
        ClaimRequest {
            holder: Holder::Worker(self.me.id),
            max_messages,
            max_lanes: match settings.batch() {
                // An automatic batch leaves the other threads their share.
                BatchSize::Auto => (counts.heads() as usize).div_ceil(threads.max(1) as usize),
                BatchSize::Fixed(_) => max_messages,
            },
            takes_recovered: capacity.for_recovered || queue.is_notices(),
            ends_pause: self.until.is_drain(),
        }
    }

    /// Finds the queues that have something to start now, and notes in `choices` what the others have.
    fn candidates(&mut self, tx: &Tx, choices: &mut Choices) -> Result<Vec<Candidate>> {
        let mut candidates = Vec::new();
        let mut with_work = HashSet::new();
        for (id, counts) in tx.counts_in(Band::Waiting..=Band::Running)? {
            let queue = tx.queue(id)?;
            let is_served =
                queue.handler().needs_worker() && self.me.selects(&queue) && queue.is_open(tx.is_shut_down());
            if !is_served || counts.heads() == 0 {
                continue;
            }
            let paused_on = tx.state(id)?.paused_on;
            if paused_on.is_some_and(|id| self.tried.contains(&id)) || why::is_halted(tx, &queue)? {
                continue;
            }
            let next_due = if counts.of(Band::Scheduled) > 0 { tx.next_due(id)? } else { None };
            choices.look_again_at(next_due, tx.now);
            if let Some(first) = paused_on {
                choices.look_again_at(tx.message(first)?.slot.due, tx.now);
            }
            let is_due = counts.in_state(State::Ready) > 0 || next_due.is_some_and(|due| due <= tx.now);
            let may_start = is_due || paused_on.is_some();
            let has_work = may_start || counts.running() > 0;
            if has_work {
                with_work.insert(id);
            }
            if has_work || self.until == Until::Empty {
                choices.outstanding += counts.open();
            }
            if may_start {
                let sleep =
                    if self.until.is_drain() || paused_on.is_some() { Span::ZERO } else { queue.settings.sleep() };
                match self.pace(id).delayed_until(&queue.settings, sleep, tx.now) {
                    None => candidates.push(Candidate { queue, counts }),
                    later => choices.look_again_at(later, tx.now),
                }
            }
        }
        if !self.until.is_drain() {
            self.put_empty_queues_to_sleep(tx, &with_work)?;
        }
        Ok(candidates)
    }

    fn put_empty_queues_to_sleep(&mut self, tx: &Tx, with_work: &HashSet<QueueId>) -> Result<()> {
        if self.generation != tx.generation() {
            let queues = tx.queues()?;
            let existing: HashSet<_> = queues.iter().map(|queue| queue.id).collect();
            self.paces.retain(|id, _| existing.contains(id));
            let sleepers = queues.iter().filter(|queue| queue.settings.sleep() > Span::ZERO && !queue.stopped);
            self.sleepers = sleepers.map(|queue| queue.id).collect();
            self.generation = tx.generation();
        }
        for id in self.sleepers.iter().filter(|id| !with_work.contains(id)) {
            self.paces.entry(*id).or_default().found_empty(tx.now);
        }
        Ok(())
    }
}
