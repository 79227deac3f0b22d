//! Lets a handler say "not yet" of the message that it is running. It takes effect when the attempt is settled.

use crate::{
    engine::{operator::wrong_state, transitions},
    model::{Band, Deferral, Error, MessageId, Result, Slot, Span},
    store::Tx,
};

pub fn request(tx: &Tx, id: MessageId, wait: Span) -> Result<()> {
    let message = tx.message(id)?;
    let slot = message.slot;
    if slot.band != Band::Running {
        return Err(wrong_state(tx, &message, "deferred", "only its handler can defer it; see `qlane why"));
    }
    // The worker must know at once, or it would send the rest of the lane after the handler's `ok`.
    if tx.queue(slot.queue)?.settings.lane_batch() > 1 {
        return Err(Error::conflict(format!("message {id} is in a batch of its lane"))
            .hint(format!("have the stream handler answer `defer {id} {wait}`")));
    }
    transitions::request(tx, &slot, &Slot { deferral: Deferral { asked: Some(wait), ..slot.deferral }, ..slot })
}
