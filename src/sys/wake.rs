//! Notices commits by other processes, without polling where the system allows.

use std::{
    os::fd::{AsFd, BorrowedFd, OwnedFd},
    path::Path,
    time::Duration,
};

/// Becomes readable when the write-ahead log is written. That is just before the commit is
/// visible, so the reader must take the write lock before it looks.
pub struct CommitWatch(Option<OwnedFd>);

impl CommitWatch {
    #[cfg(target_os = "linux")]
    pub fn new(wal: &Path) -> Self {
        use rustix::fs::inotify::{self, CreateFlags, WatchFlags};
        let fd = inotify::init(CreateFlags::CLOEXEC | CreateFlags::NONBLOCK).ok();
        Self(fd.filter(|fd| inotify::add_watch(fd, wal, WatchFlags::MODIFY).is_ok()))
    }

    #[cfg(not(target_os = "linux"))]
    pub fn new(_wal: &Path) -> Self {
        Self::none()
    }

    /// Announces nothing, and leaves it all to polling.
    pub fn none() -> Self {
        Self(None)
    }

    pub fn fd(&self) -> Option<BorrowedFd<'_>> {
        self.0.as_ref().map(AsFd::as_fd)
    }

    /// How long to go without looking, in case a change is not announced.
    pub fn poll_interval(&self) -> Duration {
        Duration::from_millis(if self.0.is_some() { 500 } else { 20 })
    }

    pub fn clear(&self) {
        if let Some(fd) = &self.0 {
            let _ = rustix::io::read(fd, &mut [0; 4096]);
        }
    }
}
