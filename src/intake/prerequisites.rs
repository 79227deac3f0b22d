//! Finds out how the messages that a new one names stand.

use crate::{
    model::{After, Error, Filter, IncompletePackage, Message, MessageId, Prerequisite, Result, Slot, State, Waits},
    store::Tx,
};

/// How a message's prerequisites stand at one moment.
#[derive(Clone, Copy, Debug, Default)]
pub struct Standing {
    pub waits: Waits,
    /// One that was cancelled, or removed from its package without being done.
    pub cancelled: Option<MessageId>,
    missing: Option<Prerequisite>,
    /// One in a queue that qlane manages by rules of its own.
    internal: Option<MessageId>,
}

impl Standing {
    pub fn read(tx: &Tx, after: &After) -> Result<Self> {
        let mut standing = Self { waits: Waits { always: after.always, ..Waits::default() }, ..Self::default() };
        for ids in after.ids.chunks(1000) {
            let mut found = tx.find_messages(ids)?.into_iter().peekable();
            for &id in ids {
                let Some(message) = found.next_if(|message| message.id() == id) else {
                    standing.missing.get_or_insert(Prerequisite::Message(id));
                    continue;
                };
                match message.slot.stored_state() {
                    State::Done => {}
                    State::Cancelled => standing.cancelled = Some(id),
                    _ => standing.waits.messages += 1,
                }
                if tx.queue(message.slot.queue)?.is_internal() {
                    standing.internal = Some(id);
                }
            }
        }
        if let Some(number) = after.real_package() {
            standing.add_package(tx, number)?;
        }
        Ok(standing)
    }

    /// What a stored dependent should be waiting for.
    pub fn waits_of(&self, dependent: &Slot) -> Waits {
        Waits { earlier_run: dependent.waits.earlier_run, ..self.waits }
    }

    fn add_package(&mut self, tx: &Tx, number: MessageId) -> Result<()> {
        // Its members may be in any queue, and none must finish between this look and the new edge.
        tx.lock_all()?;
        let first_in = |states: &[State]| tx.first_match(&Filter::of_package(number, states));
        let Some(first) = first_in(&[])? else {
            self.missing.get_or_insert(Prerequisite::Package(number));
            return Ok(());
        };
        if tx.queue(first.slot.queue)?.is_internal() {
            self.internal = Some(first.id());
        }
        let cancelled = first_in(&[State::Cancelled])?.map(|member| member.id());
        self.cancelled = cancelled.or(lost_member(tx, number)?).or(self.cancelled);
        self.waits.package = first_in(&State::UNFINISHED)?.is_some();
        Ok(())
    }
}

/// Reads the standing of one stored message after another. A package's members follow each other, and wait for the same.
#[derive(Default)]
pub struct Recount {
    latest: (After, Standing),
}

impl Recount {
    pub fn standing(&mut self, tx: &Tx, dependent: &Message) -> Result<Standing> {
        let after = dependent.header.after().cloned().unwrap_or_default();
        if after != self.latest.0 {
            self.latest = (after.clone(), Standing::read(tx, &after)?);
        }
        Ok(self.latest.1)
    }
}

/// What a new message has to wait for. It is refused if that could never be done.
pub(super) fn resolve(tx: &Tx, after: &After) -> Result<Waits> {
    if after.is_empty() {
        return Ok(Waits::default());
    }
    let standing = Standing::read(tx, after)?;
    match standing.missing {
        Some(Prerequisite::Message(id)) => return Err(tx.no_such_message(id)),
        Some(Prerequisite::Package(number)) => return Err(no_such_package(number)),
        None => {}
    }
    if let Some(id) = standing.internal {
        return Err(Error::conflict(format!("nothing can wait for message {id}, whose queue qlane manages itself"))
            .hint(format!("have the script wait, with `qlane wait {id}`")));
    }
    if let Some(id) = standing.cancelled
        && !after.always
    {
        let (fate, hint) = match tx.find_message(id)? {
            Some(_) => ("cancelled", format!("wait for a copy from `qlane message requeue {id}`, or pass --always")),
            None => ("removed without being done", "add the records again, or pass --always".to_owned()),
        };
        return Err(
            Error::conflict(format!("message {id} was {fate}, so nothing after it would ever start")).hint(hint)
        );
    }
    Ok(standing.waits)
}

/// A member of the package that is no longer stored, and was not done.
pub fn lost_member(tx: &Tx, package: MessageId) -> Result<Option<MessageId>> {
    Ok(tx.find::<IncompletePackage>(&package.to_string())?.map(|incomplete| incomplete.lost))
}

pub fn no_such_package(number: MessageId) -> Error {
    Error::not_found(format!("there is no package {number}"))
        .hint("`qlane enqueue --from FILE --print-package` prints its number; it is gone once --keep has passed")
}
