//! Defines subscribers. Each is a list of profiles and a queue, which has all its other settings.

use std::sync::Arc;

use super::{queues, services};
use crate::{
    intake::queues::name_is_taken,
    model::{Action, Document, Error, Handler, Owner, Profile, Queue, Result, Settings, Subscriber, text},
    store::Tx,
};

pub fn queue_of(tx: &Tx, name: &str) -> Result<Arc<Queue>> {
    tx.get::<Subscriber>(name)?;
    tx.queue_named(&Subscriber::queue_name(name))
}

pub fn add(tx: &Tx, subscriber: &Subscriber, chosen: &Settings) -> Result<()> {
    if tx.find::<Subscriber>(&subscriber.name)?.is_some() {
        return Err(Error::exists(Subscriber::KIND, &subscriber.name));
    }
    save(tx, subscriber, Settings::default().changed(chosen, &[])?)
}

/// Adds or replaces a subscriber, with the whole of its queue's settings.
pub fn save(tx: &Tx, subscriber: &Subscriber, settings: Settings) -> Result<()> {
    let Subscriber { name, profile } = subscriber;
    text::check_name(Subscriber::KIND, name)?;
    if profile.is_empty() {
        return Err(Error::usage("a subscriber needs a profile").hint("add --profile NAME"));
    }
    profile.iter().try_for_each(|profile| tx.get::<Profile>(profile).map(drop))?;
    if matches!(settings.handler(), Handler::None | Handler::Commands) {
        return Err(Error::usage("a subscriber needs a target")
            .hint("give --exec, --stream, --http, --email, --to-dir, --to-queue or --pull"));
    }
    let settings = Settings { sender: Some(services::for_subscriber(tx, name)?.as_sender()), ..settings };
    let (queue_name, owner) = (Subscriber::queue_name(name), Some(Owner::Subscriber(name.clone())));
    let action = match tx.find_queue(&queue_name)? {
        None => queues::create(tx, &queue_name, settings, owner).map(|_| Action::Add),
        Some(queue) if queue.owner == owner => queues::replace(tx, &queue, settings).map(|_| Action::Set),
        Some(_) => Err(name_is_taken(&queue_name)),
    }?;
    tx.save(subscriber)?;
    tx.record(action, Subscriber::KIND, name, None)
}

pub fn delete(tx: &Tx, name: &str, force: bool) -> Result<()> {
    let queue = queue_of(tx, name)?;
    queues::delete(tx, &Queue { owner: None, ..Queue::clone(&queue) }, force)?;
    services::unregister_everywhere(tx, |service| service.terms.subscriber.retain(|own| own != name))?;
    tx.remove::<Subscriber>(name)?;
    tx.record(Action::Delete, Subscriber::KIND, name, None)
}

/// The subscribers of a profile that take messages. One that is merely stopped does.
pub fn active_for(tx: &Tx, profile: &str) -> Result<Vec<String>> {
    let mut active = Vec::new();
    for subscriber in tx.cached::<Subscriber>()?.iter().filter(|one| one.profile.iter().any(|own| own == profile)) {
        let queue = tx.find_queue(&Subscriber::queue_name(&subscriber.name))?;
        active.extend(queue.filter(|queue| queue.settings.is_active()).map(|_| subscriber.name.clone()));
    }
    Ok(active)
}
