//! Defines the pipeline's services, and says which of them serves what.
//!
//! An event service and a publisher each work from a queue of their own. A sender has none: its
//! terms are copied to the queues of its subscribers.

use std::sync::Arc;

use super::{queues, selection::Selection, watches};
use crate::{
    intake::queues::name_is_taken,
    model::{
        Action, Capture, Document, Error, Object, Owner, Queue, Result, Service, ServiceKind, Settings, Source,
        Subject, Subscriber,
    },
    store::Tx,
};

/// Every service, the default ones included, in the order of the phases.
pub fn all(tx: &Tx) -> Result<Vec<Service>> {
    let mut all = tx.cached::<Service>()?.to_vec();
    for default in ServiceKind::ALL.iter().filter_map(|kind| Service::built_in(&kind.default_name())) {
        if all.iter().all(|service| service.name != default.name) {
            all.push(default);
        }
    }
    all.sort_by_key(|service| service.kind);
    Ok(all)
}

pub fn get(tx: &Tx, name: &str) -> Result<Service> {
    let all = all(tx)?;
    let unknown = || Error::unknown(Service::KIND, name, all.iter().map(|service| &service.name));
    all.iter().find(|service| service.name == name).cloned().ok_or_else(unknown)
}

fn first(tx: &Tx, wanted: impl Fn(&Service) -> bool) -> Result<Option<String>> {
    Ok(tx.cached::<Service>()?.iter().find(|service| wanted(service)).map(Service::name))
}

/// A registration by hand comes before an automatic one.
pub fn for_event(tx: &Tx, source: &str, table: &str) -> Result<String> {
    let is_it = |event: &Capture| event.source == source && event.table.eq_ignore_ascii_case(table);
    let by_hand = first(tx, |service| service.registered.iter().any(is_it))?;
    let automatic = first(tx, |service| service.auto_registers() && service.terms.source.iter().any(|s| s == source))?;
    Ok(by_hand.or(automatic).unwrap_or_else(|| ServiceKind::Event.default_name()))
}

pub fn for_object(tx: &Tx, object: &str) -> Result<String> {
    let found = first(tx, |service| service.terms.object.iter().any(|own| own == object))?;
    Ok(found.unwrap_or_else(|| ServiceKind::Publisher.default_name()))
}

pub fn for_subscriber(tx: &Tx, subscriber: &str) -> Result<Service> {
    let found = first(tx, |service| service.terms.subscriber.iter().any(|own| own == subscriber))?;
    get(tx, &found.unwrap_or_else(|| ServiceKind::Sender.default_name()))
}

/// Finds the queue for an instance's next piece of work in one phase.
pub struct Dispatch(Vec<Arc<Queue>>);

impl Dispatch {
    pub fn new(tx: &Tx, kind: ServiceKind) -> Result<Self> {
        let services = all(tx)?.into_iter().filter(|service| service.kind == kind);
        let queues = services.filter_map(|service| tx.find_queue(&Service::queue_name(&service.name)).transpose());
        queues.collect::<Result<_>>().map(Self)
    }

    /// That of `service`, unless another still has earlier work for the instance, which must go first.
    pub fn queue_for(&self, tx: &Tx, service: &str, lane: &str) -> Result<String> {
        for other in self.0.iter().filter(|queue| queue.service() != Some(service)) {
            if tx.lane(other.id, lane)?.is_some() {
                return Ok(other.name.clone());
            }
        }
        Ok(Service::queue_name(service))
    }
}

/// The queues that a service's counts are those of.
pub fn queues_of(tx: &Tx, service: &Service) -> Result<Vec<Arc<Queue>>> {
    Ok(tx.queues()?.into_iter().filter(|queue| queue.service() == Some(&service.name)).collect())
}

pub fn is_stopped(tx: &Tx, service: &Service) -> Result<bool> {
    Ok(service.stopped || tx.find_queue(&Service::queue_name(&service.name))?.is_some_and(|queue| queue.stopped))
}

/// Creates or updates the queue of an event service or a publisher.
pub fn provide_queue(tx: &Tx, service: &Service) -> Result<()> {
    let (name, owner) = (Service::queue_name(&service.name), Some(Owner::Service(service.name.clone())));
    match tx.find_queue(&name)? {
        _ if service.kind == ServiceKind::Sender => Ok(()),
        None => queues::create(tx, &name, service.queue_settings(&Settings::default()), owner).map(drop),
        Some(queue) if queue.owner != owner => Err(name_is_taken(&name)),
        Some(queue) => queues::replace(tx, &queue, service.queue_settings(&queue.settings)).map(drop),
    }
}

pub fn add(tx: &Tx, service: &Service) -> Result<()> {
    if all(tx)?.iter().any(|known| known.name == service.name) {
        return Err(Error::exists(Service::KIND, &service.name));
    }
    save(tx, service)
}

/// Adds or replaces a service.
pub fn save(tx: &Tx, service: &Service) -> Result<()> {
    service.check()?;
    let (name, terms, others) = (&service.name, &service.terms, all(tx)?);
    terms.source.iter().try_for_each(|source| tx.get::<Source>(source).map(drop))?;
    terms.object.iter().try_for_each(|object| tx.get::<Object>(object).map(drop))?;
    terms.subscriber.iter().try_for_each(|subscriber| tx.get::<Subscriber>(subscriber).map(drop))?;
    for other in &others {
        let object = terms.object.iter().find(|object| other.terms.object.contains(object));
        let subscriber = terms.subscriber.iter().find(|subscriber| other.terms.subscriber.contains(subscriber));
        let event = service.registered.iter().find(|event| other.registered.contains(event)).map(|event| &event.table);
        match object.or(subscriber).or(event) {
            _ if other.name == *name && other.kind != service.kind => {
                return Err(Error::conflict(format!("service '{name}' is of kind {}", other.kind))
                    .hint("delete it, and add it again"));
            }
            Some(taken) if other.name != *name => {
                return Err(Error::conflict(format!("'{taken}' is registered with service '{}'", other.name))
                    .hint(format!("take it out first; see `qlane service show {}`", other.name)));
            }
            _ => {}
        }
    }
    let action = if others.iter().any(|other| other.name == *name) { Action::Set } else { Action::Add };
    tx.save(service)?;
    tx.record(action, Service::KIND, name, None)?;
    provide_queue(tx, service)?;
    inform_subscribers(tx)
}

fn inform_subscribers(tx: &Tx) -> Result<()> {
    for subscriber in tx.list::<Subscriber>()? {
        let queue = tx.queue_named(&Subscriber::queue_name(&subscriber.name))?;
        let sender = Some(for_subscriber(tx, &subscriber.name)?.as_sender());
        queues::replace(tx, &queue, Settings { sender, ..queue.settings.clone() })?;
    }
    Ok(())
}

/// What it served goes back to the default service.
pub fn delete(tx: &Tx, name: &str, force: bool) -> Result<()> {
    let service = get(tx, name)?;
    if Service::built_in(name).is_some() {
        return Err(Error::conflict(format!(
            "'{name}' serves whatever no other service does, so it cannot be deleted"
        ))
        .hint(format!("stop it with `qlane service stop {name}`")));
    }
    if service.kind != ServiceKind::Sender {
        queues::remove(tx, &*tx.queue_named(&Service::queue_name(name))?, force)?;
    }
    watches::forget_subject(tx, &Subject::Service(name.to_owned()))?;
    tx.remove::<Service>(name)?;
    tx.record(Action::Delete, Service::KIND, name, None)?;
    inform_subscribers(tx)
}

/// Returns false if it was so already.
pub fn switch(tx: &Tx, name: &str, stopped: bool) -> Result<bool> {
    let service = get(tx, name)?;
    if is_stopped(tx, &service)? == stopped {
        return Ok(false);
    }
    if service.kind == ServiceKind::Sender {
        tx.save(&Service { stopped, ..service })?;
        inform_subscribers(tx)?;
    } else {
        provide_queue(tx, &service)?;
        queues::switch(tx, &Selection::named(&[Service::queue_name(name)]), stopped)?;
    }
    tx.record(if stopped { Action::Stop } else { Action::Start }, Service::KIND, name, None).map(|()| true)
}

/// Takes something that is going away out of every service.
pub fn unregister_everywhere(tx: &Tx, remove: impl Fn(&mut Service)) -> Result<()> {
    for old in tx.list::<Service>()? {
        let mut service = old.clone();
        remove(&mut service);
        if service != old {
            tx.save(&service)?;
        }
    }
    Ok(())
}

/// Registers an event by hand, or takes that back. Returns false if it was so already.
pub fn register(tx: &Tx, name: &str, event: &Capture, registered: bool) -> Result<bool> {
    let mut service = get(tx, name)?;
    if service.kind != ServiceKind::Event {
        return Err(Error::conflict(format!("service '{name}' is a {}, and takes no events", service.kind))
            .hint("name an event service; see `qlane service list`"));
    }
    let is_automatic = service.auto_registers() && service.terms.source.contains(&event.source);
    if is_automatic && !registered {
        return Err(Error::conflict(format!("service '{name}' registers the events of '{}' by itself", event.source))
            .hint(format!("run `qlane service set {name} --auto-register no` first")));
    }
    if registered && !tx.get::<Source>(&event.source)?.is_active(&event.table) {
        return Err(Error::conflict(format!("the event '{}' is not active", event.table))
            .hint("activate it first, with `qlane source activate`"));
    }
    if service.registered.contains(event) == registered {
        return Ok(false);
    }
    service.registered.retain(|own| own != event);
    service.registered.extend(registered.then(|| event.clone()));
    save(tx, &service).map(|()| true)
}
