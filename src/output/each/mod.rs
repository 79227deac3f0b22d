//! What `qlane each` shows while it runs: its commands' output, and a progress bar.

mod held;

use std::{
    io::{self, Read, Write},
    path::Path,
    sync::Arc,
};

use self::held::InOrder;
use super::{progress::Progress, terminal, write_failed};
use crate::{
    handler::Transcripts,
    model::{Disposition, Error, Message, MessageId, Result, text::plural},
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
                self.progress.around(|| terminal::note(text));
            }
            _ => {}
        }
    }

    fn settled(&mut self, message: &Message, disposition: &Disposition) {
        let id = message.id();
        let output = self.transcripts.take(id);
        if let Disposition::Retry { error, .. } = disposition {
            self.progress.around(|| terminal::warn(format!("message {id} will be tried again: {error}")));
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
    // The first bytes tell whether the bar must make way at all.
    let mut starts = [Vec::new(), Vec::new()];
    for (stream, start) in [&mut *stdout as &mut dyn Read, &mut *stderr].into_iter().zip(&mut starts) {
        stream.take(1).read_to_end(start).map_err(held::lost)?;
    }
    let [stdout_start, stderr_start] = starts;
    if stdout_start.is_empty() && stderr_start.is_empty() {
        return Ok(());
    }
    progress.around(|| {
        let mut out = io::stdout().lock();
        io::copy(&mut stdout_start.as_slice().chain(stdout), &mut out)
            .and_then(|_| out.flush())
            .map_err(write_failed)?;
        // A closed stderr is no reason to stop.
        let _ = io::copy(&mut stderr_start.as_slice().chain(stderr), &mut io::BufWriter::new(io::stderr()));
        Ok(())
    })
}
