//! Holds output in memory while it is short, and in a nameless file once it is long.

use std::{borrow::Cow, fs::File, io, ops::Range, os::unix::fs::FileExt};

use crate::model::Storage;

const IN_MEMORY: usize = 1 << 20;
/// Unlike /tmp, this is on a disk wherever it exists.
const DIRECTORY: &str = "/var/tmp";

pub enum Spill {
    Short(Vec<u8>),
    InFile(File),
    /// There was no room for a file, and a job must not lose its output for that.
    Long(Vec<u8>),
    Lost(io::ErrorKind),
}

impl Default for Spill {
    fn default() -> Self {
        Self::Short(Vec::new())
    }
}

fn file_with(bytes: &[u8]) -> io::Result<File> {
    let file = tempfile::tempfile_in(std::env::var_os("TMPDIR").unwrap_or(DIRECTORY.into()))?;
    file.write_all_at(bytes, 0)?;
    Ok(file)
}

impl Storage for Spill {
    fn write_at(&mut self, at: usize, bytes: &[u8]) {
        match self {
            Self::Short(memory) => {
                memory.write_at(at, bytes);
                if memory.len() > IN_MEMORY {
                    *self = file_with(memory).map_or_else(|_| Self::Long(std::mem::take(memory)), Self::InFile);
                }
            }
            Self::InFile(file) => {
                if file.write_all_at(bytes, at as u64).is_err() {
                    let mut memory = Vec::new();
                    let read = io::Read::read_to_end(file, &mut memory);
                    *self = read.map_or_else(|error| Self::Lost(error.kind()), |_| Self::Long(memory));
                    self.write_at(at, bytes);
                }
            }
            Self::Long(memory) => memory.write_at(at, bytes),
            Self::Lost(_) => {}
        }
    }

    fn read(&self, range: Range<usize>) -> io::Result<Cow<'_, [u8]>> {
        match self {
            Self::Short(memory) | Self::Long(memory) => Storage::read(memory, range),
            Self::InFile(file) => {
                let mut bytes = vec![0; range.len()];
                file.read_exact_at(&mut bytes, range.start as u64)?;
                Ok(Cow::Owned(bytes))
            }
            Self::Lost(kind) => Err((*kind).into()),
        }
    }
}
