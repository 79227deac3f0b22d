//! Where a message stands. Users see seven states; the store splits them into bands, so that every
//! question a worker or an operator asks is a short walk along one band.

use super::{MessageId, QueueId, Timestamp, choice::choice};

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
    pub const NOT_RUNNING: &[Self] =
        &[Self::Waiting, Self::Scheduled, Self::Ready, Self::Failed, Self::Done, Self::Cancelled];
}

choice!(
    /// Chooses between the lanes of one queue.
    Priority { Normal = "normal" | "medium", Critical = "critical", High = "high", Low = "low" }
);

/// The numbers are part of the file format.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Band {
    #[default]
    Waiting = 0,
    Scheduled = 1,
    /// Ready after a crash, and so run one at a time.
    Recovered = 2,
    Critical = 3,
    High = 4,
    Normal = 5,
    Low = 6,
    Running = 7,
    /// Failed, and blocking its lane.
    Held = 8,
    /// Failed, and in no lane.
    Aside = 9,
    Done = 10,
    Cancelled = 11,
}

impl Band {
    pub const ALL: [Self; 12] = [
        Self::Waiting,
        Self::Scheduled,
        Self::Recovered,
        Self::Critical,
        Self::High,
        Self::Normal,
        Self::Low,
        Self::Running,
        Self::Held,
        Self::Aside,
        Self::Done,
        Self::Cancelled,
    ];
    /// In the order that claims read them.
    pub const READY: [Self; 5] = [Self::Recovered, Self::Critical, Self::High, Self::Normal, Self::Low];

    pub fn state(self) -> State {
        match self {
            Self::Waiting => State::Waiting,
            Self::Scheduled => State::Scheduled,
            Self::Recovered | Self::Critical | Self::High | Self::Normal | Self::Low => State::Ready,
            Self::Running => State::Running,
            Self::Held | Self::Aside => State::Failed,
            Self::Done => State::Done,
            Self::Cancelled => State::Cancelled,
        }
    }

    pub fn is_pending(self) -> bool {
        self < Self::Running
    }

    pub fn is_finished(self) -> bool {
        self >= Self::Done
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
    /// Set while it runs, and fences its result.
    pub claim: Option<i64>,
    /// Failures since it was enqueued or last retried by a person.
    pub failures: u32,
    pub first_failure: Option<Timestamp>,
    /// Set once a crash has caught it running: the number of crashes at which it ran alone.
    pub crashes: Option<u32>,
    /// Someone cancelled it while it ran.
    pub cancel: bool,
}

impl Slot {
    /// The band it belongs in when nothing is ahead of it.
    pub fn head_band(&self, now: Timestamp) -> Band {
        match self.priority {
            _ if self.due.is_some_and(|due| due > now) => Band::Scheduled,
            _ if self.crashes.is_some() => Band::Recovered,
            Priority::Critical => Band::Critical,
            Priority::High => Band::High,
            Priority::Normal => Band::Normal,
            Priority::Low => Band::Low,
        }
    }

    /// Whether it was refused on the way in, and so fails when its turn comes instead of running.
    pub fn is_refused(&self) -> bool {
        self.attempts == 0 && self.failures > 0
    }

    /// A scheduled message whose time has come is ready, even before a worker has moved it.
    pub fn state(&self, now: Timestamp) -> State {
        if self.band == Band::Scheduled { self.head_band(now).state() } else { self.band.state() }
    }
}

/// A lane that has unfinished messages.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Lane {
    pub head: MessageId,
    /// Its members, the head included.
    pub size: i64,
    /// Members behind the head that were claimed with it by `--lane-batch`.
    pub ahead: i64,
    /// No waiting member has an id as low as this.
    pub floor: MessageId,
}

impl Lane {
    pub fn new(head: MessageId) -> Self {
        Self { head, size: 1, ahead: 0, floor: head }
    }

    pub fn waiting(&self) -> i64 {
        self.size - self.ahead - 1
    }
}

/// How many messages one queue has in each band.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Counts(pub [i64; Band::ALL.len()]);

impl Counts {
    pub fn of(&self, band: Band) -> i64 {
        self.0[band as usize]
    }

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

    /// Open messages that are not waiting behind another. With none, whatever waits is stuck.
    pub fn heads(&self) -> i64 {
        self.open() - self.of(Band::Waiting)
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
