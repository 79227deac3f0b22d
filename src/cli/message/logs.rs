use super::filter::FilterArgs;
use crate::{
    cli::prelude::*,
    engine::{browse, upstream, wait},
    model::{HistoryEntry, HistoryKind, Message, MessageId, Slot, State, is_default},
    output::{Output, rows::text_and_base64, terminal::Stream},
    store::{Store, Tx},
    sys::live_log::{CHANNELS, Channel, Reader},
};

#[derive(clap::Args)]
#[command(after_help = examples!("qlane logs 42", "qlane logs $(qlane submit -- make) --follow", "qlane logs 42 --attempt 1 --stderr", "qlane logs --where customer.id=7"))]
#[command(
    long_about = "Print what a message's handler wrote: for each attempt its stdout and then its stderr, both on stdout.\n\n\
    Of each, the first and last parts are kept, 1 MiB in all."
)]
pub struct Args {
    /// Leave it out to choose messages by filter
    #[arg(value_parser = super::parse_id)]
    id: Option<MessageId>,
    /// Wait for it to start, and print its output as it comes
    #[arg(short, long, conflicts_with = "attempt", requires = "id")]
    follow: bool,
    /// Only this attempt, counting from 1
    #[arg(long, value_name = "N")]
    attempt: Option<u32>,
    /// Only the handler's stdout
    #[arg(long, conflicts_with = "stderr")]
    stdout: bool,
    /// Only the handler's stderr
    #[arg(long)]
    stderr: bool,
    #[command(flatten)]
    filter: FilterArgs,
}

#[derive(Default, Serialize)]
struct LogRow {
    attempt: u32,
    /// Null while it runs.
    outcome: Option<HistoryKind>,
    error: Option<String>,
    stdout: String,
    stderr: String,
    id: MessageId,
}

impl Row for LogRow {
    const COLUMNS: &[&str] = &["attempt", "outcome"];
    const ID: &str = "attempt";
}

struct Printer<'a> {
    args: &'a Args,
    store: &'a Store,
    id: MessageId,
    /// Where text goes as it comes. Without it, rows are collected.
    out: Option<&'a mut Output>,
    /// The attempt that is being printed, or is next.
    attempt: u32,
    live: [Option<Reader>; 2],
    /// How often the message had been deferred at the last look.
    deferrals: u32,
    /// What is collected for formats other than a table.
    rows: Vec<LogRow>,
    captured: [Vec<u8>; 2],
    printed: bool,
}

impl<'a> Printer<'a> {
    fn new(args: &'a Args, store: &'a Store, id: MessageId, out: Option<&'a mut Output>) -> Self {
        Self {
            args,
            store,
            id,
            out,
            attempt: args.attempt.unwrap_or(1),
            live: Default::default(),
            deferrals: 0,
            rows: Vec::new(),
            captured: Default::default(),
            printed: false,
        }
    }

    /// Prints all there is so far, and returns the rows. A message that has been removed meanwhile has none.
    fn print_if_kept(mut self) -> Result<Vec<LogRow>> {
        match self.advance() {
            Ok(slot) if is_running(&slot) => self.conclude(None, 0)?,
            Err(error) if error.kind != ErrorKind::NotFound => return Err(error),
            _ => {}
        }
        Ok(self.rows)
    }

    fn emit(&mut self, channel: Channel, bytes: &[u8]) -> Result<()> {
        let only_the_other = if channel == Channel::Stdout { self.args.stderr } else { self.args.stdout };
        if bytes.is_empty() || only_the_other {
            return Ok(());
        }
        self.printed = true;
        if let Some(out) = &mut self.out {
            out.text(bytes)?;
            return out.flush();
        }
        let captured = &mut self.captured[channel as usize];
        captured.extend(bytes.iter().take((16_usize << 20).saturating_sub(captured.len())));
        Ok(())
    }

    /// Prints what the running attempt has written since the last look.
    fn catch_up(&mut self, may_open: bool) -> Result<()> {
        for channel in CHANNELS {
            let live = &mut self.live[channel as usize];
            if may_open && live.is_none() {
                *live = self.store.live_output(self.id, self.attempt, channel);
            }
            while let Some(bytes) =
                self.live[channel as usize].as_mut().map(Reader::read).filter(|bytes| !bytes.is_empty())
            {
                self.emit(channel, &bytes)?;
            }
        }
        Ok(())
    }

    /// Ends the current attempt, with its stored output for whatever was not seen live.
    fn conclude(&mut self, entry: Option<HistoryEntry>, attempts: u32) -> Result<()> {
        self.catch_up(false)?;
        let seen_live = std::mem::take(&mut self.live).map(|live| live.is_some());
        if let Some(entry) = &entry {
            for (channel, bytes) in CHANNELS.into_iter().zip([&entry.data, &entry.stderr]) {
                self.emit(channel, if seen_live[channel as usize] { &[] } else { bytes })?;
            }
            // The line ends an attempt's output, and so tells it from the next one's.
            if let Some(out) = &mut self.out
                && (entry.kind != HistoryKind::Done || attempts > 1)
            {
                let error = entry.note.as_ref().map_or(String::new(), |error| format!(": {error}"));
                out.end_line_on_terminal()?;
                note(format!("[attempt {} {}{error}]", self.attempt, entry.kind));
            }
        }
        let [stdout, stderr] = std::mem::take(&mut self.captured).map(|bytes| text_and_base64(bytes).0);
        if entry.is_some() || seen_live.contains(&true) {
            let (outcome, error) = entry.map(|entry| (entry.kind, entry.note)).unzip();
            self.rows.push(LogRow {
                attempt: self.attempt,
                outcome,
                error: error.flatten(),
                stdout,
                stderr,
                id: self.id,
            });
        }
        self.attempt += 1;
        Ok(())
    }

    /// Prints all there is so far, and returns the message's slot as of before that.
    fn advance(&mut self) -> Result<Slot> {
        let slot = self.store.read(|tx| tx.message(self.id))?.slot;
        // A run that was deferred leaves its number to the next, whose output is another.
        if slot.deferral.count != self.deferrals {
            self.deferrals = slot.deferral.count;
            self.catch_up(false)?;
            self.live = Default::default();
        }
        let last = self.args.attempt.unwrap_or(u32::MAX).min(slot.attempts);
        while self.attempt <= last {
            if is_running(&slot) && self.attempt == slot.attempts {
                self.catch_up(true)?;
                return Ok(slot);
            }
            let entry = self.store.read(|tx| tx.attempt(&slot, self.attempt))?;
            self.conclude(entry, slot.attempts)?;
        }
        Ok(slot)
    }
}

fn is_running(slot: &Slot) -> bool {
    slot.stored_state() == State::Running
}

pub fn run(args: Args, cx: &mut Context) -> Result<()> {
    let problem = match (args.id, !is_default(&args.filter)) {
        (Some(id), false) => return print_one(&args, id, cx),
        (None, true) => return print_matches(&args, cx),
        (Some(_), true) => "an id and filters do not mix",
        (None, false) => "no message was named",
    };
    Err(Error::usage(problem).hint("give an id, or a filter such as --state failed"))
}

fn print_matches(args: &Args, cx: &mut Context) -> Result<()> {
    let store = cx.open()?;
    let filter = store.read(|tx| args.filter.resolve(tx))?;
    let read = |tx: &Tx, Message { slot, .. }| Ok((slot, tx.queue(slot.queue)?.name.clone()));
    let has_run = |slot: &Slot| slot.attempts >= args.attempt.unwrap_or(1).max(1);
    if !cx.out.is_table() {
        let mut listing = cx.out.listing::<LogRow>(&[])?;
        browse::each_summary(&store, &filter, read, |(slot, _)| {
            if !has_run(&slot) {
                return Ok(());
            }
            Printer::new(args, &store, slot.id, None).print_if_kept()?.iter().try_for_each(|row| listing.push(row))
        })?;
        return listing.finish();
    }
    let mut found = false;
    browse::each_summary(&store, &filter, read, |(slot, queue)| {
        if !has_run(&slot) {
            return Ok(());
        }
        found = true;
        note(format!("==> message {} in queue {queue} <==", slot.id));
        Printer::new(args, &store, slot.id, Some(&mut cx.out)).print_if_kept()?;
        cx.out.end_line_on_terminal()
    })?;
    if !found {
        note("No message that matches has run.");
    }
    Ok(())
}

fn print_one(args: &Args, id: MessageId, cx: &mut Context) -> Result<()> {
    let store = cx.open()?;
    let out = if cx.out.is_table() { Some(&mut cx.out) } else { None };
    let mut printer = Printer::new(args, &store, id, out);
    let mut slot = printer.advance()?;
    if args.attempt.is_some_and(|attempt| attempt == 0 || attempt > slot.attempts) {
        return Err(Error::not_found(format!("message {id} has had {}", plural(slot.attempts, "attempt"))));
    }
    if args.follow {
        wait::until(&store, None, || {
            slot = printer.advance()?;
            let has_ended = match slot.stored_state() {
                State::Running => false,
                state if state.is_pending() => {
                    store.read(|tx| upstream::failure_before(tx, &tx.message(id)?))?.is_some()
                }
                _ => true,
            };
            Ok(has_ended.then_some(()))
        })?;
    }
    if is_running(&slot) {
        printer.conclude(None, 0)?;
    }
    let Printer { rows, printed, .. } = printer;
    if !cx.out.is_table() {
        return cx.out.list(&rows, "");
    }
    if !printed && Stream::Err.is_terminal() {
        note(format!("Message {id} {}.", if slot.attempts == 0 { "has not run yet" } else { "has written nothing" }));
    }
    cx.out.end_line_on_terminal()
}
