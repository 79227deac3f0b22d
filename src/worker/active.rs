//! A batch that a thread is working on, as the loop sees it.

use std::{
    io,
    sync::Arc,
    time::{Duration, Instant},
};

use super::{ahead, isolation::Isolation, pool::Pool};
use crate::{
    engine::claim::Batch,
    handler::{Collected, SharedBatch},
    model::{Attempt, BatchSize, Claim, Delivery, Priority, Queue, Verdict},
    sys::{Shortage, Term, clock},
};

/// Results wait this long for others to share their commit.
const GATHER: Duration = Duration::from_millis(20);
/// With `--batch auto`, what has not started after this long goes back to its queue.
const AUTO_BATCH_TIME: Duration = Duration::from_millis(100);

/// How a batch went, for sizing the next.
pub struct BatchTiming {
    /// The number of its messages that started.
    pub ran: usize,
    pub took: Duration,
    pub failed_at_start: bool,
    pub began: Instant,
    /// What the worker lacked, if that cut the batch short.
    pub shortage: Option<Shortage>,
}

impl BatchTiming {
    /// For a batch that got no thread, in a round of starts that `began` then.
    pub fn without_thread(began: Instant, shortage: Shortage) -> Self {
        Self { ran: 0, took: Duration::ZERO, failed_at_start: false, began, shortage: Some(shortage) }
    }
}

/// The batches of one claim: that in the thread's hands, and perhaps the next.
pub struct ActiveBatch {
    pub claim: Claim,
    pub queue: Arc<Queue>,
    pub shared: Arc<SharedBatch>,
    pub isolation: Isolation,
    /// Attempts that have ended and have not been committed.
    pub results: Vec<Attempt>,
    /// The next batch, which starts without waiting for a cycle.
    pub ahead: Vec<Delivery>,
    /// The priority of the next batch, if one may be claimed ahead.
    wanted_ahead: Option<Priority>,
    began: Instant,
    ran: usize,
    /// When a cycle must record the results that have come in.
    record_by: Option<Instant>,
    recall_at: Option<Instant>,
    /// Every message has a result, and the thread is free.
    over: bool,
    in_doubt: bool,
}

/// When whatever has not started of a batch goes back to its queue.
fn time_of_recall(queue: &Queue, deliveries: &[Delivery], now: Instant) -> Option<Instant> {
    if deliveries.len() == 1 {
        return None;
    }
    let first_runs =
        deliveries.iter().filter(|one| one.message.slot.attempts == 1 && one.message.slot.deferral.count == 0);
    let first_expiry = first_runs.filter_map(|one| one.message.expires_at(queue)).min();
    let until_expiry = first_expiry.map(|end| end.since(clock::now()).duration());
    let auto = (queue.settings.batch() == BatchSize::Auto).then_some(AUTO_BATCH_TIME);
    now.checked_add(auto.into_iter().chain(until_expiry).min()?)
}

impl ActiveBatch {
    /// `term` is that in which the batch was claimed.
    pub fn start(
        pool: &mut Pool,
        term: Option<Term>,
        queue: &Arc<Queue>,
        Batch { claim, mut deliveries }: Batch,
        isolation: Isolation,
    ) -> io::Result<Self> {
        let began = Instant::now();
        Ok(Self {
            recall_at: time_of_recall(queue, &deliveries, began),
            wanted_ahead: ahead::wanted_behind(queue, &deliveries),
            shared: pool.start(queue, &claim, term, &mut deliveries, None)?,
            claim,
            queue: Arc::clone(queue),
            isolation,
            results: Vec::new(),
            ahead: Vec::new(),
            began,
            ran: 0,
            record_by: None,
            over: false,
            in_doubt: false,
        })
    }

    /// Takes in what the thread has finished, and gives it its next batch. Returns its warnings, and the timing of a
    /// batch that has just ended.
    pub fn collect(&mut self, now: Instant, pool: &mut Pool, term: Option<Term>) -> (Vec<String>, Option<BatchTiming>) {
        // Results that are still gathering stay with the thread, where further ones do not wake the loop.
        let Collected { attempts, has_more, warnings, shortage, failed_at_start, over } =
            self.shared.collect(self.needs_recording(now));
        if has_more || !attempts.is_empty() {
            self.record_by.get_or_insert(now + GATHER);
        }
        self.ran += attempts.iter().filter(|attempt| attempt.outcome.verdict != Verdict::Unstarted).count();
        self.results.extend(attempts);
        if !over && self.recall_at.take_if(|at| *at <= now).is_some() {
            self.shared.recall();
        }
        if failed_at_start || self.shared.is_recalled() {
            self.hand_back_ahead(now);
        }
        if !over || self.over {
            return (warnings, None);
        }
        let timing =
            BatchTiming { ran: self.ran, took: self.began.elapsed(), failed_at_start, began: self.began, shortage };
        self.record_by = Some(now);
        if !self.start_ahead(now, pool, term) {
            self.hand_back_ahead(now);
            (self.over, self.recall_at) = (true, None);
        }
        (warnings, Some(timing))
    }

    /// Returns whether the thread has another batch.
    fn start_ahead(&mut self, now: Instant, pool: &mut Pool, term: Option<Term>) -> bool {
        self.recall_at = time_of_recall(&self.queue, &self.ahead, now);
        if self.ahead.is_empty() || self.recall_at == Some(now) {
            return false;
        }
        self.wanted_ahead = ahead::wanted_behind(&self.queue, &self.ahead);
        let Ok(shared) = pool.start(&self.queue, &self.claim, term, &mut self.ahead, Some(&self.shared)) else {
            return false;
        };
        (self.shared, self.began, self.ran) = (shared, now, 0);
        true
    }

    fn hand_back_ahead(&mut self, now: Instant) {
        self.wanted_ahead = None;
        if !self.ahead.is_empty() {
            self.results.extend(self.ahead.drain(..).map(|delivery| Attempt::unstarted(delivery.message)));
            self.record_by.get_or_insert(now + GATHER);
        }
    }

    /// The priority of the batch that it would like to have claimed ahead.
    pub fn wants_ahead(&self) -> Option<Priority> {
        self.wanted_ahead.filter(|_| self.ahead.is_empty() && !self.in_doubt)
    }

    /// Notes that the store may not have the claim as the worker knows it: a cycle that reported an error may have
    /// been committed all the same, and a server may have lost one that was confirmed.
    pub fn doubt(&mut self) {
        self.in_doubt = true;
    }

    pub fn is_in_doubt(&self) -> bool {
        self.in_doubt
    }

    pub fn needs_recording(&self, now: Instant) -> bool {
        self.record_by.is_some_and(|by| by <= now)
    }

    /// Hands over the results that have just been committed.
    pub fn take_recorded(&mut self) -> Vec<Attempt> {
        if self.has_results() {
            self.record_by = None;
        }
        std::mem::take(&mut self.results)
    }

    pub fn has_results(&self) -> bool {
        !self.results.is_empty()
    }

    pub fn has_failure(&self) -> bool {
        let is_failure =
            |verdict: &Verdict| ![Verdict::Done, Verdict::Unstarted, Verdict::Interrupted].contains(verdict);
        self.results.iter().any(|attempt| is_failure(&attempt.outcome.verdict))
    }

    pub fn is_over(&self) -> bool {
        self.over
    }

    pub fn record_by(&self) -> Option<Instant> {
        self.record_by
    }

    pub fn recall_at(&self) -> Option<Instant> {
        self.recall_at
    }
}
