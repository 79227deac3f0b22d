//! What `qlane each` shows while it runs: its commands' output, and a progress bar.

mod held;
mod lines;

use std::{
    io::{self, BufRead, BufReader, Read, Write},
    os::fd::AsFd,
    path::Path,
    sync::Arc,
};

use self::{held::InOrder, lines::LinePrinter};
use super::{
    progress::Progress,
    terminal::{self, Stream},
    unless_reader_left, write_failed,
};
use crate::{
    handler::{LineSink, Transcripts},
    model::{
        Command, Disposition, Error, Message, MessageId, Result, records,
        text::{escape, plural, preview},
    },
    sys::{files, signals},
    worker::{Ending, Report},
};

/// So many ids of commands that printed nothing are worth a commit.
const WRITTEN_AT_ONCE: usize = 5000;

#[derive(Clone, Copy, clap::Args)]
#[command(next_help_heading = "Output")]
pub struct Style {
    /// Print the output in the order of the records
    #[arg(long)]
    keep_order: bool,
    /// Put the record and a tab before each line
    #[arg(long)]
    tag: bool,
    /// Print whole lines as they come, and not when a command ends
    #[arg(long)]
    line_buffer: bool,
}

pub struct EachDisplay {
    pub transcripts: Arc<Transcripts>,
    /// Set with `--keep-order`.
    in_order: Option<InOrder>,
    /// Set with `--line-buffer`.
    lines: Option<Arc<LinePrinter>>,
    has_tags: bool,
    progress: Progress,
    /// The number of commands, once all of the input has been read.
    total: Option<u64>,
    /// Why output cannot be printed. The run then stops.
    failure: Option<Error>,
    /// The messages whose output has been written since [`Self::take_written`].
    written: Vec<MessageId>,
    /// Whether any of those had output.
    has_written_bytes: bool,
}

impl EachDisplay {
    pub fn new(style: Style, scratch_dir: &Path) -> Self {
        let lines = style.line_buffer.then(Arc::<LinePrinter>::default);
        let sink = lines.clone().map(|lines| lines as Arc<dyn LineSink>);
        Self {
            transcripts: Arc::new(Transcripts::new(scratch_dir.to_owned(), sink)),
            in_order: style.keep_order.then(|| InOrder::new(scratch_dir)),
            has_tags: style.tag,
            // Other threads' lines would run into a bar.
            progress: if lines.is_some() { Progress::hidden() } else { Progress::open_ended("Running") },
            lines,
            total: None,
            failure: None,
            written: Vec::new(),
            has_written_bytes: false,
        }
    }

    /// Takes note of a message that has been added, and has not started.
    pub fn expect(&mut self, id: MessageId, payload: &[u8]) {
        if let Some(in_order) = &mut self.in_order {
            in_order.expect(id);
            self.pass_turn();
        }
        if self.has_tags {
            let mut tag = records::readable(payload);
            if Stream::Out.is_terminal() {
                tag = escape(&String::from_utf8_lossy(&tag)).into_owned().into_bytes();
            }
            tag.push(b'\t');
            self.transcripts.set_tag(id, Some(tag.into()));
        }
    }

    fn pass_turn(&self) {
        if let Some((lines, next)) = self.lines.as_ref().zip(self.in_order.as_ref().and_then(InOrder::next)) {
            lines.give_turn_to(next);
        }
    }

    pub fn set_total(&mut self, total: u64) {
        if self.total.replace(total).is_none() && self.progress.is_shown() {
            self.progress = Progress::counting("Running", total);
        }
    }

    fn fail(&mut self, error: Error) {
        if self.failure.is_none() {
            self.failure = Some(error);
            signals::ask_self_to_stop();
        }
    }

    pub fn report(&mut self, report: Report) {
        if let Some(error) = self.lines.as_ref().and_then(|lines| lines.take_failure()) {
            self.fail(error);
        }
        let say = |text: String| self.progress.around(|| terminal::warn(text));
        match report {
            Report::Settled { message, disposition, .. } => self.settled(message, disposition),
            Report::Progress { tally, .. } => {
                let failed = if tally.failed > 0 { format!("{} failed", tally.failed) } else { String::new() };
                let ended = tally.done + tally.failed + tally.cancelled;
                self.progress.set(ended, self.total.unwrap_or(ended), failed);
            }
            Report::Idle => self.progress.advance(0),
            Report::Warning { text, .. } => say(text.to_owned()),
            Report::Short(shortage) => say(format!("{shortage}, so fewer commands run at once")),
            Report::Stalled { cause } => say(format!("{cause}; keeping every result and trying again")),
            Report::Stopping { busy: busy @ 1.., ending: Ending::AskedToStop } if self.failure.is_none() => {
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
        self.transcripts.set_tag(id, None);
        self.has_written_bytes |= self.lines.is_some();
        let Self { progress, written, has_written_bytes, .. } = self;
        let print = &mut |stdout: &mut dyn Read, stderr: &mut dyn Read| {
            print(progress, stdout, stderr).map(|has_bytes| *has_written_bytes |= has_bytes)
        };
        let printed = match (&mut self.in_order, output) {
            (Some(in_order), output) => in_order.add(id, output, print, written),
            (None, Some([mut stdout, mut stderr])) => print(&mut stdout, &mut stderr).map(|()| written.push(id)),
            (None, None) => {
                written.push(id);
                Ok(())
            }
        };
        match printed {
            Ok(()) => self.pass_turn(),
            Err(error) => self.fail(error),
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
        self.has_written_bytes || self.written.len() >= WRITTEN_AT_ONCE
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
        // With `--line-buffer`, other threads print too.
        let mut locked = io::stdout().lock();
        let stdout_is_open = copy(&mut stdout, &mut locked).map_err(write_failed)?;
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
