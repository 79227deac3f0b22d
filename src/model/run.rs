//! A run: the message that a schedule fired, the commands that this submitted, and theirs. All are its steps.

use std::{collections::BTreeMap, fmt, str::FromStr};

use serde::{Deserialize, Serialize};

use super::{Document, MessageId, QueueId, Slot, State, Timestamp, choice::choice, is_default};

/// A mail has the output of at most this many steps that did not fail, and of as many that did.
pub const MAILED_STEPS: usize = 50;

choice!(RunState { Running = "running", Done = "done", Failed = "failed", Cancelled = "cancelled" });

/// What a step carries of its run.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ScheduleMark {
    /// The schedule's name.
    pub name: String,
    /// `None` in the first step, whose id is the run's number.
    #[serde(default, skip_serializing_if = "is_default")]
    pub run: Option<MessageId>,
    /// The step that submitted it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub parent: Option<MessageId>,
}

/// How a step tells the `submit` commands that it runs which run they add to.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Parent {
    /// The store's uid, since a script may also submit to another.
    pub store: String,
    pub run: MessageId,
    pub step: MessageId,
}

impl Parent {
    pub const VARIABLE: &str = "QLANE_PARENT";
}

impl fmt::Display for Parent {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}:{}:{}", self.run, self.step, self.store)
    }
}

impl FromStr for Parent {
    type Err = std::num::ParseIntError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let mut parts = text.splitn(3, ':');
        let mut next = || parts.next().unwrap_or_default();
        Ok(Self { run: next().parse()?, step: next().parse()?, store: next().to_owned() })
    }
}

/// A number of unfinished steps.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct StepCounts {
    /// Pending or running.
    pub open: i64,
    pub failed: i64,
}

impl StepCounts {
    pub fn of_one(state: State) -> Self {
        Self { open: (state.is_pending() || state == State::Running).into(), failed: (state == State::Failed).into() }
    }

    pub fn add(&mut self, other: Self) {
        self.open = self.open.saturating_add(other.open);
        self.failed = self.failed.saturating_add(other.failed);
    }

    pub fn subtract(&mut self, other: Self) {
        self.open = self.open.saturating_sub(other.open);
        self.failed = self.failed.saturating_sub(other.failed);
    }
}

/// The unfinished steps of superseded runs in one queue. It is kept only while there are any.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct SupersededSteps {
    pub queue: QueueId,
    pub counts: StepCounts,
}

impl Document for SupersededSteps {
    const KIND: &str = "superseded-steps";
    const IS_DEFINITION: bool = false;

    fn name(&self) -> String {
        self.queue.to_string()
    }
}

/// Whether a failed run still needs a person.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Relevance {
    #[default]
    Current,
    /// A later run has succeeded. Its steps can still be retried, and gates, checks and alerts pass them by.
    Superseded,
    /// After that, its unfinished steps were removed. The record no longer changes.
    Retired { failed: i64 },
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Run {
    pub id: MessageId,
    pub schedule: String,
    /// The queue of its first step, whose `--keep` also holds for this record.
    pub queue: QueueId,
    /// Only a command's failure is superseded. A failed payload waits for a person, like any other.
    pub is_command: bool,
    /// As of its own last change. What others do to the messages that it waits for is found by a search.
    pub state: RunState,
    /// When it was fired, until its first step has had an attempt.
    pub started_at: Timestamp,
    pub finished_at: Option<Timestamp>,
    pub steps: i64,
    /// The steps that were cancelled or deleted unfinished, and for which no copy stands.
    pub cancelled: i64,
    /// For each queue that has any.
    pub unfinished: BTreeMap<QueueId, StepCounts>,
    pub last_step: MessageId,
    /// It had ended, and a person set it going again.
    pub was_resumed: bool,
    pub relevance: Relevance,
    pub is_mailed: bool,
    /// The steps with output that has yet to be mailed, and the number of further ones.
    pub printed: Vec<MessageId>,
    pub more_printed: i64,
    /// A schedule's runs make a list, so that nothing reads those of other schedules.
    pub previous: Option<MessageId>,
    pub next: Option<MessageId>,
}

impl Document for Run {
    const KIND: &str = "run";
    const IS_DEFINITION: bool = false;

    fn name(&self) -> String {
        self.id.to_string()
    }
}

impl Run {
    pub fn is_going(&self) -> bool {
        self.state == RunState::Running
    }

    pub fn is_superseded(&self) -> bool {
        self.relevance == Relevance::Superseded
    }

    pub fn open(&self) -> i64 {
        self.unfinished.values().map(|counts| counts.open).sum()
    }

    pub fn failed(&self) -> i64 {
        match self.relevance {
            Relevance::Retired { failed } => failed,
            Relevance::Current | Relevance::Superseded => self.unfinished.values().map(|counts| counts.failed).sum(),
        }
    }

    /// Its state once no step can run. An open step is then stuck behind a failure.
    pub fn outcome(&self) -> RunState {
        if self.failed() + self.open() > 0 || matches!(self.relevance, Relevance::Retired { .. }) {
            RunState::Failed
        } else if self.cancelled > 0 {
            RunState::Cancelled
        } else {
            RunState::Done
        }
    }

    /// Takes in everything but what follows for its state.
    pub fn apply(&mut self, change: &RunChange) {
        for (queue, counts) in &change.unfinished {
            self.unfinished.entry(*queue).or_default().add(*counts);
        }
        self.unfinished.retain(|_, counts| !is_default(counts));
        self.steps = self.steps.saturating_add(change.added);
        self.cancelled = self.cancelled.saturating_add(change.cancelled).max(0);
        self.last_step = self.last_step.max(change.last_step);
        self.started_at = change.started_at.unwrap_or(self.started_at);
        for id in &change.printed {
            if !self.is_mailed || self.printed.contains(id) {
                continue;
            }
            if self.printed.len() < MAILED_STEPS {
                self.printed.push(*id);
            } else {
                self.more_printed = self.more_printed.saturating_add(1);
            }
        }
    }
}

/// What one transaction has done to a run's steps. The record is then written once, however many they are.
#[derive(Debug, Default)]
pub struct RunChange {
    pub unfinished: BTreeMap<QueueId, StepCounts>,
    pub added: i64,
    pub cancelled: i64,
    pub last_step: MessageId,
    pub started_at: Option<Timestamp>,
    /// When the latest of the steps ended.
    pub ended_at: Option<Timestamp>,
    pub printed: Vec<MessageId>,
    /// Whether it may have left no step that can run, and whether it may have given the run one.
    pub may_end: bool,
    pub may_resume: bool,
}

impl RunChange {
    pub fn add_step(&mut self, slot: &Slot) {
        self.unfinished.entry(slot.queue).or_default().open += 1;
        self.added += 1;
        self.last_step = self.last_step.max(slot.id);
        self.may_resume = true;
    }

    /// `from` is an unfinished step as it was. One that is deleted counts as cancelled.
    pub fn move_step(&mut self, from: &Slot, to: State) {
        let counts = self.unfinished.entry(from.queue).or_default();
        counts.subtract(StepCounts::of_one(from.stored_state()));
        counts.add(StepCounts::of_one(to));
        self.cancelled += i64::from(to == State::Cancelled);
        self.may_end |= !to.is_pending();
        self.may_resume |= !from.band.is_pending();
    }
}
