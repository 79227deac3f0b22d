//! The records of a live log: a tag, a length in two bytes, an offset in eight, and the output.

use crate::model::{CHANNELS, Piece};

pub const HEADER: usize = 11;
/// Output has its channel's number plus one. Padding and holes read as 0.
const END: u8 = 3;

#[derive(Clone, Copy)]
pub enum Frame<'a> {
    Output(Piece<'a>),
    /// The attempt's last output has been written.
    End,
}

impl Frame<'_> {
    pub(super) fn length(&self) -> usize {
        match self {
            Self::Output(piece) => HEADER + piece.bytes.len(),
            Self::End => HEADER,
        }
    }

    /// The output must be shorter than a block.
    pub(super) fn encode(&self) -> Vec<u8> {
        let (tag, offset, bytes) = match *self {
            Self::Output(Piece { channel, offset, bytes }) => (channel as u8 + 1, offset, bytes),
            Self::End => (END, 0, &[][..]),
        };
        [&[tag][..], &(bytes.len() as u16).to_le_bytes(), &offset.to_le_bytes(), bytes].concat()
    }
}

/// The whole frames at the start of some bytes.
pub fn frames(mut bytes: &[u8]) -> impl Iterator<Item = Frame<'_>> {
    std::iter::from_fn(move || {
        let (&[tag, low, high, ref offset @ ..], rest) = bytes.split_first_chunk::<HEADER>()?;
        let (output, rest) = rest.split_at_checked(u16::from_le_bytes([low, high]).into())?;
        bytes = rest;
        if tag == END {
            return Some(Frame::End);
        }
        let channel = *CHANNELS.get(usize::from(tag).checked_sub(1)?)?;
        Some(Frame::Output(Piece { channel, offset: u64::from_le_bytes(*offset), bytes: output }))
    })
}
