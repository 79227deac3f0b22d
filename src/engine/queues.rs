//! Adds, changes, switches and deletes queues.

use std::sync::Arc;

use super::{lanes, operator, references, selection::Selection, wait};
use crate::{
    intake::{queues, routing},
    model::{Action, Band, Error, Handler, Holder, OnError, Owner, Queue, Result, SERVICE_PREFIX, Settings, text},
    store::{Store, Tx},
};

pub fn add(tx: &Tx, name: &str, chosen: &Settings) -> Result<Arc<Queue>> {
    check_own_name(name)?;
    create(tx, name, queues::built_in(name).unwrap_or_default().changed(chosen, &[])?, None)
}

/// The name of a queue that a person adds.
pub fn check_own_name(name: &str) -> Result<()> {
    if name.starts_with(SERVICE_PREFIX) {
        return Err(Error::usage(format!("names that start with '{SERVICE_PREFIX}' are those of services' queues"))
            .hint("choose another name"));
    }
    text::check_name("queue", name)
}

pub fn create(tx: &Tx, name: &str, settings: Settings, owner: Option<Owner>) -> Result<Arc<Queue>> {
    check_forwarding(tx, name, &settings)?;
    queues::create(tx, name, settings, owner)
}

pub fn copy(tx: &Tx, from: &str, to: &str, change: &Settings, unset: &[String]) -> Result<Arc<Queue>> {
    check_own_name(to)?;
    let original = Settings { types: None, sender: None, ..queues::ensure(tx, from)?.settings.clone() };
    create(tx, to, original.changed(change, unset)?, None)
}

/// Returns the queue as it now is, and whether that differs from before.
pub fn set(
    tx: &Tx,
    name: &str,
    change: &Settings,
    unset: &[String],
    revision: Option<i64>,
) -> Result<(Arc<Queue>, bool)> {
    let queue = queues::ensure(tx, name)?;
    if revision.is_some_and(|revision| revision != queue.revision) {
        let (by, now) = (&queue.modified.by, queue.revision);
        return Err(Error::conflict(format!("queue '{name}' is at revision {now}, last changed by {by}"))
            .hint(format!("look at it again with `qlane queue show {name}`")));
    }
    let settings = queue.settings.changed(change, unset)?;
    if let Some(Owner::Group(group)) = &queue.owner
        && settings.order() != queue.settings.order()
    {
        return Err(Error::conflict(format!("queue '{name}' has its order from group {group}"))
            .hint("change it with `qlane group set`"));
    }
    replace(tx, &queue, settings)
}

/// Gives a queue a whole new set of settings.
pub fn replace(tx: &Tx, queue: &Arc<Queue>, settings: Settings) -> Result<(Arc<Queue>, bool)> {
    let (name, old) = (&queue.name, &queue.settings);
    if settings == *old {
        return Ok((Arc::clone(queue), false));
    }
    let runs_commands = |settings: &Settings| settings.handler() == Handler::Commands;
    let reshapes = settings.order() != old.order()
        || settings.partition_by() != old.partition_by()
        || runs_commands(&settings) != runs_commands(old);
    if queues::is_internal(queue) && (reshapes || settings.handler() != old.handler()) {
        return Err(Error::usage(format!("queue '{name}' is qlane's own, so its handler and order are fixed")));
    }
    let unfinished = tx.counts(queue.id)?.unfinished();
    if reshapes && unfinished > 0 {
        let unfinished = text::plural(unfinished, "unfinished message");
        return Err(Error::conflict(format!(
            "--order, --partition-by and --commands change only while nothing is unfinished, and '{name}' has {unfinished}"
        ))
        .hint(format!("drain the queue, or run `qlane message cancel -q {name}`")));
    }
    check_forwarding(tx, name, &settings)?;
    routing::set_types(tx, None, name, old.types(), settings.types())?;
    tx.record(Action::Set, "queue", name, Some(settings.differences(old).join(", ")))?;
    let (revision, modified) = (queue.revision + 1, queues::stamp(tx));
    let queue = tx.save_queue(&Queue { settings, revision, modified, ..Queue::clone(queue) })?;
    if queue.settings.on_error() != OnError::Pause {
        tx.with_state(queue.id, |state| state.paused_on = None)?;
    }
    if queue.settings.on_error() == OnError::Continue {
        lanes::release_all(tx, &queue)?;
    }
    Ok((queue, true))
}

/// A `--to-queue` must name a queue that takes data, and must not lead back to where it started.
fn check_forwarding(tx: &Tx, name: &str, settings: &Settings) -> Result<()> {
    let mut next = settings.to_queue.clone();
    while let Some(target) = next {
        if target == name {
            return Err(Error::usage(format!("--to-queue would send the messages of '{name}' round in a circle")));
        }
        let queue = queues::ensure(tx, &target)?;
        if queue.handler() == Handler::Commands || queues::is_internal(&queue) {
            return Err(Error::conflict(format!("queue '{target}' takes no data")).hint("name another with --to-queue"));
        }
        next = queue.settings.to_queue.clone();
    }
    Ok(())
}

pub fn check_deletable(tx: &Tx, queue: &Queue, force: bool) -> Result<()> {
    references::check_unused(tx, queue)?;
    check_finished(tx, queue, force)
}

fn check_finished(tx: &Tx, queue: &Queue, force: bool) -> Result<()> {
    match tx.counts(queue.id)?.unfinished() {
        unfinished @ 1.. if !force => Err(Error::conflict(format!(
            "queue '{}' has {}",
            queue.name,
            text::plural(unfinished, "unfinished message")
        ))
        .hint("let them finish, or pass --force to delete them too")),
        _ => Ok(()),
    }
}

/// Stops a queue that workers are running, and has them end its handlers.
pub fn end_running(store: &Store, queue: &Queue) -> Result<()> {
    let requested = store.write(|tx| {
        let running = tx.slots_after(queue.id, Band::Running, 0, usize::MAX >> 1)?;
        if running.is_empty() || !queue.handler().needs_worker() {
            return Ok(Vec::new());
        }
        switch(tx, &Selection::named(std::slice::from_ref(&queue.name)), true)?;
        Ok(operator::cancel(tx, &running.iter().map(|slot| slot.id).collect::<Vec<_>>())?.requested)
    })?;
    wait::for_cancellation(store, &requested).map(drop)
}

pub fn delete(tx: &Tx, queue: &Queue, force: bool) -> Result<()> {
    references::check_unused(tx, queue)?;
    remove(tx, queue, force)
}

/// Deletes a queue on behalf of whatever owns it.
pub fn remove(tx: &Tx, queue: &Queue, force: bool) -> Result<()> {
    let name = &queue.name;
    check_finished(tx, queue, force)?;
    if tx.claims()?.iter().any(|claim| claim.queue == queue.id && matches!(claim.holder, Holder::Worker(_))) {
        return Err(Error::conflict(format!("queue '{name}' has a message running"))
            .hint(format!("run `qlane queue stop {name} --wait`, or `qlane message cancel -q {name}`")));
    }
    routing::set_types(tx, None, name, queue.settings.types(), &[])?;
    super::watches::forget_subject(tx, &crate::model::Subject::Queue(name.clone()))?;
    tx.record(Action::Delete, "queue", name, None)?;
    tx.remove_queue(queue.id)
}

/// Stops or starts queues, and returns them as they were before.
pub fn switch(tx: &Tx, selection: &Selection, stopped: bool) -> Result<Vec<Arc<Queue>>> {
    for name in selection.patterns.iter().filter(|name| queues::built_in(name).is_some()) {
        queues::ensure(tx, name)?;
    }
    let selected = selection.switchable(tx, stopped)?;
    for queue in selected.iter().filter(|queue| queue.stopped != stopped) {
        tx.save_queue(&Queue { stopped, ..Queue::clone(queue) })?;
        tx.record(if stopped { Action::Stop } else { Action::Start }, "queue", &queue.name, None)?;
    }
    Ok(selected)
}

/// Shuts the whole file down or starts it up. Returns false if it was so already.
pub fn switch_system(tx: &Tx, shut_down: bool) -> Result<bool> {
    let changes = tx.is_shut_down() != shut_down;
    if changes {
        tx.set_shut_down(shut_down)?;
        tx.record(if shut_down { Action::Shutdown } else { Action::Startup }, "system", "system", None)?;
    }
    Ok(changes)
}
