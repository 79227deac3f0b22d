//! The threads that run handlers, and the runners that they keep between batches.

use std::{
    io,
    sync::{
        Arc, Mutex, MutexGuard, PoisonError,
        atomic::{AtomicBool, Ordering},
        mpsc,
    },
    thread::{self, JoinHandle},
    time::{Duration, Instant},
};

use crate::{
    handler::{self, Runner, Site, Tray},
    model::{Delivery, Handler, OnError, Queue, Result},
    pipeline,
    store::Tx,
    sys::Bell,
};

/// A stream handler or a connection that has had no work for this long is closed.
const IDLE: Duration = Duration::from_secs(30);

struct Job {
    tray: Arc<Tray>,
    kept: Kept,
    died_young: Arc<AtomicBool>,
}

struct Thread {
    jobs: mpsc::Sender<(Job, Thread)>,
    bell: Arc<Bell>,
}

struct Kept {
    /// As it was when the runner was made.
    queue: Arc<Queue>,
    runner: Box<dyn Runner>,
    since: Instant,
}

#[derive(Default)]
struct Idle {
    threads: Vec<Thread>,
    runners: Vec<Kept>,
}

pub struct Started {
    pub tray: Arc<Tray>,
    died_young: Arc<AtomicBool>,
}

impl Started {
    pub fn died_young(&self) -> bool {
        self.died_young.load(Ordering::Relaxed)
    }
}

/// Threads are made when needed. The loop limits how many batches are out, not this, so a thread
/// that was abandoned in a hung request is simply replaced.
pub struct Pool {
    site: Arc<Site>,
    loop_bell: Arc<Bell>,
    idle: Arc<Mutex<Idle>>,
    closing: Vec<JoinHandle<()>>,
}

fn lock(idle: &Mutex<Idle>) -> MutexGuard<'_, Idle> {
    idle.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Pool {
    pub fn new(site: Site, loop_bell: Arc<Bell>) -> Self {
        Self { site: Arc::new(site), loop_bell, idle: Arc::default(), closing: Vec::new() }
    }

    pub fn start(&mut self, queue: &Arc<Queue>, deliveries: Vec<Delivery>) -> io::Result<Started> {
        let mut idle = lock(&self.idle);
        let thread = idle.threads.pop();
        let kept =
            idle.runners.iter().rposition(|kept| kept.queue.id == queue.id && kept.queue.revision == queue.revision);
        let kept = kept.map(|index| idle.runners.remove(index));
        drop(idle);
        let thread = thread.map_or_else(|| self.spawn(), Ok)?;
        let kept = kept.unwrap_or_else(|| Kept {
            queue: Arc::clone(queue),
            runner: match queue.handler() {
                Handler::Service => pipeline::runner(self.site.database.clone(), queue),
                _ => handler::runner(&self.site, queue),
            },
            since: Instant::now(),
        });
        let halts = queue.settings.on_error() == OnError::Pause;
        let tray = Arc::new(Tray::new(deliveries, Arc::clone(&thread.bell), Arc::clone(&self.loop_bell), halts));
        let died_young = Arc::<AtomicBool>::default();
        let job = Job { tray: Arc::clone(&tray), kept, died_young: Arc::clone(&died_young) };
        thread.jobs.clone().send((job, thread)).map_err(|_| io::Error::other("a thread has ended"))?;
        Ok(Started { tray, died_young })
    }

    fn spawn(&self) -> io::Result<Thread> {
        let (jobs, inbox) = mpsc::channel::<(Job, Thread)>();
        let idle = Arc::clone(&self.idle);
        thread::Builder::new().name("handler".to_owned()).spawn(move || {
            for (Job { tray, mut kept, died_young }, thread) in inbox {
                kept.runner.run(&tray);
                died_young.store(kept.runner.died_young(), Ordering::Relaxed);
                // Both are free again before the loop hears that the batch is over.
                let mut idle = lock(&idle);
                idle.runners.push(Kept { since: Instant::now(), ..kept });
                idle.threads.push(thread);
                drop(idle);
                tray.close();
            }
        })?;
        Ok(Thread { jobs, bell: Arc::new(Bell::new()?) })
    }

    pub fn retire_idle(&mut self) {
        self.retire(|kept| kept.since.elapsed() > IDLE);
    }

    /// Takes in new configuration, and closes the runners of queues that have been changed, stopped or deleted.
    pub fn refresh(&mut self, tx: &Tx) -> Result<()> {
        self.site.set_config(tx.cached()?);
        let queues: Vec<_> = lock(&self.idle).runners.iter().map(|kept| kept.queue.id).collect();
        for id in queues {
            let current = tx.find_queue_by_id(id)?.filter(|queue| queue.is_open(tx.is_shut_down()));
            let revision = current.map(|queue| queue.revision);
            self.retire(|kept| kept.queue.id == id && Some(kept.queue.revision) != revision);
        }
        Ok(())
    }

    /// Closing a handler can take seconds, so each is closed on a thread of its own.
    fn retire(&mut self, unwanted: impl Fn(&Kept) -> bool) {
        self.closing.retain(|thread| !thread.is_finished());
        let retired: Vec<_> = lock(&self.idle).runners.extract_if(.., |kept| unwanted(kept)).collect();
        self.closing.extend(retired.into_iter().filter_map(|kept| thread::Builder::new().spawn(|| drop(kept)).ok()));
    }

    pub fn close(&mut self) {
        self.retire(|_| true);
        for thread in self.closing.drain(..) {
            let _ = thread.join();
        }
    }
}
