//! What `/proc` says about other processes. Without it, the answers are empty.

use std::fs;

use rustix::process::{Pid, Signal};

#[derive(Clone, Copy, Debug)]
pub struct Process {
    pub pid: i32,
    pub group: i32,
    pub session: i32,
    /// Clock ticks from the boot to its start.
    pub started: u64,
    pub zombie: bool,
}

impl Process {
    pub fn read(pid: i32) -> Option<Self> {
        let stat = fs::read(format!("/proc/{pid}/stat")).ok()?;
        // The program's name comes first, in parentheses, and may contain anything.
        let after_name = String::from_utf8_lossy(stat.rsplit(|byte| *byte == b')').next()?).into_owned();
        let fields: Vec<_> = after_name.split_whitespace().collect();
        // A process whose first thread has exited looks like a zombie while its other threads run.
        let threads: u32 = fields.get(17)?.parse().ok()?;
        Some(Self {
            pid,
            group: fields.get(2)?.parse().ok()?,
            session: fields.get(3)?.parse().ok()?,
            started: fields.get(19)?.parse().ok()?,
            zombie: matches!(*fields.first()?, "Z" | "X") && threads <= 1,
        })
    }

    pub fn has_variable(&self, assignment: &str) -> bool {
        let environment = fs::read(format!("/proc/{}/environ", self.pid)).unwrap_or_default();
        environment.split(|byte| *byte == 0).any(|entry| entry == assignment.as_bytes())
    }
}

/// Every process, or `None` where they cannot be listed.
pub fn all() -> Option<Vec<Process>> {
    Process::read(std::process::id().cast_signed())?;
    let pids = fs::read_dir("/proc").ok()?.filter_map(|entry| entry.ok()?.file_name().to_str()?.parse().ok());
    Some(pids.filter_map(Process::read).collect())
}

/// Names this boot and this set of process ids. A recorded id means nothing under another name.
pub fn epoch() -> String {
    let boot = fs::read_to_string("/proc/sys/kernel/random/boot_id").unwrap_or_default();
    format!("{}/{}", boot.trim(), fs::read_link("/proc/self/ns/pid").unwrap_or_default().display())
}

/// Now, on the clock of [`Process::started`].
pub fn ticks() -> u64 {
    #[cfg(target_os = "linux")]
    {
        let now = rustix::time::clock_gettime(rustix::time::ClockId::Boottime);
        let per_second = rustix::param::clock_ticks_per_second();
        now.tv_sec.unsigned_abs() * per_second + now.tv_nsec.unsigned_abs() * per_second / 1_000_000_000
    }
    #[cfg(not(target_os = "linux"))]
    0
}

pub fn signal_group(group: i32, signal: Signal) {
    // Group 1 would mean every process. Failure means the group is gone, or is not ours to end.
    if let Some(group) = Pid::from_raw(group.max(0)).filter(|group| !group.is_init()) {
        let _ = rustix::process::kill_process_group(group, signal);
    }
}

pub fn group_is_alive(group: i32) -> bool {
    let exists = Pid::from_raw(group.max(0)).is_some_and(|pid| rustix::process::test_kill_process_group(pid).is_ok());
    // Zombies keep a group in existence until someone reaps them, which in a container may be never.
    exists && all().is_none_or(|all| all.iter().any(|process| process.group == group && !process.zombie))
}
