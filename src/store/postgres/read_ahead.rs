//! Saves round trips by asking early for what a worker's cycles ask each time.
//!
//! A write remembers which of these questions it asked, and the next one asks them along with something else. That is
//! only a guess: an answer is dropped as soon as it could be out of date, and a question without one is sent by itself.

use tokio_postgres::Row;

use super::request::Request;
use crate::{
    model::{Band, QueueId},
    store::backend::{Changes, Scope},
};

/// Bounds what a wrong guess costs.
const MAX_QUESTIONS: usize = 24;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Question {
    Claims,
    InboxRows { limit: usize },
    Expiries { limit: usize },
    CountsOf(QueueId),
    StateOf(QueueId),
    CountsIn(Band, Band),
    ScheduledQueues,
}

impl Question {
    pub fn request(self) -> Request {
        match self {
            Self::Claims => request!("SELECT id, queue, worker, expires, cancels, thread FROM claims"),
            Self::InboxRows { limit } => {
                request!("SELECT count(*) FROM (SELECT FROM inbox ORDER BY id LIMIT $1) first", limit)
            }
            Self::Expiries { limit } => {
                request!("SELECT at, message FROM expiries ORDER BY at, message LIMIT $1", limit)
            }
            Self::CountsOf(queue) => request!(query!("summaries/counts_of_queue"), queue),
            Self::StateOf(queue) => request!("SELECT paused_on, body FROM states WHERE queue = $1", queue),
            Self::CountsIn(first, last) => {
                request!("SELECT queue, band, n FROM counts WHERE band BETWEEN $1 AND $2 AND n <> 0", first, last)
            }
            Self::ScheduledQueues => request!(query!("summaries/scheduled_queues")),
        }
    }

    /// Whether it looks at all queues for work, which a cycle does only after it has recorded its results.
    fn is_survey(self) -> bool {
        matches!(self, Self::CountsIn(..) | Self::ScheduledQueues)
    }

    fn is_worth_asking_under(self, locked: &Scope) -> bool {
        match (self, locked) {
            (Self::CountsOf(queue) | Self::StateOf(queue), Scope::Queues(queues)) => queues.contains(&queue),
            _ => !self.is_survey(),
        }
    }

    fn is_affected_by(self, changes: &Changes) -> bool {
        match self {
            Self::Claims => !changes.saved_claims.is_empty() || !changes.removed_claims.is_empty(),
            Self::InboxRows { .. } => false,
            Self::Expiries { .. } => !changes.added_expiries.is_empty() || !changes.removed_expiries.is_empty(),
            Self::CountsOf(_) => !changes.counts.is_empty(),
            Self::StateOf(_) => !changes.states.is_empty(),
            Self::CountsIn(..) | Self::ScheduledQueues => true,
        }
    }
}

#[derive(Default)]
pub struct ReadAhead {
    expected: Vec<Question>,
    asked: Vec<Question>,
    /// Each is given out once.
    answers: Vec<(Question, Vec<Row>)>,
}

impl ReadAhead {
    /// Starts a write, and returns what to ask as soon as it has its locks.
    pub fn begin(&mut self, locked: &Scope) -> Vec<Question> {
        self.answers.clear();
        self.expected = std::mem::take(&mut self.asked);
        self.expected.iter().copied().filter(|question| question.is_worth_asking_under(locked)).collect()
    }

    pub fn answer(&mut self, question: Question) -> Option<Vec<Row>> {
        if !self.asked.contains(&question) && self.asked.len() < MAX_QUESTIONS {
            self.asked.push(question);
        }
        let place = self.answers.iter().position(|(answered, _)| *answered == question)?;
        Some(self.answers.swap_remove(place).1)
    }

    /// What to ask along with a question that has no answer yet.
    pub fn companions_of(&self, question: Question) -> Vec<Question> {
        let is_companion = |other: &Question| question.is_survey() && other.is_survey() && !self.asked.contains(other);
        self.expected.iter().copied().filter(is_companion).collect()
    }

    pub fn keep(&mut self, questions: Vec<Question>, answers: Vec<Vec<Row>>) {
        self.answers.retain(|(question, _)| !questions.contains(question));
        self.answers.extend(questions.into_iter().zip(answers));
    }

    pub fn note(&mut self, changes: &Changes) {
        self.answers.retain(|(question, _)| !question.is_affected_by(changes));
    }

    /// After a change that is not among [`Changes`], or a new lock, before which others may have changed anything.
    pub fn drop_answers(&mut self) {
        self.answers.clear();
    }
}
