//! Starts a process that takes nothing from this one, and outlives its terminal.

use std::{
    fs::{self, File},
    io::{self, Read, Write},
    os::{fd::BorrowedFd, unix::process::CommandExt},
    process::{Command, Stdio},
};

use nix::sys::signal::{SigHandler, Signal};
use rustix::{fs::Mode, io::FdFlags};

const PATH: &str = "/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin";

/// This program, with the variables that a login gives.
pub fn command() -> io::Result<Command> {
    let mut command = Command::new(std::env::current_exe()?);
    command.env_clear().env("PATH", PATH).current_dir("/");
    if let Ok(Some(user)) = nix::unistd::User::from_uid(nix::unistd::getuid()) {
        command.env("HOME", user.dir).env("SHELL", user.shell).env("USER", &user.name).env("LOGNAME", &user.name);
    }
    Ok(command)
}

/// Returns the process's id once it has called [`say_ready`], or `None` if it exits first. Its stderr goes to `log`.
pub fn start(mut command: Command, log: File) -> io::Result<Option<u32>> {
    keep_descriptors_back();
    let detach = || {
        rustix::process::setsid()?;
        rustix::process::umask(Mode::from_raw_mode(0o022));
        for signal in Signal::iterator() {
            // SAFETY: the default action runs no code. `nohup` and `&` would otherwise leave their mark on every job.
            let _ = unsafe { nix::sys::signal::signal(signal, SigHandler::SigDfl) };
        }
        Ok(())
    };
    // SAFETY: it makes system calls, and neither allocates nor locks.
    let mut child =
        unsafe { command.pre_exec(detach) }.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(log).spawn()?;
    if child.stdout.take().is_some_and(|mut stdout| stdout.read_exact(&mut [0]).is_ok()) {
        let id = child.id();
        // This process may outlive many daemons, and each would stay as a zombie.
        let _ = std::thread::Builder::new().spawn(move || child.wait());
        return Ok(Some(id));
    }
    child.wait().map(|_| None)
}

pub fn say_ready() {
    let _ = io::stdout().write_all(b"\n");
}

/// A daemon that kept the shell's other descriptors would hold its `flock`, or keep a pipe's reader waiting.
fn keep_descriptors_back() {
    let Ok(entries) = fs::read_dir("/dev/fd") else { return };
    for number in entries.flatten().filter_map(|entry| entry.file_name().to_str()?.parse().ok()).filter(|n| *n > 2) {
        // SAFETY: on a number that has been closed meanwhile, the call only fails.
        let _ = rustix::io::fcntl_setfd(unsafe { BorrowedFd::borrow_raw(number) }, FdFlags::CLOEXEC);
    }
}
