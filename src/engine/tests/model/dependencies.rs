//! What waits for what. Nothing is counted or remembered: each answer follows from the messages' states.

use super::{Entry, Model};
use crate::model::{After, ErrorKind, MessageId, State};

impl Model {
    /// The messages that are named, and the members of the package, as far as they still exist.
    fn prerequisites(&self, after: &After) -> Vec<MessageId> {
        self.ids_where(|id, entry| {
            after.ids.contains(&id) || (after.package.is_some() && after.package == entry.package)
        })
    }

    /// The unfinished prerequisites that keep a message from starting.
    pub(super) fn blockers(&self, entry: &Entry) -> Vec<MessageId> {
        if entry.let_go || entry.after.is_empty() {
            return Vec::new();
        }
        self.prerequisites(&entry.after).into_iter().filter(|id| !self.messages[id].is_finished()).collect()
    }

    /// Why a new message cannot wait for these, if it cannot.
    pub fn refusal(&self, after: &After) -> Option<ErrorKind> {
        let has_members = |number| self.messages.values().any(|entry| entry.package == Some(number));
        if !after.ids.iter().all(|id| self.messages.contains_key(id)) || !after.package.is_none_or(has_members) {
            return Some(ErrorKind::NotFound);
        }
        let has_cancelled = self.prerequisites(after).iter().any(|id| self.state(*id) == State::Cancelled)
            || after.package.is_some_and(|number| self.incomplete_packages.contains(&number));
        (has_cancelled && !after.always).then_some(ErrorKind::Conflict)
    }

    pub(super) fn cancel_dependents(&mut self, withdrawn: MessageId) {
        let cascade = self.ids_where(|_, entry| {
            !entry.after.always && !entry.after.is_empty() && self.prerequisites(&entry.after).contains(&withdrawn)
        });
        for id in cascade {
            self.finish(id, State::Cancelled);
        }
    }

    /// Lets each `--always` message go whose turn it is, if nothing that it waits for can move.
    pub fn release_stuck(&mut self, queue: usize) {
        let stuck = self.ids_where(|id, entry| {
            let is_candidate = entry.queue == queue && entry.after.always && entry.settled.is_none();
            is_candidate && self.ahead_of(id).is_none() && !self.can_any_move(self.blockers(entry))
        });
        for id in stuck {
            self.entry(id).let_go = true;
        }
    }

    /// Whether one of these, or anything that they wait for, is running or can still run.
    fn can_any_move(&self, mut ids: Vec<MessageId>) -> bool {
        let mut seen = Vec::new();
        while let Some(id) = ids.pop() {
            let entry = &self.messages[&id];
            if entry.settled == Some(State::Running) {
                return true;
            }
            if entry.settled.is_some() || seen.contains(&id) {
                continue;
            }
            seen.push(id);
            let (ahead, blockers) = (self.ahead_of(id), self.blockers(entry));
            let is_halted = self.paused_on[entry.queue].is_some_and(|on| self.state(on) == State::Failed);
            if !is_halted && ahead.is_none() && (blockers.is_empty() || entry.after.always) {
                return true;
            }
            ids.extend(ahead.into_iter().chain(blockers));
        }
        false
    }
}
