//! What a worker is asked to do.

use std::sync::Arc;

use crate::{
    handler::Transcripts,
    inspect::gate::Gate,
    model::{Result, Role, Span},
    sys::Waker,
};

/// When a worker exits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Until {
    /// When a signal tells it to.
    Stopped,
    /// When nothing runs and nothing is due.
    Drained,
    /// When nothing runs, nothing is due and nothing is scheduled.
    Empty,
}

impl Until {
    /// Whether the worker exits by itself.
    pub fn is_drain(self) -> bool {
        self != Self::Stopped
    }
}

pub struct Options {
    /// Names and globs. Empty is every queue.
    pub queues: Vec<String>,
    pub threads: u32,
    pub until: Until,
    /// How long handlers may go on after a request to stop.
    pub grace: Option<Span>,
    /// It stops after this long, as it would on TERM.
    pub timeout: Option<Span>,
    /// What a drain may leave.
    pub gate: Gate,
    pub role: Role,
    pub each: Option<ForEach>,
}

/// What `qlane each` asks of its worker.
pub struct ForEach {
    /// Where its commands' whole output goes.
    pub transcripts: Arc<Transcripts>,
    pub halt: Option<Halt>,
}

/// What the first failure does to the commands that are running. No more start.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Halt {
    Soon,
    Now,
}

impl Options {
    pub fn halt(&self) -> Option<Halt> {
        self.each.as_ref()?.halt
    }
}

/// Adds messages while a worker runs, so that only a few are stored ahead of it.
pub trait Feed {
    /// `open` messages are known to be unfinished. Returns how many it has added, if it has news.
    fn top_up(&mut self, open: i64) -> Result<Option<i64>>;

    /// It will add no more.
    fn has_ended(&self) -> bool;

    /// Is woken when it has something new.
    fn waker(&self) -> &Waker;
}
