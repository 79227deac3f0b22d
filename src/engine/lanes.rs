//! Keeps each lane's head where claims can find it, and everything else behind it.

use super::incidents;
use crate::{
    model::{Band, Error, ErrorKind, Lane, Message, OnError, Queue, Result, Slot},
    store::Tx,
};

/// The key and record of the lane that a message is a member of.
pub fn of<'a>(tx: &Tx, queue: &Queue, message: &'a Message) -> Result<Option<(&'a str, Lane)>> {
    match queue.settings.lane(message.header.key.as_deref()).filter(|_| message.slot.band.is_in_lane()) {
        Some(key) => Ok(Some((key, tx.lane(queue.id, key)?.ok_or_else(|| broken(queue, key))?))),
        None => Ok(None),
    }
}

fn broken(queue: &Queue, key: &str) -> Error {
    Error::new(ErrorKind::Damaged, format!("lane '{key}' of queue '{}' does not match its messages", queue.name))
        .hint("run `qlane db check --repair`")
}

/// Takes a message out of its lane, once its slot has been moved or removed. `message` is as it
/// was before.
pub fn leave(tx: &Tx, queue: &Queue, message: &Message) -> Result<()> {
    let Some((key, mut lane)) = of(tx, queue, message)? else { return Ok(()) };
    lane.size -= 1;
    if lane.head == message.id() {
        return fill_head(tx, queue, key, lane);
    }
    lane.ahead -= i64::from(message.slot.band == Band::Running);
    keep_or_replace_head(tx, queue, key, lane)
}

/// An earlier message that has come back takes over from a pending head, as soon as no later
/// member is out in a batch.
fn keep_or_replace_head(tx: &Tx, queue: &Queue, key: &str, lane: Lane) -> Result<()> {
    if lane.floor < lane.head && lane.ahead == 0 {
        let head = tx.message(lane.head)?.slot;
        if head.band.is_pending() {
            tx.move_slot(&head, &Slot { band: Band::Waiting, ..head })?;
            return fill_head(tx, queue, key, lane);
        }
    }
    tx.set_lane(queue.id, key, Some(lane))
}

/// Gives a lane without a head its next one.
fn fill_head(tx: &Tx, queue: &Queue, key: &str, mut lane: Lane) -> Result<()> {
    let first = |band, after| tx.first_in_lane(queue.id, key, band, after)?.ok_or_else(|| broken(queue, key));
    if lane.ahead > 0 {
        (lane.head, lane.ahead) = (first(Band::Running, lane.head)?.id, lane.ahead - 1);
        return tx.set_lane(queue.id, key, Some(lane));
    }
    while lane.size > 0 {
        let next = first(Band::Waiting, lane.floor)?;
        (lane.head, lane.floor) = (next.id, next.id);
        let band = if next.is_refused() { failed_band(queue, true) } else { next.head_band(tx.now) };
        tx.move_slot(&next, &Slot { band, ..next })?;
        if next.is_refused() {
            let error = tx.error(&next)?.unwrap_or_default();
            incidents::gave_up(tx, queue, &tx.complete(next)?, band, &error)?;
        }
        if band != Band::Aside {
            return tx.set_lane(queue.id, key, Some(lane));
        }
        lane.size -= 1;
    }
    tx.set_lane(queue.id, key, None)
}

/// Makes a running, failed or scheduled message pending again, in its old place. `next` is its new
/// slot, apart from the band.
pub fn reseat(tx: &Tx, queue: &Queue, message: &Message, next: Slot) -> Result<()> {
    let (was, id) = (&message.slot, message.id());
    let move_to = |band| tx.move_slot(was, &Slot { band, claim: None, finished_at: None, ..next });
    let Some(key) = queue.settings.lane(message.header.key.as_deref()) else { return move_to(next.head_band(tx.now)) };
    let Some(mut lane) = tx.lane(queue.id, key)? else {
        tx.set_lane(queue.id, key, Some(Lane::new(id)))?;
        return move_to(next.head_band(tx.now));
    };
    if lane.head == id && (lane.floor >= id || lane.ahead > 0) {
        return move_to(next.head_band(tx.now));
    }
    move_to(Band::Waiting)?;
    lane.floor = lane.floor.min(id - 1);
    if lane.head == id {
        // An earlier message came back while this one was running or failed.
        return fill_head(tx, queue, key, lane);
    }
    lane.size += i64::from(was.band == Band::Aside);
    lane.ahead -= i64::from(was.band == Band::Running);
    keep_or_replace_head(tx, queue, key, lane)
}

fn failed_band(queue: &Queue, has_lane: bool) -> Band {
    if has_lane && queue.settings.on_error() != OnError::Continue { Band::Held } else { Band::Aside }
}

/// Makes a lane's head failed: it holds the lane, or is set aside.
pub fn give_up(tx: &Tx, queue: &Queue, message: &Message, next: Slot, error: &str) -> Result<()> {
    let band = failed_band(queue, of(tx, queue, message)?.is_some());
    tx.move_slot(&message.slot, &Slot { band, claim: None, finished_at: Some(tx.now), ..next })?;
    incidents::gave_up(tx, queue, message, band, error)?;
    if band == Band::Aside { leave(tx, queue, message) } else { Ok(()) }
}

/// Makes an unfinished message cancelled. `next` is its new slot, apart from the band.
pub fn cancel(tx: &Tx, queue: &Queue, message: &Message, next: Slot) -> Result<()> {
    let cancelled = Slot { band: Band::Cancelled, claim: None, cancel: false, finished_at: Some(tx.now), ..next };
    tx.move_slot(&message.slot, &cancelled)?;
    withdraw(tx, queue, message)
}

/// Lets go of whatever waited for a message that will now never succeed.
pub fn withdraw(tx: &Tx, queue: &Queue, message: &Message) -> Result<()> {
    tx.with_state(queue.id, |state| state.paused_on.take_if(|id| *id == message.id()))?;
    leave(tx, queue, message)
}

/// Sets every failed head aside, so that its lane goes on.
pub fn release_all(tx: &Tx, queue: &Queue) -> Result<()> {
    while let Some(slot) = tx.first_slot(queue.id, Band::Held, 0)? {
        tx.move_slot(&slot, &Slot { band: Band::Aside, ..slot })?;
        leave(tx, queue, &tx.complete(slot)?)?;
    }
    Ok(())
}
