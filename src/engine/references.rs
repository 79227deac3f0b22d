//! Finds the definitions that would be left dangling if a queue were deleted.

use crate::{
    model::{Error, Mapping, Owner, Queue, Result, Schedule},
    store::Tx,
};

pub fn check_unused(tx: &Tx, queue: &Queue) -> Result<()> {
    let name = &queue.name;
    let owner = |queue: &Queue| match &queue.owner {
        Some(Owner::Subscriber(name)) => Some(("subscriber", name.clone())),
        Some(Owner::Service(name)) => Some(("service", name.clone())),
        _ => None,
    };
    let mapping = tx.list::<Mapping>()?.into_iter().find(|mapping| mapping.queue == *name);
    let schedule = tx.list::<Schedule>()?.into_iter().find(|schedule| schedule.options.queue.as_ref() == Some(name));
    let forwarder = tx.queues()?.into_iter().find(|other| other.settings.to_queue.as_ref() == Some(name));
    let user = owner(queue)
        .or(mapping.map(|mapping| ("mapping", mapping.id.to_string())))
        .or(schedule.map(|schedule| ("schedule", schedule.name)))
        .or(forwarder.map(|other| owner(&other).unwrap_or(("queue", other.name.clone()))));
    match user {
        None => Ok(()),
        Some((noun, user)) => Err(Error::conflict(format!("queue '{name}' is used by {noun} {user}"))
            .hint(format!("change that first, or run `qlane {noun} delete {user}`"))),
    }
}
