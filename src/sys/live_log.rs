//! The output of an attempt that is still running, in side files that `logs --follow` reads.

use std::{
    fs::File,
    io::Write,
    os::unix::fs::{FileExt, MetadataExt},
    path::Path,
};

use super::{SideDir, files};
use crate::model::MessageId;

/// Of a long log, only this much of the start and of the end takes up disk space.
const KEPT: u64 = 4 << 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Channel {
    Stdout,
    Stderr,
}

pub const CHANNELS: [Channel; 2] = [Channel::Stdout, Channel::Stderr];

const EXTENSIONS: [&str; 2] = ["out", "err"];

fn file_name(id: MessageId, attempt: u32, channel: Channel) -> String {
    format!("{id}.{attempt}.{}", EXTENSIONS[channel as usize])
}

pub fn any_exists(side: &SideDir) -> bool {
    let is_log = |path: &Path| EXTENSIONS.iter().any(|extension| path.extension() == Some(extension.as_ref()));
    side.path().read_dir().is_ok_and(|entries| entries.flatten().any(|entry| is_log(&entry.path())))
}

pub fn remove(side: &SideDir, id: MessageId, attempt: u32) {
    for channel in CHANNELS {
        side.remove(&file_name(id, attempt, channel));
    }
}

/// Writes a live log. Failures are ignored, because the output is also stored with the attempt's result.
pub struct Writer {
    side: SideDir,
    name: String,
    file: File,
    length: u64,
}

impl Writer {
    pub fn create(side: &SideDir, id: MessageId, attempt: u32, channel: Channel) -> Option<Self> {
        let name = file_name(id, attempt, channel);
        Some(Self { file: side.create(&name).ok()?, side: side.clone(), name, length: 0 })
    }

    pub fn append(&mut self, bytes: &[u8]) {
        let _ = self.file.write_all(bytes);
        let blocks_before = self.length / KEPT;
        self.length += bytes.len() as u64;
        if self.length / KEPT > blocks_before.max(2) {
            files::discard_range(&self.file, KEPT, self.length - 2 * KEPT);
        }
    }
}

impl Drop for Writer {
    fn drop(&mut self) {
        self.side.remove(&self.name);
    }
}

/// Keeps the file open, so that it can be read to its end after the writer has removed it.
pub struct Reader {
    file: File,
    position: u64,
}

impl Reader {
    pub fn open(side: &SideDir, id: MessageId, attempt: u32, channel: Channel) -> Option<Self> {
        Some(Self { file: File::open(side.path().join(file_name(id, attempt, channel))).ok()?, position: 0 })
    }

    /// Whether the writer has finished.
    pub fn is_removed(&self) -> bool {
        self.file.metadata().is_ok_and(|file| file.nlink() == 0)
    }

    /// The next part that has not been read; empty when there is none yet.
    pub fn read(&mut self) -> Vec<u8> {
        let length = self.file.metadata().map_or(0, |file| file.len());
        if self.position >= KEPT && length > self.position + KEPT {
            let skipped = length - KEPT / 2 - self.position;
            self.position += skipped;
            return format!("\n[{skipped} bytes left out]\n").into_bytes();
        }
        let mut wanted = 1 << 16;
        if self.position < KEPT {
            // What follows the kept start may have been discarded, so a read stops there.
            wanted = wanted.min(KEPT - self.position);
        }
        let mut bytes = vec![0; wanted as usize];
        let count = self.file.read_at(&mut bytes, self.position).unwrap_or(0);
        bytes.truncate(count);
        self.position += count as u64;
        bytes
    }
}
