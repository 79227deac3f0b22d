//! Reads a handler's output without blocking, and in bounded memory however much it writes.

use std::{
    collections::VecDeque,
    io::{ErrorKind, Read},
    os::fd::{AsFd, BorrowedFd, OwnedFd},
};

use crate::model::text::MAX_OUTPUT;

const HALF: usize = MAX_OUTPUT / 2;

/// The first and last parts of what a handler wrote.
#[derive(Default)]
pub struct BoundedOutput {
    first: Vec<u8>,
    last: VecDeque<u8>,
    total: usize,
}

impl BoundedOutput {
    pub fn push(&mut self, bytes: &[u8]) {
        self.total += bytes.len();
        let (first, rest) = bytes.split_at(bytes.len().min(HALF - self.first.len()));
        self.first.extend_from_slice(first);
        let rest = &rest[rest.len().saturating_sub(HALF)..];
        self.last.drain(..(self.last.len() + rest.len()).saturating_sub(HALF));
        self.last.extend(rest);
    }

    pub fn is_empty(&self) -> bool {
        self.total == 0
    }

    /// Exactly what was written if that fits, and otherwise both ends around a note of the gap.
    pub fn bytes(&self) -> Vec<u8> {
        const ROOM_FOR_NOTE: usize = 64;
        let mut bytes = self.first.clone();
        let cut = if self.total > MAX_OUTPUT { ROOM_FOR_NOTE } else { 0 };
        if cut > 0 {
            bytes.extend(format!("\n[{} bytes left out]\n", self.total - MAX_OUTPUT + cut).bytes());
        }
        bytes.extend(self.last.range(cut..));
        bytes
    }
}

/// The reading end of one of a handler's pipes, which never blocks.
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn output_is_exact_up_to_the_limit_and_keeps_both_ends_beyond_it() {
        let all: Vec<u8> = (0..3 * MAX_OUTPUT).map(|n| (n % 251) as u8).collect();
        let captured = |bytes: &[u8]| {
            let mut output = BoundedOutput::default();
            bytes.chunks(70_001).for_each(|chunk| output.push(chunk));
            output.bytes()
        };
        assert!(captured(&all[..MAX_OUTPUT]) == all[..MAX_OUTPUT]);
        let cut = captured(&all);
        assert!(cut.len() <= MAX_OUTPUT && cut.starts_with(&all[..HALF]) && cut.ends_with(&all[all.len() - 1000..]));
    }
}
