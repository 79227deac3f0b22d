//! Records how attempts ended, and moves each message on.
//!
//! A result counts only if its message is still running under the claim that the attempt was made under. That
//! keeps a late result, from a worker that was taken for dead or from a lease that ran out, from touching a
//! message that has been claimed again since.
//!
//! What a batch needs is read before the first result is recorded, so the store is asked a fixed number of times.

use std::collections::BTreeMap;

use foldhash::HashMap;

use super::clock_change;
use crate::{
    engine::{
        cascade, dependents, incidents, key_rate, lanes, operator,
        outages::{self, Blame},
        pins::Pinned,
        runs, transitions,
    },
    intake::Intake,
    model::{
        Attempt, Band, Deferral, Disposition, Effects, Handler, HistoryEntry, HistoryKind, Identity, Message, OnError,
        Outage, Queue, Result, Retention, Retry, Settings, Slot, Span, Timestamp, Verdict, retry,
    },
    store::Tx,
};

/// Bounds what is read ahead for a batch that is larger than usual.
const READ_AHEAD: usize = 2000;

/// What the caller knows of the slots that the attempts carry.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Slots {
    /// They are as the store has them, which saves reading them.
    Current,
    MaybeOutdated,
}

/// Settles attempts from one queue, in the order in which they ended. It returns what became of each message.
/// The claim itself stays, since more of its messages may be running.
///
/// A lane's results must come in id order, and after one that is not a success its followers must be `Unstarted`.
pub fn settle(tx: &Tx, queue: &Queue, attempts: &[Attempt], slots: Slots) -> Result<Vec<Disposition>> {
    let mut dispositions = Vec::with_capacity(attempts.len());
    for chunk in attempts.chunks(READ_AHEAD) {
        settle_chunk(tx, queue, chunk, slots, &mut dispositions)?;
    }

    let settled = || attempts.iter().zip(&dispositions);
    tx.update_state(queue.id, |state| {
        for (attempt, became) in settled() {
            state.totals.count(attempt, became);
        }
    })?;
    let that_became = |wanted: Disposition| -> Vec<_> {
        settled()
            .filter(|(_, became)| **became == wanted)
            .map(|(attempt, _)| Identity::from(&attempt.message))
            .collect()
    };
    // Withdrawals first: a package that has lost a member must cancel its dependents, even if the rest is done.
    cascade::withdraw(tx, that_became(Disposition::Cancelled))?;
    dependents::release(tx, &that_became(Disposition::Done))?;
    let started = settled()
        .filter(|(attempt, became)| attempt.outcome.verdict != Verdict::Unstarted && **became != Disposition::Stale);
    key_rate::note_starts(tx, queue, started.map(|(attempt, _)| (&attempt.message, attempt.started_at)))?;
    if let Some(rate) = queue.settings.rate
        && let Some(started) = attempts.iter().map(|attempt| attempt.started_at).max()
    {
        // The handler started later than it was claimed, and the gap counts from its start.
        tx.update_state(queue.id, |state| state.next_start = state.next_start.max(Some(started + rate.gap())))?;
    }
    if dispositions.iter().any(|became| matches!(became, Disposition::Retry { .. } | Disposition::Paused { .. })) {
        clock_change::note_retry(tx)?;
    }
    if dispositions.contains(&Disposition::Done) && !tx.state(queue.id)?.last_failed {
        incidents::check_recovered(tx, queue)?;
    }
    if dispositions.iter().any(Disposition::is_final) {
        incidents::check_empty(tx, queue)?;
    }
    // Now, so that the claims of this cycle find the mail of a run that has ended, and the run that waited for it.
    runs::record(tx)?;
    Ok(dispositions)
}

fn settle_chunk(
    tx: &Tx,
    queue: &Queue,
    attempts: &[Attempt],
    slots: Slots,
    dispositions: &mut Vec<Disposition>,
) -> Result<()> {
    let mut stored = HashMap::default();
    if slots == Slots::MaybeOutdated {
        let ids: Vec<_> = attempts.iter().map(|attempt| attempt.message.id()).collect();
        stored.extend(tx.find_messages(&ids)?.into_iter().map(|message| (message.id(), message.slot)));
    }
    lanes::prefetch_successors(tx, queue, attempts.iter().map(|attempt| &attempt.message))?;
    prefetch_lanes_of_effects(tx, attempts)?;

    let mut intake = if queue.is_internal() { Intake::internal(tx) } else { Intake::new(tx) };
    let mut pinned = Pinned::default();
    for attempt in attempts {
        let claimed = &attempt.message;
        let current = if slots == Slots::Current { Some(claimed.slot) } else { stored.remove(&claimed.id()) };
        let disposition = match current {
            Some(current) if current.band != Band::Running || current.claim != claimed.slot.claim => Disposition::Stale,
            None => Disposition::Stale,
            // Requests to cancel or defer it are all that can change about a message while it runs.
            Some(current) if current.cancel_requested || current.deferral.asked.is_some() => {
                let mut message = claimed.clone();
                message.slot.cancel_requested = current.cancel_requested;
                message.slot.deferral = current.deferral;
                settle_one(tx, queue, &message, attempt, &mut intake, &mut pinned)?
            }
            Some(_) => settle_one(tx, queue, claimed, attempt, &mut intake, &mut pinned)?,
        };
        dispositions.push(disposition);
    }
    Ok(())
}

/// Reads the lanes that built-in handlers add messages to, with one request for each of their queues.
fn prefetch_lanes_of_effects(tx: &Tx, attempts: &[Attempt]) -> Result<()> {
    let mut keys_by_queue = BTreeMap::<&str, Vec<&str>>::new();
    for (options, _) in attempts.iter().flat_map(|attempt| &attempt.outcome.effects.messages) {
        if let (Some(queue), Some(key)) = (&options.queue, &options.key) {
            keys_by_queue.entry(queue).or_default().push(key);
        }
    }
    for (name, keys) in keys_by_queue {
        if let Some(queue) = tx.find_queue(name)? {
            let lanes: Vec<_> = keys.into_iter().filter_map(|key| queue.settings.lane(Some(key))).collect();
            tx.prefetch_lanes(queue.id, &lanes)?;
        }
    }
    Ok(())
}

/// `message` is the attempt's message as it is now.
fn settle_one(
    tx: &Tx,
    queue: &Queue,
    message: &Message,
    attempt: &Attempt,
    intake: &mut Intake,
    pinned: &mut Pinned,
) -> Result<Disposition> {
    let effects = &attempt.outcome.effects;
    if !attempt.outcome.stdout.is_empty() || !attempt.outcome.stderr.is_empty() {
        runs::note_output(tx, message);
    }
    let deferred = message.slot.deferral.asked.map(Verdict::Deferred);
    // A handler that has asked for a deferral gets it, however it then ends.
    match deferred.as_ref().unwrap_or(&attempt.outcome.verdict) {
        Verdict::Deferred(wait) => {
            if pinned.contains(tx, message.id())? {
                tx.add_deferred_run(&message.slot, history_entry(attempt, HistoryKind::Deferred, None))?;
            }
            let next = Slot { started_at: Some(attempt.started_at), ..message.slot };
            transitions::defer(tx, queue, message, next, *wait)
        }
        Verdict::Unstarted => transitions::unclaim(tx, queue, message),
        // Its effects follow from definitions that have changed since. None is applied, so it runs again at no cost.
        Verdict::Done if effects.generation.is_some_and(|then| then != tx.generation()) => {
            transitions::unclaim(tx, queue, message)
        }
        Verdict::Done => match apply(tx, effects, intake) {
            Ok(()) => succeed(tx, queue, message, attempt),
            Err(refusal) if refusal.is_refusal() => {
                fail(tx, queue, message, attempt, refusal.to_string(), Retries::After(Span::ZERO))
            }
            Err(error) => Err(error),
        },
        Verdict::Failed { error, wait } => fail(tx, queue, message, attempt, error.clone(), Retries::After(*wait)),
        Verdict::Rejected { error } if attempt.outcome.sign.is_some() => {
            fail(tx, queue, message, attempt, error.clone(), Retries::After(Span::ZERO))
        }
        Verdict::Rejected { error } => fail(tx, queue, message, attempt, error.clone(), Retries::Never),
        Verdict::Interrupted => {
            tx.add_history(message.id(), history_entry(attempt, HistoryKind::Interrupted, None))?;
            transitions::put_back(tx, queue, message, slot_after(message, attempt))
        }
    }
}

fn apply(tx: &Tx, effects: &Effects, intake: &mut Intake) -> Result<()> {
    // Every queue is found before any gets its message, so that a refusal leaves nothing half done.
    let destinations: Vec<_> =
        effects.messages.iter().map(|(options, _)| intake.route(options)).collect::<Result<_>>()?;
    for ((options, payload), destination) in effects.messages.iter().zip(destinations) {
        intake.add_to(&destination, options, payload.clone(), None)?;
    }
    for instance in &effects.instances {
        tx.save_instance(instance)?;
    }
    operator::retry_failed(tx, &effects.retries)
}

fn slot_after(message: &Message, attempt: &Attempt) -> Slot {
    Slot { started_at: Some(attempt.started_at), exit_code: attempt.outcome.exit_code, ..message.slot }
}

fn history_entry(attempt: &Attempt, kind: HistoryKind, note: Option<String>) -> HistoryEntry {
    HistoryEntry {
        kind,
        attempt: Some(attempt.message.slot.attempts),
        started_at: Some(attempt.started_at),
        at: attempt.finished_at,
        exit_code: attempt.outcome.exit_code,
        note,
        stderr: attempt.outcome.stderr.clone(),
        data: attempt.outcome.stdout.clone(),
        layout: attempt.outcome.layout.clone(),
    }
}

/// A success stands even against a request to cancel, since the work has been done.
fn succeed(tx: &Tx, queue: &Queue, message: &Message, attempt: &Attempt) -> Result<Disposition> {
    tx.add_history(message.id(), history_entry(attempt, HistoryKind::Done, None))?;
    let next = Slot { finished_at: Some(attempt.finished_at), ..slot_after(message, attempt) };
    outages::note(tx, queue, message, &attempt.outcome)?;
    transitions::succeed(tx, queue, message, next)?;
    if queue.policy().retention == Retention::UntilDone {
        tx.remove_message(Message { slot: next.in_band(Band::Done), header: message.header.clone() })?;
    }
    Ok(Disposition::Done)
}

/// What the handler allows after a failure. The queue's settings decide within that.
#[derive(Clone, Copy)]
enum Retries {
    After(Span),
    Never,
}

fn fail(
    tx: &Tx,
    queue: &Queue,
    message: &Message,
    attempt: &Attempt,
    error: String,
    retries: Retries,
) -> Result<Disposition> {
    tx.add_history(message.id(), history_entry(attempt, HistoryKind::Failed, Some(error.clone())))?;
    if message.slot.cancel_requested {
        transitions::cancel(tx, queue, message, slot_after(message, attempt))?;
        return Ok(Disposition::Cancelled);
    }
    // An attempt that ended by itself shows that the message does not kill its worker.
    let next = Slot { crashes: None, ..slot_after(message, attempt) };
    let (time_lost, may_be_final) = match outages::note(tx, queue, message, &attempt.outcome)? {
        Blame::Message { time_lost, may_be_final } => (time_lost, may_be_final),
        Blame::Destination { next_probe } => {
            // An outage holds its whole queue back, but each notice must wait by itself.
            let due = if queue.handler() == Handler::Notices { Some(next_probe) } else { next.due };
            transitions::make_pending(tx, queue, message, Slot { due, ..next })?;
            tx.update_state(queue.id, |state| (state.last_failed, state.last_error) = (true, Some(error.clone())))?;
            return Ok(Disposition::Retry { error, due: next_probe });
        }
    };
    let retry_clock = Timestamp(tx.now.0 - time_lost.0);
    let next = Slot {
        failures: next.failures.saturating_add(1),
        first_failure: next.first_failure.or(Some(retry_clock)),
        deferral: Deferral { follows_failure: false, ..next.deferral },
        ..next
    };
    let pauses = queue.settings.on_error() == OnError::Pause;
    let next_try = |settings: &Settings, wait| retry::next_try(settings, &next, retry_clock, wait, fastrand::f64());
    let due = match retries {
        Retries::Never => None,
        Retries::After(wait) if pauses => Some(tx.now + queue.settings.pause().max(wait)),
        Retries::After(wait) if attempt.outcome.sign.is_some() && queue.settings.retry() == Retry::None => {
            next_try(&Settings { retry: Some(Retry::Backoff), ..queue.settings.clone() }, wait)
                .map(|due| due + time_lost)
        }
        Retries::After(wait) => next_try(&queue.settings, wait).map(|due| due + time_lost),
    };
    let due = due.or((!may_be_final).then(|| tx.now + Outage::wait(&queue.settings, 0)));
    let Some(due) = due else {
        transitions::fail(tx, queue, message, next, &error)?;
        return Ok(Disposition::Failed { error });
    };
    transitions::make_pending(tx, queue, message, Slot { due: Some(due), ..next })?;
    if pauses {
        incidents::pause_on(tx, queue, message, &error)?;
        Ok(Disposition::Paused { error, due })
    } else {
        incidents::will_retry(tx, queue, message, &error)?;
        Ok(Disposition::Retry { error, due })
    }
}
