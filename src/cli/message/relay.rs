//! `--print`: passes a message's stdout and stderr on, as if its handler ran here.

use std::io::{self, Write};

use crate::{
    cli::{prelude::*, unserved::Lookout},
    inspect::{
        follow::{AttemptEnd, OutputReader, Sink},
        wait::{Awaited, Onlooker},
    },
    model::{Channel, HistoryKind, QueueId, text},
    output::{Output, terminal::Stream},
    store::Store,
};

/// Waits for a message, and meanwhile passes on its output. It succeeds only if that was all passed on.
pub fn wait(
    store: &Store,
    awaited: Awaited,
    reader: OutputReader,
    timeout: Option<Span>,
    out: &mut Output,
) -> Result<()> {
    let relay = Relay { out, divider: None, has_written_stdout: false, flaw: None };
    let mut printing = Printing { lookout: Lookout::new(store), reader, relay };
    let outcome = awaited.wait(store, timeout, &mut printing);
    let has_read_all = printing.reader.finish();
    outcome?;
    if !has_read_all {
        return Err(Error::system("the message is done, but was removed before all its output had been read")
            .hint("do not run it again for that; `qlane events` shows who deleted it"));
    }
    printing.relay.flaw.map_or(Ok(()), Err)
}

struct Printing<'a> {
    lookout: Lookout<'a>,
    reader: OutputReader<'a>,
    relay: Relay<'a>,
}

impl Onlooker for Printing<'_> {
    fn looked(&mut self, queues: &[QueueId]) -> Result<()> {
        self.reader.advance(&mut self.relay)?;
        self.lookout.looked(queues)
    }

    fn outage_began(&mut self, cause: &Error) {
        self.lookout.outage_began(cause);
    }
}

struct Relay<'a> {
    out: &'a mut Output,
    /// Says that an attempt failed. It waits for more output, since the wait's own error explains the last failure.
    divider: Option<String>,
    has_written_stdout: bool,
    /// Why what was passed on is not what the handler wrote.
    flaw: Option<Error>,
}

/// Exactly for a pipe or a file, and without control codes for a terminal.
fn write_stderr(bytes: &[u8]) -> Result<()> {
    if Stream::Err.is_terminal() {
        output::terminal::to_stderr(&text::escape_lines(&String::from_utf8_lossy(bytes).replace("\r\n", "\n")));
        return Ok(());
    }
    output::unless_reader_left(io::stderr().write_all(bytes))
        .map_err(|error| Error::system(format!("cannot write to stderr: {error}")))
}

impl Sink for Relay<'_> {
    fn output(&mut self, channel: Channel, bytes: &[u8]) -> Result<()> {
        if let Some(divider) = self.divider.take() {
            note(divider);
        }
        if channel == Channel::Stderr {
            return write_stderr(bytes);
        }
        self.has_written_stdout = true;
        self.out.text(bytes)?;
        self.out.flush()
    }

    fn attempt_ended(&mut self, AttemptEnd { attempt, entry, cut, .. }: AttemptEnd) -> Result<()> {
        let has_written_stdout = std::mem::take(&mut self.has_written_stdout);
        if let Some(channel) = cut.first() {
            let problem = format!("the message is done, but a part of its {channel} could not be passed on");
            let hint = match entry {
                Some(_) => "raise its queue's --max-output, and see that the worker's disk has room",
                None => "the store has no record of one of its runs; `qlane show ID --result` gives the last",
            };
            self.flaw = Some(Error::system(problem).hint(hint));
        }
        let Some(entry) = entry.filter(|entry| entry.kind != HistoryKind::Done) else { return Ok(()) };
        // Nobody asked for this second start, and a file or a pipe now has the first part of the output twice.
        let was_cut_short = matches!(entry.kind, HistoryKind::Interrupted | HistoryKind::Crashed);
        if was_cut_short && has_written_stdout && !Stream::Out.is_terminal() {
            let problem = format!(
                "the message is done, but stdout also has the output of attempt {attempt}, which was cut short"
            );
            self.flaw =
                Some(Error::system(problem).hint("take the last attempt's alone from `qlane show ID --result`"));
        }
        let error = entry.note.map_or(String::new(), |error| format!(": {error}"));
        self.divider = Some(format!("[attempt {attempt} {}{error}]", entry.kind));
        Ok(())
    }
}
