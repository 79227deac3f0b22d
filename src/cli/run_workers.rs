use std::time::Instant;

use crate::{
    cli::{gate::GateArgs, prelude::*},
    output::worker_log::{LogFormat, WorkerLog, should_print_summary},
    worker::{self, Options, Tally, Until},
};

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("exits").args(["drain", "until_empty"]).multiple(true))]
#[command(mut_arg("all_done", |arg| arg.requires("exits")), mut_arg("allow_failed", |arg| arg.requires("exits")))]
#[command(long_about = "Run handlers until stopped, or until the queues are drained.\n\n\
    A drain exits 0 if the work was done, 5 if a queue has a failed message, 6 if work is left, such as a retry, \
    and 3 if a glob matches no queue.")]
#[command(after_help = examples!(
    "qlane run-workers                        # until Ctrl-C or TERM",
    "qlane run-workers --drain                # from cron; exits 0 only if the work was done",
    "qlane run-workers --until-empty --timeout 10m && ./report.sh",
    "qlane run-workers -q 'app_*' --threads 16 --grace 30s --log json",
))]
pub struct Args {
    /// Serve only these queues: names or quoted globs; repeatable [default: all]
    #[arg(short, long = "queue", value_name = "QUEUE", value_delimiter = ',')]
    queues: Vec<String>,
    /// How many handlers may run at once
    #[arg(long, value_name = "N", default_value_t = 5, value_parser = clap::value_parser!(u32).range(1..=10_000))]
    threads: u32,
    /// Exit when nothing runs and nothing is due
    #[arg(long)]
    drain: bool,
    /// Like --drain, but also wait for delays and retries
    #[arg(long)]
    until_empty: bool,
    #[command(flatten)]
    gate: GateArgs,
    /// Stop after this long, as on TERM. A drain with work left then exits 6
    #[arg(long, value_name = "D")]
    timeout: Option<Span>,
    /// After INT or TERM, end the handlers that are still running this much later
    #[arg(long, value_name = "D")]
    grace: Option<Span>,
    /// The form of the log on stderr
    #[arg(long, value_name = "FORMAT", ignore_case = true, default_value_t)]
    log: LogFormat,
    /// Log only warnings and failures
    #[arg(long)]
    quiet: bool,
}

#[derive(Default, Serialize)]
struct Summary {
    done: u64,
    failed: u64,
    cancelled: u64,
    retries: u64,
}

impl Row for Summary {
    const COLUMNS: &[&str] = &["done", "failed", "cancelled", "retries"];
}

pub fn run(args: Args, cx: &mut Context) -> Result<()> {
    let until = if args.until_empty {
        Until::Empty
    } else if args.drain {
        Until::Drained
    } else {
        Until::Stopped
    };
    let Args { queues, threads, grace, timeout, gate, .. } = args;
    let options = Options { queues, threads, until, grace, timeout, gate: gate.into(), transcripts: None };
    let store = cx.open()?;
    let started = Instant::now();
    let mut log = WorkerLog::new(args.log, args.quiet, until.is_drain())?;
    let tally = match worker::run(&store, &options, &mut |report| log.report(report)) {
        Ok(tally) => tally,
        Err(error) => return log.fail(error),
    };
    let outcome = store.read(|tx| worker::outcome(tx, &options, &tally));
    let outcome = log.finish(&tally, started.elapsed().into(), outcome);
    if !cx.out.is_table() && should_print_summary(&tally) {
        let Tally { done, failed, cancelled, retries, .. } = tally;
        return outcome.and(cx.out.show(&Summary { done, failed, cancelled, retries }));
    }
    outcome
}
