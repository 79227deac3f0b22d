//! What `qlane each` shows while it runs: its commands' output, and a progress bar.

mod held;

use std::{
    io::{self, BufRead, BufReader, Read, Write},
    path::Path,
    sync::Arc,
};

use self::held::InOrder;
use super::{
    progress::Progress,
    terminal::{self, Stream},
    write_failed,
};
use crate::{
    handler::Transcripts,
    model::{
        Command, Disposition, Error, Message, MessageId, Result,
        text::{plural, preview},
    },
    sys::signals,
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
}

impl EachDisplay {
    /// `ids` are those of the records, in their order.
    pub fn new(transcripts: Arc<Transcripts>, ids: Vec<MessageId>, keep_order: bool, scratch_dir: &Path) -> Self {
        let total = ids.len() as u64;
        let in_order = keep_order.then(|| InOrder::new(ids, scratch_dir));
        Self { transcripts, in_order, progress: Progress::counting("Running", total), total, failure: None }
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
        let progress = &self.progress;
        let print = &mut |stdout: &mut dyn Read, stderr: &mut dyn Read| print(progress, stdout, stderr);
        let printed = match (&mut self.in_order, output) {
            (Some(in_order), output) => in_order.add(id, output, print),
            (None, Some([mut stdout, mut stderr])) => print(&mut stdout, &mut stderr),
            (None, None) => Ok(()),
        };
        if let Err(error) = printed {
            self.failure = Some(error);
            signals::ask_self_to_stop();
        }
    }

    /// Prints what is still held back behind a record that did not run.
    pub fn finish(self) -> Result<()> {
        if let Some(failure) = self.failure {
            return Err(failure);
        }
        match self.in_order {
            Some(in_order) => in_order.print_rest(&mut |stdout, stderr| print(&self.progress, stdout, stderr)),
            None => Ok(()),
        }
    }
}

/// Passes a command's bytes on as they are, as if it had been run by hand.
fn print(progress: &Progress, stdout: &mut dyn Read, stderr: &mut dyn Read) -> Result<()> {
    let mut stdout = BufReader::new(stdout);
    let mut stderr = BufReader::new(stderr);
    // The bar flickers when it makes way, so it does not for nothing.
    if stdout.fill_buf().map_err(held::lost)?.is_empty() && stderr.fill_buf().map_err(held::lost)?.is_empty() {
        return Ok(());
    }
    progress.around(|| {
        let stdout_is_open = copy(&mut stdout, &mut io::stdout().lock()).map_err(write_failed)?;
        if stdout_is_open && Stream::Out.is_terminal() {
            end_line(progress);
        }
        // A closed stderr is no reason to stop.
        if copy(&mut stderr, &mut io::stderr().lock()).unwrap_or(false) {
            end_line(progress);
        }
        Ok(())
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
