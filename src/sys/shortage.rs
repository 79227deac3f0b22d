//! Tells this process's lack of a resource from a fault in the work that needed it.

use std::{error::Error, fmt, io};

use rustix::io::Errno;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shortage {
    Descriptors,
    /// Threads count as processes.
    Processes,
    Memory,
    /// Disk space for a payload's temporary file, or for the worker's side file.
    Space,
}

const CODES: [(Errno, Shortage); 4] = [
    (Errno::MFILE, Shortage::Descriptors),
    (Errno::NFILE, Shortage::Descriptors),
    (Errno::NOMEM, Shortage::Memory),
    (Errno::NOBUFS, Shortage::Memory),
];

impl Shortage {
    /// The shortage behind an error from any call, if there is one.
    pub fn behind(error: &(dyn Error + 'static)) -> Option<Self> {
        if let Some(shortage) = error.downcast_ref::<Self>() {
            return Some(*shortage);
        }
        let Some(error) = error.downcast_ref::<io::Error>() else { return Self::behind(error.source()?) };
        // The text is compared because tempfile, in adding a path to an error, hides its code.
        let text = error.to_string();
        match CODES.iter().find(|(code, _)| text.starts_with(&io::Error::from(*code).to_string())) {
            Some((_, shortage)) => Some(*shortage),
            None => Self::behind(error.get_ref()?),
        }
    }

    /// The shortage that kept a process or a thread from starting, if one did. It knows two errors that
    /// elsewhere mean a timeout and a full destination.
    pub fn behind_spawn(error: &io::Error) -> Option<Self> {
        match error.kind() {
            io::ErrorKind::WouldBlock => Some(Self::Processes),
            io::ErrorKind::StorageFull | io::ErrorKind::QuotaExceeded => Some(Self::Space),
            _ => Self::behind(error),
        }
    }

    /// Tests for a lack of descriptors now. A host lookup that has none may say only that the name is unknown.
    pub fn probe() -> Option<Self> {
        Self::behind(&io::pipe().err()?)
    }

    pub fn remedy(self) -> &'static str {
        match self {
            Self::Descriptors => "raise `ulimit -n` or lower --threads",
            Self::Processes => "raise `ulimit -u` or the service's TasksMax, or lower --threads",
            Self::Memory => "free some memory or lower --threads",
            Self::Space => "free some space beside the database and in TMPDIR",
        }
    }
}

impl fmt::Display for Shortage {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::Descriptors => "out of file descriptors",
            Self::Processes => "out of processes or threads",
            Self::Memory => "out of memory",
            Self::Space => "out of disk space",
        })
    }
}

impl Error for Shortage {}
