//! What it takes to create, change, stop and remove a queue, whether a person asks or the definition that owns it.

use std::{collections::BTreeSet, sync::Arc};

use crate::{
    engine::{
        cascade, expiry, lanes, operator::Operation, outages, poll, recovery, removals::Removals, runs, transitions,
    },
    intake::{hosts, queues, routing},
    model::{
        Action, Band, Error, Filter, Handler, Identity, MessageId, OnError, Owner, Prerequisite, Queue, Result, Series,
        Settings, State, Withdrawal, text,
    },
    store::{BandPage, Scope, Store, Tx},
};

/// A queue with more messages than this is emptied before it is deleted, so many at a time.
const DELETED_AT_ONCE: usize = 5000;

/// The name must be free.
pub fn create(tx: &Tx, name: &str, settings: Settings, owner: Option<Owner>) -> Result<Arc<Queue>> {
    check_forwarding(tx, name, &settings)?;
    queues::create(tx, name, settings, owner)
}

/// Gives a queue a whole new set of settings. Returns whether they differ from the old.
pub fn reconfigure(tx: &Tx, queue: &Queue, settings: Settings) -> Result<bool> {
    let name = &queue.name;
    let old = &queue.settings;
    let settings = hosts::bind(tx, settings);
    if settings == *old {
        return Ok(false);
    }
    let runs_commands = |settings: &Settings| settings.handler() == Handler::Commands;
    let changes_messages = settings.order() != old.order()
        || settings.partition_by() != old.partition_by()
        || runs_commands(&settings) != runs_commands(old);
    if queue.is_internal() && (changes_messages || settings.handler() != old.handler()) {
        return Err(Error::usage(format!("queue '{name}' is qlane's own, so its handler and order are fixed")));
    }
    if queue.is_internal() && settings.accept.is_some() {
        return Err(Error::usage(format!("queue '{name}' is qlane's own, so it takes no requests")));
    }
    let unfinished = tx.counts(queue.id)?.unfinished();
    if changes_messages && unfinished > 0 {
        let unfinished = text::plural(unfinished, "unfinished message");
        return Err(Error::conflict(format!(
            "--order, --partition-by and --commands change only while nothing is unfinished, and '{name}' has {unfinished}"
        ))
        .hint(format!("drain the queue, or run `qlane message cancel -q {name}`")));
    }
    check_forwarding(tx, name, &settings)?;
    routing::set_types(tx, None, name, old.types(), settings.types())?;
    tx.audit(Action::Set, "queue", name, Some(settings.differences(old).join(", ")))?;
    let revision = queue.revision.saturating_add(1);
    let expires_sooner = settings.expires.is_some_and(|new| old.expires.is_none_or(|old| new < old));
    let queue = tx.update_queue(Queue { settings, revision, modified: queues::authorship(tx), ..queue.clone() })?;
    outages::reconsider(tx, &queue)?;
    if expires_sooner {
        expiry::plan_all(tx, &queue)?;
    }
    if queue.settings.on_error() != OnError::Pause {
        tx.update_state(queue.id, |state| state.paused_on = None)?;
    }
    if queue.settings.on_error() == OnError::Continue {
        transitions::release_held_lanes(tx, &queue)?;
    }
    Ok(true)
}

/// A `--to-queue` must name a queue that takes data, and must not lead back to where it started.
fn check_forwarding(tx: &Tx, name: &str, settings: &Settings) -> Result<()> {
    let mut next = settings.to_queue.clone();
    while let Some(target) = next {
        if target == name {
            return Err(Error::usage(format!("--to-queue would send the messages of '{name}' round in a circle")));
        }
        let queue = queues::ensure(tx, &target)?;
        if queue.handler() == Handler::Commands || queue.is_internal() {
            return Err(Error::conflict(format!("queue '{target}' takes no data")).hint("name another with --to-queue"));
        }
        next = queue.settings.to_queue.clone();
    }
    Ok(())
}

/// Refuses a queue with unfinished messages, unless those are to be deleted too.
pub fn check_finished(tx: &Tx, queue: &Queue, force: bool) -> Result<()> {
    let unfinished = tx.counts(queue.id)?.unfinished();
    if unfinished > 0 && !force {
        // The hint names a whole command, since `apply --prune` ends here too and has no --force.
        let (noun, name) = queue.owner_definition().unwrap_or(("queue", &queue.name));
        return Err(Error::conflict(format!(
            "queue '{}' has {}",
            queue.name,
            text::plural(unfinished, "unfinished message")
        ))
        .hint(format!("let them finish, or delete them too with `qlane {noun} delete {name} --force`")));
    }
    Ok(())
}

/// Deletes nearly all of a large queue's messages in batches, so that deleting the queue locks the store only briefly.
/// `check` runs in each, and must refuse whatever would keep the queue from being deleted.
pub fn empty_if_large(store: &Store, queue: &Queue, check: impl Fn(&Tx) -> Result<()>) -> Result<()> {
    let counts = store.read(|tx| tx.counts(queue.id))?;
    if counts.total() <= DELETED_AT_ONCE as i64 {
        return Ok(());
    }
    if counts.unfinished() > 0 {
        // Or what is left would start as the messages before it went.
        store.write(Scope::All, |tx| check(tx).and_then(|()| switch(tx, &*tx.queue_named(&queue.name)?, true)))?;
    }
    // Each lane goes from its back to its head.
    for band in [Band::Waiting].into_iter().chain(Band::ALL).filter(|band| *band != Band::Running) {
        let mut before = Some(MessageId(i64::MAX));
        while let Some(end) = before {
            before =
                store.write(Scope::queue(queue.id), |tx| check(tx).and_then(|()| delete_last(tx, queue, band, end)))?;
            store.yield_to_writers();
        }
    }
    Ok(())
}

/// Deletes a band's last messages before an id. Returns the lowest of them, if there may be more.
fn delete_last(tx: &Tx, queue: &Queue, band: Band, before: MessageId) -> Result<Option<MessageId>> {
    let messages = tx.messages_of(&tx.slots_before(queue.id, band, before, DELETED_AT_ONCE)?)?;
    let may_move = !band.is_finished() && lanes::may_move_earlier_members(tx, &messages)?;
    let mut removals = Removals::default();
    for message in &messages {
        removals.add(message);
        transitions::delete(tx, queue, &if may_move { tx.message(message.id())? } else { message.clone() })?;
    }
    removals.record(tx)?;
    if !band.is_finished() {
        cascade::withdraw(tx, messages.iter().rev().map(Identity::from).collect())?;
    }
    Ok(messages.get(DELETED_AT_ONCE - 1).map(|lowest| lowest.id()))
}

/// Runs a write that deletes a queue. Before that it recovers the messages of dead workers, and with `force`
/// it stops the queue and has its running handlers ended.
pub fn delete_when_idle<T>(store: &Store, queue: &Queue, force: bool, delete: impl Fn(&Tx) -> Result<T>) -> Result<T> {
    recovery::recover_dead_workers(store)?;
    if force && queue.handler().needs_worker() {
        let being_cancelled = store.write(Scope::All, |tx| {
            let running = tx.slots_in(BandPage::first(queue.id, Band::Running, usize::MAX))?;
            if running.is_empty() {
                return Ok(Vec::new());
            }
            switch(tx, &*tx.queue(queue.id)?, true)?;
            let ids: Vec<_> = running.iter().map(|slot| slot.id).collect();
            Ok(Operation::Cancel.apply(tx, &ids)?.requested)
        })?;
        poll::for_cancellation(store, &being_cancelled)?;
    }
    let deleted = store.write(Scope::All, delete)?;
    cascade::finish_all(store).map(|()| deleted)
}

/// Removes a queue with its messages. Definitions that refer to it are the caller's concern.
pub fn remove(tx: &Tx, queue: &Queue, force: bool) -> Result<()> {
    let name = &queue.name;
    check_finished(tx, queue, force)?;
    if tx.claims()?.iter().any(|claim| claim.queue == queue.id && claim.is_by_worker()) {
        return Err(Error::conflict(format!("queue '{name}' has a message running"))
            .hint(format!("run `qlane queue stop {name} --wait`, or `qlane message cancel -q {name}`")));
    }
    if tx.counts(queue.id)?.unfinished() > 0 {
        tx.add_to_log(&Withdrawal::Queue(queue.id))?;
    }
    routing::set_types(tx, None, name, queue.settings.types(), &[])?;
    tx.audit(Action::Delete, "queue", name, None)?;
    tx.remove::<Series>(name)?;
    let awaited = give_up_messages(tx, queue)?;
    let removals = Removals::of_queue(tx, queue.id)?;
    tx.remove_queue(queue.id)?;
    removals.record(tx)?;
    cascade::withdraw(tx, awaited)
}

/// Takes the queue's unfinished messages out of their runs, and returns those that others wait for. One member of a
/// package stands for all.
fn give_up_messages(tx: &Tx, queue: &Queue) -> Result<Vec<Identity>> {
    let mut unfinished = Vec::new();
    let filter = Filter { states: State::UNFINISHED.to_vec(), ..Filter::default() }.in_queue(queue.id);
    tx.each_match(&filter, |message| {
        runs::note_move(tx, message, State::Cancelled, &message.slot);
        unfinished.push(Identity::from(message));
    })?;
    let mut awaited: BTreeSet<_> = tx.awaited(&Identity::as_prerequisites(&unfinished))?.into_iter().collect();
    unfinished.retain(|one| {
        let stands_for_package = one.package.is_some_and(|number| awaited.remove(&Prerequisite::Package(number)));
        stands_for_package || awaited.contains(&Prerequisite::Message(one.id))
    });
    Ok(unfinished)
}

/// Stops or starts a queue, unless it is so already.
pub fn switch(tx: &Tx, queue: &Queue, stopped: bool) -> Result<()> {
    if queue.stopped == stopped {
        return Ok(());
    }
    tx.update_queue(Queue { stopped, ..queue.clone() })?;
    tx.audit(if stopped { Action::Stop } else { Action::Start }, "queue", &queue.name, None)
}

/// Shuts all processing down, or starts it up. Returns false if it was so already.
pub fn switch_system(tx: &Tx, shut_down: bool) -> Result<bool> {
    if tx.is_shut_down() == shut_down {
        return Ok(false);
    }
    tx.set_shut_down(shut_down)?;
    tx.audit(if shut_down { Action::Shutdown } else { Action::Startup }, "system", "system", None)?;
    Ok(true)
}
