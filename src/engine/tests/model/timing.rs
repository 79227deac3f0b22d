//! Debounce, expiry, deferral and key rates.

use super::{Entry, Model};
use crate::model::{MessageId, Priority, Span, State, Timestamp};

pub const QUIET: Span = Span::seconds(6);
pub const LONGEST_WAIT: Span = Span::seconds(9);
pub const KEY_GAP: Span = Span::seconds(4);
/// How soon a message that was claimed at its expiry is looked at again.
const LOOK_AGAIN: Span = Span::seconds(5);

impl Entry {
    fn is_unstarted(&self) -> bool {
        self.settled.is_none() && self.attempts == 0 && !self.was_deferred
    }

    fn has_expired(&self, now: Timestamp) -> bool {
        self.is_unstarted() && self.expires_at.is_some_and(|end| end <= now)
    }
}

impl Model {
    /// Starts a message's life anew. Its own `--expires` goes before its queue's.
    pub fn set_expiry(&mut self, id: MessageId, own: Option<Span>) {
        let end = own.or(self.rules.expires).map(|life| self.now + life);
        self.entry(id).expires_at = end;
        self.entry(id).expiry_checks.extend(end);
    }

    /// The message whose content a debounced request replaces.
    pub fn replaceable(&self, queue: usize, dedup: u8) -> Option<MessageId> {
        let has_key = |entry: &Entry| entry.queue == queue && entry.dedup == Some(dedup);
        self.ids_where(|_, entry| has_key(entry) && entry.is_unstarted() && !entry.has_expired(self.now)).pop()
    }

    pub fn debounce(&mut self, id: MessageId, priority: Priority, payload: Vec<u8>, is_bounded: bool) {
        let (now, entry) = (self.now, self.entry(id));
        (entry.priority, entry.payload, entry.due) = (priority, payload, now + QUIET);
        if is_bounded {
            entry.due = entry.due.min(entry.enqueued_at + LONGEST_WAIT);
        }
        self.set_expiry(id, None);
    }

    pub fn expire_due(&mut self) {
        let (now, mut expired) = (self.now, Vec::new());
        for id in self.ids_where(|_, entry| entry.expiry_checks.iter().any(|at| *at <= now)) {
            let entry = self.entry(id);
            entry.expiry_checks.retain(|at| *at > now);
            if entry.has_expired(now) {
                expired.push(id);
            } else if entry.settled == Some(State::Running) && entry.attempts == 1 {
                entry.expiry_checks.push(now + LOOK_AGAIN);
            }
        }
        for id in expired {
            self.finish(id, State::Cancelled);
        }
    }

    /// Returns whether the message's state allows it.
    pub fn ask_to_defer(&mut self, id: MessageId, wait: Span) -> bool {
        let is_running = self.state(id) == State::Running;
        if is_running {
            self.entry(id).defer_asked = Some(wait);
        }
        is_running
    }

    pub(super) fn defer(&mut self, id: MessageId, wait: Span) {
        let (now, entry) = (self.now, self.entry(id));
        (entry.crashes, entry.due, entry.was_deferred) = (None, now + wait, true);
        self.unclaim(id);
    }

    pub(super) fn note_start(&mut self, id: MessageId, at: Timestamp) {
        let entry = &self.messages[&id];
        if self.rules.has_key_rate
            && let Some(lane) = entry.lane
        {
            // The extra millisecond makes up for times being cut to whole ones.
            self.next_starts.insert((entry.queue, lane), at + KEY_GAP + Span(1));
        }
    }

    /// What a claim gets. On the way it cancels what has expired, and puts off what comes too soon in its lane.
    pub fn timely_batch(&mut self, queue: usize, size: usize) -> Vec<MessageId> {
        loop {
            let (batch, mut timely) = (self.next_batch(queue, size), Vec::new());
            for &id in &batch {
                let entry = &self.messages[&id];
                let next_start = entry.lane.and_then(|lane| self.next_starts.get(&(queue, lane)).copied());
                if entry.has_expired(self.now) {
                    self.finish(id, State::Cancelled);
                } else if let Some(due) = next_start.filter(|due| *due > self.now) {
                    self.entry(id).due = due;
                } else {
                    timely.push(id);
                }
            }
            if batch.is_empty() || !timely.is_empty() {
                return timely;
            }
        }
    }
}
