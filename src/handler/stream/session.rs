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
        HandlerContext, SharedBatch,
        capture::Pipe,
        launch::{self, Launch},
    },
    model::{Queue, text},
    sys::{self, Child},
};

/// The rest of a longer line is dropped.
const MAX_LINE: usize = text::MAX_OUTPUT + 64;
const LAST_WORDS: usize = 8 << 10;
/// How long a handler has to exit by itself once its stdin is closed.
const FAREWELL: Duration = Duration::from_secs(2);
const STRAYS_PER_SECOND: u32 = 20;

pub struct Session {
    pub outgoing: Vec<u8>,
    pub window: Window,
    written: usize,
    child: Child,
    stdin: Option<ChildStdin>,
    stdout: Pipe,
    stderr: Pipe,
    buffer: Vec<u8>,
    /// Whole lines, and then the start of the next.
    incoming: Vec<u8>,
    line_start: usize,
    chatter: Vec<u8>,
    last_words: Vec<u8>,
    said: usize,
    advised: Vec<&'static str>,
    strays: (Instant, u32),
}

impl Session {
    pub fn start(context: &HandlerContext, queue: &Queue, launch: &Launch) -> Result<Self, String> {
        let mut child = launch.spawn(context, queue, |command| {
            command.stdin(Stdio::piped()).env("PYTHONUNBUFFERED", "1");
            Ok(())
        })?;
        Ok(Self {
            outgoing: Vec::new(),
            window: Window::new(),
            written: 0,
            stdin: child.process.stdin.take().filter(|stdin| rustix::io::ioctl_fionbio(stdin, true).is_ok()),
            stdout: Pipe::new(child.process.stdout.take()),
            stderr: Pipe::new(child.process.stderr.take()),
            child,
            buffer: vec![0; 1 << 16],
            incoming: Vec::new(),
            line_start: 0,
            chatter: Vec::new(),
            last_words: Vec::new(),
            said: 0,
            advised: Vec::new(),
            strays: (Instant::now(), 0),
        })
    }

    pub fn has_answered(&self) -> bool {
        self.window.has_answered()
    }

    /// Clears away what it wrote while idle, so that a late or doubled answer is not taken for the
    /// answer to a retry. Returns whether it can be given work.
    pub fn is_fit(&mut self, batch: &SharedBatch) -> bool {
        self.read([true; 2]);
        self.chatter.clear();
        for line in self.take_lines().split(|byte| *byte == b'\n').filter(|line| !line.is_empty()) {
            self.log_stray(batch, line, &protocol::parse(line));
        }
        self.child.status().is_none() && self.stdout.fd().is_some() && self.stdin.is_some()
    }

    /// Writes what it will take, and waits for something to read. Returns whether it is still there.
    pub fn exchange(&mut self, batch: &SharedBatch, timeout: Duration) -> bool {
        self.write();
        let writable = self.stdin.as_ref().filter(|_| !self.outgoing.is_empty()).map(AsFd::as_fd);
        let fds = [self.stdout.fd(), self.stderr.fd(), self.child.exit_fd(), Some(batch.waker())];
        let awake_until = self.window.is_in_lockstep().then(|| Instant::now() + window::SPIN);
        let [stdout, stderr, exited, rang] = loop {
            if awake_until.is_none_or(|until| Instant::now() >= until) {
                break sys::wait_for(fds, writable, timeout);
            }
            match sys::wait_for(fds, None, Duration::ZERO) {
                ready if ready.contains(&true) => break ready,
                _ => std::thread::yield_now(),
            }
        };
        if rang {
            batch.reset_waker();
        }
        let has_exited = (exited || self.child.exit_fd().is_none()) && self.child.status().is_some();
        self.read([stdout || has_exited, stderr || has_exited]);
        !has_exited && self.stdout.fd().is_some()
    }

    fn write(&mut self) {
        while let Some(stdin) = self.stdin.as_mut().filter(|_| self.written < self.outgoing.len()) {
            match stdin.write(&self.outgoing[self.written..]) {
                Ok(count) => self.written += count,
                Err(error) if matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::Interrupted) => return,
                Err(_) => self.stdin = None,
            }
        }
        self.outgoing.clear();
        self.written = 0;
    }

    fn read(&mut self, [stdout, stderr]: [bool; 2]) {
        let Self { incoming, line_start, chatter, last_words, said, .. } = self;
        if stdout {
            self.stdout.drain(&mut self.buffer, |bytes| {
                for piece in bytes.split_inclusive(|byte| *byte == b'\n') {
                    let content = piece.strip_suffix(b"\n");
                    let room = MAX_LINE.saturating_sub(incoming.len() - *line_start);
                    incoming
                        .extend_from_slice(content.unwrap_or(piece).get(..room).unwrap_or(content.unwrap_or(piece)));
                    if content.is_some() {
                        incoming.push(b'\n');
                        *line_start = incoming.len();
                    }
                }
            });
        }
        if stderr {
            self.stderr.drain(&mut self.buffer, |bytes| {
                *said += bytes.len();
                chatter.extend_from_slice(bytes);
                last_words.extend_from_slice(bytes);
                last_words.drain(..last_words.len().saturating_sub(LAST_WORDS));
            });
        }
    }

    /// The lines that are complete. One without its end could be `ok 12` on the way to `ok 123`.
    pub fn take_lines(&mut self) -> Vec<u8> {
        self.incoming.drain(..std::mem::take(&mut self.line_start)).collect()
    }

    pub fn take_stderr(&mut self) -> Vec<u8> {
        std::mem::take(&mut self.chatter)
    }

    /// How many bytes it has written to stderr.
    pub fn said(&self) -> usize {
        self.said
    }

    /// The end of its stderr, leaving out the first `said` bytes.
    pub fn words_after(&self, said: usize) -> &[u8] {
        &self.last_words[self.last_words.len().saturating_sub(self.said - said)..]
    }

    pub fn has_read_all(&self) -> bool {
        let unread = self.stdin.as_ref().and_then(|stdin| rustix::io::ioctl_fionread(stdin).ok());
        self.outgoing.is_empty() && unread.unwrap_or(0) == 0
    }

    /// Gives each piece of advice once.
    pub fn advise(&mut self, batch: &SharedBatch, advice: &'static str) {
        if !self.advised.contains(&advice) {
            self.advised.push(advice);
            batch.warn(advice.to_owned());
        }
    }

    pub fn log_stray(&mut self, batch: &SharedBatch, line: &[u8], parsed: &Line) {
        if self.strays.0.elapsed() > Duration::from_secs(1) {
            self.strays = (Instant::now(), 0);
        }
        self.strays.1 = self.strays.1.saturating_add(1);
        let what = if matches!(parsed, Line::Answer(_)) { "answered for a message it does not have" } else { "said" };
        match self.strays.1 {
            ..STRAYS_PER_SECOND => batch.warn(format!("the handler {what}: {}", text::preview(line, 200))),
            STRAYS_PER_SECOND => batch.warn("the handler says more that is no answer; see `qlane logs ID`".to_owned()),
            _ => {}
        }
        if *parsed == Line::Botched {
            self.advise(batch, protocol::NO_ID);
        }
    }

    /// Ends the handler and its process group. Returns its status if it had ended by itself.
    pub fn end(&mut self, is_ending_anyway: bool) -> Option<ExitStatus> {
        let own = self.linger(if is_ending_anyway { Duration::from_millis(200) } else { Duration::ZERO });
        let Self { child, stdout, stderr, buffer, .. } = self;
        // Answers from here on are not taken: the handler has been told to stop in mid-message.
        launch::end_group(child, || {
            sys::wait_for([stdout.fd(), stderr.fd()], None, Duration::from_millis(5));
            [&mut *stdout, &mut *stderr].into_iter().for_each(|pipe| pipe.drain(buffer, |_| {}));
        });
        own
    }

    /// Reads on until the handler exits, or for so long.
    fn linger(&mut self, patience: Duration) -> Option<ExitStatus> {
        let began = Instant::now();
        loop {
            let status = self.child.status();
            self.read([true; 2]);
            if status.is_some()
                || began.elapsed() >= patience
                || self.incoming.len() + self.chatter.len() > 8 * MAX_LINE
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
        if self.linger(FAREWELL).is_none() {
            self.end(false);
        }
    }
}
