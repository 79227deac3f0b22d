//! Lanes that have unfinished messages, and the search for a lane's next member.

use foldhash::HashMap;
use rusqlite::Row;

use super::Tx;
use crate::model::{Band, Delivery, Lane, MessageId, QueueId, Result, Slot};

/// Bounds the memory of a transaction that touches very many lanes.
const CACHED_LANES: usize = 20_000;

struct Cached {
    stored: Option<Lane>,
    current: Option<Lane>,
}

#[derive(Default)]
pub(super) struct LaneCache {
    queues: HashMap<QueueId, HashMap<String, Cached>>,
    size: usize,
}

fn read_lane(row: &Row) -> rusqlite::Result<Lane> {
    Ok(Lane { head: row.get(0)?, size: row.get(1)?, ahead: row.get(2)?, floor: row.get(3)? })
}

impl Tx<'_> {
    /// Reads or changes a lane, which is `None` when it has no members.
    pub fn with_lane<T>(&self, queue: QueueId, key: &str, change: impl FnOnce(&mut Option<Lane>) -> T) -> Result<T> {
        if let Some(cached) = self.lanes.borrow_mut().queues.get_mut(&queue).and_then(|lanes| lanes.get_mut(key)) {
            return Ok(change(&mut cached.current));
        }
        if self.lanes.borrow().size >= CACHED_LANES {
            self.flush_lanes()?;
        }
        let sql = "SELECT head, size, ahead, floor FROM lanes WHERE queue = ? AND key = ?";
        let stored = self.one(sql, (queue, key), read_lane)?;
        let mut cached = Cached { stored, current: stored };
        let result = change(&mut cached.current);
        let mut cache = self.lanes.borrow_mut();
        cache.size += 1;
        cache.queues.entry(queue).or_default().insert(key.to_owned(), cached);
        Ok(result)
    }

    pub fn lane(&self, queue: QueueId, key: &str) -> Result<Option<Lane>> {
        self.with_lane(queue, key, |lane| *lane)
    }

    pub fn set_lane(&self, queue: QueueId, key: &str, new: Option<Lane>) -> Result<()> {
        self.with_lane(queue, key, |lane| *lane = new)
    }

    /// The lanes whose keys sort after `after`, or from the first.
    pub fn lanes_after(&self, queue: QueueId, after: Option<&str>, limit: usize) -> Result<Vec<(String, Lane)>> {
        self.flush_lanes()?;
        let sql = "SELECT head, size, ahead, floor, key FROM lanes
            WHERE queue = ?1 AND key >= ifnull(?2, '') AND key IS NOT ?2 ORDER BY key LIMIT ?3";
        self.all(sql, (queue, after, limit as i64), |row| Ok((row.get(4)?, read_lane(row)?)))
    }

    /// The lane's member in `band` with the lowest id above `after`.
    pub fn first_in_lane(&self, queue: QueueId, key: &str, band: Band, mut after: MessageId) -> Result<Option<Slot>> {
        if key.is_empty() {
            return self.first_slot(queue, band, after);
        }
        // The key's ids and the band's ids take turns skipping ahead until they meet.
        while let Some(id) = self.next_posting(queue, key, after)? {
            match self.first_slot(queue, band, id - 1)? {
                Some(slot) if slot.id > id => after = slot.id - 1,
                found => return Ok(found),
            }
        }
        Ok(None)
    }

    /// Gives the lane's waiting members above `after` to `take`, for as long as it returns true.
    pub fn each_waiting(
        &self,
        queue: QueueId,
        key: &str,
        mut after: MessageId,
        mut take: impl FnMut(Delivery) -> bool,
    ) -> Result<()> {
        if key.is_empty() {
            return self.each_delivery(queue, Band::Waiting, after, take);
        }
        while let Some(slot) = self.first_in_lane(queue, key, Band::Waiting, after)?
            && take(self.delivery(slot)?)
        {
            after = slot.id;
        }
        Ok(())
    }

    pub(super) fn flush_lanes(&self) -> Result<()> {
        for (queue, lanes) in self.lanes.take().queues {
            let mut changed: Vec<_> = lanes.into_iter().filter(|(_, lane)| lane.current != lane.stored).collect();
            changed.sort_unstable_by(|a, b| a.0.cmp(&b.0));
            for (key, _) in changed.iter().filter(|(_, cached)| cached.current.is_none()) {
                self.run("DELETE FROM lanes WHERE queue = ? AND key = ?", (queue, key))?;
            }
            let kept: Vec<_> = changed.iter().filter_map(|(key, cached)| Some((key, cached.current?))).collect();
            self.insert_rows("REPLACE INTO lanes", 6, &kept, |row, (key, lane)| {
                row.put(queue)?.put(key)?.put(lane.head)?.put(lane.size)?.put(lane.ahead)?.put(lane.floor)
            })?;
        }
        Ok(())
    }
}
