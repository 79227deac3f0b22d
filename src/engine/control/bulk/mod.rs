//! Applies an operation to any number of messages, in batches that are short enough not to keep other writers waiting.
//!
//! A [`Plan`] fixes the selection and makes every refusal before anything changes. Each message then changes whole
//! or not at all.

mod parking;
mod plan;
mod prerequisites;

use std::{
    ops::{ControlFlow, RangeInclusive},
    time::{Duration, Instant},
};

pub use parking::{is_any_abandoned, release_abandoned};
pub use plan::{Choice, Plan};

use self::plan::Target;
use super::{
    operator::{Operation, Summary},
    requeue::Progress,
};
use crate::{
    engine::cascade,
    model::{Band, Error, Message, MessageId, Result},
    store::{Scope, Store, Tx},
};

/// Up to this many messages change in one transaction, and so all or none.
const FIRST_BATCH: usize = 1000;
/// How long a later batch should hold the write lock.
const BATCH_TIME: Duration = Duration::from_millis(50);

pub struct Outcome {
    pub summary: Summary,
    /// Selected messages that had moved on by the time of their batch, and were left alone.
    pub skipped: Vec<MessageId>,
    pub unfinished: Option<Unfinished>,
}

pub struct Unfinished {
    /// `None` if it was asked to stop.
    pub error: Option<Error>,
    pub left: usize,
    /// Within these ids, the same selection finds the rest and nothing that has been changed.
    pub ids: RangeInclusive<MessageId>,
}

impl Plan {
    pub fn is_one_batch(&self) -> bool {
        self.targets.len() <= FIRST_BATCH
    }

    /// Those of [`Self::dependents`] that have been cancelled by now. One that is gone has been pruned since.
    pub fn cancelled_dependents(&self, tx: &Tx) -> Result<Vec<MessageId>> {
        let mut cancelled = Vec::new();
        for ids in self.dependents.chunks(FIRST_BATCH) {
            let mut spared = tx.find_messages(ids)?;
            spared.retain(|message| message.slot.band != Band::Cancelled);
            cancelled.extend(ids.iter().filter(|id| spared.binary_search_by_key(*id, Message::id).is_err()));
        }
        Ok(cancelled)
    }

    /// What [`Self::carry_out`] would do.
    pub fn forecast(&self) -> Summary {
        let mut changed: Vec<_> = self.targets.iter().map(|target| target.id).collect();
        changed.sort_unstable();
        Summary { changed, unchanged: self.unchanged.clone(), ..Summary::default() }
    }

    /// `between_batches` is told how many messages have been dealt with, out of how many.
    pub fn carry_out(
        &self,
        store: &Store,
        mut between_batches: impl FnMut(usize, usize) -> ControlFlow<()>,
    ) -> Result<Outcome> {
        let summary = Summary { unchanged: self.unchanged.clone(), ..Summary::default() };
        let mut outcome = Outcome { summary, skipped: Vec::new(), unfinished: None };
        let mut rest = self.targets.as_slice();
        let mut size = FIRST_BATCH;
        while !rest.is_empty() {
            let (batch, later) = rest.split_at(self.batch_length(rest, size));
            let started = Instant::now();
            let scope = Scope::queues(batch.iter().map(|target| target.queue));
            match store.write(scope, |tx| self.apply(tx, batch, later, &outcome.summary)) {
                Ok((summary, skipped)) => {
                    outcome.summary.add(summary);
                    outcome.skipped.extend(skipped);
                }
                Err(error) if rest.len() == self.targets.len() => return Err(error),
                Err(error) => {
                    outcome.unfinished = Some(unfinished(rest, Some(error)));
                    break;
                }
            }
            rest = later;
            size = next_size(size, started.elapsed());
            // The next batch may hold dependents of this one. After the last, others can finish what is left.
            if let Err(error) = cascade::finish_all(store) {
                outcome.unfinished = (!rest.is_empty()).then(|| unfinished(rest, Some(error)));
                break;
            }
            if !rest.is_empty() && between_batches(self.targets.len() - rest.len(), self.targets.len()).is_break() {
                outcome.unfinished = Some(unfinished(rest, None));
                break;
            }
            store.yield_to_writers();
        }
        outcome.summary.changed.sort_unstable();
        Ok(outcome)
    }

    /// About `size`, and more where that would split a package that is copied whole.
    fn batch_length(&self, rest: &[Target], size: usize) -> usize {
        let mut length = size.min(rest.len());
        let mut index = 0;
        while index < length {
            if let Some(members) = rest[index].package.and_then(|number| self.packages.get(&number))
                && let Some(last) = members.last()
            {
                length = length.max(rest.partition_point(|target| target.id <= *last));
            }
            index += 1;
        }
        length
    }

    /// Returns what changed, and what was skipped.
    fn apply(
        &self,
        tx: &Tx,
        batch: &[Target],
        later: &[Target],
        earlier: &Summary,
    ) -> Result<(Summary, Vec<MessageId>)> {
        if self.is_one_batch() {
            // A message may have joined a lane, or come to wait for one of these, since the plan was made.
            self.refuse_overtaking(tx)?;
            self.refuse_cancelling_dependents(tx)?;
        }
        let ids: Vec<_> = batch.iter().map(|target| target.id).collect();
        let mut messages = tx.find_messages(&ids)?;
        messages.retain(|message| self.still_applies(&message.slot));
        messages.sort_unstable_by_key(Message::id);
        let skipped = ids.into_iter().filter(|id| messages.binary_search_by_key(id, Message::id).is_err()).collect();

        let progress =
            Progress { originals: &earlier.changed, copies: &earlier.copies, packages: Some(&self.packages) };
        let apply = || self.operation.apply_to(tx, &messages, progress);
        let summary = match self.operation {
            Operation::Requeue { .. } if !later.is_empty() => parking::around(tx, &messages, later, apply)?,
            _ => apply()?,
        };
        Ok((summary, skipped))
    }
}

fn next_size(size: usize, took: Duration) -> usize {
    let factor = BATCH_TIME.div_duration_f64(took).clamp(0.25, 1.5);
    // The cost of a message can jump from one batch to the next, so the size stays well below what would fit.
    ((size as f64 * factor) as usize).clamp(200, 3000)
}

fn unfinished(rest: &[Target], error: Option<Error>) -> Unfinished {
    let ids = || rest.iter().map(|target| target.id);
    Unfinished { error, left: rest.len(), ids: ids().min().unwrap_or_default()..=ids().max().unwrap_or_default() }
}
