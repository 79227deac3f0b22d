//! A `run-workers` process.
//!
//! One thread, the loop, owns the store. In each **cycle** it records the results that have come in and claims
//! the next batches, all with one commit. The other threads only run handlers.

mod active;
mod choose;
#[cfg(test)]
mod choose_requests;
mod cycle;
mod drain;
mod event_loop;
mod isolation;
mod options;
mod orphans;
mod outcome;
mod pace;
mod pool;
mod report;
mod stall;
mod throttle;
mod timetable;
mod upkeep;

use std::sync::Arc;

use anyhow::Context;
pub use options::{Options, Until};
pub use outcome::outcome;
pub use report::{Ending, Report, Tally, ThreadLimit};

use self::event_loop::Loop;
use crate::{
    engine::selection::Selection,
    handler::HandlerContext,
    model::{Result, Worker, WorkerId},
    store::{Scope, Store},
    sys::{self, Waker, clock, files, signals::StopSignals, user},
};

pub fn run(store: &Store, options: &Options, report: &mut dyn FnMut(Report)) -> Result<Tally> {
    let stop_signals = StopSignals::catch().context("cannot catch signals")?;
    files::allow_open_files(u64::from(options.threads) * 12 + 256);
    let (me, context) = register(store, options)?;
    report(Report::Started { worker: &me, limits: &store.read(|tx| report::thread_limits(tx, &me))? });
    let waker = Arc::new(Waker::new().context("cannot create a pipe")?);
    let mut work = Loop::new(store, options, me, context, Arc::clone(&waker), report);
    work.run(&stop_signals, &waker);
    work.leave()
}

/// The worker proves that it is alive before it is listed, so that nobody can take it for dead.
fn register(store: &Store, options: &Options) -> Result<(Worker, HandlerContext)> {
    let uid = store.read(|tx| {
        Selection::named(&options.queues).queues(tx)?;
        Ok(tx.uid().to_owned())
    })?;
    let me = Worker {
        id: WorkerId(sys::random_id()),
        pid: std::process::id(),
        user: user::current().to_owned(),
        threads: options.threads,
        queues: options.queues.clone(),
        started_at: clock::now(),
    };
    let liveness = store.liveness();
    let presence = liveness.announce(me.id)?;
    let listed = store.write(Scope::queues([]), |tx| {
        tx.save(&me)?;
        Ok(tx.list::<Worker>()?.iter().map(|worker| worker.id).collect::<Vec<_>>())
    });
    liveness.forget_unlisted(&listed.inspect_err(|_| liveness.forget(me.id))?);
    Ok((me, HandlerContext::new(presence, store.address().clone(), uid)))
}
