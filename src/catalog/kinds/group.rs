//! Integration groups, whose queues are kept in step with them.

use std::{path::Path, sync::Arc};

use serde::{Deserialize, Serialize};

use super::queue::QueueDefinition;
use crate::{
    catalog::{
        definition::{self, Definition, Saved},
        form::{Form, keys, normalise_settings, portable},
    },
    engine::queues,
    intake::{queues::name_is_taken, routing},
    model::{
        Action, AuditEntry, DEFAULT_GROUP, Document, Error, ErrorKind, Group, Order, Owner, Queue, Result, Settings,
        is_default, text,
    },
    store::Tx,
};

/// Every group, with the default one of each integration that is known.
pub fn all(tx: &Tx) -> Result<Vec<Group>> {
    let mut groups = tx.list::<Group>()?;
    let mut integrations: Vec<_> = groups.iter().map(|group| group.integration.clone()).collect();
    for queue in tx.queues()? {
        if let Some(Owner::Group(name)) = &queue.owner {
            integrations.extend(name.split('/').next().map(str::to_owned));
        }
    }
    groups.extend(integrations.iter().map(|integration| Group::new(integration, DEFAULT_GROUP)));
    // The sort is stable, so a default group that is stored comes before the blank one, and is kept.
    groups.sort_by_key(Group::name);
    groups.dedup_by_key(|group| group.name());
    Ok(groups)
}

/// The integration may be left out while only one has a group of that name.
pub fn get(tx: &Tx, name: &str, integration: Option<&str>) -> Result<Group> {
    let mut all = all(tx)?;
    all.retain(|group| integration.is_none_or(|integration| group.integration == integration));
    let named: Vec<_> = all.iter().filter(|group| group.name == name).collect();
    match (named.as_slice(), integration) {
        ([group], _) => Ok(Group::clone(group)),
        ([], Some(integration)) if name == DEFAULT_GROUP => Ok(Group::new(integration, name)),
        ([], _) if name != DEFAULT_GROUP => Err(Error::unknown("group", name, all.iter().map(|group| &group.name))),
        _ => {
            Err(Error::usage(format!("more than one integration can have a group '{name}'")).hint("add --integration"))
        }
    }
}

fn queue_of(tx: &Tx, group: &Group) -> Result<Option<Arc<Queue>>> {
    match tx.find_queue(&group.queue_name())? {
        Some(queue) if queue.owner != Some(Owner::Group(group.name())) => Err(name_is_taken(&queue.name)),
        found => Ok(found),
    }
}

/// Changes some settings. The group's queue takes the same change, so that what was set on it alone is kept.
pub fn set(tx: &Tx, old: &Group, change: &Settings, unset: &[String]) -> Result<Saved<Group>> {
    let new = Group { settings: old.settings.changed(change, unset)?, ..old.clone() };
    if new.is_ordered() == old.is_ordered()
        && let Some(queue) = queue_of(tx, old)?
    {
        let change = Settings { types: None, ..change.clone() };
        queues::reconfigure(
            tx,
            &queue,
            Settings { order: queue.settings.order, ..queue.settings.changed(&change, unset)? },
        )?;
    }
    definition::replace(tx, old, new)
}

/// Once a group has another queue or none, new messages could overtake those that are left in this one.
fn check_idle(tx: &Tx, group: &Group, consequence: &str) -> Result<()> {
    match queue_of(tx, group)? {
        Some(queue) if tx.counts(queue.id)?.unfinished() > 0 => {
            Err(Error::conflict(format!("group '{}' has unfinished messages, so {consequence}", group.name))
                .hint(format!("drain its queue first: `qlane run-workers --drain -q {}`", queue.name)))
        }
        _ => Ok(()),
    }
}

impl Definition for Group {
    const NOUN: &str = Self::KIND;

    fn key(&self) -> String {
        self.name()
    }

    /// Every integration has its default group without adding it.
    fn stored_version(&self, tx: &Tx) -> Result<Option<Self>> {
        match tx.find(&self.key())? {
            None if self.name == DEFAULT_GROUP => Ok(Some(Self::new(&self.integration, DEFAULT_GROUP))),
            stored => Ok(stored),
        }
    }

    fn check(self, tx: &Tx, old: Option<&Self>, _: &mut Vec<String>) -> Result<Self> {
        if let Some(old) = old.filter(|old| old.is_ordered() != self.is_ordered()) {
            check_idle(tx, old, "its order cannot change")?;
        }
        text::check_name("integration", &self.integration)?;
        text::check_name("group", &self.name)?;
        text::check_name("queue", &self.queue_name())?;
        if self.settings.order == Some(Order::Key) {
            return Err(
                Error::usage("a group's order is EO or EOIO").hint("for order per key, use a queue with --types")
            );
        }
        let has_types = !self.settings.types().is_empty();
        if self.name == DEFAULT_GROUP && has_types {
            return Err(Error::usage("DefaultIG takes the types that are in no group, and lists none"));
        }
        if self.name != DEFAULT_GROUP && !has_types {
            return Err(Error::usage("a group needs its message types").hint("add --types A,B"));
        }
        Ok(self)
    }

    fn store(&self, tx: &Tx, old: Option<&Self>) -> Result<()> {
        let old_types = old.map(|old| old.settings.types()).unwrap_or_default();
        routing::set_types(tx, Some(&self.integration), &self.name, old_types, self.settings.types())?;
        // A queue that is left from an earlier group of this name, or from its other order, starts afresh.
        let has_new_queue = old.is_none_or(|old| old.is_ordered() != self.is_ordered());
        if let Some(queue) = queue_of(tx, self)?
            && has_new_queue
        {
            queues::reconfigure(tx, &queue, self.queue_settings())?;
        }
        tx.save(self)
    }

    /// Its queue stays, with its finished messages.
    fn remove(&self, tx: &Tx, _: bool) -> Result<()> {
        if self.name == DEFAULT_GROUP {
            return Err(Error::conflict("every integration has its DefaultIG, so it cannot be deleted")
                .hint("restore a setting with `qlane group set DefaultIG --unset NAME`"));
        }
        check_idle(tx, self, "it cannot be deleted")?;
        routing::set_types(tx, Some(&self.integration), &self.name, self.settings.types(), &[])?;
        tx.remove::<Self>(&self.key())
    }

    fn audit_entry(&self, tx: &Tx, action: Action, old: Option<&Self>) -> Option<AuditEntry> {
        let detail = old.map(|old| self.settings.differences(&old.settings).join(", "));
        Some(AuditEntry { detail, ..tx.audit_entry(action, Self::NOUN, &self.key()) })
    }

    fn exists_already(&self) -> Error {
        let Self { name, integration, .. } = self;
        Error::new(ErrorKind::Exists, format!("group '{name}' exists already")).hint(format!(
            "change it with `qlane group set {name} --integration {integration}`, or pass --if-not-exists"
        ))
    }
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct GroupForm {
    name: String,
    integration: String,
    #[serde(flatten)]
    settings: Settings,
}

impl Form for GroupForm {
    type Of = Group;

    fn keys() -> Vec<String> {
        keys(&["name", "integration"], Settings::names())
    }

    fn all(tx: &Tx) -> Result<Vec<Self>> {
        let mut groups = tx.list::<Group>()?;
        groups.retain(|group| group.name != DEFAULT_GROUP || !is_default(&group.settings));
        let form = |Group { integration, name, settings }| Self { name, integration, settings: portable(&settings) };
        Ok(groups.into_iter().map(form).collect())
    }

    fn id(&self) -> String {
        Group::new(&self.integration, &self.name).name()
    }

    fn definition(&self, _: &Tx) -> Result<Group> {
        Ok(Group { settings: self.settings.clone(), ..Group::new(&self.integration, &self.name) })
    }

    fn apply(&self, tx: &Tx) -> Result<Vec<String>> {
        let new = self.definition(tx)?;
        let saved = match new.stored_version(tx)? {
            Some(old) => set(tx, &old, &self.settings, &Settings::names().collect::<Vec<_>>())?,
            None => definition::add(tx, new)?,
        };
        Ok(saved.warnings)
    }

    fn prune(&self, tx: &Tx) -> Result<()> {
        if self.name == DEFAULT_GROUP {
            return Self { settings: Settings::default(), ..self.clone() }.apply(tx).map(drop);
        }
        let group: Group = tx.get(&self.id())?;
        definition::delete(tx, &group, false)?;
        match queue_of(tx, &group)? {
            Some(queue) => definition::delete(tx, &QueueDefinition::from(&*queue), false),
            None => Ok(()),
        }
    }

    fn normalise(&mut self, base: &Path) -> Result<()> {
        normalise_settings(base, Settings::default(), &mut self.settings)
    }

    fn release(&self, tx: &Tx) -> Result<()> {
        let mut group = tx.get::<Group>(&self.id())?;
        let types = group.settings.types.take().unwrap_or_default();
        routing::set_types(tx, Some(&self.integration), &self.name, &types, &[])?;
        tx.save(&group)
    }
}
