use super::filter::FilterArgs;
use crate::{
    cli::prelude::*,
    engine::{browse, poll, upstream},
    inspect::follow::{AttemptEnd, OutputReader, Sink},
    model::{Channel, Cut, HistoryKind, Message, MessageId, Slot, State, is_default},
    output::{Output, rows::text_and_base64, terminal::Stream},
    store::{Store, Tx},
};

/// As much as any queue keeps.
const MAX_CAPTURED: usize = 256 << 20;

#[derive(clap::Args)]
#[command(after_help = examples!("qlane logs 42", "qlane logs $(qlane submit -- make) --follow", "qlane logs 42 --attempt 1 --stderr", "qlane logs --where customer.id=7"))]
#[command(
    long_about = "Print what a message's handler wrote: its stdout and stderr in the order in which they were read, \
    both on stdout.\n\n\
    Of more than the queue's --max-output, the first and last parts are kept."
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
    output_cut: bool,
}

impl Row for LogRow {
    const COLUMNS: &[&str] = &["attempt", "outcome"];
    const ID: &str = "attempt";
}

struct Printer<'a> {
    args: &'a Args,
    id: MessageId,
    /// Where text goes as it comes. Without it, rows are collected.
    out: Option<&'a mut Output>,
    rows: Vec<LogRow>,
    captured: [Vec<u8>; 2],
    has_overflowed: bool,
    printed: bool,
}

impl<'a> Printer<'a> {
    fn new(args: &'a Args, id: MessageId, out: Option<&'a mut Output>) -> Self {
        Self { args, id, out, rows: Vec::new(), captured: Default::default(), has_overflowed: false, printed: false }
    }

    /// Prints all there is so far, and returns the rows. A message that has been removed meanwhile has none.
    fn print_if_kept(mut self, store: &Store) -> Result<Vec<LogRow>> {
        let mut reader = OutputReader::new(store, self.id, self.args.attempt);
        if let Some(slot) = reader.advance(&mut self)? {
            self.end_running_attempt(&reader, &slot)?;
        }
        Ok(self.rows)
    }

    fn end_running_attempt(&mut self, reader: &OutputReader, slot: &Slot) -> Result<()> {
        reader.running_attempt(slot).map_or(Ok(()), |end| self.attempt_ended(end))
    }

    fn wants(&self, channel: Channel) -> bool {
        !if channel == Channel::Stdout { self.args.stderr } else { self.args.stdout }
    }

    /// Prints all there is so far, and returns the message's slot as of before that.
    fn advance(&mut self, reader: &mut OutputReader) -> Result<Slot> {
        reader.advance(self)?.ok_or_else(|| Error::not_found(format!("message {} was removed", self.id)))
    }
}

impl Sink for Printer<'_> {
    fn output(&mut self, channel: Channel, bytes: &[u8]) -> Result<()> {
        if !self.wants(channel) {
            return Ok(());
        }
        self.printed = true;
        if let Some(out) = &mut self.out {
            out.text(bytes)?;
            return out.flush();
        }
        let captured = &mut self.captured[channel as usize];
        // A live log can be endless, and a row is in memory.
        if captured.len() < MAX_CAPTURED {
            captured.extend_from_slice(bytes);
        } else {
            self.has_overflowed = true;
        }
        Ok(())
    }

    fn attempt_ended(&mut self, end: AttemptEnd) -> Result<()> {
        let AttemptEnd { attempt, attempts, entry, was_seen_live, mut cut } = end;
        cut.retain(|channel| self.wants(*channel));
        if let Some(out) = &mut self.out {
            for channel in &cut {
                out.end_line_on_terminal()?;
                let why = match entry.as_ref().and_then(|entry| entry.layout.cuts[*channel as usize]) {
                    Some(Cut::PASSED_ON) => "was not kept; `qlane each -q NAME` keeps it",
                    _ => "was cut; its queue's --max-output sets how much is kept",
                };
                output::warn(format!("the {channel} of attempt {attempt} {why}"));
            }
        }
        let output_cut = std::mem::take(&mut self.has_overflowed) || !cut.is_empty();
        // The line ends an attempt's output, and so tells it from the next one's.
        if let (Some(entry), Some(out)) = (&entry, &mut self.out)
            && (entry.kind != HistoryKind::Done || attempts > 1)
        {
            let error = entry.note.as_ref().map_or(String::new(), |error| format!(": {error}"));
            out.end_line_on_terminal()?;
            note(format!("[attempt {attempt} {}{error}]", entry.kind));
        }
        let [stdout, stderr] = std::mem::take(&mut self.captured).map(|bytes| text_and_base64(bytes).0);
        if entry.is_some() || was_seen_live {
            let (outcome, error) = entry.map(|entry| (entry.kind, entry.note)).unzip();
            self.rows.push(LogRow {
                attempt,
                outcome,
                error: error.flatten(),
                stdout,
                stderr,
                id: self.id,
                output_cut,
            });
        }
        Ok(())
    }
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
            Printer::new(args, slot.id, None).print_if_kept(&store)?.iter().try_for_each(|row| listing.push(row))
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
        Printer::new(args, slot.id, Some(&mut cx.out)).print_if_kept(&store)?;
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
    let mut printer = Printer::new(args, id, out);
    store.read(|tx| tx.message(id))?;
    let mut reader = OutputReader::new(&store, id, args.attempt);
    let mut slot = printer.advance(&mut reader)?;
    if args.attempt.is_some_and(|attempt| attempt == 0 || attempt > slot.attempts) {
        return Err(Error::not_found(format!("message {id} has had {}", plural(slot.attempts, "attempt"))));
    }
    if args.follow {
        poll::until(&store, None, || {
            slot = printer.advance(&mut reader)?;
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
    printer.end_running_attempt(&reader, &slot)?;
    let Printer { rows, printed, .. } = printer;
    if !cx.out.is_table() {
        return cx.out.list(&rows, "");
    }
    if !printed && Stream::Err.is_terminal() {
        note(format!("Message {id} {}.", if slot.attempts == 0 { "has not run yet" } else { "has written nothing" }));
    }
    cx.out.end_line_on_terminal()
}
