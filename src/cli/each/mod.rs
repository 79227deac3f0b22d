//! `qlane each`: stores a command for each record, and runs them as a worker of its own.

mod ending;
mod feed;
mod groups;
mod receipts;
mod records;

use std::{cell::RefCell, ffi::OsString, ops::ControlFlow, path::PathBuf, sync::Arc};

use self::{
    feed::Feeder,
    receipts::Receipts,
    records::{Reader, Step},
};
use super::message::file_format::FileFormat;
use crate::{
    cli::{paths, prelude::*},
    engine::{
        bulk::{Choice, Plan},
        each::{self, DoneRecords},
        operator::Operation,
        poll, recovery,
    },
    model::{Command, Filter, MessageId, Order, OsText, OutputLimit, Queue, Rate, Role, Settings, State},
    output::each::{EachDisplay, Style},
    store::Store,
    sys::{self, signals},
    worker::{ForEach, Halt, Options, Registration, Report, Until},
};

const RUNNING: &str = "Running";

#[derive(clap::Args)]
#[command(after_help = examples!(
    "find . -name '*.log' | qlane each -j 8 -- gzip -9 {}",
    "find . -name '*.log' | qlane each -j 8 --resume -- gzip -9 {}    # after a failure or Ctrl-C",
    "ls *.wav | qlane each --halt soon -- ffmpeg -i {} {.}.mp3",
    "qlane each --tag -- ./train --rate {1} --size {2} ::: .1 .01 ::: 32 64",
    "tail -f urls | qlane each -j 4 -- curl -sO",
    "qlane each --from hosts.csv --max-attempts 3 -- ssh {host} uptime",
    "find . -print0 | qlane each -0 --keep-order -- sh -c 'wc -c < \"$1\"' _ {}",
))]
#[command(long_about = "Run a command for each line of stdin, or each record of a file, now and in parallel.\n\n\
    In any argument, {} is the record, {.} that without its extension, {/} its file name, {//} its directory, {/.} its \
    file name without the extension, {#} its number and {%} the number of its slot. For tables and JSON, {NAME} is a \
    field. Every other brace is text. With no placeholder, the record is the last argument. No shell ever reads a record.\n\n\
    With `::: A B ::: C D` after the command, the records are all combinations of those values, as {1}, {2}, {1.} and \
    so on. Lines from a pipe run as they arrive; a file or a table is checked first.\n\n\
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
    /// Give a command up to N records; a word with a placeholder is repeated for each
    #[arg(short = 'n', long, value_name = "N", default_value_t = 1, hide_default_value = true, value_parser = clap::value_parser!(u32).range(1..))]
    max_args: u32,
    /// Leave out the records that the same command has done, here, since it last ran without --resume
    #[arg(long)]
    resume: bool,
    /// Print the commands, and run nothing
    #[arg(long)]
    dry_run: bool,
    /// At the first failure start no more; `now` also ends those that run
    #[arg(long, value_name = "soon|now", ignore_case = true, hide_possible_values = true, help_heading = RUNNING)]
    halt: Option<Halt>,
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
    /// Name its queue, which then keeps the output and is listed
    #[arg(short, long, value_name = "NAME", help_heading = RUNNING)]
    queue: Option<String>,
    /// How long after its last run the queue stays, for --resume [default: 7d]
    #[arg(long, value_name = "D", help_heading = RUNNING)]
    keep: Option<Span>,
    #[command(flatten)]
    style: Style,
    #[command(flatten)]
    file: FileFormat,
}

impl Args {
    fn settings(&self, command: &Command) -> Result<Settings> {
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
            description: Some(format!("qlane each -- {}", command.line())),
            ..Settings::default()
        };
        Settings::default().changed(&chosen, &[])
    }
}

pub fn run(args: Args, cx: &mut Context) -> Result<()> {
    let (words, groups) = groups::split(&args.args)?;
    // It has no environment of its own, since it gets this process's.
    let command = Command::new(words.iter().map(OsText::from).collect(), paths::current_dir()?.into());
    let settings = args.settings(&command)?;
    let name = args.queue.clone().unwrap_or_else(|| each::queue_name(sys::user::host_label(), &command));
    let reader = Reader::new(&args, command.clone(), groups)?;
    if !args.dry_run {
        check_program(&command)?;
    }
    let store = cx.create()?;
    // A slow producer must not be kept working for a run that will be refused.
    store.write_if(false, Scope::All, |tx| each::begin(tx, &name, &settings, args.resume))?;
    let input = reader.open(&store)?;
    if args.dry_run {
        let done = if args.resume { DoneRecords::read(&store, &name)? } else { DoneRecords::default() };
        let is_live = matches!(input, records::Input::Stream(_));
        return reader.steps(input, done, |step| {
            let Step::Run(job) = step else { return Ok(()) };
            cx.out.text(format!("{}\n", job.command.on_thread(1).line()).as_bytes())?;
            if is_live { cx.out.flush() } else { Ok(()) }
        });
    }

    let display = RefCell::new(EachDisplay::new(args.style, store.address().scratch_dir()));
    let options = Options {
        queues: vec![name.clone()],
        threads: settings.max_threads(),
        until: Until::Empty,
        grace: Some(args.grace),
        timeout: None,
        gate: Default::default(),
        role: Role::Each,
        each: Some(ForEach { transcripts: Arc::clone(&display.borrow().transcripts), halt: args.halt }),
    };
    let worker = Registration::new(&store, &options, |tx| each::begin(tx, &name, &settings, args.resume))?;
    let queue = store.read(|tx| tx.queue_named(&name))?;
    cancel_leftovers(&store, &queue)?;
    let mut feeder = Feeder::start(&store, &queue, &display, reader, input)?;
    let mut receipts = Receipts::new(&store, &queue);
    let ran = worker.run(Some(&mut feeder), &mut |report| {
        let is_idle = matches!(report, Report::Idle);
        let mut display = display.borrow_mut();
        display.report(report);
        if is_idle {
            receipts.save_now_and_then(&mut display);
        }
    });
    let totals = feeder.into_totals();
    let mut display = display.into_inner();
    signals::stop_catching();
    // The worker has shortened it.
    store.set_lock_timeout(cx.location()?.lock_timeout);
    let printed = display.finish();
    let saved = receipts.save(&mut display);
    let tally = ran?;
    match printed.and(saved) {
        // A reader that leaves has had all that it wants, but records that did not run are still to be done.
        Err(error) if error.kind != ErrorKind::StdoutClosed => return Err(error),
        _ => {}
    }
    let outcome =
        ending::conclude(&store, &queue, &tally, totals, if args.max_args == 1 { "record" } else { "command" });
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
