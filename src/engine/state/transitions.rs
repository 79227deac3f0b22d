//! The moves of a message from one state to another, apart from being claimed. Each keeps the slot, the lane
//! and the queue's state in step.
//!
//! In each, `message` is as it is now, and `next` is its new slot apart from what the move itself decides.

use super::{incidents, lanes, runs};
use crate::{
    model::{
        Band, Claim, Deferral, Disposition, HistoryEntry, HistoryKind, Message, MessageId, Queue, Result, Slot, Span,
        State,
    },
    store::Tx,
};

const READ_AT_ONCE: usize = 1000;

/// Lets the rest of a message's lane, or of a queue that is paused on it, go on without it.
fn unblock(tx: &Tx, queue: &Queue, message: &Message) -> Result<()> {
    tx.update_state(queue.id, |state| {
        if state.paused_on == Some(message.id()) {
            state.paused_on = None;
        }
    })?;
    lanes::leave(tx, queue, message)
}

/// The caller passes the message to `dependents::release`.
pub fn succeed(tx: &Tx, queue: &Queue, message: &Message, next: Slot) -> Result<()> {
    tx.close_edges(message)?;
    tx.move_slot(&message.slot, &Slot { band: Band::Done, claim: None, cancel_requested: false, ..next })?;
    tx.update_state(queue.id, |state| {
        state.last_failed = false;
        state.processed = state.processed.saturating_add(1);
    })?;
    runs::note_move(tx, message, State::Done, &next);
    unblock(tx, queue, message)
}

/// Fails a lane's head for good. It then holds the lane, or is set aside.
pub fn fail(tx: &Tx, queue: &Queue, message: &Message, next: Slot, error: &str) -> Result<()> {
    let band = lanes::failed_band(queue, lanes::of(tx, queue, message)?.is_some());
    tx.move_slot(&message.slot, &Slot { band, claim: None, finished_at: Some(tx.now), ..next })?;
    runs::note_move(tx, message, State::Failed, &next);
    incidents::failed_for_good(tx, queue, message, band, error)?;
    if band == Band::DeadLetter {
        lanes::leave(tx, queue, message)?;
    }
    Ok(())
}

/// Leaves a request in the slot of a running message, and tells the holder of its claim to look.
pub fn request(tx: &Tx, running: &Slot, next: &Slot) -> Result<()> {
    if let Some(claim) = running.claim.map(|id| tx.find_claim(id)).transpose()?.flatten() {
        tx.save_claim(Claim { requests: claim.requests.saturating_add(1), ..claim })?;
    }
    tx.move_slot(running, next)
}

/// Makes a running, failed or scheduled message pending, in its old place.
pub fn make_pending(tx: &Tx, queue: &Queue, message: &Message, next: Slot) -> Result<()> {
    if message.slot.stored_state() == State::Failed {
        runs::note_move(tx, message, State::Ready, &next);
    }
    lanes::rejoin(tx, queue, message, Slot { claim: None, finished_at: None, ..next })
}

/// Makes a running message pending again after an attempt that came to no result, unless someone has
/// cancelled it meanwhile.
pub fn put_back(tx: &Tx, queue: &Queue, message: &Message, next: Slot) -> Result<Disposition> {
    if message.slot.cancel_requested {
        cancel(tx, queue, message, next)?;
        return Ok(Disposition::Cancelled);
    }
    make_pending(tx, queue, message, next)?;
    Ok(Disposition::PutBack)
}

/// Schedules a running message for later, and takes back the attempt that its claim counted.
pub fn defer(tx: &Tx, queue: &Queue, message: &Message, next: Slot, wait: Span) -> Result<Disposition> {
    let due = tx.now + wait;
    let deferred = Slot {
        due: Some(due),
        attempts: next.attempts.saturating_sub(1),
        deferral: Deferral {
            asked: None,
            count: next.deferral.count.saturating_add(1),
            follows_failure: next.failures > 0,
        },
        crashes: None,
        ..next
    };
    Ok(match put_back(tx, queue, message, deferred)? {
        Disposition::PutBack => Disposition::Deferred { due },
        cancelled => cancelled,
    })
}

/// Undoes the claim of a message that never started, and with it the attempt that the claim counted.
/// The slot of one that has run before keeps the claim's `started_at`; its history has the true starts.
pub fn unclaim(tx: &Tx, queue: &Queue, message: &Message) -> Result<Disposition> {
    let attempts = message.slot.attempts.saturating_sub(1);
    let started_at = if attempts > 0 { message.slot.started_at } else { None };
    let deferral = Deferral { asked: None, ..message.slot.deferral };
    Ok(match put_back(tx, queue, message, Slot { attempts, started_at, deferral, ..message.slot })? {
        Disposition::PutBack => Disposition::Unclaimed,
        cancelled => cancelled,
    })
}

/// Cancels an unfinished message. The caller passes it to `cascade::withdraw`.
pub fn cancel(tx: &Tx, queue: &Queue, message: &Message, next: Slot) -> Result<()> {
    tx.move_slot(&message.slot, &next.cancelled(tx.now))?;
    tx.close_edges(message)?;
    runs::note_move(tx, message, State::Cancelled, &next);
    unblock(tx, queue, message)
}

/// The same for pending messages that no person chose, which must be in id order. Each reason becomes an error.
pub fn cancel_by_rule(tx: &Tx, reasons: &[(MessageId, String)]) -> Result<()> {
    // From the last to the first, so that no message is made a head only to be cancelled.
    for chunk in reasons.rchunks(READ_AT_ONCE) {
        let ids: Vec<_> = chunk.iter().map(|(id, _)| *id).collect();
        let messages = tx.find_messages(&ids)?;
        let may_move = lanes::may_move_earlier_members(tx, &messages)?;
        // Nearly always they are all in one queue.
        if let Some(queue) = messages.last().map(|last| last.slot.queue) {
            lanes::prefetch_successors(tx, &*tx.queue(queue)?, messages.iter().filter(|one| one.slot.queue == queue))?;
        }
        let mut messages = messages.into_iter().rev().peekable();
        for (id, reason) in chunk.iter().rev() {
            let read = messages.next_if(|message| message.id() == *id).filter(|_| !may_move);
            let message = read.map_or_else(|| tx.message(*id), Ok)?;
            let (kind, note) = (HistoryKind::Cancelled, Some(reason.clone()));
            tx.add_history(*id, HistoryEntry { kind, at: tx.now, note, ..Default::default() })?;
            cancel(tx, &*tx.queue(message.slot.queue)?, &message, message.slot)?;
        }
    }
    Ok(())
}

/// Deletes a message that is not running. If it was unfinished, the caller passes it to `cascade::withdraw`.
pub fn delete(tx: &Tx, queue: &Queue, message: &Message) -> Result<()> {
    tx.remove_message(message.clone())?;
    if !message.slot.band.is_finished() {
        runs::note_move(tx, message, State::Cancelled, &message.slot);
    }
    unblock(tx, queue, message)
}

/// Sets aside every failed message that holds a lane, so that the lanes go on.
pub fn release_held_lanes(tx: &Tx, queue: &Queue) -> Result<()> {
    while let Some(slot) = tx.first_slot(queue.id, Band::Held)? {
        let message = tx.message_of(slot)?;
        tx.move_slot(&slot, &slot.in_band(Band::DeadLetter))?;
        lanes::leave(tx, queue, &message)?;
    }
    Ok(())
}
