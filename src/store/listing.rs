//! Finds messages by filter, in id order, by merging the bands that can hold a match.

use std::{
    cmp::Reverse,
    collections::{BinaryHeap, VecDeque},
};

use super::{Store, Tx};
use crate::model::{Band, Message, MessageId, QueueId, Result, Slot, State, Timestamp};

#[derive(Clone, Debug, Default)]
pub struct Filter {
    /// `None` is every queue.
    pub queues: Option<Vec<QueueId>>,
    /// Empty is every state.
    pub states: Vec<State>,
    pub key: Option<String>,
    pub kind: Option<String>,
    pub package: Option<MessageId>,
    pub since: Option<Timestamp>,
    /// Text that the error contains, in any letter case.
    pub error: Option<String>,
}

/// A message with everything that a list shows of it.
#[derive(Clone, Debug, Default)]
pub struct Record {
    pub message: Message,
    pub queue: String,
    pub state: State,
    pub payload: Vec<u8>,
    pub result: Option<Vec<u8>>,
    pub error: Option<String>,
}

/// The next few matching slots of one band.
struct Source {
    queue: QueueId,
    band: Band,
    slots: VecDeque<Slot>,
    /// Grows with use, so that a thousand queues cost one row each until they are needed.
    fetch: usize,
}

/// A walk over the candidates for a filter.
struct Walk<'a> {
    tx: &'a Tx<'a>,
    filter: &'a Filter,
    sources: Vec<Source>,
    fronts: BinaryHeap<Reverse<(MessageId, usize)>>,
}

impl<'a> Walk<'a> {
    fn new(tx: &'a Tx<'a>, filter: &'a Filter, after: MessageId) -> Result<Self> {
        let mut walk = Self { tx, filter, sources: Vec::new(), fronts: BinaryHeap::new() };
        // A package's ids run on from its number.
        let after = after.max(filter.package.map_or(0, |package| package.saturating_sub(1)));
        for (queue, band, _) in tx.bands_for(filter)? {
            walk.sources.push(Source { queue, band, slots: VecDeque::new(), fetch: 1 });
            walk.refill(walk.sources.len() - 1, after)?;
        }
        Ok(walk)
    }

    fn refill(&mut self, index: usize, after: MessageId) -> Result<()> {
        let most = (20_000 / self.sources.len()).clamp(1, 256);
        let source = &mut self.sources[index];
        if source.slots.is_empty() {
            source.slots = match &self.filter.key {
                Some(key) => self.tx.first_in_lane(source.queue, key, source.band, after)?.into_iter().collect(),
                None => self.tx.slots_after(source.queue, source.band, after, source.fetch)?.into(),
            };
            source.fetch = (source.fetch * 4).min(most);
        }
        self.fronts.extend(source.slots.front().map(|slot| Reverse((slot.id, index))));
        Ok(())
    }

    /// The next candidate, and whether it matches.
    fn next(&mut self) -> Result<Option<(Message, bool)>> {
        let Some(Reverse((id, index))) = self.fronts.pop() else { return Ok(None) };
        let Some(slot) = self.sources[index].slots.pop_front() else { return Ok(None) };
        self.refill(index, id)?;
        let (message, filter) = (self.tx.complete(slot)?, self.filter);
        if filter.package.is_some() && message.header.package != filter.package {
            return Ok(None);
        }
        let contains = |error: String, text: &str| error.to_lowercase().contains(&text.to_lowercase());
        let matches = filter.admits(slot.state(self.tx.now))
            && (filter.kind.is_none() || message.header.kind == filter.kind)
            && filter.since.is_none_or(|since| message.header.enqueued_at >= since)
            && match &filter.error {
                Some(text) => self.tx.error(&slot)?.is_some_and(|error| contains(error, text)),
                None => true,
            };
        Ok(Some((message, matches)))
    }
}

impl Filter {
    fn admits(&self, state: State) -> bool {
        self.states.is_empty() || self.states.contains(&state)
    }

    fn is_by_band_alone(&self) -> bool {
        self.key.is_none()
            && self.kind.is_none()
            && self.package.is_none()
            && self.since.is_none()
            && self.error.is_none()
    }
}

impl Tx<'_> {
    /// Each band that may hold matches, with its queue and its size.
    fn bands_for(&self, filter: &Filter) -> Result<Vec<(QueueId, Band, i64)>> {
        let mut bands = Vec::new();
        for (queue, counts) in self.all_counts()? {
            if filter.queues.as_ref().is_some_and(|queues| !queues.contains(&queue)) {
                continue;
            }
            for band in counts.occupied() {
                let some_are_ready = band == Band::Scheduled
                    && filter.admits(State::Ready)
                    && self.next_due(queue)?.is_some_and(|due| due <= self.now);
                if some_are_ready || filter.admits(band.state()) {
                    bands.push((queue, band, counts.of(band)));
                }
            }
        }
        Ok(bands)
    }

    /// Visits every match, in id order. `visit` must not change messages.
    pub fn each_match(&self, filter: &Filter, mut visit: impl FnMut(&Message)) -> Result<()> {
        let mut walk = Walk::new(self, filter, 0)?;
        while let Some((message, matches)) = walk.next()? {
            if matches {
                visit(&message);
            }
        }
        Ok(())
    }

    pub fn count_matches(&self, filter: &Filter) -> Result<i64> {
        let mut count = 0;
        if !filter.is_by_band_alone() {
            self.each_match(filter, |_| count += 1)?;
            return Ok(count);
        }
        for (queue, band, size) in self.bands_for(filter)? {
            count += match (band, filter.admits(State::Scheduled), filter.admits(State::Ready)) {
                (Band::Scheduled, true, false) => size - self.count_due(queue)?,
                (Band::Scheduled, false, _) => self.count_due(queue)?,
                _ => size,
            };
        }
        Ok(count)
    }

    pub fn record_of(&self, message: Message) -> Result<Record> {
        let slot = &message.slot;
        Ok(Record {
            queue: self.queue(slot.queue)?.name.clone(),
            state: slot.state(self.now),
            payload: self.payload(slot.id)?,
            result: self.result(slot)?,
            error: self.error(slot)?,
            message,
        })
    }
}

impl Store {
    /// Hands over up to `limit` matches. Each page is read in a transaction of its own, so a slow
    /// `visit` holds nothing up.
    pub fn each_record(
        &self,
        filter: &Filter,
        limit: usize,
        mut visit: impl FnMut(Record) -> Result<()>,
    ) -> Result<()> {
        const PAGE: usize = 2000;
        const PAGE_BYTES: usize = 4 << 20;
        let (mut after, mut left) = (Some(0), limit);
        while let Some(from) = after.filter(|_| left > 0) {
            let page = self.read(|tx| {
                let (mut walk, mut page, mut bytes) = (Walk::new(tx, filter, from)?, Vec::new(), 0);
                for _ in 0..PAGE * 20 {
                    let next = walk.next()?;
                    after = next.as_ref().map(|(message, _)| message.id());
                    if let Some((message, true)) = next {
                        let record = tx.record_of(message)?;
                        bytes += record.payload.len() + record.result.as_ref().map_or(0, Vec::len);
                        page.push(record);
                    }
                    if after.is_none() || page.len() == left.min(PAGE) || bytes > PAGE_BYTES {
                        break;
                    }
                }
                Ok(page)
            })?;
            left -= page.len();
            page.into_iter().try_for_each(&mut visit)?;
        }
        Ok(())
    }
}
