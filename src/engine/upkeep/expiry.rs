//! Cancels messages that have not started in time.
//!
//! The store keeps a time for each message that can expire, and nothing takes it back when the message starts.
//! What counts is how the message and its queue's settings stand when that time comes.

use std::collections::BTreeSet;

use crate::{
    engine::{cascade, incidents, transitions},
    model::{Band, Expiry, Filter, HistoryKind, Identity, Message, MessageId, Queue, Result, Span, State, Walk},
    store::Tx,
};

/// The error of a message that has expired.
const EXPIRED: &str = "expired";
/// Ends the error of one that waited for it, directly or not.
const AFTER_EXPIRY: &str = " because a message expired";
/// Keeps a million that expire at once from making one long transaction.
const AT_ONCE: usize = 1000;
/// A claimed message may yet come back unstarted, so it is looked at again after this long.
const LOOK_AGAIN: Span = Span::seconds(5);

/// Deals with a bounded batch of the times that have come. Returns the messages that it cancelled.
pub fn expire_due(tx: &Tx) -> Result<Vec<Message>> {
    let mut ids: Vec<_> = tx.take_due_expiries(AT_ONCE)?.iter().map(|expiry| expiry.message).collect();
    ids.sort_unstable();
    ids.dedup();
    let mut expired = Vec::new();
    for message in tx.find_messages(&ids)? {
        let queue = tx.queue(message.slot.queue)?;
        if message.has_expired(&queue, tx.now) {
            expired.push(message);
        } else if message.slot.is_unstarted() {
            tx.plan_expiry(&queue, &message)?;
        } else if message.slot.band == Band::Running && message.slot.attempts == 1 {
            tx.add_expiry(Expiry { at: tx.now + LOOK_AGAIN, message: message.id() })?;
        }
    }
    expire(tx, expired.iter().map(Identity::from).collect())?;
    Ok(expired)
}

/// Cancels messages that have expired. They must be in id order.
pub fn expire(tx: &Tx, expired: Vec<Identity>) -> Result<()> {
    transitions::cancel_by_rule(tx, &Vec::from_iter(expired.iter().map(|one| (one.id, EXPIRED.to_owned()))))?;
    let queues: BTreeSet<_> = expired.iter().map(|one| one.queue).collect();
    cascade::withdraw_because(tx, expired, AFTER_EXPIRY)?;
    queues.into_iter().try_for_each(|queue| incidents::check_empty(tx, &*tx.queue(queue)?))
}

/// Applies a queue's new `--expires` to the messages that it has already.
pub fn plan_all(tx: &Tx, queue: &Queue) -> Result<()> {
    let states = vec![State::Waiting, State::Scheduled, State::Ready, State::Running];
    let filter = Filter { states, ..Filter::default() }.in_queue(queue.id);
    let mut search = tx.search(&filter, MessageId::ZERO)?;
    while let Some(message) = search.next_candidate()? {
        tx.plan_expiry(queue, &message)?;
    }
    Ok(())
}

pub struct Expired {
    pub id: MessageId,
    pub is_dependent: bool,
}

/// The queue's first message that has expired or was cancelled by an expiry, and has not been requeued since.
pub fn first_expired(tx: &Tx, queue: &Queue) -> Result<Option<Expired>> {
    let filter = Filter { states: vec![State::Cancelled], ..Filter::default() }.in_queue(queue.id);
    let mut search = tx.search_slots(&filter, Walk::OLDEST_FIRST)?;
    while let Some(Message { slot, .. }) = search.next_candidate()? {
        if slot.attempts == 0
            && let Some(end) = tx.last_failure(&slot)?
            && end.kind == HistoryKind::Cancelled
            && let Some(error) = end.note.filter(|error| error == EXPIRED || error.ends_with(AFTER_EXPIRY))
            && tx.latest_copy(&slot)?.is_none()
        {
            return Ok(Some(Expired { id: slot.id, is_dependent: error != EXPIRED }));
        }
    }
    Ok(None)
}
