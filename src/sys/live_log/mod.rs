//! The output of an attempt that is still running, in a side file that `logs --follow` and `--print` read.
//!
//! The file is a series of frames, in the order in which the output was read. No frame crosses the end of a block, so
//! the middle of a long log can be discarded and a reader can go on after it. A [`Pin`] keeps what has not been read.
//!
//! A log is named by its [run](crate::model::Slot::run), since a deferral leaves its attempt's number to the next.

mod frames;
mod names;
mod pin;

use std::{
    fs::{self, File},
    io::Write,
    os::unix::fs::{FileExt, MetadataExt},
    time::Instant,
};

pub use frames::{Frame, frames};
pub use pin::{Pin, pinned, sweep};

use self::{frames::HEADER, names::Name, pin::Place};
use super::{SideDir, files};
use crate::model::{MessageId, Piece};

const BLOCK: u64 = 1 << 16;
/// Of a long log, only this much of the start and of the end takes up disk space.
const KEPT: u64 = 4 << 20;

pub fn any_exists(side: &SideDir) -> bool {
    Name::all_in(side).any(|name| matches!(name, Name::Running(..)))
}

pub fn remove(side: &SideDir, id: MessageId, run: u32) {
    side.remove(&Name::Running(id, run).to_string());
}

/// Writes a live log. After a failure it writes no more, and readers turn to the output that the store has kept.
pub struct Writer {
    side: SideDir,
    id: MessageId,
    run: u32,
    file: Option<File>,
    length: u64,
    /// Nothing is discarded before this time.
    whole_until: Instant,
}

impl Writer {
    pub fn create(side: &SideDir, id: MessageId, run: u32, whole_until: Instant) -> Option<Self> {
        let file = Some(side.create(&Name::Running(id, run).to_string()).ok()?);
        Some(Self { side: side.clone(), id, run, file, length: 0, whole_until })
    }

    pub fn append(&mut self, mut piece: Piece) {
        while !piece.bytes.is_empty() {
            let room = self.room_in_block() - HEADER;
            let (now, later) = piece.bytes.split_at(room.min(piece.bytes.len()));
            self.write(Frame::Output(Piece { bytes: now, ..piece }));
            piece = Piece { offset: piece.offset + now.len() as u64, bytes: later, ..piece };
        }
    }

    fn room_in_block(&self) -> usize {
        (BLOCK - self.length % BLOCK) as usize
    }

    fn write(&mut self, frame: Frame) {
        let mut bytes = frame.encode();
        let room = self.room_in_block();
        if room - bytes.len() <= HEADER {
            bytes.resize(room, 0);
        }
        self.file.take_if(|file| file.write_all(&bytes).is_err());
        let before = self.length;
        self.length += bytes.len() as u64;
        if self.length / KEPT > (before / KEPT).max(2) && Instant::now() >= self.whole_until {
            self.discard_middle();
        }
    }

    fn discard_middle(&self) {
        let unread = match pin::earliest(&self.side, self.id) {
            Some(Place { run, .. }) if run < self.run => 0,
            Some(Place { run, position }) if run == self.run => position,
            _ => u64::MAX,
        };
        let end = unread.min(self.length - KEPT) / BLOCK * BLOCK;
        if let Some(file) = self.file.as_ref().filter(|_| end > KEPT) {
            files::discard_range(file, KEPT, end - KEPT);
        }
    }

    /// Ends the log. If the store keeps only a part of the output, the log stays until each pin's holder has it open.
    pub fn finish(mut self, is_kept_whole: bool) {
        self.write(Frame::End);
        if !is_kept_whole {
            let path = |name: Name| self.side.path().join(name.to_string());
            let _ = fs::rename(path(Name::Running(self.id, self.run)), path(Name::Ended(self.id, self.run)));
            sweep(&self.side);
        }
    }
}

impl Drop for Writer {
    fn drop(&mut self) {
        remove(&self.side, self.id, self.run);
    }
}

/// Keeps the file open, so that it can be read to its end after the writer has removed it.
pub struct Reader {
    file: File,
    position: u64,
}

impl Reader {
    pub fn open(side: &SideDir, id: MessageId, run: u32) -> Option<Self> {
        let open = |name: Name| File::open(side.path().join(name.to_string())).ok();
        Some(Self { file: open(Name::Running(id, run)).or_else(|| open(Name::Ended(id, run)))?, position: 0 })
    }

    /// Whether nothing more will be written.
    pub fn is_removed(&self) -> bool {
        self.file.metadata().is_ok_and(|file| file.nlink() == 0)
    }

    pub fn position(&self) -> u64 {
        self.position
    }

    /// The next whole frames; none when there are no more yet.
    pub fn read(&mut self) -> Vec<u8> {
        loop {
            let mut bytes = vec![0; (BLOCK - self.position % BLOCK) as usize];
            let count = self.file.read_at(&mut bytes, self.position).unwrap_or(0);
            // This comes after the read, since a block may be discarded while it is being read.
            let next_data = files::next_data(&self.file, self.position);
            if next_data > self.position {
                self.position = next_data.next_multiple_of(BLOCK);
                continue;
            }
            let is_rest_of_block = count == bytes.len();
            let length = frames(&bytes[..count]).map(|frame| frame.length()).sum();
            self.position += if is_rest_of_block { count } else { length } as u64;
            bytes.truncate(length);
            if length > 0 || !is_rest_of_block {
                return bytes;
            }
        }
    }
}
