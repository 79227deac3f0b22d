//! Says which of the pipeline's services serves what, and keeps their queues in step with them.
//!
//! An event service and a publisher each work from a queue of their own. A sender has none: its
//! settings are copied to the queues of its subscribers.

use std::sync::Arc;

use super::queues;
use crate::{
    intake::queues::name_is_taken,
    model::{
        Action, Band, Document, Error, Lane, MessageId, Owner, Queue, Result, Service, ServiceKind, Settings,
        SourceTable, Subscriber,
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

/// The event service of a table. A registration by hand comes before an automatic one.
pub fn for_event(tx: &Tx, source: &str, table: &str) -> Result<String> {
    let is_it = |own: &SourceTable| own.source == source && own.table.eq_ignore_ascii_case(table);
    let by_hand = first(tx, |service| service.registered.iter().any(is_it))?;
    let automatic =
        first(tx, |service| service.auto_registers() && service.settings.source.iter().any(|s| s == source))?;
    Ok(by_hand.or(automatic).unwrap_or_else(|| ServiceKind::Event.default_name()))
}

pub fn for_object(tx: &Tx, object: &str) -> Result<String> {
    let found = first(tx, |service| service.settings.object.iter().any(|own| own == object))?;
    Ok(found.unwrap_or_else(|| ServiceKind::Publisher.default_name()))
}

pub fn for_subscriber(tx: &Tx, subscriber: &str) -> Result<Service> {
    let found = first(tx, |service| service.settings.subscriber.iter().any(|own| own == subscriber))?;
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

    /// The queue of `service`, unless another service still has earlier work for the instance, which must go first.
    pub fn queue_for(&self, tx: &Tx, service: &str, lane: &str) -> Result<String> {
        for other in self.0.iter().filter(|queue| queue.service() != Some(service)) {
            if tx.lane(other.id, lane)?.is_some() {
                return Ok(other.name.clone());
            }
        }
        Ok(Service::queue_name(service))
    }

    /// A lane, in whichever queue has it.
    pub fn lane(&self, tx: &Tx, lane: &str) -> Result<Option<Lane>> {
        self.0.iter().find_map(|queue| tx.lane(queue.id, lane).transpose()).transpose()
    }

    pub fn head_of(&self, tx: &Tx, lane: &str) -> Result<Option<MessageId>> {
        Ok(self.lane(tx, lane)?.map(|lane| lane.head))
    }

    pub fn has_held_lanes(&self, tx: &Tx) -> Result<bool> {
        for queue in &self.0 {
            if tx.counts(queue.id)?.of(Band::Held) > 0 {
                return Ok(true);
            }
        }
        Ok(false)
    }

    pub fn has_lane_starting_with(&self, tx: &Tx, prefix: &str) -> Result<bool> {
        for queue in &self.0 {
            if tx.lanes_after(queue.id, Some(prefix), 1)?.iter().any(|(key, _)| key.starts_with(prefix)) {
                return Ok(true);
            }
        }
        Ok(false)
    }
}

/// The service's own queue, or for a sender those of its subscribers.
pub fn queues_of(tx: &Tx, service: &Service) -> Result<Vec<Arc<Queue>>> {
    Ok(tx.queues()?.into_iter().filter(|queue| queue.service() == Some(&service.name)).collect())
}

pub fn is_stopped(tx: &Tx, service: &Service) -> Result<bool> {
    Ok(service.stopped || tx.find_queue(&Service::queue_name(&service.name))?.is_some_and(|queue| queue.stopped))
}

/// Creates or updates the queue of an event service or a publisher.
pub fn provide_queue(tx: &Tx, service: &Service) -> Result<()> {
    if service.kind == ServiceKind::Sender {
        return Ok(());
    }
    let name = Service::queue_name(&service.name);
    let owner = Some(Owner::Service(service.name.clone()));
    match tx.find_queue(&name)? {
        None => queues::create(tx, &name, service.queue_settings(&Settings::default()), owner).map(drop),
        Some(queue) if queue.owner != owner => Err(name_is_taken(&name)),
        Some(queue) => queues::reconfigure(tx, &queue, service.queue_settings(&queue.settings)).map(drop),
    }
}

/// Copies each sender's settings to the queues of its subscribers.
pub fn update_subscriber_queues(tx: &Tx) -> Result<()> {
    for subscriber in tx.list::<Subscriber>()? {
        let queue = tx.queue_named(&Subscriber::queue_name(&subscriber.name))?;
        let sender = Some(for_subscriber(tx, &subscriber.name)?.as_sender());
        queues::reconfigure(tx, &queue, Settings { sender, ..queue.settings.clone() })?;
    }
    Ok(())
}

/// Returns false if it was so already.
pub fn switch(tx: &Tx, name: &str, stopped: bool) -> Result<bool> {
    let service = get(tx, name)?;
    if is_stopped(tx, &service)? == stopped {
        return Ok(false);
    }
    if service.kind == ServiceKind::Sender {
        tx.save(&Service { stopped, ..service })?;
        update_subscriber_queues(tx)?;
    } else {
        provide_queue(tx, &service)?;
        queues::switch(tx, &*tx.queue_named(&Service::queue_name(name))?, stopped)?;
    }
    tx.audit(if stopped { Action::Stop } else { Action::Start }, Service::KIND, name, None)?;
    Ok(true)
}
