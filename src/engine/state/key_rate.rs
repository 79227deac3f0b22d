//! `--key-rate`: keeps the starts in each lane apart.
//!
//! A lane runs one message at a time, so its latest start is noted when that attempt ends. A head that comes too
//! soon is scheduled by the claim that finds it, and so is in no other lane's way.

use crate::{
    model::{Band, Delivery, Message, Queue, Result, Slot, Span, Timestamp},
    store::Tx,
};

/// Times are cut to whole milliseconds, which could otherwise make a gap that much too short.
const ROUNDING: Span = Span(1);
/// A start that lies further in the future than this is from before the clock was set back.
const CLOCK_TOLERANCE: Span = Span::seconds(2);

/// Notes when these messages started.
pub fn note_starts<'a>(tx: &Tx, queue: &Queue, starts: impl Iterator<Item = (&'a Message, Timestamp)>) -> Result<()> {
    let Some(rate) = queue.settings.key_rate else { return Ok(()) };
    tx.forget_lane_starts(queue.id, Timestamp(tx.now.0 - rate.gap().0 - ROUNDING.0))?;
    for (message, at) in starts {
        if let Some(key) = message.lane_key(queue) {
            tx.set_lane_start(queue.id, key, at)?;
        }
    }
    Ok(())
}

/// For each message, when its lane may next start one, if that is not yet.
pub fn next_starts(tx: &Tx, queue: &Queue, messages: &[&Message]) -> Result<Vec<Option<Timestamp>>> {
    let Some(rate) = queue.settings.key_rate else { return Ok(vec![None; messages.len()]) };
    let keys: Vec<_> = messages.iter().filter_map(|message| message.lane_key(queue)).collect();
    let mut latest_starts = tx.lane_starts(queue.id, &keys)?.into_iter();
    let next_start = |message: &&Message| {
        message.lane_key(queue)?;
        let latest = latest_starts.next()??;
        let next = latest + rate.gap() + ROUNDING;
        (next > tx.now && latest <= tx.now + CLOCK_TOLERANCE).then_some(next)
    };
    Ok(messages.iter().map(next_start).collect())
}

/// Schedules the heads that come too soon, and returns the others.
pub fn put_off_early(tx: &Tx, queue: &Queue, heads: Vec<Delivery>) -> Result<Vec<Delivery>> {
    if queue.settings.key_rate.is_none() {
        return Ok(heads);
    }
    let next_starts = next_starts(tx, queue, &heads.iter().map(|head| &head.message).collect::<Vec<_>>())?;
    let mut in_time = Vec::new();
    for (head, due) in heads.into_iter().zip(next_starts) {
        if due.is_none() {
            in_time.push(head);
            continue;
        }
        let slot = head.message.slot;
        tx.move_slot(&slot, &Slot { band: Band::Scheduled, due, ..slot })?;
        tx.update_state(queue.id, |state| state.paced_until = state.paced_until.max(due))?;
    }
    Ok(in_time)
}
