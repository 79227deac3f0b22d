//! Records how attempts ended, and moves each message on.

use super::{incidents, lanes};
use crate::{
    intake::Intake,
    model::{
        Attempt, Band, Effects, Handler, HistoryEntry, HistoryKind, IncidentKind, Message, OnError, Queue, Result,
        Slot, Span, Timestamp, Verdict, retry,
    },
    store::Tx,
};

/// What became of a message.
#[derive(Clone, Debug, PartialEq)]
pub enum Disposition {
    Done,
    Retry {
        error: String,
        due: Timestamp,
    },
    /// Its queue sleeps until then, and tries it first.
    Paused {
        error: String,
        due: Timestamp,
    },
    Failed {
        error: String,
    },
    Cancelled,
    /// It was interrupted, and will run again.
    PutBack,
    /// It never started, and was not charged an attempt.
    HandedBack,
    /// The claim was no longer the attempt's, so nothing changed.
    Stale,
}

/// Settles attempts from one queue, in the order in which they ended.
pub fn settle(tx: &Tx, queue: &Queue, attempts: &[Attempt]) -> Result<Vec<Disposition>> {
    let mut intake = if queue.handler() == Handler::Service { Intake::internal(tx) } else { Intake::new(tx) };
    let ids = || attempts.iter().map(|attempt| attempt.message.id());
    let Some((first, last)) = ids().min().zip(ids().max()) else { return Ok(Vec::new()) };
    let (mut claims, mut dispositions) = (tx.running_claims(queue.id, first..=last)?, Vec::new());
    let generation = tx.generation()?;
    for attempt in attempts {
        dispositions.push(if claims.remove(&attempt.message.id()) != Some(attempt.message.slot.claim) {
            Disposition::Stale
        } else if attempt.outcome.verdict == Verdict::Done
            && attempt.outcome.effects.generation.is_some_and(|then| then != generation)
        {
            hand_back(tx, queue, &tx.message(attempt.message.id())?)?
        } else {
            settle_one(tx, queue, attempt, &mut intake)?
        });
    }
    intake.finish()?;
    if queue.handler() == Handler::Service {
        // They hold an application's data, which is not kept once it has been passed on.
        let passed_on =
            attempts.iter().zip(&dispositions).filter(|(_, disposition)| **disposition == Disposition::Done);
        let done = |Attempt { message, .. }: &Attempt| Message {
            slot: Slot { band: Band::Done, ..message.slot },
            header: message.header.clone(),
        };
        tx.remove_messages(&passed_on.map(|(attempt, _)| done(attempt)).collect::<Vec<_>>())?;
    }
    let started = attempts.iter().map(|attempt| attempt.started_at).max();
    if let Some((rate, started)) = queue.settings.rate.zip(started) {
        // The handler started later than it was claimed, and the gap counts from then.
        tx.with_state(queue.id, |state| state.next_start = state.next_start.max(Some(started + rate.gap())))?;
    }
    if dispositions.iter().any(|disposition| {
        matches!(disposition, Disposition::Done | Disposition::Failed { .. } | Disposition::Cancelled)
    }) {
        incidents::review(tx, queue, dispositions.contains(&Disposition::Done) && !tx.state(queue.id)?.last_failed)?;
    }
    Ok(dispositions)
}

fn settle_one(tx: &Tx, queue: &Queue, attempt: &Attempt, intake: &mut Intake) -> Result<Disposition> {
    let outcome = &attempt.outcome;
    // Read again, because someone may have asked to cancel it since it was claimed.
    let current = || -> Result<_> {
        let message = tx.message(attempt.message.id())?;
        let ended = Slot { started_at: Some(attempt.started_at), exit_code: outcome.exit_code, ..message.slot };
        Ok((message, ended))
    };
    let (error, wait) = match &outcome.verdict {
        Verdict::Done => match apply(tx, &outcome.effects, intake) {
            Err(refusal) if refusal.is_refusal() => (refusal.to_string(), Some(Span::ZERO)),
            applied => return applied.and_then(|()| succeed(tx, queue, attempt)),
        },
        Verdict::Failed { error, wait } => (error.clone(), Some(*wait)),
        Verdict::Rejected { error } => (error.clone(), None),
        Verdict::Interrupted => {
            let (message, ended) = current()?;
            tx.add_history(ended.id, &entry(attempt, HistoryKind::Interrupted, None))?;
            return put_back(tx, queue, &message, ended, Disposition::PutBack);
        }
        Verdict::Unstarted => return hand_back(tx, queue, &current()?.0),
    };
    let (message, ended) = current()?;
    tx.add_history(ended.id, &entry(attempt, HistoryKind::Failed, Some(error.clone())))?;
    if ended.cancel {
        return put_back(tx, queue, &message, ended, Disposition::Cancelled);
    }
    fail(tx, queue, &message, ended, error, wait)
}

fn apply(tx: &Tx, effects: &Effects, intake: &mut Intake) -> Result<()> {
    // Every queue is found before any gets its message, so that a refusal leaves nothing by halves.
    let targets = effects.messages.iter().map(|(options, _)| intake.target(options)).collect::<Result<Vec<_>>>()?;
    for ((options, payload), target) in effects.messages.iter().zip(targets) {
        intake.add_to(&target, options, payload.clone(), None)?;
    }
    effects.instances.iter().try_for_each(|instance| tx.save_instance(instance))
}

fn entry(attempt: &Attempt, kind: HistoryKind, note: Option<String>) -> HistoryEntry {
    HistoryEntry {
        kind,
        attempt: Some(attempt.message.slot.attempts),
        started_at: Some(attempt.started_at),
        at: attempt.finished_at,
        exit_code: attempt.outcome.exit_code,
        note,
        stderr: attempt.outcome.stderr.clone(),
        data: attempt.outcome.stdout.clone(),
    }
}

/// A success stands even against a request to cancel, since the work has been done.
fn succeed(tx: &Tx, queue: &Queue, attempt: &Attempt) -> Result<Disposition> {
    let (message, exit_code) = (&attempt.message, attempt.outcome.exit_code);
    let (started_at, finished_at) = (Some(attempt.started_at), Some(attempt.finished_at));
    let done =
        Slot { band: Band::Done, claim: None, cancel: false, started_at, finished_at, exit_code, ..message.slot };
    tx.move_slot(&message.slot, &done)?;
    tx.add_history(done.id, &entry(attempt, HistoryKind::Done, None))?;
    tx.with_state(queue.id, |state| {
        state.last_failed = false;
        state.processed += 1;
        state.paused_on.take_if(|id| *id == done.id);
    })?;
    lanes::leave(tx, queue, message).map(|()| Disposition::Done)
}

/// `wait` is the least time until a retry, or `None` if there must be none.
fn fail(
    tx: &Tx,
    queue: &Queue,
    message: &Message,
    ended: Slot,
    error: String,
    wait: Option<Span>,
) -> Result<Disposition> {
    let (failures, first_failure) = (ended.failures.saturating_add(1), ended.first_failure.or(Some(tx.now)));
    // An attempt that ended by itself clears the message of having caused a crash.
    let next = Slot { failures, first_failure, crashes: None, ..ended };
    let pauses = queue.settings.on_error() == OnError::Pause;
    let due = wait.and_then(|wait| match pauses {
        true => Some(tx.now + queue.settings.pause().max(wait)),
        false => retry::next_try(&queue.settings, &next, tx.now, wait, fastrand::f64()),
    });
    let Some(due) = due else {
        return lanes::give_up(tx, queue, message, next, &error).map(|()| Disposition::Failed { error });
    };
    lanes::reseat(tx, queue, message, Slot { due: Some(due), ..next })?;
    let newly_paused = pauses && tx.with_state(queue.id, |state| state.paused_on.replace(next.id))? != Some(next.id);
    let event = if newly_paused { IncidentKind::Error } else { IncidentKind::Retry };
    incidents::failed(tx, queue, message, event, newly_paused, &error)?;
    Ok(if pauses { Disposition::Paused { error, due } } else { Disposition::Retry { error, due } })
}

/// Returns a message that was claimed but never started.
pub(super) fn hand_back(tx: &Tx, queue: &Queue, message: &Message) -> Result<Disposition> {
    let attempts = message.slot.attempts.saturating_sub(1);
    let next = Slot { attempts, started_at: message.slot.started_at.filter(|_| attempts > 0), ..message.slot };
    put_back(tx, queue, message, next, Disposition::HandedBack)
}

/// Makes a running message pending again, unless it was cancelled meanwhile.
pub(super) fn put_back(
    tx: &Tx,
    queue: &Queue,
    message: &Message,
    next: Slot,
    disposition: Disposition,
) -> Result<Disposition> {
    if message.slot.cancel {
        return lanes::cancel(tx, queue, message, next).map(|()| Disposition::Cancelled);
    }
    lanes::reseat(tx, queue, message, next).map(|()| disposition)
}
