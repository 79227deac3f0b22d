//! Starts handler processes, and ends them with everything they have started.

use std::{
    ffi::{OsStr, OsString},
    io,
    os::unix::process::{CommandExt, ExitStatusExt},
    path::{Path, PathBuf},
    process::{Command, ExitStatus, Stdio},
    sync::Arc,
    time::{Duration, Instant},
};

use rustix::{fs::Access, io::Errno};

use super::{batch::SharedBatch, context::HandlerContext};
use crate::{
    model::{self, Environment, OsText, Outcome, Queue, Verdict},
    store::Address,
    sys::{self, Child, KILL_AFTER, Shortage, signals},
};

const SHELL: &str = "/bin/sh";
const OUT_OF_REACH: &str = "the worker's user cannot enter a directory on the way to it; check their permissions";
/// Shell built-ins that also exist as programs, and behave differently there.
const BUILT_INS: [&str; 8] = ["cd", "command", "echo", "kill", "printf", "pwd", "read", "time"];

/// The error of a handler that the kernel stopped for using the terminal.
pub const USED_TERMINAL: &str = "the handler tried to use the terminal, as a password prompt does; \
    make it run unattended (sudo -n, ssh -o BatchMode=yes)";

pub enum SpawnError {
    /// The worker's own trouble, for which no message pays.
    Shortage(Shortage),
    /// What is wrong with the command, in words fit for a message's `error`.
    Command(String),
}

impl SpawnError {
    pub fn into_outcome(self, batch: &SharedBatch) -> Outcome {
        match self {
            Self::Shortage(shortage) => batch.give_up(shortage),
            Self::Command(error) => Verdict::failed(error).into(),
        }
    }
}

/// A program that has been found, with where and how to run it.
pub struct Launch {
    program: PathBuf,
    args: Vec<OsString>,
    dir: PathBuf,
    env: Vec<(String, OsText)>,
    /// In place of the worker's.
    environment: Option<Arc<Environment>>,
}

impl Launch {
    /// A line of shell. One without shell syntax is run directly, which saves an exec.
    pub fn shell(line: &str, dir: Option<&str>) -> Self {
        let dir = PathBuf::from(dir.unwrap_or("."));
        let words: Vec<_> = line.split([' ', '\t']).filter(|word| !word.is_empty()).collect();
        let is_plain = line.chars().all(|c| c.is_ascii_alphanumeric() || " \t/._-+,:@=".contains(c));
        let program = match words.first() {
            Some(first) if is_plain && !first.contains('=') && !BUILT_INS.contains(first) => {
                sys::find_program(first.as_ref(), std::env::var_os("PATH").as_deref(), &dir)
            }
            _ => None,
        };
        match program {
            Some(program) => Self::new(program, words.into_iter().map(Into::into).collect(), dir),
            None => Self::in_shell(line.as_ref(), dir),
        }
    }

    fn new(program: PathBuf, args: Vec<OsString>, dir: PathBuf) -> Self {
        Self { program, args, dir, env: Vec::new(), environment: None }
    }

    fn in_shell(line: &OsStr, dir: PathBuf) -> Self {
        Self::new(SHELL.into(), vec!["sh".into(), "-c".into(), line.into()], dir)
    }

    /// A submitted command. `payload` is its line of shell if it has no arguments.
    pub fn submitted(command: &model::Command, payload: &[u8]) -> Result<Self, String> {
        let dir = PathBuf::from(command.dir.as_os_str());
        let as_given = |bare| Self { env: command.env.clone(), environment: command.environment.clone(), ..bare };
        let Some(first) = command.args.first() else {
            return Ok(as_given(Self::in_shell(std::os::unix::ffi::OsStrExt::from_bytes(payload), dir)));
        };
        let workers_path = || std::env::var_os("PATH").filter(|_| command.environment.is_none());
        let path = command.path().map(OsStr::to_owned).or_else(workers_path);
        let Some(program) = sys::find_program(first.as_os_str(), path.as_deref(), &dir) else {
            let is_path = first.as_os_str().as_encoded_bytes().contains(&b'/');
            let cause = if is_path && is_out_of_reach(&dir.join(first.as_os_str())) {
                OUT_OF_REACH
            } else {
                "program not found"
            };
            return Err(dir_problem(&dir).unwrap_or_else(|| format!("cannot run {}: {cause}", first.lossy())));
        };
        Ok(as_given(Self::new(program, command.args.iter().map(|arg| arg.as_os_str().to_owned()).collect(), dir)))
    }

    pub fn spawn(
        &self,
        context: &HandlerContext,
        queue: &Queue,
        batch: &SharedBatch,
        prepare: impl Fn(&mut Command) -> io::Result<()>,
    ) -> Result<Child, SpawnError> {
        let start = |mut command: Command| {
            command.args(&self.args[1..]).current_dir(&self.dir).stdout(Stdio::piped()).stderr(Stdio::piped());
            if let Some(Environment { variables, umask, .. }) = self.environment.as_deref() {
                command.env_clear().envs(variables.iter().map(|(name, value)| (name.as_os_str(), value.as_os_str())));
                // A job's own qlane commands must take it to be where its worker is.
                command.envs(std::env::var_os("QLANE_HOST").map(|label| ("QLANE_HOST", label)));
                sys::set_umask(&mut command, *umask);
            }
            command.env("PWD", &self.dir).envs(self.env.iter().map(|(name, value)| (name, value.as_os_str())));
            command.env("QLANE_DB", context.database.as_os_str()).env("QLANE_QUEUE", &queue.name);
            command.env("QLANE_SLOT", batch.slot.to_string());
            command.envs(context.login()?.map(|path| (Address::LOGIN_VARIABLE, path)));
            for systemd in ["NOTIFY_SOCKET", "WATCHDOG_USEC", "WATCHDOG_PID"] {
                command.env_remove(systemd);
            }
            prepare(&mut command)?;
            Child::spawn(&context.presence, &mut command)
        };
        let mut direct = Command::new(&self.program);
        direct.arg0(&self.args[0]);
        let started = match start(direct) {
            // A script without a #! line is run by the shell, as it would be at a prompt.
            Err(error) if error.raw_os_error() == Some(Errno::NOEXEC.raw_os_error()) => {
                let mut script = Command::new(SHELL);
                script.arg(&self.program);
                start(script)
            }
            started => started,
        };
        started.map_err(|error| match Shortage::behind_spawn(&error) {
            Some(shortage) => SpawnError::Shortage(shortage),
            None => SpawnError::Command(dir_problem(&self.dir).unwrap_or_else(|| self.program_problem(&error))),
        })
    }

    fn program_problem(&self, error: &io::Error) -> String {
        let cause = match error.kind() {
            io::ErrorKind::NotFound if self.program.exists() => "the interpreter in its #! line was not found",
            io::ErrorKind::PermissionDenied if is_out_of_reach(&self.program) => OUT_OF_REACH,
            io::ErrorKind::PermissionDenied if self.program.is_dir() => "it is a directory",
            io::ErrorKind::PermissionDenied if rustix::fs::access(&self.program, Access::EXEC_OK).is_ok() => {
                "permission denied; is the interpreter in its #! line executable?"
            }
            io::ErrorKind::PermissionDenied => "permission denied; is it executable?",
            _ => &error.to_string(),
        };
        format!("cannot run {}: {cause}", self.args[0].display())
    }
}

fn is_out_of_reach(path: &Path) -> bool {
    path.metadata().is_err_and(|error| error.kind() == io::ErrorKind::PermissionDenied)
}

/// Why no process can start in `dir`. A spawn reports this with the same codes as a fault in the program.
fn dir_problem(dir: &Path) -> Option<String> {
    // With the dot, a file fails as not a directory.
    let problem = match rustix::fs::access(dir.join("."), Access::EXEC_OK).err()? {
        Errno::NOENT => "does not exist".to_owned(),
        Errno::NOTDIR => "is not a directory".to_owned(),
        Errno::ACCESS => format!(
            "cannot be entered by the worker's user, {}; check its permissions and its parents'",
            sys::user::name_of(rustix::process::getuid().as_raw())
        ),
        other => format!("cannot be entered: {other}"),
    };
    Some(format!("the working directory {} {problem}", dir.display()))
}

/// Sends TERM to a handler's process group, and KILL to what is left of it five seconds later.
/// `meanwhile` must keep the handler's pipes drained, and pause briefly.
pub fn end_group(child: &mut Child, mut meanwhile: impl FnMut()) {
    let began = Instant::now();
    child.terminate();
    // A process that outlasts KILL by five seconds is stuck in the kernel, and will never run its own code again.
    while (child.status().is_none() || child.group_is_alive()) && began.elapsed() < KILL_AFTER * 2 {
        if began.elapsed() >= KILL_AFTER {
            child.kill();
        }
        meanwhile();
    }
}

/// Whether a handler died of the same TERM that is stopping the worker, as it does under systemd.
/// The worker may hear of it a moment later than the handler.
pub fn stopped_with_worker(status: ExitStatus, batch: &SharedBatch) -> bool {
    if signals::is_stop_status(status) && !batch.is_stopping() {
        batch.reset_waker();
        // A stop that came just before the reset has lost its wake-up, so the flag is read again.
        if !batch.is_stopping() {
            sys::wait_for([Some(batch.waker())], None, Duration::from_millis(60));
        }
    }
    signals::is_stop_status(status) && batch.is_stopping()
}

pub fn describe(status: ExitStatus) -> String {
    match status.signal() {
        Some(signal) => format!("killed by {}", signals::name(signal)),
        None => format!("exit code {}", status.code().unwrap_or_default()),
    }
}

/// Adds the line of the handler's stderr that most likely says what went wrong.
pub fn with_cause(error: String, stderr: &[u8]) -> String {
    model::stderr::cause(stderr).map_or(error.clone(), |line| format!("{error}: {line}"))
}
