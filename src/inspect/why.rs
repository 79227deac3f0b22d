//! Explains why a message is not running, and what would change that.

use serde::Serialize;

use super::survey::Survey;
use crate::{
    engine::{
        claim, key_rate, lanes, schedules,
        upstream::{self, Search},
    },
    intake::hosts,
    model::{
        Activity, Band, Circumstances, Error, ErrorKind, Filter, HistoryKind, Holder, Lane, Message, MessageId,
        Obstacle, Queue, Result, STRICT_LANE, Span, State, choice::choice, text,
    },
    store::Tx,
    sys::clock,
};

choice!(Reason {
    Done = "done",
    Cancelled = "cancelled",
    Failed = "failed",
    Running = "running",
    Behind = "behind",
    After = "after",
    Scheduled = "scheduled",
    Orphan = "orphan",
    SystemShutDown = "system_shut_down",
    QueueInactive = "queue_inactive",
    QueueStopped = "queue_stopped",
    QueuePaused = "queue_paused",
    Outage = "outage",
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
    /// The head of its lane, a prerequisite that is not done, or the message that its queue is paused on.
    pub blocked_by: Option<MessageId>,
    /// Completes "Message N ...".
    pub explanation: String,
    pub hint: String,
    /// The copy that the latest requeue made of it.
    pub requeued_as: Option<MessageId>,
}

struct Finding {
    reason: Reason,
    blocked_by: Option<MessageId>,
    explanation: String,
    hint: String,
}

impl Finding {
    fn new(reason: Reason, explanation: impl Into<String>, hint: impl Into<String>) -> Self {
        Self { reason, blocked_by: None, explanation: explanation.into(), hint: hint.into() }
    }

    fn ready_but(reason: Reason, obstacle: &str, hint: impl Into<String>) -> Self {
        Self::new(reason, format!("is ready, but {obstacle}"), hint)
    }
}

pub fn why(tx: &Tx, message: &Message) -> Result<Why> {
    let queue = tx.queue(message.slot.queue)?;
    let Finding { reason, blocked_by, mut explanation, mut hint } = find(tx, &Survey::take(tx)?, &queue, message)?;
    let requeued_as = tx.latest_copy(&message.slot)?;
    if let Some(id) = requeued_as {
        explanation += &format!(", and was requeued as message {id}");
        match tx.find_message(id)? {
            Some(copy) => {
                explanation += &format!(" in queue {}", tx.queue(copy.slot.queue)?.name);
                hint = format!("follow the copy with `qlane why {id}`");
            }
            None => explanation += ", which is no longer kept",
        }
    }
    let state = message.slot.state(tx.now);
    Ok(Why { id: message.id(), queue: queue.name.clone(), state, reason, blocked_by, explanation, hint, requeued_as })
}

fn deal_with_failure(id: MessageId) -> String {
    format!("see `qlane logs {id}`, then `qlane retry {id}` or `qlane message cancel {id}`")
}

fn find(tx: &Tx, survey: &Survey, queue: &Queue, message: &Message) -> Result<Finding> {
    let id = message.id();
    let slot = &message.slot;
    let run_a_copy = format!("run a copy with `qlane message requeue {id}`");
    let lane = lanes::of(tx, queue, message)?;
    let error = tx.error(slot)?.unwrap_or_default();
    if slot.band.is_pending() && slot.waits.earlier_run {
        return queued_run(tx, message);
    }
    if slot.band.is_pending() && slot.waits.any() {
        return after(tx, survey, message);
    }
    if let Some(finding) = in_outage(tx, queue, message)? {
        return Ok(finding);
    }
    if let Some(finding) = paced(tx, queue, message)? {
        return Ok(finding);
    }
    Ok(match (slot.state(tx.now), lane) {
        (State::Done, _) => Finding::new(Reason::Done, "is done", run_a_copy),
        (State::Cancelled, _) => {
            let by_rule = tx.history(slot)?.pop().filter(|last| last.kind == HistoryKind::Cancelled);
            let cause = if by_rule.is_some() { format!(" ({error})") } else { String::new() };
            Finding::new(Reason::Cancelled, format!("was cancelled{cause}"), run_a_copy)
        }
        (State::Failed, lane) => {
            let holding = match lane.map_or(0, |(_, lane)| lane.size - 1) {
                0 => String::new(),
                behind => format!(", and holds {} behind it", text::plural(behind, "message")),
            };
            Finding::new(Reason::Failed, format!("failed ({error}){holding}"), deal_with_failure(id))
        }
        (State::Running, _) => running(tx, survey, queue, message),
        (State::Waiting, Some((key, lane))) => waiting(tx, survey, queue, key, lane)?,
        (State::Scheduled, _) if slot.is_parked() => {
            let hint =
                format!("let the requeue finish; if it has ended, a worker or `qlane retry {id}` runs it in its place");
            Finding::new(Reason::Scheduled, "is held back by a `message requeue` that has not finished", hint)
        }
        (State::Scheduled, _) => {
            let due = slot.due.unwrap_or(tx.now);
            let when = format!("at {} (in {})", clock::local(due), due.since(tx.now).rough());
            let what = if slot.awaits_retry() {
                format!("failed ({error}), and is retried")
            } else if slot.deferral.count > 0 {
                format!("has been deferred by its handler {}, and is due", text::plural(slot.deferral.count, "time"))
            } else {
                "is due".to_owned()
            };
            Finding::new(Reason::Scheduled, format!("{what} {when}"), format!("run it now with `qlane retry {id}`"))
        }
        (State::Ready | State::Waiting, _) => ready(tx, survey, queue, id)?,
    })
}

fn queued_run(tx: &Tx, first: &Message) -> Result<Finding> {
    let name = first.header.schedule().map(|mark| mark.name.as_str()).unwrap_or_default();
    let blocked_by = schedules::state(tx, name)?.current_run;
    let run = blocked_by.map_or("an earlier run".to_owned(), |number| format!("run {number}"));
    let explanation = format!("waits for {run} of schedule {name}, which has --overlap queue");
    Ok(Finding { reason: Reason::After, blocked_by, explanation, hint: format!("see `qlane schedule runs {name}`") })
}

/// Names a prerequisite that is not done, and explains the message at the root of the chain.
fn after(tx: &Tx, survey: &Survey, message: &Message) -> Result<Finding> {
    let id = message.id();
    let failure = upstream::failure_before(tx, message)?;
    let next = unfinished_prerequisite(tx, message)?.ok_or_else(|| {
        Error::new(ErrorKind::Damaged, format!("message {id} waits for prerequisites that have all finished"))
            .hint("run `qlane db check --repair`")
    })?;
    let of_package = match next.header.package {
        Some(number) if message.header.after().is_some_and(|after| after.package == Some(number)) => {
            format!(" of package {number}")
        }
        _ => String::new(),
    };
    let waits = format!("waits for message {}{of_package}", next.id());
    // A root waits for no other message, so explaining it ends there.
    let is_root = |other: &Message| Ok(other.slot.stored_state() != State::Waiting || other.slot.waits.earlier_run);
    let root = match failure {
        Some(failure) => Some(failure),
        None => Search::for_movement(tx, &is_root).among(message.prerequisites().collect())?,
    };
    let (explanation, hint) = match root {
        Some(root) => {
            let root = tx.message(root)?;
            let Finding { explanation, hint, .. } = find(tx, survey, &*tx.queue(root.slot.queue)?, &root)?;
            let link =
                if root.id() == next.id() { String::new() } else { format!(", and so for message {}", root.id()) };
            (format!("{waits}{link}, which {explanation}"), hint)
        }
        None => (
            format!("{waits}, which has come to a stop at a failure; a message with --always starts after that"),
            format!("run `qlane run-workers`, or see `qlane message tree {id}`"),
        ),
    };
    Ok(Finding { reason: Reason::After, blocked_by: Some(next.id()), explanation, hint })
}

/// One that leads to a failure, if any does.
fn unfinished_prerequisite(tx: &Tx, message: &Message) -> Result<Option<Message>> {
    let Some(after) = message.header.after() else { return Ok(None) };
    let mut unfinished = tx.find_messages(&after.ids)?;
    unfinished.retain(|prerequisite| !prerequisite.slot.band.is_finished());
    if let Some(number) = after.real_package() {
        for state in State::UNFINISHED {
            unfinished.extend(tx.first_match(&Filter::of_package(number, &[state]))?);
        }
    }
    let mut failures = Search::for_failure(tx);
    for prerequisite in unfinished.iter().filter(|_| !after.always) {
        if failures.starting_at(prerequisite)?.is_some() {
            return Ok(Some(prerequisite.clone()));
        }
    }
    Ok(unfinished.into_iter().next())
}

/// Explains a head that waits for its queue's destination to come back.
fn in_outage(tx: &Tx, queue: &Queue, message: &Message) -> Result<Option<Finding>> {
    let is_head = message.slot.state(tx.now) == State::Ready || message.slot.awaits_retry();
    let state = tx.state(queue.id)?;
    let Some(outage) = state.outage().filter(|_| is_head && queue.is_open(tx.is_shut_down())) else { return Ok(None) };
    let when = if outage.is_probe_due(tx.now) {
        "now".to_owned()
    } else {
        format!("in {}", outage.next_probe.since(tx.now).rough())
    };
    let hint = format!("wait, since the queue goes on by itself; the next probe is due {when}");
    Ok(Some(Finding::new(Reason::Outage, format!("is next in its lane, but {}", outage.describe(tx.now)), hint)))
}

/// Explains a head that only `--key-rate` keeps from starting.
fn paced(tx: &Tx, queue: &Queue, message: &Message) -> Result<Option<Finding>> {
    if !matches!(message.slot.stored_state(), State::Ready | State::Scheduled) {
        return Ok(None);
    }
    let next_start = key_rate::next_starts(tx, queue, &[message])?.pop().flatten();
    let Some(next) = next_start.filter(|next| message.slot.due <= Some(*next)) else { return Ok(None) };
    let explanation = format!("is next in its lane, whose rate allows no start for {}", next.since(tx.now).rough());
    let hint = format!("wait, or run {} and `qlane retry {}`", queue_set(queue, "--key-rate N/D"), message.id());
    Ok(Some(Finding::new(Reason::RateLimited, explanation, hint)))
}

fn waiting(tx: &Tx, survey: &Survey, queue: &Queue, key: &str, lane: Lane) -> Result<Finding> {
    // A head never waits. In a damaged file one may, and would be explained by itself without end.
    let head = tx.find_message(lane.head)?.filter(|head| head.slot.band != Band::Waiting);
    let head = find(tx, survey, queue, &head.ok_or_else(|| lanes::broken(queue, key))?)?;
    let place = if key == STRICT_LANE { "its strict queue".to_owned() } else { format!("lane '{key}'") };
    let explanation = format!("waits in {place} behind message {}, which {}", lane.head, head.explanation);
    let reason = if head.reason == Reason::Outage { Reason::Outage } else { Reason::Behind };
    Ok(Finding { reason, blocked_by: Some(lane.head), explanation, hint: head.hint })
}

fn running(tx: &Tx, survey: &Survey, queue: &Queue, message: &Message) -> Finding {
    let id = message.id();
    let slot = &message.slot;
    let since = tx.now.since(slot.started_at.unwrap_or(tx.now)).rough();
    let cancelling = if slot.cancel_requested { ", and is being cancelled" } else { "" };
    let holder = survey.claims.iter().find(|claim| Some(claim.id) == slot.claim).map(|claim| claim.holder);
    if let Some(Holder::Worker(worker)) = holder
        && let Some(worker) = survey.worker(worker)
    {
        let hint = format!("follow it with `qlane logs {id} --follow`, or end it with `qlane message cancel {id}`");
        return Finding::new(
            Reason::Running,
            format!("has been running for {since} in worker {}{cancelling}", worker.pid),
            hint,
        );
    }
    match holder {
        Some(Holder::Lease(expires)) if expires > tx.now => {
            let explanation =
                format!("was taken {since} ago, with a lease until {}{cancelling}", clock::local(expires));
            Finding::new(Reason::Running, explanation, "settle it with `qlane message ack RECEIPT` or `fail RECEIPT`")
        }
        Some(Holder::Lease(_)) => {
            let hint = format!("`qlane message take -q {}` reclaims it", queue.name);
            Finding::new(Reason::Orphan, "was taken, and its lease has expired", hint)
        }
        _ => Finding::new(Reason::Orphan, "was running in a worker that has died", "`qlane run-workers` recovers it"),
    }
}

fn queue_set(queue: &Queue, flags: &str) -> String {
    format!("`qlane queue set {} {flags}`", queue.name)
}

fn ready(tx: &Tx, survey: &Survey, queue: &Queue, id: MessageId) -> Result<Finding> {
    let activity = survey.activity(tx, queue)?;
    // A pause is no obstacle to the message that the queue is paused on.
    let paused_on = activity.state.paused_on.filter(|first| *first != id);
    let obstacle = queue.obstacle(Circumstances { paused_on, ..survey.circumstances(queue) });
    Ok(match (obstacle, claim::rate_limited_until(tx, queue)?) {
        (None | Some(Obstacle::LeftToScripts), Some(next)) => {
            let obstacle = format!("its queue's rate allows no start for {}", next.since(tx.now).rough());
            Finding::ready_but(
                Reason::RateLimited,
                &obstacle,
                format!("wait, or run {}", queue_set(queue, "--rate N/D")),
            )
        }
        (Some(obstacle), _) => obstructed(tx, queue, obstacle),
        (None, None) => without_thread(queue, &activity, id),
    })
}

fn obstructed(tx: &Tx, queue: &Queue, obstacle: Obstacle) -> Finding {
    let name = &queue.name;
    let but = Finding::ready_but;
    match obstacle {
        Obstacle::ShutDown => {
            but(Reason::SystemShutDown, "the system is shut down", "run `qlane system startup`".to_owned())
        }
        Obstacle::Inactive => {
            but(Reason::QueueInactive, "its queue is inactive", format!("run {}", queue_set(queue, "--active yes")))
        }
        Obstacle::Stopped => {
            but(Reason::QueueStopped, "its queue is stopped", format!("run `qlane queue start {name}`"))
        }
        Obstacle::SenderStopped => {
            let hint = format!("run `qlane service start {}`", queue.service().unwrap_or_default());
            but(Reason::QueueStopped, "its sender is stopped", hint)
        }
        Obstacle::PausedOn(first) => {
            let pause = format!("its queue is paused until message {first} succeeds");
            Finding { blocked_by: Some(first), ..but(Reason::QueuePaused, &pause, deal_with_failure(first)) }
        }
        Obstacle::NoHandler => but(
            Reason::NoHandler,
            "its queue has no handler",
            format!("give it one: {}", queue_set(queue, "--exec CMD")),
        ),
        Obstacle::LeftToScripts => {
            but(Reason::NoWorker, "no script has taken it", format!("run `qlane message take -q {name}`"))
        }
        Obstacle::NoWorker => {
            but(Reason::NoWorker, "no worker serves its queue", format!("run {}", hosts::worker_command(tx, queue)))
        }
    }
}

fn without_thread(queue: &Queue, activity: &Activity, id: MessageId) -> Finding {
    let settings = &queue.settings;
    let but = |obstacle: &str, hint: String| Finding::ready_but(Reason::ThreadsBusy, obstacle, hint);
    if activity.active_threads >= settings.max_threads() {
        let more = queue_set(queue, &format!("--max-threads {}", settings.max_threads().saturating_add(1)));
        but("its queue has all the threads it may use", format!("wait, or run {more}"))
    } else if activity.idle_threads == 0 {
        but("every thread is busy", "wait, or start another `qlane run-workers`".to_owned())
    } else if settings.sleep() > Span::ZERO {
        let obstacle = format!("its queue is looked at only every {}", settings.sleep());
        but(&obstacle, format!("wait, or run {}", queue_set(queue, "--sleep 0")))
    } else {
        but("no thread has picked it up yet", format!("wait for it with `qlane wait {id}`"))
    }
}

/// How many messages wait behind this one, if it is the head of a lane.
pub fn count_behind(tx: &Tx, message: &Message) -> Result<i64> {
    let lane = lanes::of(tx, &*tx.queue(message.slot.queue)?, message)?;
    Ok(lane.filter(|(_, lane)| lane.head == message.id()).map_or(0, |(_, lane)| lane.size - 1))
}
