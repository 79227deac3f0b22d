//! Looks at the store again and again until something is true of it, without holding any lock meanwhile.

use std::time::{Duration, Instant};

use super::recovery;
use crate::{
    engine::{cascade, expiry, inbox},
    model::{Band, Error, ErrorKind, MessageId, QueueId, Result, Span},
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

/// Reads the store, after importing the inbox, expiring leases and messages, and finishing cascades, since there may
/// be no worker to do that.
pub fn read_current<T>(store: &Store, mut read: impl FnMut(&Tx) -> Result<T>) -> Result<T> {
    let at_first_try = store.read(|tx| {
        let has_expired = tx.next_expiry()? <= tx.now || tx.claims()?.iter().any(|claim| claim.is_expired(tx.now));
        let is_behind = has_expired || tx.has_inbox_rows()? || cascade::is_any_unfinished(tx)?;
        if is_behind && !store.is_read_only() { Ok(None) } else { read(tx).map(Some) }
    })?;
    if let Some(value) = at_first_try {
        return Ok(value);
    }
    inbox::import_waiting(store)?;
    store.write(Scope::queues([]), recovery::expire_leases)?;
    store.write(Scope::queues([]), expiry::expire_due)?;
    cascade::finish_all(store)?;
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
