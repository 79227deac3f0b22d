//! Finds messages by filter, in id order, by merging the bands that can hold a match.

use std::collections::{BinaryHeap, VecDeque};

use super::{
    backend::{BandPage, LaneSearch},
    tx::Tx,
};
use crate::model::{Band, Filter, Message, MessageId, QueueId, Result, Slot, State, Walk};

/// Bounds the messages that a search holds in memory, over all its bands.
const MAX_READ_AHEAD: usize = 20_000;

/// The place that a search has reached in one band.
struct Cursor {
    queue: QueueId,
    band: Band,
    /// What is left to read.
    walk: Walk,
    /// The size of the next page. It grows with use, so that a thousand queues cost one row each until they
    /// are needed.
    limit: usize,
    read_ahead: VecDeque<Message>,
}

/// Goes through the messages that may match a filter, by rising or falling id.
pub struct Search<'a> {
    tx: &'a Tx<'a>,
    filter: &'a Filter,
    /// Leaves each message's header blank, which saves reading the pages that its payload lies in.
    slots_only: bool,
    cursors: Vec<Cursor>,
    /// The rank of the next message of each cursor that has any left, with the cursor's index. The highest is next.
    next_ranks: BinaryHeap<(i64, usize)>,
}

fn without_headers(slots: Vec<Slot>) -> Vec<Message> {
    slots.into_iter().map(|slot| Message { slot, ..Message::default() }).collect()
}

impl Search<'_> {
    fn read_page(&self, cursor: &Cursor) -> Result<Vec<Message>> {
        let Cursor { queue, band, limit, .. } = *cursor;
        let tx = self.tx;
        match (cursor.walk, &self.filter.key) {
            (Walk::After(after), Some(key)) => {
                tx.messages_of(&tx.lane_members(queue, &[LaneSearch { key, band, after, limit }])?.concat())
            }
            (Walk::After(after), None) => {
                let page = BandPage { queue, band, after, limit };
                if self.slots_only { tx.slots_in(page).map(without_headers) } else { tx.messages_in(page) }
            }
            // The index of keys leads forwards only, so on the way back each header is looked at.
            (Walk::Before(before), _) => {
                let slots = tx.slots_before(queue, band, before, limit)?;
                if self.slots_only { Ok(without_headers(slots)) } else { tx.messages_of(&slots) }
            }
        }
    }

    /// Makes sure that the cursor's next message has been read, and is on the heap.
    fn advance(&mut self, index: usize) -> Result<()> {
        if self.cursors[index].read_ahead.is_empty() {
            let largest_page = (MAX_READ_AHEAD / self.cursors.len()).clamp(1, 256);
            let messages = self.read_page(&self.cursors[index])?;
            let cursor = &mut self.cursors[index];
            if let Some(last) = messages.last() {
                cursor.walk = cursor.walk.past(last.id());
            }
            cursor.limit = (cursor.limit * 4).min(largest_page);
            cursor.read_ahead = messages.into();
        }
        let cursor = &self.cursors[index];
        let Some(next) = cursor.read_ahead.front() else { return Ok(()) };
        let package = self.filter.package;
        // A package has the number of its first message, and within one queue nothing comes between its messages.
        let (rank, is_past_package) = match cursor.walk {
            Walk::After(_) => (-next.id().0, package.is_some() && next.header.package != package),
            Walk::Before(_) => (next.id().0, package.is_some_and(|first| next.id() < first)),
        };
        if !is_past_package {
            self.next_ranks.push((rank, index));
        }
        Ok(())
    }

    /// The next message in one of the bands searched. [`Self::matches`] says whether it is wanted.
    pub fn next_candidate(&mut self) -> Result<Option<Message>> {
        let Some((_, index)) = self.next_ranks.pop() else { return Ok(None) };
        let message = self.cursors[index].read_ahead.pop_front();
        self.advance(index)?;
        Ok(message)
    }

    pub fn matches(&self, candidate: &Message) -> Result<bool> {
        self.tx.matches(self.filter, candidate)
    }
}

impl<'a> Tx<'a> {
    /// Whether a message in one of the filter's queues meets its other conditions. The cheapest come first.
    pub fn matches(&self, filter: &Filter, message: &Message) -> Result<bool> {
        if !filter.admits_message(message, self.now) {
            return Ok(false);
        }
        if filter.needs_error() && !self.error(&message.slot)?.is_some_and(|error| filter.admits_error(&error)) {
            return Ok(false);
        }
        if filter.needs_payload() {
            let found = self.deliveries_of(&[message.slot], usize::MAX)?.pop();
            if !found.is_some_and(|delivery| filter.admits_payload(&delivery.payload)) {
                return Ok(false);
            }
        }
        Ok(filter.log_grep.is_none() || self.any_output(&message.slot, |output| filter.admits_output(output))?)
    }

    /// Starts a search among the messages with ids above `after`. Messages must not change while it lasts.
    pub fn search(&'a self, filter: &'a Filter, after: MessageId) -> Result<Search<'a>> {
        self.search_along(filter, Walk::After(after))
    }

    /// The same in either direction.
    pub fn search_along(&'a self, filter: &'a Filter, walk: Walk) -> Result<Search<'a>> {
        self.start_search(filter, walk, false)
    }

    /// The same for a caller that needs no headers. They are read only if the filter needs them.
    pub fn search_slots(&'a self, filter: &'a Filter, walk: Walk) -> Result<Search<'a>> {
        self.start_search(filter, walk, !filter.needs_header())
    }

    fn start_search(&'a self, filter: &'a Filter, walk: Walk, slots_only: bool) -> Result<Search<'a>> {
        let walk = match (walk, filter.package.max(filter.run)) {
            (Walk::After(after), Some(first)) => Walk::After(after.max(first.just_before())),
            _ => walk,
        };
        let mut search = Search { tx: self, filter, slots_only, cursors: Vec::new(), next_ranks: BinaryHeap::new() };
        for (queue, band, _) in self.bands_for(filter)? {
            search.cursors.push(Cursor { queue, band, walk, limit: 1, read_ahead: VecDeque::new() });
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
