//! Notes how far each batch has got, so that a crash is charged only to the messages that may have started.
//!
//! A worker's side file has a line for each batch that has begun, with its claim and the highest id that a
//! handler was given. The line is written before the handler gets the message. It is never synced, so it is
//! believed only until the machine restarts.

use std::{
    fs::{self, File},
    io,
    os::unix::fs::FileExt,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
};

use super::{SideDir, process_table};
use crate::model::{ClaimId, MessageId, Starts, WorkerId};

/// It divides a page, so a kill cannot leave half a line.
const LINE: usize = 64;
/// The space for these is taken at once, so that a full disk does not spoil the log.
const RESERVED_LINES: usize = 64;

pub struct StartLog {
    file: File,
    /// Whether each line is in use. The first names the boot.
    lines: Mutex<Vec<bool>>,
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
        let log = Self { file: side.create(&file_name(worker))?, lines: Mutex::new(vec![true]) };
        log.write_line(0, &process_table::boot_id().unwrap_or_default())?;
        (1..RESERVED_LINES).try_for_each(|line| log.write_line(line, ""))?;
        Ok(log)
    }

    pub fn add_batch(self: &Arc<Self>, claim: ClaimId) -> BatchStarts {
        let mut lines = self.lines();
        let line = lines.iter().position(|used| !used).unwrap_or(lines.len());
        if line == lines.len() {
            lines.push(true);
        }
        lines[line] = true;
        BatchStarts { log: Arc::clone(self), line, claim, highest: MessageId::ZERO }
    }

    fn lines(&self) -> MutexGuard<'_, Vec<bool>> {
        self.lines.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn write_line(&self, line: usize, text: &str) -> io::Result<()> {
        self.file.write_all_at(format!("{text:<0$}\n", LINE - 1).as_bytes(), (line * LINE) as u64)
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
        if self.log.write_line(self.line, &format!("{} {id}", self.claim)).is_err() {
            // A log that misses a start is worse than none, and without its first line nobody believes it.
            let _ = self.log.file.set_len(0);
        }
    }
}

impl Drop for BatchStarts {
    fn drop(&mut self) {
        self.log.lines()[self.line] = false;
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
