//! Remembers which alerts cover which queue. A worker evaluates them every second, and matching every glob
//! against every name each time would keep it busy.

use std::{collections::HashMap, sync::Arc};

use super::overdue::Lapses;
use crate::{
    model::{Alert, Load, Queue, QueueId, Span, Subject},
    store::Tx,
};

#[derive(Clone, Default)]
pub struct Coverage {
    /// The generation of the definitions that this holds for.
    generation: i64,
    queues: HashMap<QueueId, Arc<Covering>>,
    pub(super) lapses: Lapses,
}

/// The alerts that measure one queue by itself, and the lowest of each of their thresholds.
pub struct Covering {
    /// Indexes into the list of all alerts.
    pub alerts: Vec<usize>,
    pending: Option<u32>,
    errors: Option<u32>,
    oldest: Option<Span>,
}

impl Coverage {
    /// `alerts` is the list of all alerts.
    pub(super) fn of(&mut self, tx: &Tx, alerts: &[Alert], queue: &Queue) -> &Covering {
        if self.generation != tx.generation() {
            (self.generation, self.queues) = (tx.generation(), HashMap::new());
        }
        self.queues.entry(queue.id).or_insert_with(|| Arc::new(Covering::find(alerts, queue)))
    }
}

impl Covering {
    fn find(all: &[Alert], queue: &Queue) -> Self {
        let covers = |alert: &Alert| matches!(alert.subject, Subject::Queue(_)) && alert.subject.covers(queue);
        let alerts: Vec<_> = (0..all.len()).filter(|index| covers(&all[*index])).collect();
        let covering = || alerts.iter().map(|index| &all[*index]);
        Self {
            pending: covering().filter_map(|alert| alert.pending).min(),
            errors: covering().filter_map(|alert| alert.errors).min(),
            oldest: covering().filter_map(|alert| alert.oldest).min(),
            alerts,
        }
    }

    pub fn measures_age(&self) -> bool {
        self.oldest.is_some()
    }

    pub fn is_any_breached(&self, load: Load) -> bool {
        !load.breaches(self.pending, self.errors, self.oldest).is_empty()
    }
}
