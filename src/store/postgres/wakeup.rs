//! Tells workers of new work by NOTIFY, with a poll behind it: an `inbox` row sends none, and a pooler passes none on.

use std::{
    os::fd::{AsFd, BorrowedFd},
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
    time::Duration,
};

use super::{connect, database::Database, request::Request, server::Server};
use crate::{
    model::{Band, Result},
    store::backend::{Changes, Wakeup, WakeupMode},
    sys::Waker,
};

/// With notifications that are known to arrive, and without.
const SLOW_POLL: Duration = Duration::from_secs(1);
const QUICK_POLL: Duration = Duration::from_millis(50);
/// How often the listener looks whether it is still wanted and still connected.
const CHECK: Duration = Duration::from_millis(500);

/// Whether the changes give other workers something to do. A cycle that only finishes and claims does not, or
/// every idle worker would look after each.
pub fn is_news(changes: &Changes) -> bool {
    let is_startable = |band: Band| band > Band::Waiting && band < Band::Running;
    changes.inserted.iter().any(|new| new.message.slot.band != Band::Waiting)
        || changes.moved.iter().any(|one| is_startable(one.to.band) || one.to.cancel_requested)
        || !changes.added_expiries.is_empty()
}

fn channel(database: &Database) -> String {
    format!("qlane_{:x}", database.locks.store())
}

/// It follows the commit in a transaction of its own, which needs no sync. Inside, it would make all commits take turns.
pub fn notification(database: &Database) -> Request {
    request!(
        "SELECT set_config('synchronous_commit', 'off', true), pg_notify($1, $2)",
        channel(database),
        database.sender.as_str()
    )
}

pub struct Listener<'a> {
    database: &'a Database,
    /// Which transactions had ended at the last look, in the whole cluster.
    snapshot: Option<String>,
    shared: Option<Arc<Shared>>,
}

struct Shared {
    waker: Waker,
    /// The listener has heard from its own connection's server, so it is not behind a pooler.
    is_working: AtomicBool,
}

impl<'a> Listener<'a> {
    pub fn new(database: &'a Database, mode: WakeupMode) -> Self {
        let subscribe = || {
            let shared = Arc::new(Shared { waker: Waker::new().ok()?, is_working: AtomicBool::new(false) });
            let (server, channel, own) = (database.server.clone(), channel(database), database.sender.clone());
            let for_thread = Arc::downgrade(&shared);
            let keep_listening = move || {
                while for_thread.strong_count() > 0 {
                    // The poll goes on meanwhile, and the worker's own connection reports what is wrong.
                    let _ = listen(&server, &channel, &own, &for_thread);
                    if let Some(shared) = for_thread.upgrade() {
                        shared.is_working.store(false, Ordering::Relaxed);
                    }
                    std::thread::sleep(SLOW_POLL);
                }
            };
            std::thread::Builder::new().name("listener".to_owned()).spawn(keep_listening).ok()?;
            Some(shared)
        };
        Self { database, snapshot: None, shared: if mode == WakeupMode::Subscribe { subscribe() } else { None } }
    }
}

/// Returns when the connection is lost, or nobody waits any more.
fn listen(server: &Server, channel: &str, own: &str, shared: &std::sync::Weak<Shared>) -> Result<()> {
    let runtime = connect::runtime()?;
    let (own, for_task) = (own.to_owned(), shared.clone());
    let hear = move |notification: tokio_postgres::Notification| {
        if let Some(shared) = for_task.upgrade()
            && notification.payload() != own
        {
            shared.waker.wake();
        }
    };
    let Some(client) = connect::connect_directly(&runtime, server, None, hear)? else {
        // Behind a pooler nothing would arrive.
        while shared.strong_count() > 0 {
            std::thread::sleep(SLOW_POLL);
        }
        return Ok(());
    };
    runtime.block_on(async {
        if client.batch_execute(&format!("LISTEN {channel}")).await.is_ok()
            && let Some(shared) = shared.upgrade()
        {
            shared.is_working.store(true, Ordering::Relaxed);
            // Whatever was committed before now has gone unheard.
            shared.waker.wake();
        }
        while !client.is_closed() && shared.strong_count() > 0 {
            tokio::time::sleep(CHECK).await;
        }
    });
    Ok(())
}

impl Wakeup for Listener<'_> {
    fn fd(&self) -> Option<BorrowedFd<'_>> {
        self.shared.as_ref().map(|shared| shared.waker.as_fd())
    }

    fn clear(&self) {
        if let Some(shared) = &self.shared {
            shared.waker.reset();
        }
    }

    fn poll_interval(&self) -> Duration {
        let is_working = self.shared.as_ref().is_some_and(|shared| shared.is_working.load(Ordering::Relaxed));
        if is_working { SLOW_POLL } else { QUICK_POLL }
    }

    fn has_news(&mut self, signalled: bool) -> bool {
        // With notifications, the worker's own round each second is poll enough.
        if signalled || self.poll_interval() == SLOW_POLL {
            return signalled;
        }
        let answer = self.database.connection.borrow_mut().send(&[request!("SELECT pg_current_snapshot()::text")]);
        let before = self.snapshot.take();
        self.snapshot = answer.ok().and_then(|rows| rows.concat().first()?.try_get(0).ok());
        self.snapshot.is_none() || self.snapshot != before
    }
}
