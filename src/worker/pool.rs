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
    handler::{self, HandlerContext, Runner, SharedBatch},
    model::{Delivery, Handler, OnError, Queue, Result},
    pipeline,
    store::Tx,
    sys::Waker,
};

/// A stream handler or a connection that has had no work for this long is closed.
const IDLE: Duration = Duration::from_secs(30);

struct Job {
    shared: Arc<SharedBatch>,
    kept: Kept,
    failed_at_start: Arc<AtomicBool>,
}

struct Thread {
    jobs: mpsc::Sender<(Job, Thread)>,
    waker: Arc<Waker>,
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
    pub shared: Arc<SharedBatch>,
    failed_at_start: Arc<AtomicBool>,
}

impl Started {
    pub fn failed_at_start(&self) -> bool {
        self.failed_at_start.load(Ordering::Relaxed)
    }
}

/// Threads are made when needed. The loop limits how many batches are out, not this, so a thread
/// that was abandoned in a hung request is simply replaced.
pub struct Pool {
    context: Arc<HandlerContext>,
    loop_waker: Arc<Waker>,
    idle: Arc<Mutex<Idle>>,
    closing: Vec<JoinHandle<()>>,
}

fn lock(idle: &Mutex<Idle>) -> MutexGuard<'_, Idle> {
    idle.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Pool {
    pub fn new(context: HandlerContext, loop_waker: Arc<Waker>) -> Self {
        Self { context: Arc::new(context), loop_waker, idle: Arc::default(), closing: Vec::new() }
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
                Handler::Service => pipeline::runner(self.context.database.clone(), queue),
                _ => handler::runner(&self.context, queue),
            },
            since: Instant::now(),
        });
        let halts = queue.settings.on_error() == OnError::Pause;
        let shared =
            Arc::new(SharedBatch::new(deliveries, Arc::clone(&thread.waker), Arc::clone(&self.loop_waker), halts));
        let failed_at_start = Arc::<AtomicBool>::default();
        let job = Job { shared: Arc::clone(&shared), kept, failed_at_start: Arc::clone(&failed_at_start) };
        thread.jobs.clone().send((job, thread)).map_err(|_| io::Error::other("a thread has ended"))?;
        Ok(Started { shared, failed_at_start })
    }

    fn spawn(&self) -> io::Result<Thread> {
        let (jobs, inbox) = mpsc::channel::<(Job, Thread)>();
        let idle = Arc::clone(&self.idle);
        thread::Builder::new().name("handler".to_owned()).spawn(move || {
            for (Job { shared, mut kept, failed_at_start }, thread) in inbox {
                kept.runner.run(&shared);
                failed_at_start.store(kept.runner.failed_at_start(), Ordering::Relaxed);
                // Both are free again before the loop hears that the batch is over.
                let mut idle = lock(&idle);
                idle.runners.push(Kept { since: Instant::now(), ..kept });
                idle.threads.push(thread);
                drop(idle);
                shared.close();
            }
        })?;
        Ok(Thread { jobs, waker: Arc::new(Waker::new()?) })
    }

    pub fn retire_idle(&mut self) {
        self.retire(|kept| kept.since.elapsed() > IDLE);
    }

    /// Takes in new configuration, and closes the runners of queues that have been changed, stopped or deleted.
    pub fn refresh(&mut self, tx: &Tx) -> Result<()> {
        self.context.set_config(tx.cached()?);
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
