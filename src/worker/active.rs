//! A batch that a thread is working on, as the loop sees it.

use std::{
    sync::Arc,
    time::{Duration, Instant},
};

use super::pool::Started;
use crate::{
    engine::claim::Batch,
    handler::SharedBatch,
    model::{Attempt, BatchSize, Claim, Queue, Verdict},
};

/// Results wait this long for others to share their commit.
const GATHER: Duration = Duration::from_millis(20);
/// With `--batch auto`, what has not started after this long goes back.
const AUTO_BATCH_TIME: Duration = Duration::from_millis(100);
/// A message that a crash interrupted gets the worker to itself for this long. A message that
/// kills workers usually does so at once, and is then plainly the cause.
const QUARANTINE: Duration = Duration::from_secs(1);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Isolation {
    None,
    Until(Instant),
    /// It has been through two crashes, so nothing else starts until it ends.
    Throughout,
}

impl Isolation {
    pub fn of(batch: &Batch, queue: &Queue) -> Self {
        match batch.deliveries.first().map(|first| &first.message.slot) {
            Some(slot) if slot.crashes.is_some() && !queue.is_notices() => {
                match slot.attempts - slot.failures.min(slot.attempts) {
                    0..=2 => Self::Until(Instant::now() + QUARANTINE),
                    _ => Self::Throughout,
                }
            }
            _ => Self::None,
        }
    }
}

/// How a batch went, for sizing the next.
pub struct Ending {
    pub ran: usize,
    pub took: Duration,
    pub failed_at_start: bool,
}

pub struct Active {
    pub claim: Claim,
    pub queue: Arc<Queue>,
    pub shared: Arc<SharedBatch>,
    pub isolation: Isolation,
    /// Finished, and not yet committed.
    pub results: Vec<Attempt>,
    thread: Started,
    began: Instant,
    ran: usize,
    record_by: Option<Instant>,
    recall_at: Option<Instant>,
    over: bool,
    ending_taken: bool,
}

impl Active {
    pub fn new(claim: Claim, queue: Arc<Queue>, size: usize, isolation: Isolation, thread: Started) -> Self {
        let began = Instant::now();
        Self {
            recall_at: (size > 1 && queue.settings.batch() == BatchSize::Auto).then_some(began + AUTO_BATCH_TIME),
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
            ending_taken: false,
        }
    }

    /// Takes in what the thread has finished, and returns its warnings.
    pub fn collect(&mut self, now: Instant) -> Vec<String> {
        if self.recall_at.take_if(|at| *at <= now).is_some() {
            self.shared.recall();
        }
        // Results that are gathering stay in the shared, where they do not wake the loop one by one.
        let collected = self.shared.collect(self.record_by.is_some_and(|by| by <= now));
        if collected.has_more || !collected.attempts.is_empty() {
            self.record_by.get_or_insert(now + GATHER);
        }
        self.ran += collected.attempts.iter().filter(|attempt| attempt.outcome.verdict != Verdict::Unstarted).count();
        self.results.extend(collected.attempts);
        self.over = collected.over;
        if self.over {
            (self.record_by, self.recall_at) = (Some(now), None);
        }
        collected.warnings
    }

    /// Gives the batch's ending, once.
    pub fn take_ending(&mut self) -> Option<Ending> {
        let is_new = self.over && !std::mem::replace(&mut self.ending_taken, true);
        is_new.then(|| Ending {
            ran: self.ran,
            took: self.began.elapsed(),
            failed_at_start: self.thread.failed_at_start(),
        })
    }

    pub fn needs_recording(&self, now: Instant) -> bool {
        self.record_by.is_some_and(|by| by <= now)
    }

    /// Hands over the results that have just been committed.
    pub fn recorded(&mut self) -> Vec<Attempt> {
        if self.has_results() {
            self.record_by = None;
        }
        std::mem::take(&mut self.results)
    }

    pub fn has_results(&self) -> bool {
        !self.results.is_empty()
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
