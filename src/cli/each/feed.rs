//! Stores commands a little ahead of those that run, so that any amount of input takes little memory and disk.

use std::{
    cell::RefCell,
    sync::{
        Arc,
        atomic::{AtomicU64, Ordering},
        mpsc::{self, Receiver, TryRecvError},
    },
};

use anyhow::Context as _;

use super::records::{Input, Reader, Step};
use crate::{
    cli::prelude::*,
    engine::each::{self, DoneRecords, Job},
    model::Queue,
    output::each::EachDisplay,
    store::Store,
    sys::Waker,
    worker::Feed,
};

/// How many commands are read ahead of those that are stored, and at least how many are stored ahead.
const AHEAD: usize = 1000;

/// What has become of the input so far.
pub struct Totals {
    pub commands: u64,
    /// The records that `--resume` has left out.
    pub skipped: u64,
    /// Nothing is missing from the counts.
    pub is_complete: bool,
    /// What ended the input early.
    pub error: Option<Error>,
}

/// What the reading thread tells the worker's.
struct Shared {
    waker: Waker,
    commands: AtomicU64,
    skipped: AtomicU64,
}

pub struct Feeder<'a> {
    store: &'a Store,
    queue: &'a Queue,
    display: &'a RefCell<EachDisplay>,
    shared: Arc<Shared>,
    jobs: Receiver<Job>,
    outcome: Receiver<Result<()>>,
    /// How the reading ended, once it has.
    read: Option<Result<()>>,
    /// The number of commands, if the input was a file.
    expected: Option<u64>,
    /// Taken from `jobs`, and not yet stored.
    in_hand: Vec<Job>,
    has_ended: bool,
}

impl<'a> Feeder<'a> {
    pub fn start(
        store: &'a Store,
        queue: &'a Queue,
        display: &'a RefCell<EachDisplay>,
        reader: Reader,
        input: Input,
    ) -> Result<Self> {
        let mut done = DoneRecords::read(store, &queue.name)?;
        let (mut skipped, mut expected) = (0, None);
        let input = match input {
            Input::Whole(all) => {
                let count = all.len();
                let rest = std::mem::take(&mut done).leave_out(store, all)?;
                skipped = count - rest.len();
                let commands = rest.len().div_ceil(reader.per_command as u64);
                display.borrow_mut().set_total(commands);
                expected = Some(commands);
                Input::Whole(rest)
            }
            stream => stream,
        };
        let waker = Waker::new().context("cannot create a pipe")?;
        let shared = Arc::new(Shared { waker, commands: AtomicU64::new(0), skipped: AtomicU64::new(skipped) });
        let (job_sender, jobs) = mpsc::sync_channel(AHEAD);
        let (outcome_sender, outcome) = mpsc::channel();
        let theirs = Arc::clone(&shared);
        let read = move || {
            let read = reader.steps(input, done, |step| {
                let Step::Run(job) = step else {
                    theirs.skipped.fetch_add(1, Ordering::Relaxed);
                    return Ok(());
                };
                theirs.commands.fetch_add(1, Ordering::Relaxed);
                job_sender.send(job).map_err(|_| Error::system("the run has ended"))?;
                theirs.waker.wake();
                Ok(())
            });
            let _ = outcome_sender.send(read);
            drop(job_sender);
            theirs.waker.wake();
        };
        // Nothing waits for this thread, since it may be waiting for input that never comes.
        std::thread::Builder::new().name("reader".to_owned()).spawn(read).context("cannot start a thread")?;
        Ok(Self {
            store,
            queue,
            display,
            shared,
            jobs,
            outcome,
            read: None,
            expected,
            in_hand: Vec::new(),
            has_ended: false,
        })
    }

    fn commands(&self) -> u64 {
        self.shared.commands.load(Ordering::Relaxed).max(self.expected.unwrap_or(0))
    }

    fn look_for_end(&mut self) {
        if let Ok(read) = self.outcome.try_recv() {
            self.read = Some(read);
            self.display.borrow_mut().set_total(self.commands());
        }
    }

    pub fn into_totals(mut self) -> Totals {
        self.look_for_end();
        Totals {
            commands: self.commands(),
            skipped: self.shared.skipped.load(Ordering::Relaxed),
            is_complete: self.expected.is_some() || self.read.is_some(),
            error: self.read.and_then(Result::err),
        }
    }

    /// Returns false if the queue will not run the commands that it has, so that there is no use in more.
    fn store_in_hand(&mut self, window: usize) -> Result<bool> {
        let stored = self.store.write(Scope::queue(self.queue.id), |tx| {
            let Some(queue) = tx.find_queue_by_id(self.queue.id)? else { return Ok(None) };
            if !queue.is_open(tx.is_shut_down()) && tx.counts(queue.id)?.pending() > 0 {
                return Ok(None);
            }
            if self.expected.is_none() && self.read.is_none() {
                each::forget_oldest(tx, &queue, 2 * window)?;
            }
            each::add_jobs(tx, &queue.name, &self.in_hand).map(Some)
        })?;
        let Some(ids) = stored else { return Ok(false) };
        let mut display = self.display.borrow_mut();
        ids.into_iter().zip(self.in_hand.drain(..)).for_each(|(id, job)| display.expect(id, &job.payload));
        Ok(true)
    }
}

impl Feed for Feeder<'_> {
    fn top_up(&mut self, open: i64) -> Result<Option<i64>> {
        self.look_for_end();
        let window = AHEAD.max(4 * self.queue.settings.max_threads() as usize);
        if self.has_ended || open > window as i64 / 2 {
            return Ok(None);
        }
        let mut is_last = false;
        while self.in_hand.len() < window && !is_last {
            match self.jobs.try_recv() {
                Ok(job) => self.in_hand.push(job),
                Err(TryRecvError::Empty) => break,
                Err(TryRecvError::Disconnected) => is_last = true,
            }
        }
        let count = self.in_hand.len() as i64;
        let is_running = count == 0 || self.store_in_hand(window)?;
        self.has_ended = is_last || !is_running;
        Ok((count > 0 || self.has_ended).then_some(count))
    }

    fn has_ended(&self) -> bool {
        self.has_ended
    }

    fn waker(&self) -> &Waker {
        &self.shared.waker
    }
}
