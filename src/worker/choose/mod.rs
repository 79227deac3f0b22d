//! Decides which queues get the free threads, and claims a batch for each.
//!
//! It looks without locks, and locks only a queue that it claims from. The claim then goes by what is true.

mod candidates;
#[cfg(test)]
mod tests;

use std::{
    collections::{HashMap, HashSet},
    sync::Arc,
};

use super::{
    active::{ActiveBatch, BatchTiming},
    ahead,
    candidate::{Candidate, Capacity},
    choices::{Choices, Claimed},
    contention::Contention,
    isolation::Isolation,
    missing_files::MissingFiles,
    options::Until,
    pace::Pace,
    shortlist::Shortlist,
    timetable::{Delayed, Timetable},
};
use crate::{
    engine::claim::{self, ClaimRequest},
    model::{BatchSize, Counts, Holder, MessageId, Queue, QueueId, Result, Worker},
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
}
