//! A handler's process: in a group of its own, and on record for as long as it runs.

use std::{
    ffi::OsStr,
    io,
    os::{
        fd::{AsFd, BorrowedFd, OwnedFd},
        unix::{ffi::OsStrExt, process::CommandExt},
    },
    path::{Path, PathBuf},
    process::{Command, ExitStatus},
    sync::{Arc, LazyLock},
    time::Duration,
};

use rustix::{
    fs::Mode,
    process::{Pid, Signal, WaitId, WaitIdOptions},
};

use super::{Presence, presence::TOKEN_VARIABLE, process_table};

/// How long a handler has between TERM and KILL.
pub const KILL_AFTER: Duration = Duration::from_secs(5);

pub struct Child {
    pub process: std::process::Child,
    exit_fd: Option<OwnedFd>,
    presence: Arc<Presence>,
    line: usize,
}

impl Child {
    pub fn spawn(presence: &Arc<Presence>, command: &mut Command) -> io::Result<Self> {
        let (line, token) = presence.before_spawn()?;
        // Nothing here uses `pre_exec`, which would turn posix_spawn into a much slower fork.
        let spawned = presence.jobs.spawn(command.env(TOKEN_VARIABLE, &token).process_group(0));
        let process = spawned.inspect_err(|_| presence.after_exit(line))?;
        presence.after_spawn(line, &token, process.id().cast_signed());
        Ok(Self { exit_fd: exit_fd(&process), process, presence: Arc::clone(presence), line })
    }

    /// Becomes readable when the process exits. Without one, poll [`Self::status`].
    pub fn exit_fd(&self) -> Option<BorrowedFd<'_>> {
        self.exit_fd.as_ref().map(AsFd::as_fd)
    }

    pub fn status(&mut self) -> Option<ExitStatus> {
        // The call fails only if the child was reaped elsewhere, and then its status is lost.
        self.process.try_wait().unwrap_or(Some(std::os::unix::process::ExitStatusExt::from_raw(255 << 8)))
    }

    /// Whether the kernel has stopped it for using the terminal, as it does any background job. The signal goes to the
    /// whole group, so this is also true when it was a child of the process that tried.
    pub fn is_stopped_by_terminal(&self) -> bool {
        let options = WaitIdOptions::STOPPED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
        let Ok(Some(status)) = rustix::process::waitid(WaitId::Pid(Pid::from_child(&self.process)), options) else {
            return false;
        };
        [Signal::TTIN, Signal::TTOU].iter().any(|signal| status.stopping_signal() == Some(signal.as_raw()))
    }

    pub fn terminate(&self) {
        process_table::signal_group(self.group(), Signal::TERM);
        // A stopped process would not act on TERM.
        process_table::signal_group(self.group(), Signal::CONT);
    }

    pub fn kill(&self) {
        process_table::signal_group(self.group(), Signal::KILL);
    }

    pub fn group_is_alive(&self) -> bool {
        process_table::group_is_alive(self.group())
    }

    fn group(&self) -> i32 {
        self.process.id().cast_signed()
    }
}

impl Drop for Child {
    fn drop(&mut self) {
        if self.status().is_none() {
            self.kill();
            let _ = self.process.wait();
        }
        self.presence.jobs.forget(self.group());
        self.presence.after_exit(self.line);
    }
}

#[cfg(target_os = "linux")]
fn exit_fd(process: &std::process::Child) -> Option<OwnedFd> {
    use rustix::process::{PidfdFlags, pidfd_open};
    pidfd_open(Pid::from_child(process), PidfdFlags::empty()).ok()
}

#[cfg(not(target_os = "linux"))]
fn exit_fd(_process: &std::process::Child) -> Option<OwnedFd> {
    None
}

/// This process's. The first call must come before other threads create files, since reading it means setting it.
pub fn umask() -> u32 {
    static UMASK: LazyLock<Mode> = LazyLock::new(|| {
        let mask = rustix::process::umask(Mode::from_raw_mode(0o077));
        rustix::process::umask(mask);
        mask
    });
    UMASK.as_raw_mode() as _
}

/// A umask has no spawn attribute, so one that differs from this process's costs a fork.
pub fn set_umask(command: &mut Command, mask: u32) {
    if mask != umask() {
        let set = move || {
            rustix::process::umask(Mode::from_raw_mode(mask as _));
            Ok(())
        };
        // SAFETY: it makes one system call, and neither allocates nor locks.
        unsafe { command.pre_exec(set) };
    }
}

/// Where a shell in `dir` with this `PATH` would find the program.
pub fn find_program(program: &OsStr, path: Option<&OsStr>, dir: &Path) -> Option<PathBuf> {
    if program.as_bytes().contains(&b'/') {
        return Some(dir.join(program)).filter(|file| file.exists());
    }
    let path = path.unwrap_or(OsStr::new("/usr/local/bin:/usr/bin:/bin"));
    std::env::split_paths(path)
        .map(|entry| dir.join(entry).join(program))
        .find(|file| rustix::fs::access(file, rustix::fs::Access::EXEC_OK).is_ok() && file.is_file())
}
