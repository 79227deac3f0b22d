//! A worker's thread that moves events from the sources to the event services' queues.
//!
//! Taking an event twice does no harm, since an instance that has not changed is ignored. So any
//! number of workers may poll one source, and a crash needs no recovery.

mod condition;
mod harvest;
mod plan;
mod watcher;

use std::{
    collections::HashMap,
    path::PathBuf,
    sync::{
        Arc,
        atomic::{AtomicU64, Ordering},
        mpsc::{self, Receiver, RecvTimeoutError, Sender},
    },
    thread::JoinHandle,
    time::{Duration, Instant},
};

use self::{
    plan::Plan,
    watcher::{Look, Watcher},
};
use crate::{
    model::{Band, Object, Result, Service, State, Worker},
    store::{Store, Tx},
};

/// Sources are examined this often, however seldom their services poll.
const ROUND: Duration = Duration::from_secs(1);
/// How soon to look again when a queue is full or a source is busy.
const SOON: Duration = Duration::from_millis(5);
/// A service takes no more events while it has this many for each agent. The rest wait in the source.
const ENOUGH: i64 = 2000;

/// The loop's handle on the thread, which starts when there is first something to capture.
pub struct Poller {
    database: PathBuf,
    me: Worker,
    /// A drain ignores poll intervals.
    eager: bool,
    generation: i64,
    thread: Option<(Sender<u64>, JoinHandle<()>)>,
    warnings: (Sender<String>, Receiver<String>),
    asked: u64,
    /// The latest question that was followed by a pass that found nothing to do.
    answered: Arc<AtomicU64>,
}

impl Poller {
    pub fn new(database: PathBuf, me: Worker, eager: bool) -> Self {
        Self {
            database,
            me,
            eager,
            generation: 0,
            thread: None,
            warnings: mpsc::channel(),
            asked: 0,
            answered: Arc::default(),
        }
    }

    /// Takes in changed definitions.
    pub fn refresh(&mut self, tx: &Tx) -> Result<()> {
        let generation = tx.generation()?;
        if generation != self.generation && self.thread.is_none() && !tx.cached::<Object>()?.is_empty() {
            let (nudge, nudges) = mpsc::channel();
            let (me, warnings, answered) = (self.me.clone(), self.warnings.0.clone(), Arc::clone(&self.answered));
            let store = Store::open_again(&self.database)?;
            let mut polling = Polling {
                store,
                me,
                eager: self.eager,
                plan: Plan::default(),
                watchers: HashMap::new(),
                due: HashMap::new(),
                warnings,
            };
            let spawned =
                std::thread::Builder::new().name("poller".to_owned()).spawn(move || polling.run(&nudges, &answered));
            self.thread = Some((nudge, spawned.map_err(anyhow::Error::from)?));
        }
        if std::mem::replace(&mut self.generation, generation) != generation {
            self.nudge();
        }
        Ok(())
    }

    fn nudge(&self) {
        let _ = self.thread.as_ref().map(|(nudge, _)| nudge.send(self.asked));
    }

    /// Asks whether the sources have run dry, as of now.
    pub fn ask(&mut self) {
        self.asked += 1;
        self.nudge();
    }

    /// Whether a pass since the last question has found nothing.
    pub fn is_dry(&self) -> bool {
        self.thread.is_none() || self.answered.load(Ordering::Acquire) >= self.asked
    }

    pub fn warnings(&self) -> impl Iterator<Item = String> {
        self.warnings.1.try_iter()
    }

    pub fn close(&mut self) {
        if let Some((nudge, thread)) = self.thread.take() {
            drop(nudge);
            let _ = thread.join();
        }
    }
}

struct Polling {
    store: Store,
    me: Worker,
    eager: bool,
    plan: Plan,
    watchers: HashMap<String, Watcher>,
    /// When each service next polls.
    due: HashMap<String, Instant>,
    warnings: Sender<String>,
}

impl Polling {
    fn run(&mut self, nudges: &Receiver<u64>, answered: &AtomicU64) {
        let (mut question, mut pause, mut nudged) = (0, Duration::ZERO, true);
        loop {
            match nudges.recv_timeout(pause) {
                Ok(asked) => (question, nudged) = (nudges.try_iter().last().unwrap_or(asked), true),
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => return,
            }
            let look = self.pass(nudged || question > answered.load(Ordering::Acquire)).unwrap_or_else(|error| {
                // The loop meets the same trouble with the queue file, and waits it out.
                let _ = self.warnings.send(format!("cannot take events: {error}"));
                std::thread::sleep(ROUND);
                Look::Busy
            });
            nudged = look == Look::Outdated;
            pause = match look {
                Look::Moved | Look::Outdated => Duration::ZERO,
                Look::Busy => SOON,
                Look::Dry => {
                    answered.store(question, Ordering::Release);
                    self.due
                        .values()
                        .map(|due| due.saturating_duration_since(Instant::now()))
                        .fold(ROUND, Duration::min)
                }
            };
        }
    }

    /// Gives each source one turn.
    fn pass(&mut self, thorough: bool) -> Result<Look> {
        if thorough && self.store.read(|tx| tx.generation())? != self.plan.generation {
            self.plan = self.store.read(|tx| Plan::read(tx, Some(&self.me)))?;
            self.watchers.clear();
            self.due.clear();
        }
        let (now, mut takers, mut worst) = (Instant::now(), Vec::new(), Look::Dry);
        for (service, queue) in &self.plan.takers {
            if !self.eager && self.due.get(&service.name).is_some_and(|due| *due > now) {
                continue;
            }
            let is_behind = self.watchers.values().any(|watcher| watcher.has_more(&service.name));
            let counts = is_behind.then(|| self.store.read(|tx| tx.counts(queue.id))).transpose()?.unwrap_or_default();
            if counts.in_state(State::Ready) + counts.of(Band::Running)
                < ENOUGH * i64::from(queue.settings.max_threads())
            {
                takers.push(service);
            } else {
                worst = Look::Busy;
            }
        }
        for feed in &self.plan.feeds {
            let watcher = self.watchers.entry(feed.source.name.clone()).or_default();
            worst = worst.max(watcher.look(&self.store, feed, &takers, thorough)?);
            watcher.take_news().into_iter().for_each(|news| drop(self.warnings.send(news)));
        }
        // A poll goes on until the sources are dry, and the interval counts from then.
        for Service { name, .. } in &takers {
            self.due.remove(name);
        }
        let is_done = |service: &&&Service| !self.watchers.values().any(|watcher| watcher.has_more(&service.name));
        self.due.extend(
            takers.iter().filter(is_done).map(|service| (service.name.clone(), now + service.poll().duration())),
        );
        Ok(worst)
    }
}

/// Brings what is known of every source up to date, with a notice for each new fault.
pub fn examine_sources(store: &Store) -> Result<()> {
    store.read(|tx| Plan::read(tx, None))?.feeds.iter().try_for_each(|feed| Watcher::examine(store, feed))
}
