//! Collects an attempt's output in bounded room, however much there is.

use std::{borrow::Cow, collections::VecDeque, io, ops::Range};

use super::{CHANNELS, Channel, Cut, OutputLayout, OutputLimit, Piece, gap_note};

/// Bounds the record of order. Beyond it, the middle of the output has its stdout before its stderr.
const MAX_RUNS: usize = 200_000;
/// The longest [`gap_note`]. The note counts towards the limit.
const ROOM_FOR_NOTE: usize = 64;
const READ_AT_ONCE: usize = 1 << 16;

/// Where one channel's bytes are kept.
pub trait Storage: Default {
    /// `at` is never beyond the end.
    fn write_at(&mut self, at: usize, bytes: &[u8]);
    fn read(&self, range: Range<usize>) -> io::Result<Cow<'_, [u8]>>;
}

impl Storage for Vec<u8> {
    fn write_at(&mut self, at: usize, bytes: &[u8]) {
        let (over, beyond) = bytes.split_at(bytes.len().min(self.len() - at));
        self[at..at + over.len()].copy_from_slice(over);
        self.extend_from_slice(beyond);
    }

    fn read(&self, range: Range<usize>) -> io::Result<Cow<'_, [u8]>> {
        Ok(Cow::Borrowed(&self[range]))
    }
}

/// Keeps each channel exactly if it fits, and otherwise its two ends around a note of the gap.
pub struct Capture<S = Vec<u8>> {
    limit: usize,
    /// The first half of the limit holds the channel's beginning. The second is a ring for the rest.
    channels: [S; 2],
    lengths: [u64; 2],
    /// The first half of [`OutputLayout::runs`] and the second, from whose front the middle is taken.
    early_runs: Vec<u64>,
    late_runs: VecDeque<u64>,
}

impl<S: Storage> Capture<S> {
    pub fn new(limit: OutputLimit) -> Self {
        let (early_runs, late_runs) = Default::default();
        Self { limit: limit.bytes(), channels: Default::default(), lengths: [0; 2], early_runs, late_runs }
    }

    pub fn limit(&self) -> usize {
        self.limit
    }

    /// How much has been written to a channel.
    pub fn length(&self, channel: Channel) -> u64 {
        self.lengths[channel as usize]
    }

    pub fn is_empty(&self) -> bool {
        self.lengths == [0; 2]
    }

    /// Whether everything would still be kept after so many more bytes.
    pub fn has_room(&self, channel: Channel, more: usize) -> bool {
        self.length(channel) + more as u64 <= self.limit as u64
    }

    /// Where the byte with this offset in its channel is stored.
    fn place(&self, offset: u64) -> usize {
        let half = self.limit as u64 / 2;
        offset.checked_sub(half).map_or(offset, |beyond| half + beyond % (self.limit as u64 - half)) as usize
    }

    pub fn push(&mut self, channel: Channel, mut bytes: &[u8]) {
        if !bytes.is_empty() {
            self.add_run(channel, bytes.len() as u64);
        }
        while !bytes.is_empty() {
            let at = self.place(self.length(channel));
            let (now, later) = bytes.split_at(bytes.len().min(self.limit - at));
            self.channels[channel as usize].write_at(at, now);
            self.lengths[channel as usize] += now.len() as u64;
            bytes = later;
        }
    }

    fn add_run(&mut self, channel: Channel, length: u64) {
        // Runs take turns, so the last one is stderr's if their number is even.
        while self.late_runs.is_empty() || (self.early_runs.len() + self.late_runs.len() + 1) % 2 != channel as usize {
            self.late_runs.push_back(0);
        }
        if let Some(last) = self.late_runs.back_mut() {
            *last += length;
        }
        while self.late_runs.len() > MAX_RUNS / 2 {
            let pair = self.late_runs.drain(..2);
            match self.early_runs.len() {
                count @ MAX_RUNS.. => {
                    self.early_runs[count - 2..].iter_mut().zip(pair).for_each(|(run, more)| *run += more)
                }
                _ => self.early_runs.extend(pair),
            }
        }
    }

    fn cut(&self, channel: Channel) -> Option<Cut> {
        let excess = self.length(channel).checked_sub(self.limit as u64).filter(|excess| *excess > 0)?;
        Some(Cut { at: self.limit / 2, left_out: Some(excess + ROOM_FOR_NOTE as u64) })
    }

    pub fn layout(&self) -> OutputLayout {
        // With two runs or fewer, the order is that which no record stands for.
        let is_recorded = self.early_runs.len() + self.late_runs.len() > 2;
        let runs = self.early_runs.iter().chain(&self.late_runs).copied().filter(|_| is_recorded).collect();
        OutputLayout { cuts: CHANNELS.map(|channel| self.cut(channel)), runs, parts: None }
    }

    fn read(&self, channel: Channel, mut offsets: Range<u64>, mut visit: impl FnMut(Piece)) -> io::Result<()> {
        while !offsets.is_empty() {
            let at = self.place(offsets.start);
            let length = (offsets.end - offsets.start).min(READ_AT_ONCE.min(self.limit - at) as u64);
            let bytes = self.channels[channel as usize].read(at..at + length as usize)?;
            visit(Piece { channel, offset: offsets.start, bytes: &bytes });
            offsets.start += length;
        }
        Ok(())
    }

    /// Gives all that was written, in its order, unless some is no longer kept.
    pub fn replay(&self, mut visit: impl FnMut(Piece)) -> io::Result<()> {
        if CHANNELS.iter().any(|channel| self.cut(*channel).is_some()) {
            return Err(io::ErrorKind::UnexpectedEof.into());
        }
        let mut offsets = [0; 2];
        for (length, channel) in self.early_runs.iter().chain(&self.late_runs).zip(CHANNELS.into_iter().cycle()) {
            let start = offsets[channel as usize];
            offsets[channel as usize] += length;
            self.read(channel, start..start + length, &mut visit)?;
        }
        Ok(())
    }

    /// Gives what is kept of a channel, a little at a time.
    pub fn read_kept(&self, channel: Channel, mut visit: impl FnMut(&[u8])) -> io::Result<()> {
        let mut start = 0;
        if let Some(Cut { at, left_out: Some(left_out) }) = self.cut(channel) {
            self.read(channel, 0..at as u64, |piece| visit(piece.bytes))?;
            visit(gap_note(left_out).as_bytes());
            start = at as u64 + left_out;
        }
        self.read(channel, start..self.length(channel), |piece| visit(piece.bytes))
    }

    /// All that is kept of each channel.
    pub fn kept(&self) -> io::Result<[Vec<u8>; 2]> {
        let mut kept = [Vec::new(), Vec::new()];
        for channel in CHANNELS {
            self.read_kept(channel, |bytes| kept[channel as usize].extend_from_slice(bytes))?;
        }
        Ok(kept)
    }
}

impl Capture {
    pub fn finish(self) -> ([Vec<u8>; 2], OutputLayout) {
        // Memory can always be read.
        (self.kept().unwrap_or_default(), self.layout())
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    /// Each byte with its channel and offset.
    fn spelt_out(pieces: &[Piece]) -> Vec<(Channel, u64, u8)> {
        let bytes = |piece: &Piece| {
            Vec::from_iter((piece.offset..).zip(piece.bytes).map(|(at, byte)| (piece.channel, at, *byte)))
        };
        pieces.iter().flat_map(bytes).collect()
    }

    proptest! {
        #![proptest_config(crate::model::seeded(300))]

        #[test]
        fn what_is_kept_comes_back_in_order_with_both_ends(
            writes in prop::collection::vec((0..2_usize, prop::collection::vec(any::<u8>(), 0..700)), 0..10),
        ) {
            let mut capture = Capture::new(OutputLimit(1001));
            let mut written = Vec::new();
            for (index, bytes) in &writes {
                let channel = CHANNELS[*index];
                written.push(Piece { channel, offset: capture.length(channel), bytes });
                capture.push(channel, bytes);
            }
            let lengths = CHANNELS.map(|channel| capture.length(channel));
            let ([stdout, stderr], layout) = capture.finish();
            let mut expected = spelt_out(&written);
            expected.retain(|&(channel, at, _)| {
                let length = lengths[channel as usize];
                length <= 1001 || at < 500 || at >= length - (501 - 64)
            });
            prop_assert_eq!(spelt_out(&layout.pieces([&stdout, &stderr])), expected);
            prop_assert_eq!(layout.cuts.map(|cut| cut.is_some()), lengths.map(|length| length > 1001));
            prop_assert!(stdout.len() <= 1001 && stderr.len() <= 1001);
        }
    }

    #[test]
    fn endless_turns_take_bounded_room_and_keep_the_order_of_the_end() {
        let mut capture = Capture::new(OutputLimit::FOR_DATA);
        (0..4 * MAX_RUNS).for_each(|turn| capture.push(CHANNELS[turn % 2], b"x"));
        let ([stdout, stderr], layout) = capture.finish();
        let pieces = layout.pieces([&stdout, &stderr]);
        assert!(layout.runs.len() <= 2 * MAX_RUNS && pieces.iter().rev().take(1000).all(|piece| piece.bytes == b"x"));
        assert_eq!(spelt_out(&pieces).len(), 4 * MAX_RUNS);
    }
}
