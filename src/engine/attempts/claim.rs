//! Chooses the next messages of a queue, and marks them as running under a new claim.
//!
//! Only the heads of lanes are ever in a ready band, so whatever is found there may start. The claim counts
//! the attempt before the handler starts, so that a crash cannot hide one; `transitions::unclaim` takes the count
//! back for a message that turns out never to have started. However large the batch, the store is asked a fixed
//! number of times.

use crate::{
    engine::{environments, expiry, inbox, key_rate, lanes, outages},
    model::{
        Band, Claim, ClaimId, Counts, Delivery, Holder, Identity, Lane, Message, MessageId, Priority, Queue, Result,
        Slot, ThreadPool, Timestamp,
    },
    store::{BandPage, LaneSearch, Tx},
    sys,
};

/// A batch stops growing once its payloads add up to this.
const MAX_BATCH_BYTES: usize = 4 << 20;
/// How many scheduled messages one claim makes ready, so that a million falling due at once do not
/// make one long transaction.
const DUE_AT_ONCE: usize = 1000;
/// A claim gives up once it has found this many heads that have expired or come too soon, for the same reason.
const PASSED_OVER_AT_ONCE: usize = 5000;
/// A smaller batch is over too soon to be worth a commit beside it.
pub const FEWEST_AHEAD: usize = 200;

#[derive(Clone, Copy, Debug)]
pub struct ClaimRequest {
    pub holder: Holder,
    pub max_messages: usize,
    /// The most heads to take. Only `--lane-batch` puts other messages in a batch.
    pub max_lanes: usize,
    /// Whether it may take a message that a crash interrupted.
    pub takes_recovered: bool,
    /// Whether to try the message that a queue is paused on before its pause is over, as a drain does.
    pub ends_pause: bool,
}

impl ClaimRequest {
    pub fn one(holder: Holder) -> Self {
        Self { holder, max_messages: 1, max_lanes: 1, takes_recovered: true, ends_pause: false }
    }
}

pub struct Batch {
    pub claim: Claim,
    /// In the order in which they must start.
    pub deliveries: Vec<Delivery>,
}

/// Returns `None` if nothing in the queue may start now.
pub fn claim(tx: &Tx, queue: &Queue, mut request: ClaimRequest) -> Result<Option<Batch>> {
    if !queue.is_open(tx.is_shut_down()) || rate_limited_until(tx, queue)?.is_some() {
        return Ok(None);
    }
    if matches!(request.holder, Holder::Worker(_)) && is_at_thread_limit(tx, queue, &tx.counts(queue.id)?)? {
        return Ok(None);
    }
    if queue.settings.rate.is_some() {
        request.max_messages = 1;
    }
    make_due_messages_ready(tx, queue)?;
    let state = tx.state(queue.id)?;
    let mut deliveries = match (state.paused_on, state.outage()) {
        (None, Some(outage)) => keep_timely(tx, queue, outages::probe(tx, queue, outage, request.takes_recovered)?)?,
        (Some(id), _) => keep_timely(tx, queue, message_to_end_pause(tx, queue, id, request)?)?,
        (None, None) => with_followers(tx, queue, timely_heads(tx, queue, request)?, request.max_messages)?,
    };
    if deliveries.is_empty() {
        return Ok(None);
    }

    let thread = if matches!(request.holder, Holder::Worker(_)) { tx.free_thread(queue.id)? } else { 0 };
    let claim = Claim { id: ClaimId(sys::random_id()), queue: queue.id, holder: request.holder, requests: 0, thread };
    tx.save_claim(claim)?;
    mark_running(tx, queue, claim.id, &mut deliveries)?;
    if let Some(rate) = queue.settings.rate {
        tx.update_state(queue.id, |state| state.next_start = Some(tx.now + rate.gap()))?;
    }
    Ok(Some(Batch { claim, deliveries }))
}

/// Adds to a claim the batch that its thread is to work on next. There is none unless the queue simply flows, and
/// what comes first in it is a good number of heads of `priority`.
pub fn claim_ahead(
    tx: &Tx,
    queue: &Queue,
    claim: ClaimId,
    priority: Priority,
    request: ClaimRequest,
) -> Result<Vec<Delivery>> {
    make_due_messages_ready(tx, queue)?;
    let (state, counts, band) = (tx.state(queue.id)?, tx.counts(queue.id)?, Band::ready(priority));
    let flows = queue.is_open(tx.is_shut_down()) && state.paused_on.is_none() && state.outage().is_none();
    let comes_first = Band::READY.into_iter().find(|band| counts.of(*band) > 0) == Some(band);
    if !flows || !comes_first || counts.of(band) < FEWEST_AHEAD as i64 {
        return Ok(Vec::new());
    }
    let heads = keep_timely(tx, queue, ready_heads(tx, queue, request)?)?;
    let mut deliveries = with_followers(tx, queue, heads, request.max_messages)?;
    mark_running(tx, queue, claim, &mut deliveries)?;
    Ok(deliveries)
}

fn mark_running(tx: &Tx, queue: &Queue, claim: ClaimId, deliveries: &mut [Delivery]) -> Result<()> {
    environments::attach(tx, queue, deliveries)?;
    for Delivery { message, .. } in deliveries {
        if !may_forget_start(queue, message) {
            tx.require_sync()?;
        }
        let running = Slot {
            band: Band::Running,
            claim: Some(claim),
            attempts: message.slot.attempts.saturating_add(1),
            started_at: Some(tx.now),
            ..message.slot
        };
        tx.move_slot(&message.slot, &running)?;
        message.slot = running;
    }
    Ok(())
}

/// Whether every promise holds if a power cut undoes the claim. That ends the handler too, so the message only runs
/// again as attempt 1. But a rate goes by starts, and one that has started must not expire or be replaced.
fn may_forget_start(queue: &Queue, message: &Message) -> bool {
    let (settings, header) = (&queue.settings, &message.header);
    message.slot.is_unstarted()
        && message.expires_at(queue).is_none()
        && header.dedup.is_none()
        && header.schedule().is_none()
        && settings.rate.is_none()
        && settings.key_rate.is_none()
}

/// When `--rate` next lets a message start, if that is not yet.
pub fn rate_limited_until(tx: &Tx, queue: &Queue) -> Result<Option<Timestamp>> {
    let Some(rate) = queue.settings.rate else { return Ok(None) };
    // A time further off than one gap is from an earlier rate, or from before the clock was set back.
    let latest = tx.now + rate.gap();
    tx.update_state(queue.id, |state| state.next_start = state.next_start.map(|next| next.min(latest)))?;
    Ok(tx.state(queue.id)?.next_start.filter(|next| *next > tx.now))
}

/// Each claim of a worker is one busy thread. This takes no lock.
pub fn is_at_thread_limit(tx: &Tx, queue: &Queue, counts: &Counts) -> Result<bool> {
    if tx.busy_threads(queue.id)? >= queue.settings.threads_for(counts.open()) as usize {
        return Ok(true);
    }
    let pool @ ThreadPool::Sender { agents, .. } = queue.policy().threads else { return Ok(false) };
    let mut shared = 0;
    for (id, busy) in tx.all_busy_threads()? {
        if tx.queue(id)?.policy().threads == pool {
            shared += busy;
        }
    }
    Ok(shared >= agents as usize)
}

fn make_due_messages_ready(tx: &Tx, queue: &Queue) -> Result<()> {
    if tx.counts(queue.id)?.of(Band::Scheduled) > 0 {
        for slot in tx.due_slots(queue.id, DUE_AT_ONCE)? {
            tx.move_slot(&slot, &slot.in_band(slot.head_band(tx.now)))?;
        }
    }
    Ok(())
}

/// The first ready heads that have not expired, and that `--key-rate` lets start.
fn timely_heads(tx: &Tx, queue: &Queue, request: ClaimRequest) -> Result<Vec<Delivery>> {
    let mut passed_over = 0;
    while passed_over < PASSED_OVER_AT_ONCE {
        let heads = ready_heads(tx, queue, request)?;
        let found = heads.len();
        let expired_in =
            heads.first().filter(|head| head.message.has_expired(queue, tx.now)).map(|head| head.message.slot.band);
        let timely = keep_timely(tx, queue, heads)?;
        if found == 0 || !timely.is_empty() {
            return Ok(timely);
        }
        passed_over += found;
        if let Some(band) = expired_in {
            // Many may have expired together, and a small batch would find them one request at a time.
            let next = tx.messages_in(BandPage::first(queue.id, band, passed_over.min(DUE_AT_ONCE)))?;
            let expired: Vec<_> =
                next.iter().take_while(|one| one.has_expired(queue, tx.now)).map(Identity::from).collect();
            passed_over += expired.len();
            expiry::expire(tx, expired)?;
        }
    }
    Ok(Vec::new())
}

/// Cancels the heads that have expired, fails those that were refused, schedules those that come too soon, and returns the others.
fn keep_timely(tx: &Tx, queue: &Queue, mut heads: Vec<Delivery>) -> Result<Vec<Delivery>> {
    let expired = heads.extract_if(.., |head| head.message.has_expired(queue, tx.now));
    expiry::expire(tx, expired.map(|head| Identity::from(&head.message)).collect())?;
    let heads = key_rate::put_off_early(tx, queue, inbox::fail_refused(tx, queue, heads)?)?;
    outages::put_off_notices(tx, queue, heads)
}

/// Heads of the highest priority that has any. A batch never mixes priorities, or a lane's next
/// critical message would wait for the low ones that were claimed with its last.
fn ready_heads(tx: &Tx, queue: &Queue, request: ClaimRequest) -> Result<Vec<Delivery>> {
    let counts = tx.counts(queue.id)?;
    let is_usable = |band: &Band| counts.of(*band) > 0 && (request.takes_recovered || *band != Band::Recovered);
    let Some(band) = Band::READY.into_iter().find(is_usable) else { return Ok(Vec::new()) };
    let limit = if band == Band::Recovered { 1 } else { request.max_messages.min(request.max_lanes).max(1) };
    tx.deliveries_in(BandPage::first(queue.id, band, limit), MAX_BATCH_BYTES)
}

/// A paused queue starts only the message that it is paused on, or one that has since come back in front of that.
fn message_to_end_pause(tx: &Tx, queue: &Queue, paused_on: MessageId, request: ClaimRequest) -> Result<Vec<Delivery>> {
    let mut message = tx.message(paused_on)?;
    if let Some((_, lane)) = lanes::of(tx, queue, &message)? {
        message = tx.message(lane.head)?;
    }
    let may_start = match message.slot.band {
        Band::Scheduled => request.ends_pause && !message.slot.is_parked(),
        Band::Recovered => request.takes_recovered,
        band => Band::READY.contains(&band),
    };
    if may_start { tx.deliveries_of(&[message.slot], MAX_BATCH_BYTES) } else { Ok(Vec::new()) }
}

/// Adds what `--lane-batch` allows of each head's lane, up to `max_messages` in all.
fn with_followers(tx: &Tx, queue: &Queue, mut heads: Vec<Delivery>, max_messages: usize) -> Result<Vec<Delivery>> {
    if queue.settings.lane_batch() == 1 || queue.settings.key_rate.is_some() {
        return Ok(heads);
    }
    let bytes_left = MAX_BATCH_BYTES.saturating_sub(heads.iter().map(|head| head.payload.len()).sum());
    let searches = share_out(tx, queue, &heads, max_messages.saturating_sub(heads.len()))?;
    let mut slots = Vec::new();
    for waiting in tx.lane_members(queue.id, &searches)? {
        // A lane's part of the batch ends before a message that could not start at once, or that must run alone.
        let can_follow = |slot: &Slot| slot.head_band(tx.now) == Band::ready(slot.priority);
        slots.extend(waiting.into_iter().take_while(can_follow));
    }
    // Id order keeps each lane's order, and spreads its members out between those of others.
    slots.sort_unstable_by_key(|slot| slot.id);
    let mut followers = tx.deliveries_of(&slots, bytes_left)?;
    let will_not_run = |one: &Delivery| {
        one.message.has_expired(queue, tx.now) || one.message.header.refusal().is_some() || one.is_damaged()
    };
    if let Some(first) = followers.iter().position(will_not_run) {
        followers.truncate(first);
    }
    for Delivery { message, .. } in &followers {
        if let Some((key, lane)) = lanes::of(tx, queue, message)? {
            tx.set_lane(queue.id, key, Some(Lane { followers: lane.followers + 1, floor: message.id(), ..lane }))?;
        }
    }
    heads.extend(followers);
    Ok(heads)
}

/// Shares the room that is left in a batch evenly between the lanes of its heads.
fn share_out<'a>(tx: &Tx, queue: &Queue, heads: &'a [Delivery], mut room: usize) -> Result<Vec<LaneSearch<'a>>> {
    let keys: Vec<_> = heads.iter().filter_map(|head| head.message.lane_key(queue)).collect();
    tx.prefetch_lanes(queue.id, &keys)?;
    let per_lane = queue.settings.lane_batch() as usize - 1;
    let mut searches = Vec::new();
    for (index, Delivery { message, .. }) in heads.iter().enumerate() {
        let Some((key, lane)) = lanes::of(tx, queue, message)? else { continue };
        // Followers that an earlier batch has yet to give back come before any message that waits.
        if lane.followers > 0 || message.slot.crashes.is_some() {
            continue;
        }
        let limit = room.div_ceil(heads.len() - index).min(per_lane).min(lane.waiting().max(0) as usize);
        if limit > 0 {
            searches.push(LaneSearch { key, band: Band::Waiting, after: lane.floor, limit });
            room -= limit;
        }
    }
    Ok(searches)
}
