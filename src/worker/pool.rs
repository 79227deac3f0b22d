//! The threads that run handlers, and the runners that they keep between batches.

use std::{
    io,
    sync::{Arc, Mutex, MutexGuard, PoisonError, mpsc},
    thread::{self, JoinHandle},
    time::{Duration, Instant},
};

use foldhash::HashMap;

use crate::{
    handler::{self, HandlerContext, Runner, SharedBatch},
    model::{Claim, ConfigEntry, Delivery, OnError, Queue, QueueId, Result},
    pipeline,
    store::{Store, Tx},
    sys::{Presence, Term, Waker},
};

/// A stream handler or a connection that has had no work for this long is closed.
const IDLE: Duration = Duration::from_secs(30);

struct Job {
    shared: Arc<SharedBatch>,
    cached: IdleRunner,
}

struct Thread {
    jobs: mpsc::Sender<(Job, Thread)>,
    waker: Arc<Waker>,
}

struct IdleRunner {
    /// The queue as it was when the runner was made.
    queue: Arc<Queue>,
    /// The `QLANE_SLOT` of its processes.
    slot: u32,
    runner: Box<dyn Runner>,
    since: Instant,
    /// The generation of the definitions in which its queue was last found open and unchanged.
    checked_in: Option<i64>,
}

#[derive(Default)]
struct Idle {
    threads: Vec<Thread>,
    runners: Vec<IdleRunner>,
}

/// Threads are made when needed. The loop limits how many batches are out, not this, so a thread
/// that was abandoned in a hung request is simply replaced.
pub struct Pool {
    context: Arc<HandlerContext>,
    loop_waker: Arc<Waker>,
    idle: Arc<Mutex<Idle>>,
    closing: Vec<JoinHandle<()>>,
    /// A failure ends its batch, in any queue.
    halts_on_failure: bool,
}

fn lock(idle: &Mutex<Idle>) -> MutexGuard<'_, Idle> {
    idle.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Pool {
    pub fn new(context: HandlerContext, loop_waker: Arc<Waker>, halts_on_failure: bool) -> Self {
        Self { halts_on_failure, context: Arc::new(context), loop_waker, idle: Arc::default(), closing: Vec::new() }
    }

    pub fn presence(&self) -> &Presence {
        &self.context.presence
    }

    /// `None` while the worker's lease has lapsed.
    pub fn term(&self) -> Option<Term> {
        self.context.presence.lease.term()
    }

    /// Takes the `deliveries`, unless there is no thread for them. `term` is that in which they were claimed, and
    /// `earlier` the batch before them under the same claim.
    pub fn start(
        &mut self,
        queue: &Arc<Queue>,
        claim: &Claim,
        term: Option<Term>,
        deliveries: &mut Vec<Delivery>,
        earlier: Option<&SharedBatch>,
    ) -> io::Result<Arc<SharedBatch>> {
        let mut idle = lock(&self.idle);
        let thread = idle.threads.pop();
        let cached = idle.runners.iter().rposition(|cached| {
            cached.queue.id == queue.id && cached.queue.revision == queue.revision && cached.slot == claim.thread
        });
        let cached = cached.map(|index| idle.runners.remove(index));
        drop(idle);
        let thread = thread.map_or_else(|| self.spawn(), Ok)?;
        let cached = cached.unwrap_or_else(|| IdleRunner {
            queue: Arc::clone(queue),
            slot: claim.thread,
            runner: handler::runner(&self.context, queue)
                .unwrap_or_else(|| pipeline::runner(self.context.database.clone(), queue)),
            since: Instant::now(),
            checked_in: None,
        });

        let halts = self.halts_on_failure || queue.settings.on_error() == OnError::Pause;
        let shared = Arc::new(SharedBatch::new(
            std::mem::take(deliveries),
            claim.thread,
            Arc::clone(&thread.waker),
            Arc::clone(&self.loop_waker),
            halts,
        ));
        let starts = earlier.and_then(SharedBatch::take_starts);
        shared.log_starts_to(starts.unwrap_or_else(|| self.context.presence.starts.add_batch(claim.id)));
        self.context.presence.lease.cover(term, &shared);
        let job = Job { shared: Arc::clone(&shared), cached };
        thread.jobs.clone().send((job, thread)).map_err(|_| io::Error::other("a thread has ended"))?;
        Ok(shared)
    }

    fn spawn(&self) -> io::Result<Thread> {
        let waker = Arc::new(Waker::new()?);
        let (jobs, inbox) = mpsc::channel::<(Job, Thread)>();
        let idle = Arc::clone(&self.idle);
        thread::Builder::new().name("handler".to_owned()).spawn(move || {
            for (Job { shared, mut cached }, thread) in inbox {
                shared.reject_damaged();
                cached.runner.run(&shared);
                let failed_at_start = cached.runner.failed_at_start();
                // The runner and the thread are free again before the loop hears that the batch is over.
                let mut idle = lock(&idle);
                idle.runners.push(IdleRunner { since: Instant::now(), ..cached });
                idle.threads.push(thread);
                drop(idle);
                shared.close(failed_at_start);
            }
        })?;
        Ok(Thread { jobs, waker })
    }

    pub fn retire_idle(&mut self) {
        self.retire(|cached| cached.since.elapsed() > IDLE);
    }

    /// Gives back the threads, processes and descriptors that are kept only in case more work comes.
    pub fn release_idle(&mut self) {
        lock(&self.idle).threads.clear();
        self.retire(|_| true);
    }

    pub fn set_config(&self, config: Arc<[ConfigEntry]>) {
        self.context.set_config(config);
    }

    /// Closes the runners of queues that have been changed, stopped or deleted.
    pub fn retire_outdated(&mut self, store: &Store, generation: i64) {
        let unchecked: Vec<_> = (lock(&self.idle).runners.iter())
            .filter(|cached| cached.checked_in != Some(generation))
            .map(|cached| cached.queue.id)
            .collect();
        if unchecked.is_empty() {
            return;
        }
        let open_revision = |tx: &Tx, id: QueueId| {
            let queue = tx.find_queue_by_id(id)?.filter(|queue| queue.is_open(tx.is_shut_down()));
            Ok((id, queue.map(|queue| queue.revision)))
        };
        let read: Result<HashMap<_, _>> = store.read(|tx| unchecked.iter().map(|id| open_revision(tx, *id)).collect());
        // After an error they stay open, and are looked at again after the next cycle.
        let Ok(revisions) = read else { return };
        self.retire(|cached| {
            let Some(revision) = revisions.get(&cached.queue.id) else { return false };
            cached.checked_in = Some(generation);
            *revision != Some(cached.queue.revision)
        });
    }

    /// Closing a handler can take seconds, so each is closed on a thread of its own.
    fn retire(&mut self, unwanted: impl Fn(&mut IdleRunner) -> bool) {
        self.closing.retain(|thread| !thread.is_finished());
        let retired: Vec<_> = lock(&self.idle).runners.extract_if(.., unwanted).collect();
        self.closing
            .extend(retired.into_iter().filter_map(|cached| thread::Builder::new().spawn(|| drop(cached)).ok()));
    }

    pub fn close(&mut self) {
        self.retire(|_| true);
        for thread in self.closing.drain(..) {
            let _ = thread.join();
        }
    }
}
