use std::time::Instant;

use super::detach::{self, Detached};
use crate::{
    cli::{gate::GateArgs, on_demand, prelude::*},
    inspect::selection::Selection,
    model::Role,
    output::worker_log::{LogFormat, WorkerLog, should_print_summary},
    sys::daemon,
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
    "qlane run-workers --detach               # in the background, past logout",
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
    /// Start it in the background, with a fresh environment, and say where its log is
    #[arg(long, conflicts_with = "exits")]
    detach: bool,
    /// It is the process that --detach starts
    #[arg(long, hide = true)]
    detached: bool,
    /// It was started for a queue with --auto-start
    #[arg(long, hide = true, requires = "detached")]
    on_demand: bool,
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

fn detach(args: &Args, cx: &mut Context) -> Result<()> {
    let store = cx.open()?;
    store.read(|tx| Selection::named(&args.queues).queues(tx))?;
    let mut options = vec![format!("--threads={}", args.threads), format!("--log={}", args.log)];
    options.extend(args.queues.iter().map(|queue| format!("--queue={queue}")));
    options.extend(args.timeout.map(|timeout| format!("--timeout={timeout}")));
    options.extend(args.grace.map(|grace| format!("--grace={grace}")));
    options.extend(args.quiet.then(|| "--quiet".to_owned()));
    let worker = detach::start_worker(store.address(), &options)?;
    let Detached { pid, log } = &worker;
    let said = format!("Started a worker; stop it with `kill {pid}`. Its log is {}", log.display());
    if cx.out.is_table() { cx.out.line(said) } else { cx.out.show(&worker) }
}

pub fn run(args: Args, cx: &mut Context) -> Result<()> {
    if args.detach {
        return detach(&args, cx);
    }
    let until = if args.until_empty {
        Until::Empty
    } else if args.drain {
        Until::Drained
    } else {
        Until::Stopped
    };
    let Args { queues, threads, grace, timeout, gate, .. } = args;
    let role = if args.on_demand { Role::OnDemand } else { Role::Ordinary };
    let options = Options { queues, threads, until, grace, timeout, gate: gate.into(), role, each: None };
    let store = cx.open()?;
    let started = Instant::now();
    let mut log = WorkerLog::new(args.log, args.quiet, until.is_drain())?;
    let ran = worker::register(&store, &options).and_then(|worker| {
        if args.detached {
            daemon::say_ready();
        }
        worker.map(|worker| worker.run(None, &mut |report| log.report(report))).transpose()
    });
    let tally = match ran {
        Ok(Some(tally)) => tally,
        Ok(None) => return Ok(()),
        Err(error) => return log.fail(error),
    };
    // Nobody chose to stop the work by closing a terminal.
    if tally.hung_up {
        on_demand::start_all(&store);
    }
    let outcome = store.read(|tx| worker::outcome(tx, &options, &tally));
    let outcome = log.finish(&tally, started.elapsed().into(), outcome);
    if !cx.out.is_table() && should_print_summary(&tally) {
        let Tally { done, failed, cancelled, retries, .. } = tally;
        return outcome.and(cx.out.show(&Summary { done, failed, cancelled, retries }));
    }
    outcome
}
