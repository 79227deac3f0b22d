//! What `qlane each` shows while it runs: its commands' output, and a progress bar.

mod held;

use std::{
    io::{self, BufRead, BufReader, Read, Write},
    os::fd::AsFd,
    path::Path,
    sync::Arc,
};

use self::held::InOrder;
use super::{
    progress::Progress,
    terminal::{self, Stream},
    unless_reader_left, write_failed,
};
use crate::{
    handler::Transcripts,
    model::{
        Command, Disposition, Error, Message, MessageId, Result,
        text::{plural, preview},
    },
    sys::{files, signals},
    worker::Report,
};

pub struct EachDisplay {
    transcripts: Arc<Transcripts>,
    /// Set with `--keep-order`.
    in_order: Option<InOrder>,
    progress: Progress,
    total: u64,
    /// Why output cannot be printed. The run then stops.
    failure: Option<Error>,
    /// The messages whose output has been written since [`Self::take_written`].
    written: Vec<MessageId>,
    /// Whether any of those had output.
    has_written_bytes: bool,
}

impl EachDisplay {
    /// `ids` are those of the records, in their order.
    pub fn new(transcripts: Arc<Transcripts>, ids: Vec<MessageId>, keep_order: bool, scratch_dir: &Path) -> Self {
        let total = ids.len() as u64;
        let in_order = keep_order.then(|| InOrder::new(ids, scratch_dir));
        Self {
            transcripts,
            in_order,
            progress: Progress::counting("Running", total),
            total,
            failure: None,
            written: Vec::new(),
            has_written_bytes: false,
        }
    }

    pub fn report(&mut self, report: Report) {
        let say = |text: String| self.progress.around(|| terminal::warn(text));
        match report {
            Report::Settled { message, disposition, .. } => self.settled(message, disposition),
            Report::Progress { tally, .. } => {
                let failed = if tally.failed > 0 { format!("{} failed", tally.failed) } else { String::new() };
                self.progress.set(tally.done + tally.failed + tally.cancelled, self.total, failed);
            }
            Report::Idle => self.progress.advance(0),
            Report::Warning { text, .. } => say(text.to_owned()),
            Report::Short(shortage) => say(format!("{shortage}, so fewer commands run at once")),
            Report::Stalled { cause } => say(format!("{cause}; keeping every result and trying again")),
            Report::Stopping { busy: busy @ 1.. } if self.failure.is_none() => {
                let text = format!("Stopping. Press Ctrl-C again to end {} now.", plural(busy, "running command"));
                // The terminal's echo of each Ctrl-C would leave a copy of the bar behind.
                self.progress = Progress::hidden();
                terminal::note(text);
            }
            _ => {}
        }
    }

    fn settled(&mut self, message: &Message, disposition: &Disposition) {
        let id = message.id();
        let output = self.transcripts.take(id);
        if let Disposition::Retry { error, .. } = disposition {
            let line = message.header.command().map(Command::line).unwrap_or_default();
            let text = format!("will try again: {} (message {id}): {error}", preview(line.as_bytes(), 200));
            self.progress.around(|| terminal::warn(text));
        }
        // Only the attempt that counts is printed, or a pipe would get one record's output twice.
        if !disposition.is_final() || self.failure.is_some() {
            return;
        }
        let Self { progress, written, has_written_bytes, .. } = self;
        let print = &mut |stdout: &mut dyn Read, stderr: &mut dyn Read| {
            print(progress, stdout, stderr).map(|has_bytes| *has_written_bytes |= has_bytes)
        };
        let printed = match (&mut self.in_order, output) {
            (Some(in_order), output) => in_order.add(id, output, print, written),
            (None, Some([mut stdout, mut stderr])) => print(&mut stdout, &mut stderr).map(|()| written.push(id)),
            (None, None) => Ok(()),
        };
        if let Err(error) = printed {
            self.failure = Some(error);
            signals::ask_self_to_stop();
        }
    }

    /// Prints what is still held back behind a record that did not run.
    pub fn finish(&mut self) -> Result<()> {
        self.progress = Progress::hidden();
        self.failure.take().map_or(Ok(()), Err)?;
        let Some(in_order) = self.in_order.take() else { return Ok(()) };
        in_order.print_rest(&mut |stdout, stderr| print(&self.progress, stdout, stderr).map(drop), &mut self.written)
    }

    pub fn has_written_more(&self) -> bool {
        self.has_written_bytes
    }

    /// The messages whose output has been written since the last call. In a file, it is on disk by now.
    pub fn take_written(&mut self) -> Result<Vec<MessageId>> {
        for stream in [io::stdout().as_fd(), io::stderr().as_fd()] {
            files::sync_if_regular(stream).map_err(write_failed)?;
        }
        self.has_written_bytes = false;
        Ok(std::mem::take(&mut self.written))
    }
}

/// Passes a command's bytes on as they are, as if it had been run by hand. Returns whether there were any.
fn print(progress: &Progress, stdout: &mut dyn Read, stderr: &mut dyn Read) -> Result<bool> {
    let mut stdout = BufReader::new(stdout);
    let mut stderr = BufReader::new(stderr);
    // The bar flickers when it makes way, so it does not for nothing.
    if stdout.fill_buf().map_err(held::lost)?.is_empty() && stderr.fill_buf().map_err(held::lost)?.is_empty() {
        return Ok(false);
    }
    progress.around(|| {
        let stdout_is_open = copy(&mut stdout, &mut io::stdout().lock()).map_err(write_failed)?;
        if stdout_is_open && Stream::Out.is_terminal() {
            end_line(progress);
        }
        let copied = copy(&mut stderr, &mut io::stderr().lock());
        if copied.as_ref().is_ok_and(|is_open| *is_open) {
            end_line(progress);
        }
        unless_reader_left(copied.map(drop))
            .map_err(|error| Error::system(format!("cannot write to stderr: {error}")))?;
        Ok(true)
    })
}

/// Returns whether the last line is left open, without a newline.
fn copy(from: &mut impl BufRead, to: &mut impl Write) -> io::Result<bool> {
    let mut is_open = false;
    loop {
        let bytes = from.fill_buf()?;
        if bytes.is_empty() {
            to.flush()?;
            return Ok(is_open);
        }
        to.write_all(bytes)?;
        is_open = !bytes.ends_with(b"\n");
        let length = bytes.len();
        from.consume(length);
    }
}

/// The bar needs a line of its own, or it would garble or erase the output that shares it.
fn end_line(progress: &Progress) {
    if progress.is_shown() {
        let _ = io::stderr().write_all(b"\n");
    }
}
