//! What two queues with the same rules should do, written as plainly as possible: a list of messages, searched afresh for
//! every question.

mod dependencies;
mod runs;
pub mod timing;

use std::collections::BTreeMap;

use crate::model::{After, MessageId, OnError, Order, Priority, Span, State, Timestamp, Verdict};

pub const QUEUES: [&str; 2] = ["q", "other"];
pub const RETRY_INTERVAL: Span = Span::seconds(10);
const PAUSE: Span = Span::seconds(5);

#[derive(Clone, Copy, Debug)]
pub struct Rules {
    pub order: Order,
    pub on_error: OnError,
    pub max_attempts: u32,
    pub max_threads: u32,
    pub expires: Option<Span>,
    pub has_key_rate: bool,
}

#[derive(Clone, Debug, Default)]
pub struct Entry {
    /// Its place in [`QUEUES`].
    pub queue: usize,
    pub lane: Option<u8>,
    pub payload: Vec<u8>,
    pub enqueued_at: Timestamp,
    pub started_at: Timestamp,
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
    pub package: Option<MessageId>,
    pub after: After,
    /// It has `--always`, and has stopped waiting for prerequisites that were stuck.
    pub let_go: bool,
    pub dedup: Option<u8>,
    pub expires_at: Option<Timestamp>,
    pub expiry_checks: Vec<Timestamp>,
    pub defer_asked: Option<Span>,
    pub was_deferred: bool,
    pub run: Option<MessageId>,
}

impl Entry {
    pub fn is_finished(&self) -> bool {
        matches!(self.settled, Some(State::Done | State::Cancelled))
    }
}

pub struct Model {
    pub rules: Rules,
    pub now: Timestamp,
    pub messages: BTreeMap<MessageId, Entry>,
    pub paused_on: [Option<MessageId>; QUEUES.len()],
    /// Those that a member was deleted from without being done.
    incomplete_packages: Vec<MessageId>,
    /// The steps that were deleted, each with its run and the state in which it ended.
    deleted_steps: Vec<(MessageId, State)>,
    /// By queue and lane, when `--key-rate` next allows a start.
    next_starts: BTreeMap<(usize, u8), Timestamp>,
}

impl Model {
    pub fn new(rules: Rules, now: Timestamp) -> Self {
        Self {
            rules,
            now,
            messages: BTreeMap::new(),
            paused_on: Default::default(),
            incomplete_packages: Vec::new(),
            deleted_steps: Vec::new(),
            next_starts: BTreeMap::new(),
        }
    }

    pub fn add(&mut self, id: MessageId, key: Option<u8>, expires: Option<Span>, entry: Entry) {
        let lane = match self.rules.order {
            Order::Key => key,
            Order::Strict => Some(0),
            Order::None => None,
        };
        self.messages.insert(id, Entry { lane, enqueued_at: self.now, ..entry });
        self.set_expiry(id, expires);
    }

    pub fn ids_where(&self, is_wanted: impl Fn(MessageId, &Entry) -> bool) -> Vec<MessageId> {
        self.messages.iter().filter(|(id, entry)| is_wanted(**id, entry)).map(|(id, _)| *id).collect()
    }

    pub fn holds(&self, entry: &Entry) -> bool {
        entry.settled == Some(State::Failed) && entry.lane.is_some() && self.rules.on_error != OnError::Continue
    }

    /// A lane's running message, or else the first that is pending or holds it.
    fn head(&self, queue: usize, lane: u8) -> Option<MessageId> {
        let members = || self.messages.iter().filter(|(_, entry)| entry.queue == queue && entry.lane == Some(lane));
        let running = members().find(|(_, entry)| entry.settled == Some(State::Running));
        running.or_else(|| members().find(|(_, entry)| entry.settled.is_none() || self.holds(entry))).map(|(id, _)| *id)
    }

    /// The head of a message's lane, if that is another message.
    fn ahead_of(&self, id: MessageId) -> Option<MessageId> {
        let entry = &self.messages[&id];
        self.head(entry.queue, entry.lane?).filter(|head| *head != id)
    }

    pub fn state(&self, id: MessageId) -> State {
        match &self.messages[&id] {
            Entry { settled: Some(state), .. } => *state,
            entry if self.ahead_of(id).is_some() || !self.blockers(entry).is_empty() => State::Waiting,
            entry if entry.due > self.now => State::Scheduled,
            _ => State::Ready,
        }
    }

    /// The next batch: ready messages of the best priority, or a single one that a crash caught.
    fn next_batch(&self, queue: usize, size: usize) -> Vec<MessageId> {
        let rank = |id: &MessageId| {
            let (entry, order) = (&self.messages[id], [Priority::Critical, Priority::High, Priority::Normal]);
            entry.crashes.is_none().then(|| order.iter().position(|level| *level == entry.priority).unwrap_or(3))
        };
        let may_start = |id: &MessageId| {
            self.messages[id].queue == queue
                && self.state(*id) == State::Ready
                && self.paused_on[queue].is_none_or(|on| on == *id)
        };
        let ready = || self.messages.keys().copied().filter(may_start);
        let best = ready().map(|id| rank(&id)).min().flatten();
        ready().filter(|id| rank(id) == best).take(if best.is_some() { size } else { 1 }).collect()
    }

    pub fn start(&mut self, id: MessageId) {
        let (now, entry) = (self.now, self.entry(id));
        entry.started_at = now;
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
        for id in self.ids_where(|_, entry| has_expired(entry)) {
            self.crash(id, true);
        }
    }

    pub fn settle(&mut self, id: MessageId, verdict: &Verdict) {
        if *verdict != Verdict::Unstarted {
            self.note_start(id, self.messages[&id].started_at);
        }
        let (rules, now, entry) = (self.rules, self.now, self.entry(id));
        let queue = entry.queue;
        entry.lease_end = None;
        match entry.defer_asked.map_or(verdict.clone(), Verdict::Deferred) {
            Verdict::Done => self.finish(id, State::Done),
            Verdict::Deferred(wait) => self.defer(id, wait),
            Verdict::Unstarted => self.unclaim(id),
            _ if entry.cancel_asked => self.finish(id, State::Cancelled),
            Verdict::Interrupted => entry.settled = None,
            Verdict::Rejected { .. } => self.give_up(id),
            Verdict::Failed { .. } if rules.on_error == OnError::Pause => {
                (entry.settled, entry.crashes, entry.due) = (None, None, now + PAUSE);
                if self.paused_on[queue].is_none_or(|first| self.state(first) != State::Failed) {
                    self.paused_on[queue] = Some(id);
                }
            }
            Verdict::Failed { .. } if entry.failures + 1 >= rules.max_attempts => self.give_up(id),
            Verdict::Failed { .. } => {
                (entry.settled, entry.crashes, entry.due) = (None, None, now + RETRY_INTERVAL);
                entry.failures += 1;
            }
        }
    }

    /// Makes a running message pending again, with no attempt counted.
    pub fn unclaim(&mut self, id: MessageId) {
        let entry = self.entry(id);
        (entry.settled, entry.defer_asked, entry.attempts) = (None, None, entry.attempts - 1);
        if entry.cancel_asked {
            self.finish(id, State::Cancelled);
        }
    }

    pub fn crash(&mut self, id: MessageId, alone: bool) {
        self.note_start(id, self.now);
        let entry = self.entry(id);
        entry.lease_end = None;
        if let Some(wait) = entry.defer_asked {
            return self.defer(id, wait);
        }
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
            self.deleted_steps.extend(self.messages[&id].run.map(|run| (run, self.state(id))));
            let gone = self.messages.remove(&id).filter(|entry| entry.settled != Some(State::Done));
            self.incomplete_packages.extend(gone.and_then(|entry| entry.package));
        }
        allowed
    }

    fn give_up(&mut self, id: MessageId) {
        self.entry(id).settled = Some(State::Failed);
        if self.rules.on_error == OnError::Pause {
            self.paused_on[self.messages[&id].queue].get_or_insert(id);
        }
    }

    fn finish(&mut self, id: MessageId, state: State) {
        if self.messages[&id].is_finished() {
            return;
        }
        self.entry(id).settled = Some(state);
        self.paused_on[self.messages[&id].queue].take_if(|on| *on == id);
        if state == State::Cancelled {
            self.cancel_dependents(id);
        }
    }

    fn entry(&mut self, id: MessageId) -> &mut Entry {
        self.messages.get_mut(&id).unwrap()
    }
}
