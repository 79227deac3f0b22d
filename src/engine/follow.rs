//! Reads a message's output attempt by attempt: live while one runs, and from its history once it has ended.

use crate::{
    model::{CHANNELS, Channel, HistoryEntry, MessageId, Piece, Result, Slot, State, gap_note},
    store::{LiveOutput, Store},
    sys::live_log::{self, Frame, Pin},
};

/// Where a [`Follower`] sends what it reads.
pub trait Sink {
    /// The next bytes of the current attempt. They are never empty.
    fn output(&mut self, channel: Channel, bytes: &[u8]) -> Result<()>;
    /// All that there is of an attempt's output has been sent.
    fn attempt_ended(&mut self, end: AttemptEnd) -> Result<()>;
}

pub struct AttemptEnd {
    pub attempt: u32,
    /// How many the message has had so far.
    pub attempts: u32,
    /// Without the output. None if the history has nothing on it.
    pub entry: Option<HistoryEntry>,
    pub was_seen_live: bool,
    /// The channels of which a part is missing from what was sent.
    pub cut: Vec<Channel>,
}

pub struct Follower<'a> {
    store: &'a Store,
    id: MessageId,
    /// The attempt that is being read, or is next.
    attempt: u32,
    last_attempt: u32,
    /// Set if every byte is wanted.
    pin: Option<Pin>,
    reading: Reading<'a>,
    /// How often the message had been deferred at the last look.
    deferrals: u32,
}

/// How far the output of one attempt has been sent.
#[derive(Default)]
struct Reading<'a> {
    live: Option<Box<dyn LiveOutput + 'a>>,
    /// The live output has been sent up to its end.
    is_complete: bool,
    /// The live output has a gap, which the stored output may be able to fill.
    awaits_stored: bool,
    /// For each channel, the offset of the next byte.
    sent: [u64; 2],
    is_cut: [bool; 2],
}

impl Reading<'_> {
    /// Sends what is new in a piece.
    fn send(&mut self, Piece { channel, offset, bytes }: Piece, sink: &mut impl Sink) -> Result<()> {
        let sent = self.sent[channel as usize];
        if offset > sent {
            self.is_cut[channel as usize] = true;
            sink.output(channel, gap_note(offset - sent).as_bytes())?;
        }
        let Some(new @ [_, ..]) = bytes.get(sent.saturating_sub(offset) as usize..) else { return Ok(()) };
        self.sent[channel as usize] = offset + bytes.len() as u64;
        sink.output(channel, new)
    }
}

impl<'a> Follower<'a> {
    /// Follows every attempt, or `only` one. Of a long output, it may skip the middle.
    pub fn new(store: &'a Store, id: MessageId, only: Option<u32>) -> Self {
        let (attempt, last_attempt) = (only.unwrap_or(1), only.unwrap_or(u32::MAX));
        Self { store, id, attempt, last_attempt, pin: None, reading: Reading::default(), deferrals: 0 }
    }

    /// Follows every byte of every attempt, if it is made before the message can start.
    pub fn whole(store: &'a Store, id: MessageId) -> Self {
        Self { pin: store.side_dir().and_then(|side| Pin::hold(&side, id)), ..Self::new(store, id, None) }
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
            if self.reading.live.is_some() {
                self.read_live(sink, true)?;
            }
            self.reading = Reading::default();
        }
        while self.attempt <= self.last_attempt.min(slot.attempts) {
            if slot.stored_state() == State::Running && self.attempt == slot.attempts {
                self.read_live(sink, false)?;
                break;
            }
            self.end_attempt(&slot, sink)?;
        }
        Ok(Some(slot))
    }

    /// The end so far of the attempt that is running, if its live output has been found.
    pub fn running_attempt(&self, slot: &Slot) -> Option<AttemptEnd> {
        self.reading.live.is_some().then(|| self.end(slot, None))
    }

    /// Whether some attempt's output has been sent up to its end.
    pub fn has_seen_an_end(&self) -> bool {
        self.attempt > 1 || self.reading.is_complete
    }

    fn read_live(&mut self, sink: &mut impl Sink, is_over: bool) -> Result<()> {
        let reading = &mut self.reading;
        // The log of an attempt that is over is still there only for the holder of a pin.
        if reading.live.is_none() && (!is_over || self.pin.is_some()) {
            reading.live = self.store.live_output(self.id, self.attempt, self.pin.is_some());
        }
        while !reading.is_complete
            && !reading.awaits_stored
            && let Some(live) = &mut reading.live
        {
            let bytes = live.read(is_over);
            if let Some(pin) = &self.pin {
                pin.advance(self.attempt, live.position());
            }
            if bytes.is_empty() {
                break;
            }
            for frame in live_log::frames(&bytes) {
                match frame {
                    Frame::End => reading.is_complete = true,
                    Frame::Output(piece)
                        if self.pin.is_some() && piece.offset > reading.sent[piece.channel as usize] =>
                    {
                        reading.awaits_stored = true;
                        self.pin.iter().for_each(|pin| pin.advance(self.attempt, u64::MAX));
                        break;
                    }
                    Frame::Output(piece) => reading.send(piece, sink)?,
                }
            }
        }
        Ok(())
    }

    /// Sends the rest of the current attempt, with its stored output for whatever was not seen live.
    fn end_attempt(&mut self, slot: &Slot, sink: &mut impl Sink) -> Result<()> {
        self.read_live(sink, true)?;
        let (number, is_complete) = (self.attempt, self.reading.is_complete);
        let mut entry = self.store.read(|tx| match is_complete {
            true => Ok(tx.history(slot)?.into_iter().find(|entry| entry.attempt == Some(number))),
            false => tx.attempt(slot, number),
        })?;
        if let Some(HistoryEntry { data, stderr, layout, .. }) = &mut entry {
            let (stdout, stderr) = (std::mem::take(data), std::mem::take(stderr));
            for piece in layout.pieces([&stdout, &stderr]) {
                self.reading.send(piece, sink)?;
            }
            for (is_cut, cut) in self.reading.is_cut.iter_mut().zip(layout.cuts) {
                *is_cut |= cut.is_some_and(|cut| cut.left_out.is_none());
            }
        }
        sink.attempt_ended(self.end(slot, entry))?;
        self.reading = Reading::default();
        self.attempt += 1;
        Ok(())
    }

    fn end(&self, slot: &Slot, entry: Option<HistoryEntry>) -> AttemptEnd {
        AttemptEnd {
            attempt: self.attempt,
            attempts: slot.attempts,
            entry,
            was_seen_live: self.reading.live.is_some(),
            cut: CHANNELS.into_iter().filter(|channel| self.reading.is_cut[*channel as usize]).collect(),
        }
    }
}
