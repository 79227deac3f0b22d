//! Finds subscribers' queues. A subscriber is a list of profiles and a queue, which has all its other settings.

use std::sync::Arc;

use crate::{
    model::{Body, Profile, Queue, Result, Subscriber},
    store::Tx,
};

pub fn queue_of(tx: &Tx, name: &str) -> Result<Arc<Queue>> {
    tx.get::<Subscriber>(name)?;
    tx.queue_named(&Subscriber::queue_name(name))
}

pub struct Recipient {
    pub name: String,
    pub body: Body,
    pub is_http: bool,
}

/// The subscribers of a profile that take messages. One that is merely stopped does.
pub fn active_for(tx: &Tx, profile: &Profile) -> Result<Vec<Recipient>> {
    let mut active = Vec::new();
    for Subscriber { name, body, .. } in tx.cached::<Subscriber>()?.iter().filter(|one| one.gets(profile)) {
        let queue = tx.find_queue(&Subscriber::queue_name(name))?.filter(|queue| queue.settings.is_active());
        active.extend(queue.map(|queue| Recipient {
            name: name.clone(),
            body: *body,
            is_http: queue.settings.http.is_some(),
        }));
    }
    Ok(active)
}
