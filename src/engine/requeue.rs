//! Puts copies of messages at the back of a queue.

use crate::{
    intake::{self, Intake, prerequisites::Standing, queues},
    model::{After, Band, Delivery, Filter, Message, MessageId, Original, Queue, Result},
    store::Tx,
};

/// Bounds the payloads that are in memory at once.
const READ_BYTES: usize = 4 << 20;

/// The ids of originals in rising order, and those of their copies in the same order.
pub type Copies<'a> = (&'a [MessageId], &'a [MessageId]);

fn copy_of((originals, copies): Copies, original: MessageId) -> Option<MessageId> {
    copies.get(originals.binary_search(&original).ok()?).copied()
}

/// Copies each message to `to`, or else to its own queue. Returns the copies' ids, in the same order. `messages`
/// are in id order, and `earlier` are the copies that the same command has made before.
pub fn copy_all(tx: &Tx, messages: &[Message], to: Option<&str>, earlier: Copies) -> Result<Vec<MessageId>> {
    let target = to.map(|name| queues::ensure(tx, name)).transpose()?;
    let slots: Vec<_> = messages.iter().map(|message| message.slot).collect();
    let ids: Vec<_> = messages.iter().map(Message::id).collect();
    let mut intakes = Intakes { public: Intake::new(tx), internal: Intake::internal(tx) };
    let mut copies = Vec::with_capacity(slots.len());
    while let Some(next) = slots.get(copies.len()) {
        let originals = tx.deliveries_of(&slots[copies.len()..], READ_BYTES)?;
        if originals.is_empty() {
            return Err(tx.no_such_message(next.id));
        }
        for original in originals {
            let from = tx.queue(original.message.slot.queue)?;
            let after =
                after_for_copy(tx, &original.message, |id| copy_of(earlier, id).or(copy_of((&ids, &copies), id)))?;
            let slot = original.message.slot;
            let evidence = Original { id: slot.id, queue: from.name.clone(), error: tx.error(&slot)? };
            copies.push(intakes.copy(original, evidence, after, &from, target.as_ref().unwrap_or(&from))?);
        }
    }
    for (original, copy) in ids.iter().zip(&copies) {
        tx.add_copy(*original, *copy)?;
    }
    Ok(copies)
}

/// A copy waits for the copies of its original's prerequisites, or else for those themselves, unless they were
/// cancelled or are gone.
fn after_for_copy(tx: &Tx, original: &Message, copy_of: impl Fn(MessageId) -> Option<MessageId>) -> Result<After> {
    let Some(old) = original.header.after() else { return Ok(After::default()) };
    let mut after = After::default();
    for &id in &old.ids {
        if let Some(copy) = copy_of(id) {
            after.ids.push(copy);
        } else if tx.find_message(id)?.is_some_and(|prerequisite| prerequisite.slot.band != Band::Cancelled) {
            after.ids.push(id);
        }
    }
    if let Some(number) = old.real_package()
        && tx.first_match(&Filter::of_package(number, &[]))?.is_some()
        && (old.always || Standing::read(tx, &After { package: old.package, ..After::default() })?.cancelled.is_none())
    {
        after.package = old.package;
    }
    after.always = old.always && !after.is_empty();
    Ok(after)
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
