//! `--print`: passes a message's stdout and stderr on, as if its handler ran here.

use std::io::Write;

use crate::{
    cli::prelude::*,
    engine::follow::{AttemptEnd, Sink},
    model::{HistoryKind, text},
    output::{Output, terminal::Stream},
    sys::live_log::Channel,
};

pub struct Relay<'a> {
    out: &'a mut Output,
    /// Says that an attempt failed. It waits for more output, since the wait's own error explains the last failure.
    divider: Option<String>,
}

impl<'a> Relay<'a> {
    pub fn new(out: &'a mut Output) -> Self {
        Self { out, divider: None }
    }

    fn write_stdout(&mut self, bytes: &[u8]) -> Result<()> {
        match self.out.text(bytes).and_then(|()| self.out.flush()) {
            // The exit code must still be the message's outcome after `| head`.
            Err(error) if error.kind == ErrorKind::StdoutClosed => Ok(()),
            written => written,
        }
    }
}

/// Exactly for a pipe or a file, and without control codes for a terminal.
fn write_stderr(bytes: &[u8]) {
    if Stream::Err.is_terminal() {
        output::terminal::to_stderr(&text::escape_lines(&String::from_utf8_lossy(bytes).replace("\r\n", "\n")));
    } else {
        let _ = std::io::stderr().write_all(bytes);
    }
}

impl Sink for Relay<'_> {
    fn output(&mut self, channel: Channel, bytes: &[u8]) -> Result<()> {
        if let Some(divider) = self.divider.take() {
            note(divider);
        }
        if channel == Channel::Stdout {
            return self.write_stdout(bytes);
        }
        write_stderr(bytes);
        Ok(())
    }

    fn attempt_ended(&mut self, end: AttemptEnd) -> Result<()> {
        if let Some(entry) = end.entry
            && entry.kind != HistoryKind::Done
        {
            let error = entry.note.map_or(String::new(), |error| format!(": {error}"));
            self.divider = Some(format!("[attempt {} {}{error}]", end.attempt, entry.kind));
        }
        Ok(())
    }
}
