//! Puts a new message at the back of its lane.

use crate::{
    model::{Band, Delivery, Header, Lane, Message, MessageId, Priority, Queue, Result, Slot, Timestamp, Waits},
    store::Tx,
};

pub(super) struct NewMessage {
    pub header: Header,
    pub priority: Priority,
    pub due: Option<Timestamp>,
    pub waits: Waits,
    pub payload: Vec<u8>,
}

pub(super) fn append(
    tx: &Tx,
    queue: &Queue,
    NewMessage { header, priority, due, waits, payload }: NewMessage,
) -> Result<MessageId> {
    let id = tx.take_id(queue.id)?;
    let mut slot = Slot { queue: queue.id, id, priority, due, waits, ..Slot::default() };
    slot.band = slot.head_band(tx.now);
    if let Some(key) = queue.settings.lane(header.key.as_deref()) {
        let lane = match tx.lane(queue.id, key)? {
            Some(lane) => {
                slot.band = Band::Waiting;
                Lane { size: lane.size.saturating_add(1), ..lane }
            }
            None => Lane::new(id),
        };
        tx.set_lane(queue.id, key, Some(lane))?;
    }
    let message = Message { slot, header };
    tx.plan_expiry(queue, &message)?;
    if let Some(run) = message.run_number() {
        tx.change_run(run, |change| change.add_step(&slot));
    }
    tx.insert(Delivery { message, payload })?;
    Ok(id)
}

/// Stores something that could not be accepted as it is, so that it is not lost. The caller must keep it
/// from running.
pub fn append_unchecked(tx: &Tx, queue: &Queue, header: Header, payload: Vec<u8>) -> Result<MessageId> {
    append(tx, queue, NewMessage { header, priority: Priority::Normal, due: None, waits: Waits::default(), payload })
}
