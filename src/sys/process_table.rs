//! What the system says about processes. Most of it comes from `/proc`, which may be missing.
//!
//! A group or session is 0 when its leader is outside this PID namespace, or when it is the one that
//! the system booted with. rustix cannot return that id, so nix is asked.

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

pub fn own_pid() -> i32 {
    std::process::id().cast_signed()
}

pub fn own_group() -> i32 {
    nix::unistd::getpgrp().as_raw()
}

pub fn session_of(pid: i32) -> Option<i32> {
    if pid <= 0 {
        return None;
    }
    let pid = nix::unistd::Pid::from_raw(pid);
    nix::unistd::getsid(Some(pid)).ok().map(nix::unistd::Pid::as_raw)
}

/// Every process, or `None` where they cannot be listed.
pub fn all() -> Option<Vec<Process>> {
    // The `/proc` of another PID namespace lists ids that mean other processes here.
    let listed_as = fs::read_link("/proc/self").ok()?.to_str()?.parse().ok()?;
    if Process::read(listed_as)?.pid != own_pid() {
        return None;
    }
    let pids = fs::read_dir("/proc").ok()?.filter_map(|entry| entry.ok()?.file_name().to_str()?.parse().ok());
    Some(pids.filter_map(Process::read).collect())
}

/// Changes whenever the machine restarts.
pub fn boot_id() -> Option<String> {
    Some(fs::read_to_string("/proc/sys/kernel/random/boot_id").ok()?.trim().to_owned())
}

/// Names this boot and this set of process ids. A recorded id means nothing under another name.
pub fn epoch() -> String {
    format!("{}/{}", boot_id().unwrap_or_default(), fs::read_link("/proc/self/ns/pid").unwrap_or_default().display())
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
