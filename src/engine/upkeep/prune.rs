//! Deletes finished messages that are older than their queue's `--keep`, a bounded batch at a time.
//! One that an unfinished message has waited for stays, so that its handler can read the result.
//! So does one whose output `--print` has yet to read, or that has yet to be mailed.

use std::collections::{BTreeMap, btree_map::Entry};

use super::{pins::Pinned, retire};
use crate::{
    engine::removals::Removals,
    model::{Band, Identity, Message, MessageId, Owner, QueueId, Result, Series, Span, Timestamp},
    store::{BandPage, Scope, Store, Tx},
};

/// More than a worker's transaction can finish, so that pruning keeps up with any drain.
pub const PRUNED_AT_ONCE: usize = 2500;

/// One pass over a queue's done messages, and then over its cancelled ones.
#[derive(Clone, Copy, Debug)]
pub struct Sweep {
    pub queue: QueueId,
    /// The band that it is in and the last id that it saw there, until the pass is over.
    position: Option<(Band, MessageId)>,
    /// The earliest time at which another pass could find anything to delete.
    pub next_due: Timestamp,
    /// How many messages it has passed that were due, and are kept for their dependents or readers.
    pub spared: i64,
}

fn expiry(message: &Message, keep: Span, now: Timestamp) -> Timestamp {
    let kept_until = message.slot.finished_at.unwrap_or(now) + keep;
    let dedup_until = message.header.extra.as_ref().and_then(|extra| extra.dedup_until);
    kept_until.max(dedup_until.unwrap_or_default())
}

/// For each run that has been looked up, the steps whose output has yet to be mailed.
#[derive(Default)]
struct Unmailed(BTreeMap<MessageId, Vec<MessageId>>);

impl Unmailed {
    fn contains(&mut self, tx: &Tx, message: &Message) -> Result<bool> {
        let Some(number) = message.run_number() else { return Ok(false) };
        let steps = match self.0.entry(number) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(new) => new.insert(tx.find_run(number)?.map(|run| run.printed).unwrap_or_default()),
        };
        Ok(steps.contains(&message.id()))
    }
}

impl Sweep {
    pub fn new(queue: QueueId) -> Self {
        Self { queue, position: Some((Band::Done, MessageId::ZERO)), next_due: Timestamp::MAX, spared: 0 }
    }

    pub fn is_over(&self) -> bool {
        self.position.is_none()
    }

    /// Looks at up to about `limit` messages, and returns the sweep as it is after that.
    pub fn step(mut self, tx: &Tx, limit: usize) -> Result<Self> {
        let Some(queue) = tx.find_queue_by_id(self.queue)? else { return Ok(Self { position: None, ..self }) };
        let keep = queue.settings.keep();
        if self.position == Some((Band::Done, MessageId::ZERO)) {
            self.next_due = self.next_due.min(retire::sweep(tx, &queue)?);
        }
        let series = if queue.owner == Some(Owner::Each) { tx.find::<Series>(&queue.name)? } else { None };
        // Most passes find nothing, so each band is begun with a single row.
        let mut page_size = 1;
        let mut seen = 0;
        let mut removals = Removals::default();
        let mut pinned = Pinned::default();
        let mut unmailed = Unmailed::default();
        while let Some((band, after)) = self.position
            && seen < limit
        {
            let page = tx.messages_in(BandPage { queue: queue.id, band, after, limit: page_size })?;
            let mut band_has_more = page.len() == page_size;
            let awaited =
                tx.awaited(&Identity::as_prerequisites(&page.iter().map(Identity::from).collect::<Vec<_>>()))?;
            let is_awaited = |prerequisite| awaited.binary_search(&prerequisite).is_ok();
            for message in page {
                if band == Band::Done && series.as_ref().is_some_and(|series| message.id() > series.after) {
                    band_has_more = false;
                    break;
                }
                // Ids follow the order of arrival, and nothing finishes before it arrives. So from the first
                // message that arrived too recently, none is due. One from the future says nothing about the
                // rest: the clock was wrong when it arrived.
                let earliest_expiry = message.header.enqueued_at + keep;
                if earliest_expiry > tx.now && message.header.enqueued_at <= tx.now {
                    self.next_due = self.next_due.min(earliest_expiry);
                    band_has_more = false;
                    break;
                }
                seen += 1;
                self.position = Some((band, message.id()));
                match expiry(&message, keep, tx.now) {
                    later if later > tx.now => self.next_due = self.next_due.min(later),
                    _ if Identity::from(&message).prerequisites().any(is_awaited)
                        || pinned.contains(tx, message.id())?
                        || unmailed.contains(tx, &message)? =>
                    {
                        self.spared += 1;
                        self.next_due = tx.now;
                    }
                    _ => {
                        removals.add(&message);
                        tx.remove_message(message)?;
                    }
                }
            }
            if band_has_more {
                page_size = limit;
            } else {
                page_size = 1;
                self.position = if band == Band::Done { Some((Band::Cancelled, MessageId::ZERO)) } else { None };
            }
        }
        removals.record(tx)?;
        // Whatever finishes from now on is due no sooner than this.
        self.next_due = self.next_due.min(tx.now + keep);
        Ok(self)
    }
}

/// Deletes everything that is past its `--keep`.
pub fn prune_all(store: &Store) -> Result<()> {
    for queue in store.read(|tx| tx.queues())? {
        let mut sweep = Sweep::new(queue.id);
        while !sweep.is_over() {
            sweep = store.write(Scope::queue(queue.id), |tx| sweep.step(tx, PRUNED_AT_ONCE))?;
            store.yield_to_writers();
        }
    }
    Ok(())
}
