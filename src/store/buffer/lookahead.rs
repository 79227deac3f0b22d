//! The next members of many lanes, read with one request before a batch is settled.
//!
//! It only saves reads: a search that it cannot answer for certain goes to the backend.

use foldhash::HashMap;

use super::Buffer;
use crate::{
    model::{Band, MessageId, QueueId, Result, Slot},
    store::backend::LaneSearch,
};

/// What one search found: the lane's first members in a band with ids above `after`, leaving none out.
struct Found {
    after: MessageId,
    ids: Vec<MessageId>,
}

#[derive(Default)]
pub(super) struct Lookahead {
    searches: HashMap<(QueueId, Band), HashMap<String, Found>>,
    /// The slots that were found, and that have not moved since.
    unmoved: HashMap<MessageId, Slot>,
}

impl Lookahead {
    pub fn note_move(&mut self, to: &Slot) {
        if !self.unmoved.is_empty() {
            self.unmoved.remove(&to.id);
            // The message may now come before what was found in that band, and its lane is not known here.
            self.searches.remove(&(to.queue, to.band));
        }
    }

    pub fn note_removal(&mut self, id: MessageId) {
        self.unmoved.remove(&id);
    }

    fn first(&self, queue: QueueId, key: &str, band: Band, after: MessageId) -> Option<Slot> {
        let found = self.searches.get(&(queue, band))?.get(key).filter(|found| found.after <= after)?;
        let start = found.ids.partition_point(|id| *id <= after);
        found.ids[start..].iter().find_map(|id| self.unmoved.get(id)).copied()
    }
}

impl Buffer<'_> {
    /// Replaces whatever was read ahead before.
    pub fn look_ahead(&self, queue: QueueId, searches: &[LaneSearch]) -> Result<()> {
        let results = self.records_of(queue)?.lane_members(queue, searches)?;
        let mut lookahead = Lookahead::default();
        lookahead.unmoved.reserve(searches.len());
        for (search, slots) in searches.iter().zip(results) {
            let found = Found { after: search.after, ids: slots.iter().map(|slot| slot.id).collect() };
            lookahead.searches.entry((queue, search.band)).or_default().insert(search.key.to_owned(), found);
            lookahead.unmoved.extend(slots.into_iter().map(|slot| (slot.id, slot)));
        }
        self.lookahead.replace(lookahead);
        Ok(())
    }

    pub fn first_in_lane(&self, queue: QueueId, key: &str, band: Band, after: MessageId) -> Result<Option<Slot>> {
        if let Some(slot) = self.lookahead.borrow().first(queue, key, band, after) {
            return Ok(Some(slot));
        }
        let found = self.records_of(queue)?.lane_members(queue, &[LaneSearch { key, band, after, limit: 1 }])?;
        Ok(found.into_iter().flatten().next())
    }
}
