//! What an attempt wrote: the part of it that is kept, and the order in which it was read.

use std::{collections::VecDeque, fmt, str::FromStr};

use serde::{Deserialize, Serialize};

use super::{is_default, text::shorten};

/// Bounds the record of order. Beyond it, the middle of the output has its stdout before its stderr.
const MAX_RUNS: usize = 200_000;
/// The longest [`gap_note`]. The note counts towards the limit.
const ROOM_FOR_NOTE: usize = 64;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Channel {
    Stdout,
    Stderr,
}

pub const CHANNELS: [Channel; 2] = [Channel::Stdout, Channel::Stderr];

impl fmt::Display for Channel {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(if *self == Self::Stdout { "stdout" } else { "stderr" })
    }
}

/// Bytes that follow one another in a channel.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Piece<'a> {
    pub channel: Channel,
    /// How much the channel had before them.
    pub offset: u64,
    pub bytes: &'a [u8],
}

/// Where the kept bytes of a channel stop being what was written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Cut {
    pub at: usize,
    /// The kept bytes go on with a [`gap_note`] and the end of the output. `None` if the rest was never read.
    pub left_out: Option<u64>,
}

impl Cut {
    /// `each` has passed the output on, and kept none.
    pub const PASSED_ON: Self = Self { at: 0, left_out: None };
}

/// Stands in the place of output that was not kept.
pub fn gap_note(left_out: u64) -> String {
    format!("\n[{left_out} bytes left out]\n")
}

/// How an attempt's kept stdout and stderr relate to what it wrote.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct OutputLayout {
    /// By channel.
    #[serde(skip_serializing_if = "is_default")]
    pub cuts: [Option<Cut>; 2],
    /// How many bytes were read from stdout, then from stderr, and so on in turn. The rest has stdout first.
    #[serde(skip_serializing_if = "is_default")]
    pub runs: Vec<u64>,
}

impl OutputLayout {
    /// For a result of which only the first `kept` bytes were read.
    pub fn broken_off(kept: usize) -> Self {
        Self { cuts: [Some(Cut { at: kept, left_out: None }), None], ..Self::default() }
    }

    pub fn is_cut(&self) -> bool {
        self.cuts.iter().any(Option::is_some)
    }

    /// The bytes that were kept, in the order in which they were read, and without the notes of gaps.
    pub fn pieces<'a>(&self, kept: [&'a [u8]; 2]) -> Vec<Piece<'a>> {
        let parts = CHANNELS.map(|channel| parts(channel, kept[channel as usize], self.cuts[channel as usize]));
        let mut read = [0_u64; 2];
        let mut pieces = Vec::new();
        let runs = self.runs.iter().copied().zip([0, 1].into_iter().cycle());
        for (length, index) in runs.chain([(u64::MAX, 0), (u64::MAX, 1)]) {
            let run = read[index]..read[index].saturating_add(length);
            read[index] = run.end;
            for part in parts[index] {
                let within = |offset: u64| offset.saturating_sub(part.offset).min(part.bytes.len() as u64) as usize;
                let (start, end) = (within(run.start), within(run.end));
                if start < end {
                    pieces.push(Piece { offset: part.offset + start as u64, bytes: &part.bytes[start..end], ..part });
                }
            }
        }
        pieces
    }
}

/// What is kept of a channel before its cut, and after it.
fn parts(channel: Channel, kept: &[u8], cut: Option<Cut>) -> [Piece<'_>; 2] {
    let (at, left_out) = cut.map_or((kept.len(), 0), |cut| (cut.at.min(kept.len()), cut.left_out.unwrap_or(0)));
    let after_note = kept.get(at + gap_note(left_out).len()..).unwrap_or_default();
    [
        Piece { channel, offset: 0, bytes: &kept[..at] },
        Piece { channel, offset: at as u64 + left_out, bytes: after_note },
    ]
}

/// Collects output in bounded memory, however much there is.
#[derive(Clone)]
pub struct Capture {
    limit: usize,
    channels: [Ends; 2],
    /// The first half of [`OutputLayout::runs`] and the second, from whose front the middle is taken.
    early_runs: Vec<u64>,
    late_runs: VecDeque<u64>,
}

/// The first and the last bytes of a channel.
#[derive(Clone, Default)]
struct Ends {
    first: Vec<u8>,
    last: VecDeque<u8>,
    length: u64,
}

impl Capture {
    pub fn new(limit: OutputLimit) -> Self {
        Self { limit: limit.bytes(), channels: Default::default(), early_runs: Vec::new(), late_runs: VecDeque::new() }
    }

    pub fn limit(&self) -> usize {
        self.limit
    }

    /// How much has been written to a channel.
    pub fn length(&self, channel: Channel) -> u64 {
        self.channels[channel as usize].length
    }

    pub fn is_empty(&self) -> bool {
        self.channels.iter().all(|ends| ends.length == 0)
    }

    /// Whether everything would still be kept after so many more bytes.
    pub fn has_room(&self, channel: Channel, more: usize) -> bool {
        self.length(channel) + more as u64 <= self.limit as u64
    }

    pub fn push(&mut self, channel: Channel, bytes: &[u8]) {
        if bytes.is_empty() {
            return;
        }
        let ends = &mut self.channels[channel as usize];
        ends.length += bytes.len() as u64;
        let (first, rest) = bytes.split_at(bytes.len().min(self.limit / 2 - ends.first.len()));
        ends.first.extend_from_slice(first);
        let room = self.limit - self.limit / 2;
        let rest = &rest[rest.len().saturating_sub(room)..];
        ends.last.drain(..(ends.last.len() + rest.len()).saturating_sub(room));
        ends.last.extend(rest);
        self.add_run(channel, bytes.len() as u64);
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

    /// Each channel exactly if it fits, and otherwise its two ends around a note of the gap.
    pub fn finish(self) -> ([Vec<u8>; 2], OutputLayout) {
        let mut layout = OutputLayout { runs: self.early_runs, ..OutputLayout::default() };
        layout.runs.extend(self.late_runs);
        // This is the order that no record stands for.
        if layout.runs.len() <= 2 {
            layout.runs.clear();
        }
        let mut cuts = layout.cuts.iter_mut();
        let kept = self.channels.map(|Ends { mut first, mut last, length }| {
            if let Some(cut) = cuts.next().filter(|_| length > self.limit as u64) {
                last.drain(..ROOM_FOR_NOTE);
                let left_out = length - (first.len() + last.len()) as u64;
                *cut = Some(Cut { at: first.len(), left_out: Some(left_out) });
                first.extend(gap_note(left_out).bytes());
            }
            first.extend(&last);
            first
        });
        (kept, layout)
    }
}

/// The most that is kept of each channel of an attempt: `--max-output`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct OutputLimit(usize);

impl OutputLimit {
    pub const FOR_DATA: Self = Self(1 << 20);
    pub const FOR_COMMANDS: Self = Self(64 << 20);
    const UNITS: [(&str, usize); 3] = [("MiB", 1 << 20), ("KiB", 1 << 10), ("B", 1)];

    pub fn bytes(self) -> usize {
        self.0
    }
}

impl FromStr for OutputLimit {
    type Err = String;

    /// As for `head -c`, k and KiB are 1,024 bytes, and kB is 1,000.
    fn from_str(text: &str) -> Result<Self, String> {
        let lower = text.trim().to_ascii_lowercase();
        let (number, unit) = lower.split_at(lower.find(char::is_alphabetic).unwrap_or(lower.len()));
        let unit = match unit {
            "" | "b" => 1.0,
            "k" | "kib" => 1024.0,
            "kb" => 1e3,
            "m" | "mib" => 1024.0 * 1024.0,
            "mb" => 1e6,
            _ => f64::NAN,
        };
        // Both channels go into one row, and a row of either store holds about 1 GB.
        match number.trim().parse::<f64>().map(|number| (number * unit) as usize) {
            Ok(bytes @ 1000..=0x1000_0000) => Ok(Self(bytes)),
            _ => Err(format!("'{}' is not a size from 1kB to 256MiB, such as 10MiB", shorten(text, 40))),
        }
    }
}

impl fmt::Display for OutputLimit {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (unit, size) = Self::UNITS.into_iter().find(|(_, size)| self.0.is_multiple_of(*size)).unwrap_or(("B", 1));
        write!(f, "{}{unit}", self.0 / size)
    }
}

impl Serialize for OutputLimit {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for OutputLimit {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        super::choice::scalar(deserializer)?.parse().map_err(serde::de::Error::custom)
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

    #[test]
    fn sizes_are_read_as_people_write_them() {
        for (text, shown) in [("10M", "10MiB"), ("1.5 mib", "1536KiB"), ("2kB", "2000B"), ("4096", "4KiB")] {
            assert_eq!(text.parse::<OutputLimit>().unwrap().to_string(), shown);
        }
        assert!(["", "0", "-1M", "1G", "much", "1e99"].iter().all(|text| text.parse::<OutputLimit>().is_err()));
    }
}
