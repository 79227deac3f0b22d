//! How many messages to send ahead of the answers.
//!
//! What the handler has read cannot be called back, so a stop or a cancel waits for it. The window is therefore about
//! 20 ms of the handler's work: two messages for a slow one, and whole batches for a quick one.

use std::time::Duration;

const AHEAD: Duration = Duration::from_millis(20);
pub const MIN_SIZE: usize = 2;
const MAX_SIZE: usize = 1 << 17;
/// The window doubles for each such period in which a handler has read everything and answered nothing.
pub const STALL_STEP: Duration = Duration::from_millis(250);
/// Replaces [`STALL_STEP`] for a handler that seems slow rather than waiting for more input.
const SLOW_STALL_STEP: Duration = Duration::from_secs(5);
/// Sleeping and waking can take most of this long, so an answer that is expected sooner is polled for.
pub const SPIN: Duration = Duration::from_micros(100);

pub struct Window {
    size: usize,
    /// The handler's latest answers came slowly, one at a time, so it does not seem to wait for more input.
    answers_singly: bool,
    answered: bool,
    /// The handler had just one message, as in a strict lane, and answered within [`SPIN`].
    in_lockstep: bool,
}

impl Window {
    pub fn new() -> Self {
        Self { size: MIN_SIZE, answers_singly: false, answered: false, in_lockstep: false }
    }

    /// A handler that gathers several messages before it answers any gets more while it is silent,
    /// so `silence` counts only if it has read all it was sent.
    pub fn size(&self, silence: Duration) -> usize {
        let step = if self.answers_singly { SLOW_STALL_STEP } else { STALL_STEP };
        let steps = (silence.as_millis() / step.as_millis()).saturating_sub(1);
        (self.size << steps.min(17)).min(MAX_SIZE)
    }

    /// Resizes the window, given that `answers` came together after `silence` and left `unanswered`.
    pub fn learn(&mut self, answers: usize, unanswered: usize, silence: Duration) {
        self.in_lockstep = (answers, unanswered) == (1, 0) && silence < SPIN;
        if answers == 0 {
            return;
        }
        self.answered = true;
        self.answers_singly = answers == 1 && silence > AHEAD && (unanswered > 0 || self.answers_singly);
        let fits = (AHEAD.as_nanos() * answers as u128 / silence.as_nanos().max(1)).min(MAX_SIZE as u128) as usize;
        self.size = fits.min(self.size * 4).max(answers).clamp(MIN_SIZE, MAX_SIZE);
    }

    pub fn answers_singly(&self) -> bool {
        self.answers_singly
    }

    pub fn is_in_lockstep(&self) -> bool {
        self.in_lockstep
    }

    pub fn has_answered(&self) -> bool {
        self.answered
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_burst_of_answers_that_is_read_in_pieces_does_not_starve_the_handler() {
        let (mut window, second) = (Window::new(), Duration::from_secs(1));
        window.learn(1, 4, second);
        assert_eq!(window.size(second), MIN_SIZE);
        assert!(window.size(60 * second) > 1000);
        window.learn(4, 0, Duration::ZERO);
        assert!(window.size(second) > window.size(Duration::ZERO));
    }
}
