//! Keeps each lane's invariant as its members leave and come back: one head, where claims can find it, and
//! the rest behind it. [`Lane`] states the invariant, with an example.

use std::collections::BTreeMap;

use crate::{
    model::{Band, Error, ErrorKind, Lane, Message, MessageId, OnError, Queue, Result, Slot},
    store::{LaneSearch, Tx},
};

/// The key and the record of the lane that a message is a member of.
pub fn of<'a>(tx: &Tx, queue: &Queue, message: &'a Message) -> Result<Option<(&'a str, Lane)>> {
    let Some(key) = message.lane_key(queue) else { return Ok(None) };
    if !message.slot.band.is_in_lane() {
        return Ok(None);
    }
    let lane = tx.lane(queue.id, key)?.ok_or_else(|| broken(queue, key))?;
    Ok(Some((key, lane)))
}

pub fn broken(queue: &Queue, key: &str) -> Error {
    Error::new(ErrorKind::Damaged, format!("lane '{key}' of queue '{}' does not match its messages", queue.name))
        .hint("run `qlane db check --repair`")
}

/// The band of a message that has failed for good.
pub fn failed_band(queue: &Queue, has_lane: bool) -> Band {
    if has_lane && queue.settings.on_error() != OnError::Continue { Band::Held } else { Band::DeadLetter }
}

/// Reads, with two requests, the lanes of these messages and the members that would succeed them.
pub fn prefetch_successors<'a>(tx: &Tx, queue: &Queue, leaving: impl Iterator<Item = &'a Message>) -> Result<()> {
    let mut keys: Vec<_> = leaving.filter_map(|message| message.lane_key(queue)).collect();
    if keys.is_empty() {
        return Ok(());
    }
    keys.sort_unstable();
    let (keys, counts): (Vec<_>, Vec<_>) = keys.chunk_by(|a, b| a == b).map(|run| (run[0], run.len())).unzip();
    tx.prefetch_lanes(queue.id, &keys)?;
    let mut searches = Vec::with_capacity(keys.len());
    for (key, leaving) in keys.into_iter().zip(counts) {
        let Some(lane) = tx.lane(queue.id, key)? else { continue };
        if lane.followers > 0 {
            let limit = leaving.min(lane.followers as usize);
            searches.push(LaneSearch { key, band: Band::Running, after: lane.head, limit });
        }
        if lane.waiting() > 0 {
            searches.push(LaneSearch { key, band: Band::Waiting, after: lane.floor, limit: 1 });
        }
    }
    tx.prefetch_lane_members(queue.id, &searches)
}

/// Whether one of these messages, by leaving its lane, could move a member with a lower id. It reads their lanes
/// with one request for each queue.
pub fn may_move_earlier_members(tx: &Tx, leaving: &[Message]) -> Result<bool> {
    let mut keys = BTreeMap::<_, Vec<_>>::new();
    for message in leaving {
        keys.entry(message.slot.queue).or_default().extend(message.lane_key(&*tx.queue(message.slot.queue)?));
    }
    for (queue, keys) in keys {
        tx.prefetch_lanes(queue, &keys)?;
        for key in keys {
            if tx.lane(queue, key)?.is_some_and(|lane| lane.may_have_earlier_member()) {
                return Ok(true);
            }
        }
    }
    Ok(false)
}

/// Takes a message out of its lane. Its slot must have been moved or removed already, and `message` is as it
/// was before that.
pub fn leave(tx: &Tx, queue: &Queue, message: &Message) -> Result<()> {
    let Some((key, mut lane)) = of(tx, queue, message)? else { return Ok(()) };
    lane.size -= 1;
    if lane.head == message.id() {
        return promote_next(tx, queue, key, lane);
    }
    if message.slot.band == Band::Running {
        lane.followers -= 1;
    }
    save_with_earliest_head(tx, queue, key, lane)
}

/// Makes a running, failed or scheduled message pending again, in its old place in its lane. `next` is its
/// new slot, apart from the band.
pub fn rejoin(tx: &Tx, queue: &Queue, message: &Message, next: Slot) -> Result<()> {
    let id = message.id();
    let become_head = || tx.move_slot(&message.slot, &next.in_band(next.head_band(tx.now)));
    let Some(key) = message.lane_key(queue) else { return become_head() };
    let Some(mut lane) = tx.lane(queue.id, key)? else {
        tx.set_lane(queue.id, key, Some(Lane::new(id)))?;
        return become_head();
    };
    // A returning head stays the head if nothing earlier waits. It also stays while followers run, since an
    // earlier message that took over could start beside them.
    if lane.head == id && (!lane.may_have_earlier_member() || lane.followers > 0) {
        return become_head();
    }

    tx.move_slot(&message.slot, &next.in_band(Band::Waiting))?;
    lane.floor = lane.floor.min(id.just_before());
    if lane.head == id {
        return promote_next(tx, queue, key, lane);
    }
    match message.slot.band {
        Band::DeadLetter => lane.size += 1,
        Band::Running => lane.followers -= 1,
        _ => {}
    }
    save_with_earliest_head(tx, queue, key, lane)
}

/// Saves a lane that has a head. If an earlier message has come back, that takes over as the head, unless
/// the head is held or something in the lane is running.
fn save_with_earliest_head(tx: &Tx, queue: &Queue, key: &str, lane: Lane) -> Result<()> {
    if lane.may_have_earlier_member() && lane.followers == 0 {
        let head = tx.find_message(lane.head)?.ok_or_else(|| broken(queue, key))?.slot;
        if head.band.is_pending() {
            tx.move_slot(&head, &head.in_band(Band::Waiting))?;
            return promote_next(tx, queue, key, lane);
        }
    }
    tx.set_lane(queue.id, key, Some(lane))
}

/// Saves a lane that has lost its head, with the first follower as the new one, or else the first that waits.
fn promote_next(tx: &Tx, queue: &Queue, key: &str, mut lane: Lane) -> Result<()> {
    let first =
        |band, after: MessageId| tx.first_in_lane(queue.id, key, band, after)?.ok_or_else(|| broken(queue, key));
    if lane.followers > 0 {
        lane.head = first(Band::Running, lane.head)?.id;
        lane.followers -= 1;
    } else if lane.size > 0 {
        let next = first(Band::Waiting, lane.floor)?;
        (lane.head, lane.floor) = (next.id, next.id);
        tx.move_slot(&next, &next.in_band(next.head_band(tx.now)))?;
    } else {
        return tx.set_lane(queue.id, key, None);
    }
    tx.set_lane(queue.id, key, Some(lane))
}
