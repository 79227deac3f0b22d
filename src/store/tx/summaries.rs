//! Lanes, counts, queue states and claims.

use std::{collections::BTreeMap, ops::RangeInclusive};

use super::Tx;
use crate::{
    model::{Band, Claim, ClaimId, Counts, Lane, Queue, QueueId, QueueState, Result},
    store::backend::{LaneCensus, ScheduledQueue},
};

impl Tx<'_> {
    /// `None` if the lane has no members.
    pub fn lane(&self, queue: QueueId, key: &str) -> Result<Option<Lane>> {
        self.buffer.lane(queue, key)
    }

    pub fn set_lane(&self, queue: QueueId, key: &str, lane: Option<Lane>) -> Result<()> {
        self.buffer.set_lane(queue, key, lane)
    }

    /// Reads with one request what [`Self::lane`] is about to be asked. This changes no answer.
    pub fn prefetch_lanes(&self, queue: QueueId, keys: &[&str]) -> Result<()> {
        self.buffer.load_lanes(queue, keys)
    }

    /// A queue's lanes in key order, from the first or from beyond a key.
    pub fn lanes_after(&self, queue: QueueId, after: Option<&str>, limit: usize) -> Result<Vec<(String, Lane)>> {
        self.buffer.lock(queue)?;
        self.buffer.summaries()?.lanes_after(queue, after, limit)
    }

    /// Visits each lane that has a record or a member. This reads all of the queue's unfinished messages.
    pub fn census(&self, queue: &Queue, mut visit: impl FnMut(LaneCensus)) -> Result<()> {
        self.buffer.records_of(queue.id)?;
        self.buffer.summaries()?.census(queue.id, queue.settings.order(), &mut visit)
    }

    pub fn counts(&self, queue: QueueId) -> Result<Counts> {
        self.buffer.counts(queue)
    }

    /// A queue's counts without its lock, so they may be out of date at once.
    pub fn peek_counts(&self, queue: QueueId) -> Result<Counts> {
        if self.buffer.is_locked(queue) {
            return self.counts(queue);
        }
        let mut found = self.buffer.summaries()?.counts(Some(queue), Band::FIRST..=Band::Cancelled)?;
        Ok(found.remove(&queue).unwrap_or_default())
    }

    /// The same for its state.
    pub fn peek_state(&self, queue: QueueId) -> Result<QueueState> {
        if self.buffer.is_locked(queue) { self.state(queue) } else { self.buffer.summaries()?.state(queue) }
    }

    /// The same for a claim.
    pub fn peek_claim(&self, id: ClaimId) -> Result<Option<Claim>> {
        self.buffer.with_claims(|claims| claims.by_id.get(&id).copied())
    }

    /// The counts of these bands alone, for each queue that has messages there. It locks none of them.
    pub fn counts_in(&self, bands: RangeInclusive<Band>) -> Result<BTreeMap<QueueId, Counts>> {
        self.buffer.summaries()?.counts(None, bands)
    }

    /// The counts of each queue that has any messages.
    pub fn all_counts(&self) -> Result<BTreeMap<QueueId, Counts>> {
        self.counts_in(Band::FIRST..=Band::Cancelled)
    }

    /// The counts of the unfinished messages, for each queue that has any.
    pub fn unfinished_counts(&self) -> Result<BTreeMap<QueueId, Counts>> {
        self.counts_in(Band::FIRST..=Band::DeadLetter)
    }

    /// Whether any queue has a failed message. It locks none of them.
    pub fn has_failures(&self) -> Result<bool> {
        Ok(!self.counts_in(Band::Held..=Band::DeadLetter)?.is_empty())
    }

    /// Each queue that has scheduled messages. It locks none of them.
    pub fn scheduled_queues(&self) -> Result<Vec<ScheduledQueue>> {
        self.buffer.band(Band::Scheduled)?;
        self.buffer.summaries()?.scheduled_queues()
    }

    pub fn state(&self, queue: QueueId) -> Result<QueueState> {
        self.buffer.with_state(queue, |state| state.clone())
    }

    pub fn update_state(&self, queue: QueueId, change: impl FnOnce(&mut QueueState)) -> Result<()> {
        self.buffer.with_state(queue, change)
    }

    pub fn claims(&self) -> Result<Vec<Claim>> {
        self.buffer.with_claims(|claims| claims.by_id.values().copied().collect())
    }

    /// The number of a queue's claims that workers hold, each of which is one busy thread.
    pub fn busy_threads(&self, queue: QueueId) -> Result<usize> {
        self.buffer.with_claims(|claims| claims.busy_threads.get(&queue).map_or(0, Vec::len))
    }

    /// The lowest thread number that no worker's claim in the queue has.
    pub fn free_thread(&self, queue: QueueId) -> Result<u32> {
        self.buffer.with_claims(|claims| {
            let busy = claims.busy_threads.get(&queue).map_or(&[][..], Vec::as_slice);
            (1..).find(|thread| busy.binary_search(thread).is_err()).unwrap_or_default()
        })
    }

    /// The same, for each queue that has any.
    pub fn all_busy_threads(&self) -> Result<Vec<(QueueId, usize)>> {
        self.buffer.with_claims(|claims| claims.busy_threads.iter().map(|(queue, busy)| (*queue, busy.len())).collect())
    }

    /// Locks the claim's queue, so that the answer stays true.
    pub fn find_claim(&self, id: ClaimId) -> Result<Option<Claim>> {
        loop {
            let Some(claim) = self.peek_claim(id)? else { return Ok(None) };
            let is_newly_locked = self.buffer.lock(claim.queue)?;
            if !is_newly_locked {
                return Ok(Some(claim));
            }
        }
    }

    pub fn save_claim(&self, claim: Claim) -> Result<()> {
        self.buffer.set_claim(claim.queue, claim.id, Some(claim))
    }

    pub fn remove_claim(&self, claim: &Claim) -> Result<()> {
        self.buffer.set_claim(claim.queue, claim.id, None)
    }
}
