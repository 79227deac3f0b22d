//! What a worker remembers about one queue: how quick its handler is, and when to look at it next.

use std::time::Duration;

use super::active::Ending;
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
    /// It was found empty then.
    Since(Timestamp),
    /// Work has arrived, and waits for the look that is due then.
    Until(Timestamp),
}

#[derive(Clone, Debug, Default)]
pub struct Pace {
    auto_batch: usize,
    /// When it last got a thread, in the worker's count of turns.
    pub turn: u64,
    /// Nothing starts before this: a handler keeps dying, or a rate applies.
    pub not_before: Timestamp,
    deaths: u32,
    sleep: Sleep,
}

impl Pace {
    pub fn batch_size(&self, settings: &Settings) -> usize {
        match settings.batch() {
            BatchSize::Auto => self.auto_batch.max(1),
            BatchSize::Fixed(size) => size as usize,
        }
    }

    pub fn learn(&mut self, ending: &Ending, now: Timestamp) {
        if let Some(each) = ending.took.checked_div(ending.ran as u32) {
            let fits = if each > QUICK { 1 } else { (TARGET.as_nanos() / each.as_nanos().max(1)) as usize };
            // It grows by steps, so that one quick message does not promise a thousand.
            self.auto_batch = fits.min(self.auto_batch.max(ending.ran * 4)).min(MAX_AUTO_BATCH);
        }
        self.deaths = if ending.failed_at_start { self.deaths + 1 } else { 0 };
        if self.deaths > 1 {
            self.not_before = now + Span(25 << self.deaths.min(6));
        }
    }

    pub fn found_empty(&mut self, now: Timestamp) {
        if !matches!(self.sleep, Sleep::Since(_)) {
            self.sleep = Sleep::Since(now);
        }
    }

    /// With work due, when `--sleep` next has the queue looked at, if that is not now. The looks
    /// that would have found it empty are skipped, so an idle worker needs no timer for them.
    pub fn asleep_until(&mut self, sleep: Span, now: Timestamp) -> Option<Timestamp> {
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
