//! Takes messages back from workers that died and from leases that expired.
//!
//! Any process may do this, and several may at once. For a worker the steps are: prove that it is dead, kill
//! the handlers that it left behind, and only then make its messages pending again, so that no message ever
//! runs twice at once. An expired lease gives no such promise, since its script may still be running.
//!
//! A message that was claimed and is known not to have started goes back untouched. For the others a crash uses
//! up no retry, since it is rarely the message's fault. But one message might kill every worker that runs it. So
//! a recovered message is claimed by itself, workers isolate it further with each crash, and it fails once it has
//! been the only one running at [`MAX_CRASHES`] crashes.

use crate::{
    engine::{cascade, incidents, key_rate, transitions},
    model::{
        Claim, Crashes, Disposition, Document, HistoryEntry, HistoryKind, Holder, Identity, Message, Result, Series,
        Slot, Stalled, Starts, Worker,
    },
    store::{Scope, Store, Tx},
    sys::live_log,
};

const MAX_CRASHES: u32 = 3;

/// Messages that were taken back, and what became of each.
pub type Recovered = Vec<(Message, Disposition)>;

/// Recovers the messages of every dead worker whose handlers could be ended. Returns each such worker with them.
pub fn recover_dead_workers(store: &Store) -> Result<Vec<(Worker, Recovered)>> {
    let liveness = store.liveness();
    let mut dead = Vec::new();
    for worker in store.read(|tx| tx.list::<Worker>())? {
        if liveness.is_alive(&worker) || !liveness.end_orphans(worker.id) {
            continue;
        }
        let starts = liveness.starts(worker.id);
        let recovered = store.write(Scope::All, |tx| {
            // Since the list was read, it may have left in good order or been recovered by another process,
            // and one that was cut off may be back.
            match tx.find::<Worker>(&worker.name())? {
                Some(_) if !tx.is_alive(&worker) => Ok(Some(recover_worker(tx, &worker, &starts)?)),
                _ => Ok(None),
            }
        })?;
        for (message, _) in recovered.iter().flatten() {
            store.side_dir().inspect(|side| live_log::remove(side, message.id(), message.slot.run()));
        }
        if let Some(recovered) = recovered {
            liveness.forget(worker.id);
            dead.push((worker, recovered));
        }
    }
    Ok(dead)
}

/// Removes a worker that is known to be dead and to have no handler left.
pub fn recover_worker(tx: &Tx, worker: &Worker, starts: &Starts) -> Result<Recovered> {
    unlist(tx, worker)?;
    let cause = match starts {
        Starts::CutOff => format!("its worker (pid {} on {}) was cut off", worker.pid, worker.host),
        _ => format!("its worker (pid {}) died", worker.pid),
    };
    recover(tx, &claims_of(tx, worker)?, starts, &cause)
}

/// Removes a worker that is leaving in good order. It has recorded every attempt that started.
pub fn deregister(tx: &Tx, worker: &Worker) -> Result<()> {
    unlist(tx, worker)?;
    for claim in claims_of(tx, worker)? {
        release(tx, &claim)?;
    }
    Ok(())
}

fn unlist(tx: &Tx, worker: &Worker) -> Result<()> {
    // The `--keep` of an `each` command's queue counts from the end of its last run.
    for name in &worker.queues {
        if let Some(series) = tx.find::<Series>(name)? {
            tx.save(&Series { last_used: tx.now, ..series })?;
        }
    }
    tx.remove::<Stalled>(&worker.name())?;
    tx.remove::<Worker>(&worker.name())
}

fn claims_of(tx: &Tx, worker: &Worker) -> Result<Vec<Claim>> {
    Ok(tx.claims()?.into_iter().filter(|claim| claim.holder == Holder::Worker(worker.id)).collect())
}

/// Removes a claim whose messages never started, and makes them pending again.
pub fn release(tx: &Tx, claim: &Claim) -> Result<()> {
    let queue = tx.queue(claim.queue)?;
    let mut cancelled = Vec::new();
    for message in tx.messages_of(&tx.claimed_slots(claim)?)? {
        if transitions::unclaim(tx, &queue, &message)? == Disposition::Cancelled {
            cancelled.push(Identity::from(&message));
        }
    }
    cascade::withdraw(tx, cancelled)?;
    tx.remove_claim(claim)
}

/// A lease that has run out is treated as a crash of the script that held it.
pub fn expire_leases(tx: &Tx) -> Result<Recovered> {
    let mut recovered = Vec::new();
    for seen in tx.claims()?.into_iter().filter(|claim| claim.is_expired(tx.now)) {
        // The list is read without locks, so the lease may have been settled or extended since.
        if let Some(claim) = tx.find_claim(seen.id)?.filter(|claim| claim.is_expired(tx.now)) {
            recovered.extend(recover(tx, &[claim], &Starts::Unknown, "its lease expired")?);
        }
    }
    Ok(recovered)
}

/// Takes back everything that one holder had running, and removes its claims.
fn recover(tx: &Tx, claims: &[Claim], starts: &Starts, cause: &str) -> Result<Recovered> {
    let mut messages = Vec::new();
    for claim in claims {
        messages.extend(tx.messages_of(&tx.claimed_slots(claim)?)?);
        tx.remove_claim(claim)?;
    }
    let ran_alone =
        *starts != Starts::CutOff && messages.iter().filter(|message| starts.may_include(&message.slot)).count() == 1;
    let mut recovered = Vec::new();
    for message in messages {
        let disposition = if starts.may_include(&message.slot) {
            recover_message(tx, &message, ran_alone, cause)?
        } else {
            transitions::unclaim(tx, &*tx.queue(message.slot.queue)?, &message)?
        };
        recovered.push((message, disposition));
    }
    let cancelled = recovered.iter().filter(|(_, became)| *became == Disposition::Cancelled);
    cascade::withdraw(tx, cancelled.map(|(message, _)| Identity::from(message)).collect())?;
    Ok(recovered)
}

fn recover_message(tx: &Tx, message: &Message, ran_alone: bool, cause: &str) -> Result<Disposition> {
    let slot = message.slot;
    let queue = tx.queue(slot.queue)?;
    // It may have started at any time up to now.
    key_rate::note_starts(tx, &queue, [(message, tx.now)].into_iter())?;
    if let Some(wait) = slot.deferral.asked {
        return transitions::defer(tx, &queue, message, slot, wait);
    }
    let before = slot.crashes.unwrap_or_default();
    let crashes = Crashes { all: before.all.saturating_add(1), alone: before.alone.saturating_add(ran_alone.into()) };
    let next = Slot { crashes: Some(crashes), exit_code: None, ..slot };
    let add_history = |kind, note: &str| {
        let (attempt, started_at, note) = (Some(slot.attempts), slot.started_at, Some(note.to_owned()));
        tx.add_history(slot.id, HistoryEntry { kind, attempt, started_at, at: tx.now, note, ..HistoryEntry::default() })
    };
    let disposition = if crashes.alone >= MAX_CRASHES && !slot.cancel_requested {
        let error = format!("{cause}, and it has now been running alone at {} crashes", crashes.alone);
        add_history(HistoryKind::Failed, &error)?;
        transitions::fail(tx, &queue, message, next, &error)?;
        Disposition::Failed { error }
    } else {
        add_history(HistoryKind::Crashed, cause)?;
        transitions::put_back(tx, &queue, message, next)?
    };
    if disposition.is_final() {
        incidents::check_empty(tx, &queue)?;
    }
    Ok(disposition)
}
