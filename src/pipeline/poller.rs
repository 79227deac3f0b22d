//! A worker's thread that moves events from the sources to the event services' queues.
//!
//! Taking an event twice does no harm, since an instance that has not changed is ignored. So any
//! number of workers may poll one source, and a crash needs no recovery.

use std::{
    collections::HashMap,
    sync::{
        Arc,
        atomic::{AtomicU64, Ordering},
        mpsc::{self, Receiver, RecvTimeoutError, Sender},
    },
    thread::JoinHandle,
    time::{Duration, Instant},
};

use super::{
    capture::{self, BUSY_PAUSE, Capturer, Depth, Observer, Plan, PollOutcome},
    catch_up::CatchUp,
    reconcile,
};
use crate::{
    model::{Band, Result, State, Worker},
    store::{Address, Store},
};

/// Sources are examined this often, however seldom their services poll.
const MAX_PAUSE: Duration = Duration::from_secs(1);
/// A service takes no more events while it has this many for each of its threads. The rest wait in the source.
const MAX_QUEUED_PER_THREAD: i64 = 2000;

/// The loop's handle on the thread, which starts when there is first something to capture.
pub struct Poller {
    database: Address,
    me: Worker,
    /// Whether to ignore the services' poll intervals, as a drain does.
    eager: bool,
    generation: i64,
    thread: Option<Running>,
    warning_sender: Sender<String>,
    warnings: Receiver<String>,
    /// How many times [`Self::request_idle_check`] has been called. Each call is a question with that number.
    asked: u64,
    /// The latest question that was followed by a pass that found nothing to do.
    answered: Arc<AtomicU64>,
}

struct Running {
    /// Carries the number of the latest question. Dropping it ends the thread.
    wake_ups: Sender<u64>,
    handle: JoinHandle<()>,
}

impl Poller {
    pub fn new(database: Address, me: Worker, eager: bool) -> Self {
        let (warning_sender, warnings) = mpsc::channel();
        Self {
            database,
            me,
            eager,
            generation: 0,
            thread: None,
            warning_sender,
            warnings,
            asked: 0,
            answered: Arc::default(),
        }
    }

    /// Takes in changed definitions.
    pub fn refresh(&mut self, generation: i64, is_needed: bool) -> Result<()> {
        if generation == self.generation {
            return Ok(());
        }
        if self.thread.is_none() && is_needed {
            self.thread = Some(self.spawn()?);
        }
        self.generation = generation;
        self.wake();
        Ok(())
    }

    fn spawn(&self) -> Result<Running> {
        let mut thread = PollerThread {
            store: Store::connect(&self.database)?,
            me: self.me.clone(),
            eager: self.eager,
            plan: Plan::default(),
            pollers: HashMap::new(),
            catch_ups: HashMap::new(),
            due: HashMap::new(),
            warnings: self.warning_sender.clone(),
        };
        let (wake_ups, receiver) = mpsc::channel();
        let answered = Arc::clone(&self.answered);
        let spawned =
            std::thread::Builder::new().name("poller".to_owned()).spawn(move || thread.run(&receiver, &answered));
        Ok(Running { wake_ups, handle: spawned.map_err(anyhow::Error::from)? })
    }

    fn wake(&self) {
        if let Some(thread) = &self.thread {
            let _ = thread.wake_ups.send(self.asked);
        }
    }

    /// Asks whether the sources have any events left, as of now. [`Self::is_idle`] gives the answer.
    pub fn request_idle_check(&mut self) {
        self.asked += 1;
        self.wake();
    }

    /// Whether a pass since the last question has found nothing.
    pub fn is_idle(&self) -> bool {
        self.thread.is_none() || self.answered.load(Ordering::Acquire) >= self.asked
    }

    pub fn warnings(&self) -> impl Iterator<Item = String> {
        self.warnings.try_iter()
    }

    pub fn close(&mut self) {
        if let Some(Running { wake_ups, handle }) = self.thread.take() {
            drop(wake_ups);
            let _ = handle.join();
        }
    }
}

struct PollerThread {
    store: Store,
    me: Worker,
    eager: bool,
    plan: Plan,
    pollers: HashMap<String, Box<dyn Capturer>>,
    /// These outlast a change of definitions, since a resync makes one.
    catch_ups: HashMap<String, CatchUp>,
    /// When each service next polls.
    due: HashMap<String, Instant>,
    warnings: Sender<String>,
}

impl PollerThread {
    fn run(&mut self, wake_ups: &Receiver<u64>, answered: &AtomicU64) {
        let mut question = 0;
        let mut pause = Duration::ZERO;
        let mut depth = Depth::Full;
        loop {
            match wake_ups.recv_timeout(pause) {
                Ok(asked) => {
                    question = wake_ups.try_iter().last().unwrap_or(asked);
                    depth = Depth::Full;
                }
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => return,
            }
            if question > answered.load(Ordering::Acquire) {
                depth = Depth::Final;
            }
            let outcome = self.pass(depth).unwrap_or_else(|error| {
                let _ = self.warnings.send(format!("cannot take events: {error}"));
                super::damage::note(error);
                std::thread::sleep(MAX_PAUSE);
                PollOutcome::Busy
            });
            depth = if outcome == PollOutcome::Outdated { Depth::Full } else { Depth::Routine };
            pause = match outcome {
                PollOutcome::TookEvents | PollOutcome::Outdated => Duration::ZERO,
                PollOutcome::Busy => BUSY_PAUSE,
                PollOutcome::Idle => {
                    answered.store(question, Ordering::Release);
                    self.due
                        .values()
                        .map(|due| due.saturating_duration_since(Instant::now()))
                        .fold(MAX_PAUSE, Duration::min)
                }
            };
        }
    }

    /// Completes changes to sources that a command left unfinished. Returns an outcome if the pass ends here.
    fn settle_files(&mut self) -> Option<PollOutcome> {
        let file = self.plan.unsettled.pop()?;
        let settle = || reconcile::settle(&self.store, &file);
        if let Err(error) = super::retry_while_source_locked(settle) {
            let _ = self.warnings.send(format!("cannot complete a change to {}: {error}", file.source.path));
        }
        Some(PollOutcome::Outdated)
    }

    /// Polls each source once, for the services that are due and have room in their queues.
    fn pass(&mut self, depth: Depth) -> Result<PollOutcome> {
        if depth != Depth::Routine && self.store.read(|tx| Ok(tx.generation()))? != self.plan.generation {
            self.plan = Plan::read(&self.store, Some(&self.me))?;
            self.pollers.clear();
            self.due.clear();
        }
        if let Some(outcome) = self.settle_files() {
            return Ok(outcome);
        }
        let now = Instant::now();
        let mut services = Vec::new();
        let mut outcome = PollOutcome::Idle;
        for (service, queue) in &self.plan.services {
            if !self.eager && self.due.get(&service.name).is_some_and(|due| *due > now) {
                continue;
            }
            let is_behind = self.pollers.values().any(|poller| poller.has_more(&service.name));
            let counts = if is_behind { self.store.read(|tx| tx.counts(queue.id))? } else { Default::default() };
            if counts.in_state(State::Ready) + counts.of(Band::Running)
                < MAX_QUEUED_PER_THREAD * i64::from(queue.settings.max_threads())
            {
                services.push(service);
            } else {
                outcome = PollOutcome::Busy;
            }
        }
        for plan in &self.plan.sources {
            let name = &plan.source.name;
            let poller = self
                .pollers
                .entry(name.clone())
                .or_insert_with(|| capture::capturer(plan, Observer::Worker(self.me.id)));
            let catch_up = self.catch_ups.entry(name.clone()).or_default();
            outcome = outcome.max(poller.poll(&self.store, plan, &services, depth)?);
            if services.iter().any(|service| plan.services().contains(&service.name)) {
                outcome = outcome.max(catch_up.advance(&self.store, plan, &poller.monitor().state, depth)?);
            }
            for warning in poller.monitor().warnings.drain(..) {
                let _ = self.warnings.send(warning);
            }
        }
        // A service stays due until it has taken every event, and its interval counts from then.
        for service in services {
            if self.pollers.values().any(|poller| poller.has_more(&service.name)) {
                self.due.remove(&service.name);
            } else {
                self.due.insert(service.name.clone(), now + service.poll().duration());
            }
        }
        Ok(outcome)
    }
}
