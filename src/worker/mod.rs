//! The `run-workers` loop. One thread owns the connection and records results and next claims in
//! a single commit; the others only run handlers.

mod active;
mod choose;
mod cycle;
mod pace;
mod pool;
mod report;
mod upkeep;

use std::{
    os::fd::AsFd,
    sync::Arc,
    time::{Duration, Instant},
};

use anyhow::Context;
pub use report::{Report, Tally};

use self::{active::Active, choose::Chooser, pool::Pool, upkeep::Upkeep};
use crate::{
    engine::{recovery, selection::Selection},
    handler::HandlerContext,
    model::{Error, ErrorKind, Result, Span, Timestamp, Worker},
    pipeline::Poller,
    store::Store,
    sys::{self, CommitWatch, Presence, Waker, clock, files, signals, systemd::Notifier, user},
};

/// How often a worker checks on the others.
const TICK: Duration = Duration::from_millis(500);
/// How long it waits for the write lock before it attends to signals and threads again.
const LOCK_PATIENCE: Duration = Duration::from_millis(100);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Until {
    Stopped,
    /// Nothing runs and nothing is due.
    Drained,
    /// Nor is anything scheduled.
    Empty,
}

pub struct Options {
    pub queues: Vec<String>,
    pub threads: u32,
    pub until: Until,
    pub grace: Option<Span>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Stage {
    Working,
    /// Finishing what runs, until the deadline if there is one.
    Stopping(Option<Instant>),
    Aborting,
}

/// The file has been refusing writes since then.
struct Stall {
    since: Instant,
    reported: bool,
    next_try: Instant,
}

struct Loop<'a> {
    store: &'a Store,
    options: &'a Options,
    me: Worker,
    report: &'a mut dyn FnMut(Report),
    pool: Pool,
    chooser: Chooser,
    upkeep: Upkeep,
    poller: Poller,
    /// A drain has had nothing to do since it asked the poller whether there is more.
    awaits_poller: bool,
    active: Vec<Active>,
    stage: Stage,
    stall: Option<Stall>,
    /// Why it is stopping, if not on request.
    fault: Option<Error>,
    tally: Tally,
    /// As of the last cycle.
    data_version: i64,
    /// When the next cycle is due even if nothing happens.
    alarm: Timestamp,
    drained: bool,
    systemd: Notifier,
}

pub fn run(store: &Store, options: &Options, report: &mut dyn FnMut(Report)) -> Result<Tally> {
    let stop_requests = signals::stop_requests().context("cannot catch signals")?;
    files::allow_open_files(u64::from(options.threads) * 12 + 256);
    store.enlarge_cache()?;
    let (me, context) = register(store, options)?;
    report(Report::Started { worker: &me, plans: &store.read(|tx| report::plans(tx, &me))? });
    let waker = Arc::new(Waker::new().context("cannot create a pipe")?);
    let mut work = Loop {
        store,
        options,
        pool: Pool::new(context, Arc::clone(&waker)),
        chooser: Chooser::new(me.clone(), options.until),
        poller: Poller::new(store.path().to_owned(), me.clone(), options.until != Until::Stopped),
        awaits_poller: false,
        me,
        report,
        upkeep: Upkeep::default(),
        active: Vec::new(),
        stage: Stage::Working,
        stall: None,
        fault: None,
        tally: Tally::default(),
        data_version: 0,
        alarm: Timestamp(0),
        drained: false,
        systemd: Notifier::from_environment(),
    };
    store.set_lock_timeout(LOCK_PATIENCE);
    work.systemd.send("READY=1");
    work.run(&stop_requests, &waker);
    work.leave()
}

fn register(store: &Store, options: &Options) -> Result<(Worker, HandlerContext)> {
    let uid = store.read(|tx| Selection::named(&options.queues).queues(tx).and_then(|_| tx.uid()))?;
    let me = Worker {
        id: sys::random_id(),
        pid: std::process::id(),
        user: user::current().to_owned(),
        threads: options.threads,
        queues: options.queues.clone(),
        started_at: clock::now(),
    };
    let presence = Presence::announce(store.side(), me.id)
        .with_context(|| format!("cannot create a lock file in {}", store.side().path().display()))?;
    let registered = store.write(|tx| tx.save(&me).and_then(|()| tx.list::<Worker>()));
    let registered = registered.inspect_err(|_| Presence::forget(store.side(), me.id))?;
    Presence::sweep(store.side(), &registered.iter().map(|worker| worker.id).collect::<Vec<_>>());
    Ok((me, HandlerContext::new(presence, store.path().to_owned(), uid)))
}

impl Loop<'_> {
    fn run(&mut self, stop_requests: &Waker, waker: &Waker) {
        // A drain is short and busy, and closing a watch would take longer than polling costs.
        let watch = if self.options.until == Until::Drained { CommitWatch::none() } else { self.store.watch_commits() };
        let (mut next_tick, mut next_poll, mut announced) = (Instant::now(), Instant::now(), false);
        loop {
            let mut now = Instant::now();
            if now >= next_tick {
                self.tick();
                next_tick = now + TICK;
            }
            if now >= next_poll {
                announced |= self.store.read(|tx| tx.data_version()).is_ok_and(|version| version != self.data_version);
                next_poll = now + watch.poll_interval();
            }
            if matches!(self.stage, Stage::Stopping(Some(deadline)) if now >= deadline) {
                self.abort();
            }
            self.collect(now);
            let is_due = self.alarm <= clock::now() || self.active.iter().any(|batch| batch.needs_recording(now));
            if self.stall.as_ref().map_or(is_due || announced, |stall| now >= stall.next_try) {
                self.try_cycle(!is_due && self.stall.is_none());
                now = Instant::now();
            }
            (self.report)(Report::Pause);
            if self.active.is_empty() && (self.drained || self.stage != Stage::Working) {
                return;
            }
            let wake = self
                .next_wake(now)
                .min(next_poll)
                .min(self.systemd.feed_watchdog(now).map_or(next_tick, |feed| feed.min(next_tick)));
            let fds = [Some(stop_requests.as_fd()), Some(waker.as_fd()), watch.fd()];
            let [signalled, rang, written] = sys::wait_for(fds, None, wake.saturating_duration_since(now));
            if rang {
                waker.reset();
            }
            announced = written;
            if written {
                watch.clear();
            }
            if signalled && !(0..stop_requests.reset()).all(|_| self.obey_signal()) {
                return;
            }
        }
    }

    fn next_wake(&self, now: Instant) -> Instant {
        let recording = match &self.stall {
            Some(stall) => stall.next_try,
            None => {
                let alarm = now + self.alarm.since(clock::now()).duration().min(TICK);
                self.active.iter().filter_map(Active::record_by).fold(alarm, Instant::min)
            }
        };
        let grace = if let Stage::Stopping(deadline) = self.stage { deadline } else { None };
        self.active.iter().filter_map(Active::recall_at).chain(grace).fold(recording, Instant::min)
    }

    fn collect(&mut self, now: Instant) {
        for batch in &mut self.active {
            for warning in batch.collect(now) {
                (self.report)(Report::Warning { queue: Some(&batch.queue.name), text: &warning });
            }
            if let Some(ended) = batch.take_ending() {
                self.chooser.learn(&batch.queue, &ended);
            }
        }
    }

    fn tick(&mut self) {
        self.pool.retire_idle();
        self.poller.warnings().for_each(|text| (self.report)(Report::Warning { queue: None, text: &text }));
        let Tally { done, failed, .. } = self.tally;
        let stalled = if self.stall.is_some() { "; cannot write to the file" } else { "" };
        self.systemd.set_status(format!("{} busy; {done} done, {failed} failed{stalled}", self.active.len()));
        let _ = self.store.apply_durability();
        if let Err(error) = self.store.check_still_there() {
            self.fail(error);
        }
        // An error here is one that the next cycle meets too, and reports.
        for (worker, recovered) in recovery::bury_dead_workers(self.store).unwrap_or_default() {
            (self.report)(Report::Buried { worker: &worker, messages: recovered.len() });
            self.tell_of_recovered(&recovered);
            self.alarm = Timestamp(0);
        }
    }

    /// Runs a cycle. If the file refuses it, every result is kept for the next try.
    fn try_cycle(&mut self, only_if_changed: bool) {
        let Err(error) = self.cycle(only_if_changed) else {
            if self.stall.take().is_some_and(|stall| stall.reported) {
                (self.report)(Report::Resumed);
            }
            return;
        };
        let now = Instant::now();
        if self.active.iter().any(Active::has_results) {
            self.active.iter().for_each(|batch| batch.shared.recall());
        }
        let is_locked = error.kind == ErrorKind::Locked;
        let stall = self.stall.get_or_insert(Stall { since: now, reported: false, next_try: now });
        stall.next_try = if is_locked { now } else { now + Duration::from_millis(250) };
        if !stall.reported && (!is_locked || now - stall.since > Duration::from_secs(5)) {
            stall.reported = true;
            let cause = if is_locked { "another process holds the write lock" } else { &error.message };
            (self.report)(Report::Stalled { cause });
        }
        if error.kind == ErrorKind::Damaged {
            // No retry will mend this. What has finished is recovered as after a crash.
            self.fail(error);
            self.active.retain(|batch| !batch.is_over());
        }
    }

    fn fail(&mut self, error: Error) {
        if self.fault.is_none() {
            self.fault = Some(error);
            self.stop();
        }
    }

    /// Returns false if the worker must leave at once.
    fn obey_signal(&mut self) -> bool {
        match self.stage {
            Stage::Working => self.stop(),
            Stage::Stopping(_) => self.abort(),
            Stage::Aborting if self.stall.is_some() => {
                self.fault = Some(Error::system("left with results that could not be recorded; they will run again"));
                return false;
            }
            Stage::Aborting => {}
        }
        true
    }

    fn stop(&mut self) {
        if self.stage == Stage::Working {
            self.stage = Stage::Stopping(self.options.grace.map(|grace| Instant::now() + grace.duration()));
            self.tally.interrupted = true;
            self.systemd.send("STOPPING=1");
            self.active.iter().for_each(|batch| batch.shared.stop());
            (self.report)(Report::Stopping { busy: self.active.len() });
        }
    }

    fn abort(&mut self) {
        self.stage = Stage::Aborting;
        self.active.iter().for_each(|batch| batch.shared.abort());
        (self.report)(Report::Aborting);
    }

    fn leave(mut self) -> Result<Tally> {
        self.poller.close();
        self.pool.close();
        if let Some(fault) = self.fault {
            return Err(fault);
        }
        self.store.set_lock_timeout(Duration::from_secs(2));
        // Should this fail, the next worker clears the entry away as it would after a crash.
        if self.store.write(|tx| recovery::sign_off(tx, &self.me)).is_ok() {
            Presence::forget(self.store.side(), self.me.id);
        }
        self.tally.left = self.store.read(|tx| report::leftovers(tx, &self.me))?;
        self.tally.faults = self.store.read(|tx| report::faults(tx, &self.me))?;
        Ok(self.tally)
    }
}
