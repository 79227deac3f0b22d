//! Keeps retries and pauses from waiting out the time by which the clock was set back.
//!
//! The store notes when a retry was last scheduled. If that lies in the future, the clock has been set back, and
//! each retry that was scheduled in that future begins its wait again from now.

use serde::{Deserialize, Serialize};

use crate::{
    engine::transitions,
    model::{Band, Document, MessageId, Result, Slot, Span, Timestamp},
    store::{BandPage, Scope, Store, Tx},
};

/// A smaller step is not worth a search, and the mark is written no more often than this.
const TOLERANCE: Span = Span::seconds(2);
const PAGE: usize = 1000;

#[derive(Clone, Serialize, Deserialize)]
struct RetryMark {
    at: Timestamp,
}

const NAME: &str = "latest";

impl Document for RetryMark {
    const KIND: &str = "retry-mark";
    const IS_DEFINITION: bool = false;

    fn name(&self) -> String {
        NAME.to_owned()
    }
}

/// Call this in a transaction that schedules a retry.
pub fn note_retry(tx: &Tx) -> Result<()> {
    let is_current = tx.find::<RetryMark>(NAME)?.is_some_and(|mark| tx.now <= mark.at + TOLERANCE);
    if is_current { Ok(()) } else { tx.save(&RetryMark { at: tx.now }) }
}

pub fn was_set_back(tx: &Tx) -> Result<bool> {
    Ok(tx.find::<RetryMark>(NAME)?.is_some_and(|mark| mark.at > tx.now + TOLERANCE))
}

/// Returns whether the clock had been set back.
pub fn bring_retries_forward(store: &Store) -> Result<bool> {
    if !store.read(was_set_back)? {
        return Ok(false);
    }
    for queue in store.read(|tx| tx.counts_in(Band::Scheduled..=Band::Scheduled))?.into_keys() {
        let mut after = Some(MessageId::ZERO);
        while let Some(start) = after {
            let page = BandPage { queue, band: Band::Scheduled, after: start, limit: PAGE };
            after = store.write(Scope::queue(queue), |tx| restart_waits(tx, page))?;
            store.yield_to_writers();
        }
    }
    store.write(Scope::All, |tx| {
        tx.save(&RetryMark { at: tx.now })?;
        // Workers plan again when the generation changes.
        tx.advance_generation()
    })?;
    Ok(true)
}

/// Returns the last id of the page, if there may be more.
fn restart_waits(tx: &Tx, page: BandPage) -> Result<Option<MessageId>> {
    let slots = tx.slots_in(page)?;
    for slot in slots.iter().filter(|slot| slot.awaits_retry() && !slot.is_parked()) {
        let Some(failed_at) = tx.end_of_attempt(slot, slot.attempts)?.map(|attempt| attempt.at) else { continue };
        if let Some(due) = slot.due
            && failed_at > tx.now
        {
            let first_failure = slot.first_failure.map(|first| first.min(tx.now));
            let next = Slot { due: Some(tx.now + due.since(failed_at)), first_failure, ..*slot };
            transitions::make_pending(tx, &*tx.queue(slot.queue)?, &tx.message_of(*slot)?, next)?;
        }
    }
    Ok(slots.get(page.limit - 1).map(|slot| slot.id))
}
