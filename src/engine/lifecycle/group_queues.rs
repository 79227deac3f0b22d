//! The tie between an integration group and its queue, which otherwise appears only with its first message.

use crate::{
    intake::queues,
    model::{DEFAULT_GROUP, Document, Group, Owner, Queue, Result},
    store::Tx,
};

/// The group whose queue has this name, or will have. A default group counts once its integration has any group.
fn group_for(tx: &Tx, queue: &str) -> Result<Option<Group>> {
    for stored in tx.list::<Group>()? {
        let blank = Group::new(&stored.integration, DEFAULT_GROUP);
        if stored.queue_name() == queue {
            return Ok(Some(stored));
        }
        if blank.queue_name() == queue && tx.find::<Group>(&blank.name())?.is_none() {
            return Ok(Some(blank));
        }
    }
    Ok(None)
}

/// Creates the queue now, if the name is that of a group's queue which has had no message yet.
pub fn create_if_awaited(tx: &Tx, name: &str) -> Result<()> {
    if tx.find_queue(name)?.is_none()
        && let Some(group) = group_for(tx, name)?
    {
        queues::create(tx, name, group.queue_settings(), Some(Owner::Group(group.name())))?;
    }
    Ok(())
}

/// The group that a queue has its settings from.
pub fn group_of(tx: &Tx, queue: &Queue) -> Result<Option<Group>> {
    let Some(Owner::Group(name)) = &queue.owner else { return Ok(None) };
    let group = match (tx.find::<Group>(name)?, name.split_once('/')) {
        (Some(stored), _) => stored,
        (None, Some((integration, DEFAULT_GROUP))) => Group::new(integration, DEFAULT_GROUP),
        (None, _) => return Ok(None),
    };
    // A group that has changed its order has left its earlier queue behind.
    if group.queue_name() == queue.name { Ok(Some(group)) } else { Ok(None) }
}

/// The names of the settings in which a group's queue differs from the group.
pub fn differences(tx: &Tx, group: &Group) -> Result<Vec<String>> {
    match tx.find_queue(&group.queue_name())? {
        Some(queue) if queue.owner == Some(Owner::Group(group.name())) => {
            Ok(queue.settings.differences(&group.queue_settings()))
        }
        _ => Ok(Vec::new()),
    }
}
