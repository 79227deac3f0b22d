//! One running stream handler, and its three pipes.

use std::{
    io::{ErrorKind, Write},
    os::fd::AsFd,
    process::{ChildStdin, ExitStatus, Stdio},
    time::{Duration, Instant},
};

use super::{
    protocol::{self, Line},
    window::{self, Window},
};
use crate::{
    handler::{
        batch::SharedBatch,
        context::HandlerContext,
        launch::{self, Launch, SpawnError},
        pipe::{self, Pipe},
    },
    model::{Queue, text},
    sys::{self, Child},
};

/// Room for what comes before the result in an answer.
const ANSWER_PREFIX: usize = 64;
const STDERR_TAIL: usize = 8 << 10;
/// How long a handler has to exit by itself once its stdin is closed.
const EXIT_GRACE: Duration = Duration::from_secs(2);
const STRAYS_PER_SECOND: u32 = 20;

pub struct Session {
    /// Lines for the handler's stdin, of which the first `written` bytes have been sent.
    pub outgoing: Vec<u8>,
    pub window: Window,
    written: usize,
    /// How many bytes came before `outgoing`.
    earlier_input: usize,
    child: Child,
    stdin: Option<ChildStdin>,
    stdout: Pipe,
    stderr: Pipe,
    buffer: Vec<u8>,
    /// Whole lines, and then the start of the next.
    incoming: Vec<u8>,
    /// The rest of a longer line is dropped.
    max_line: usize,
    /// Where the incomplete line starts in `incoming`.
    line_start: usize,
    /// What stderr has had since [`Self::take_stderr`].
    new_stderr: Vec<u8>,
    /// The last [`STDERR_TAIL`] bytes of stderr, of `stderr_length` in all.
    stderr_tail: Vec<u8>,
    stderr_length: usize,
    hints_given: Vec<&'static str>,
    /// How many lines that answer nothing have come since `strays_since`, for limiting the warnings.
    strays: u32,
    strays_since: Instant,
}

impl Session {
    pub fn start(
        context: &HandlerContext,
        queue: &Queue,
        batch: &SharedBatch,
        launch: &Launch,
    ) -> Result<Self, SpawnError> {
        let mut child = launch.spawn(context, queue, batch, |command| {
            command.stdin(Stdio::piped()).env("PYTHONUNBUFFERED", "1");
            Ok(())
        })?;
        Ok(Self {
            outgoing: Vec::new(),
            window: Window::new(),
            written: 0,
            earlier_input: 0,
            stdin: child.process.stdin.take().filter(|stdin| rustix::io::ioctl_fionbio(stdin, true).is_ok()),
            stdout: Pipe::new(child.process.stdout.take()),
            stderr: Pipe::new(child.process.stderr.take()),
            child,
            buffer: vec![0; 1 << 16],
            incoming: Vec::new(),
            max_line: queue.settings.max_output().bytes() + ANSWER_PREFIX,
            line_start: 0,
            new_stderr: Vec::new(),
            stderr_tail: Vec::new(),
            stderr_length: 0,
            hints_given: Vec::new(),
            strays: 0,
            strays_since: Instant::now(),
        })
    }

    pub fn has_answered(&self) -> bool {
        self.window.has_answered()
    }

    /// Discards what the handler wrote while idle, so that a late or doubled answer is not taken for the
    /// answer to a retry. Returns whether it can be given work.
    pub fn is_reusable(&mut self, batch: &SharedBatch) -> bool {
        self.read([true; 2]);
        self.new_stderr.clear();
        for line in self.take_lines().split(|byte| *byte == b'\n').filter(|line| !line.is_empty()) {
            self.warn_of_stray_line(batch, line, &protocol::parse(line));
        }
        self.child.status().is_none() && self.stdout.fd().is_some() && self.stdin.is_some()
    }

    /// Writes what the pipe will take, and waits for output. Returns whether the handler can still answer.
    pub fn write_and_read(&mut self, batch: &SharedBatch, timeout: Duration) -> bool {
        self.write();
        let writable = if self.outgoing.is_empty() { None } else { self.stdin.as_ref().map(AsFd::as_fd) };
        let fds = [self.stdout.fd(), self.stderr.fd(), self.child.exit_fd(), Some(batch.waker())];
        let spin_until = self.window.is_in_lockstep().then(|| Instant::now() + window::SPIN);
        let [stdout, stderr, exited, woken] = loop {
            if spin_until.is_none_or(|until| Instant::now() >= until) {
                break sys::wait_for(fds, writable, timeout);
            }
            match sys::wait_for(fds, None, Duration::ZERO) {
                ready if ready.contains(&true) => break ready,
                _ => std::thread::yield_now(),
            }
        };
        if woken {
            batch.reset_waker();
        }
        let has_exited = (exited || self.child.exit_fd().is_none()) && self.child.status().is_some();
        self.read([stdout || has_exited, stderr || has_exited]);
        !has_exited && self.stdout.fd().is_some()
    }

    fn write(&mut self) {
        while self.written < self.outgoing.len()
            && let Some(stdin) = &mut self.stdin
        {
            match stdin.write(&self.outgoing[self.written..]) {
                Ok(count) => self.written += count,
                Err(error) if matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::Interrupted) => return,
                Err(_) => self.stdin = None,
            }
        }
        self.earlier_input += self.outgoing.len();
        self.outgoing.clear();
        self.written = 0;
    }

    /// How many bytes the handler has been sent, with those in `outgoing`.
    pub fn stdin_length(&self) -> usize {
        self.earlier_input + self.outgoing.len()
    }

    /// Moves what is in the pipe back to `outgoing`. Returns how many bytes the handler may have read.
    pub fn take_back_input(&mut self) -> usize {
        let unread = self.stdin.as_ref().and_then(|stdin| pipe::take_back(stdin.as_fd()).ok()).unwrap_or_default();
        self.earlier_input = self.earlier_input + self.written - unread.len();
        self.outgoing.splice(..std::mem::take(&mut self.written), unread);
        self.earlier_input
    }

    /// Drops the end of what is still to be written, so that the handler gets `length` bytes in all.
    pub fn truncate_input(&mut self, length: usize) {
        self.outgoing.truncate(length - self.earlier_input);
    }

    fn read(&mut self, [stdout, stderr]: [bool; 2]) {
        let Self { incoming, line_start, new_stderr, stderr_tail, stderr_length, .. } = self;
        if stdout {
            self.stdout.drain(&mut self.buffer, |bytes| {
                for piece in bytes.split_inclusive(|byte| *byte == b'\n') {
                    let content = piece.strip_suffix(b"\n").unwrap_or(piece);
                    let room = self.max_line.saturating_sub(incoming.len() - *line_start);
                    incoming.extend_from_slice(&content[..content.len().min(room)]);
                    if piece.ends_with(b"\n") {
                        incoming.push(b'\n');
                        *line_start = incoming.len();
                    }
                }
            });
        }
        if stderr {
            self.stderr.drain(&mut self.buffer, |bytes| {
                *stderr_length += bytes.len();
                new_stderr.extend_from_slice(bytes);
                stderr_tail.extend_from_slice(bytes);
                stderr_tail.drain(..stderr_tail.len().saturating_sub(STDERR_TAIL));
            });
        }
    }

    /// The lines that are complete. One without its end could be `ok 12` on the way to `ok 123`.
    pub fn take_lines(&mut self) -> Vec<u8> {
        self.incoming.drain(..std::mem::take(&mut self.line_start)).collect()
    }

    pub fn take_stderr(&mut self) -> Vec<u8> {
        std::mem::take(&mut self.new_stderr)
    }

    /// How many bytes the handler has written to stderr.
    pub fn stderr_length(&self) -> usize {
        self.stderr_length
    }

    /// The end of the handler's stderr, leaving out everything before `offset`.
    pub fn stderr_after(&self, offset: usize) -> &[u8] {
        &self.stderr_tail[self.stderr_tail.len().saturating_sub(self.stderr_length - offset)..]
    }

    pub fn is_stopped_by_terminal(&self) -> bool {
        self.child.is_stopped_by_terminal()
    }

    pub fn has_read_all(&self) -> bool {
        let unread = || self.stdin.as_ref().and_then(|stdin| rustix::io::ioctl_fionread(stdin).ok());
        self.outgoing.is_empty() && unread().unwrap_or(0) == 0
    }

    pub fn hint_once(&mut self, batch: &SharedBatch, hint: &'static str) {
        if !self.hints_given.contains(&hint) {
            self.hints_given.push(hint);
            batch.warn(hint.to_owned());
        }
    }

    pub fn warn_of_stray_line(&mut self, batch: &SharedBatch, line: &[u8], parsed: &Line) {
        if self.strays_since.elapsed() > Duration::from_secs(1) {
            self.strays_since = Instant::now();
            self.strays = 0;
        }
        self.strays = self.strays.saturating_add(1);
        let what = if matches!(parsed, Line::Answer(_)) { "answered for a message it does not have" } else { "said" };
        match self.strays {
            ..STRAYS_PER_SECOND => batch.warn(format!("the handler {what}: {}", text::preview(line, 200))),
            STRAYS_PER_SECOND => batch.warn("the handler says more that is no answer; see `qlane logs ID`".to_owned()),
            _ => {}
        }
        if *parsed == Line::Malformed {
            self.hint_once(batch, protocol::SYNTAX_HINT);
        }
    }

    /// Ends the handler and its process group. Returns its status if it exits by itself within `grace`.
    pub fn end(&mut self, grace: Duration) -> Option<ExitStatus> {
        let own = self.wait_for_exit(grace);
        let Self { child, stdout, stderr, buffer, .. } = self;
        // Answers from here on are not taken: the handler has been told to stop in mid-message.
        launch::end_group(child, || {
            sys::wait_for([stdout.fd(), stderr.fd()], None, Duration::from_millis(5));
            stdout.drain(buffer, |_| {});
            stderr.drain(buffer, |_| {});
        });
        own
    }

    /// Keeps reading until the handler exits, `timeout` passes, or too much output has piled up.
    fn wait_for_exit(&mut self, timeout: Duration) -> Option<ExitStatus> {
        let began = Instant::now();
        loop {
            let status = self.child.status();
            self.read([true; 2]);
            if status.is_some()
                || began.elapsed() >= timeout
                || self.incoming.len() + self.new_stderr.len() > self.max_line + (8 << 20)
            {
                return status;
            }
            sys::wait_for([self.stdout.fd(), self.stderr.fd(), self.child.exit_fd()], None, Duration::from_millis(5));
        }
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        self.stdin = None;
        if self.wait_for_exit(EXIT_GRACE).is_none() {
            self.end(Duration::ZERO);
        }
        pipe::keep_open([&mut self.stdout, &mut self.stderr].map(std::mem::take));
    }
}
