//! Finds subscribers' queues. A subscriber is a list of profiles and a queue, which has all its other settings.

use std::sync::Arc;

use crate::{
    model::{Queue, Result, Subscriber},
    store::Tx,
};

pub fn queue_of(tx: &Tx, name: &str) -> Result<Arc<Queue>> {
    tx.get::<Subscriber>(name)?;
    tx.queue_named(&Subscriber::queue_name(name))
}

/// The subscribers of a profile that take messages. One that is merely stopped does.
pub fn active_for(tx: &Tx, profile: &str) -> Result<Vec<String>> {
    let mut active = Vec::new();
    for subscriber in tx.cached::<Subscriber>()?.iter().filter(|one| one.profile.iter().any(|own| own == profile)) {
        let queue = tx.find_queue(&Subscriber::queue_name(&subscriber.name))?;
        if queue.is_some_and(|queue| queue.settings.is_active()) {
            active.push(subscriber.name.clone());
        }
    }
    Ok(active)
}
