//! Explains why a message is not running, and what would change that.

use serde::Serialize;

use super::{claim, lanes, survey::Survey};
use crate::{
    model::{Band, Handler, Holder, Message, MessageId, Queue, Result, Span, State, choice::choice, text},
    store::Tx,
    sys::clock,
};

choice!(Reason {
    Done = "done",
    Cancelled = "cancelled",
    Failed = "failed",
    Running = "running",
    Behind = "behind",
    Scheduled = "scheduled",
    Orphan = "orphan",
    SystemShutDown = "system_shut_down",
    QueueInactive = "queue_inactive",
    QueueStopped = "queue_stopped",
    QueuePaused = "queue_paused",
    NoHandler = "no_handler",
    NoWorker = "no_worker",
    RateLimited = "rate_limited",
    ThreadsBusy = "threads_busy",
});

#[derive(Clone, Debug, Default, Serialize)]
pub struct Why {
    pub id: MessageId,
    pub queue: String,
    pub state: State,
    pub reason: Reason,
    /// The head of its lane, or the message that its queue is paused on.
    pub blocked_by: Option<MessageId>,
    /// Completes "Message N ...".
    pub explanation: String,
    pub hint: String,
}

struct Finding {
    reason: Reason,
    blocked_by: Option<MessageId>,
    explanation: String,
    hint: String,
}

fn finding(reason: Reason, explanation: impl Into<String>, hint: impl Into<String>) -> Result<Finding> {
    Ok(Finding { reason, blocked_by: None, explanation: explanation.into(), hint: hint.into() })
}

pub fn why(tx: &Tx, message: &Message) -> Result<Why> {
    let queue = tx.queue(message.slot.queue)?;
    let Finding { reason, blocked_by, explanation, hint } = find(tx, &Survey::take(tx)?, &queue, message)?;
    let (id, state) = (message.id(), message.slot.state(tx.now));
    Ok(Why { id, queue: queue.name.clone(), state, reason, blocked_by, explanation, hint })
}

fn find(tx: &Tx, survey: &Survey, queue: &Queue, message: &Message) -> Result<Finding> {
    let (id, slot) = (message.id(), &message.slot);
    let again = format!("run a copy with `qlane message requeue {id}`");
    let lane = lanes::of(tx, queue, message)?;
    let error = tx.error(slot)?.unwrap_or_default();
    match (slot.state(tx.now), lane) {
        (State::Done, _) => finding(Reason::Done, "is done", again),
        (State::Cancelled, _) => finding(Reason::Cancelled, "was cancelled", again),
        (State::Failed, lane) => {
            let holding = match lane.map_or(0, |(_, lane)| lane.size - 1) {
                0 => String::new(),
                behind => format!(", and holds {} behind it", text::plural(behind, "message")),
            };
            let hint = format!("see `qlane logs {id}`, then `qlane retry {id}` or `qlane message cancel {id}`");
            finding(Reason::Failed, format!("failed ({error}){holding}"), hint)
        }
        (State::Running, _) => running(tx, survey, message),
        (State::Waiting, Some((key, lane))) => {
            let head = find(tx, survey, queue, &tx.message(lane.head)?)?;
            let place = if key.is_empty() { "its strict queue".to_owned() } else { format!("lane '{key}'") };
            let explanation = format!("waits in {place} behind message {}, which {}", lane.head, head.explanation);
            Ok(Finding { reason: Reason::Behind, blocked_by: Some(lane.head), explanation, hint: head.hint })
        }
        (State::Scheduled, _) => {
            let due = slot.due.unwrap_or(tx.now);
            let when = format!("at {} (in {})", clock::local(due), due.since(tx.now).rough());
            let what =
                if slot.failures > 0 { format!("failed ({error}), and is retried") } else { "is due".to_owned() };
            finding(Reason::Scheduled, format!("{what} {when}"), format!("run it now with `qlane retry {id}`"))
        }
        _ => ready(tx, survey, queue, id),
    }
}

fn running(tx: &Tx, survey: &Survey, message: &Message) -> Result<Finding> {
    let (id, slot) = (message.id(), &message.slot);
    let since = tx.now.since(slot.started_at.unwrap_or(tx.now)).rough();
    let cancelling = if slot.cancel { ", and is being cancelled" } else { "" };
    match survey.claims.iter().find(|claim| Some(claim.id) == slot.claim).map(|claim| claim.holder) {
        Some(Holder::Worker(worker)) if survey.worker(worker).is_some() => {
            let pid = survey.worker(worker).map_or(0, |worker| worker.pid);
            let hint = format!("follow it with `qlane logs {id} --follow`, or end it with `qlane message cancel {id}`");
            finding(Reason::Running, format!("has been running for {since} in worker {pid}{cancelling}"), hint)
        }
        Some(Holder::Lease(expires)) if expires > tx.now => {
            let explanation =
                format!("was taken {since} ago, with a lease until {}{cancelling}", clock::local(expires));
            finding(Reason::Running, explanation, "settle it with `qlane message ack RECEIPT` or `fail RECEIPT`")
        }
        Some(Holder::Lease(_)) => {
            let hint = format!("`qlane message take -q {}` reclaims it", tx.queue(slot.queue)?.name);
            finding(Reason::Orphan, "was taken, and its lease has expired", hint)
        }
        _ => finding(Reason::Orphan, "was running in a worker that has died", "`qlane run-workers` recovers it"),
    }
}

fn ready(tx: &Tx, survey: &Survey, queue: &Queue, id: MessageId) -> Result<Finding> {
    let (name, vitals) = (&queue.name, survey.vitals(tx, queue)?);
    let but = |reason, obstacle: &str, hint: String| finding(reason, format!("is ready, but {obstacle}"), hint);
    let set = |flags: &str| format!("`qlane queue set {name} {flags}`");
    if tx.is_shut_down() && !queue.is_notices() {
        but(Reason::SystemShutDown, "the system is shut down", "run `qlane system startup`".to_owned())
    } else if !queue.settings.is_active() {
        but(Reason::QueueInactive, "its queue is inactive", format!("run {}", set("--active yes")))
    } else if queue.stopped {
        but(Reason::QueueStopped, "its queue is stopped", format!("run `qlane queue start {name}`"))
    } else if let Some(service) = queue.service().filter(|_| queue.is_stopped()) {
        but(Reason::QueueStopped, "its sender is stopped", format!("run `qlane service start {service}`"))
    } else if let Some(first) = vitals.state.paused_on.filter(|first| *first != id) {
        let hint = format!("see `qlane logs {first}`, then `qlane retry {first}` or `qlane message cancel {first}`");
        let paused = but(Reason::QueuePaused, &format!("its queue is paused until message {first} succeeds"), hint)?;
        Ok(Finding { blocked_by: Some(first), ..paused })
    } else if queue.handler() == Handler::None {
        but(Reason::NoHandler, "its queue has no handler", format!("give it one: {}", set("--exec CMD")))
    } else if queue.handler().needs_worker() && !vitals.online {
        but(Reason::NoWorker, "no worker serves its queue", "run `qlane run-workers`".to_owned())
    } else if let Some(next) = claim::rate_wait(tx, queue)? {
        let obstacle = format!("its queue's rate allows no start for {}", next.since(tx.now).rough());
        but(Reason::RateLimited, &obstacle, format!("wait, or run {}", set("--rate N/D")))
    } else if queue.handler() == Handler::Pull {
        but(Reason::NoWorker, "no script has taken it", format!("run `qlane message take -q {name}`"))
    } else if vitals.active_threads >= queue.settings.max_threads() {
        let more = set(&format!("--max-threads {}", queue.settings.max_threads() + 1));
        but(Reason::ThreadsBusy, "its queue has all the threads it may use", format!("wait, or run {more}"))
    } else if vitals.idle_threads == 0 {
        but(Reason::ThreadsBusy, "every thread is busy", "wait, or start another `qlane run-workers`".to_owned())
    } else if queue.settings.sleep() > Span::ZERO {
        let obstacle = format!("its queue is looked at only every {}", queue.settings.sleep());
        but(Reason::ThreadsBusy, &obstacle, format!("wait, or run {}", set("--sleep 0")))
    } else {
        but(Reason::ThreadsBusy, "no thread has picked it up yet", format!("wait for it with `qlane wait {id}`"))
    }
}

/// Whether a message cannot run until a person has dealt with a failed one.
pub fn is_stuck(tx: &Tx, message: &Message) -> Result<bool> {
    let queue = tx.queue(message.slot.queue)?;
    let head = lanes::of(tx, &queue, message)?.map(|(_, lane)| lane.head);
    let behind_hold = head.map(|head| tx.slot_in(queue.id, Band::Held, head)).transpose()?.flatten().is_some();
    Ok(message.slot.band.is_pending() && (behind_hold || is_halted(tx, &queue)?))
}

/// Whether a `pause` queue is held by a failure that it will not retry by itself.
pub fn is_halted(tx: &Tx, queue: &Queue) -> Result<bool> {
    let first = tx.state(queue.id)?.paused_on.map(|id| tx.message(id)).transpose()?;
    Ok(first.is_some_and(|message| message.slot.band.state() == State::Failed))
}
