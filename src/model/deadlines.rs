//! Things in the order of the times at which they next need a look, as a worker remembers them.

use std::{collections::BTreeSet, sync::Arc};

use super::Timestamp;

/// Copies share the entries until one of them is changed.
#[derive(Clone)]
pub struct Deadlines<T> {
    entries: Arc<BTreeSet<(Timestamp, T)>>,
    /// The generation of the definitions, and the time, at the latest look.
    seen: Option<(i64, Timestamp)>,
}

impl<T> Default for Deadlines<T> {
    fn default() -> Self {
        Self { entries: Arc::default(), seen: None }
    }
}

impl<T: Ord + Clone> Deadlines<T> {
    /// Whether the definitions have changed or the clock has been set back since the last call. It must then be filled.
    pub fn is_outdated(&mut self, generation: i64, now: Timestamp) -> bool {
        self.seen.replace((generation, now)).is_none_or(|seen| seen.0 != generation || seen.1 > now)
    }

    /// The first time, if that is still to come and the entries are not outdated. It counts as a look.
    pub fn resting_until(&mut self, generation: i64, now: Timestamp) -> Option<Timestamp> {
        let seen = self.seen.as_mut().filter(|seen| seen.0 == generation && seen.1 <= now)?;
        seen.1 = now;
        Some(self.first()).filter(|first| *first > now)
    }

    pub fn fill(&mut self, entries: impl IntoIterator<Item = (Timestamp, T)>) {
        self.entries = Arc::new(entries.into_iter().collect());
    }

    /// The entries whose time has come, the earliest first.
    pub fn due(&self, now: Timestamp, limit: usize) -> Vec<(Timestamp, T)> {
        self.entries.iter().take_while(|(at, _)| *at <= now).take(limit).cloned().collect()
    }

    /// Gives an entry another time, or removes it.
    pub fn postpone(&mut self, at: Timestamp, item: T, until: Option<Timestamp>) {
        let entries = Arc::make_mut(&mut self.entries);
        let taken = entries.take(&(at, item));
        entries.extend(until.zip(taken).map(|(until, (_, item))| (until, item)));
    }

    pub fn first(&self) -> Timestamp {
        self.entries.first().map_or(Timestamp::MAX, |(at, _)| *at)
    }
}
