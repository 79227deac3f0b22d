//! Lets one thread wake another that is waiting on descriptors.

use std::{
    io::{self, PipeReader, PipeWriter, Read, Write},
    os::fd::{AsFd, BorrowedFd},
    time::Duration,
};

use rustix::event::{PollFd, PollFlags, Timespec};

pub struct Waker {
    reader: PipeReader,
    writer: PipeWriter,
}

impl Waker {
    pub fn new() -> io::Result<Self> {
        let (reader, writer) = io::pipe()?;
        rustix::io::ioctl_fionbio(&reader, true)?;
        rustix::io::ioctl_fionbio(&writer, true)?;
        Ok(Self { reader, writer })
    }

    pub fn wake(&self) {
        // A full pipe is readable already, so a write that fails loses no wake-up.
        let _ = (&self.writer).write(&[0]);
    }

    /// Clears the pending wake-ups, and returns how many there were.
    pub fn reset(&self) -> usize {
        (&self.reader).read(&mut [0; 256]).unwrap_or(0)
    }

    pub(super) fn writer(&self) -> io::Result<PipeWriter> {
        self.writer.try_clone()
    }
}

impl AsFd for Waker {
    fn as_fd(&self) -> BorrowedFd<'_> {
        self.reader.as_fd()
    }
}

/// Waits until one of `readable` has input or has closed, `writable` has room, a signal arrives or
/// the time passes. Returns which of `readable` are ready.
pub fn wait_for<const N: usize>(
    readable: [Option<BorrowedFd>; N],
    writable: Option<BorrowedFd>,
    timeout: Duration,
) -> [bool; N] {
    let reads = readable.iter().flatten().map(|fd| PollFd::from_borrowed_fd(*fd, PollFlags::IN));
    let mut fds: Vec<_> = reads.chain(writable.map(|fd| PollFd::from_borrowed_fd(fd, PollFlags::OUT))).collect();
    let timeout = Timespec::try_from(timeout.min(Duration::from_secs(3600))).ok();
    // An interrupted poll reports nothing ready, and every caller loops.
    let _ = rustix::event::poll(&mut fds, timeout.as_ref());
    let mut results = fds.iter().map(|fd| !fd.revents().is_empty());
    readable.map(|fd| fd.is_some() && results.next() == Some(true))
}

/// Waits until a short write would not block. Returns false if the time passes first.
pub fn has_room(fd: BorrowedFd, timeout: Duration) -> bool {
    let timeout = Timespec::try_from(timeout).ok();
    rustix::event::poll(&mut [PollFd::from_borrowed_fd(fd, PollFlags::OUT)], timeout.as_ref()) != Ok(0)
}
