//! Finds the earlier message that makes a request needless, or that a debounced request replaces.

use super::{append::NewMessage, environments};
use crate::{
    model::{Dedup, Delivery, Error, Header, Message, MessageId, Options, Queue, Result, Slot, Span},
    store::Tx,
};

/// An unstarted message is always among the newest with its key, since no other is added while it waits.
const NEWEST: usize = 8;

/// For how long senders repeat a request.
const REDELIVERY: Span = Span::seconds(3 * 86_400);

pub(super) fn check(rule: &Dedup) -> Result<()> {
    if rule.debounce_max.is_some() && rule.debounce.is_none() {
        return Err(Error::usage("--debounce-max bounds a debounce").hint("add --debounce D"));
    }
    if !rule.has_key() && *rule != Dedup::default() {
        return Err(Error::usage("--dedup-running, --dedup-for and --debounce need a dedup key")
            .hint("add --dedup or --dedup-by"));
    }
    if rule.debounce.is_some() && (rule.running || rule.within.is_some()) {
        return Err(Error::usage(
            "--debounce runs the latest request, which --dedup-running or --dedup-for would drop",
        )
        .hint("leave those out; one --key for all keeps the runs from overlapping"));
    }
    Ok(())
}

/// The producer's rule, completed by the queue's.
pub(super) fn rule_for(queue: &Queue, options: &Options) -> Dedup {
    let mut rule = options.dedup.clone();
    // A duplicate would not wait as asked.
    if (options.is_request || !rule.has_key()) && options.after.is_empty() {
        rule.by = queue.settings.dedup_by().to_vec();
    }
    if rule.has_key() && rule.debounce.is_none() {
        rule.within = rule.within.or(queue.settings.dedup_for).or(options.is_request.then_some(REDELIVERY));
    }
    rule
}

/// The message that makes a new one with this dedup key needless. With `claim_is_start`, one that a worker has
/// claimed counts as started.
pub(super) fn earlier(
    tx: &Tx,
    queue: &Queue,
    key: &str,
    rule: &Dedup,
    claim_is_start: bool,
) -> Result<Option<MessageId>> {
    for message in tx.with_dedup_key(queue.id, key, NEWEST)? {
        let slot = &message.slot;
        // One that is pending after an attempt is between the tries of one run.
        let is_to_come =
            slot.band.is_pending() && (slot.attempts == 0 || rule.running) && !message.has_expired(queue, tx.now);
        let is_recent = rule.within.is_some_and(|within| message.header.enqueued_at + within > tx.now);
        if is_to_come || is_recent || (!claim_is_start && is_claimed_ahead(tx, slot)?) {
            return Ok(Some(message.id()));
        }
    }
    if !rule.running {
        return Ok(None);
    }
    Ok(tx.running_with_dedup_key(queue.id, key)?.first().map(|message| message.id()))
}

/// Whether a worker has claimed a message that has never started.
fn is_claimed_ahead(tx: &Tx, slot: &Slot) -> Result<bool> {
    let is_first_claim = slot.claim.is_some() && slot.attempts == 1 && !slot.cancel_requested;
    Ok(is_first_claim && !tx.may_have_started(slot)?)
}

/// The message whose content a debounced request replaces. A worker that has claimed one has its content already.
pub(super) fn replaceable(tx: &Tx, queue: &Queue, key: &str) -> Result<Option<Message>> {
    let is_replaceable = |message: &Message| message.slot.is_unstarted() && !message.has_expired(queue, tx.now);
    Ok(tx.with_dedup_key(queue.id, key, NEWEST)?.into_iter().find(is_replaceable))
}

/// Gives a message the content and the start of a later request. It keeps its id and its place.
pub(super) fn replace(
    tx: &Tx,
    queue: &Queue,
    old: &Message,
    new: NewMessage,
    longest_wait: Option<Span>,
) -> Result<()> {
    if new.header.key != old.header.key {
        return Err(Error::conflict(format!("message {} has that dedup key, and is in another lane", old.id()))
            .hint("give the requests of one debounce the same key"));
    }
    environments::hold(tx, &new.header, None)?;
    if let Some(id) = old.header.environment_id() {
        environments::release(tx, id, None, 1, |_| Ok(true))?;
    }
    let due = match longest_wait {
        Some(longest) => new.due.min(Some(old.header.enqueued_at + longest)),
        None => new.due,
    };
    let slot = Slot { due, priority: new.priority, ..old.slot }.rebanded(tx.now);
    tx.move_slot(&old.slot, &slot)?;

    let mut extra = new.header.extra.unwrap_or_default();
    extra.debounced_at = Some(tx.now);
    // It stays a step of the run that has counted it.
    extra.schedule = old.header.schedule().cloned();
    let message = Message { slot, header: Header { kind: new.header.kind, extra: Some(extra), ..old.header.clone() } };
    tx.plan_expiry(queue, &message)?;
    tx.set_content(Delivery { message, payload: new.payload })
}
