//! Claims a quick stream handler's next batch while it works on this one, so that neither it nor the loop waits for
//! the other.
//!
//! The next batch joins the claim of the one in hand, and so keeps its thread. That is allowed only while no other
//! queue wants one.

use std::sync::Arc;

use crate::{
    engine::claim::{self, FEWEST_AHEAD},
    model::{BatchSize, Delivery, Handler, OnError, Priority, Queue, Result},
    store::Tx,
};

fn suits(queue: &Queue) -> bool {
    let settings = &queue.settings;
    matches!(queue.handler(), Handler::Stream(_))
        && settings.batch() == BatchSize::Auto
        && settings.on_error() != OnError::Pause
        && settings.rate.is_none()
        && settings.key_rate.is_none()
}

/// The priority of the batch that may be claimed behind this one. Any other would keep the next messages of its
/// lanes waiting, which are most likely as urgent as it is.
pub fn wanted_behind(queue: &Queue, deliveries: &[Delivery]) -> Option<Priority> {
    let first = deliveries.first().filter(|_| deliveries.len() >= FEWEST_AHEAD && suits(queue))?;
    Some(first.message.slot.priority)
}

/// How many of a thread's share of the lanes go into one batch. A lane can be in only one, so two need half each.
/// On a server that would cost more in round trips than it saves.
pub fn lanes_per_batch(tx: &Tx, queue: &Queue, share: usize) -> usize {
    let is_halved = share >= 4 * FEWEST_AHEAD && suits(queue) && !tx.address().is_shared_by_hosts();
    if is_halved { share.div_ceil(2) } else { share }
}

/// Whether a queue other than `own`, among those that found no free thread, could use one.
pub fn is_thread_wanted(tx: &Tx, own: &Queue, without_thread: &[Arc<Queue>]) -> Result<bool> {
    for queue in without_thread.iter().filter(|queue| queue.id != own.id) {
        if !claim::is_at_thread_limit(tx, queue, &tx.peek_counts(queue.id)?)? {
            return Ok(true);
        }
    }
    Ok(false)
}
