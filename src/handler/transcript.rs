//! The whole output of each attempt, however large, for a worker that prints it. The store keeps only a bounded part.

use std::{
    collections::HashMap,
    io::{self, Read, Seek, Write},
    path::PathBuf,
    sync::{Arc, Mutex, PoisonError},
};

use tempfile::SpooledTempFile;

use crate::model::{CHANNELS, Channel, MessageId};

/// Output beyond this goes to a nameless file.
const IN_MEMORY: usize = 1 << 16;

/// Takes whole lines while their command runs.
pub trait LineSink: Send + Sync {
    /// Whether the message's lines may be printed yet.
    fn is_turn_of(&self, id: MessageId) -> bool;

    fn print(&self, channel: Channel, lines: &mut dyn Read);
}

/// The transcripts of attempts that have ended, until they are taken.
pub struct Transcripts {
    scratch_dir: PathBuf,
    sink: Option<Arc<dyn LineSink>>,
    tags: Mutex<HashMap<MessageId, Arc<[u8]>>>,
    ended: Mutex<HashMap<MessageId, [SpooledTempFile; 2]>>,
}

impl Transcripts {
    /// A transcript has only what `sink` has not taken.
    pub fn new(scratch_dir: PathBuf, sink: Option<Arc<dyn LineSink>>) -> Self {
        Self { scratch_dir, sink, tags: Mutex::default(), ended: Mutex::default() }
    }

    /// Puts these bytes before each line of a message's output, until it is given `None`.
    pub fn set_tag(&self, id: MessageId, tag: Option<Arc<[u8]>>) {
        let mut tags = self.tags.lock().unwrap_or_else(PoisonError::into_inner);
        match tag {
            Some(tag) => tags.insert(id, tag),
            None => tags.remove(&id),
        };
    }

    pub(super) fn begin(&self, id: MessageId) -> [Transcript<'_>; 2] {
        let tag = self.tags.lock().unwrap_or_else(PoisonError::into_inner).get(&id).cloned();
        CHANNELS.map(|channel| Transcript {
            owner: self,
            id,
            channel,
            tag: tag.clone(),
            is_mid_line: false,
            bytes: self.new_file(),
            error: None,
        })
    }

    fn new_file(&self) -> SpooledTempFile {
        tempfile::spooled_tempfile_in(IN_MEMORY, &self.scratch_dir)
    }

    /// Keeps an attempt's stdout and stderr. It fails if some of either could not be written down.
    pub(super) fn keep(&self, id: MessageId, [stdout, stderr]: [Transcript; 2]) -> io::Result<()> {
        let streams = [stdout.finish()?, stderr.finish()?];
        self.ended.lock().unwrap_or_else(PoisonError::into_inner).insert(id, streams);
        Ok(())
    }

    /// The stdout and the stderr of a message's latest attempt, if a process was started for it.
    pub fn take(&self, id: MessageId) -> Option<[SpooledTempFile; 2]> {
        self.ended.lock().unwrap_or_else(PoisonError::into_inner).remove(&id)
    }
}

pub(super) struct Transcript<'a> {
    owner: &'a Transcripts,
    id: MessageId,
    channel: Channel,
    tag: Option<Arc<[u8]>>,
    is_mid_line: bool,
    bytes: SpooledTempFile,
    error: Option<io::Error>,
}

impl Transcript<'_> {
    pub fn push(&mut self, bytes: &[u8]) {
        if self.error.is_none() {
            self.error = self.try_push(bytes).err();
        }
    }

    fn try_push(&mut self, bytes: &[u8]) -> io::Result<()> {
        let sink = self.owner.sink.as_ref().filter(|sink| sink.is_turn_of(self.id));
        let Some((sink, last_end)) = sink.and_then(|sink| Some((sink, bytes.iter().rposition(|byte| *byte == b'\n')?)))
        else {
            return self.write(bytes);
        };
        let (lines, rest) = bytes.split_at(last_end + 1);
        self.write(lines)?;
        self.bytes.rewind()?;
        sink.print(self.channel, &mut std::mem::replace(&mut self.bytes, self.owner.new_file()));
        self.write(rest)
    }

    fn write(&mut self, bytes: &[u8]) -> io::Result<()> {
        let Some(tag) = &self.tag else { return self.bytes.write_all(bytes) };
        let mut tagged = io::BufWriter::new(&mut self.bytes);
        for line in bytes.split_inclusive(|byte| *byte == b'\n') {
            if !self.is_mid_line {
                tagged.write_all(tag)?;
            }
            tagged.write_all(line)?;
            self.is_mid_line = !line.ends_with(b"\n");
        }
        tagged.flush()
    }

    fn finish(mut self) -> io::Result<SpooledTempFile> {
        self.error.take().map_or(Ok(()), Err)?;
        // The next tag must start a line.
        if self.is_mid_line {
            self.bytes.write_all(b"\n")?;
        }
        self.bytes.rewind()?;
        Ok(self.bytes)
    }
}
