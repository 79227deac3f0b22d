//! Puts copies of messages at the back of a queue.

use std::collections::BTreeMap;

use foldhash::HashMap;

use crate::{
    intake::{self, Intake, prerequisites::Standing, queues},
    model::{After, Band, Delivery, Filter, Message, MessageId, Original, Queue, Result, State},
    store::Tx,
};

/// Bounds the payloads that are in memory at once.
const READ_BYTES: usize = 4 << 20;

/// A package of which some messages are requeued together with a message that waits for it.
#[derive(Clone, Debug, Default)]
pub struct AwaitedPackage {
    /// The members that are requeued, in id order.
    pub members: Vec<MessageId>,
    /// They are all that it has. Their copies then make a new package, so one transaction must copy them all.
    pub is_whole: bool,
}

/// What one batch of a requeue needs to know of the whole command.
#[derive(Clone, Copy, Default)]
pub struct Progress<'a> {
    /// What earlier batches have copied, in id order.
    pub originals: &'a [MessageId],
    /// The copies of those, in the same order.
    pub copies: &'a [MessageId],
    /// By number.
    pub packages: Option<&'a BTreeMap<MessageId, AwaitedPackage>>,
}

impl Progress<'_> {
    fn copy_of(&self, original: MessageId) -> Option<MessageId> {
        self.copies.get(self.originals.binary_search(&original).ok()?).copied()
    }

    fn package(&self, number: MessageId) -> Option<&AwaitedPackage> {
        self.packages?.get(&number)
    }

    /// The message's package, if that is copied whole.
    fn whole_package_of(&self, message: &Message) -> Option<MessageId> {
        message.header.package.filter(|number| self.package(*number).is_some_and(|package| package.is_whole))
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
    let mut intakes = Intakes { public: Intake::new(tx), internal: Intake::internal(tx) };
    let mut package = None;
    let mut copies = HashMap::default();
    while let Some(next) = slots.get(copies.len()) {
        let originals = tx.deliveries_of(&slots[copies.len()..], READ_BYTES)?;
        if originals.is_empty() {
            return Err(tx.no_such_message(next.id));
        }
        for original in originals {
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

/// A copy waits for the copies of its original's prerequisites, or else for those themselves, unless they were
/// cancelled or are gone.
fn after_for_copy(
    tx: &Tx,
    original: &Message,
    progress: Progress,
    copy_of: impl Fn(MessageId) -> Option<MessageId>,
) -> Result<After> {
    let Some(old) = original.header.after() else { return Ok(After::default()) };
    let mut after = After::default();
    for &id in &old.ids {
        if let Some(copy) = copy_of(id) {
            after.ids.push(copy);
        } else if tx.find_message(id)?.is_some_and(|prerequisite| prerequisite.slot.band != Band::Cancelled) {
            after.ids.push(id);
        }
    }
    if let Some(number) = old.real_package() {
        let requeued = progress.package(number);
        let mut copies = requeued.into_iter().flat_map(|package| &package.members).filter_map(|id| copy_of(*id));
        if requeued.is_some_and(|package| package.is_whole) {
            // A package has the number of its first message.
            after.package = copies.next();
        } else {
            after.add_ids(copies);
            wait_for_originals(tx, number, old.always, &mut after)?;
        }
    }
    after.always = old.always && !after.is_empty();
    Ok(after)
}

/// Waits for a package, or for what is unfinished of one that will never be done as a whole.
fn wait_for_originals(tx: &Tx, number: MessageId, always: bool, after: &mut After) -> Result<()> {
    if tx.first_match(&Filter::of_package(number, &[]))?.is_none() {
        return Ok(());
    }
    if always || Standing::read(tx, &After { package: Some(number), ..After::default() })?.cancelled.is_none() {
        after.package = Some(number);
        return Ok(());
    }
    let mut unfinished = Vec::new();
    tx.each_match(&Filter::of_package(number, &State::UNFINISHED), |member| unfinished.push(member.id()))?;
    after.add_ids(unfinished);
    Ok(())
}

struct Intakes<'a> {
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
            options.schedule = message.header.schedule().cloned();
        }
        let stays_internal = target.id == from.id && queues::is_internal(from);
        let intake = if stays_internal { &mut self.internal } else { &mut self.public };
        let added = intake
            .route(&options)
            .and_then(|destination| intake.add_to(&destination.for_copy_of(evidence), &options, payload, None));
        Ok(added.map_err(|error| error.at(format_args!("message {}", message.id())))?.id)
    }
}
