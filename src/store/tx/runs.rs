//! The records of schedules' runs, and the changes to their steps that those do not show yet.

use std::{
    cell::{Cell, RefCell},
    collections::BTreeMap,
};

use super::Tx;
use crate::model::{
    Filter, Message, MessageId, QueueId, Result, Run, RunChange, State, StepCounts, SupersededSteps, is_default,
};

/// Takes the changes, and writes them to the runs' records.
pub type Recorder = fn(&Tx) -> Result<()>;

#[derive(Default)]
pub(super) struct PendingRuns {
    changes: RefCell<BTreeMap<MessageId, RunChange>>,
    recorder: Cell<Option<Recorder>>,
}

impl Tx<'_> {
    /// `None` once its record has been pruned, or its schedule deleted.
    pub fn find_run(&self, number: MessageId) -> Result<Option<Run>> {
        self.find(&number.to_string())
    }

    /// The same, for a number that may be absent.
    pub fn run_at(&self, number: Option<MessageId>) -> Result<Option<Run>> {
        number.map_or(Ok(None), |number| self.find_run(number))
    }

    pub fn is_superseded(&self, message: &Message) -> Result<bool> {
        Ok(self.run_at(message.run_number())?.is_some_and(|run| run.is_superseded()))
    }

    pub fn superseded(&self, queue: QueueId) -> Result<StepCounts> {
        Ok(self.find::<SupersededSteps>(&queue.to_string())?.map(|steps| steps.counts).unwrap_or_default())
    }

    pub fn set_superseded(&self, queue: QueueId, counts: StepCounts) -> Result<()> {
        if is_default(&counts) {
            self.remove::<SupersededSteps>(&queue.to_string())
        } else {
            self.save(&SupersededSteps { queue, counts })
        }
    }

    /// Up to `limit` of a run's failed steps, in id order.
    pub fn failed_steps(&self, run: &Run, limit: usize) -> Result<Vec<Message>> {
        let mut steps = Vec::new();
        for (queue, counts) in run.unfinished.iter().filter(|(_, counts)| counts.failed > 0) {
            let enough = steps.len() + limit.min(counts.failed as usize);
            let filter = Filter::of_run(run.id, &[State::Failed]).in_queue(*queue);
            let mut search = self.search(&filter, MessageId::ZERO)?;
            while let Some(step) =
                search.next_candidate()?.filter(|step| steps.len() < enough && step.id() <= run.last_step)
            {
                if search.matches(&step)? {
                    steps.push(step);
                }
            }
        }
        steps.sort_unstable_by_key(Message::id);
        steps.truncate(limit);
        Ok(steps)
    }

    pub fn change_run(&self, number: MessageId, change: impl FnOnce(&mut RunChange)) {
        change(self.runs.changes.borrow_mut().entry(number).or_default());
    }

    pub fn take_run_change(&self) -> Option<(MessageId, RunChange)> {
        self.runs.changes.borrow_mut().pop_first()
    }

    /// Has whatever changes are left recorded just before the commit.
    pub fn record_runs_with(&self, recorder: Recorder) {
        self.runs.recorder.set(Some(recorder));
    }

    pub(super) fn record_runs(&self) -> Result<()> {
        self.runs.recorder.get().map_or(Ok(()), |record| record(self))
    }
}
