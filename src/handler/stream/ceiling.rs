//! The most messages that a stream handler may have unanswered, however quick it has been.
//!
//! A quick handler can turn slow at any message, and a stop then waits for all that it was sent. One that works on a
//! message at a time is kept busy by a few dozen. More go only to one that shows that it works on many at once.

use std::time::Duration;

const LOWEST: usize = 32;
const HIGHEST: usize = 1 << 17;
/// A shorter silence is the cost of waking a process, and says nothing about the handler.
pub const PAUSE: Duration = Duration::from_micros(500);
/// This many rounds in a row must agree, since a busy machine makes any handler pause now and then.
const ROUNDS: u32 = 4;

/// How the answers of one round came. A round is as many answers as the ceiling.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Rhythm {
    Steady,
    /// Much of the round was one pause, as when a handler commits all that it has read and then answers.
    Bursts,
}

#[derive(Default)]
struct Round {
    answers: usize,
    took: Duration,
    longest_silence: Duration,
    /// The handler was seen to have read everything, and then to answer nothing for a [`PAUSE`]. Without this,
    /// a silence may be only a wait for the processor, on its side or on ours.
    held: bool,
}

pub struct Ceiling {
    size: usize,
    /// `size` never falls below this.
    floor: usize,
    round: Round,
    /// The rhythm of the last `streak` rounds.
    rhythm: Rhythm,
    streak: u32,
}

impl Ceiling {
    pub fn new() -> Self {
        Self { size: LOWEST, floor: LOWEST, round: Round::default(), rhythm: Rhythm::Steady, streak: 0 }
    }

    pub fn size(&self) -> usize {
        self.size
    }

    /// The handler answered nothing until it had `messages`, so it may need as many every time.
    pub fn note_gathered(&mut self, messages: usize) {
        self.floor = self.floor.max(messages);
        self.size = self.size.max(messages);
    }

    /// The handler takes its time over each message, so whatever looked like gathering was slowness.
    pub fn reset(&mut self) {
        *self = Self::new();
    }

    /// Whether a pause now, with `unanswered` messages out, would say that the ceiling holds the handler back.
    pub fn watches_for_pause(&self, unanswered: usize) -> bool {
        !self.round.held && unanswered > self.size / 2
    }

    pub fn note_pause(&mut self) {
        self.round.held = true;
    }

    /// Takes in that `answers` came together after `silence`.
    pub fn learn(&mut self, answers: usize, silence: Duration) {
        self.round.answers += answers;
        self.round.took += silence;
        self.round.longest_silence = self.round.longest_silence.max(silence);
        if self.round.answers < self.size {
            return;
        }
        let Round { took, longest_silence, held, .. } = std::mem::take(&mut self.round);
        let rhythm = if held && longest_silence >= took / 3 { Rhythm::Bursts } else { Rhythm::Steady };
        self.streak = if rhythm == self.rhythm { self.streak + 1 } else { 1 };
        self.rhythm = rhythm;
        if self.streak == ROUNDS {
            self.streak = 0;
            self.size = match rhythm {
                Rhythm::Bursts => (self.size * 2).min(HIGHEST),
                Rhythm::Steady => (self.size / 2).max(self.floor),
            };
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_rises_for_bursts_and_falls_back_for_steady_answers() {
        let mut ceiling = Ceiling::new();
        for _ in 0..5 * ROUNDS {
            ceiling.note_pause();
            ceiling.learn(1, 5 * PAUSE);
            ceiling.learn(ceiling.size() - 1, PAUSE / 10);
        }
        assert_eq!(ceiling.size(), 1024);
        (0..10_000).for_each(|_| ceiling.learn(1, PAUSE / 100));
        assert_eq!(ceiling.size(), LOWEST);
    }
}
