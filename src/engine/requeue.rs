//! Puts copies of messages at the back of a queue.

use crate::{
    intake::{self, Intake, queues},
    model::{Delivery, Message, MessageId, Queue, Result},
    store::Tx,
};

/// Bounds the payloads that are in memory at once.
const READ_BYTES: usize = 4 << 20;

/// Copies each message to `to`, or else to its own queue. Returns the copies' ids, in the same order.
pub fn copy_all(tx: &Tx, messages: &[Message], to: Option<&str>) -> Result<Vec<MessageId>> {
    let target = to.map(|name| queues::ensure(tx, name)).transpose()?;
    let slots: Vec<_> = messages.iter().map(|message| message.slot).collect();
    let mut intakes = Intakes { public: Intake::new(tx), internal: Intake::internal(tx) };
    let mut copies = Vec::with_capacity(slots.len());
    while let Some(next) = slots.get(copies.len()) {
        let originals = tx.deliveries_of(&slots[copies.len()..], READ_BYTES)?;
        if originals.is_empty() {
            return Err(tx.no_such_message(next.id));
        }
        for original in originals {
            let from = tx.queue(original.message.slot.queue)?;
            copies.push(intakes.copy(original, &from, target.as_ref().unwrap_or(&from))?);
        }
    }
    Ok(copies)
}

struct Intakes<'a> {
    public: Intake<'a>,
    internal: Intake<'a>,
}

impl Intakes<'_> {
    fn copy(&mut self, Delivery { message, payload }: Delivery, from: &Queue, target: &Queue) -> Result<MessageId> {
        let mut options = message.options_for(&target.name);
        // Another queue may take its keys from other fields of the payload.
        if target.id != from.id
            && let Ok(Some(key)) = intake::key_of(target, None, &payload)
        {
            options.key = Some(key);
        }
        let stays_internal = target.id == from.id && queues::is_internal(from);
        let intake = if stays_internal { &mut self.internal } else { &mut self.public };
        let added =
            intake.add(&options, payload).map_err(|error| error.at(format_args!("message {}", message.id())))?;
        Ok(added.id)
    }
}
