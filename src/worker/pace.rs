//! What a worker remembers about one queue: how quick its handler is, and when to look at it next.

use std::time::Duration;

use super::active::BatchTiming;
use crate::model::{BatchSize, Settings, Span, Timestamp};

const MAX_AUTO_BATCH: usize = 1000;
/// A little under the time after which a batch is recalled.
const TARGET: Duration = Duration::from_millis(80);
/// A handler slower than this gains nothing from batches.
const QUICK: Duration = Duration::from_millis(20);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Sleep {
    #[default]
    Awake,
    /// The queue was found empty at this time.
    Since(Timestamp),
    /// Work has arrived, and waits for the look that is due at this time.
    Until(Timestamp),
}

#[derive(Clone, Debug, Default)]
pub struct Pace {
    auto_batch: usize,
    /// When it last got a thread, in the worker's count of turns.
    pub turn: u64,
    /// Nothing starts before this: a handler keeps dying, or a rate applies.
    pub not_before: Timestamp,
    /// How many batches in a row found the handler itself broken, or met a shortage.
    failed_starts: u32,
    sleep: Sleep,
}

impl Pace {
    pub fn batch_size(&self, settings: &Settings) -> usize {
        match settings.batch() {
            BatchSize::Auto => self.auto_batch.max(1),
            BatchSize::Fixed(size) => size as usize,
        }
    }

    pub fn learn(&mut self, timing: &BatchTiming, now: Timestamp) {
        if let Some(each) = timing.took.checked_div(timing.ran as u32) {
            let fits = if each > QUICK { 1 } else { (TARGET.as_nanos() / each.as_nanos().max(1)) as usize };
            // The size grows by steps, so that one quick message does not promise a thousand.
            self.auto_batch = fits.min(self.auto_batch.max(timing.ran * 4)).min(MAX_AUTO_BATCH);
        }
        self.failed_starts =
            if timing.failed_at_start || timing.shortage.is_some() { self.failed_starts + 1 } else { 0 };
        if self.failed_starts > 1 {
            self.not_before = now + Span(25 << self.failed_starts.min(6));
        }
    }

    /// For a queue with work that is due, when that may start, if not now. `sleep` is its `--sleep`, or zero
    /// where that does not apply.
    pub fn delayed_until(&mut self, settings: &Settings, sleep: Span, now: Timestamp) -> Option<Timestamp> {
        // A time further off than any delay is from an earlier rate, or from before the clock was set back.
        let longest = settings.rate.map_or(Span::ZERO, |rate| rate.gap()).max(Span::seconds(2));
        let not_before = Some(self.not_before).filter(|time| *time > now && *time <= now + longest);
        self.asleep_until(sleep, now).max(not_before)
    }

    pub fn found_empty(&mut self, now: Timestamp) {
        if !matches!(self.sleep, Sleep::Since(_)) {
            self.sleep = Sleep::Since(now);
        }
    }

    /// When `--sleep` next has the queue looked at, if that is not now. The looks that would have found it empty
    /// are skipped, so an idle worker needs no timer for them.
    fn asleep_until(&mut self, sleep: Span, now: Timestamp) -> Option<Timestamp> {
        if let Sleep::Since(since) = self.sleep {
            self.sleep = Sleep::Until(now + Span(sleep.0 - now.since(since).0 % sleep.0.max(1)));
        }
        match self.sleep {
            Sleep::Until(look) if look > now && look <= now + sleep => Some(look),
            _ => {
                self.sleep = Sleep::Awake;
                None
            }
        }
    }
}
