//! Reads a message's output attempt by attempt: live while one runs, and from its history once it has ended.

use crate::{
    model::{HistoryEntry, MessageId, Result, Slot, State},
    store::{LiveOutput, Store},
    sys::live_log::{CHANNELS, Channel},
};

/// Where a [`Follower`] sends what it reads.
pub trait Sink {
    /// The next bytes of the current attempt. They are never empty.
    fn output(&mut self, channel: Channel, bytes: &[u8]) -> Result<()>;
    /// All of an attempt's output has been sent.
    fn attempt_ended(&mut self, end: AttemptEnd) -> Result<()>;
}

pub struct AttemptEnd {
    pub attempt: u32,
    /// How many the message has had so far.
    pub attempts: u32,
    /// None if the history has nothing on it.
    pub entry: Option<HistoryEntry>,
    pub was_seen_live: bool,
}

pub struct Follower<'a> {
    store: &'a Store,
    id: MessageId,
    /// The attempt that is being read, or is next.
    attempt: u32,
    last_attempt: u32,
    /// For each channel, the live output of `attempt` once it has been opened.
    live: [Option<Box<dyn LiveOutput + 'a>>; 2],
    /// How often the message had been deferred at the last look.
    deferrals: u32,
}

impl<'a> Follower<'a> {
    /// Follows every attempt, or `only` one.
    pub fn new(store: &'a Store, id: MessageId, only: Option<u32>) -> Self {
        let (attempt, last_attempt) = (only.unwrap_or(1), only.unwrap_or(u32::MAX));
        Self { store, id, attempt, last_attempt, live: Default::default(), deferrals: 0 }
    }

    /// Sends all that is new. Returns the message's slot as of before that, or none if the message is gone.
    pub fn advance(&mut self, sink: &mut impl Sink) -> Result<Option<Slot>> {
        let Some(message) = self.store.read(|tx| tx.find_message(self.id))? else {
            self.read_live(sink, true)?;
            return Ok(None);
        };
        let slot = message.slot;
        // A run that was deferred leaves its number to the next, whose output is another.
        if slot.deferral.count != self.deferrals {
            self.deferrals = slot.deferral.count;
            self.read_live(sink, true)?;
            self.live = Default::default();
        }
        while self.attempt <= self.last_attempt.min(slot.attempts) {
            if slot.stored_state() == State::Running && self.attempt == slot.attempts {
                self.open_live();
                self.read_live(sink, false)?;
                break;
            }
            self.end_attempt(&slot, sink)?;
        }
        Ok(Some(slot))
    }

    /// The number of the attempt that is running, if its live output has been found.
    pub fn live_attempt(&self) -> Option<u32> {
        self.live.iter().any(Option::is_some).then_some(self.attempt)
    }

    fn open_live(&mut self) {
        for channel in CHANNELS {
            if self.live[channel as usize].is_none() {
                self.live[channel as usize] = self.store.live_output(self.id, self.attempt, channel);
            }
        }
    }

    fn read_live(&mut self, sink: &mut impl Sink, is_over: bool) -> Result<()> {
        for channel in CHANNELS {
            let Some(reader) = &mut self.live[channel as usize] else { continue };
            loop {
                let bytes = reader.read(is_over);
                if bytes.is_empty() {
                    break;
                }
                sink.output(channel, &bytes)?;
            }
        }
        Ok(())
    }

    /// Sends the rest of the current attempt, with its stored output for whatever was not seen live.
    fn end_attempt(&mut self, slot: &Slot, sink: &mut impl Sink) -> Result<()> {
        let entry = self.store.read(|tx| tx.attempt(slot, self.attempt))?;
        self.read_live(sink, true)?;
        if let Some(entry) = &entry {
            for (channel, bytes) in CHANNELS.into_iter().zip([&entry.data, &entry.stderr]) {
                if self.live[channel as usize].is_none() && !bytes.is_empty() {
                    sink.output(channel, bytes)?;
                }
            }
        }
        let was_seen_live = self.live_attempt().is_some();
        sink.attempt_ended(AttemptEnd { attempt: self.attempt, attempts: slot.attempts, entry, was_seen_live })?;
        self.live = Default::default();
        self.attempt += 1;
        Ok(())
    }
}
