//! `qlane each`: reads all the records, stores a command for each, and runs them as a worker of its own.

mod ending;
mod receipts;
mod records;

use std::{ffi::OsString, ops::ControlFlow, path::PathBuf, sync::Arc};

use self::{receipts::Receipts, records::Reader};
use super::message::file_format::FileFormat;
use crate::{
    cli::{paths, prelude::*},
    engine::{
        bulk::{Choice, Plan},
        each::{self, DoneRecords},
        operator::Operation,
        poll, recovery,
    },
    handler::Transcripts,
    model::{Command, Filter, MessageId, Order, OsText, OutputLimit, Queue, Rate, Settings, State},
    output::each::EachDisplay,
    store::Store,
    sys::{self, signals},
    worker::{Options, Registration, Report, Until},
};

const RUNNING: &str = "Running";

#[derive(clap::Args)]
#[command(after_help = examples!(
    "find . -name '*.log' | qlane each -j 8 -- gzip -9 {}",
    "find . -name '*.log' | qlane each -j 8 --resume -- gzip -9 {}    # after a failure or Ctrl-C",
    "ls *.wav | qlane each -- ffmpeg -i {} {.}.mp3",
    "qlane each --from hosts.csv --max-attempts 3 -- ssh {host} uptime",
    "find . -print0 | qlane each -0 --keep-order -- sh -c 'wc -c < \"$1\"' _ {}",
))]
#[command(long_about = "Run a command for each line of stdin, or each record of a file, now and in parallel.\n\n\
    In any argument, {} is the record, {.} that without its extension, {/} its file name, {//} its directory, {/.} its \
    file name without the extension, {#} its number and {%} the number of its slot. For tables and JSON, {NAME} is a \
    field. Every other brace is text. With no placeholder, the record is the last argument. No shell ever reads a record.\n\n\
    Each command's output is printed whole when it ends. Exits 5 if any failed, and 6 if it was stopped.")]
pub struct Args {
    /// The program and its arguments, after `--`
    #[arg(value_name = "PROGRAM", required = true, trailing_var_arg = true)]
    args: Vec<OsString>,
    /// How many commands run at once [default: the number of cores]
    #[arg(short, long, visible_alias = "threads", value_name = "N", value_parser = clap::value_parser!(u32).range(1..=10_000))]
    jobs: Option<u32>,
    /// Read the records from this file
    #[arg(long, value_name = "FILE", default_value = "-", hide_default_value = true)]
    from: PathBuf,
    /// A NUL ends each record, as from `find -print0`
    #[arg(short = '0', long)]
    null: bool,
    /// Make TEXT the only placeholder, for the whole record
    #[arg(short = 'I', value_name = "TEXT", value_parser = clap::builder::NonEmptyStringValueParser::new())]
    placeholder: Option<String>,
    /// Leave out the records that the same command has done, here, since it last ran without --resume
    #[arg(long)]
    resume: bool,
    /// Print the output in the order of the records
    #[arg(long)]
    keep_order: bool,
    /// Print the commands, and run nothing
    #[arg(long)]
    dry_run: bool,
    /// Try a command up to this many times
    #[arg(long, value_name = "N", help_heading = RUNNING)]
    max_attempts: Option<u32>,
    /// The wait before the first retry, which then doubles [default: 1s]
    #[arg(long, value_name = "D", requires = "max_attempts", help_heading = RUNNING)]
    retry_interval: Option<Span>,
    /// End a command after this long, as a failure
    #[arg(long, value_name = "D", value_parser = Span::positive, help_heading = RUNNING)]
    time_limit: Option<Span>,
    /// Start at most N commands in D, evenly spaced
    #[arg(long, value_name = "N/D", help_heading = RUNNING)]
    rate: Option<Rate>,
    /// After Ctrl-C or TERM, end the commands that are still running this much later
    #[arg(long, value_name = "D", default_value = "3s", help_heading = RUNNING)]
    grace: Span,
    /// The name of its queue [default: after the host, the directory and the command]
    #[arg(short, long, value_name = "NAME", help_heading = RUNNING)]
    queue: Option<String>,
    /// How long after its last run the queue stays, for --resume and `qlane logs` [default: 7d]
    #[arg(long, value_name = "D", help_heading = RUNNING)]
    keep: Option<Span>,
    #[command(flatten)]
    file: FileFormat,
}

impl Args {
    fn settings(&self) -> Result<Settings> {
        let cores = || std::thread::available_parallelism().map_or(1, |cores| cores.get() as u32);
        let chosen = Settings {
            commands: Some(true),
            order: Some(Order::None),
            max_threads: Some(self.jobs.unwrap_or_else(cores)),
            max_attempts: self.max_attempts,
            retry_interval: self.retry_interval,
            time_limit: self.time_limit,
            rate: self.rate,
            keep: self.keep,
            // All of the output is passed on, so what is kept is only for a later look.
            max_output: Some(OutputLimit::FOR_DATA),
            description: Some(format!("qlane each -- {}", self.command()?.line())),
            ..Settings::default()
        };
        Settings::default().changed(&chosen, &[])
    }

    /// The command with its placeholders. It has no environment of its own, since it gets this process's.
    fn command(&self) -> Result<Command> {
        let args = self.args.iter().map(OsText::from).collect();
        Ok(Command::new(args, paths::current_dir()?.into()))
    }
}

pub fn run(args: Args, cx: &mut Context) -> Result<()> {
    let settings = args.settings()?;
    let command = args.command()?;
    let name = args.queue.clone().unwrap_or_else(|| each::queue_name(sys::user::host_label(), &command));
    let reader = Reader::new(&args, command.clone())?;
    if !args.dry_run {
        check_program(&command)?;
    }
    let store = cx.create()?;
    // A slow producer must not be kept working for a run that will be refused.
    store.write_if(false, Scope::All, |tx| each::begin(tx, &name, &settings, args.resume))?;
    let records = reader.read(&args, &store)?;
    let record_count = records.len();
    if args.dry_run {
        let done = if args.resume { DoneRecords::read(&store, &name)? } else { DoneRecords::default() };
        let to_run = done.leave_out(&store, records)?;
        return to_run.each(|number, record| {
            cx.out.text(format!("{}\n", reader.command(number, record)?.on_thread(1).line()).as_bytes())
        });
    }

    let scratch_dir = store.address().scratch_dir();
    let transcripts = Arc::new(Transcripts::new(scratch_dir.to_owned()));
    let options = Options {
        queues: vec![name.clone()],
        threads: settings.max_threads(),
        until: Until::Empty,
        grace: Some(args.grace),
        timeout: None,
        gate: Default::default(),
        transcripts: Some(Arc::clone(&transcripts)),
    };
    let worker = Registration::new(&store, &options, |tx| each::begin(tx, &name, &settings, args.resume))?;
    let queue = store.read(|tx| tx.queue_named(&name))?;
    cancel_leftovers(&store, &queue)?;
    let to_run = DoneRecords::read(&store, &name)?.leave_out(&store, records)?;
    let ids = store.write(Scope::queue(queue.id), |tx| {
        each::add_records(tx, &name, &to_run, |number, record| reader.command(number, record))
    })?;
    let totals = ending::Totals { records: record_count, skipped: record_count - to_run.len() };

    let mut display = EachDisplay::new(transcripts, ids, args.keep_order, scratch_dir);
    let mut receipts = Receipts::new(&store, &queue);
    let ran = worker.run(&mut |report| {
        let is_idle = matches!(report, Report::Idle);
        display.report(report);
        if is_idle {
            receipts.save_now_and_then(&mut display);
        }
    });
    signals::stop_catching();
    let printed = display.finish();
    let saved = receipts.save(&mut display);
    let tally = ran?;
    match printed.and(saved) {
        // A reader that leaves has had all that it wants, but records that did not run are still to be done.
        Err(error) if error.kind != ErrorKind::StdoutClosed => return Err(error),
        _ => {}
    }
    let outcome = ending::conclude(&store, &queue, &tally, totals);
    while store.write(Scope::queues([]), each::remove_unused)? {}
    outcome
}

/// One error is more use than the same for every record.
fn check_program(command: &Command) -> Result<()> {
    let Some(program) = command.args.first() else { return Ok(()) };
    let path = std::env::var_os("PATH");
    if sys::find_program(program.as_os_str(), path.as_deref(), command.dir.as_os_str().as_ref()).is_some() {
        return Ok(());
    }
    let hint = if program.lossy().contains(' ') {
        r#"write the program and its arguments as words of their own, or use `sh -c '... "$1"' _ {}`"#
    } else {
        "check its name and PATH; a shell's aliases and functions are no programs"
    };
    Err(Error::new(ErrorKind::WorkFailed, format!("cannot run {}: program not found", program.lossy())).hint(hint))
}

/// Ends what an earlier run that crashed has left running, and cancels whatever it did not finish.
fn cancel_leftovers(store: &Store, queue: &Queue) -> Result<()> {
    recovery::recover_dead_workers(store)?;
    let unfinished = Filter { states: State::UNFINISHED.to_vec(), ..Filter::default() }.in_queue(queue.id);
    let every_id = MessageId(1)..=MessageId(i64::MAX);
    let plan = Plan::make(store, &Operation::Cancel, &every_id, &Choice::Filter(Box::new(unfinished)))?;
    let outcome = plan.carry_out(store, |_, _| ControlFlow::Continue(()))?;
    match outcome.unfinished.and_then(|unfinished| unfinished.error) {
        Some(error) => Err(error),
        None => poll::for_cancellation(store, &outcome.summary.requested).map(drop),
    }
}
