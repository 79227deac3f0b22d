//! Adds, changes and deletes integration groups, and keeps their queues in step.

use std::sync::Arc;

use super::queues;
use crate::{
    intake::{queues::name_is_taken, routing},
    model::{Action, DEFAULT_GROUP, Document, Error, Group, Order, Owner, Queue, Result, Settings, text},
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
    // The sort is stable, so a stored default group comes before its blank twin.
    groups.sort_by_key(Group::name);
    groups.dedup_by_key(|group| group.name());
    Ok(groups)
}

/// The integration may be left out while only one has a group of that name.
pub fn get(tx: &Tx, name: &str, integration: Option<&str>) -> Result<Group> {
    let mut all = all(tx)?;
    all.retain(|group| integration.is_none_or(|integration| group.integration == integration));
    match (all.iter().filter(|group| group.name == name).collect::<Vec<_>>().as_slice(), integration) {
        ([group], _) => Ok(Group::clone(group)),
        ([], Some(integration)) if name == DEFAULT_GROUP => Ok(Group::new(integration, name)),
        ([], _) if name != DEFAULT_GROUP => Err(Error::unknown("group", name, all.iter().map(|group| &group.name))),
        _ => {
            Err(Error::usage(format!("more than one integration can have a group '{name}'")).hint("add --integration"))
        }
    }
}

pub fn queue_of(tx: &Tx, group: &Group) -> Result<Option<Arc<Queue>>> {
    match tx.find_queue(&group.queue_name())? {
        Some(queue) if queue.owner != Some(Owner::Group(group.name())) => Err(name_is_taken(&queue.name)),
        found => Ok(found),
    }
}

pub fn add(tx: &Tx, integration: &str, name: &str, chosen: &Settings) -> Result<Group> {
    let blank = Group::new(integration, name);
    if name == DEFAULT_GROUP || tx.find::<Group>(&blank.name())?.is_some() {
        let set = format!("qlane group set {name} --integration {integration}");
        return Err(Error::exists("group", name).hint(format!("change it with `{set}`, or pass --if-not-exists")));
    }
    let group = Group { settings: Settings::default().changed(chosen, &[])?, ..blank.clone() };
    store(tx, &blank, &group)?;
    tx.record(Action::Add, Group::KIND, &group.name(), None).map(|()| group)
}

/// The queue takes the same change, so that what was set on the queue alone is kept.
pub fn set(tx: &Tx, old: &Group, change: &Settings, unset: &[String]) -> Result<Group> {
    let group = Group { settings: old.settings.changed(change, unset)?, ..old.clone() };
    if group.is_ordered() != old.is_ordered() {
        check_idle(tx, old, "its order cannot change")?;
    } else if let Some(queue) = queue_of(tx, old)? {
        let change = Settings { types: None, ..change.clone() };
        let settings = Settings { order: queue.settings.order, ..queue.settings.changed(&change, unset)? };
        queues::replace(tx, &queue, settings)?;
    }
    store(tx, old, &group)?;
    if group.settings != old.settings {
        tx.record(Action::Set, Group::KIND, &group.name(), Some(group.settings.differences(&old.settings).join(", ")))?;
    }
    Ok(group)
}

fn store(tx: &Tx, old: &Group, group: &Group) -> Result<()> {
    text::check_name("integration", &group.integration)?;
    text::check_name("group", &group.name)?;
    text::check_name("queue", &group.queue_name())?;
    if group.settings.order == Some(Order::Key) {
        return Err(Error::usage("a group's order is EO or EOIO").hint("for order per key, use a queue with --types"));
    }
    match (group.name == DEFAULT_GROUP, group.settings.types().is_empty()) {
        (true, false) => return Err(Error::usage("DefaultIG takes the types that are in no group, and lists none")),
        (false, true) => return Err(Error::usage("a group needs its message types").hint("add --types A,B")),
        _ => {}
    }
    routing::set_types(tx, Some(&group.integration), &group.name, old.settings.types(), group.settings.types())?;
    // A queue left from an earlier life of the group, or from its other order, starts afresh.
    let is_new =
        group.is_ordered() != old.is_ordered() || (old.settings.types().is_empty() && group.name != DEFAULT_GROUP);
    if let Some(queue) = queue_of(tx, group)?.filter(|_| is_new) {
        queues::replace(tx, &queue, group.queue_settings())?;
    }
    tx.save(group)
}

/// Its queue stays, with its finished messages.
pub fn delete(tx: &Tx, group: &Group) -> Result<()> {
    if group.name == DEFAULT_GROUP {
        return Err(Error::conflict("every integration has its DefaultIG, so it cannot be deleted")
            .hint("restore a setting with `qlane group set DefaultIG --unset NAME`"));
    }
    check_idle(tx, group, "it cannot be deleted")?;
    routing::set_types(tx, Some(&group.integration), &group.name, group.settings.types(), &[])?;
    tx.remove::<Group>(&group.name())?;
    tx.record(Action::Delete, Group::KIND, &group.name(), None)
}

/// New messages would go to another queue, and could overtake the ones left in this.
fn check_idle(tx: &Tx, group: &Group, consequence: &str) -> Result<()> {
    match queue_of(tx, group)? {
        Some(queue) if tx.counts(queue.id)?.unfinished() > 0 => {
            Err(Error::conflict(format!("group '{}' has unfinished messages, so {consequence}", group.name))
                .hint(format!("drain its queue first: `qlane run-workers --drain -q {}`", queue.name)))
        }
        _ => Ok(()),
    }
}
