//! Turns signals into something a loop can wait for.

use std::io;

use nix::sys::signal::{SigHandler, SigSet, Signal};
use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM, SIGXFSZ};

use super::Waker;

/// A waker that is woken once for each INT, TERM or HUP.
pub fn stop_requests() -> io::Result<Waker> {
    let waker = Waker::new()?;
    catch_interrupts(&waker)?;
    catch_unless_ignored(Signal::SIGHUP, &waker)?;
    Ok(waker)
}

/// The signals that stop a worker.
pub struct StopSignals {
    /// Woken once for each INT or TERM.
    pub interrupts: Waker,
    /// Woken by HUP. A closing terminal can send it twice, so a repeat must not count as impatience.
    pub hangups: Waker,
    /// Woken by Ctrl-Z, if that is caught.
    pub suspensions: Waker,
}

impl StopSignals {
    pub fn catch(with_suspensions: bool) -> io::Result<Self> {
        let signals = Self { interrupts: Waker::new()?, hangups: Waker::new()?, suspensions: Waker::new()? };
        if with_suspensions {
            catch_unless_ignored(Signal::SIGTSTP, &signals.suspensions)?;
        }
        catch_interrupts(&signals.interrupts)?;
        catch_unless_ignored(Signal::SIGHUP, &signals.hangups)?;
        Ok(signals)
    }
}

fn catch_interrupts(waker: &Waker) -> io::Result<()> {
    for signal in [SIGINT, SIGTERM] {
        signal_hook::low_level::pipe::register(signal, waker.writer()?)?;
    }
    Ok(())
}

/// Leaves a signal alone if it was inherited as ignored, as HUP is under `nohup`. Call it once in a process.
fn catch_unless_ignored(signal: Signal, waker: &Waker) -> io::Result<()> {
    // SAFETY: ignoring a signal runs no code, and no handler is replaced.
    let inherited = unsafe { nix::sys::signal::signal(signal, SigHandler::SigIgn) }?;
    if !matches!(inherited, SigHandler::SigIgn) {
        signal_hook::low_level::pipe::register(signal as i32, waker.writer()?)?;
    }
    Ok(())
}

/// Has this process stop as it would on TERM from outside.
pub fn ask_self_to_stop() {
    let _ = signal_hook::low_level::raise(SIGTERM);
}

/// For a process that must outlast whatever is sent to its whole group or service.
pub fn ignore_stop_requests() {
    for signal in [SIGINT, SIGTERM, SIGHUP] {
        let _ = signal_hook::flag::register(signal, std::sync::Arc::default());
    }
}

/// Lets INT and TERM end the process again, once it has nothing left to finish.
pub fn stop_catching() {
    for signal in [SIGINT, SIGTERM] {
        let _ = signal_hook::flag::register_conditional_default(signal, std::sync::Arc::new(true.into()));
    }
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

/// Whether a process ended the way that INT, TERM or HUP ends a program or the shell around it.
pub fn is_stop_status(status: std::process::ExitStatus) -> bool {
    use std::os::unix::process::ExitStatusExt;
    matches!(status.signal().or(status.code().map(|code| code - 128)), Some(SIGINT | SIGTERM | SIGHUP))
}
