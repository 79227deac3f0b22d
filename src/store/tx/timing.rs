//! When messages expire, and when lanes last started one.

use super::Tx;
use crate::model::{Expiry, Message, Queue, QueueId, Result, Timestamp};

impl Tx<'_> {
    /// Has the message looked at when it expires, if it does.
    pub fn plan_expiry(&self, queue: &Queue, message: &Message) -> Result<()> {
        match message.expires_at(queue) {
            Some(at) => self.add_expiry(Expiry { at, message: message.id() }),
            None => Ok(()),
        }
    }

    pub fn add_expiry(&self, expiry: Expiry) -> Result<()> {
        self.buffer.add_expiry(expiry)
    }

    pub fn next_expiry(&self) -> Result<Timestamp> {
        Ok(self.buffer.records_but_slots()?.expiries(1)?.first().map_or(Timestamp::MAX, |first| first.at))
    }

    /// Removes and returns up to `limit` of the expiries whose time has come.
    pub fn take_due_expiries(&self, limit: usize) -> Result<Vec<Expiry>> {
        let mut due = self.buffer.records_but_slots()?.expiries(limit)?;
        due.retain(|expiry| expiry.at <= self.now);
        due.iter().try_for_each(|expiry| self.buffer.remove_expiry(*expiry))?;
        Ok(due)
    }

    /// The latest start in each key's lane, if one is remembered.
    pub fn lane_starts(&self, queue: QueueId, keys: &[&str]) -> Result<Vec<Option<Timestamp>>> {
        self.buffer.lock(queue)?;
        self.buffer.records_but_slots()?.lane_starts(queue, keys)
    }

    pub fn set_lane_start(&self, queue: QueueId, key: &str, at: Timestamp) -> Result<()> {
        self.buffer.set_lane_start(queue, key, at)
    }

    pub fn forget_lane_starts(&self, queue: QueueId, before: Timestamp) -> Result<()> {
        self.buffer.forget_lane_starts(queue, before)
    }
}
