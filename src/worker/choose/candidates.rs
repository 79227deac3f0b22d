//! Finds the queues that have something to start now, and when the others may.

use std::{
    collections::{BTreeMap, BTreeSet, HashSet},
    sync::Arc,
};

use super::Chooser;
use crate::{
    engine::incidents,
    inspect::drain,
    model::{Band, Counts, Outage, Queue, QueueId, QueueState, Result, Span, State, Timestamp},
    store::Tx,
    worker::{
        candidate::Candidate,
        choices::Choices,
        missing_files,
        options::Until,
        timetable::{Delayed, Timetable},
    },
};

/// Reading one queue's counts costs about as much as this many rows in a read of all counts.
const ROWS_PER_LOOKUP: usize = 8;
/// How much of an outage `--until-empty` sits out.
const OUTAGE_PATIENCE: Span = Span::seconds(60);

impl Chooser {
    /// Finds the queues that have something to start now, and what the others have.
    pub(super) fn all_candidates(&mut self, tx: &Tx) -> Result<(Vec<Candidate>, Choices)> {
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

    pub(super) fn with_counts(&self, tx: &Tx, ids: BTreeSet<QueueId>) -> Result<Vec<(Arc<Queue>, Counts)>> {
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
    pub(super) fn examine(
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
