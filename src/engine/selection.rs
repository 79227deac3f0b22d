//! Picks queues by name, glob and filter.

use std::sync::Arc;

use crate::{
    intake::queues,
    model::{Pair, Provider, Queue, Result, Status, text},
    store::Tx,
};

/// Which queues a command is about. Every part that is given must hold.
#[derive(Clone, Debug, Default)]
pub struct Selection {
    /// Names and globs. Empty is every queue.
    pub patterns: Vec<String>,
    pub statuses: Vec<Status>,
    pub provider: Option<Provider>,
    pub attributes: Vec<Pair>,
}

impl Selection {
    pub fn named(patterns: &[String]) -> Self {
        Self { patterns: patterns.to_vec(), ..Self::default() }
    }

    /// Those that `stop` or `start` acts on. Unless they are named, a stop spares the notices and a
    /// start passes inactive queues by.
    pub fn switchable(&self, tx: &Tx, stopping: bool) -> Result<Vec<Arc<Queue>>> {
        let is_spared = |queue: &Queue| if stopping { queue.is_notices() } else { !queue.settings.is_active() };
        let mut queues = self.queues(tx)?;
        queues.retain(|queue| self.patterns.contains(&queue.name) || !is_spared(queue));
        Ok(queues)
    }

    /// In list order. A name that is no queue's is an error, unless that queue appears on first use.
    pub fn queues(&self, tx: &Tx) -> Result<Vec<Arc<Queue>>> {
        let mut queues = Vec::new();
        for name in self.patterns.iter().filter(|pattern| !text::is_glob(pattern)) {
            queues.extend(if queues::built_in(name).is_some() {
                tx.find_queue(name)?
            } else {
                Some(tx.queue_named(name)?)
            });
        }
        if self.patterns.len() != 1 || text::is_glob(&self.patterns[0]) {
            queues = tx.queues()?;
        }
        queues.retain(|queue| {
            (self.patterns.is_empty() || self.patterns.iter().any(|pattern| text::matches(pattern, &queue.name)))
                && (self.provider.is_none() || queue.settings.provider == self.provider)
                && self.attributes.iter().all(|pair| queue.settings.attributes().contains(pair))
        });
        if self.statuses.is_empty() {
            return Ok(queues);
        }
        let (survey, mut matching) = (super::survey::Survey::take(tx)?, Vec::new());
        for queue in queues {
            if self.statuses.contains(&survey.vitals(tx, &queue)?.status(&queue)) {
                matching.push(queue);
            }
        }
        Ok(matching)
    }
}
