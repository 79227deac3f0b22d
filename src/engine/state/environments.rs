//! Gives commands their stored environments, and erases those before others can read them.

use std::{collections::BTreeSet, sync::Arc};

use crate::{
    intake::environments,
    model::{
        Delivery, Environment, EnvironmentOf, Error, Filter, Handler, Queue, Result, State, StoredEnvironment,
        text::plural,
    },
    store::Tx,
};

pub fn attach(tx: &Tx, queue: &Queue, deliveries: &mut [Delivery]) -> Result<()> {
    if queue.settings.environment == Some(EnvironmentOf::Worker) {
        return Ok(());
    }
    let mut latest: Option<Arc<Environment>> = None;
    for command in deliveries.iter_mut().filter_map(|one| one.message.header.extra.as_mut()?.command.as_mut()) {
        let Some(id) = command.environment_id else { continue };
        if latest.as_ref().is_none_or(|environment| environment.id != id) {
            latest = environments::find(tx, id)?.map(|stored| Arc::new(stored.environment));
        }
        command.environment.clone_from(&latest);
    }
    Ok(())
}

/// Erases those that were given to a private file. Returns whether the store must be compacted, since its free pages
/// may hold some.
pub fn erase_private(tx: &Tx, force: bool) -> Result<bool> {
    let private = tx.list::<StoredEnvironment>()?.into_iter().filter(|stored| stored.is_private);
    let ids: BTreeSet<_> = private.map(|stored| stored.environment.id).collect();
    let mut queues = tx.queues()?;
    queues.retain(|queue| queue.handler() == Handler::Commands);
    if !force && !ids.is_empty() {
        let mut needing = 0;
        for queue in &queues {
            let unfinished = Filter { states: State::UNFINISHED.to_vec(), ..Filter::default() }.in_queue(queue.id);
            tx.each_match(&unfinished, |message| {
                needing += usize::from(message.header.environment_id().is_some_and(|id| ids.contains(&id)));
            })?;
        }
        if needing > 0 {
            return Err(Error::conflict(format!(
                "the file holds the submitter's variables for {}, and others could then read them",
                plural(needing, "unfinished command")
            ))
            .hint("let those finish or cancel them, or give --force to run them in the worker's environment"));
        }
    }
    ids.iter().try_for_each(|id| tx.remove::<StoredEnvironment>(&id.to_string()))?;
    Ok(!ids.is_empty() || !queues.is_empty())
}
