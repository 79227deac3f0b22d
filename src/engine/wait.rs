//! Waits for something to become true of the store, without holding any lock meanwhile.

use std::{
    collections::{BTreeSet, VecDeque},
    time::{Duration, Instant},
};

use super::{inbox, recovery, selection::Selection, why};
use crate::{
    model::{
        Band, Error, ErrorKind, MessageId, Queue, QueueId, Result, Span, State, TrailEntry, TrailPosition, Withdrawal,
    },
    store::{Scope, Store, Tx, Wakeup, WakeupMode},
    sys,
};

/// Calls `look` after every change, and at least ten times a second, until it returns something
/// or the timeout passes.
pub fn until<T>(
    store: &Store,
    timeout: Option<Span>,
    mut look: impl FnMut() -> Result<Option<T>>,
) -> Result<Option<T>> {
    const SHORTEST: Duration = Duration::from_millis(1);
    const LONGEST: Duration = Duration::from_millis(100);
    /// After this many commits without a lull, the store is busy with other work. Being told of each commit
    /// would then slow that work down.
    const BUSY: u32 = 10;
    let started = Instant::now();
    let mut polled = store.wakeup(WakeupMode::Poll);
    let mut subscription: Option<Box<dyn Wakeup>> = None;
    let mut pause = SHORTEST;
    let mut commits = 0;
    loop {
        let found = look()?;
        let left = timeout.map_or(LONGEST, |timeout| timeout.duration().saturating_sub(started.elapsed()));
        if found.is_some() || left.is_zero() {
            return Ok(found);
        }
        if pause == LONGEST && !polled.has_news(false) {
            commits = 0;
        }
        if commits >= BUSY {
            subscription = None;
            pause = LONGEST;
        } else if subscription.is_none() && pause > Duration::from_millis(16) {
            // A subscription takes several milliseconds to close, so short waits do without.
            subscription = Some(store.wakeup(WakeupMode::Subscribe));
        }
        let [signalled] = sys::wait_for([subscription.as_ref().and_then(|wakeup| wakeup.fd())], None, pause.min(left));
        match &subscription {
            Some(wakeup) if signalled => {
                // The commit may not be visible yet, so look again soon and then less and less often.
                std::thread::sleep(Duration::from_millis(2));
                wakeup.clear();
                pause = SHORTEST;
                commits += 1;
            }
            _ => pause = (pause * 2).min(LONGEST),
        }
    }
}

/// Reads the store, after importing the inbox and expiring leases, since there may be no worker to do that.
fn read_current<T>(store: &Store, mut read: impl FnMut(&Tx) -> Result<T>) -> Result<T> {
    let at_first_try = store.read(|tx| {
        let is_current = !tx.has_inbox_rows()? && !tx.claims()?.iter().any(|claim| claim.is_expired(tx.now));
        is_current.then(|| read(tx)).transpose()
    })?;
    if let Some(value) = at_first_try {
        return Ok(value);
    }
    inbox::import_waiting(store)?;
    store.write(Scope::queues([]), recovery::expire_leases)?;
    store.read(read)
}

/// Waits until none of the queues has a message running. Returns false on the timeout.
pub fn until_idle(store: &Store, queues: &[QueueId], timeout: Option<Span>) -> Result<bool> {
    let idle = until(store, timeout, || {
        recovery::recover_dead_workers(store)?;
        let running = read_current(store, |tx| tx.counts_in(Band::Running..=Band::Running))?;
        let is_idle = queues.iter().all(|queue| !running.contains_key(queue));
        Ok(is_idle.then_some(()))
    })?;
    Ok(idle.is_some())
}

/// Waits for workers to act on requests to cancel. Returns the messages that were done first.
pub fn for_cancellation(store: &Store, ids: &[MessageId]) -> Result<Vec<MessageId>> {
    if ids.is_empty() {
        return Ok(Vec::new());
    }
    let mut still_running = None;
    let done = until(store, Some(Span::seconds(10)), || {
        recovery::recover_dead_workers(store)?;
        let messages = read_current(store, |tx| tx.find_messages(ids))?;
        let in_band =
            |band| messages.iter().filter(move |message| message.slot.band == band).map(|message| message.id());
        still_running = in_band(Band::Running).next();
        Ok(if still_running.is_none() { Some(in_band(Band::Done).collect()) } else { None })
    })?;
    match still_running {
        None => Ok(done.unwrap_or_default()),
        Some(id) => Err(Error::new(
            ErrorKind::DidNotHappen,
            format!("message {id} is still running after 10s; the request stands"),
        )
        .hint(format!("see who has it with `qlane why {id}`"))),
    }
}

/// Passes on the entries of a trail that come after `after`, until `visit` fails.
pub fn follow_trail<T: TrailEntry>(
    store: &Store,
    mut after: TrailPosition,
    mut visit: impl FnMut(Vec<T>) -> Result<()>,
) -> Result<()> {
    until::<()>(store, None, || {
        let entries = store.read(|tx| tx.trail_after(after))?;
        if let Some((position, _)) = entries.last() {
            after = *position;
        }
        visit(entries.into_iter().map(|(_, entry)| entry).collect())?;
        Ok(None)
    })?;
    Ok(())
}

/// Messages to wait for.
pub struct Awaited {
    /// Those that are not known to be done yet.
    open: VecDeque<(QueueId, MessageId)>,
    /// None of them had been withdrawn when the trail of withdrawals ended here.
    since: TrailPosition,
}

/// The `since` for messages that are about to be added. They may be gone again before the wait begins.
pub fn mark(store: &Store) -> Result<TrailPosition> {
    store.read(|tx| tx.trail_end::<Withdrawal>())
}

impl Awaited {
    pub fn added(messages: impl Iterator<Item = (QueueId, MessageId)>, since: TrailPosition) -> Self {
        Self { open: messages.collect(), since }
    }

    pub fn existing(tx: &Tx, ids: &[MessageId]) -> Result<Self> {
        let open = ids.iter().map(|id| Ok((tx.message(*id)?.slot.queue, *id))).collect::<Result<_>>()?;
        Ok(Self { open, since: tx.trail_end::<Withdrawal>()? })
    }

    /// Succeeds once all are done. It fails as soon as one cannot be without a person, or on the timeout.
    pub fn wait(mut self, store: &Store, timeout: Option<Span>) -> Result<()> {
        let queues: BTreeSet<_> = self.open.iter().map(|(queue, _)| *queue).collect();
        let mut failures_seen = None;
        let mut next_full_look = Instant::now();
        let mut stuck = None;
        until(store, timeout, || {
            read_current(store, |tx| {
                // Only a new failure in one of their queues can make a later message stuck. Otherwise the first
                // is enough to look at.
                let failures = queues.iter().map(|queue| Ok(tx.counts(*queue)?.failed()));
                let failures = Some(failures.collect::<Result<Vec<_>>>()?);
                let started = Instant::now();
                let look_at_all = failures != failures_seen && started >= next_full_look;
                stuck = self.find_stuck(tx, look_at_all)?;
                if look_at_all {
                    failures_seen = failures;
                    // However many fail, looking takes a small share of the time.
                    next_full_look = started + started.elapsed() * 30;
                }
                Ok((stuck.is_some() || self.open.is_empty()).then_some(()))
            })
        })?;
        match (stuck, self.open.front()) {
            (Some(id), _) => Err(explain(store, id, ErrorKind::WorkFailed)?),
            (None, Some((_, id))) => Err(explain(store, *id, ErrorKind::DidNotHappen)?.at("the timeout passed")),
            (None, None) => Ok(()),
        }
    }

    /// Forgets the messages at the front that are done, and returns one that will not be.
    fn find_stuck(&mut self, tx: &Tx, look_at_all: bool) -> Result<Option<MessageId>> {
        for (position, withdrawal) in tx.trail_after::<Withdrawal>(self.since)? {
            if let Some((_, id)) = self.open.iter().find(|(queue, id)| withdrawal.covers(*queue, *id)) {
                return Ok(Some(*id));
            }
            self.since = position;
        }
        let mut index = 0;
        while let Some(&(_, id)) = self.open.get(index) {
            let is_done = match tx.find_message(id)? {
                Some(message) if why::will_not_succeed(tx, &message)? => return Ok(Some(id)),
                Some(message) => message.slot.stored_state() == State::Done,

                // It was done, and has been pruned.
                None => true,
            };
            if is_done && index == 0 {
                self.open.pop_front();
            } else if look_at_all {
                index += 1;
            } else {
                break;
            }
        }
        Ok(None)
    }
}

/// The error that says why a message is not done.
fn explain(store: &Store, id: MessageId, kind: ErrorKind) -> Result<Error> {
    store.read(|tx| {
        let Some(message) = tx.find_message(id)? else {
            return Ok(Error::new(kind, format!("message {id} was removed")).hint("see by whom with `qlane events`"));
        };
        let why = why::why(tx, &message)?;
        Ok(Error::new(kind, format!("message {id} {}", why.explanation)).hint(why.hint))
    })
}

/// How far a queue is from having nothing pending or running.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Workload {
    Empty,
    /// All that is left waits for a person.
    Stuck,
    Moving,
}

fn workload(tx: &Tx, queue: &Queue) -> Result<Workload> {
    let counts = tx.counts(queue.id)?;
    Ok(if counts.open() == 0 {
        Workload::Empty
    } else if counts.heads() == 0 || why::is_halted(tx, queue)? {
        Workload::Stuck
    } else {
        Workload::Moving
    })
}

/// Succeeds once the queues have nothing pending or running. It fails if all that is left is stuck behind
/// failures, or on the timeout.
pub fn for_queues(store: &Store, selection: &Selection, timeout: Option<Span>) -> Result<()> {
    let mut furthest = None;
    until(store, timeout, || {
        furthest = read_current(store, |tx| {
            let mut workloads = Vec::new();
            for queue in selection.queues(tx)? {
                workloads.push((workload(tx, &queue)?, queue.name.clone()));
            }
            Ok(workloads.into_iter().max())
        })?;
        let is_moving = matches!(furthest, Some((Workload::Moving, _)));
        Ok((!is_moving).then_some(()))
    })?;
    match furthest {
        Some((Workload::Moving, name)) => {
            Err(Error::new(ErrorKind::DidNotHappen, format!("queue '{name}' still has work"))
                .hint(format!("see `qlane queue show {name}`")))
        }
        Some((Workload::Stuck, name)) => {
            Err(Error::new(ErrorKind::WorkFailed, format!("queue '{name}' is stuck behind a failure"))
                .hint(format!("see `qlane message list -q {name} --state failed`")))
        }
        Some((Workload::Empty, _)) | None => Ok(()),
    }
}
