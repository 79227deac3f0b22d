//! Tells a drain that has to wait from one that waits for something which a damaged store will never deliver.

use crate::{
    model::{Band, Error, ErrorKind, Holder, Queue, Result, Worker},
    store::{BandPage, Store, Tx},
};

/// The number of idle ticks before the first look. Each later one comes after twice as many, so that a long
/// and proper wait costs little.
const FIRST_LOOK: u64 = 2;
/// How many of a queue's running messages are looked at. The others' turn comes as these finish.
const RUNNING_SAMPLE: usize = 100;

#[derive(Default)]
pub struct HangCheck {
    idle_ticks: u64,
}

impl HangCheck {
    /// To be called at regular intervals. Fails only if the store is damaged.
    pub fn tick(&mut self, store: &Store, is_idle: bool) -> Result<()> {
        self.idle_ticks = if is_idle { self.idle_ticks + 1 } else { 0 };
        if self.idle_ticks < FIRST_LOOK || !self.idle_ticks.is_power_of_two() {
            return Ok(());
        }
        store.read(check_awaited).or_else(Error::ignore_unless_damage)
    }
}

/// A drain goes by the counts, so each must stand for a message that can start or that somebody will finish.
fn check_awaited(tx: &Tx) -> Result<()> {
    for (id, counts) in tx.counts_in(Band::FIRST..=Band::Running)? {
        let queue = tx.queue(id)?;
        // A claim reads the counts by queue, which in a damaged table need not give the same.
        let by_queue = tx.counts(id)?;
        let is_wrong = |band: Band| counts.of(band) < 0 || counts.of(band) != by_queue.of(band);
        if Band::ALL.into_iter().filter(|band| *band <= Band::Running).any(is_wrong) {
            return Err(damaged(&queue, "has counts that contradict each other"));
        }
        for band in counts.occupied() {
            let exists = match band {
                Band::Scheduled => tx.next_due(id)?.is_some(),
                _ => !tx.messages_in(BandPage::first(id, band, 1))?.is_empty(),
            };
            if !exists {
                return Err(damaged(&queue, "counts messages that it does not have"));
            }
        }
        if counts.running() > 0 {
            check_running(tx, &queue)?;
        }
        if let Some(paused_on) = tx.state(id)?.paused_on {
            let slot = tx.message(paused_on)?.slot;
            if slot.queue != id || matches!(slot.band, Band::Done | Band::Cancelled) {
                return Err(damaged(&queue, "is paused on a message that it will never run"));
            }
        }
    }
    for claim in tx.claims()? {
        if let Holder::Worker(id) = claim.holder
            && tx.find::<Worker>(&id.to_string())?.is_none_or(|worker| worker.id != id)
        {
            return Err(damaged(&*tx.queue(claim.queue)?, "is claimed by a worker that is not on record"));
        }
    }
    Ok(())
}

fn check_running(tx: &Tx, queue: &Queue) -> Result<()> {
    let claims = tx.claims()?;
    for slot in tx.slots_in(BandPage::first(queue.id, Band::Running, RUNNING_SAMPLE))? {
        if !claims.iter().any(|claim| Some(claim.id) == slot.claim && claim.queue == queue.id) {
            return Err(damaged(queue, "has a running message that nobody holds"));
        }
    }
    Ok(())
}

fn damaged(queue: &Queue, what: &str) -> Error {
    Error::new(ErrorKind::Damaged, format!("the database is damaged: queue '{}' {what}", queue.name))
        .hint("run `qlane db check --repair`")
}
