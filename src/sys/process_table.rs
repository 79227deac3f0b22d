//! What the system says about processes. Most of it comes from `/proc`, which may be missing.
//!
//! A group or session is 0 when its leader is outside this PID namespace, or when it is the one that
//! the system booted with. rustix cannot return that id, so nix is asked.

use std::{fs, io};

use rustix::{
    io::Errno,
    process::{Pid, Signal},
};

use super::Shortage;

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
    pub fn parse(pid: i32, stat: &[u8]) -> Option<Self> {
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

    pub fn has_variable(&self, assignment: &str) -> Result<bool, Shortage> {
        let environment = if_visible(fs::read(format!("/proc/{}/environ", self.pid)))?.unwrap_or_default();
        Ok(environment.split(|byte| *byte == 0).any(|entry| entry == assignment.as_bytes()))
    }
}

/// `None` for what is missing or hidden. A read that failed for a shortage says neither, so it stays an error.
fn if_visible<T>(read: io::Result<T>) -> Result<Option<T>, Shortage> {
    match read {
        Ok(value) => Ok(Some(value)),
        Err(error) => Shortage::behind(&error).map_or(Ok(None), Err),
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

/// Every process that this user may see, or `None` where they cannot be listed.
pub fn all() -> Result<Option<Vec<Process>>, Shortage> {
    // The `/proc` of another PID namespace lists ids that mean other processes here.
    let listed_as = fs::read_link("/proc/self").unwrap_or_default();
    if listed_as.to_str() != Some(&own_pid().to_string()) {
        return Ok(None);
    }
    let Some(entries) = if_visible(fs::read_dir("/proc"))? else { return Ok(None) };
    let mut processes = Vec::new();
    for pid in entries.filter_map(|entry| entry.ok()?.file_name().to_str()?.parse().ok()) {
        if let Some(stat) = if_visible(fs::read(format!("/proc/{pid}/stat")))? {
            processes.extend(Process::parse(pid, &stat));
        }
    }
    Ok(Some(processes).filter(|processes| !processes.is_empty()))
}

const BOOT_ID: &str = "/proc/sys/kernel/random/boot_id";

/// Changes whenever the machine restarts.
pub fn boot_id() -> Option<String> {
    Some(fs::read_to_string(BOOT_ID).ok()?.trim().to_owned())
}

/// Names this boot and this set of process ids. A recorded id means nothing under another name.
pub fn epoch() -> Result<String, Shortage> {
    let boot = if_visible(fs::read_to_string(BOOT_ID))?.unwrap_or_default();
    Ok(format!("{}/{}", boot.trim(), fs::read_link("/proc/self/ns/pid").unwrap_or_default().display()))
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

fn probe_group(group: i32) -> rustix::io::Result<()> {
    // Group 1 would mean every process.
    let group = Pid::from_raw(group.max(0)).filter(|group| !group.is_init()).ok_or(Errno::SRCH)?;
    rustix::process::test_kill_process_group(group)
}

/// Whether a group exists, and this user may signal none of it.
pub fn group_is_foreign(group: i32) -> bool {
    probe_group(group) == Err(Errno::PERM)
}

/// In doubt the answer is yes.
pub fn group_is_alive(group: i32) -> bool {
    if probe_group(group) == Err(Errno::SRCH) {
        return false;
    }
    let Ok(Some(all)) = all() else { return true };
    let members: Vec<_> = all.iter().filter(|process| process.group == group).collect();
    if members.is_empty() {
        // It has just ended, or `/proc` hides other users' processes.
        return probe_group(group) != Err(Errno::SRCH);
    }
    // Zombies keep a group in existence until someone reaps them, which in a container may be never.
    members.iter().any(|process| !process.zombie)
}

pub fn exists(pid: u32) -> bool {
    let pid = i32::try_from(pid).ok().and_then(Pid::from_raw);
    pid.is_some_and(|pid| rustix::process::test_kill_process(pid) != Err(Errno::SRCH))
}

/// Whether a process runs a program of the same name as this one.
pub fn is_same_program(pid: u32) -> bool {
    fs::read(format!("/proc/{pid}/comm")).is_ok_and(|name| fs::read("/proc/self/comm").is_ok_and(|own| own == name))
}
