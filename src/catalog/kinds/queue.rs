//! Queues that people define. The engine also makes queues, for groups, subscribers and services.

use std::{path::Path, sync::Arc};

use serde::{Deserialize, Serialize};

use super::watch;
use crate::{
    catalog::{
        definition::{self, Definition, Saved, in_use},
        form::{Form, keep_host, keys, normalise_settings, portable},
    },
    engine::{group_queues, queues},
    inspect::selection::Selection,
    intake::{
        hosts,
        queues::{built_in, defaults, ensure, initial, name_is_taken},
    },
    model::{
        Action, AuditEntry, DEFAULT_GROUP, Document, Error, Group, JOBS_QUEUE, Mapping, Owner, Queue, Result,
        SERVICE_PREFIX, Schedule, Settings, Subject, text,
    },
    store::Tx,
};

#[derive(Clone, PartialEq)]
pub struct QueueDefinition {
    name: String,
    settings: Settings,
    owner: Option<Owner>,
}

impl From<&Queue> for QueueDefinition {
    fn from(queue: &Queue) -> Self {
        Self { name: queue.name.clone(), settings: queue.settings.clone(), owner: queue.owner.clone() }
    }
}

impl QueueDefinition {
    /// A queue that a person adds, with the settings that they chose.
    pub fn new(name: &str, chosen: &Settings) -> Result<Self> {
        check_name(name)?;
        Ok(Self { name: name.to_owned(), settings: defaults(name, chosen).changed(chosen, &[])?, owner: None })
    }

    /// A queue with the settings of another, apart from those that only one queue can have.
    pub fn copy(tx: &Tx, from: &str, to: &str, change: &Settings, unset: &[String]) -> Result<Self> {
        check_name(to)?;
        let original = Settings { types: None, sender: None, ..ensure(tx, from)?.settings.clone() };
        Ok(Self { name: to.to_owned(), settings: original.changed(change, unset)?, owner: None })
    }

    pub fn settings(&self) -> &Settings {
        &self.settings
    }
}

fn check_name(name: &str) -> Result<()> {
    if name.starts_with(SERVICE_PREFIX) {
        return Err(Error::usage(format!("names that start with '{SERVICE_PREFIX}' are those of services' queues"))
            .hint("choose another name"));
    }
    text::check_name("queue", name)
}

/// Stops or starts queues, and returns them as they were before. One that would appear on first use is created.
pub fn switch(tx: &Tx, selection: &Selection, stopped: bool) -> Result<Vec<Arc<Queue>>> {
    for name in &selection.patterns {
        if built_in(name).is_some() {
            ensure(tx, name)?;
        }
        group_queues::create_if_awaited(tx, name)?;
    }
    let selected = selection.switchable(tx, stopped)?;
    selected.iter().try_for_each(|queue| queues::switch(tx, queue, stopped))?;
    Ok(selected)
}

impl Definition for QueueDefinition {
    const NOUN: &str = "queue";

    fn key(&self) -> String {
        self.name.clone()
    }

    fn stored_version(&self, tx: &Tx) -> Result<Option<Self>> {
        Ok(tx.find_queue(&self.name)?.as_deref().map(Self::from))
    }

    fn check(mut self, tx: &Tx, old: Option<&Self>, _: &mut Vec<String>) -> Result<Self> {
        self.settings = hosts::bind(tx, self.settings);
        let Some(old) = old else { return Ok(self) };
        if let Some(Owner::Group(group)) = &old.owner
            && self.settings.order() != old.settings.order()
        {
            return Err(Error::conflict(format!("queue '{}' has its order from group {group}", self.name))
                .hint("change it with `qlane group set`"));
        }
        Ok(Self { owner: old.owner.clone(), ..self })
    }

    fn store(&self, tx: &Tx, old: Option<&Self>) -> Result<()> {
        match old {
            None => queues::create(tx, &self.name, self.settings.clone(), self.owner.clone()).map(drop),
            Some(_) => queues::reconfigure(tx, &*tx.queue_named(&self.name)?, self.settings.clone()).map(drop),
        }
    }

    fn remove(&self, tx: &Tx, force: bool) -> Result<()> {
        let queue = tx.queue_named(&self.name)?;
        check_unused(tx, &queue)?;
        remove_with_watches(tx, &queue, force)
    }

    /// The engine records every change to a queue, since it also makes some for other definitions.
    fn audit_entry(&self, _: &Tx, _: Action, _: Option<&Self>) -> Option<AuditEntry> {
        None
    }
}

/// Changes some settings. With a `revision`, only if nobody has changed the queue since that.
pub fn set(
    tx: &Tx,
    name: &str,
    change: &Settings,
    unset: &[String],
    revision: Option<i64>,
) -> Result<Saved<QueueDefinition>> {
    let queue = ensure(tx, name)?;
    if revision.is_some_and(|revision| revision != queue.revision) {
        return Err(Error::conflict(format!(
            "queue '{name}' is at revision {}, last changed by {}",
            queue.revision, queue.modified.by
        ))
        .hint(format!("look at it again with `qlane queue show {name}`")));
    }
    let old = QueueDefinition::from(&*queue);
    definition::replace(tx, &old, QueueDefinition { settings: old.settings.changed(change, unset)?, ..old.clone() })
}

/// Refuses what deleting the queue would refuse, before a person is asked to confirm that.
pub fn check_deletable(tx: &Tx, queue: &Queue, force: bool) -> Result<()> {
    check_unused(tx, queue)?;
    queues::check_finished(tx, queue, force)
}

pub(super) fn remove_with_watches(tx: &Tx, queue: &Queue, force: bool) -> Result<()> {
    watch::delete_all_of(tx, &Subject::Queue(queue.name.clone()))?;
    queues::remove(tx, queue, force)
}

/// Refuses a queue that some definition would be left pointing at.
pub(super) fn check_unused(tx: &Tx, queue: &Queue) -> Result<()> {
    let name = &queue.name;
    let used_by = |noun: &str, user: &str| Err(in_use("queue", name, noun, user));
    if let Some((noun, owner)) = queue.owner_definition() {
        return used_by(noun, owner);
    }
    if let Some(mapping) = tx.list::<Mapping>()?.iter().find(|mapping| mapping.queue == *name) {
        return used_by(Mapping::KIND, &mapping.id.to_string());
    }
    if let Some(schedule) = tx.list::<Schedule>()?.iter().find(|schedule| schedule.options.queue.as_ref() == Some(name))
    {
        return used_by(Schedule::KIND, &schedule.name);
    }
    if let Some(forwarder) = tx.queues()?.iter().find(|other| other.settings.to_queue.as_ref() == Some(name)) {
        let (noun, user) = forwarder.owner_definition().unwrap_or(("queue", &forwarder.name));
        return used_by(noun, user);
    }
    Ok(())
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct QueueForm {
    name: String,
    #[serde(flatten)]
    settings: Settings,
}

/// The definition that a queue has if nobody adds it. Such a queue is in the file only where it differs from that.
fn implied(tx: &Tx, name: &str) -> Result<Option<QueueDefinition>> {
    if let Some(settings) = built_in(name) {
        return Ok(Some(QueueDefinition { name: name.to_owned(), settings, owner: None }));
    }
    let stored_group = tx.cached::<Group>()?.iter().find(|group| group.queue_name() == name).cloned();
    let default_group =
        name.strip_suffix(&format!("-EO_{DEFAULT_GROUP}")).map(|integration| Group::new(integration, DEFAULT_GROUP));
    Ok(stored_group.or(default_group).map(|group| QueueDefinition {
        name: name.to_owned(),
        settings: group.queue_settings(),
        owner: Some(Owner::Group(group.name())),
    }))
}

impl Form for QueueForm {
    type Of = QueueDefinition;

    fn keys() -> Vec<String> {
        keys(&["name"], Settings::names())
    }

    fn all(tx: &Tx) -> Result<Vec<Self>> {
        let mut forms = Vec::new();
        for queue in tx.queues()?.iter().filter(|queue| !is_defined_elsewhere(queue)) {
            let settings = portable(&queue.settings);
            if implied(tx, &queue.name)?
                .is_none_or(|implied| portable(&initial(tx, &queue.name, implied.settings)) != settings)
            {
                forms.push(Self { name: queue.name.clone(), settings });
            }
        }
        Ok(forms)
    }

    fn id(&self) -> String {
        self.name.clone()
    }

    fn definition(&self, tx: &Tx) -> Result<QueueDefinition> {
        let mut definition = QueueDefinition { name: self.name.clone(), settings: self.settings.clone(), owner: None };
        match implied(tx, &self.name)? {
            Some(of_group) if of_group.owner.is_some() => {
                definition.settings.order = of_group.settings.order;
                definition.owner = of_group.owner;
            }
            Some(_) => {}
            None => check_name(&self.name)?,
        }
        if tx.find_queue(&self.name)?.is_some_and(|queue| is_defined_elsewhere(&queue)) {
            return Err(name_is_taken(&self.name));
        }
        Ok(definition)
    }

    fn prune(&self, tx: &Tx) -> Result<()> {
        if let Some(mut implied) = implied(tx, &self.name)? {
            keep_host(&mut implied.settings.host, self.settings.host.as_ref());
            implied.settings = initial(tx, &self.name, implied.settings);
            return definition::put(tx, implied).map(drop);
        }
        definition::delete(tx, &self.definition(tx)?, false)
            .map_err(|error| error.hint(format!("keep it in the file, or see `qlane queue delete {}`", self.name)))
    }

    fn normalise(&mut self, base: &Path) -> Result<()> {
        normalise_settings(base, defaults(&self.name, &self.settings), &mut self.settings)
    }

    fn keep_unmentioned(&mut self, stored: &Self) {
        keep_host(&mut self.settings.host, stored.settings.host.as_ref());
        if self.name == JOBS_QUEUE {
            self.settings.auto_start = self.settings.auto_start.or(stored.settings.auto_start);
        }
    }

    fn release(&self, tx: &Tx) -> Result<()> {
        let queue = tx.queue_named(&self.name)?;
        queues::reconfigure(tx, &queue, Settings { types: None, ..queue.settings.clone() }).map(drop)
    }

    fn follows(&self) -> Option<&str> {
        self.settings.to_queue.as_deref()
    }
}

/// Whether a queue has no place of its own in the file.
fn is_defined_elsewhere(queue: &Queue) -> bool {
    match queue.owner {
        Some(Owner::Subscriber(_) | Owner::Service(_) | Owner::Each) => true,
        Some(Owner::Group(_)) | None => false,
    }
}
