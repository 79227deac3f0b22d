//! Chooses the next messages of a queue and marks them as running.

use super::lanes;
use crate::{
    model::{Band, Claim, Counts, Delivery, Holder, Lane, OnError, Queue, Result, Slot, Timestamp},
    store::Tx,
    sys,
};

/// A batch stops growing once its payloads add up to this.
const MAX_BATCH_BYTES: usize = 4 << 20;
/// How many scheduled messages one claim makes ready, so that a million falling due at once do not
/// make one long transaction.
const DUE_AT_ONCE: usize = 1000;

#[derive(Clone, Copy, Debug)]
pub struct Want {
    pub holder: Holder,
    pub messages: usize,
    pub lanes: usize,
    /// Whether a message that a crash interrupted will do.
    pub recovered: bool,
    /// Try a paused queue's message before its sleep is over.
    pub impatient: bool,
}

impl Want {
    pub fn one(holder: Holder) -> Self {
        Self { holder, messages: 1, lanes: 1, recovered: true, impatient: false }
    }
}

pub struct Batch {
    pub claim: Claim,
    /// In the order in which they must start.
    pub deliveries: Vec<Delivery>,
}

/// When `--rate` next lets a message start, if that is not yet.
pub fn rate_wait(tx: &Tx, queue: &Queue) -> Result<Option<Timestamp>> {
    let Some(rate) = queue.settings.rate else { return Ok(None) };
    // A time further off than one gap is from an earlier rate, or from before the clock was set back.
    let latest = tx.now + rate.gap();
    tx.with_state(queue.id, |state| {
        state.next_start = state.next_start.map(|next| next.min(latest));
        state.next_start.filter(|next| *next > tx.now)
    })
}

pub fn claim(tx: &Tx, queue: &Queue, mut want: Want) -> Result<Option<Batch>> {
    let settings = &queue.settings;
    let mut counts = tx.counts(queue.id)?;
    if !queue.is_open(tx.is_shut_down()) || rate_wait(tx, queue)?.is_some() {
        return Ok(None);
    }
    if matches!(want.holder, Holder::Worker(_)) && !has_free_thread(tx, queue, &counts)? {
        return Ok(None);
    }
    if counts.of(Band::Scheduled) > 0 {
        for slot in tx.due_slots(queue.id, DUE_AT_ONCE)? {
            tx.move_slot(&slot, &Slot { band: slot.head_band(tx.now), ..slot })?;
        }
        counts = tx.counts(queue.id)?;
    }
    if settings.rate.is_some() {
        want.messages = 1;
    }
    let heads = match tx.state(queue.id)?.paused_on {
        Some(id) => paused_head(tx, queue, id, want)?.into_iter().collect(),
        None => ready_heads(tx, queue, &counts, want)?,
    };
    if heads.is_empty() {
        return Ok(None);
    }
    let claim = Claim { id: sys::random_id(), queue: queue.id, holder: want.holder, cancels: 0 };
    tx.save_claim(&claim)?;
    if let Some(rate) = settings.rate {
        tx.with_state(queue.id, |state| state.next_start = Some(tx.now + rate.gap()))?;
    }
    let mut deliveries = with_followers(tx, queue, heads, want.messages)?;
    for Delivery { message, .. } in &mut deliveries {
        let was = message.slot;
        let (attempts, started_at) = (was.attempts.saturating_add(1), Some(tx.now));
        message.slot = Slot { band: Band::Running, claim: Some(claim.id), attempts, started_at, ..was };
        tx.move_slot(&was, &message.slot)?;
    }
    Ok(Some(Batch { claim, deliveries }))
}

/// Within the queue's own limit, and within the agents that it shares with its sender's other subscribers.
fn has_free_thread(tx: &Tx, queue: &Queue, counts: &Counts) -> Result<bool> {
    let agents = queue.settings.sender.as_ref().and_then(|sender| sender.agents);
    let (mut own, mut shared) = (0, 0);
    for claim in tx.claims()?.iter().filter(|claim| matches!(claim.holder, Holder::Worker(_))) {
        own += u32::from(claim.queue == queue.id);
        shared += u32::from(agents.is_some() && tx.queue(claim.queue)?.service() == queue.service());
    }
    Ok(own < queue.settings.threads_for(counts.open()) && agents.is_none_or(|agents| shared < agents))
}

/// Heads of the highest priority that has any. A batch never mixes priorities, or a lane's next
/// critical message would wait for the low ones claimed with its last.
fn ready_heads(tx: &Tx, queue: &Queue, counts: &Counts, want: Want) -> Result<Vec<Delivery>> {
    let usable = |band: &Band| counts.of(*band) > 0 && (want.recovered || *band != Band::Recovered);
    let Some(band) = Band::READY.into_iter().find(usable) else { return Ok(Vec::new()) };
    let limit = if band == Band::Recovered { 1 } else { want.messages.min(want.lanes) };
    let (mut heads, mut bytes) = (Vec::new(), 0);
    tx.each_delivery(queue.id, band, 0, |head| {
        bytes += head.payload.len();
        heads.push(head);
        heads.len() < limit && bytes < MAX_BATCH_BYTES
    })?;
    Ok(heads)
}

/// The message that a queue is paused on, or whatever has since come back in front of it.
fn paused_head(tx: &Tx, queue: &Queue, id: i64, want: Want) -> Result<Option<Delivery>> {
    let mut message = tx.message(id)?;
    if let Some((_, lane)) = lanes::of(tx, queue, &message)? {
        message = tx.message(lane.head)?;
    }
    let startable = match message.slot.band {
        Band::Scheduled => want.impatient,
        Band::Recovered => want.recovered,
        band => Band::READY.contains(&band),
    };
    startable.then(|| tx.delivery(message.slot)).transpose()
}

/// Adds what `--lane-batch` allows of each head's lane, sharing the batch's room between them.
fn with_followers(tx: &Tx, queue: &Queue, heads: Vec<Delivery>, limit: usize) -> Result<Vec<Delivery>> {
    let per_lane = queue.settings.lane_batch() as usize - 1;
    if per_lane == 0 || queue.settings.on_error() == OnError::Pause && tx.state(queue.id)?.paused_on.is_some() {
        return Ok(heads);
    }
    let mut room = limit.saturating_sub(heads.len());
    let mut bytes: usize = heads.iter().map(|head| head.payload.len()).sum();
    let mut followers = Vec::new();
    for (index, head) in heads.iter().enumerate().filter(|(_, head)| head.message.slot.crashes.is_none()) {
        // Members that an earlier batch has yet to hand back come before any that wait.
        let Some((key, mut lane)) = lanes::of(tx, queue, &head.message)?.filter(|(_, lane)| lane.ahead == 0) else {
            continue;
        };
        let share = (room.div_ceil(heads.len() - index).min(per_lane) as i64).min(lane.waiting());
        if share == 0 || bytes >= MAX_BATCH_BYTES {
            continue;
        }
        tx.each_waiting(queue.id, key, lane.floor, |follower| {
            let slot = follower.message.slot;
            if slot.is_refused() || slot.head_band(tx.now) <= Band::Recovered {
                return false;
            }
            lane = Lane { ahead: lane.ahead + 1, floor: slot.id, ..lane };
            (bytes, room) = (bytes + follower.payload.len(), room - 1);
            followers.push(follower);
            lane.ahead < share && bytes < MAX_BATCH_BYTES
        })?;
        tx.set_lane(queue.id, key, Some(lane))?;
    }
    // Id order keeps each lane's order, and spreads its members out between those of others.
    followers.sort_by_key(|follower| follower.message.id());
    Ok(heads.into_iter().chain(followers).collect())
}
