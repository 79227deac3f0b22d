//! Finds out that a destination is away, and that it is back. Meanwhile only probes are sent to it, one at a time.

use super::incidents;
use crate::{
    model::{
        Availability, Band, Delivery, Handler, Message, MessageId, Notice, OnError, OnOutage, Outage, Outcome, Queue,
        Result, SIGNS_OF_OUTAGE, Slot, Span, Timestamp, Verdict, secret,
    },
    store::{BandPage, Tx},
};

/// What the destination's state means for a failed attempt.
#[derive(Clone, Copy, Debug)]
pub enum Blame {
    /// The failure counts. Without `may_be_final`, it is too soon to tell that the message is at fault.
    Message { time_lost: Span, may_be_final: bool },
    /// It is part of an outage, and costs the message nothing.
    Destination { next_probe: Timestamp },
}

fn target_of(notice: &[u8]) -> String {
    let target = serde_json::from_slice::<Notice>(notice).and_then(|notice| serde_json::to_string(&notice.target));
    secret::fingerprint(&target.unwrap_or_default())
}

/// Takes in an attempt that has succeeded or failed. A queue with `--on-error pause` has its own way to wait.
pub fn note(tx: &Tx, queue: &Queue, message: &Message, outcome: &Outcome) -> Result<Blame> {
    let usual = Blame::Message { time_lost: Span::ZERO, may_be_final: true };
    if queue.on_outage() == OnOutage::Fail || queue.settings.on_error() == OnError::Pause {
        return Ok(usual);
    }
    let mut destinations = tx.state(queue.id)?.destinations;
    if destinations.is_empty() && outcome.sign.is_none() {
        return Ok(usual);
    }
    let name = if queue.handler() == Handler::Notices { target_of(&tx.payload(message.id())?) } else { String::new() };
    let mut destination = destinations.remove(&name).unwrap_or_default();
    let was_away = destination.outage.is_some();
    let blame = judge(&mut destination, queue, &message.slot, outcome, tx.now);
    if let Some(outage) = destination.outage.as_ref().filter(|_| !was_away) {
        incidents::outage_began(tx, queue, message, &outage.error)?;
    }
    if destination != Availability::default() {
        destinations.insert(name, destination);
    }
    tx.update_state(queue.id, |state| state.destinations = destinations)?;
    Ok(blame)
}

fn judge(destination: &mut Availability, queue: &Queue, slot: &Slot, outcome: &Outcome, now: Timestamp) -> Blame {
    // What was under way when the outage began says nothing about its end.
    let is_news =
        destination.outage.as_ref().is_none_or(|outage| slot.started_at > Some(outage.since) || now < outage.since);
    let (error, is_answer) = match &outcome.verdict {
        Verdict::Failed { error, .. } => (error.as_str(), destination.outage.is_none()),
        // Only a destination that is there can refuse a message for its content.
        Verdict::Rejected { error } => (error.as_str(), true),
        _ => ("", true),
    };
    // A sign is held against a message only if it has failed before, and another has just had an answer.
    let may_be_final = outcome.sign.is_none() || (destination.signs == 0 && slot.failures > 0);
    let asked = outcome.sign.and_then(|sign| sign.asked);
    if outcome.sign.is_some() {
        destination.signs = destination.signs.saturating_add(1);
    } else if is_answer && is_news {
        destination.note_answer(now);
    }
    let outage = match &mut destination.outage {
        None if destination.signs < SIGNS_OF_OUTAGE && asked.is_none() => {
            return Blame::Message { time_lost: destination.time_lost, may_be_final };
        }
        None => destination.outage.insert(Outage { since: now, ..Outage::default() }),
        Some(outage) => {
            outage.probes = outage.probes.saturating_add(is_news.into());
            outage
        }
    };
    let asked_until = asked.filter(|wait| *wait > Span::ZERO).map(|wait| now + wait);
    if is_news {
        outage.next_probe = asked_until.unwrap_or(now + Outage::wait(&queue.settings, outage.probes));
        (outage.error, outage.last_probe) = (error.to_owned(), slot.id);
    } else {
        outage.next_probe = outage.next_probe.max(asked_until.unwrap_or(now));
    }
    Blame::Destination { next_probe: outage.next_probe }
}

/// The one message that may start during a queue's outage, if it is time for a probe.
pub fn probe(tx: &Tx, queue: &Queue, outage: &Outage, takes_recovered: bool) -> Result<Vec<Delivery>> {
    let counts = tx.counts(queue.id)?;
    if !outage.is_probe_due(tx.now) || counts.running() > 0 {
        return Ok(Vec::new());
    }
    let is_usable = |band: &Band| counts.of(*band) > 0 && (takes_recovered || *band != Band::Recovered);
    for after in [outage.last_probe, MessageId::ZERO] {
        let mut heads = Vec::new();
        for band in Band::READY.into_iter().filter(is_usable) {
            heads.extend(tx.slots_in(BandPage { queue: queue.id, band, after, limit: 1 })?);
        }
        if let Some(next) = heads.into_iter().min_by_key(|slot| slot.id) {
            return tx.deliveries_of(&[next], usize::MAX);
        }
    }
    Ok(Vec::new())
}

/// Schedules the notices whose targets are away, apart from a probe for each, and returns the others.
pub fn put_off_notices(tx: &Tx, queue: &Queue, heads: Vec<Delivery>) -> Result<Vec<Delivery>> {
    if queue.handler() != Handler::Notices || tx.state(queue.id)?.any_outage().is_none() {
        return Ok(heads);
    }
    let mut destinations = tx.state(queue.id)?.destinations;
    let mut timely = Vec::new();
    for head in heads {
        match destinations.get_mut(&target_of(&head.payload)).and_then(|target| target.outage.as_mut()) {
            Some(outage) if outage.is_probe_due(tx.now) => {
                outage.next_probe = tx.now + Outage::wait(&queue.settings, outage.probes);
                timely.push(head);
            }
            Some(outage) => {
                let slot = head.message.slot;
                tx.move_slot(&slot, &Slot { due: Some(outage.next_probe), band: Band::Scheduled, ..slot })?;
            }
            None => timely.push(head),
        }
    }
    tx.update_state(queue.id, |state| state.destinations = destinations)?;
    Ok(timely)
}

/// Call this when a queue's settings have changed, which may have been the cure.
pub fn reconsider(tx: &Tx, queue: &Queue) -> Result<()> {
    let waits = queue.on_outage() == OnOutage::Wait && queue.settings.on_error() != OnError::Pause;
    tx.update_state(queue.id, |state| {
        state.destinations.retain(|_, _| waits);
        state.destinations.values_mut().flat_map(|one| &mut one.outage).for_each(|outage| outage.next_probe = tx.now);
    })
}
