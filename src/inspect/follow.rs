//! Reads a message's output attempt by attempt: live while one runs, and from its history once it has ended.

use crate::{
    engine::pins::Pins,
    intake::Accepted,
    model::{CHANNELS, Channel, HistoryEntry, Message, MessageId, Piece, Result, Slot, State, gap_note},
    store::{LiveOutput, Store, Tx},
    sys::live_log::{self, Frame},
};

/// Where a [`OutputReader`] sends what it reads.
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

pub struct OutputReader<'a> {
    store: &'a Store,
    id: MessageId,
    /// The attempt that is being read, or is next.
    attempt: u32,
    last_attempt: u32,
    /// Set if every byte is wanted.
    pins: Option<Pins>,
    reading: Reading<'a>,
    /// How many deferred runs came before the one that is being read.
    deferrals: u32,
    has_seen_success: bool,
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

impl<'a> OutputReader<'a> {
    /// Follows every attempt, or `only` one. Of a long output, it may skip the middle.
    pub fn new(store: &'a Store, id: MessageId, only: Option<u32>) -> Self {
        let (attempt, last_attempt) = (only.unwrap_or(1), only.unwrap_or(u32::MAX));
        Self {
            store,
            id,
            attempt,
            last_attempt,
            pins: None,
            reading: Reading::default(),
            deferrals: 0,
            has_seen_success: false,
        }
    }

    /// Follows every byte of every run, if it is made in the transaction that adds the message.
    pub fn whole(store: &'a Store, tx: &Tx, accepted: &Accepted) -> Result<Self> {
        // What an earlier message with that dedup key has written in deferred runs was not kept.
        let deferrals = if accepted.duplicate { tx.message(accepted.id)?.slot.deferral.count } else { 0 };
        Ok(Self { pins: Some(Pins::hold(store, tx, accepted.id)?), deferrals, ..Self::new(store, accepted.id, None) })
    }

    /// Lets the message go. Returns whether all was sent, up to the end of the attempt that succeeded.
    pub fn finish(self) -> bool {
        self.pins.into_iter().for_each(|pins| pins.release(self.store));
        self.has_seen_success
    }

    /// Sends all that is new. Returns the message's slot as of before that, or none if the message is gone.
    pub fn advance(&mut self, sink: &mut impl Sink) -> Result<Option<Slot>> {
        if let Some(pins) = &mut self.pins {
            pins.renew(self.store)?;
        }
        let Some(Message { slot, .. }) = self.store.read(|tx| tx.find_message(self.id))? else {
            self.read_live(sink, true)?;
            return Ok(None);
        };
        // The output of deferred runs is kept only for the holder of a pin.
        if self.pins.is_none() && slot.deferral.count != self.deferrals {
            self.read_live(sink, true)?;
            self.reading = Reading::default();
            self.deferrals = slot.deferral.count;
        }
        let is_running = slot.stored_state() == State::Running;
        let last_ended = self.last_attempt.min(slot.attempts.saturating_sub(is_running.into()));
        while self.attempt <= last_ended || self.deferrals < slot.deferral.count {
            if let Some(entry) = self.deferred_run(&slot)? {
                self.read_live(sink, true)?;
                self.end_run(&slot, Some(entry), sink)?;
                self.deferrals += 1;
            } else if self.attempt <= last_ended {
                self.read_live(sink, true)?;
                let entry = self.store.read(|tx| match tx.find_message(self.id)? {
                    Some(_) => self.stored_attempt(tx, &slot).map(Some),
                    None => Ok(None),
                })?;
                let Some(entry) = entry else { return Ok(None) };
                self.end_run(&slot, entry, sink)?;
                self.attempt += 1;
            } else {
                // Its worker died before it could record a deferred run, or the pin had lapsed.
                self.read_live(sink, true)?;
                self.end_run(&slot, None, sink)?;
                self.deferrals += 1;
            }
        }
        if is_running && self.attempt == slot.attempts && self.attempt <= self.last_attempt {
            self.read_live(sink, false)?;
        }
        self.has_seen_success |= slot.stored_state() == State::Done;
        Ok(Some(slot))
    }

    /// The end so far of the attempt that is running, if its live output has been found.
    pub fn running_attempt(&self, slot: &Slot) -> Option<AttemptEnd> {
        self.reading.live.is_some().then(|| self.end(slot, None))
    }

    /// The number of the run that is being read, or is next.
    fn run(&self) -> u32 {
        self.attempt.saturating_add(self.deferrals)
    }

    fn deferred_run(&self, slot: &Slot) -> Result<Option<HistoryEntry>> {
        if self.deferrals >= slot.deferral.count {
            return Ok(None);
        }
        self.store.read(|tx| tx.deferred_run(slot, self.run(), self.attempt))
    }

    /// With its output, unless all of that has been seen live.
    fn stored_attempt(&self, tx: &Tx, slot: &Slot) -> Result<Option<HistoryEntry>> {
        if self.reading.is_complete {
            return Ok(tx.history(slot)?.into_iter().find(|entry| entry.attempt == Some(self.attempt)));
        }
        tx.attempt(slot, self.attempt)
    }

    fn read_live(&mut self, sink: &mut impl Sink, is_over: bool) -> Result<()> {
        let (run, is_whole) = (self.run(), self.pins.is_some());
        let pin = self.pins.as_ref().and_then(|pins| pins.local.as_ref());
        let reading = &mut self.reading;
        // The log of a run that is over is still there only for the holder of a pin.
        if reading.live.is_none() && (!is_over || is_whole) {
            reading.live = self.store.live_output(self.id, run, is_whole);
        }
        while !reading.is_complete
            && !reading.awaits_stored
            && let Some(live) = &mut reading.live
        {
            let bytes = live.read(is_over);
            if let Some(pin) = pin {
                pin.advance(run, live.position());
            }
            if bytes.is_empty() {
                break;
            }
            for frame in live_log::frames(&bytes) {
                match frame {
                    Frame::End => reading.is_complete = true,
                    Frame::Output(piece) if is_whole && piece.offset > reading.sent[piece.channel as usize] => {
                        reading.awaits_stored = true;
                        pin.iter().for_each(|pin| pin.advance(run, u64::MAX));
                        break;
                    }
                    Frame::Output(piece) => reading.send(piece, sink)?,
                }
            }
        }
        Ok(())
    }

    /// Sends the stored output of the current run, for whatever was not seen live.
    fn end_run(&mut self, slot: &Slot, mut entry: Option<HistoryEntry>, sink: &mut impl Sink) -> Result<()> {
        if let Some(HistoryEntry { data, stderr, layout, .. }) = &mut entry {
            let (stdout, stderr) = (std::mem::take(data), std::mem::take(stderr));
            for piece in layout.pieces([&stdout, &stderr]) {
                self.reading.send(piece, sink)?;
            }
            for (is_cut, cut) in self.reading.is_cut.iter_mut().zip(layout.cuts) {
                *is_cut |= cut.is_some_and(|cut| cut.left_out.is_none());
            }
        }
        // Without a record of the run, nothing shows that all of its output was sent.
        if entry.is_none() && self.pins.is_some() {
            self.reading.is_cut[Channel::Stdout as usize] = true;
        }
        sink.attempt_ended(self.end(slot, entry))?;
        self.reading = Reading::default();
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
