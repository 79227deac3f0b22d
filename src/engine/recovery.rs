//! Takes messages back from workers that died and from leases that expired.

use super::{
    incidents, lanes,
    settle::{self, Disposition},
};
use crate::{
    model::{Claim, Document, HistoryEntry, HistoryKind, Holder, Message, Result, Slot, Worker},
    store::{Store, Tx},
    sys::{Presence, live_log},
};

/// A message that was running alone at this many crashes is taken to be their cause.
const MAX_CRASHES: u32 = 3;

/// Messages that were taken back, and what became of each.
pub type Recovered = Vec<(Message, Disposition)>;

/// Recovers from every dead worker whose handlers could be ended, and returns each with what
/// became of its messages.
pub fn bury_dead_workers(store: &Store) -> Result<Vec<(Worker, Recovered)>> {
    let (side, mut buried) = (store.side(), Vec::new());
    for worker in store.read(|tx| tx.list::<Worker>())? {
        // Its messages may run again only once nothing of their last attempt is left.
        if Presence::is_alive(side, worker.id, worker.pid) || !Presence::end_orphans(side, worker.id) {
            continue;
        }
        let recovered = store.write(|tx| {
            // It may have left in good order since the list was read.
            let is_listed = tx.find::<Worker>(&worker.name())?.is_some();
            is_listed.then(|| bury(tx, &worker)).transpose()
        })?;
        for (message, _) in recovered.iter().flatten() {
            live_log::remove(side, message.id(), message.slot.attempts);
        }
        Presence::forget(side, worker.id);
        buried.extend(recovered.map(|recovered| (worker, recovered)));
    }
    Ok(buried)
}

pub fn bury(tx: &Tx, worker: &Worker) -> Result<Recovered> {
    crashed(tx, &strike_off(tx, worker)?, &format!("its worker (pid {}) died", worker.pid))
}

/// Removes a worker that is leaving in good order.
pub fn sign_off(tx: &Tx, worker: &Worker) -> Result<()> {
    strike_off(tx, worker)?.iter().try_for_each(|claim| release(tx, claim))
}

/// Returns the claims that the worker leaves behind.
fn strike_off(tx: &Tx, worker: &Worker) -> Result<Vec<Claim>> {
    tx.remove::<Worker>(&worker.name())?;
    Ok(tx.claims()?.into_iter().filter(|claim| claim.holder == Holder::Worker(worker.id)).collect())
}

pub fn is_expired(tx: &Tx, claim: &Claim) -> bool {
    matches!(claim.holder, Holder::Lease(expires) if expires <= tx.now)
}

pub fn expire_leases(tx: &Tx) -> Result<Recovered> {
    let mut recovered = Vec::new();
    for claim in tx.claims()?.into_iter().filter(|claim| is_expired(tx, claim)) {
        recovered.extend(crashed(tx, &[claim], "its lease expired")?);
    }
    Ok(recovered)
}

/// Gives up a claim whose messages never started.
pub fn release(tx: &Tx, claim: &Claim) -> Result<()> {
    for slot in tx.claimed_slots(claim)? {
        settle::hand_back(tx, &*tx.queue(claim.queue)?, &tx.complete(slot)?)?;
    }
    tx.remove_claim(claim.id)
}

/// Puts back everything that one holder had running. That uses up no retry.
fn crashed(tx: &Tx, claims: &[Claim], cause: &str) -> Result<Recovered> {
    let slots = claims.iter().map(|claim| tx.claimed_slots(claim)).collect::<Result<Vec<_>>>()?.concat();
    let alone = slots.len() == 1;
    let mut recovered = Vec::new();
    for slot in slots {
        let (queue, message) = (tx.queue(slot.queue)?, tx.complete(slot)?);
        let crashes = slot.crashes.unwrap_or(0) + u32::from(alone);
        let next = Slot { crashes: Some(crashes), exit_code: None, ..slot };
        let (kind, note, disposition) = if crashes >= MAX_CRASHES && !slot.cancel {
            let error = format!("{cause}, and it has now been running alone at {crashes} crashes");
            lanes::give_up(tx, &queue, &message, next, &error)?;
            (HistoryKind::Failed, error.clone(), Disposition::Failed { error })
        } else {
            (
                HistoryKind::Crashed,
                cause.to_owned(),
                settle::put_back(tx, &queue, &message, next, Disposition::PutBack)?,
            )
        };
        let (attempt, started_at) = (Some(slot.attempts), slot.started_at);
        let entry = HistoryEntry { kind, attempt, started_at, at: tx.now, note: Some(note), ..HistoryEntry::default() };
        tx.add_history(slot.id, &entry)?;
        if disposition != Disposition::PutBack {
            incidents::review(tx, &queue, false)?;
        }
        recovered.push((message, disposition));
    }
    claims.iter().try_for_each(|claim| tx.remove_claim(claim.id))?;
    Ok(recovered)
}
