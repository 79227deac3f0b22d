//! Caches lanes, counts, queue states and claims. Each is read once in a transaction, changed in memory,
//! and written only if it ends up different.

use std::collections::{BTreeMap, BTreeSet};

use foldhash::HashMap;

use super::Buffer;
use crate::{
    model::{Band, Claim, ClaimId, Counts, Lane, QueueId, QueueState, Result},
    store::backend::Changes,
};

/// Bounds the memory of a transaction that touches very many lanes.
const MAX_LANES: usize = 20_000;

struct Cached<T> {
    stored: T,
    current: T,
}

impl<T: Clone + PartialEq> Cached<T> {
    fn new(stored: T) -> Self {
        Self { current: stored.clone(), stored }
    }

    /// The value to write, if it has changed since it was last written.
    fn take_change(&mut self) -> Option<T> {
        if self.current == self.stored {
            return None;
        }
        self.stored = self.current.clone();
        Some(self.current.clone())
    }
}

#[derive(Default)]
struct CachedCounts {
    /// `None` until someone asks, since adding to a count does not need its value.
    stored: Option<Counts>,
    change: Counts,
}

#[derive(Default)]
pub struct Claims {
    pub by_id: BTreeMap<ClaimId, Claim>,
    /// The thread number of each claim that a worker holds, in rising order, for each queue that has such claims.
    pub busy_threads: BTreeMap<QueueId, Vec<u32>>,
}

impl Claims {
    fn new(all: Vec<Claim>) -> Self {
        let mut busy_threads = BTreeMap::<_, Vec<_>>::new();
        for claim in all.iter().filter(|claim| claim.is_by_worker()) {
            busy_threads.entry(claim.queue).or_default().push(claim.thread);
        }
        busy_threads.values_mut().for_each(|threads| threads.sort_unstable());
        Self { by_id: all.into_iter().map(|claim| (claim.id, claim)).collect(), busy_threads }
    }

    fn set(&mut self, id: ClaimId, new: Option<Claim>) {
        if let Some(old) = self.by_id.remove(&id).filter(Claim::is_by_worker) {
            let threads = self.busy_threads.entry(old.queue).or_default();
            if let Ok(place) = threads.binary_search(&old.thread) {
                threads.remove(place);
            }
            if threads.is_empty() {
                self.busy_threads.remove(&old.queue);
            }
        }
        if let Some(claim) = new {
            self.by_id.insert(id, claim);
            if claim.is_by_worker() {
                let threads = self.busy_threads.entry(claim.queue).or_default();
                threads.insert(threads.partition_point(|thread| *thread < claim.thread), claim.thread);
            }
        }
    }
}

#[derive(Default)]
pub(super) struct CachedSummaries {
    lanes: HashMap<QueueId, HashMap<String, Cached<Option<Lane>>>>,
    lane_count: usize,
    counts: HashMap<QueueId, CachedCounts>,
    states: HashMap<QueueId, Cached<QueueState>>,
    /// All claims, once they have been read.
    claims: Option<Claims>,
    changed_claims: BTreeSet<ClaimId>,
    /// Spares a look through the rest when nothing has changed.
    is_dirty: bool,
}

impl CachedSummaries {
    /// Moves what has to be written into `changes`, and returns whether there was anything.
    pub fn take_changes(&mut self, changes: &mut Changes) -> bool {
        if !self.is_dirty {
            return false;
        }
        self.is_dirty = false;
        for (queue, lanes) in &mut self.lanes {
            let changed = lanes.iter_mut().filter_map(|(key, lane)| Some((key, lane.take_change()?)));
            changes.lanes.extend(changed.map(|(key, lane)| (*queue, key.clone(), lane)));
        }
        for (queue, counts) in self.counts.iter_mut().filter(|(_, counts)| counts.change != Counts::default()) {
            let change = std::mem::take(&mut counts.change);
            counts.stored = counts.stored.map(|stored| stored.plus(change));
            changes.counts.push((*queue, change));
        }
        changes.states.extend(self.states.iter_mut().filter_map(|(queue, state)| Some((*queue, state.take_change()?))));
        for id in std::mem::take(&mut self.changed_claims) {
            match self.claims.as_ref().and_then(|claims| claims.by_id.get(&id)) {
                Some(claim) => changes.saved_claims.push(*claim),
                None => changes.removed_claims.push(id),
            }
        }
        true
    }

    pub fn forget_claims(&mut self) {
        self.claims = None;
    }

    fn lane(&mut self, queue: QueueId, key: &str) -> Option<&mut Option<Lane>> {
        Some(&mut self.lanes.get_mut(&queue)?.get_mut(key)?.current)
    }
}

impl Buffer<'_> {
    /// Reads those of the lanes that are not cached yet, with one request.
    pub fn load_lanes(&self, queue: QueueId, keys: &[&str]) -> Result<()> {
        self.lock(queue)?;
        if self.summaries.borrow().lane_count >= MAX_LANES {
            self.summaries()?;
            let mut cache = self.summaries.borrow_mut();
            cache.lanes.clear();
            cache.lane_count = 0;
        }
        let mut cache = self.summaries.borrow_mut();
        let mut missing: Vec<_> = keys.iter().copied().filter(|key| cache.lane(queue, key).is_none()).collect();
        missing.sort_unstable();
        missing.dedup();
        if missing.is_empty() {
            return Ok(());
        }
        let found = self.backend.lanes(queue, &missing)?;
        cache.lane_count += missing.len();
        let loaded = missing.into_iter().zip(found).map(|(key, lane)| (key.to_owned(), Cached::new(lane)));
        cache.lanes.entry(queue).or_default().extend(loaded);
        Ok(())
    }

    pub fn lane(&self, queue: QueueId, key: &str) -> Result<Option<Lane>> {
        loop {
            if let Some(lane) = self.summaries.borrow_mut().lane(queue, key) {
                return Ok(*lane);
            }
            self.load_lanes(queue, &[key])?;
        }
    }

    pub fn set_lane(&self, queue: QueueId, key: &str, new: Option<Lane>) -> Result<()> {
        loop {
            let mut cache = self.summaries.borrow_mut();
            if let Some(lane) = cache.lane(queue, key) {
                *lane = new;
                cache.is_dirty = true;
                return Ok(());
            }
            drop(cache);
            self.load_lanes(queue, &[key])?;
        }
    }

    pub(super) fn count(&self, queue: QueueId, changes: &[(Band, i64)]) -> Result<()> {
        self.lock(queue)?;
        self.has_changed_messages.set(true);
        let mut cache = self.summaries.borrow_mut();
        cache.is_dirty = true;
        let counts = cache.counts.entry(queue).or_default();
        for (band, change) in changes {
            counts.change.add(*band, *change);
        }
        Ok(())
    }

    pub fn counts(&self, queue: QueueId) -> Result<Counts> {
        self.lock(queue)?;
        let mut cache = self.summaries.borrow_mut();
        let counts = cache.counts.entry(queue).or_default();
        let stored = match counts.stored {
            Some(stored) => stored,
            None => self.backend.counts(Some(queue), Band::FIRST..=Band::Cancelled)?.remove(&queue).unwrap_or_default(),
        };
        counts.stored = Some(stored);
        Ok(stored.plus(counts.change))
    }

    /// Reads or changes a queue's state.
    pub fn with_state<T>(&self, queue: QueueId, change: impl FnOnce(&mut QueueState) -> T) -> Result<T> {
        self.lock(queue)?;
        let cache = &mut *self.summaries.borrow_mut();
        let state = match cache.states.entry(queue) {
            std::collections::hash_map::Entry::Occupied(cached) => cached.into_mut(),
            std::collections::hash_map::Entry::Vacant(new) => new.insert(Cached::new(self.backend.state(queue)?)),
        };
        let result = change(&mut state.current);
        cache.is_dirty = cache.is_dirty || state.current != state.stored;
        Ok(result)
    }

    pub fn with_claims<T>(&self, read: impl FnOnce(&Claims) -> T) -> Result<T> {
        let mut cache = self.summaries.borrow_mut();
        let claims = match &mut cache.claims {
            Some(claims) => claims,
            unread => unread.insert(Claims::new(self.backend.claims()?)),
        };
        Ok(read(claims))
    }

    /// `None` removes the claim with that id.
    pub fn set_claim(&self, queue: QueueId, id: ClaimId, new: Option<Claim>) -> Result<()> {
        self.lock(queue)?;
        self.with_claims(|_| ())?;
        let cache = &mut *self.summaries.borrow_mut();
        cache.claims.get_or_insert_default().set(id, new);
        cache.changed_claims.insert(id);
        cache.is_dirty = true;
        Ok(())
    }
}
