//! The worker's loop: it waits for threads, signals, timers and other processes' commits, and runs a cycle when
//! there is something to record or to claim.

mod stopping;

use std::{
    os::fd::AsFd,
    sync::Arc,
    time::{Duration, Instant},
};

use sd_notify::NotifyState;

use super::{
    active::{self, ActiveBatch, BatchTiming},
    choose::{Chooser, Claimed},
    cycle::{self, Committed, Memory},
    drain::DrainStep,
    options::{Options, Until},
    orphans::OrphanWatch,
    pool::Pool,
    report::{Ending, Report, Tally},
    stall::Stall,
    throttle::{Cut, Throttle},
    upkeep::Upkeep,
};
use crate::{
    engine::{clock_change, recovery, standstill::Standstill},
    handler::HandlerContext,
    model::{Disposition, Error, Message, NOTICES_QUEUE, Queue, Result, SERVICE_PREFIX, Span, Timestamp, Worker},
    pipeline::{self, Poller},
    store::{Scope, Store, WakeupMode},
    sys::{self, Shortage, Term, Waker, clock, signals::StopSignals, systemd::Notifier},
};

/// How often a worker checks on the other workers and on its own connection.
const TICK: Duration = Duration::from_millis(500);
/// How long it waits for the write lock before it attends to signals and threads again.
const LOCK_TIMEOUT: Duration = Duration::from_millis(100);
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
    /// The lease's term as the latest cycle began. In a new one, others may have taken the worker for dead.
    term: Option<Term>,
    standstill: Standstill,
    /// Why it is stopping, if not on request.
    fault: Option<Error>,
    tally: Tally,
    /// When a cycle is due even if nothing happens.
    next_cycle: Timestamp,
    systemd: Notifier,
}

/// Waiting, and reacting to what ends the wait.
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
            pool: Pool::new(context, waker),
            throttle: Throttle::new(options.threads),
            orphans: OrphanWatch::default(),
            poller: Poller::new(store.address().clone(), me.clone(), options.until.is_drain()),
            memory: Memory { chooser: Chooser::new(me.clone(), options.until), upkeep: Upkeep::default() },
            me,
            report,
            active: Vec::new(),
            stage: Stage::Working,
            drain: DrainStep::Working,
            stall: None,
            term: Some(Term::default()),
            standstill: Standstill::default(),
            fault: None,
            tally: Tally::default(),
            next_cycle: AT_ONCE,
            systemd: Notifier::from_environment(),
        }
    }

    pub fn run(&mut self, signals: &StopSignals, threads: &Waker) {
        self.store.set_lock_timeout(LOCK_TIMEOUT);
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
            let should_poll = signalled_by_store || now >= next_poll;
            if self.is_cycle_due(now) || (self.stall.is_none() && should_poll && wakeup.has_news(signalled_by_store)) {
                self.try_cycle();
            }
            if should_poll {
                next_poll = now + wakeup.poll_interval();
            }
            (self.report)(Report::Idle);
            if self.active.is_empty() && (self.drain == DrainStep::Finished || self.stage != Stage::Working) {
                return;
            }

            let now = Instant::now();
            let watchdog = self.systemd.ping_watchdog(now).unwrap_or(next_tick);
            let wake_at =
                self.next_timer(now).min(next_poll).min(next_tick).min(watchdog).min(time_up.unwrap_or(next_tick));
            let fds =
                [Some(signals.interrupts.as_fd()), Some(signals.hangups.as_fd()), Some(threads.as_fd()), wakeup.fd()];
            let [asked_to_stop, hung_up, woken_by_thread, committed] =
                sys::wait_for(fds, None, wake_at.saturating_duration_since(now));
            if woken_by_thread {
                threads.reset();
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
                self.stop(Ending::AskedToStop);
            }
        }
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
            let (warnings, timing) = batch.collect(now);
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

    fn tick(&mut self) -> Result<()> {
        self.pool.retire_idle();
        if self.pool.term() != self.term {
            self.next_cycle = AT_ONCE;
        }
        if self.throttle.relax() {
            self.memory.chooser.limit_threads(self.throttle.limit());
            self.next_cycle = AT_ONCE;
        }
        for text in self.poller.warnings() {
            (self.report)(Report::Warning { queue: None, text: &text });
        }
        let Tally { done, failed, .. } = self.tally;
        let stalled = if self.stall.is_some() { "; cannot write to the database" } else { "" };
        self.systemd.set_status(format!("{} busy; {done} done, {failed} failed{stalled}", self.active.len()));
        self.store.tend_connection()?;
        pipeline::check_for_damage()?;
        self.standstill.tick(self.store, self.options.until.is_drain() && self.active.is_empty())?;
        // Any other error in these is one that the next cycle meets too, and reports.
        if clock_change::bring_retries_forward(self.store).unwrap_or(false) {
            self.next_cycle = AT_ONCE;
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

/// Cycles.
impl Loop<'_> {
    /// Runs a cycle. If the store refuses it, every result is kept for the next try.
    fn try_cycle(&mut self) {
        // Asked before the cycle, so that the cycle sees whatever the poller stored before it became idle.
        let poller_was_idle = self.poller.is_idle();
        let run = |this: &mut Self| {
            this.follow_lease()?;
            cycle::run(this.store, &this.me, &this.memory, &this.active, this.takes_work())
        };
        match run(self) {
            Ok(committed) => {
                self.act_on(committed, poller_was_idle);
                if self.stall.take().is_some_and(|stall| stall.is_reported) {
                    (self.report)(Report::Resumed);
                }
            }
            Err(error) => self.stall(error.blame_store()),
        }
    }

    fn takes_work(&self) -> bool {
        self.stage == Stage::Working && self.term.is_some()
    }

    /// Notes a lapse of the lease, and lists the worker again after one.
    fn follow_lease(&mut self) -> Result<()> {
        let term = self.pool.term();
        if term != self.term && self.term.is_some() {
            self.term = None;
            let text =
                "cut off from the database for most of its lease, so its handlers were ended; their messages go back";
            (self.report)(Report::Warning { queue: None, text });
        }
        if term != self.term {
            self.store.write(Scope::queues([]), |tx| tx.save(&self.me))?;
            self.term = term;
        }
        Ok(())
    }

    fn stall(&mut self, error: Error) {
        // Whatever runs now cannot be recorded either, and would run again after a crash.
        if self.active.iter().any(ActiveBatch::has_results) {
            self.active.iter().for_each(|batch| batch.shared.recall());
        }
        if let Some(cause) = self.stall.get_or_insert_with(Stall::begin).note_refusal(&error) {
            (self.report)(Report::Stalled { cause: &cause });
        }
        if error.is_permanent() {
            // The results that are dropped here are recovered later, as after a crash.
            self.fail(error);
            self.active.retain(|batch| !batch.is_over());
        }
    }

    fn act_on(&mut self, committed: Committed, poller_was_idle: bool) {
        self.memory = committed.memory;
        self.next_cycle = committed.next_cycle;
        self.pool.set_config(committed.config);
        self.pool.retire_outdated(self.store, committed.generation);
        if self.stage == Stage::Working
            && let Err(error) = self.poller.refresh(committed.generation, committed.needs_poller)
        {
            (self.report)(Report::Warning { queue: None, text: &format!("cannot take events: {error}") });
        }
        let mut settled = Vec::new();
        for (batch, recorded) in self.active.iter_mut().zip(committed.recorded) {
            batch.claim = recorded.claim;
            if let Some(ids) = recorded.to_cancel {
                batch.shared.cancel(ids);
            } else if recorded.is_queue_closed && !batch.shared.is_recalled() {
                batch.shared.recall();
            }
            settled.push((Arc::clone(&batch.queue), batch.take_recorded(), recorded.dispositions));
        }
        self.active.retain(|batch| !batch.is_over());

        // Threads get their next work before anything is logged, so that they are not kept waiting.
        let begun = self.dispatch(committed.claimed);
        for (queue, attempts, dispositions) in settled {
            for (attempt, disposition) in attempts.iter().zip(&dispositions) {
                let took = attempt.finished_at.since(attempt.started_at);
                self.report_settled(&queue.name, &attempt.message, disposition, Some(took));
            }
        }
        self.report_recovered(&committed.expired);
        for (queue, text) in &committed.passed_by {
            (self.report)(Report::Warning { queue: Some(queue), text });
        }
        for firing in &committed.skipped {
            (self.report)(Report::Skipped(firing));
        }
        for (queue, message) in &begun {
            (self.report)(Report::Began { queue, message });
        }
        if self.options.until.is_drain() && self.takes_work() {
            (self.report)(Report::Progress { tally: &self.tally, left: committed.outstanding });
            let is_idle = committed.outstanding == 0 && !committed.imported && self.active.is_empty();
            self.advance_drain(is_idle, poller_was_idle);
        }
    }

    fn advance_drain(&mut self, is_idle: bool, poller_was_idle: bool) {
        if !is_idle {
            self.drain = DrainStep::Working;
            return;
        }
        self.drain = self.drain.after_idle_cycle(&mut self.poller, poller_was_idle, &mut self.memory.upkeep);
        self.next_cycle = if self.poller.is_idle() { AT_ONCE } else { clock::now() + Span(3) };
    }

    /// Returns the messages that have a batch to themselves, since those are known to have started.
    fn dispatch(&mut self, claimed: Vec<Claimed>) -> Vec<(String, Message)> {
        let mut begun = Vec::new();
        let mut refused = Vec::new();
        let began = Instant::now();
        for Claimed { queue, batch, isolation } in claimed {
            let recall_after = active::time_to_recall(&queue, &batch.deliveries);
            let only = match batch.deliveries.as_slice() {
                [only] if !queue.name.starts_with(SERVICE_PREFIX) => Some((queue.name.clone(), only.message.clone())),
                _ => None,
            };
            match self.pool.start(&queue, &batch.claim, self.term, batch.deliveries) {
                Ok(thread) => {
                    begun.extend(only);
                    self.memory.chooser.started(&queue);
                    self.active.push(ActiveBatch::new(batch.claim, queue, recall_after, isolation, thread));
                }
                Err(error) => refused.push((queue, Shortage::behind_spawn(&error).unwrap_or(Shortage::Processes))),
            }
        }
        for (queue, shortage) in refused {
            self.learn(&queue, &BatchTiming::without_thread(began, shortage));
            // That cycle finds the claim without a thread, and releases it.
            self.next_cycle = AT_ONCE;
        }
        begun
    }

    fn report_recovered(&mut self, recovered: &[(Message, Disposition)]) {
        for (message, disposition) in recovered {
            // Another worker's failure counts against a drain only in the queues that the drain serves.
            if let Ok(queue) = self.store.read(|tx| tx.queue(message.slot.queue))
                && self.me.selects(&queue)
            {
                self.report_settled(&queue.name, message, disposition, None);
            }
        }
    }

    fn report_settled(&mut self, queue: &str, message: &Message, disposition: &Disposition, took: Option<Span>) {
        let is_done = *disposition == Disposition::Done;
        // A service's successes are steps on the way, and would count each change three times.
        if is_done && queue.starts_with(SERVICE_PREFIX) {
            return;
        }
        if !is_done || queue != NOTICES_QUEUE {
            self.tally.count(disposition);
        }
        (self.report)(Report::Settled { queue, message, disposition, took });
    }
}
