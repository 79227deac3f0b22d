//! Reads a handler's pipes without blocking.

use std::{
    io::{ErrorKind, Read},
    os::fd::{AsFd, AsRawFd, BorrowedFd, OwnedFd},
    time::Duration,
};

use rustix::fs::{Mode, OFlags};

use crate::sys;

/// The reading end of one of a handler's pipes, which never blocks.
#[derive(Default)]
pub struct Pipe(Option<std::fs::File>);

impl Pipe {
    pub fn new(fd: Option<impl Into<OwnedFd>>) -> Self {
        match fd.map(Into::<OwnedFd>::into) {
            Some(fd) if rustix::io::ioctl_fionbio(&fd, true).is_ok() => Self(Some(fd.into())),
            _ => Self(None),
        }
    }

    /// `None` once the other end has closed.
    pub fn fd(&self) -> Option<BorrowedFd<'_>> {
        self.0.as_ref().map(AsFd::as_fd)
    }

    /// Passes on what is there now. It stops after more than any pipe holds, because a writer
    /// that never pauses would otherwise keep it here for ever.
    pub fn drain(&mut self, buffer: &mut [u8], mut take: impl FnMut(&[u8])) {
        let mut left: usize = 2 << 20;
        while left > 0
            && let Some(file) = &mut self.0
        {
            match file.read(buffer) {
                Ok(count @ 1..) => {
                    take(&buffer[..count]);
                    left = left.saturating_sub(count);
                }
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                Err(error) if error.kind() == ErrorKind::WouldBlock => return,
                _ => self.0 = None,
            }
        }
    }
}

/// Reads and drops what a handler's children still write, since a write to a closed pipe would kill them.
pub fn keep_open(mut pipes: [Pipe; 2]) {
    let is_any_open = |pipes: &[Pipe; 2]| pipes.iter().any(|pipe| pipe.fd().is_some());
    if !is_any_open(&pipes) {
        return;
    }
    let discard = move || {
        while is_any_open(&pipes) {
            sys::wait_for(pipes.each_ref().map(Pipe::fd), None, Duration::from_secs(3600));
            pipes.iter_mut().for_each(|pipe| pipe.drain(&mut [0; 1 << 14], |_| {}));
        }
    };
    // With no thread to be had, the pipes close.
    let _ = std::thread::Builder::new().stack_size(128 << 10).spawn(discard);
}

/// Empties a pipe from the end that writes to it. Only Linux can.
pub fn take_back(writer: BorrowedFd) -> std::io::Result<Vec<u8>> {
    let path = format!("/proc/self/fd/{}", writer.as_raw_fd());
    let reader = rustix::fs::open(path, OFlags::RDONLY | OFlags::NONBLOCK | OFlags::CLOEXEC, Mode::empty())?;
    // One read takes it all, so that the other reader cannot get anything from the middle.
    let mut unread = vec![0; rustix::io::ioctl_fionread(&reader)? as usize];
    let length = rustix::io::read(&reader, &mut unread)?;
    unread.truncate(length);
    Ok(unread)
}
