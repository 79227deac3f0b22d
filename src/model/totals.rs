//! Counters of a queue's attempts. They only rise, whatever is pruned, so `metrics` reads no messages.

use serde::{Deserialize, Serialize};

use super::{Attempt, Disposition, Span, Verdict};

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Totals {
    pub failed_attempts: i64,
    /// From when a message was enqueued, or its delay ended, to the start of its first attempt.
    pub waits: Durations,
    /// From the start of each attempt to its end.
    pub runs: Durations,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Durations {
    pub count: i64,
    pub milliseconds: i64,
}

impl Durations {
    fn add(&mut self, duration: Span) {
        self.count = self.count.saturating_add(1);
        self.milliseconds = self.milliseconds.saturating_add(duration.0.max(0));
    }
}

impl Totals {
    /// Counts an attempt if it succeeded or failed. One that was interrupted or deferred came to no result.
    pub fn count(&mut self, attempt: &Attempt, became: &Disposition) {
        let handler_failed = matches!(attempt.outcome.verdict, Verdict::Failed { .. } | Verdict::Rejected { .. });
        let failed = match became {
            Disposition::Done => false,
            Disposition::Retry { .. } | Disposition::Paused { .. } | Disposition::Failed { .. } => true,
            Disposition::Cancelled if handler_failed => true,
            _ => return,
        };
        if failed {
            self.failed_attempts = self.failed_attempts.saturating_add(1);
        }
        self.runs.add(attempt.finished_at.since(attempt.started_at));
        let message = &attempt.message;
        if message.slot.attempts == 1 {
            let due = message.header.enqueued_at.max(message.slot.due.unwrap_or_default());
            self.waits.add(attempt.started_at.since(due));
        }
    }
}
