//! What a person does to messages: retry, cancel, delete, requeue and edit.
//!
//! Each operation takes all its ids in one transaction. Cancelling a lane piece by piece would let
//! a worker start the very messages that were next to be cancelled.

use std::collections::BTreeMap;

use super::{incidents, lanes};
use crate::{
    intake::{self, Intake, queues},
    model::{
        Action, Band, Claim, Error, Event, HistoryEntry, HistoryKind, Message, MessageId, Options, Priority, Queue,
        QueueId, Result, Slot, text,
    },
    store::Tx,
    sys::user,
};

#[derive(Clone, Debug, Default)]
pub struct Summary {
    /// In id order.
    pub changed: Vec<MessageId>,
    /// Those that were as asked already.
    pub unchanged: Vec<MessageId>,
    /// Running messages whose workers have been asked to cancel them.
    pub requested: Vec<MessageId>,
    /// How many messages no longer wait behind a failed or delayed one.
    pub released: i64,
    /// The copies that a requeue made, in the order of `changed`.
    pub copies: Vec<MessageId>,
}

/// Applies `step` to each message, and records the action once for each queue. `step` returns
/// whether it changed the message.
fn for_each<'a>(
    tx: &Tx,
    action: Action,
    ids: impl Iterator<Item = &'a MessageId>,
    mut step: impl FnMut(&Queue, &Message, &mut Summary) -> Result<bool>,
) -> Result<Summary> {
    #[derive(Default)]
    struct Touched {
        some: Vec<MessageId>,
        count: usize,
        any_failed: bool,
        any_open: bool,
    }
    let (mut summary, mut touched) = (Summary::default(), BTreeMap::<QueueId, Touched>::new());
    for id in ids {
        let message = tx.message(*id)?;
        if !step(&*tx.queue(message.slot.queue)?, &message, &mut summary)? {
            summary.unchanged.push(*id);
            continue;
        }
        summary.changed.push(*id);
        let queue = touched.entry(message.slot.queue).or_default();
        queue.some.extend((queue.count < 10).then_some(*id));
        queue.count += 1;
        queue.any_failed |= !message.slot.band.is_finished() && message.slot.attempts + message.slot.failures > 0;
        queue.any_open |= !message.slot.band.is_finished();
    }
    summary.changed.sort_unstable();
    for (queue, mut touched) in touched {
        let queue = tx.queue(queue)?;
        touched.some.sort_unstable();
        let ids: Vec<_> = touched.some.iter().map(MessageId::to_string).collect();
        let name = ids.join(",") + if touched.count > ids.len() { ",…" } else { "" };
        let (detail, event) = (Some(text::plural(touched.count, "message")), tx.event(action, "message", &name));
        tx.add_to_trail(&Event { queue: Some(queue.name.clone()), detail, ..event })?;
        if touched.any_open && matches!(action, Action::Cancel | Action::Delete) {
            incidents::review(tx, &queue, touched.any_failed)?;
        }
    }
    Ok(summary)
}

fn wrong_state(tx: &Tx, message: &Message, verb: &str, hint: &str) -> Error {
    let (id, state) = (message.id(), message.slot.state(tx.now));
    Error::conflict(format!("message {id} is {state}, so it cannot be {verb}"))
        .hint(hint.replace("ID", &id.to_string()))
}

pub fn retry(tx: &Tx, ids: &[MessageId]) -> Result<Summary> {
    for_each(tx, Action::Retry, ids.iter(), |queue, message, _| {
        let fresh = Slot { due: None, failures: 0, first_failure: None, crashes: None, ..message.slot };
        match message.slot.band {
            Band::Held | Band::Aside | Band::Scheduled => lanes::reseat(tx, queue, message, fresh).map(|()| true),
            Band::Done | Band::Cancelled => {
                Err(wrong_state(tx, message, "retried", "run a copy with `qlane message requeue ID`"))
            }
            Band::Running => Err(wrong_state(tx, message, "retried", "wait for it with `qlane wait ID`")),
            _ => Ok(false),
        }
    })
}

/// How many messages wait for this one, if it is a head that is not going anywhere.
fn blocked_behind(tx: &Tx, queue: &Queue, message: &Message) -> Result<i64> {
    let lane = lanes::of(tx, queue, message)?.filter(|(_, lane)| lane.head == message.id());
    Ok(lane.map_or(0, |(_, lane)| lane.size - 1))
}

/// Works from the last id to the first, so that no head is promoted only to be cancelled.
pub fn cancel(tx: &Tx, ids: &[MessageId]) -> Result<Summary> {
    for_each(tx, Action::Cancel, ids.iter().rev(), |queue, message, summary| {
        let slot = message.slot;
        match slot.band {
            Band::Cancelled => return Ok(false),
            Band::Done => {
                return Err(wrong_state(tx, message, "cancelled", "remove it with `qlane message delete ID`"));
            }
            _ => summary.released += blocked_behind(tx, queue, message)?,
        }
        let Some(claim) = slot.claim.map(|claim| tx.find_claim(claim)).transpose()?.flatten() else {
            return lanes::cancel(tx, queue, message, slot).map(|()| true);
        };
        summary.requested.push(slot.id);
        tx.save_claim(&Claim { cancels: claim.cancels + 1, ..claim })?;
        tx.move_slot(&slot, &Slot { cancel: true, ..slot }).map(|()| true)
    })
}

pub fn delete(tx: &Tx, ids: &[MessageId]) -> Result<Summary> {
    for_each(tx, Action::Delete, ids.iter().rev(), |queue, message, summary| {
        if message.slot.band == Band::Running {
            return Err(wrong_state(tx, message, "deleted", "end it first with `qlane message cancel ID`"));
        }
        summary.released += blocked_behind(tx, queue, message)?;
        tx.remove_messages(std::slice::from_ref(message))?;
        lanes::withdraw(tx, queue, message).map(|()| true)
    })
}

pub fn requeue(tx: &Tx, ids: &[MessageId], to: Option<&str>, force: bool) -> Result<Summary> {
    // Followers that are requeued too keep their order, and have gone by the time this looks.
    let mut summary = for_each(tx, Action::Requeue, ids.iter().rev(), |queue, message, summary| {
        let id = message.id();
        if message.slot.band == Band::Running {
            return Err(wrong_state(tx, message, "requeued", "end it first with `qlane message cancel ID`"));
        }
        if !force
            && let Some((key, _)) = lanes::of(tx, queue, message)?
            && let Some(follower) = tx.first_in_lane(queue.id, key, Band::Waiting, id)?
        {
            return Err(Error::conflict(format!("message {} would overtake message {id} in their lane", follower.id))
                .hint(format!("run it again in its place with `qlane retry {id}`, or pass --force")));
        }
        if !message.slot.band.is_finished() {
            summary.released += blocked_behind(tx, queue, message)?;
            lanes::cancel(tx, queue, message, message.slot)?;
        }
        Ok(true)
    })?;
    for id in &summary.changed {
        summary.copies.push(copy(tx, &tx.message(*id)?, to)?);
    }
    Ok(summary)
}

fn copy(tx: &Tx, message: &Message, to: Option<&str>) -> Result<MessageId> {
    let (from, payload) = (tx.queue(message.slot.queue)?, tx.payload(message.id())?);
    let target = queues::ensure(tx, to.unwrap_or(&from.name))?;
    let derived = if target.id == from.id { None } else { intake::key_of(&target, None, &payload).ok().flatten() };
    let options = Options { key: derived.or(message.header.key.clone()), ..message.options_for(&target.name) };
    let own = target.id == from.id && queues::is_internal(&from);
    let intake = if own { Intake::internal(tx) } else { Intake::new(tx) };
    Ok(intake.add_one(&options, payload).map_err(|error| error.at(format!("message {}", message.id())))?.id)
}

pub fn check_editable(tx: &Tx, message: &Message, changes_payload: bool) -> Result<()> {
    match message.slot.band {
        Band::Running => Err(wrong_state(tx, message, "edited", "wait for it with `qlane wait ID`")),
        Band::Done | Band::Cancelled => {
            Err(wrong_state(tx, message, "edited", "edit a copy from `qlane message requeue ID`"))
        }
        _ if changes_payload && message.header.command().is_some() => {
            Err(Error::conflict(format!("message {} is a command, and no payload can become one", message.id()))
                .hint("cancel it, and `qlane submit` the right command"))
        }
        _ if changes_payload && tx.queue(message.slot.queue)?.is_notices() => {
            Err(Error::conflict(format!("message {} is a notice, which can name a command to run", message.id()))
                .hint("cancel it, and correct the watch or the alert"))
        }
        _ => Ok(()),
    }
}

pub fn edit(tx: &Tx, id: MessageId, payload: Option<&[u8]>, priority: Option<Priority>) -> Result<Summary> {
    for_each(tx, Action::Edit, [id].iter(), |queue, message, _| {
        check_editable(tx, message, payload.is_some())?;
        let (slot, old) = (message.slot, tx.payload(id)?);
        let new = payload.filter(|new| *new != old);
        if let Some(new) = new {
            check_replacement(queue, message, &old, new)?;
            tx.set_payload(id, new)?;
            let note = Some(user::current().to_owned());
            let edited = HistoryEntry { kind: HistoryKind::Edited, at: tx.now, note, data: old, ..Default::default() };
            tx.add_history(id, &edited)?;
        }
        let mut next = Slot { priority: priority.unwrap_or(slot.priority), ..slot };
        if Band::READY.contains(&slot.band) {
            next.band = next.head_band(tx.now);
        }
        tx.move_slot(&slot, &next)?;
        Ok(new.is_some() || next != slot)
    })
}

fn check_replacement(queue: &Queue, message: &Message, old: &[u8], new: &[u8]) -> Result<()> {
    if new.len() > text::MAX_PAYLOAD {
        return Err(text::payload_too_large());
    }
    let key = &message.header.key;
    let is_derived = key.is_some() && intake::key_of(queue, None, old).is_ok_and(|derived| derived == *key);
    if is_derived
        && intake::key_of(queue, None, new)
            .map_err(|error| error.hint("give a JSON object that keeps the key's fields"))?
            != *key
    {
        let key = key.as_deref().unwrap_or_default();
        return Err(Error::conflict(format!("the edit would move message {} out of lane '{key}'", message.id()))
            .hint("keep the key's fields as they are, or cancel it and enqueue a new message"));
    }
    Ok(())
}
