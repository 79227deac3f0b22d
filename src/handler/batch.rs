//! A batch, shared between the thread that works on it and the loop that records it. The loop can
//! take back whatever has not started, even while the thread is stuck in a slow message.

use std::{
    collections::VecDeque,
    os::fd::{AsFd, BorrowedFd},
    sync::{Arc, Mutex, MutexGuard, PoisonError},
    time::{Duration, Instant},
};

use crate::{
    model::{Attempt, Checksum, Delivery, Message, MessageId, Outcome, SIGNS_OF_OUTAGE, Sign, Timestamp, Verdict},
    sys::{BatchStarts, Leased, Shortage, Waker, clock},
};

#[derive(Default)]
struct Inner {
    waiting: VecDeque<Delivery>,
    /// Where to note each start, for whoever recovers the batch after a crash.
    starts: Option<BatchStarts>,
    /// An attempt that cannot be interrupted, only abandoned.
    uninterruptible: Option<(Message, Timestamp)>,
    collected: Collected,
    /// No further message may start.
    recalled: bool,
    /// Since when someone has been waiting for it to end, having stopped its queue or its worker.
    winding_down: Option<Instant>,
    /// The worker is stopping.
    stopping: bool,
    /// Every running message must be interrupted.
    aborted: bool,
    cancelled: Vec<MessageId>,
    /// How many of the latest attempts were signs of an outage.
    signs: u32,
}

#[derive(Default)]
pub struct Collected {
    pub attempts: Vec<Attempt>,
    /// Whether finished attempts were left in the batch for a later call to collect.
    pub has_more: bool,
    pub warnings: Vec<String>,
    /// What the worker lacked, if that cut the batch short.
    pub shortage: Option<Shortage>,
    /// The handler itself seems broken.
    pub failed_at_start: bool,
    /// Every message of the batch has been accounted for.
    pub over: bool,
}

pub struct SharedBatch {
    inner: Mutex<Inner>,
    /// Its claim's thread number, which handlers get as `QLANE_SLOT`.
    pub slot: u32,
    thread_waker: Arc<Waker>,
    loop_waker: Arc<Waker>,
    /// After a failure nothing more may start, as with `--on-error pause`.
    halts_on_failure: bool,
}

impl Inner {
    fn recall(&mut self) {
        self.recalled = true;
        self.collected.attempts.extend(self.waiting.drain(..).map(|delivery| Attempt::unstarted(delivery.message)));
    }

    fn note_start(&mut self, id: MessageId) {
        if let Some(starts) = &mut self.starts {
            starts.note(id);
        }
    }

    fn must_end(&self, id: MessageId) -> bool {
        self.aborted || self.cancelled.contains(&id)
    }
}

/// What the worker's loop calls.
impl SharedBatch {
    pub fn new(
        deliveries: Vec<Delivery>,
        slot: u32,
        thread_waker: Arc<Waker>,
        loop_waker: Arc<Waker>,
        halts_on_failure: bool,
    ) -> Self {
        let inner = Mutex::new(Inner { waiting: deliveries.into(), ..Inner::default() });
        Self { inner, slot, thread_waker, loop_waker, halts_on_failure }
    }

    pub fn log_starts_to(&self, starts: BatchStarts) {
        self.lock().starts = Some(starts);
    }

    pub fn take_starts(&self) -> Option<BatchStarts> {
        self.lock().starts.take()
    }

    fn lock(&self) -> MutexGuard<'_, Inner> {
        self.inner.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Takes the warnings, and also the finished attempts if they are `wanted` or the batch is over.
    pub fn collect(&self, wanted: bool) -> Collected {
        let Collected { attempts, warnings, shortage, failed_at_start, over, .. } = &mut self.lock().collected;
        let taken = if wanted || *over { std::mem::take(attempts) } else { Vec::new() };
        Collected {
            attempts: taken,
            has_more: !attempts.is_empty(),
            warnings: std::mem::take(warnings),
            shortage: *shortage,
            failed_at_start: *failed_at_start,
            over: *over,
        }
    }

    /// Takes back every message that has not started.
    pub fn recall(&self) {
        self.signal(|_| {});
    }

    /// The same, for a stop that someone may be waiting for.
    pub fn wind_down(&self) {
        if self.lock().winding_down.is_none() {
            self.signal(|inner| inner.winding_down = Some(Instant::now()));
        }
    }

    /// The worker is stopping, so a handler that dies of TERM was stopped and has not failed.
    pub fn stop(&self) {
        self.signal(|inner| {
            inner.stopping = true;
            inner.winding_down.get_or_insert_with(Instant::now);
        });
    }

    /// Takes back every message that has not started, and interrupts those that have.
    pub fn abort(&self) {
        self.signal(|inner| inner.aborted = true);
    }

    pub fn cancel(&self, ids: Vec<MessageId>) {
        self.signal(|inner| inner.cancelled = ids);
    }

    fn signal(&self, change: impl FnOnce(&mut Inner)) {
        let mut inner = self.lock();
        change(&mut inner);
        inner.recall();
        if inner.uninterruptible.as_ref().is_some_and(|(message, _)| inner.must_end(message.id()))
            && let Some((message, started_at)) = inner.uninterruptible.take()
        {
            let outcome = Verdict::Interrupted.into();
            inner.collected.attempts.push(Attempt { message, started_at, finished_at: clock::now(), outcome });
            inner.collected.over = true;
        }
        drop(inner);
        self.thread_waker.wake();
        self.loop_waker.wake();
    }
}

impl Leased for SharedBatch {
    fn lapse(&self) {
        self.abort();
    }
}

/// What the handler's thread calls.
impl SharedBatch {
    /// Fails the messages that do not match their checksums. The others then go back, since some may be behind
    /// those in a lane.
    pub fn reject_damaged(&self) {
        let mut inner = self.lock();
        if inner.waiting.iter().any(Delivery::is_damaged) {
            let (damaged, sound) = inner.waiting.drain(..).partition(Delivery::is_damaged);
            inner.waiting = sound;
            let now = clock::now();
            for Delivery { message, .. } in damaged {
                let attempt = Attempt { message, started_at: now, finished_at: now, outcome: Checksum::rejection() };
                inner.collected.attempts.push(attempt);
            }
            inner.recall();
        }
    }

    pub fn next(&self) -> Option<Delivery> {
        let mut inner = self.lock();
        let delivery = inner.waiting.pop_front()?;
        inner.note_start(delivery.message.id());
        Some(delivery)
    }

    /// Takes every waiting message. The caller must watch [`Self::is_recalled`], call [`Self::note_start`]
    /// before it starts any, and finish each one.
    pub fn take_all(&self) -> VecDeque<Delivery> {
        std::mem::take(&mut self.lock().waiting)
    }

    /// From now on, a crash counts as an attempt at this message and at those with lower ids.
    pub fn note_start(&self, id: MessageId) {
        self.lock().note_start(id);
    }

    pub fn finish(&self, attempts: impl IntoIterator<Item = Attempt>) {
        self.finish_locked(self.lock(), attempts);
    }

    fn finish_locked(&self, mut inner: MutexGuard<Inner>, attempts: impl IntoIterator<Item = Attempt>) {
        let before = inner.collected.attempts.len();
        inner.collected.attempts.extend(attempts);
        let new = &inner.collected.attempts[before..];
        let is_first = before == 0 && !new.is_empty();
        let must_halt = self.halts_on_failure && new.iter().any(|attempt| attempt.outcome.verdict != Verdict::Done);
        inner.signs = new.iter().fold(inner.signs, |signs, attempt| match attempt.outcome.sign {
            Some(Sign { asked: Some(_) }) => SIGNS_OF_OUTAGE,
            Some(_) => signs + 1,
            None => 0,
        });
        if must_halt || inner.signs >= SIGNS_OF_OUTAGE {
            inner.recall();
        }
        drop(inner);
        if is_first {
            self.loop_waker.wake();
        }
    }

    /// Gives each message in turn to a function that cannot be interrupted.
    pub fn serve(&self, mut handle: impl FnMut(&Delivery) -> Outcome) {
        while let Some(delivery) = self.next() {
            self.run_blocking(delivery, &mut handle);
        }
    }

    /// Runs one attempt that cannot be interrupted.
    /// If the message must end meanwhile, the loop goes on without this thread, and the outcome is dropped.
    pub fn run_blocking(&self, delivery: Delivery, handle: impl FnOnce(&Delivery) -> Outcome) {
        let mut inner = self.lock();
        let started_at = clock::now();
        if inner.must_end(delivery.message.id()) {
            return self.finish_locked(inner, [Attempt::unstarted(delivery.message)]);
        }
        inner.uninterruptible = Some((delivery.message.clone(), started_at));
        drop(inner);
        let outcome = handle(&delivery);
        let mut inner = self.lock();
        if let Some((message, _)) = inner.uninterruptible.take() {
            self.finish_locked(inner, [Attempt { message, started_at, finished_at: clock::now(), outcome }]);
        }
    }

    /// Cuts the batch short because the worker lacks something. Returns the outcome for the message that met the
    /// shortage, which goes back uncharged like the rest.
    pub fn give_up(&self, shortage: Shortage) -> Outcome {
        let mut inner = self.lock();
        inner.collected.shortage = Some(shortage);
        inner.recall();
        Verdict::Unstarted.into()
    }

    /// The outcome of an error in a built-in handler: a failure, unless `cause` is the worker's own shortage.
    pub(super) fn fail_or_give_up(&self, error: impl ToString, cause: &(dyn std::error::Error + 'static)) -> Outcome {
        match Shortage::behind(cause) {
            Some(Shortage::Memory) => {
                // Memory can run out after the message has been sent, so the attempt keeps its number.
                self.give_up(Shortage::Memory);
                Verdict::Interrupted.into()
            }
            Some(shortage) => self.give_up(shortage),
            None => Verdict::failed(error).into(),
        }
    }

    pub fn warn(&self, warning: String) {
        self.lock().collected.warnings.push(warning);
        self.loop_waker.wake();
    }

    /// Says that the thread has finished with the batch.
    pub fn close(&self, failed_at_start: bool) {
        let mut inner = self.lock();
        if !inner.waiting.is_empty() {
            inner.recall();
        }
        inner.collected.failed_at_start = failed_at_start;
        inner.collected.over = true;
        drop(inner);
        self.loop_waker.wake();
    }

    pub fn halts_on_failure(&self) -> bool {
        self.halts_on_failure
    }

    pub fn is_recalled(&self) -> bool {
        self.lock().recalled
    }

    /// How long a stop has been waiting for it.
    pub fn stop_delayed_by(&self) -> Duration {
        self.lock().winding_down.map_or(Duration::ZERO, |since| since.elapsed())
    }

    pub fn is_stopping(&self) -> bool {
        self.lock().stopping
    }

    pub fn must_end(&self, id: MessageId) -> bool {
        self.lock().must_end(id)
    }

    /// Becomes readable when the batch is recalled, stopped or aborted, or a message is cancelled.
    pub fn waker(&self) -> BorrowedFd<'_> {
        self.thread_waker.as_fd()
    }

    pub fn reset_waker(&self) {
        self.thread_waker.reset();
    }
}
