//! Waits for something to become true of the store, without holding any lock meanwhile.

use std::{
    collections::VecDeque,
    sync::Arc,
    time::{Duration, Instant},
};

use super::{
    expiry, inbox, incidents, recovery,
    selection::Selection,
    upstream::{self, Search, Stuck},
    why,
};
use crate::{
    intake::prerequisites,
    model::{
        Band, Error, ErrorKind, Filter, MessageId, Queue, QueueId, Result, Span, State, TrailEntry, TrailPosition,
        Withdrawal,
    },
    store::{Scope, Store, Tx, Wakeup, WakeupMode},
    sys::{self, TimeShare},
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

/// Reads the store, after importing the inbox and expiring leases and messages, since there may be no worker to do that.
fn read_current<T>(store: &Store, mut read: impl FnMut(&Tx) -> Result<T>) -> Result<T> {
    let at_first_try = store.read(|tx| {
        let has_expired = tx.next_expiry()? <= tx.now || tx.claims()?.iter().any(|claim| claim.is_expired(tx.now));
        let is_behind = has_expired || tx.has_inbox_rows()?;
        if is_behind && !store.is_read_only() { Ok(None) } else { read(tx).map(Some) }
    })?;
    if let Some(value) = at_first_try {
        return Ok(value);
    }
    inbox::import_waiting(store)?;
    store.write(Scope::queues([]), recovery::expire_leases)?;
    store.write(Scope::queues([]), expiry::expire_due)?;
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

    /// These messages, and every member of the package.
    pub fn existing(tx: &Tx, ids: &[MessageId], package: Option<MessageId>) -> Result<Self> {
        let mut open: VecDeque<_> =
            ids.iter().map(|id| Ok((tx.message(*id)?.slot.queue, *id))).collect::<Result<_>>()?;
        if let Some(number) = package.filter(|number| *number != MessageId::ZERO) {
            if tx.first_match(&Filter::of_package(number, &[]))?.is_none() {
                return Err(prerequisites::no_such_package(number));
            }
            let not_done = [&[State::Cancelled][..], &State::UNFINISHED].concat();
            tx.each_match(&Filter::of_package(number, &not_done), |member| {
                open.push_back((member.slot.queue, member.id()))
            })?;
        }
        Ok(Self { open, since: tx.trail_end::<Withdrawal>()? })
    }

    /// Succeeds once all are done. It fails as soon as one cannot be without a person, or on the timeout.
    ///
    /// `meanwhile` is called after each look, the last one too, with the queue of the first message that is not done.
    pub fn wait(
        mut self,
        store: &Store,
        timeout: Option<Span>,
        mut meanwhile: impl FnMut(&[QueueId]) -> Result<()>,
    ) -> Result<()> {
        let mut searching = TimeShare::default();
        let mut stuck = None;
        until(store, timeout, || {
            let is_over = read_current(store, |tx| {
                stuck = self.check_front(tx)?;
                if stuck.is_none() && tx.has_failures()? {
                    stuck = searching.spend(|| self.find_stuck(tx)).transpose()?.flatten();
                }
                Ok(stuck.is_some() || self.open.is_empty())
            })?;
            meanwhile(self.open.front().map(|(queue, _)| *queue).as_slice())?;
            Ok(is_over.then_some(()))
        })?;
        match (stuck, self.open.front()) {
            (Some(id), _) => Err(explain(store, id, ErrorKind::WorkFailed)?),
            (None, Some((_, id))) => Err(explain(store, *id, ErrorKind::DidNotHappen)?.at("the timeout passed")),
            (None, None) => Ok(()),
        }
    }

    /// Forgets the messages at the front that are done, and returns one that will not be.
    fn check_front(&mut self, tx: &Tx) -> Result<Option<MessageId>> {
        for (position, withdrawal) in tx.trail_after::<Withdrawal>(self.since)? {
            if let Some((_, id)) = self.open.iter().find(|(queue, id)| withdrawal.covers(*queue, *id)) {
                return Ok(Some(*id));
            }
            self.since = position;
        }
        while let Some(&(_, id)) = self.open.front() {
            // One that is gone was done, and has been pruned.
            match tx.find_message(id)?.map_or(State::Done, |message| message.slot.stored_state()) {
                State::Done => self.open.pop_front(),
                State::Failed | State::Cancelled => return Ok(Some(id)),
                _ => break,
            };
        }
        Ok(None)
    }

    /// Looks through them all for one that has failed or was cancelled, or is behind a failure.
    fn find_stuck(&self, tx: &Tx) -> Result<Option<MessageId>> {
        let mut failures = Search::for_failure(tx);
        for &(_, id) in &self.open {
            if let Some(message) = tx.find_message(id)?
                && (message.slot.band == Band::Cancelled || failures.starting_at(&message)?.is_some())
            {
                return Ok(Some(id));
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
    /// All that is left waits for other messages, some of which may have failed.
    Blocked,
    Moving,
}

fn workload(tx: &Tx, queue: &Queue) -> Result<Workload> {
    let counts = tx.counts(queue.id)?;
    Ok(if counts.open() == 0 {
        Workload::Empty
    } else if incidents::halted_on(tx, queue)?.is_some() {
        Workload::Stuck
    } else if counts.heads() > 0 || counts.of(Band::BlockedAlways) > 0 {
        Workload::Moving
    } else if counts.of(Band::Blocked) > 0 {
        Workload::Blocked
    } else {
        Workload::Stuck
    })
}

/// If every blocked message of these queues is stuck behind a failure, the first of them.
fn all_stuck(tx: &Tx, queues: &[Arc<Queue>]) -> Result<Option<Stuck>> {
    let mut failures = Search::for_failure(tx);
    let mut first = None;
    for queue in queues {
        if failures.first_in_band(queue.id, Band::Blocked, |root| root.is_none())?.is_some() {
            return Ok(None);
        }
        first = first.or(upstream::first_stuck(&mut failures, queue.id)?);
    }
    Ok(first)
}

/// Succeeds once the queues have nothing pending or running. It fails if all that is left is stuck behind
/// failures, or on the timeout.
///
/// `meanwhile` is called after each look, with the queues that have work to run.
pub fn for_queues(
    store: &Store,
    selection: &Selection,
    timeout: Option<Span>,
    mut meanwhile: impl FnMut(&[QueueId]) -> Result<()>,
) -> Result<()> {
    let mut searching = TimeShare::default();
    let mut furthest = None;
    let mut stuck = None;
    until(store, timeout, || {
        let mut moving = Vec::new();
        let is_over = read_current(store, |tx| {
            let queues = selection.attended_queues(tx)?;
            let mut workloads = Vec::new();
            for queue in &queues {
                let workload = workload(tx, queue)?;
                if workload == Workload::Moving {
                    moving.push(queue.id);
                }
                workloads.push((workload, queue.name.clone()));
            }
            furthest = workloads.into_iter().max();
            let workload = furthest.as_ref().map_or(Workload::Empty, |(workload, _)| *workload);
            if workload == Workload::Blocked && tx.has_failures()? {
                stuck = searching.spend(|| all_stuck(tx, &queues)).transpose()?.flatten();
            }
            Ok(workload <= Workload::Stuck || stuck.is_some())
        })?;
        meanwhile(&moving)?;
        Ok(is_over.then_some(()))
    })?;
    if let Some(Stuck { dependent, .. }) = stuck {
        return Err(explain(store, dependent, ErrorKind::WorkFailed)?);
    }
    match furthest {
        Some((Workload::Moving | Workload::Blocked, name)) => {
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
