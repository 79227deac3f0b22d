//! One attempt at a message: who holds it, how it ends, and what is recorded of it.

use super::{
    ClaimId, Instance, Message, MessageId, Options, OutputLayout, QueueId, Span, Timestamp, WorkerId, choice::choice,
};

/// What a handler made of a message.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Verdict {
    #[default]
    Done,
    /// It may be retried, no sooner than `wait`.
    Failed { error: String, wait: Span },
    /// Trying again cannot help.
    Rejected { error: String },
    /// Not yet: it is to run this much later.
    Deferred(Span),
    /// Ended by a shutdown or a cancel.
    Interrupted,
    /// Claimed, but never begun.
    Unstarted,
}

impl Verdict {
    pub fn failed(error: impl ToString) -> Self {
        Self::Failed { error: error.to_string(), wait: Span::ZERO }
    }

    pub fn rejected(error: impl ToString) -> Self {
        Self::Rejected { error: error.to_string() }
    }
}

/// Changes that a built-in handler wants made in the transaction that records its success.
#[derive(Clone, Debug, Default)]
pub struct Effects {
    pub messages: Vec<(Options, Vec<u8>)>,
    pub instances: Vec<Instance>,
    /// Messages to retry if they have failed.
    pub retries: Vec<MessageId>,
    /// The generation of the definitions that these were worked out from. If it has changed since, they are
    /// dropped and the message runs again.
    pub generation: Option<i64>,
}

/// How one attempt ended.
#[derive(Clone, Debug, Default)]
pub struct Outcome {
    pub verdict: Verdict,
    pub exit_code: Option<i32>,
    pub stdout: Vec<u8>,
    pub stderr: Vec<u8>,
    pub layout: OutputLayout,
    pub effects: Effects,
    /// The failure points to an outage.
    pub sign: Option<super::Sign>,
}

impl From<Verdict> for Outcome {
    fn from(verdict: Verdict) -> Self {
        Self { verdict, ..Self::default() }
    }
}

/// An attempt that is ready to be recorded.
#[derive(Clone, Debug)]
pub struct Attempt {
    pub message: Message,
    pub started_at: Timestamp,
    pub finished_at: Timestamp,
    pub outcome: Outcome,
}

impl Attempt {
    pub fn unstarted(message: Message) -> Self {
        let never = Timestamp::default();
        Self { message, started_at: never, finished_at: never, outcome: Verdict::Unstarted.into() }
    }
}

choice!(HistoryKind {
    Done = "done",
    Failed = "failed",
    Interrupted = "interrupted",
    Crashed = "crashed",
    Edited = "edited",
    Cancelled = "cancelled",
    Requeued = "requeued",
    Deferred = "deferred",
    Output = "output",
});

/// One attempt at a message, one edit of it, or its cancellation by a rule.
#[derive(Clone, Debug, Default)]
pub struct HistoryEntry {
    pub kind: HistoryKind,
    pub attempt: Option<u32>,
    pub started_at: Option<Timestamp>,
    pub at: Timestamp,
    pub exit_code: Option<i32>,
    /// The error of an attempt; who made an edit; why it was cancelled; the id of its copy; the number of a deferred run;
    /// what the parts of one long output have in common.
    pub note: Option<String>,
    pub stderr: Vec<u8>,
    /// The stdout of an attempt; the payload before an edit.
    pub data: Vec<u8>,
    pub layout: OutputLayout,
}

/// Messages in the hands of one thread, or of one `take`. Each of their slots has the claim's id.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Claim {
    pub id: ClaimId,
    pub queue: QueueId,
    pub holder: Holder,
    /// Rises with each request to cancel or defer one of its messages, which is all that can change about those.
    /// Until then its worker need not read them again.
    pub requests: i64,
    /// From 1, and different from that of every other claim that a worker has in the queue. A lease has 0.
    pub thread: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Holder {
    Worker(WorkerId),
    /// A script, until this time.
    Lease(Timestamp),
}

impl Claim {
    /// Whether it occupies one of its queue's threads.
    pub fn is_by_worker(&self) -> bool {
        matches!(self.holder, Holder::Worker(_))
    }

    pub fn is_expired(&self, now: Timestamp) -> bool {
        matches!(self.holder, Holder::Lease(end) if end <= now)
    }
}

/// What became of a message once its attempt was recorded.
#[derive(Clone, Debug, PartialEq)]
pub enum Disposition {
    Done,
    Retry {
        error: String,
        due: Timestamp,
    },
    /// It failed, and its whole queue waits until `due` to try it again.
    Paused {
        error: String,
        due: Timestamp,
    },
    Failed {
        error: String,
    },
    Cancelled,
    /// It was cancelled because it had not started in time.
    Expired,
    Deferred {
        due: Timestamp,
    },
    /// It was interrupted, and is pending again.
    PutBack,
    /// It never started, so it is pending again with no attempt counted.
    Unclaimed,
    /// The attempt's claim had been taken away, so nothing changed.
    Stale,
}

impl Disposition {
    /// Whether the message will not run again by itself.
    pub fn is_final(&self) -> bool {
        matches!(self, Self::Done | Self::Failed { .. } | Self::Cancelled | Self::Expired)
    }
}
