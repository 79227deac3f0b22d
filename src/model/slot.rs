//! Where a message stands. Users see seven states; the store splits them into bands, so that every
//! question a worker or an operator asks is a short walk along one band.

use serde::{Deserialize, Serialize};

use super::{ClaimId, MessageId, QueueId, Span, Timestamp, Waits, choice::choice, is_default};

choice!(State {
    Waiting = "waiting",
    Scheduled = "scheduled",
    Ready = "ready",
    Running = "running",
    Failed = "failed",
    Done = "done",
    Cancelled = "cancelled" | "canceled",
});

impl State {
    pub const UNFINISHED: [Self; 5] = [Self::Failed, Self::Running, Self::Ready, Self::Scheduled, Self::Waiting];
    pub fn is_pending(self) -> bool {
        matches!(self, Self::Waiting | Self::Scheduled | Self::Ready)
    }

    pub fn is_finished(self) -> bool {
        matches!(self, Self::Done | Self::Cancelled)
    }
}

choice!(
    /// Chooses between the lanes of one queue.
    Priority { Normal = "normal" | "medium", Critical = "critical", High = "high", Low = "low" }
);

/// A state, split further where the engine needs to find its messages quickly. The numbers are part of the
/// file format.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Band {
    /// Like [`Self::Blocked`], for a message that also starts after a failure.
    BlockedAlways = -2,
    /// Next in its lane, if it has one, and waiting for its prerequisites.
    Blocked = -1,
    /// Behind another message in its lane.
    #[default]
    Waiting = 0,
    Scheduled = 1,
    /// Ready again after a crash. Each is claimed by itself, in case one of them caused it.
    Recovered = 2,
    /// This band and the next three are ready, by priority.
    Critical = 3,
    High = 4,
    Normal = 5,
    Low = 6,
    Running = 7,
    /// Failed, and blocking its lane.
    Held = 8,
    /// Failed, and set aside: it has no lane, or its lane has gone on without it.
    DeadLetter = 9,
    Done = 10,
    Cancelled = 11,
}

impl Band {
    pub const FIRST: Self = Self::BlockedAlways;

    pub const ALL: [Self; 14] = [
        Self::BlockedAlways,
        Self::Blocked,
        Self::Waiting,
        Self::Scheduled,
        Self::Recovered,
        Self::Critical,
        Self::High,
        Self::Normal,
        Self::Low,
        Self::Running,
        Self::Held,
        Self::DeadLetter,
        Self::Done,
        Self::Cancelled,
    ];
    /// The bands that a claim takes from, in the order in which it tries them.
    pub const READY: [Self; 5] = [Self::Recovered, Self::Critical, Self::High, Self::Normal, Self::Low];

    pub fn ready(priority: Priority) -> Self {
        match priority {
            Priority::Critical => Self::Critical,
            Priority::High => Self::High,
            Priority::Normal => Self::Normal,
            Priority::Low => Self::Low,
        }
    }

    /// Its place in [`Self::ALL`].
    fn index(self) -> usize {
        (self as isize - Self::FIRST as isize) as usize
    }

    pub fn is_blocked(self) -> bool {
        self <= Self::Blocked
    }

    pub fn state(self) -> State {
        match self {
            Self::BlockedAlways | Self::Blocked | Self::Waiting => State::Waiting,
            Self::Scheduled => State::Scheduled,
            Self::Recovered | Self::Critical | Self::High | Self::Normal | Self::Low => State::Ready,
            Self::Running => State::Running,
            Self::Held | Self::DeadLetter => State::Failed,
            Self::Done => State::Done,
            Self::Cancelled => State::Cancelled,
        }
    }

    pub fn is_pending(self) -> bool {
        self.state().is_pending()
    }

    pub fn is_finished(self) -> bool {
        self.state().is_finished()
    }

    /// Whether a message here is a member of its lane, if it has one.
    pub fn is_in_lane(self) -> bool {
        self <= Self::Held
    }
}

/// The part of a message that changes as it runs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Slot {
    pub queue: QueueId,
    pub band: Band,
    pub id: MessageId,
    pub priority: Priority,
    /// The end of its delay, or the time of its retry.
    pub due: Option<Timestamp>,
    pub attempts: u32,
    pub started_at: Option<Timestamp>,
    pub finished_at: Option<Timestamp>,
    pub exit_code: Option<i32>,
    /// Set while it runs. A result counts only if it comes from this claim.
    pub claim: Option<ClaimId>,
    /// Failures since it was enqueued or last retried by a person.
    pub failures: u32,
    /// When the first of those failures happened, from which `--retry-expiry` counts.
    pub first_failure: Option<Timestamp>,
    /// Set from a crash that catches it running until an attempt ends by itself.
    pub crashes: Option<Crashes>,
    /// Someone cancelled it while it ran, and its handler has yet to be ended.
    pub cancel_requested: bool,
    pub waits: Waits,
    pub deferral: Deferral,
}

/// How many crashes have caught a message running.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Crashes {
    pub all: u32,
    /// Those at which nothing else was running.
    pub alone: u32,
}

/// A handler's "not yet".
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Deferral {
    /// Set while it runs, if it is to be scheduled for this much later once its handler has ended.
    #[serde(skip_serializing_if = "is_default")]
    pub asked: Option<Span>,
    /// How often it has been deferred.
    #[serde(skip_serializing_if = "is_default")]
    pub count: u32,
    /// It has been deferred since its latest failure, and so awaits no retry.
    #[serde(skip_serializing_if = "is_default")]
    pub follows_failure: bool,
}

impl Slot {
    /// Whether `next` has the next id and differs in nothing else, so that a store can write both as one run.
    pub fn is_continued_by(&self, next: &Self) -> bool {
        self.id.is_adjacent_to(next.id) && Self { id: next.id, ..*self } == *next
    }

    /// The band that a pending message belongs in when no other is ahead of it in its lane.
    pub fn head_band(&self, now: Timestamp) -> Band {
        if self.waits.any() {
            return if self.waits.always { Band::BlockedAlways } else { Band::Blocked };
        }
        if self.due.is_some_and(|due| due > now) {
            return Band::Scheduled;
        }
        if self.crashes.is_some() {
            return Band::Recovered;
        }
        Band::ready(self.priority)
    }

    /// With a change that may call for another band. A message behind another in its lane stays there.
    pub fn rebanded(self, now: Timestamp) -> Self {
        if self.band == Band::Waiting { self } else { self.in_band(self.head_band(now)) }
    }

    /// Whether it is pending, and no handler has ever had it.
    pub fn is_unstarted(&self) -> bool {
        self.band.is_pending() && self.attempts == 0 && self.deferral.count == 0
    }

    /// The number of its latest run, from 1. Unlike `attempts`, it also counts the runs that were deferred.
    pub fn run(&self) -> u32 {
        self.attempts.saturating_add(self.deferral.count)
    }

    pub fn in_band(self, band: Band) -> Self {
        Self { band, ..self }
    }

    pub fn cancelled(self, now: Timestamp) -> Self {
        Self { band: Band::Cancelled, claim: None, cancel_requested: false, finished_at: Some(now), ..self }
    }

    /// Whether it has failed, and waits for its retry. A scheduled message may also be merely delayed, or deferred.
    pub fn awaits_retry(&self) -> bool {
        self.band == Band::Scheduled && self.failures > 0 && !self.deferral.follows_failure
    }

    /// Whether a requeue has set it aside for a later batch. It is then never due.
    pub fn is_parked(&self) -> bool {
        self.due == Some(Timestamp::MAX)
    }

    /// Its state without a look at the clock, so that a scheduled message is that even once it is due.
    pub fn stored_state(&self) -> State {
        self.band.state()
    }

    /// A scheduled message whose time has come is ready, even before a worker has moved it.
    pub fn state(&self, now: Timestamp) -> State {
        if self.band == Band::Scheduled { self.head_band(now).state() } else { self.band.state() }
    }
}

/// How many messages one queue has in each band.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Counts([i64; Band::ALL.len()]);

impl Counts {
    pub fn of(&self, band: Band) -> i64 {
        self.0[band.index()]
    }

    pub fn add(&mut self, band: Band, change: i64) {
        self.0[band.index()] = self.of(band).saturating_add(change);
    }

    pub fn plus(mut self, other: Self) -> Self {
        for band in Band::ALL {
            self.add(band, other.of(band));
        }
        self
    }

    pub fn running(&self) -> i64 {
        self.of(Band::Running)
    }

    pub fn failed(&self) -> i64 {
        self.in_state(State::Failed)
    }

    pub fn held_lanes(&self) -> i64 {
        self.of(Band::Held)
    }

    /// Scheduled messages count as scheduled until a claim has seen that they are due.
    pub fn in_state(&self, state: State) -> i64 {
        self.sum(|band| band.state() == state)
    }

    pub fn pending(&self) -> i64 {
        self.sum(Band::is_pending)
    }

    /// Pending or running: what can still move without a person.
    pub fn open(&self) -> i64 {
        self.pending() + self.of(Band::Running)
    }

    /// Open messages that wait for no other. With none, the rest are stuck or depend on other queues.
    pub fn heads(&self) -> i64 {
        self.open() - self.in_state(State::Waiting)
    }

    /// Messages that wait only for their prerequisites.
    pub fn blocked(&self) -> i64 {
        self.sum(Band::is_blocked)
    }

    pub fn total(&self) -> i64 {
        self.sum(|_| true)
    }

    pub fn unfinished(&self) -> i64 {
        self.sum(|band| !band.is_finished())
    }

    pub fn occupied(&self) -> impl Iterator<Item = Band> + use<> {
        let counts = *self;
        Band::ALL.into_iter().filter(move |band| counts.of(*band) > 0)
    }

    fn sum(&self, wanted: impl Fn(Band) -> bool) -> i64 {
        Band::ALL.into_iter().filter(|band| wanted(*band)).map(|band| self.of(band)).sum()
    }
}
