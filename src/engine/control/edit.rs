//! Corrects the payload, the command or the priority of a message that has not finished.

use super::operator::{audit, wrong_state};
use crate::{
    engine::damage,
    intake,
    model::{
        Action, Admission, Band, Delivery, Error, Handler, HistoryEntry, HistoryKind, Message, MessageId, OsText,
        Priority, Queue, Result, Slot, State, text,
    },
    store::Tx,
    sys::user,
};

fn check_state(tx: &Tx, message: &Message) -> Result<()> {
    match message.slot.stored_state() {
        State::Running => Err(wrong_state(tx, message, "edited", "wait for it with `qlane wait")),
        State::Done | State::Cancelled => {
            Err(wrong_state(tx, message, "edited", "edit a copy from `qlane message requeue"))
        }
        _ => Ok(()),
    }
}

/// Refuses a message whose payload must not change.
pub fn check_payload_is_editable(tx: &Tx, message: &Message) -> Result<()> {
    check_state(tx, message)?;
    let id = message.id();
    if message.header.command().is_some() {
        return Err(Error::conflict(format!("message {id} is a command, and no payload can become one"))
            .hint(format!("replace it with `qlane message edit {id} -- PROGRAM ARG...`")));
    }
    if tx.queue(message.slot.queue)?.handler() == Handler::Notices {
        return Err(Error::conflict(format!("message {id} is a notice, which can name a command to run"))
            .hint("cancel it, and correct the watch or the alert"));
    }
    Ok(())
}

#[derive(Clone, Copy)]
pub enum Content<'a> {
    Payload(&'a [u8]),
    /// A command's program and arguments.
    Args(&'a [OsText]),
}

/// Returns whether anything changed.
pub fn edit(tx: &Tx, id: MessageId, content: Option<Content>, priority: Option<Priority>) -> Result<bool> {
    let message = tx.message(id)?;
    let queue = tx.queue(message.slot.queue)?;
    check_state(tx, &message)?;
    let payload_changed = match content {
        Some(Content::Payload(new)) => replace_payload(tx, &queue, &message, new)?,
        Some(Content::Args(new)) => replace_args(tx, &queue, &message, new)?,
        None => false,
    };
    let slot = message.slot;
    let mut next = Slot { priority: priority.unwrap_or(slot.priority), ..slot };
    if Band::READY.contains(&slot.band) {
        next.band = next.head_band(tx.now);
    }
    if !payload_changed && next == slot {
        return Ok(false);
    }
    tx.move_slot(&slot, &next)?;
    audit(tx, Action::Edit, &queue, &[id])?;
    Ok(true)
}

/// Returns whether the new payload differs. The old one is kept in the history.
fn replace_payload(tx: &Tx, queue: &Queue, message: &Message, new: &[u8]) -> Result<bool> {
    check_payload_is_editable(tx, message)?;
    let old = tx.delivery(message.id())?;
    // A new payload mends a damaged one, but not what was stored beside it.
    if message.header.is_unreadable() {
        damage::refuse(&old)?;
    }
    let old = old.payload;
    if old == new {
        return Ok(false);
    }
    if new.len() > text::MAX_PAYLOAD {
        return Err(text::payload_too_large());
    }
    check_key_is_kept(queue, message, &old, new)?;
    let mut edited = message.clone();
    if let Some(extra) = &mut edited.header.extra {
        // A refused `inbox` row that has been corrected runs when its turn comes.
        extra.refusal = None;
    }
    replace(tx, Delivery { message: edited, payload: new.to_vec() }, old)
}

/// The command keeps its directory and its environment.
fn replace_args(tx: &Tx, queue: &Queue, message: &Message, new: &[OsText]) -> Result<bool> {
    let id = message.id();
    if queue.policy().admission == Admission::Each {
        return Err(Error::conflict(format!("message {id} belongs to a `qlane each` command"))
            .hint("run the corrected `qlane each` on its record"));
    }
    let old = tx.delivery(id)?;
    damage::refuse(&old)?;
    let mut edited = message.clone();
    let Some(command) = edited.header.extra.as_mut().and_then(|extra| extra.command.as_mut()) else {
        return Err(
            Error::conflict(format!("message {id} is data, and no command can take its place")).hint("give --payload")
        );
    };
    if command.args == new {
        return Ok(false);
    }
    command.args = new.to_vec();
    let payload = command.line().into_bytes();
    replace(tx, Delivery { message: edited, payload }, old.payload)
}

fn replace(tx: &Tx, edited: Delivery, old: Vec<u8>) -> Result<bool> {
    let id = edited.message.id();
    tx.set_content(edited)?;
    let note = Some(user::current().to_owned());
    tx.add_history(id, HistoryEntry { kind: HistoryKind::Edited, at: tx.now, note, data: old, ..Default::default() })?;
    Ok(true)
}

/// A key that followed from the old payload must follow from the new one too, and so must the lack of one.
fn check_key_is_kept(queue: &Queue, message: &Message, old: &[u8], new: &[u8]) -> Result<()> {
    let key = &message.header.key;
    let came_from_payload = intake::key_of(queue, None, old).is_ok_and(|derived| derived == *key);
    if !came_from_payload {
        return Ok(());
    }
    let new_key =
        intake::key_of(queue, None, new).map_err(|error| error.hint("give a payload that keeps the key's fields"))?;
    let change = match (key, &new_key) {
        (Some(key), _) if new_key.as_ref() != Some(key) => format!("out of lane '{key}'"),
        (None, Some(new_key)) => format!("into lane '{new_key}'"),
        _ => return Ok(()),
    };
    Err(Error::conflict(format!("the edit would move message {} {change}", message.id()))
        .hint("keep the key's fields as they are, or cancel it and enqueue a new message"))
}
