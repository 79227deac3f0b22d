//! What a worker is asked to do.

use std::sync::Arc;

use crate::{handler::Transcripts, inspect::gate::Gate, model::Span};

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
    /// Set for `qlane each`, which runs only its own queue, and takes its commands' whole output from here.
    pub transcripts: Option<Arc<Transcripts>>,
}
