//! How many messages to send ahead of the answers.
//!
//! What has been sent cannot be called back, so a stop or a cancel waits for it. The window is
//! therefore about 20 ms of the handler's work: wide for a quick one, and two for a slow one.

use std::time::Duration;

const AHEAD: Duration = Duration::from_millis(20);
const NARROWEST: usize = 2;
const WIDEST: usize = 1 << 17;
pub const STALL_STEP: Duration = Duration::from_millis(250);

pub struct Window {
    size: usize,
    /// It has answered one message while holding others, so it does not wait for more input.
    answers_singly: bool,
    answered: bool,
}

impl Window {
    pub fn new() -> Self {
        Self { size: NARROWEST, answers_singly: false, answered: false }
    }

    /// A handler that gathers several messages before it answers any gets more while it is silent,
    /// so `silence` counts only if it has read all it was sent.
    pub fn size(&self, silence: Duration) -> usize {
        let steps =
            if self.answers_singly { 0 } else { (silence.as_millis() / STALL_STEP.as_millis()).saturating_sub(1) };
        (self.size << steps.min(17)).min(WIDEST)
    }

    /// `answers` came together after `silence`, leaving `unanswered`.
    pub fn learn(&mut self, answers: usize, unanswered: usize, silence: Duration) {
        if answers == 0 {
            return;
        }
        self.answered = true;
        self.answers_singly |= answers == 1 && unanswered > 0 && silence > AHEAD;
        let fits = (AHEAD.as_nanos() * answers as u128 / silence.as_nanos().max(1)).min(WIDEST as u128) as usize;
        self.size = fits.min(self.size * 4).max(answers).max(NARROWEST);
    }

    pub fn has_answered(&self) -> bool {
        self.answered
    }
}
