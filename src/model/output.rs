//! What an attempt wrote: the part of it that is kept, and the order in which it was read.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};

use super::{is_default, text::shorten};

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
    /// The beginning of a long output is in [parts](super::HistoryKind::Output) that have this as their note.
    #[serde(skip_serializing_if = "is_default")]
    pub parts: Option<String>,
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

/// The most that is kept of each channel of an attempt: `--max-output`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct OutputLimit(pub(super) usize);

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
        // Both channels may have to go into one row, and a row of either store holds about 1 GB.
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
    use super::*;

    #[test]
    fn sizes_are_read_as_people_write_them() {
        for (text, shown) in [("10M", "10MiB"), ("1.5 mib", "1536KiB"), ("2kB", "2000B"), ("4096", "4KiB")] {
            assert_eq!(text.parse::<OutputLimit>().unwrap().to_string(), shown);
        }
        assert!(["", "0", "-1M", "1G", "much", "1e99"].iter().all(|text| text.parse::<OutputLimit>().is_err()));
    }
}
