//! What a queue should do, written as plainly as possible: a list of messages, searched afresh for
//! every question.

use std::collections::BTreeMap;

use crate::model::{MessageId, OnError, Order, Priority, Span, State, Timestamp, Verdict};

pub const RETRY_INTERVAL: Span = Span::seconds(10);
const PAUSE: Span = Span::seconds(5);

#[derive(Clone, Copy, Debug)]
pub struct Rules {
    pub order: Order,
    pub on_error: OnError,
    pub max_attempts: u32,
    pub max_threads: u32,
}

#[derive(Clone, Debug, Default)]
pub struct Entry {
    pub lane: Option<u8>,
    pub priority: Priority,
    pub due: Timestamp,
    /// `None` while it is pending, when its state follows from its lane and the time.
    pub settled: Option<State>,
    pub attempts: u32,
    pub failures: u32,
    pub crashes: Option<u32>,
    pub cancel_asked: bool,
    /// When its lease ends, while a script has it.
    pub lease_end: Option<Timestamp>,
    /// How often a script has taken it.
    pub leases: usize,
}

pub struct Model {
    pub rules: Rules,
    pub now: Timestamp,
    pub messages: BTreeMap<MessageId, Entry>,
    pub paused_on: Option<MessageId>,
}

impl Model {
    pub fn add(&mut self, id: MessageId, key: Option<u8>, priority: Priority, delay: Span) {
        let lane = match self.rules.order {
            Order::Key => key,
            Order::Strict => Some(0),
            Order::None => None,
        };
        self.messages.insert(id, Entry { lane, priority, due: self.now + delay, ..Entry::default() });
    }

    pub fn holds(&self, entry: &Entry) -> bool {
        entry.settled == Some(State::Failed) && entry.lane.is_some() && self.rules.on_error != OnError::Continue
    }

    /// A lane's running message, or else the first that is pending or holds it.
    fn head(&self, lane: u8) -> Option<MessageId> {
        let members = || self.messages.iter().filter(|(_, entry)| entry.lane == Some(lane));
        let running = members().find(|(_, entry)| entry.settled == Some(State::Running));
        running.or_else(|| members().find(|(_, entry)| entry.settled.is_none() || self.holds(entry))).map(|(id, _)| *id)
    }

    pub fn state(&self, id: MessageId) -> State {
        match &self.messages[&id] {
            Entry { settled: Some(state), .. } => *state,
            Entry { lane: Some(lane), .. } if self.head(*lane) != Some(id) => State::Waiting,
            entry if entry.due > self.now => State::Scheduled,
            _ => State::Ready,
        }
    }

    /// The next batch: ready messages of the best priority, or a single one that a crash caught.
    pub fn next_batch(&self, size: usize) -> Vec<MessageId> {
        let rank = |id: &MessageId| {
            let (entry, order) = (&self.messages[id], [Priority::Critical, Priority::High, Priority::Normal]);
            entry.crashes.is_none().then(|| order.iter().position(|level| *level == entry.priority).unwrap_or(3))
        };
        let may_start = |id: &MessageId| self.state(*id) == State::Ready && self.paused_on.is_none_or(|on| on == *id);
        let ready = || self.messages.keys().copied().filter(may_start);
        let best = ready().map(|id| rank(&id)).min().flatten();
        ready().filter(|id| rank(id) == best).take(if best.is_some() { size } else { 1 }).collect()
    }

    pub fn start(&mut self, id: MessageId) {
        let entry = self.entry(id);
        (entry.settled, entry.attempts) = (Some(State::Running), entry.attempts + 1);
    }

    /// Returns the number of the lease.
    pub fn lease(&mut self, id: MessageId, length: Span) -> usize {
        self.start(id);
        self.extend(id, length);
        self.entry(id).leases += 1;
        self.entry(id).leases
    }

    /// A lease that has run out is good until someone ends it.
    pub fn is_leased(&self, id: MessageId, number: usize) -> bool {
        self.messages.get(&id).is_some_and(|entry| entry.lease_end.is_some() && entry.leases == number)
    }

    pub fn extend(&mut self, id: MessageId, length: Span) -> Option<Timestamp> {
        if self.entry(id).cancel_asked {
            self.settle(id, &Verdict::Interrupted);
        } else {
            self.entry(id).lease_end = Some(self.now + length);
        }
        self.entry(id).lease_end
    }

    pub fn expire_leases(&mut self) {
        let has_expired = |entry: &Entry| entry.lease_end.is_some_and(|end| end <= self.now);
        let expired: Vec<_> = self.messages.iter().filter(|(_, entry)| has_expired(entry)).map(|(id, _)| *id).collect();
        for id in expired {
            self.crash(id, true);
        }
    }

    pub fn settle(&mut self, id: MessageId, verdict: &Verdict) {
        let (rules, now, entry) = (self.rules, self.now, self.entry(id));
        entry.lease_end = None;
        entry.attempts -= u32::from(*verdict == Verdict::Unstarted);
        match verdict {
            Verdict::Done => self.finish(id, State::Done),
            _ if entry.cancel_asked => self.finish(id, State::Cancelled),
            Verdict::Interrupted | Verdict::Unstarted => entry.settled = None,
            Verdict::Deferred(wait) => {
                (entry.settled, entry.crashes, entry.due) = (None, None, now + *wait);
                entry.attempts -= 1;
            }
            Verdict::Rejected { .. } => self.give_up(id),
            Verdict::Failed { .. } if rules.on_error == OnError::Pause => {
                (entry.settled, entry.crashes, entry.due) = (None, None, now + PAUSE);
                if self.paused_on.is_none_or(|first| self.state(first) != State::Failed) {
                    self.paused_on = Some(id);
                }
            }
            Verdict::Failed { .. } if entry.failures + 1 >= rules.max_attempts => self.give_up(id),
            Verdict::Failed { .. } => {
                (entry.settled, entry.crashes, entry.due) = (None, None, now + RETRY_INTERVAL);
                entry.failures += 1;
            }
        }
    }

    pub fn crash(&mut self, id: MessageId, alone: bool) {
        let entry = self.entry(id);
        entry.lease_end = None;
        (entry.settled, entry.crashes) = (None, Some(entry.crashes.unwrap_or(0) + u32::from(alone)));
        if entry.cancel_asked {
            self.finish(id, State::Cancelled);
        } else if entry.crashes >= Some(3) {
            self.give_up(id);
        }
    }

    /// Like the two below, returns whether the message's state allows it.
    pub fn retry(&mut self, id: MessageId) -> bool {
        let (state, now, entry) = (self.state(id), self.now, self.entry(id));
        if matches!(state, State::Failed | State::Scheduled) {
            (entry.settled, entry.due, entry.failures, entry.crashes) = (None, now, 0, None);
        }
        !matches!(state, State::Running | State::Done | State::Cancelled)
    }

    pub fn cancel(&mut self, id: MessageId) -> bool {
        match self.state(id) {
            State::Done => return false,
            State::Running => self.entry(id).cancel_asked = true,
            _ => self.finish(id, State::Cancelled),
        }
        true
    }

    pub fn delete(&mut self, id: MessageId) -> bool {
        let allowed = self.state(id) != State::Running;
        if allowed {
            self.finish(id, State::Cancelled);
            self.messages.remove(&id);
        }
        allowed
    }

    fn give_up(&mut self, id: MessageId) {
        self.entry(id).settled = Some(State::Failed);
        if self.rules.on_error == OnError::Pause {
            self.paused_on.get_or_insert(id);
        }
    }

    fn finish(&mut self, id: MessageId, state: State) {
        self.entry(id).settled = Some(state);
        self.paused_on.take_if(|on| *on == id);
    }

    fn entry(&mut self, id: MessageId) -> &mut Entry {
        self.messages.get_mut(&id).unwrap()
    }
}
