//! Saves round trips by asking early for what a worker's cycles ask each time.
//!
//! A write remembers which of these queries it asked, and the next one asks them along with something else. That is
//! only a guess: an answer is dropped as soon as it could be out of date, and a query without one is sent by itself.
//! A busy cycle then takes three trips: one to lock, one to record results and look for work, and one to claim and commit.

use std::collections::BTreeMap;

use tokio_postgres::Row;

use super::request::Request;
use crate::{
    model::{Band, MessageId, QueueId},
    store::backend::{BandPage, Changes, Move, Scope},
};

/// Bounds what a wrong guess costs.
const MAX_QUESTIONS: usize = 24;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Query {
    Claims,
    InboxRows { limit: usize },
    Expiries { limit: usize },
    AnyOpenEdge,
    CountsOf(QueueId),
    StateOf(QueueId),
    Running { queue: QueueId, first: MessageId, last: MessageId },
    CountsIn(Band, Band),
    ScheduledQueues,
    Page { page: BandPage, bytes: usize },
}

impl Query {
    pub fn request(self) -> Request {
        match self {
            Self::Claims => request!("SELECT id, queue, worker, expires, cancels, thread FROM claims"),
            Self::InboxRows { limit } => {
                request!("SELECT count(*) FROM (SELECT FROM inbox ORDER BY id LIMIT $1) first", limit)
            }
            Self::Expiries { limit } => {
                request!("SELECT at, message FROM expiries ORDER BY at, message LIMIT $1", limit)
            }
            Self::AnyOpenEdge => request!("SELECT FROM edges WHERE open LIMIT 1"),
            Self::CountsOf(queue) => request!(query!("summaries/counts_of_queue"), queue),
            Self::StateOf(queue) => request!("SELECT paused_on, body FROM states WHERE queue = $1", queue),
            Self::Running { queue, first, last } => request!(query!("slots/running"), queue, first, last),
            Self::CountsIn(first, last) => {
                request!("SELECT queue, band, n FROM counts WHERE band BETWEEN $1 AND $2 AND n <> 0", first, last)
            }
            Self::ScheduledQueues => request!(query!("summaries/scheduled_queues")),
            Self::Page { page: BandPage { queue, band, after, limit }, bytes } => {
                request!(with_contents!("slots/in_band", "$5"), queue, band, after, limit, bytes)
            }
        }
    }

    /// Whether it looks at all queues for work, which a cycle does only after it has recorded its results.
    fn is_survey(self) -> bool {
        matches!(self, Self::CountsIn(..) | Self::ScheduledQueues)
    }

    fn is_worth_asking_under(self, locked: &Scope) -> bool {
        match (self, locked) {
            (Self::CountsOf(queue) | Self::StateOf(queue) | Self::Running { queue, .. }, Scope::Queues(queues)) => {
                queues.contains(&queue)
            }
            (Self::Page { .. }, _) => false,
            _ => !self.is_survey(),
        }
    }

    fn is_affected_by(self, changes: &Changes) -> bool {
        match self {
            Self::Claims => !changes.saved_claims.is_empty() || !changes.removed_claims.is_empty(),
            Self::InboxRows { .. } => false,
            Self::Expiries { .. } => !changes.added_expiries.is_empty() || !changes.removed_expiries.is_empty(),
            Self::AnyOpenEdge => !changes.edges.is_empty(),
            Self::CountsOf(_) => !changes.counts.is_empty(),
            Self::StateOf(_) => !changes.states.is_empty(),
            Self::Running { .. } | Self::CountsIn(..) | Self::ScheduledQueues | Self::Page { .. } => true,
        }
    }
}

#[derive(Default)]
pub struct ReadAhead {
    expected: Vec<Query>,
    /// What the next write is expected to ask.
    next: Vec<Query>,
    /// Each is given out once.
    answers: Vec<(Query, Vec<Row>)>,
    /// The queues in which this write has ended attempts, and so probably claims more.
    settled: Vec<QueueId>,
}

impl ReadAhead {
    /// Starts a write, and returns what to ask as soon as it has its locks.
    pub fn begin(&mut self, locked: &Scope) -> Vec<Query> {
        self.answers.clear();
        self.settled.clear();
        self.expected = std::mem::take(&mut self.next);
        self.expected.iter().copied().filter(|query| query.is_worth_asking_under(locked)).collect()
    }

    pub fn answer(&mut self, query: Query) -> Option<Vec<Row>> {
        // A batch is settled only once.
        if !matches!(query, Query::Running { .. }) {
            self.expect_next(query);
        }
        let place = self.answers.iter().position(|(answered, _)| *answered == query)?;
        Some(self.answers.swap_remove(place).1)
    }

    fn expect_next(&mut self, query: Query) {
        if !self.next.contains(&query) && self.next.len() < MAX_QUESTIONS {
            self.next.push(query);
        }
    }

    /// What to ask along with a query that has no answer yet.
    pub fn companions_of(&self, query: Query) -> Vec<Query> {
        let is_wanted_with_survey = |other: &Query| match other {
            Query::Page { page, .. } => Band::READY.contains(&page.band) && self.settled.contains(&page.queue),
            _ => other.is_survey(),
        };
        match query {
            // A claim in a queue that was locked late needs all three.
            Query::CountsOf(queue) if self.answers.is_empty() => vec![Query::StateOf(queue), Query::Claims],
            _ if query.is_survey() => {
                let unasked = self.expected.iter().copied().filter(|other| !self.next.contains(other));
                unasked.filter(is_wanted_with_survey).collect()
            }
            _ => Vec::new(),
        }
    }

    pub fn keep(&mut self, queries: Vec<Query>, answers: Vec<Vec<Row>>) {
        self.answers.retain(|(query, _)| !queries.contains(query));
        self.answers.extend(queries.into_iter().zip(answers));
    }

    pub fn note(&mut self, changes: &Changes) {
        self.answers.retain(|(query, _)| !query.is_affected_by(changes));
        let mut batches = BTreeMap::new();
        for Move { from, to } in &changes.moved {
            if *from == Band::Running && !self.settled.contains(&to.queue) {
                self.settled.push(to.queue);
            }
            if to.band == Band::Running {
                let (first, last) = batches.entry((to.queue, to.claim)).or_insert((to.id, to.id));
                (*first, *last) = (to.id.min(*first), to.id.max(*last));
            }
        }
        for ((queue, _), (first, last)) in batches {
            self.expect_next(Query::Running { queue, first, last });
        }
    }

    /// After a change that is not among [`Changes`], or a new lock, before which others may have changed anything.
    pub fn drop_answers(&mut self) {
        self.answers.clear();
    }
}
