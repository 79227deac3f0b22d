//! The transaction of one cycle: it records results and claims new work. On a file it also does the upkeep.
//!
//! The transaction may fail or run again, so it changes nothing in the worker's memory. It works on a copy,
//! and the loop acts on what it returns once that has been committed.

use std::sync::Arc;

use foldhash::HashSet;

use super::{
    active::ActiveBatch,
    choices::Claimed,
    choose::Chooser,
    missing_files,
    upkeep::{Due, Place, Tended, Upkeep},
};
use crate::{
    engine::{
        recovery::{self, Recovered},
        settle::{self, Slots},
    },
    model::{
        Claim, ClaimId, ConfigEntry, Delivery, Disposition, ErrorKind, Holder, MessageId, Object, Result, Timestamp,
        UnsettledFile, Worker,
    },
    store::{Purpose, Scope, Store, Tx},
    sys::clock,
};

/// What a cycle passes on to the next.
#[derive(Clone)]
pub struct Memory {
    pub chooser: Chooser,
    pub upkeep: Upkeep,
    /// The last cycle claimed nothing, so that upkeep could go first.
    pub has_given_way: bool,
    pub reconnections: u64,
}

pub struct Committed {
    pub memory: Memory,
    /// For each active batch, in order.
    pub recorded: Vec<Recorded>,
    /// Messages whose leases had run out.
    pub expired: Recovered,
    /// The upkeep that it has done, or else what it found for upkeep to do afterwards.
    pub tended: Tended,
    pub due: Option<Due>,
    pub passed_by: Vec<missing_files::Warning>,
    pub claimed: Vec<Claimed>,
    pub ahead: Vec<(ClaimId, Vec<Delivery>)>,
    /// The number of messages that a drain still has to wait for.
    pub outstanding: i64,
    /// When the next cycle is due even if nothing happens.
    pub next_cycle: Timestamp,
    pub generation: i64,
    /// There are objects, or a source that still has to be cleared of them.
    pub needs_poller: bool,
    pub config: Arc<[ConfigEntry]>,
}

/// What a cycle did and found for one active batch.
pub struct Recorded {
    /// For each of the batch's results, in order.
    pub dispositions: Vec<Disposition>,
    pub claim: Claim,
    /// All its messages that are to be cancelled, if there may be new ones among them.
    pub to_cancel: Vec<MessageId>,
    /// Its queue has been stopped or deleted, so nothing more of it may start.
    pub is_queue_closed: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Occasion {
    /// It only records, since the worker is stopping or may be about to.
    Recording,
    Routine,
    /// Another process has committed, and no result is due. Whatever that added should start with the least delay.
    News,
}

pub fn run(
    store: &Store,
    me: &Worker,
    memory: &Memory,
    active: &[ActiveBatch],
    occasion: Occasion,
) -> Result<Committed> {
    store.yield_to_writers();
    match transact(store, me, memory, active, occasion) {
        Err(error) if error.kind == ErrorKind::Locked && memory.chooser.contention.wanted.is_some() => {
            let mut memory = memory.clone();
            memory.chooser.contention.give_up(clock::now());
            transact(store, me, &memory, active, occasion)
        }
        result => result,
    }
}

fn transact(
    store: &Store,
    me: &Worker,
    memory: &Memory,
    active: &[ActiveBatch],
    occasion: Occasion,
) -> Result<Committed> {
    let takes_work = occasion != Occasion::Recording;
    let to_record = active.iter().filter(|batch| batch.has_results() || batch.is_over()).map(|batch| batch.queue.id);
    let scope = Scope::queues(to_record.chain(memory.chooser.contention.wanted.filter(|_| takes_work)));
    let only_claims = occasion == Occasion::News && !active.iter().any(ActiveBatch::has_results);
    let purpose = if only_claims { Purpose::Claim } else { Purpose::Cycle };
    store.write_for(purpose, true, scope, |tx| {
        // In this order, since each step may free messages that a later one claims.
        let recorded = active
            .iter()
            .map(|batch| record(tx, batch, batch.is_in_doubt() || tx.reconnections != memory.reconnections))
            .collect::<Result<_>>()?;
        let expired = recovery::expire_leases(tx)?;
        let next_lease_expiry = release_lost_claims(tx, me, active)?;
        let mut cycle = Committed {
            memory: Memory { reconnections: tx.reconnections, ..memory.clone() },
            recorded,
            expired,
            tended: Tended::default(),
            due: None,
            passed_by: Vec::new(),
            claimed: Vec::new(),
            ahead: Vec::new(),
            outstanding: 0,
            next_cycle: next_lease_expiry,
            generation: tx.generation(),
            needs_poller: !tx.cached::<Object>()?.is_empty() || !tx.cached::<UnsettledFile>()?.is_empty(),
            config: tx.cached()?,
        };
        if takes_work {
            take_work(tx, me, active, &mut cycle)?;
        }
        Ok(cycle)
    })
}

fn record(tx: &Tx, batch: &ActiveBatch, is_in_doubt: bool) -> Result<Recorded> {
    let stored = tx.peek_claim(batch.claim.id)?;
    let is_undisturbed = stored.is_some_and(|claim| claim.requests == 0) && !is_in_doubt;
    let claim = stored.unwrap_or(batch.claim);
    let mut recorded = Recorded { dispositions: Vec::new(), claim, to_cancel: Vec::new(), is_queue_closed: true };
    // Lanes and retries follow the queue's present settings, which may not be those of the claim's time.
    if let Some(queue) = tx.find_queue_by_id(claim.queue)? {
        if batch.has_results() {
            let slots = if is_undisturbed { Slots::Current } else { Slots::MaybeOutdated };
            recorded.dispositions = settle::settle(tx, &queue, &batch.results, slots)?;
        }
        recorded.is_queue_closed = !queue.is_open(tx.is_shut_down());
    }
    if batch.is_over() && is_in_doubt && stored.is_some() {
        recovery::release(tx, &claim)?;
    } else if batch.is_over() {
        tx.remove_claim(&claim)?;
    } else if claim.requests != batch.claim.requests {
        recorded.to_cancel =
            tx.claimed_slots(&claim)?.iter().filter(|slot| slot.cancel_requested).map(|slot| slot.id).collect();
    }
    Ok(recorded)
}

/// Releases this worker's claims that no thread has. They come from a commit that reported an error and went
/// through all the same, or from a thread that could not be started. Returns when the next lease runs out.
fn release_lost_claims(tx: &Tx, me: &Worker, active: &[ActiveBatch]) -> Result<Timestamp> {
    let in_hand: HashSet<_> = active.iter().map(|batch| batch.claim.id).collect();
    let mut next_expiry = Timestamp::MAX;
    for claim in tx.claims()? {
        match claim.holder {
            Holder::Worker(id) if id == me.id && !in_hand.contains(&claim.id) => recovery::release(tx, &claim)?,
            Holder::Worker(_) => {}
            Holder::Lease(end) => next_expiry = next_expiry.min(end),
        }
    }
    Ok(next_expiry)
}

fn take_work(tx: &Tx, me: &Worker, active: &[ActiveBatch], cycle: &mut Committed) -> Result<()> {
    let Memory { chooser, upkeep, has_given_way, .. } = &mut cycle.memory;
    // Before anything is chosen, or a drain would at once try the message that has just paused its queue.
    for (batch, recorded) in active.iter().zip(&cycle.recorded) {
        for (attempt, disposition) in batch.results.iter().zip(&recorded.dispositions) {
            if matches!(disposition, Disposition::Paused { .. } | Disposition::Deferred { .. }) {
                chooser.note_pause(attempt.message.id());
            }
        }
    }
    let due = Due::read(tx, me)?;
    if tx.address().is_shared_by_hosts() {
        // What arrives or expires goes before a claim, but not twice running, since more may always be arriving.
        // So does the first upkeep, which may end what a reboot interrupted.
        *has_given_way = (due.changes_what_is_ready() || upkeep.has_never_run()) && !*has_given_way;
        cycle.due = Some(due);
        if *has_given_way {
            cycle.next_cycle = tx.now;
            return Ok(());
        }
    } else {
        cycle.tended = upkeep.run(Place::Within(tx), me, due)?;
    }
    let choices = chooser.choose(tx, active)?;
    cycle.claimed = choices.claimed;
    cycle.ahead = choices.ahead;
    cycle.passed_by = choices.warnings;
    cycle.outstanding = choices.outstanding;
    cycle.next_cycle = cycle.next_cycle.min(choices.next_chance);
    Ok(())
}
