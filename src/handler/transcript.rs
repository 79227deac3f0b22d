//! The whole output of each attempt, however large, for a worker that prints it. The store keeps only a bounded part.

use std::{
    collections::HashMap,
    io::{self, Seek, Write},
    path::PathBuf,
    sync::{Mutex, PoisonError},
};

use tempfile::SpooledTempFile;

use crate::model::MessageId;

/// Output beyond this goes to a nameless file.
const IN_MEMORY: usize = 1 << 16;

/// The transcripts of attempts that have ended, until they are taken.
pub struct Transcripts {
    scratch_dir: PathBuf,
    ended: Mutex<HashMap<MessageId, [Transcript; 2]>>,
}

impl Transcripts {
    pub fn new(scratch_dir: PathBuf) -> Self {
        Self { scratch_dir, ended: Mutex::default() }
    }

    pub(super) fn begin(&self) -> Transcript {
        Transcript { bytes: tempfile::spooled_tempfile_in(IN_MEMORY, &self.scratch_dir), error: None }
    }

    /// Keeps an attempt's stdout and stderr. It fails if some of either could not be written down.
    pub(super) fn keep(&self, id: MessageId, mut streams: [Transcript; 2]) -> io::Result<()> {
        for stream in &mut streams {
            stream.error.take().map_or(Ok(()), Err)?;
            stream.bytes.rewind()?;
        }
        self.ended.lock().unwrap_or_else(PoisonError::into_inner).insert(id, streams);
        Ok(())
    }

    /// The stdout and the stderr of a message's latest attempt, if a process was started for it.
    pub fn take(&self, id: MessageId) -> Option<[SpooledTempFile; 2]> {
        let streams = self.ended.lock().unwrap_or_else(PoisonError::into_inner).remove(&id)?;
        Some(streams.map(|stream| stream.bytes))
    }
}

pub(super) struct Transcript {
    bytes: SpooledTempFile,
    error: Option<io::Error>,
}

impl Transcript {
    pub fn push(&mut self, bytes: &[u8]) {
        if self.error.is_none() {
            self.error = self.bytes.write_all(bytes).err();
        }
    }
}
