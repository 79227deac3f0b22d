//! A `run-workers` process.
//!
//! One thread, the loop, owns the store. In each **cycle** it records the results that have come in and claims
//! the next batches, all with one commit. The other threads only run handlers.

mod active;
mod ahead;
mod candidate;
mod choices;
mod choose;
mod contention;
mod cycle;
mod drain;
mod event_loop;
mod isolation;
mod missing_files;
mod options;
mod orphans;
mod outcome;
mod pace;
mod pool;
mod report;
mod shortlist;
mod stall;
mod throttle;
mod timetable;
mod upkeep;

use std::{cell::Cell, sync::Arc};

use anyhow::Context;
pub use options::{Feed, ForEach, Halt, Options, Until};
pub use outcome::outcome;
pub use report::{Ending, Report, Tally, ThreadLimit};

use self::event_loop::Loop;
use crate::{
    handler::HandlerContext,
    inspect::{demand, selection::Selection},
    intake::queues::CRON_THREADS,
    model::{Error, Result, Role, Worker, WorkerId},
    store::{Scope, Store, Tx},
    sys::{self, Waker, clock, files, signals::StopSignals, user},
};

/// `None` for a worker on demand whose queue has got another meanwhile.
pub fn register<'a>(store: &'a Store, options: &'a Options) -> Result<Option<Registration<'a>>> {
    let is_needless = Cell::new(false);
    let admit = |tx: &Tx| {
        let queues = Selection::named(&options.queues).queues(tx)?;
        if let (Role::OnDemand, [queue]) = (options.role, queues.as_slice()) {
            tx.lock_all()?;
            is_needless.set(demand::is_served(tx, queue)?);
        }
        if is_needless.get() { Err(Error::conflict("the queue has a worker")) } else { Ok(()) }
    };
    match Registration::new(store, options, admit) {
        Err(_) if is_needless.get() => Ok(None),
        registered => registered.map(Some),
    }
}

/// A worker that is listed, and has not begun to work.
pub struct Registration<'a> {
    store: &'a Store,
    options: &'a Options,
    me: Worker,
    context: HandlerContext,
    stop_signals: StopSignals,
}

impl<'a> Registration<'a> {
    /// `admit` runs in the transaction that lists the worker, and may refuse it.
    pub fn new(store: &'a Store, options: &'a Options, admit: impl Fn(&Tx) -> Result<()>) -> Result<Self> {
        let stop_signals = StopSignals::catch(options.role == Role::Each).context("cannot catch signals")?;
        files::allow_open_files((u64::from(options.threads) + u64::from(CRON_THREADS)) * 12 + 256);
        sys::memory::keep_between_batches();
        let me = Worker {
            id: WorkerId(sys::random_id()),
            pid: std::process::id(),
            user: user::current().to_owned(),
            host: user::host_label().to_owned(),
            is_among_hosts: store.address().is_shared_by_hosts(),
            threads: options.threads,
            queues: options.queues.clone(),
            started_at: clock::now(),
            role: options.role,
            is_leaving: options.until.is_drain() || options.timeout.is_some(),
        };
        // A refusal comes before anything is made beside the store.
        store.write_if(false, Scope::queues([]), &admit)?;
        // The worker proves that it is alive before it is listed, so that nobody can take it for dead.
        let liveness = store.liveness();
        let presence = liveness.announce(me.id)?;
        let listed = store.write(Scope::queues([]), |tx| {
            admit(tx)?;
            tx.save(&me)?;
            let listed: Vec<_> = tx.list::<Worker>()?.iter().map(|worker| worker.id).collect();
            Ok((listed, tx.uid().to_owned()))
        });
        let (listed, uid) = listed.inspect_err(|_| liveness.forget(me.id))?;
        liveness.forget_unlisted(&listed);
        let transcripts = options.each.as_ref().map(|each| Arc::clone(&each.transcripts));
        let context = HandlerContext::new(presence, store.address().clone(), uid, transcripts);
        Ok(Self { store, options, me, context, stop_signals })
    }

    pub fn run(self, feed: Option<&mut dyn Feed>, report: &mut dyn FnMut(Report)) -> Result<Tally> {
        let Self { store, options, me, context, stop_signals } = self;
        report(Report::Started { worker: &me, limits: &store.read(|tx| report::thread_limits(tx, &me))? });
        let waker = Arc::new(Waker::new().context("cannot create a pipe")?);
        let mut work = Loop::new(store, options, me, context, Arc::clone(&waker), report);
        work.run(&stop_signals, &waker, feed);
        work.leave()
    }
}
