//! What a worker tells its caller: what happens as it goes, and an account at the end.

use crate::{
    engine::schedules::Skipped,
    inspect::drain::Remains,
    model::{Circumstances, Disposition, Message, Order, Queue, Result, Span, Worker},
    store::Tx,
    sys::Shortage,
};

pub enum Report<'a> {
    Started {
        worker: &'a Worker,
        limits: &'a [ThreadLimit],
    },
    Began {
        queue: &'a str,
        message: &'a Message,
    },
    Settled {
        queue: &'a str,
        message: &'a Message,
        disposition: &'a Disposition,
        took: Option<Span>,
    },
    Skipped(&'a Skipped),
    /// Another worker has died, and this one has recovered its messages.
    WorkerDied {
        worker: &'a Worker,
        messages: usize,
    },
    Warning {
        queue: Option<&'a str>,
        text: &'a str,
    },
    /// The worker lacks something that handlers need, and runs fewer of them at once.
    Short(Shortage),
    /// Results cannot be recorded just now, and are being kept.
    Stalled {
        cause: &'a str,
    },
    Resumed,
    Stopping {
        busy: usize,
        ending: Ending,
    },
    Aborting,
    Progress {
        tally: &'a Tally,
        left: i64,
    },
    /// The loop is about to wait, so buffered output should go out.
    Idle,
}

/// How many threads a queue can use, and why no more.
pub struct ThreadLimit {
    pub queue: String,
    pub threads: u32,
    pub reason: String,
}

#[derive(Clone, Debug, Default)]
pub struct Tally {
    pub done: u64,
    pub failed: u64,
    pub cancelled: u64,
    /// Those of the cancelled that had not started in time.
    pub expired: u64,
    pub retries: u64,
    pub ending: Ending,
    /// It was a HUP that asked it to stop.
    pub hung_up: bool,
    pub remains: Remains,
}

/// Why a worker exited.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Ending {
    #[default]
    Drained,
    AskedToStop,
    TimedOut,
    /// `each --halt` has met a failure.
    Halted,
}

impl Tally {
    pub(super) fn count(&mut self, disposition: &Disposition) {
        match disposition {
            Disposition::Done => self.done += 1,
            Disposition::Failed { .. } => self.failed += 1,
            Disposition::Cancelled => self.cancelled += 1,
            Disposition::Expired => {
                self.cancelled += 1;
                self.expired += 1;
            }
            Disposition::Retry { .. } | Disposition::Paused { .. } => self.retries += 1,
            Disposition::Deferred { .. } | Disposition::PutBack | Disposition::Unclaimed | Disposition::Stale => {}
        }
    }
}

pub(super) fn thread_limits(tx: &Tx, me: &Worker) -> Result<Vec<ThreadLimit>> {
    let circumstances = Circumstances { shut_down: tx.is_shut_down(), paused_on: None, has_worker: true };
    let limit = |queue: &Queue| {
        let most = queue.settings.max_threads();
        let (threads, reason) = match queue.obstacle(circumstances) {
            Some(obstacle) => (0, obstacle.to_string()),
            None if queue.settings.order() == Order::Strict => (1, "its order is strict".to_owned()),
            None if queue.has_own_threads() && queue.service().is_none() => {
                (most, format!("--max-threads {most}, on top of --threads"))
            }
            None if queue.has_own_threads() => (most, "its service's --agents".to_owned()),
            None if most > me.threads => {
                (me.threads, format!("--threads {}, below its --max-threads {most}", me.threads))
            }
            None => (most, format!("--max-threads {most}")),
        };
        ThreadLimit { queue: queue.name.clone(), threads, reason }
    };
    Ok(tx
        .queues()?
        .iter()
        .filter(|queue| me.selects(queue) && !queue.is_in_background())
        .map(|queue| limit(queue))
        .collect())
}
