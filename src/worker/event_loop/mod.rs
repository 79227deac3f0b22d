//! The worker's loop: it waits for threads, signals, timers and other processes' commits, and runs a cycle when
//! there is something to record or to claim.

mod cycles;
mod leaving;
mod stopping;

use std::{
    os::fd::AsFd,
    sync::Arc,
    time::{Duration, Instant},
};

use sd_notify::NotifyState;

use super::{
    active::{ActiveBatch, BatchTiming},
    choose::Chooser,
    cycle::{Memory, Occasion},
    drain::DrainStep,
    options::{Feed, Options, Until},
    orphans::OrphanWatch,
    pool::Pool,
    report::{Ending, Report, Tally},
    stall::Stall,
    throttle::{Cut, Throttle},
    upkeep::Upkeep,
};
use crate::{
    engine::{clock_change, recovery},
    handler::HandlerContext,
    inspect::hang_check::HangCheck,
    model::{Error, ErrorKind, Queue, Result, Timestamp, Worker},
    pipeline::{self, Poller},
    store::{Store, Tx, WakeupMode},
    sys::{self, Term, Waker, clock, signals::StopSignals, systemd::Notifier},
};

/// How often a worker checks on the other workers and on its own connection.
const TICK: Duration = Duration::from_millis(500);
/// How long it waits for the write lock before it attends to signals and threads again.
const LOCK_TIMEOUT: Duration = Duration::from_millis(100);
/// A server logs each wait that runs out as an error, and a turn there can take a few round trips for each worker.
const SERVER_LOCK_TIMEOUT: Duration = Duration::from_secs(1);
/// The value of `next_cycle` that asks for one at once.
const AT_ONCE: Timestamp = Timestamp(0);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Stage {
    Working,
    /// It starts nothing more, and lets handlers finish until the deadline, if there is one.
    Stopping(Option<Instant>),
    /// It has told the handlers to end.
    Aborting,
}

pub struct Loop<'a> {
    store: &'a Store,
    options: &'a Options,
    me: Worker,
    report: &'a mut dyn FnMut(Report),
    pool: Pool,
    throttle: Throttle,
    orphans: OrphanWatch,
    poller: Poller,
    memory: Memory,
    active: Vec<ActiveBatch>,
    stage: Stage,
    drain: DrainStep,
    stall: Option<Stall>,
    /// The latest failure of upkeep that was reported.
    upkeep_fault: Option<String>,
    /// The lease's term as the latest cycle began. In a new one, others may have taken the worker for dead.
    term: Option<Term>,
    hang_check: HangCheck,
    /// The latest tick looked at the other workers.
    has_just_looked: bool,
    /// Why it is stopping, if not on request.
    fault: Option<Error>,
    tally: Tally,
    /// When a cycle is due even if nothing happens.
    next_cycle: Timestamp,
    systemd: Notifier,
    /// The messages that a drain still has to wait for.
    outstanding: i64,
    /// A feed may add more.
    awaits_input: bool,
    /// Since when a worker on demand has had nothing to do.
    idle_since: Option<Instant>,
}

impl<'a> Loop<'a> {
    pub fn new(
        store: &'a Store,
        options: &'a Options,
        me: Worker,
        context: HandlerContext,
        waker: Arc<Waker>,
        report: &'a mut dyn FnMut(Report),
    ) -> Self {
        Self {
            store,
            options,
            pool: Pool::new(context, waker, options.halt().is_some()),
            throttle: Throttle::new(options.threads),
            orphans: OrphanWatch::default(),
            poller: Poller::new(store.address().clone(), me.clone(), options.until.is_drain()),
            memory: Memory {
                chooser: Chooser::new(me.clone(), options.until),
                upkeep: Upkeep::default(),
                has_given_way: false,
                reconnections: 0,
            },
            me,
            report,
            active: Vec::new(),
            stage: Stage::Working,
            drain: DrainStep::Working,
            stall: None,
            upkeep_fault: None,
            term: Some(Term::default()),
            hang_check: HangCheck::default(),
            has_just_looked: false,
            fault: None,
            tally: Tally::default(),
            next_cycle: AT_ONCE,
            systemd: Notifier::from_environment(),
            outstanding: 0,
            awaits_input: false,
            idle_since: None,
        }
    }

    pub fn run(&mut self, signals: &StopSignals, threads: &Waker, mut feed: Option<&mut dyn Feed>) {
        let is_on_server = self.store.address().is_shared_by_hosts();
        self.store.set_lock_timeout(if is_on_server { SERVER_LOCK_TIMEOUT } else { LOCK_TIMEOUT });
        self.systemd.send(NotifyState::Ready);
        // A drain is short and busy, and ending a subscription would take longer than polling costs.
        let mode = if self.options.until == Until::Drained { WakeupMode::Poll } else { WakeupMode::Subscribe };
        let mut wakeup = self.store.wakeup(mode);
        let mut next_tick = Instant::now();
        let mut next_poll = Instant::now();
        let mut signalled_by_store = false;
        let mut time_up = self.options.timeout.and_then(|timeout| Instant::now().checked_add(timeout.duration()));
        loop {
            let now = Instant::now();
            if now >= next_tick {
                self.tick().unwrap_or_else(|error| self.fail(error));
                next_tick = now + TICK;
            }
            if time_up.take_if(|time| now >= *time).is_some() {
                self.stop(Ending::TimedOut);
            }
            if matches!(self.stage, Stage::Stopping(Some(deadline)) if now >= deadline) {
                self.abort();
            }
            self.collect(now);
            if let Some(feed) = &mut feed {
                self.top_up(*feed);
            }
            let should_poll = signalled_by_store || now >= next_poll;
            let is_due = self.is_cycle_due(now);
            let should_cycle = is_due || (self.stall.is_none() && should_poll && wakeup.has_news(signalled_by_store));
            if should_cycle {
                self.try_cycle(if is_due { Occasion::Routine } else { Occasion::News });
            }
            // A cycle sees all that a poll would.
            if should_poll || should_cycle {
                next_poll = Instant::now() + wakeup.poll_interval();
            }
            (self.report)(Report::Idle);
            if self.active.is_empty() && (self.drain == DrainStep::Finished || self.stage != Stage::Working) {
                return;
            }

            let now = Instant::now();
            let watchdog = self.systemd.ping_watchdog(now).unwrap_or(next_tick);
            let wake_at =
                self.next_timer(now).min(next_poll).min(next_tick).min(watchdog).min(time_up.unwrap_or(next_tick));
            let fds = [
                Some(signals.interrupts.as_fd()),
                Some(signals.hangups.as_fd()),
                Some(signals.suspensions.as_fd()),
                Some(threads.as_fd()),
                wakeup.fd(),
                feed.as_ref().map(|feed| feed.waker().as_fd()),
            ];
            let [asked_to_stop, hung_up, suspended, woken_by_thread, committed, fed] =
                sys::wait_for(fds, None, wake_at.saturating_duration_since(now));
            if woken_by_thread {
                threads.reset();
            }
            if let Some(feed) = feed.as_ref().filter(|_| fed) {
                feed.waker().reset();
            }
            if suspended {
                signals.suspensions.reset();
                self.pool.presence().jobs.suspend_with_this_process();
            }
            signalled_by_store = committed;
            if committed {
                wakeup.clear();
            }
            if asked_to_stop {
                for _ in 0..signals.interrupts.reset() {
                    self.obey_stop_request();
                }
            }
            if hung_up {
                signals.hangups.reset();
                self.tally.hung_up |= self.stage == Stage::Working;
                self.stop(Ending::AskedToStop);
            }
        }
    }

    fn top_up(&mut self, feed: &mut dyn Feed) {
        if self.stage == Stage::Working && self.stall.is_none() {
            match feed.top_up(self.outstanding) {
                Ok(Some(added)) => {
                    self.outstanding += added;
                    self.next_cycle = AT_ONCE;
                }
                Ok(None) => {}
                Err(error) if matches!(error.kind, ErrorKind::Locked | ErrorKind::Unreachable) => {}
                Err(error) => self.fail(error),
            }
        }
        self.awaits_input = !feed.has_ended();
    }

    fn is_cycle_due(&self, now: Instant) -> bool {
        match &self.stall {
            Some(stall) => now >= stall.next_try,
            None => self.next_cycle <= clock::now() || self.active.iter().any(|batch| batch.needs_recording(now)),
        }
    }

    fn next_timer(&self, now: Instant) -> Instant {
        let cycle = match &self.stall {
            Some(stall) => stall.next_try,
            None => {
                let planned = now + self.next_cycle.since(clock::now()).duration().min(TICK);
                self.active.iter().filter_map(ActiveBatch::record_by).fold(planned, Instant::min)
            }
        };
        let end_of_grace = if let Stage::Stopping(deadline) = self.stage { deadline } else { None };
        self.active.iter().filter_map(ActiveBatch::recall_at).chain(end_of_grace).fold(cycle, Instant::min)
    }

    fn collect(&mut self, now: Instant) {
        let mut ended = Vec::new();
        for batch in &mut self.active {
            let (warnings, timing) = batch.collect(now, &mut self.pool, self.term);
            for warning in warnings {
                (self.report)(Report::Warning { queue: Some(&batch.queue.name), text: &warning });
            }
            if let Some(timing) = timing {
                ended.push((Arc::clone(&batch.queue), timing));
            }
        }
        for (queue, timing) in ended {
            self.learn(&queue, &timing);
        }
    }

    /// Paces a queue by how its batch went, and slows the whole worker if the batch met a shortage.
    fn learn(&mut self, queue: &Queue, timing: &BatchTiming) {
        if let Some(shortage) = timing.shortage {
            self.pool.release_idle();
            match self.throttle.cut(timing.began, self.active.len()) {
                Cut::First => (self.report)(Report::Short(shortage)),
                Cut::Further => {}
                Cut::Needless => return,
            }
            self.memory.chooser.limit_threads(self.throttle.limit());
        }
        self.memory.chooser.learn(queue, timing);
    }

    fn report_poller_warnings(&mut self) {
        for text in self.poller.warnings() {
            (self.report)(Report::Warning { queue: None, text: &text });
        }
    }

    fn tick(&mut self) -> Result<()> {
        self.pool.retire_idle();
        if self.pool.term() != self.term {
            self.next_cycle = AT_ONCE;
        }
        if self.throttle.relax() {
            self.memory.chooser.limit_threads(self.throttle.limit());
            self.next_cycle = AT_ONCE;
        }
        self.report_poller_warnings();
        let Tally { done, failed, .. } = self.tally;
        let stalled = if self.stall.is_some() { "; cannot write to the database" } else { "" };
        self.systemd.set_status(format!("{} busy; {done} done, {failed} failed{stalled}", self.active.len()));
        self.store.tend_connection()?;
        pipeline::check_for_damage()?;
        self.hang_check.tick(self.store, self.options.until.is_drain() && self.active.is_empty())?;
        // Any other error in these is one that the next cycle meets too, and reports.
        self.consider_leaving().or_else(Error::ignore_unless_damage)?;
        // On a server, every other tick is enough, and halves what an idle fleet costs it.
        self.has_just_looked = !(self.has_just_looked && self.store.address().is_shared_by_hosts());
        if self.has_just_looked { self.look_at_workers_and_clock() } else { Ok(()) }
    }

    fn look_at_workers_and_clock(&mut self) -> Result<()> {
        let look = |tx: &Tx| {
            let any_has_died = !tx.list::<Worker>()?.iter().all(|worker| tx.is_alive(worker));
            Ok((any_has_died, clock_change::was_set_back(tx).unwrap_or(false)))
        };
        let (any_has_died, was_set_back) = self.store.read(look).or_else(Error::ignore_unless_damage)?;
        if was_set_back && clock_change::bring_retries_forward(self.store).unwrap_or(false) {
            self.next_cycle = AT_ONCE;
        }
        if !any_has_died {
            self.orphans = OrphanWatch::default();
            return Ok(());
        }
        for (worker, recovered) in recovery::recover_dead_workers(self.store).or_else(Error::ignore_unless_damage)? {
            (self.report)(Report::WorkerDied { worker: &worker, messages: recovered.len() });
            self.report_recovered(&recovered);
            self.next_cycle = AT_ONCE;
        }
        for text in self.orphans.check(self.store, &self.me) {
            (self.report)(Report::Warning { queue: None, text: &text });
        }
        Ok(())
    }
}
