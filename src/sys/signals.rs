//! Turns signals into something a loop can wait for.

use std::io::{self, IsTerminal};

use nix::sys::signal::{SigHandler, SigSet, Signal};
use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM, SIGXFSZ};

use super::Waker;

/// A waker that is woken once for each request to stop.
pub fn stop_requests() -> io::Result<Waker> {
    let waker = Waker::new()?;
    let mut signals = vec![SIGINT, SIGTERM];
    // A hang-up is caught only on a terminal, because catching it elsewhere would undo `nohup`.
    if io::stderr().is_terminal() {
        signals.push(SIGHUP);
    }
    for signal in signals {
        signal_hook::low_level::pipe::register(signal, waker.writer()?)?;
    }
    Ok(waker)
}

/// Undoes what the parent process may have passed on. Call it before any thread starts.
///
/// With SIGCHLD ignored the kernel discards exit codes, and a blocked TERM would never stop a worker.
pub fn reset_inherited() {
    // SAFETY: the default action runs no code in this process, and no handler is replaced.
    let _ = unsafe { nix::sys::signal::signal(Signal::SIGCHLD, SigHandler::SigDfl) };
    let _ = SigSet::empty().thread_set_mask();
}

/// Makes a file size limit an error like a full disk, where it would otherwise kill the process.
pub fn survive_file_size_limit() {
    let _ = signal_hook::flag::register(SIGXFSZ, std::sync::Arc::default());
}

pub fn name(signal: i32) -> String {
    signal_hook::low_level::signal_name(signal).map_or_else(|| format!("signal {signal}"), str::to_owned)
}

/// Whether a process ended the way that INT or TERM ends a program or the shell around it.
pub fn is_stop_status(status: std::process::ExitStatus) -> bool {
    use std::os::unix::process::ExitStatusExt;
    matches!(status.signal().or(status.code().map(|code| code - 128)), Some(SIGINT | SIGTERM))
}
