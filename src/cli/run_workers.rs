use std::time::Instant;

use crate::{
    cli::prelude::*,
    output::worker_log::{LogFormat, WorkerLog},
    worker::{self, Options, Tally, Until},
};

#[derive(clap::Args)]
#[command(after_help = examples!(
    "qlane run-workers                        # until Ctrl-C or TERM",
    "qlane run-workers --drain                # from cron or CI; exits 5 if anything failed",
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
    let options = Options { queues: args.queues, threads: args.threads, until, grace: args.grace };
    let store = cx.open()?;
    let started = Instant::now();
    let mut log = WorkerLog::new(args.log, args.quiet, until.is_drain());
    let tally = worker::run(&store, &options, &mut |report| log.report(report))?;
    let outcome = log.finish(&tally, started.elapsed().into());
    if !cx.out.is_table() {
        let Tally { done, failed, cancelled, retries, .. } = tally;
        cx.out.show(&Summary { done, failed, cancelled, retries })?;
    }
    outcome
}
