//! Puts copies of messages at the back of a queue.

use std::collections::BTreeMap;

use foldhash::HashMap;

use crate::{
    engine::{damage, runs},
    intake::{self, Intake, queues},
    model::{After, Band, Delivery, Filter, Message, MessageId, Original, Queue, Result},
    store::Tx,
};

/// Bounds the payloads that are in memory at once.
const READ_BYTES: usize = 4 << 20;

/// The members, in id order, of each package that is requeued together with a message that waits for it. Their copies
/// make a new package, so one transaction must copy them all.
pub type WholePackages = BTreeMap<MessageId, Vec<MessageId>>;

/// What one batch of a requeue needs to know of the whole command.
#[derive(Clone, Copy, Default)]
pub struct Progress<'a> {
    /// What earlier batches have copied, in id order.
    pub originals: &'a [MessageId],
    /// The copies of those, in the same order.
    pub copies: &'a [MessageId],
    /// `None` in a rehearsal with a few samples, whose copies wait for nothing.
    pub packages: Option<&'a WholePackages>,
}

impl Progress<'_> {
    fn copy_of(&self, original: MessageId) -> Option<MessageId> {
        self.copies.get(self.originals.binary_search(&original).ok()?).copied()
    }

    /// The message's package, if that is copied whole.
    fn whole_package_of(&self, message: &Message) -> Option<MessageId> {
        message.header.package.filter(|number| self.packages.is_some_and(|packages| packages.contains_key(number)))
    }
}

/// Copies each message to `to`, or else to its own queue. `messages` are in id order, and so are the originals of
/// the copies whose ids it returns.
pub fn copy_all(tx: &Tx, messages: &[Message], to: Option<&str>, progress: Progress) -> Result<Vec<MessageId>> {
    let target = to.map(|name| queues::ensure(tx, name)).transpose()?;
    // Nothing may come between the members of a package, though on a server other queues' ids can.
    let mut in_order: Vec<_> = messages.iter().collect();
    in_order.sort_by_key(|message| progress.whole_package_of(message).unwrap_or(message.id()));
    let slots: Vec<_> = in_order.iter().map(|message| message.slot).collect();
    let mut intakes = Intakes { tx, public: Intake::new(tx), internal: Intake::internal(tx) };
    let mut package = None;
    let mut copies = HashMap::default();
    while let Some(next) = slots.get(copies.len()) {
        let originals = tx.deliveries_of(&slots[copies.len()..], READ_BYTES)?;
        if originals.is_empty() {
            return Err(tx.no_such_message(next.id));
        }
        for original in originals {
            damage::refuse(&original)?;
            if package != progress.whole_package_of(&original.message) {
                package = progress.whole_package_of(&original.message);
                intakes.public = if package.is_some() { Intake::package(tx) } else { Intake::new(tx) };
            }
            let copy_of = |id| progress.copy_of(id).or(copies.get(&id).copied());
            let after = after_for_copy(tx, &original.message, progress, copy_of)?;
            let slot = original.message.slot;
            let from = tx.queue(slot.queue)?;
            let evidence = Original { id: slot.id, queue: from.name.clone(), error: tx.error(&slot)? };
            copies.insert(slot.id, intakes.copy(original, evidence, after, &from, target.as_ref().unwrap_or(&from))?);
        }
    }
    let copy_of = |message: &Message| {
        let copy = copies[&message.id()];
        tx.add_copy(message.id(), copy).map(|()| copy)
    };
    messages.iter().map(copy_of).collect()
}

/// What stands for a prerequisite now: the latest of it and its copies that has not been cancelled.
pub fn latest_version(tx: &Tx, id: MessageId) -> Result<Option<MessageId>> {
    let (mut next, mut latest) = (Some(id), None);
    while let Some(Message { slot, .. }) = next.map(|id| tx.find_message(id)).transpose()?.flatten() {
        if slot.band != Band::Cancelled {
            latest = Some(slot.id);
        }
        next = tx.latest_copy(&slot)?;
    }
    Ok(latest)
}

/// A copy waits for what stands for each prerequisite of its original. Only one with `--always` does without those
/// that are gone.
fn after_for_copy(
    tx: &Tx,
    original: &Message,
    progress: Progress,
    copy_of: impl Fn(MessageId) -> Option<MessageId>,
) -> Result<After> {
    let Some((old, packages)) = original.header.after().zip(progress.packages) else { return Ok(After::default()) };
    let mut ids = Vec::new();
    for &id in &old.ids {
        if let Some(copy) = copy_of(id) {
            ids.push(copy);
        } else if let Some(latest) = latest_version(tx, id)? {
            ids.push(copy_of(latest).unwrap_or(latest));
        } else if !old.always || tx.find_message(id)?.is_some() {
            ids.push(id);
        }
    }
    let mut after = After::default();
    after.add_ids(ids);
    if let Some(number) = old.real_package() {
        if let Some(members) = packages.get(&number) {
            // A package has the number of its first message.
            after.package = Some(members.iter().find_map(|id| copy_of(*id)).unwrap_or(number));
        } else if !old.always || tx.first_match(&Filter::of_package(number, &[]))?.is_some() {
            after.package = Some(number);
        }
    } else {
        after.package = old.package;
    }
    after.always = old.always && !after.is_empty();
    Ok(after)
}

struct Intakes<'a> {
    tx: &'a Tx<'a>,
    public: Intake<'a>,
    internal: Intake<'a>,
}

impl Intakes<'_> {
    fn copy(
        &mut self,
        Delivery { message, payload }: Delivery,
        evidence: Original,
        after: After,
        from: &Queue,
        target: &Queue,
    ) -> Result<MessageId> {
        let mut options = message.options_for(&target.name);
        options.after = after;
        // Another queue may take its keys from other fields of the payload.
        if target.id != from.id
            && let Ok(Some(key)) = intake::key_of(target, None, &payload)
        {
            options.key = Some(key);
        }
        // In another queue, the copy no longer does what its schedule is for.
        if target.id == from.id {
            options.schedule = runs::mark_for_copy(self.tx, &message)?;
        }
        let stays_internal = target.id == from.id && from.is_internal();
        let intake = if stays_internal { &mut self.internal } else { &mut self.public };
        let added = intake
            .route(&options)
            .and_then(|destination| intake.add_to(&destination.for_copy_of(evidence), &options, payload, None));
        Ok(added.map_err(|error| error.at(format_args!("message {}", message.id())))?.id)
    }
}
