//! Decides which queues get the free threads.

use std::{
    collections::{HashMap, HashSet},
    sync::Arc,
    time::Instant,
};

use super::{
    Until,
    active::{Active, Ending, Isolation},
    pace::Pace,
};
use crate::{
    engine::{
        claim::{self, Batch, Want},
        why,
    },
    model::{Band, BatchSize, Counts, Holder, MessageId, Queue, QueueId, Result, Span, State, Timestamp, Worker},
    store::Tx,
    sys::clock,
};

pub struct Chooser {
    me: Worker,
    until: Until,
    paces: HashMap<QueueId, Pace>,
    turns: u64,
    /// The queues that have a `--sleep`, as of that generation.
    sleepers: (i64, Vec<QueueId>),
    /// Messages that queues are paused on, and that this drain has had its one try at.
    tried: HashSet<MessageId>,
}

pub struct Choices {
    pub batches: Vec<(Arc<Queue>, Batch, Isolation)>,
    /// When something that cannot start yet may.
    pub alarm: Timestamp,
    /// The messages that a drain still has to wait for, with those behind them.
    pub outstanding: i64,
}

/// The threads that are free, and what they may take.
struct Room {
    threads: usize,
    for_notices: bool,
    for_recovered: bool,
}

impl Room {
    fn fits(&self, queue: &Queue) -> bool {
        if queue.is_notices() { self.for_notices } else { self.threads > 0 || queue.has_agents() }
    }

    fn occupy(&mut self, queue: &Queue, isolation: Isolation, alarm: &mut Timestamp) {
        if queue.is_notices() {
            self.for_notices = false;
            return;
        }
        self.threads = self.threads.saturating_sub(usize::from(!queue.has_agents()));
        self.for_recovered &= isolation == Isolation::None;
        match isolation {
            Isolation::Throughout => self.threads = 0,
            Isolation::Until(end) if end > Instant::now() => {
                self.threads = 0;
                *alarm = (*alarm).min(clock::now() + Span::from(end - Instant::now()) + Span(1));
            }
            _ => {}
        }
    }
}

impl Chooser {
    pub fn new(me: Worker, until: Until) -> Self {
        Self { me, until, paces: HashMap::new(), turns: 0, sleepers: (0, Vec::new()), tried: HashSet::new() }
    }

    pub fn learn(&mut self, queue: &Queue, ending: &Ending) {
        self.paces.entry(queue.id).or_default().learn(ending, clock::now());
    }

    /// A rate counts from the real start, which comes a commit later than the claim.
    pub fn started(&mut self, queue: &Queue) {
        if let Some(rate) = queue.settings.rate {
            self.paces.entry(queue.id).or_default().not_before = clock::now() + rate.gap();
        }
    }

    pub fn paused_on(&mut self, id: MessageId) {
        if self.until != Until::Stopped {
            self.tried.insert(id);
        }
    }

    pub fn choose(&mut self, tx: &Tx, active: &[Active]) -> Result<Choices> {
        let mut choices = Choices { batches: Vec::new(), alarm: Timestamp::MAX, outstanding: 0 };
        let mut room = Room { threads: self.me.threads as usize, for_notices: true, for_recovered: true };
        for batch in active.iter().filter(|batch| !batch.is_over()) {
            room.occupy(&batch.queue, batch.isolation, &mut choices.alarm);
        }
        let mut candidates = self.candidates(tx, &mut choices)?;
        loop {
            candidates.retain(|(queue, _)| room.fits(queue));
            let rank = |(queue, counts): &(Arc<Queue>, Counts)| {
                let is_ordinary = !room.for_recovered || counts.of(Band::Recovered) == 0;
                (is_ordinary, queue.settings.priority().rank(), self.paces.get(&queue.id).map(|pace| pace.turn))
            };
            let Some(best) = (0..candidates.len()).min_by_key(|index| rank(&candidates[*index])) else { break };
            let (queue, counts) = candidates[best].clone();
            let want = self.want(&queue, &counts, room.for_recovered || queue.is_notices());
            if let Some(batch) = claim::claim(tx, &queue, want)? {
                let isolation = Isolation::of(&batch, &queue);
                room.occupy(&queue, isolation, &mut choices.alarm);
                self.turns += 1;
                self.paces.entry(queue.id).or_default().turn = self.turns;
                choices.batches.push((Arc::clone(&queue), batch, isolation));
            } else {
                candidates.remove(best);
            }
            choices.alarm = choices.alarm.min(claim::rate_wait(tx, &queue)?.unwrap_or(Timestamp::MAX));
        }
        Ok(choices)
    }

    fn want(&self, queue: &Queue, counts: &Counts, recovered: bool) -> Want {
        let settings = &queue.settings;
        let messages = self.paces.get(&queue.id).cloned().unwrap_or_default().batch_size(settings);
        // An automatic batch leaves the other threads their share.
        let threads = settings.max_threads().min(if queue.has_agents() { u32::MAX } else { self.me.threads }) as usize;
        let lanes =
            if settings.batch() == BatchSize::Auto { (counts.heads() as usize).div_ceil(threads) } else { messages };
        Want { holder: Holder::Worker(self.me.id), messages, lanes, recovered, impatient: self.until != Until::Stopped }
    }

    /// The queues that have something to start now.
    fn candidates(&mut self, tx: &Tx, choices: &mut Choices) -> Result<Vec<(Arc<Queue>, Counts)>> {
        let all = tx.counts_between(Band::Waiting, Band::Running)?;
        let (mut candidates, mut busy) = (Vec::new(), HashSet::new());
        for (id, counts) in all.into_iter().filter(|(_, counts)| counts.heads() > 0) {
            let queue = tx.queue(id)?;
            if !(queue.handler().needs_worker() && self.me.selects(&queue) && queue.is_open(tx.is_shut_down())) {
                continue;
            }
            let paused_on = tx.state(id)?.paused_on;
            if paused_on.is_some_and(|id| self.tried.contains(&id)) || why::is_halted(tx, &queue)? {
                continue;
            }
            let next_due = if counts.of(Band::Scheduled) > 0 { tx.next_due(id)? } else { None };
            let has_due = counts.in_state(State::Ready) > 0 || next_due.is_some_and(|due| due <= tx.now);
            let has_work = has_due || counts.of(Band::Running) > 0 || paused_on.is_some();
            if has_work {
                busy.insert(id);
            }
            if has_work || self.until == Until::Empty {
                choices.outstanding += counts.open();
            }
            let mut alarms = vec![next_due];
            if let Some(first) = paused_on {
                alarms.push(tx.slot_in(id, Band::Scheduled, first)?.and_then(|slot| slot.due));
            }
            if has_due || paused_on.is_some() {
                let pace = self.paces.entry(id).or_default();
                let sleeps = self.until == Until::Stopped && paused_on.is_none();
                let asleep = pace.asleep_until(if sleeps { queue.settings.sleep() } else { Span::ZERO }, tx.now);
                let longest = queue.settings.rate.map_or(Span::ZERO, |rate| rate.gap()).max(Span::seconds(2));
                let held_back = Some(pace.not_before).filter(|time| *time > tx.now && *time <= tx.now + longest);
                match asleep.max(held_back) {
                    None => candidates.push((queue, counts)),
                    later => alarms.push(later),
                }
            }
            choices.alarm =
                alarms.into_iter().flatten().filter(|time| *time > tx.now).fold(choices.alarm, Timestamp::min);
        }
        self.put_empty_queues_to_sleep(tx, &busy)?;
        Ok(candidates)
    }

    fn put_empty_queues_to_sleep(&mut self, tx: &Tx, busy: &HashSet<QueueId>) -> Result<()> {
        if self.until == Until::Stopped && self.sleepers.0 != tx.generation()? {
            let queues = tx.queues()?;
            let existing: HashSet<_> = queues.iter().map(|queue| queue.id).collect();
            self.paces.retain(|id, _| existing.contains(id));
            let sleepers = queues.iter().filter(|queue| queue.settings.sleep() > Span::ZERO && !queue.stopped);
            self.sleepers = (tx.generation()?, sleepers.map(|queue| queue.id).collect());
        }
        for id in self.sleepers.1.iter().filter(|id| !busy.contains(id)) {
            self.paces.entry(*id).or_default().found_empty(tx.now);
        }
        Ok(())
    }
}
