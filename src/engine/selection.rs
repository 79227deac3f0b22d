//! Picks queues by name, glob and filter.

use std::sync::Arc;

use super::survey::Survey;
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

    pub fn one(name: &str) -> Self {
        Self::named(&[name.to_owned()])
    }

    /// The queues that `stop` or `start` acts on. Unless they are named, a stop spares the queue of notices, and
    /// a start passes inactive queues by.
    pub fn switchable(&self, tx: &Tx, stopping: bool) -> Result<Vec<Arc<Queue>>> {
        let is_spared = |queue: &Queue| if stopping { queue.is_notices() } else { !queue.settings.is_active() };
        let mut queues = self.queues(tx)?;
        queues.retain(|queue| self.patterns.contains(&queue.name) || !is_spared(queue));
        Ok(queues)
    }

    /// In list order. A name that is no queue's is an error, unless that queue appears on first use.
    pub fn queues(&self, tx: &Tx) -> Result<Vec<Arc<Queue>>> {
        for name in self.patterns.iter().filter(|name| !text::is_glob(name) && queues::built_in(name).is_none()) {
            tx.queue_named(name)?;
        }
        let mut queues = match self.patterns.as_slice() {
            [name] if !text::is_glob(name) => Vec::from_iter(tx.find_queue(name)?),
            _ => tx.queues()?,
        };
        queues.retain(|queue| self.admits(queue));
        if self.statuses.is_empty() {
            return Ok(queues);
        }
        let survey = Survey::take(tx)?;
        let mut matching = Vec::new();
        for queue in queues {
            if self.statuses.contains(&survey.activity(tx, &queue)?.status(&queue)) {
                matching.push(queue);
            }
        }
        Ok(matching)
    }

    /// The queues that a wait or a check is about.
    pub fn attended_queues(&self, tx: &Tx) -> Result<Vec<Arc<Queue>>> {
        let mut queues = self.queues(tx)?;
        queues.retain(|queue| queue.is_attended_by(&self.patterns));
        Ok(queues)
    }

    fn admits(&self, queue: &Queue) -> bool {
        (self.patterns.is_empty() || self.patterns.iter().any(|pattern| text::matches(pattern, &queue.name)))
            && (self.provider.is_none() || queue.settings.provider == self.provider)
            && self.attributes.iter().all(|pair| queue.settings.attributes().contains(pair))
    }
}
