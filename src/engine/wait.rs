//! Waits for something to become true of the file, without holding any lock meanwhile.

use std::time::{Duration, Instant};

use super::{inbox, recovery, why};
use crate::{
    model::{Action, Band, Error, ErrorKind, Event, MessageId, Queue, Result, Span},
    store::{Store, Trail, Tx},
    sys,
};

/// Calls `look` after every change, and at least ten times a second, until it returns something
/// or the timeout passes.
pub fn until<T>(
    store: &Store,
    timeout: Option<Span>,
    mut look: impl FnMut() -> Result<Option<T>>,
) -> Result<Option<T>> {
    const LONGEST: Duration = Duration::from_millis(100);
    let started = Instant::now();
    let (mut watch, mut pause) = (None, Duration::from_millis(1));
    loop {
        let found = look()?;
        let left = timeout.map_or(LONGEST, |timeout| timeout.duration().saturating_sub(started.elapsed()));
        if found.is_some() || left.is_zero() {
            return Ok(found);
        }
        // A watch takes several milliseconds to close, so short waits do without.
        if watch.is_none() && pause > Duration::from_millis(16) {
            watch = Some(store.watch_commits());
        }
        let [changed] = sys::wait_for([watch.as_ref().and_then(sys::CommitWatch::fd)], None, pause.min(left));
        if changed {
            // The commit is not visible yet, so look again soon and then less and less often.
            std::thread::sleep(Duration::from_millis(2));
            watch.iter().for_each(sys::CommitWatch::clear);
        }
        pause = if changed { Duration::from_millis(1) } else { (pause * 2).min(LONGEST) };
    }
}

/// Reads the file, after doing the chores that no worker may be there to do.
pub fn look<T>(store: &Store, mut read: impl FnMut(&Tx) -> Result<T>) -> Result<T> {
    let has_chores =
        |tx: &Tx| Ok(tx.has_inbox_rows()? || tx.claims()?.iter().any(|claim| recovery::is_expired(tx, claim)));
    if store.read(has_chores)? {
        inbox::write_after_import(store, recovery::expire_leases)?;
    }
    store.read(&mut read)
}

/// Waits until none of the queues has a message running. Returns false on the timeout.
pub fn until_idle(store: &Store, queues: &[i64], timeout: Option<Span>) -> Result<bool> {
    let idle = until(store, timeout, || {
        recovery::bury_dead_workers(store)?;
        let running = look(store, |tx| tx.counts_between(Band::Running, Band::Running))?;
        Ok((!queues.iter().any(|queue| running.contains_key(queue))).then_some(()))
    })?;
    Ok(idle.is_some())
}

/// Waits for workers to act on requests to cancel. Returns the messages that were done first.
pub fn for_cancellation(store: &Store, ids: &[MessageId]) -> Result<Vec<MessageId>> {
    let mut bands = Vec::new();
    let with = |bands: &[(MessageId, Band)], wanted| {
        bands.iter().filter(|(_, band)| *band == wanted).map(|(id, _)| *id).collect::<Vec<_>>()
    };
    until(store, Some(Span::seconds(10)), || {
        if !ids.is_empty() {
            recovery::bury_dead_workers(store)?;
            let found = look(store, |tx| ids.iter().map(|id| tx.find_message(*id)).collect::<Result<Vec<_>>>())?;
            bands = found.into_iter().flatten().map(|message| (message.id(), message.slot.band)).collect();
        }
        Ok(with(&bands, Band::Running).is_empty().then_some(()))
    })?;
    match with(&bands, Band::Running).first() {
        None => Ok(with(&bands, Band::Done)),
        Some(id) => Err(Error::new(
            ErrorKind::DidNotHappen,
            format!("message {id} is still running after 10s; the request stands"),
        )
        .hint(format!("see who has it with `qlane why {id}`"))),
    }
}

/// Passes on the entries of a trail that come after `after`, for as long as `visit` takes them.
pub fn follow_trail<T: Trail>(
    store: &Store,
    mut after: i64,
    mut visit: impl FnMut(Vec<T>) -> Result<()>,
) -> Result<()> {
    let never = until(store, None, || {
        let entries = store.read(|tx| tx.trail_after(after))?;
        after = entries.last().map_or(after, |(number, _)| *number);
        visit(entries.into_iter().map(|(_, entry)| entry).collect()).map(|()| None::<()>)
    });
    never.map(drop)
}

pub enum Progress {
    AllDone,
    /// It failed, was cancelled or removed, or is behind one that failed.
    Stuck(MessageId),
    TimedOut(MessageId),
}

/// A place in the trail of events. A producer notes one before it adds the messages that it will
/// wait for, since they may be removed before the wait begins.
#[derive(Clone, Copy)]
pub struct Mark(i64);

pub fn mark(store: &Store) -> Result<Mark> {
    store.read(|tx| tx.trail_end::<Event>()).map(Mark)
}

pub fn for_messages(
    store: &Store,
    ids: &[MessageId],
    timeout: Option<Span>,
    added_after: Option<Mark>,
) -> Result<Progress> {
    let trail_start = match added_after {
        Some(Mark(start)) => start,
        None => store.read(|tx| {
            ids.iter().try_for_each(|id| tx.message(*id).map(drop))?;
            tx.trail_end::<Event>()
        })?,
    };
    let (mut open, mut failures_seen) = (std::collections::VecDeque::from(ids.to_vec()), None);
    let progress = until(store, timeout, || {
        look(store, |tx| {
            // Only a change in these counts can make a later message stuck, so only then look at all.
            let failures = Some((tx.counts_between(Band::Held, Band::Aside)?, tx.trail_end::<Event>()?));
            let looks_at_all = failures != std::mem::replace(&mut failures_seen, failures.clone());
            let mut index = 0;
            while let Some(&id) = open.get(index).filter(|_| looks_at_all || index == 0) {
                match tx.find_message(id)? {
                    None if was_removed(tx, trail_start, id)? => return Ok(Some(Progress::Stuck(id))),
                    Some(message) if message.slot.band != Band::Done => {
                        if message.slot.band > Band::Running || why::is_stuck(tx, &message)? {
                            return Ok(Some(Progress::Stuck(id)));
                        }
                        index += 1;
                    }
                    _ if index == 0 => drop(open.pop_front()),
                    _ => index += 1,
                }
            }
            Ok(open.is_empty().then_some(Progress::AllDone))
        })
    })?;
    Ok(progress.unwrap_or(Progress::TimedOut(open.front().copied().unwrap_or_default())))
}

/// A message that has vanished was pruned after it was done, unless someone has removed it since.
fn was_removed(tx: &Tx, trail_start: i64, id: MessageId) -> Result<bool> {
    Ok(tx.trail_after::<Event>(trail_start)?.iter().any(|(_, event)| {
        let may_name_it =
            event.noun == "queue" || event.name.split(',').any(|part| part == "…" || part.parse() == Ok(id));
        may_name_it && matches!(event.action, Action::Cancel | Action::Delete | Action::Requeue)
    }))
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Backlog {
    Empty,
    /// All that is left waits for a person.
    Stuck,
    Moving,
}

pub fn backlog(tx: &Tx, queue: &Queue) -> Result<Backlog> {
    let counts = tx.counts(queue.id)?;
    Ok(match counts.open() {
        0 => Backlog::Empty,
        _ if counts.heads() == 0 || why::is_halted(tx, queue)? => Backlog::Stuck,
        _ => Backlog::Moving,
    })
}
