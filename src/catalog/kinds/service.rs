//! The services of the change pipeline.

use std::sync::Arc;

use super::{queue, watch};
use crate::{
    catalog::{
        definition::{self, Definition},
        form::{Form, keys},
    },
    engine::{queues, services},
    model::{
        Document, Error, Object, Queue, Result, Service, ServiceKind, ServiceSettings, Source, SourceTable, Subject,
        Subscriber,
    },
    pipeline::{definitions, hosts},
    store::Tx,
};

/// Takes something that is going away out of every service.
pub(super) fn unregister_everywhere(tx: &Tx, remove: impl Fn(&mut Service)) -> Result<()> {
    for old in tx.list::<Service>()? {
        let mut service = old.clone();
        remove(&mut service);
        if service != old {
            tx.save(&service)?;
        }
    }
    Ok(())
}

/// Registers a table with an event service by hand, or takes that back. Returns false if it was so already.
pub fn register(tx: &Tx, name: &str, table: &SourceTable, registered: bool) -> Result<bool> {
    let old = services::get(tx, name)?;
    if old.kind != ServiceKind::Event {
        return Err(Error::conflict(format!("service '{name}' is a {}, and takes no events", old.kind))
            .hint("name an event service; see `qlane service list`"));
    }
    let is_automatic = old.auto_registers() && old.settings.source.contains(&table.source);
    if is_automatic && !registered {
        return Err(Error::conflict(format!("service '{name}' registers the events of '{}' by itself", table.source))
            .hint(format!("run `qlane service set {name} --auto-register no` first")));
    }
    if registered && !tx.get::<Source>(&table.source)?.is_active(&table.table) {
        return Err(Error::conflict(format!("the event '{}' is not active", table.table))
            .hint("activate it first, with `qlane source activate`"));
    }
    let mut new = old.clone();
    if !registered {
        new.registered.retain(|own| own != table);
    } else if !new.registered.contains(table) {
        new.registered.push(table.clone());
    }
    Ok(definition::replace(tx, &old, new)?.changed)
}

/// The name of something that both services would serve.
fn overlap<'a>(one: &'a Service, other: &Service) -> Option<&'a String> {
    let object = one.settings.object.iter().find(|object| other.settings.object.contains(object));
    let subscriber = one.settings.subscriber.iter().find(|subscriber| other.settings.subscriber.contains(subscriber));
    let table = one.registered.iter().find(|table| other.registered.contains(table));
    object.or(subscriber).or(table.map(|table| &table.table))
}

/// The queue that goes with a service, unless deleting the service would be refused. A sender has none.
pub fn deletable_queue(tx: &Tx, Service { name, kind, .. }: &Service, force: bool) -> Result<Option<Arc<Queue>>> {
    if Service::built_in(name).is_some() {
        return Err(Error::conflict(format!(
            "'{name}' serves whatever no other service does, so it cannot be deleted"
        ))
        .hint(format!("stop it with `qlane service stop {name}`")));
    }
    if *kind == ServiceKind::Sender {
        return Ok(None);
    }
    let queue = tx.queue_named(&Service::queue_name(name))?;
    queues::check_finished(tx, &queue, force)?;
    Ok(Some(queue))
}

impl Definition for Service {
    const NOUN: &str = Self::KIND;

    fn key(&self) -> String {
        self.name.clone()
    }

    /// The default services exist without being added.
    fn stored_version(&self, tx: &Tx) -> Result<Option<Self>> {
        Ok(tx.find(&self.name)?.or_else(|| Self::built_in(&self.name)))
    }

    fn check(self, tx: &Tx, old: Option<&Self>, _: &mut Vec<String>) -> Result<Self> {
        self.check_fields()?;
        let settings = &self.settings;
        settings.source.iter().try_for_each(|source| tx.get::<Source>(source).map(drop))?;
        settings.object.iter().try_for_each(|object| tx.get::<Object>(object).map(drop))?;
        settings.subscriber.iter().try_for_each(|subscriber| tx.get::<Subscriber>(subscriber).map(drop))?;
        if let Some(old) = old.filter(|old| old.kind != self.kind) {
            return Err(Error::conflict(format!("service '{}' is of kind {}", old.name, old.kind))
                .hint("delete it, and add it again"));
        }
        for other in services::all(tx)?.iter().filter(|other| other.name != self.name) {
            if let Some(taken) = overlap(&self, other) {
                return Err(Error::conflict(format!("'{taken}' is registered with service '{}'", other.name))
                    .hint(format!("take it out first; see `qlane service show {}`", other.name)));
            }
        }
        Ok(self)
    }

    fn store(&self, tx: &Tx, _: Option<&Self>) -> Result<()> {
        tx.save(self)?;
        services::provide_queue(tx, self)?;
        if self.kind == ServiceKind::Event {
            hosts::bind_event_services(tx)?;
        }
        services::update_subscriber_queues(tx)
    }

    /// What it served goes back to the default service.
    fn remove(&self, tx: &Tx, force: bool) -> Result<()> {
        let name = &self.name;
        if let Some(queue) = deletable_queue(tx, self, force)? {
            queue::remove_with_watches(tx, &queue, force)?;
        }
        watch::delete_all_of(tx, &Subject::Service(name.clone()))?;
        tx.remove::<Self>(name)?;
        hosts::bind_event_services(tx)?;
        services::update_subscriber_queues(tx)
    }
}

/// Whether a service is stopped is no part of the file, and stays as it is.
fn keeping_switch(tx: &Tx, service: Service) -> Result<Service> {
    Ok(Service { stopped: tx.find::<Service>(&service.name)?.is_some_and(|old| old.stopped), ..service })
}

impl Form for Service {
    type Of = Self;

    fn keys() -> Vec<String> {
        keys(&["name", "kind", "registered"], ServiceSettings::KEYS)
    }

    fn all(tx: &Tx) -> Result<Vec<Self>> {
        let all = tx.list()?.into_iter().map(|service| Self { stopped: false, ..service });
        Ok(all.filter(|service| Self::built_in(&service.name).as_ref() != Some(service)).collect())
    }

    fn id(&self) -> String {
        self.name.clone()
    }

    fn definition(&self, tx: &Tx) -> Result<Self> {
        for SourceTable { source, table } in &self.registered {
            definitions::table_named(tx, source, table)?;
        }
        keeping_switch(tx, self.clone())
    }

    fn apply(&self, tx: &Tx) -> Result<Vec<String>> {
        let saved = definition::put(tx, self.definition(tx)?)?;
        // If releasing its subscribers was all that changed, their queues have yet to learn of that.
        services::update_subscriber_queues(tx)?;
        Ok(saved.warnings)
    }

    fn prune(&self, tx: &Tx) -> Result<()> {
        match Self::built_in(&self.name) {
            Some(default) => default.apply(tx).map(drop),
            None => definition::delete(tx, self, false),
        }
    }

    fn release(&self, tx: &Tx) -> Result<()> {
        let settings = ServiceSettings { object: Vec::new(), subscriber: Vec::new(), ..self.settings.clone() };
        tx.save(&keeping_switch(tx, Self { settings, registered: Vec::new(), ..self.clone() })?)
    }
}
