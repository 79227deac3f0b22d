//! Passes Ctrl-Z and `fg` on to handlers. They have process groups of their own, so the terminal does not reach them.

use std::{
    collections::BTreeSet,
    io,
    process::{Child, Command},
    sync::{Mutex, PoisonError, RwLock},
    time::{Duration, Instant},
};

use rustix::process::Signal;

use super::process_table;

#[derive(Default)]
pub struct JobControl {
    /// A suspension holds it for writing, so that nothing is spawned unseen.
    time_suspended: RwLock<Duration>,
    groups: Mutex<BTreeSet<i32>>,
}

impl JobControl {
    pub(super) fn spawn(&self, command: &mut Command) -> io::Result<Child> {
        let _not_suspended = self.time_suspended.read();
        let child = command.spawn()?;
        self.groups.lock().unwrap_or_else(PoisonError::into_inner).insert(child.id().cast_signed());
        Ok(child)
    }

    pub(super) fn forget(&self, group: i32) {
        self.groups.lock().unwrap_or_else(PoisonError::into_inner).remove(&group);
    }

    /// Returns once this process has been continued.
    pub fn suspend_with_this_process(&self) {
        let mut time_suspended = self.time_suspended.write().unwrap_or_else(PoisonError::into_inner);
        let groups = self.groups.lock().unwrap_or_else(PoisonError::into_inner);
        let began = Instant::now();
        groups.iter().for_each(|group| process_table::signal_group(*group, Signal::TSTP));
        let _ = signal_hook::low_level::raise(signal_hook::consts::SIGSTOP);
        groups.iter().for_each(|group| process_table::signal_group(*group, Signal::CONT));
        *time_suspended += began.elapsed();
    }

    /// The time, by a clock that stands still during a suspension.
    pub fn now(&self) -> Instant {
        let suspended = self.time_suspended.read().unwrap_or_else(PoisonError::into_inner);
        let now = Instant::now();
        now.checked_sub(*suspended).unwrap_or(now)
    }
}
