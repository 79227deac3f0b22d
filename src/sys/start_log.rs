//! Notes how far each batch has got, so that a crash is charged only to the messages that may have started.
//!
//! A worker's side file has a line for each batch that has begun, with its claim and the highest id that a
//! handler was given. The line is written before the handler gets the message. It is never synced, so it is
//! believed only until the machine restarts.

use std::{fs, io, sync::Arc};

use super::{SideDir, line_file::LineFile, process_table};
use crate::model::{ClaimId, MessageId, Starts, WorkerId};

const LINE_WIDTH: usize = 64;

pub struct StartLog {
    /// Its heading names the boot.
    lines: LineFile,
}

/// One batch's line. Another batch may get it once this is dropped, so it must be kept for as long as the claim.
pub struct BatchStarts {
    log: Arc<StartLog>,
    line: usize,
    claim: ClaimId,
    highest: MessageId,
}

fn file_name(worker: WorkerId) -> String {
    format!("{worker}.starts")
}

impl StartLog {
    pub(super) fn create(side: &SideDir, worker: WorkerId) -> io::Result<Self> {
        let boot = process_table::boot_id().unwrap_or_default();
        Ok(Self { lines: LineFile::new(side.create(&file_name(worker))?, LINE_WIDTH, &boot)? })
    }

    pub fn add_batch(self: &Arc<Self>, claim: ClaimId) -> BatchStarts {
        BatchStarts { log: Arc::clone(self), line: self.lines.take(), claim, highest: MessageId::ZERO }
    }

    /// What a worker has started, whether it is alive or dead.
    pub fn read(side: &SideDir, worker: WorkerId) -> Starts {
        let text = fs::read_to_string(side.path().join(file_name(worker))).unwrap_or_default();
        process_table::boot_id().and_then(|boot| parse(&text, &boot)).unwrap_or(Starts::Unknown)
    }

    pub(super) fn remove(side: &SideDir, worker: WorkerId) {
        side.remove(&file_name(worker));
    }
}

pub fn parse(text: &str, boot: &str) -> Option<Starts> {
    // A line that was given out and never written is a hole in the file.
    let mut lines = text.lines().map(|line| line.trim_matches([' ', '\0']));
    if lines.next()? != boot {
        return None;
    }
    let batch = |line: &str| {
        let (claim, highest) = line.split_once(' ')?;
        Some((claim.parse().ok()?, highest.parse().ok()?))
    };
    Some(Starts::UpTo(lines.filter(|line| !line.is_empty()).map(batch).collect::<Option<_>>()?))
}

impl BatchStarts {
    /// Must be called before a handler gets the message.
    pub fn note(&mut self, id: MessageId) {
        if id <= self.highest {
            return;
        }
        self.highest = id;
        if self.log.lines.write(self.line, &format!("{} {id}", self.claim)).is_err() {
            // A log that misses a start is worse than none, and without its first line nobody believes it.
            let _ = self.log.lines.erase();
        }
    }
}

impl Drop for BatchStarts {
    fn drop(&mut self) {
        self.log.lines.release(self.line);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_log_is_believed_only_if_it_is_whole_and_of_this_boot() {
        let starts = Starts::UpTo([(ClaimId(7), MessageId(12)), (ClaimId(8), MessageId(3))].into());
        assert_eq!(parse("boot  \n7 12  \n   \n\x00\x008 3 \n", "boot"), Some(starts));
        for text in ["", "earlier\n7 12\n", "\x00\x007 12\n", "boot\n7 x\n"] {
            assert_eq!(parse(text, "boot"), None, "{text:?}");
        }
    }
}
