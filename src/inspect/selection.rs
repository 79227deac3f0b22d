//! Picks queues by name, glob and filter.

use std::sync::Arc;

use super::survey::Survey;
use crate::{
    intake::queues,
    model::{
        ConfigEntry, Error, Filter, LITERAL_PREFIX, Pair, Provider, Queue, Result, Series, Status, ThreadStatus,
        Timestamp, text,
    },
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
    pub thread_statuses: Vec<ThreadStatus>,
    pub active: Option<bool>,
    pub created_by: Option<String>,
    pub created_since: Option<Timestamp>,
    pub created_until: Option<Timestamp>,
    pub modified_by: Option<String>,
    /// Part of the name or the description, in any letter case.
    pub text: Option<String>,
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
        let is_spared = |queue: &Queue| if stopping { queue.is_in_background() } else { !queue.settings.is_active() };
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
        if let Some(text) = &self.text {
            queues = mentioning(tx, queues, text)?;
        }
        if self.statuses.is_empty() && self.thread_statuses.is_empty() {
            return Ok(queues);
        }
        let survey = Survey::take(tx)?;
        let mut matching = Vec::new();
        for queue in queues {
            let activity = survey.activity(tx, &queue)?;
            let has_status = self.statuses.is_empty() || self.statuses.contains(&activity.status(&queue));
            let has_thread_status =
                self.thread_statuses.is_empty() || self.thread_statuses.contains(&activity.thread_status(&queue));
            if has_status && has_thread_status {
                matching.push(queue);
            }
        }
        Ok(matching)
    }

    /// The queues that a list shows.
    pub fn listed_queues(&self, tx: &Tx) -> Result<Vec<Arc<Queue>>> {
        let mut queues = self.queues(tx)?;
        queues.retain(|queue| queue.is_listed() || !self.patterns.is_empty());
        Ok(queues)
    }

    /// The queues that a wait or a check is about.
    pub fn attended_queues(&self, tx: &Tx) -> Result<Vec<Arc<Queue>>> {
        let mut queues = self.queues(tx)?;
        queues.retain(|queue| queue.is_attended_by(&self.patterns));
        Ok(queues)
    }

    /// A glob that matches none of `queues` is most likely mistyped, and would pass any wait or check.
    pub fn refuse_idle_globs(&self, queues: &[Arc<Queue>]) -> Result<()> {
        let mut globs = self.patterns.iter().filter(|pattern| text::is_glob(pattern));
        match globs.find(|glob| !queues.iter().any(|queue| text::matches(glob, &queue.name))) {
            Some(glob) => {
                Err(Error::not_found(format!("no queue matches '{glob}'"))
                    .hint("see their names with `qlane queue list`"))
            }
            None => Ok(()),
        }
    }

    fn admits(&self, queue: &Queue) -> bool {
        (self.patterns.is_empty() || self.patterns.iter().any(|pattern| text::matches(pattern, &queue.name)))
            && (self.provider.is_none() || queue.settings.provider == self.provider)
            && self.attributes.iter().all(|pair| queue.settings.attributes().contains(pair))
            && self.active.is_none_or(|active| queue.settings.is_active() == active)
            && self.created_by.as_ref().is_none_or(|user| queue.created.by == *user)
            && self.created_since.is_none_or(|since| queue.created.on >= since)
            && self.created_until.is_none_or(|until| queue.created.on < until)
            && self.modified_by.as_ref().is_none_or(|user| queue.modified.by == *user)
    }
}

/// Narrows a filter that names no queue to those that a list shows.
pub fn without_unlisted(tx: &Tx, mut filter: Filter) -> Result<Filter> {
    if filter.queues.is_none() && !tx.list::<Series>()?.is_empty() {
        filter.queues = Some(Selection::default().listed_queues(tx)?.iter().map(|queue| queue.id).collect());
    }
    Ok(filter)
}

/// Keeps the queues that have the text in their name, or in the description that is shown of them.
fn mentioning(tx: &Tx, mut queues: Vec<Arc<Queue>>, text: &str) -> Result<Vec<Arc<Queue>>> {
    let config = tx.cached::<ConfigEntry>()?;
    let text = text.to_lowercase();
    let has_text = |words: &String| words.to_lowercase().contains(&text);
    queues.retain(|queue| {
        let key = queue.settings.description_key.as_ref().map(|key| format!("{LITERAL_PREFIX}{key}"));
        let literal = config.iter().find(|entry| Some(&entry.key) == key.as_ref());
        let description = literal.map(|entry| &entry.value).or(queue.settings.description.as_ref());
        has_text(&queue.name) || description.is_some_and(has_text)
    });
    Ok(queues)
}
