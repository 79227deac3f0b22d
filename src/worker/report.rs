//! What a worker tells its caller: events as they happen, and an account at the end.

use crate::{
    engine::settle::Disposition,
    model::{
        Band, Handler, Message, MessageId, Order, Queue, Result, Service, SourceState, Span, State, Worker,
        text::plural,
    },
    store::Tx,
};

pub enum Report<'a> {
    Started {
        worker: &'a Worker,
        plans: &'a [Plan],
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
    Buried {
        worker: &'a Worker,
        messages: usize,
    },
    Warning {
        queue: Option<&'a str>,
        text: &'a str,
    },
    /// Results cannot be recorded just now, and are being kept.
    Stalled {
        cause: &'a str,
    },
    Resumed,
    Stopping {
        busy: usize,
    },
    Aborting,
    Progress {
        tally: &'a Tally,
        left: i64,
    },
    /// The loop is about to wait, so buffered output should go out.
    Pause,
}

/// How many threads a queue can use, and why no more.
pub struct Plan {
    pub queue: String,
    pub threads: u32,
    pub reason: String,
}

#[derive(Clone, Debug, Default)]
pub struct Tally {
    pub done: u64,
    pub failed: u64,
    pub cancelled: u64,
    pub retries: u64,
    /// It was asked to stop.
    pub interrupted: bool,
    pub left: Vec<Leftover>,
    /// What is wrong with the sources that it polls.
    pub faults: Vec<String>,
}

impl Tally {
    pub(super) fn count(&mut self, disposition: &Disposition) {
        match disposition {
            Disposition::Done => self.done += 1,
            Disposition::Failed { .. } => self.failed += 1,
            Disposition::Cancelled => self.cancelled += 1,
            Disposition::Retry { .. } | Disposition::Paused { .. } => self.retries += 1,
            Disposition::PutBack | Disposition::HandedBack | Disposition::Stale => {}
        }
    }
}

/// Messages that a queue still has, and why.
#[derive(Clone, Debug)]
pub struct Leftover {
    pub queue: String,
    pub what: String,
    /// It has a held lane or is paused.
    pub is_stuck: bool,
    pub lacks_handler: bool,
    /// The failed message to look at first.
    pub first_failed: Option<MessageId>,
}

/// Why no worker touches a queue.
fn passed_by(tx: &Tx, queue: &Queue) -> Option<&'static str> {
    match queue.handler() {
        _ if tx.is_shut_down() && !queue.is_notices() => Some("the system is shut down"),
        _ if !queue.settings.is_active() => Some("it is inactive"),
        _ if queue.is_stopped() => Some("it is stopped"),
        Handler::None => Some("it has no handler"),
        Handler::Pull => Some("scripts take its messages"),
        _ => None,
    }
}

pub(super) fn plans(tx: &Tx, me: &Worker) -> Result<Vec<Plan>> {
    let queues = tx.queues()?.into_iter().filter(|queue| me.selects(queue) && !queue.is_notices());
    let plan = |queue: &Queue| {
        let most = queue.settings.max_threads();
        match passed_by(tx, queue) {
            Some(reason) => (0, reason.to_owned()),
            None if queue.settings.order() == Order::Strict => (1, "its order is strict".to_owned()),
            None if queue.has_agents() => (most, "its service's --agents".to_owned()),
            None if most > me.threads => {
                (me.threads, format!("--threads {}, below its --max-threads {most}", me.threads))
            }
            None => (most, format!("--max-threads {most}")),
        }
    };
    Ok(queues
        .map(|queue| (plan(&queue), queue))
        .map(|((threads, reason), queue)| Plan { queue: queue.name.clone(), threads, reason })
        .collect())
}

pub(super) fn leftovers(tx: &Tx, me: &Worker) -> Result<Vec<Leftover>> {
    let mut left = Vec::new();
    for (id, counts) in tx.counts_between(Band::Waiting, Band::Aside)? {
        let (queue, paused_on) = (tx.queue(id)?, tx.state(id)?.paused_on);
        if !me.selects(&queue) {
            continue;
        }
        let (pending, failed, held) = (counts.pending(), counts.in_state(State::Failed), counts.of(Band::Held));
        let mut parts = Vec::new();
        if failed > 0 {
            let holding = if held > 0 { format!(", holding {}", plural(held, "lane")) } else { String::new() };
            parts.push(format!("{failed} failed{holding}"));
        }
        if pending > 0 {
            let cause = match (passed_by(tx, &queue), paused_on, tx.next_due(id)?) {
                (Some(reason), ..) => format!("because {reason}"),
                (_, Some(first), _) => format!("because it is paused on message {first}"),
                _ if counts.heads() == 0 => "behind a failure".to_owned(),
                (.., Some(due)) if counts.in_state(State::Ready) == 0 => {
                    format!("the next due in {}", due.since(tx.now).rough())
                }
                _ => "not yet started".to_owned(),
            };
            parts.push(format!("{pending} pending, {cause}"));
        }
        let first_failed = tx.first_slot(id, if held > 0 { Band::Held } else { Band::Aside }, 0)?.map(|slot| slot.id);
        left.extend((!parts.is_empty()).then(|| Leftover {
            queue: queue.name.clone(),
            what: parts.join("; "),
            is_stuck: held > 0 || paused_on.is_some(),
            lacks_handler: pending > 0 && queue.handler() == Handler::None && queue.is_open(tx.is_shut_down()),
            first_failed: paused_on.or(first_failed),
        }));
    }
    Ok(left)
}

pub(super) fn faults(tx: &Tx, me: &Worker) -> Result<Vec<String>> {
    let is_mine = |service: &String| me.selects(&Queue { name: Service::queue_name(service), ..Queue::default() });
    let faults = tx.list::<SourceState>()?.into_iter().filter_map(|source| source.fault);
    Ok(faults
        .filter(|fault| !tx.is_shut_down() && fault.services.iter().any(is_mine))
        .map(|fault| fault.error)
        .collect())
}
