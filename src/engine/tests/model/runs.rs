//! How a schedule's run stands, from the states of its steps alone.

use super::Model;
use crate::model::{MessageId, RunState, State};

impl Model {
    /// Its state, the number of its steps, and the number of failed ones.
    pub fn run(&self, number: MessageId) -> (RunState, i64, i64) {
        let kept = self.ids_where(|_, entry| entry.run == Some(number));
        let deleted = self.deleted_steps.iter().filter(|(run, _)| *run == number).map(|(_, state)| *state);
        let states: Vec<_> = kept.iter().map(|id| self.state(*id)).chain(deleted).collect();
        let state = if kept.iter().any(|id| !self.messages[id].is_finished() && !self.is_held_by_failure(*id)) {
            RunState::Running
        } else if states.iter().any(|state| !state.is_finished()) {
            RunState::Failed
        } else if states.contains(&State::Cancelled) {
            RunState::Cancelled
        } else {
            RunState::Done
        };
        (state, states.len() as i64, states.iter().filter(|state| **state == State::Failed).count() as i64)
    }

    /// Whether a message has failed, or cannot run until a person deals with one that has.
    fn is_held_by_failure(&self, id: MessageId) -> bool {
        let (mut ids, mut seen) = (vec![id], Vec::new());
        while let Some(id) = ids.pop() {
            let entry = &self.messages[&id];
            let is_halted = self.paused_on[entry.queue].is_some_and(|on| self.state(on) == State::Failed);
            match entry.settled {
                Some(State::Failed) => return true,
                None if is_halted => return true,
                None if !seen.contains(&id) => {
                    seen.push(id);
                    ids.extend(self.ahead_of(id));
                    ids.extend(self.blockers(entry).into_iter().filter(|_| !entry.after.always));
                }
                _ => {}
            }
        }
        false
    }
}
