//! The queues that a worker could claim from, and the threads that it has for them.

use std::sync::Arc;

use super::isolation::Isolation;
use crate::{
    model::{Band, Counts, Queue, Result, Slot, ThreadPool},
    store::Tx,
};

/// A queue that has something to start now.
pub struct Candidate {
    pub queue: Arc<Queue>,
    pub counts: Counts,
    pub is_paused: bool,
    /// The next of its messages that a crash has interrupted.
    pub recovered: Option<Slot>,
}

impl Candidate {
    pub fn refresh_recovered(&mut self, tx: &Tx) -> Result<()> {
        if self.counts.of(Band::Recovered) > 0 {
            self.counts = tx.counts(self.queue.id)?;
            self.recovered = tx.first_slot(self.queue.id, Band::Recovered)?;
        }
        Ok(())
    }

    pub fn isolation(&self) -> Isolation {
        self.recovered.map_or(Isolation::None, |slot| Isolation::needed_by(&slot, &self.queue))
    }

    /// A recovered message goes first in its queue, unless it must wait for isolation or a more urgent one is ready.
    pub fn takes_recovered(&self, capacity: &Capacity) -> bool {
        let Some(slot) = self.recovered else {
            return capacity.for_suspects || self.queue.policy().threads == ThreadPool::Reserved;
        };
        let own_band = Band::ready(slot.priority);
        let is_more_urgent = |band: Band| band > Band::Recovered && band < own_band;
        match self.isolation() {
            Isolation::FromAll => capacity.for_suspects,
            Isolation::FromSuspects if !capacity.for_suspects => false,
            _ => self.is_paused || !self.counts.occupied().any(is_more_urgent),
        }
    }
}

/// The threads that are free, and what they may take.
pub struct Capacity {
    pub threads: usize,
    /// The thread of [`ThreadPool::Reserved`] is free.
    pub has_reserved: bool,
    /// No message that needs isolation is running.
    pub for_suspects: bool,
}

impl Capacity {
    pub fn fits(&self, queue: &Queue) -> bool {
        match queue.policy().threads {
            ThreadPool::Worker => self.threads > 0,
            ThreadPool::Own | ThreadPool::Sender { .. } => true,
            ThreadPool::Reserved => self.has_reserved,
        }
    }

    pub fn occupy(&mut self, queue: &Queue, isolation: Isolation) {
        match queue.policy().threads {
            ThreadPool::Worker => self.threads = self.threads.saturating_sub(1),
            ThreadPool::Own | ThreadPool::Sender { .. } => {}
            ThreadPool::Reserved => self.has_reserved = false,
        }
        if isolation != Isolation::None {
            self.for_suspects = false;
        }
        if isolation == Isolation::FromAll {
            self.threads = 0;
        }
    }
}
