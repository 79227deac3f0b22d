//! A batch that a thread is working on, as the loop sees it.

use std::{
    sync::Arc,
    time::{Duration, Instant},
};

use super::{isolation::Isolation, pool::Started};
use crate::{
    handler::SharedBatch,
    model::{Attempt, BatchSize, Claim, Delivery, Queue, Verdict},
    sys::{Shortage, clock},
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

pub struct ActiveBatch {
    pub claim: Claim,
    pub queue: Arc<Queue>,
    pub shared: Arc<SharedBatch>,
    pub isolation: Isolation,
    /// Attempts that have ended and have not been committed.
    pub results: Vec<Attempt>,
    thread: Started,
    began: Instant,
    ran: usize,
    /// When a cycle must record the results that have come in.
    record_by: Option<Instant>,
    recall_at: Option<Instant>,
    /// Every message has a result, and the thread is free.
    over: bool,
}

/// After how long whatever has not started of a batch goes back to its queue.
pub fn time_to_recall(queue: &Queue, deliveries: &[Delivery]) -> Option<Duration> {
    if deliveries.len() == 1 {
        return None;
    }
    let first_runs =
        deliveries.iter().filter(|one| one.message.slot.attempts == 1 && one.message.slot.deferral.count == 0);
    let first_expiry = first_runs.filter_map(|one| one.message.expires_at(queue)).min();
    let until_expiry = first_expiry.map(|end| end.since(clock::now()).duration());
    let auto = (queue.settings.batch() == BatchSize::Auto).then_some(AUTO_BATCH_TIME);
    auto.into_iter().chain(until_expiry).min()
}

impl ActiveBatch {
    pub fn new(
        claim: Claim,
        queue: Arc<Queue>,
        recall_after: Option<Duration>,
        isolation: Isolation,
        thread: Started,
    ) -> Self {
        let began = Instant::now();
        Self {
            recall_at: recall_after.and_then(|time| began.checked_add(time)),
            shared: Arc::clone(&thread.shared),
            claim,
            queue,
            isolation,
            results: Vec::new(),
            thread,
            began,
            ran: 0,
            record_by: None,
            over: false,
        }
    }

    /// Takes in what the thread has finished. Returns its warnings, and the batch's timing if it has just ended.
    pub fn collect(&mut self, now: Instant) -> (Vec<String>, Option<BatchTiming>) {
        if self.recall_at.is_some_and(|at| at <= now) {
            self.recall_at = None;
            self.shared.recall();
        }
        // Results that are still gathering stay with the thread, where further ones do not wake the loop.
        let collected = self.shared.collect(self.needs_recording(now));
        if collected.has_more || !collected.attempts.is_empty() {
            self.record_by.get_or_insert(now + GATHER);
        }
        self.ran += collected.attempts.iter().filter(|attempt| attempt.outcome.verdict != Verdict::Unstarted).count();
        self.results.extend(collected.attempts);
        if !collected.over || self.over {
            return (collected.warnings, None);
        }
        self.over = true;
        self.record_by = Some(now);
        self.recall_at = None;
        let timing = BatchTiming {
            ran: self.ran,
            took: self.began.elapsed(),
            failed_at_start: self.thread.failed_at_start(),
            began: self.began,
            shortage: collected.shortage,
        };
        (collected.warnings, Some(timing))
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
