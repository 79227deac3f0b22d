//! Finds messages by filter, in id order, by merging the bands that can hold a match.

use std::{
    cmp::Reverse,
    collections::{BinaryHeap, VecDeque},
};

use super::{
    backend::{BandPage, LaneSearch},
    tx::Tx,
};
use crate::model::{Band, Filter, Message, MessageId, QueueId, Result, State};

/// Bounds the messages that a search holds in memory, over all its bands.
const MAX_READ_AHEAD: usize = 20_000;

/// The place that a search has reached in one band.
struct Cursor {
    /// The page to read next. Its limit grows with use, so that a thousand queues cost one row each
    /// until they are needed.
    page: BandPage,
    read_ahead: VecDeque<Message>,
}

/// Goes through the messages that may match a filter, in id order.
pub struct Search<'a> {
    tx: &'a Tx<'a>,
    filter: &'a Filter,
    /// Leaves each message's header blank, which saves reading the pages that its payload lies in.
    slots_only: bool,
    cursors: Vec<Cursor>,
    /// The next id of each cursor that has any left, with the cursor's index.
    next_ids: BinaryHeap<Reverse<(MessageId, usize)>>,
}

impl Search<'_> {
    /// Makes sure that the cursor's next message has been read, and is on the heap.
    fn advance(&mut self, index: usize) -> Result<()> {
        let largest_page = (MAX_READ_AHEAD / self.cursors.len()).clamp(1, 256);
        let Cursor { page, read_ahead } = &mut self.cursors[index];
        if read_ahead.is_empty() {
            let messages = match &self.filter.key {
                Some(key) => {
                    let search = LaneSearch { key, band: page.band, after: page.after, limit: page.limit };
                    self.tx.messages_of(&self.tx.lane_members(page.queue, &[search])?.concat())?
                }
                None if self.slots_only => {
                    self.tx.slots_in(*page)?.into_iter().map(|slot| Message { slot, ..Message::default() }).collect()
                }
                None => self.tx.messages_in(*page)?,
            };
            page.after = messages.last().map_or(page.after, Message::id);
            page.limit = (page.limit * 4).min(largest_page);
            *read_ahead = messages.into();
        }
        // Within one queue, nothing comes between the messages of a package.
        let is_past_package = |next: &Message| self.filter.package.is_some_and(|own| next.header.package != Some(own));
        if let Some(next) = read_ahead.front().filter(|next| !is_past_package(next)) {
            self.next_ids.push(Reverse((next.id(), index)));
        }
        Ok(())
    }

    /// The next message in one of the bands searched. [`Self::matches`] says whether it is wanted.
    pub fn next_candidate(&mut self) -> Result<Option<Message>> {
        let Some(Reverse((_, index))) = self.next_ids.pop() else { return Ok(None) };
        let message = self.cursors[index].read_ahead.pop_front();
        self.advance(index)?;
        Ok(message)
    }

    pub fn matches(&self, candidate: &Message) -> Result<bool> {
        let Self { tx, filter, .. } = self;
        let header_matches = filter.admits_state(candidate.slot.state(tx.now))
            && (filter.kind.is_none() || candidate.header.kind == filter.kind)
            && filter.since.is_none_or(|since| candidate.header.enqueued_at >= since);
        match &filter.error {
            Some(text) if header_matches => {
                let error = tx.error(&candidate.slot)?;
                Ok(error.is_some_and(|error| error.to_lowercase().contains(&text.to_lowercase())))
            }
            _ => Ok(header_matches),
        }
    }
}

impl<'a> Tx<'a> {
    /// Starts a search among the messages with ids above `after`. Messages must not change while it lasts.
    pub fn search(&'a self, filter: &'a Filter, after: MessageId) -> Result<Search<'a>> {
        self.start_search(filter, after, false)
    }

    /// The same for a caller that needs no headers. They are read only if the filter needs them.
    pub fn search_slots(&'a self, filter: &'a Filter, after: MessageId) -> Result<Search<'a>> {
        self.start_search(filter, after, filter.is_by_state_alone())
    }

    fn start_search(&'a self, filter: &'a Filter, after: MessageId, slots_only: bool) -> Result<Search<'a>> {
        // A package has the number of its first message.
        let after = filter.package.map_or(after, |package| after.max(package.just_before()));
        let mut search = Search { tx: self, filter, slots_only, cursors: Vec::new(), next_ids: BinaryHeap::new() };
        for (queue, band, _) in self.bands_for(filter)? {
            let page = BandPage { queue, band, after, limit: 1 };
            search.cursors.push(Cursor { page, read_ahead: VecDeque::new() });
            search.advance(search.cursors.len() - 1)?;
        }
        Ok(search)
    }

    /// Each band that may hold matches, with its queue and its size.
    fn bands_for(&self, filter: &Filter) -> Result<Vec<(QueueId, Band, i64)>> {
        let mut bands = Vec::new();
        let counts = match filter.queues.as_deref() {
            Some(&[only]) => [(only, self.counts(only)?)].into(),
            _ => self.all_counts()?,
        };
        for (queue, counts) in counts.into_iter().filter(|(queue, _)| filter.admits_queue(*queue)) {
            for band in counts.occupied() {
                let some_are_ready = band == Band::Scheduled
                    && filter.admits_state(State::Ready)
                    && self.next_due(queue)?.is_some_and(|due| due <= self.now);
                if some_are_ready || filter.admits_state(band.state()) {
                    bands.push((queue, band, counts.of(band)));
                }
            }
        }
        Ok(bands)
    }

    /// Visits every match, in id order.
    pub fn each_match(&self, filter: &Filter, mut visit: impl FnMut(&Message)) -> Result<()> {
        let mut search = self.search(filter, MessageId::ZERO)?;
        while let Some(candidate) = search.next_candidate()? {
            if search.matches(&candidate)? {
                visit(&candidate);
            }
        }
        Ok(())
    }

    /// The match with the lowest id.
    pub fn first_match(&self, filter: &Filter) -> Result<Option<Message>> {
        let mut search = self.search(filter, MessageId::ZERO)?;
        while let Some(candidate) = search.next_candidate()? {
            if search.matches(&candidate)? {
                return Ok(Some(candidate));
            }
        }
        Ok(None)
    }

    pub fn count_matches(&self, filter: &Filter) -> Result<i64> {
        let mut count = 0;
        if !filter.is_by_state_alone() {
            self.each_match(filter, |_| count += 1)?;
            return Ok(count);
        }
        for (queue, band, size) in self.bands_for(filter)? {
            if band != Band::Scheduled {
                count += size;
                continue;
            }
            // Those that are due count as ready.
            count += match (filter.admits_state(State::Scheduled), filter.admits_state(State::Ready)) {
                (true, true) => size,
                (true, false) => size - self.count_due(queue)?,
                (false, _) => self.count_due(queue)?,
            };
        }
        Ok(count)
    }
}
