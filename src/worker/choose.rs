//! Decides which queues get the free threads, and claims a batch for each.
//!
//! It looks without locks, and locks only a queue that it claims from. The claim then goes by what is true.

use std::{
    collections::{BTreeMap, BTreeSet, HashMap, HashSet},
    sync::Arc,
};

use super::{
    active::{ActiveBatch, BatchTiming},
    ahead,
    candidate::{Candidate, Capacity},
    choices::{Choices, Claimed},
    contention::Contention,
    isolation::Isolation,
    missing_files::{self, MissingFiles},
    options::Until,
    pace::Pace,
    shortlist::Shortlist,
    timetable::{Delayed, Timetable},
};
use crate::{
    engine::{
        claim::{self, ClaimRequest},
        incidents,
    },
    inspect::drain,
    model::{
        Band, BatchSize, Counts, Holder, MessageId, Outage, Queue, QueueId, QueueState, Result, Span, State, Timestamp,
        Worker,
    },
    store::Tx,
    sys::clock,
};

/// Reading one queue's counts costs about as much as this many rows in a read of all counts.
const ROWS_PER_LOOKUP: usize = 8;
/// How much of an outage `--until-empty` sits out.
const OUTAGE_PATIENCE: Span = Span::seconds(60);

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
    timetable: Timetable,
    delayed: Delayed,
    missing_files: MissingFiles,
    shortlist: Shortlist,
    pub contention: Contention,
}

impl Chooser {
    pub fn new(me: Worker, until: Until) -> Self {
        let me = Arc::new(me);
        Self {
            me,
            until,
            paces: HashMap::new(),
            turns: 0,
            sleepers: Vec::new(),
            generation: 0,
            tried: HashSet::new(),
            timetable: Timetable::default(),
            delayed: Delayed::default(),
            missing_files: MissingFiles::default(),
            shortlist: Shortlist::default(),
            contention: Contention::default(),
        }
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

    /// A message has failed and paused its queue, or has been deferred, which a queue may be paused on too.
    pub fn note_pause(&mut self, id: MessageId) {
        if self.until.is_drain() {
            self.tried.insert(id);
        }
    }

    fn serves(&self, tx: &Tx, queue: &Queue) -> bool {
        self.me.serves(queue, tx.is_shut_down())
    }

    pub fn choose(&mut self, tx: &Tx, active: &[ActiveBatch]) -> Result<Choices> {
        let mut capacity = Capacity { threads: self.me.threads as usize, has_reserved: true, for_suspects: true };
        for batch in active {
            if batch.has_results() {
                self.timetable.note_change(batch.queue.id);
            }
            if !batch.is_over() {
                capacity.occupy(&batch.queue, batch.isolation);
            }
        }
        let next = self.shortlist.take(capacity.threads, tx.now);
        let is_partial = next.is_some();
        let (mut candidates, mut choices) = match next {
            Some(next) => self.follow_shortlist(tx, next, active)?,
            None => self.survey(tx, &capacity)?,
        };
        let mut without_thread = Vec::new();
        loop {
            let unfit = candidates.extract_if(.., |candidate| !capacity.fits(&candidate.queue));
            without_thread.extend(unfit.map(|candidate| candidate.queue));
            let Some(best) = (0..candidates.len()).min_by_key(|index| self.rank(&candidates[*index], &capacity)) else {
                break;
            };
            let queue = Arc::clone(&candidates[best].queue);
            let is_full = claim::is_at_thread_limit(tx, &queue, &tx.peek_counts(queue.id)?)?;
            if is_full || !tx.try_lock(queue.id)? {
                candidates.remove(best);
                choices.busy.extend((!is_full).then_some(queue));
                continue;
            }
            let takes_recovered = candidates[best].takes_recovered(&capacity);
            let request = ClaimRequest { takes_recovered, ..self.request(tx, &queue, &candidates[best].counts) };
            match claim::claim(tx, &queue, request)? {
                Some(batch) => {
                    let isolation = Isolation::of(&batch, &queue);
                    capacity.occupy(&queue, isolation);
                    self.turns += 1;
                    self.pace(queue.id).turn = self.turns;
                    choices.claimed.push(Claimed { queue: Arc::clone(&queue), batch, isolation });
                    candidates[best].refresh_recovered(tx)?;
                }
                None => drop(candidates.remove(best)),
            }
            choices.look_again_at(claim::rate_limited_until(tx, &queue)?, tx.now);
            if queue.settings.key_rate.is_some() {
                // The claim may have scheduled heads that came too soon.
                self.timetable.note_change(queue.id);
                choices.look_again_at(tx.next_due(queue.id)?, tx.now);
            }
        }
        if !is_partial && capacity.for_suspects {
            self.claim_ahead(tx, active, &without_thread, &mut choices)?;
        }
        let with_thread = choices.busy.iter().find(|queue| capacity.fits(queue));
        let busy = with_thread.or(choices.busy.first()).map(|queue| queue.id);
        choices.next_chance = choices.next_chance.min(self.contention.note(busy, with_thread.is_some(), tx.now));
        if is_partial {
            let next_look = if capacity.threads > 0 { tx.now } else { self.shortlist.expires_at() };
            choices.next_chance = choices.next_chance.min(next_look);
        } else if capacity.threads > 0 {
            // Every queue has been tried, so the list has nothing to offer.
            self.shortlist = Shortlist::default();
        }
        Ok(choices)
    }

    fn claim_ahead(
        &mut self,
        tx: &Tx,
        active: &[ActiveBatch],
        without_thread: &[Arc<Queue>],
        choices: &mut Choices,
    ) -> Result<()> {
        for batch in active {
            if let Some(priority) = batch.wants_ahead()
                && let Some(queue) = tx.find_queue_by_id(batch.queue.id)?
                && queue.revision == batch.queue.revision
                && !ahead::is_thread_wanted(tx, &queue, without_thread)?
                && tx.try_lock(queue.id)?
                // It is gone if others have taken the worker for dead.
                && tx.peek_claim(batch.claim.id)?.is_some()
            {
                let request = self.request(tx, &queue, &tx.counts(queue.id)?);
                choices
                    .ahead
                    .push((batch.claim.id, claim::claim_ahead(tx, &queue, batch.claim.id, priority, request)?));
            }
        }
        Ok(())
    }

    /// Looks only at the queues whose turn it is, and at more urgent ones that have just had a thread.
    fn follow_shortlist(
        &mut self,
        tx: &Tx,
        next: Vec<QueueId>,
        active: &[ActiveBatch],
    ) -> Result<(Vec<Candidate>, Choices)> {
        let freed = active.iter().filter(|batch| batch.is_over()).map(|batch| batch.queue.id);
        let queues = self.with_counts(tx, freed.chain(next).collect())?;
        let (candidates, choices, _) = self.examine(tx, queues)?;
        Ok((candidates, Choices { outstanding: self.shortlist.outstanding, ..choices }))
    }

    fn survey(&mut self, tx: &Tx, capacity: &Capacity) -> Result<(Vec<Candidate>, Choices)> {
        let (mut candidates, choices) = self.all_candidates(tx)?;
        candidates.sort_by_cached_key(|candidate| self.rank(candidate, capacity));
        let priority = |candidate: &Candidate| candidate.queue.settings.priority();
        // The first get their turn now.
        let later = candidates.get(capacity.threads..).unwrap_or_default();
        let equals = later.iter().take_while(|one| later.first().map(priority) == Some(priority(one)));
        self.shortlist = Shortlist::new(equals.map(|one| one.queue.id).collect(), choices.outstanding, tx.now);
        Ok((candidates, choices))
    }

    /// The lowest goes first: a message that must run alone, then by priority, then whichever has waited longest.
    fn rank(&self, candidate: &Candidate, capacity: &Capacity) -> impl Ord + use<> {
        let queue = &candidate.queue;
        let runs_alone = capacity.for_suspects && candidate.isolation() == Isolation::FromAll;
        (!runs_alone, queue.settings.priority().rank(), self.paces.get(&queue.id).map(|pace| pace.turn))
    }

    fn request(&mut self, tx: &Tx, queue: &Queue, counts: &Counts) -> ClaimRequest {
        let settings = &queue.settings;
        let max_messages = self.pace(queue.id).batch_size(settings);
        let pool = if queue.has_own_threads() { u32::MAX } else { self.me.threads };
        let threads = settings.max_threads().min(pool);
        ClaimRequest {
            holder: Holder::Worker(self.me.id),
            max_messages,
            max_lanes: match settings.batch() {
                // An automatic batch leaves the other threads their share.
                BatchSize::Auto => {
                    ahead::lanes_per_batch(tx, queue, (counts.heads() as usize).div_ceil(threads.max(1) as usize))
                }
                BatchSize::Fixed(_) => max_messages,
            },
            takes_recovered: false,
            ends_pause: self.until.is_drain(),
        }
    }

    /// Finds the queues that have something to start now, and what the others have.
    fn all_candidates(&mut self, tx: &Tx) -> Result<(Vec<Candidate>, Choices)> {
        let mut warnings = Vec::new();
        if !self.timetable.has_expired(tx.now) {
            let (candidates, mut choices) = self.candidates(tx)?;
            // A drain must not end on the word of an old timetable.
            if choices.outstanding > 0 || !self.until.is_drain() {
                choices.look_again_at(Some(self.timetable.expires_at()), tx.now);
                return Ok((candidates, choices));
            }
            warnings = choices.warnings;
        }
        self.timetable = Timetable::read(tx)?;
        if self.until == Until::Empty {
            self.delayed = self.count_delayed(tx)?;
        }
        let (candidates, mut choices) = self.candidates(tx)?;
        choices.warnings.extend(warnings);
        if self.until == Until::Empty && choices.outstanding == 0 {
            choices.outstanding = drain::awaiting_other_workers(tx, |queue| self.serves(tx, queue))?;
        }
        Ok((candidates, choices))
    }

    /// Whether the worker stays for messages of this queue that cannot start yet.
    fn waits_for_later(&self, queue: &Queue, state: &QueueState, now: Timestamp) -> bool {
        let is_worth_waiting_for =
            |outage: &Outage| !queue.is_in_background() && now < outage.since.max(self.me.started_at) + OUTAGE_PATIENCE;
        self.until == Until::Empty && state.any_outage().is_none_or(is_worth_waiting_for)
    }

    fn count_delayed(&self, tx: &Tx) -> Result<Delayed> {
        let counts = tx.counts_in(Band::FIRST..=Band::Scheduled)?;
        let mut by_queue = BTreeMap::new();
        for id in self.timetable.queues() {
            let queue = tx.queue(id)?;
            // Only notices are scheduled by an outage, and reading every queue's state would be slow.
            let is_given_up = queue.is_in_background() && !self.waits_for_later(&queue, &tx.peek_state(id)?, tx.now);
            if self.serves(tx, &queue) && !is_given_up {
                by_queue.insert(id, counts.get(&id).map_or(0, Counts::open));
            }
        }
        Ok(Delayed::new(by_queue))
    }

    /// The served queues in which a message is ready, is running or may be due, with their counts.
    fn queues_to_visit(&self, tx: &Tx) -> Result<Vec<(Arc<Queue>, Counts)>> {
        let mut ids: BTreeSet<_> = tx.counts_in(Band::Recovered..=Band::Running)?.into_keys().collect();
        ids.extend(self.timetable.due(tx.now));
        if self.until.is_drain() {
            // A drain does not wait for the end of a pause, and does wait for a rate.
            ids.extend(self.timetable.held_back());
        }
        self.with_counts(tx, ids)
    }

    fn with_counts(&self, tx: &Tx, ids: BTreeSet<QueueId>) -> Result<Vec<(Arc<Queue>, Counts)>> {
        let mut queues = Vec::new();
        for id in ids {
            queues.extend(tx.find_queue_by_id(id)?.filter(|queue| self.serves(tx, queue)));
        }
        if queues.len() <= ROWS_PER_LOOKUP.max(self.timetable.len().max(self.shortlist.len()) / ROWS_PER_LOOKUP) {
            return queues.into_iter().map(|queue| Ok((Arc::clone(&queue), tx.peek_counts(queue.id)?))).collect();
        }
        let all = tx.counts_in(Band::FIRST..=Band::Running)?;
        Ok(queues
            .into_iter()
            .map(|queue| (Arc::clone(&queue), all.get(&queue.id).copied().unwrap_or_default()))
            .collect())
    }

    fn candidates(&mut self, tx: &Tx) -> Result<(Vec<Candidate>, Choices)> {
        let (candidates, choices, with_work) = self.examine(tx, self.queues_to_visit(tx)?)?;
        if !self.until.is_drain() {
            self.put_empty_queues_to_sleep(tx, &with_work)?;
        }
        Ok((candidates, choices))
    }

    /// Also returns the queues that have work, whether or not it may start now.
    fn examine(
        &mut self,
        tx: &Tx,
        queues: Vec<(Arc<Queue>, Counts)>,
    ) -> Result<(Vec<Candidate>, Choices, HashSet<QueueId>)> {
        let mut choices = Choices {
            busy: Vec::new(),
            claimed: Vec::new(),
            ahead: Vec::new(),
            warnings: Vec::new(),
            next_chance: self.timetable.next_due(tx.now).unwrap_or(Timestamp::MAX),
            outstanding: self.delayed.outside(queues.iter().map(|(queue, _)| &queue.id)),
        };
        let mut candidates = Vec::new();
        let mut with_work = HashSet::new();
        for (queue, counts) in queues.into_iter().filter(|(_, counts)| counts.heads() > 0) {
            let id = queue.id;
            // A pause and a crash are each about one message, which only the lock keeps from going away.
            let needs_lock = counts.of(Band::Recovered) > 0 || tx.peek_state(id)?.paused_on.is_some();
            if needs_lock && !tx.try_lock(id)? {
                with_work.insert(id);
                choices.outstanding += counts.open();
                choices.busy.push(queue);
                continue;
            }
            let state = tx.peek_state(id)?;
            let QueueState { paused_on, paced_until, .. } = state;
            if let Some(first) = paused_on
                && (self.tried.contains(&first) || incidents::halted_on(tx, &queue)?.is_some())
            {
                continue;
            }
            if self.missing_files.passes_by(&self.me, &queue, &mut choices.warnings) {
                choices.look_again_at(Some(tx.now + missing_files::LOOK_AGAIN), tx.now);
                continue;
            }
            let next_due = if counts.of(Band::Scheduled) > 0 { tx.peek_next_due(id)? } else { None };
            choices.look_again_at(next_due, tx.now);
            if let Some(first) = paused_on {
                choices.look_again_at(tx.message(first)?.slot.due, tx.now);
            }
            let is_due = counts.in_state(State::Ready) > 0 || next_due.is_some_and(|due| due <= tx.now);
            choices.look_again_at(state.outage().map(|outage| outage.next_probe), tx.now);
            let may_probe = |outage: &Outage| outage.is_probe_due(tx.now) && counts.running() == 0;
            let may_start = (is_due && state.outage().is_none_or(may_probe)) || paused_on.is_some();
            let is_paced = paced_until > Some(tx.now) && next_due <= paced_until;
            let has_work = may_start || is_paced || counts.running() > 0;
            if has_work {
                with_work.insert(id);
            }
            if has_work || self.waits_for_later(&queue, &state, tx.now) {
                choices.outstanding += counts.open();
            }
            if may_start {
                let sleep =
                    if self.until.is_drain() || paused_on.is_some() { Span::ZERO } else { queue.settings.sleep() };
                match self.pace(id).delayed_until(&queue.settings, sleep, tx.now) {
                    None => {
                        let mut candidate =
                            Candidate { queue, counts, is_paused: paused_on.is_some(), recovered: None };
                        candidate.refresh_recovered(tx)?;
                        candidates.push(candidate);
                    }
                    later => choices.look_again_at(later, tx.now),
                }
            }
        }
        Ok((candidates, choices, with_work))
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
