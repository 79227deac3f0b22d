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
    let until = match (args.until_empty, args.drain) {
        (true, _) => Until::Empty,
        (_, true) => Until::Drained,
        _ => Until::Stopped,
    };
    let options = Options { queues: args.queues, threads: args.threads, until, grace: args.grace };
    let (store, started) = (cx.open()?, Instant::now());
    let mut log = WorkerLog::new(args.log, args.quiet, until != Until::Stopped);
    let tally = worker::run(&store, &options, &mut |report| log.report(report))?;
    let outcome = if tally.interrupted { Ok(()) } else { judge(&tally) };
    let outcome = log.finish(&tally, started.elapsed().into(), outcome);
    if !cx.out.is_table() {
        let Tally { done, failed, cancelled, retries, .. } = tally;
        cx.out.show(&Summary { done, failed, cancelled, retries })?;
    }
    outcome
}

fn judge(tally: &Tally) -> Result<()> {
    if let Some(fault) = tally.faults.first() {
        return Err(Error::new(ErrorKind::WorkFailed, fault).hint("see `qlane pipeline status`"));
    }
    let stuck = tally.left.iter().find(|left| left.is_stuck);
    if tally.failed > 0 || stuck.is_some() {
        let problem = match stuck {
            Some(stuck) if tally.failed == 0 => {
                format!("work in queue '{}' is held by an earlier failure", stuck.queue)
            }
            _ => format!("{} failed", plural(tally.failed, "message")),
        };
        let hint = match stuck.into_iter().chain(&tally.left).find_map(|left| left.first_failed) {
            Some(id) => format!("see `qlane why {id}`, or all of them with `qlane message list --state failed`"),
            None => "see `qlane message list --state failed`".to_owned(),
        };
        return Err(Error::new(ErrorKind::WorkFailed, problem).hint(hint));
    }
    match tally.left.iter().find(|left| left.lacks_handler) {
        Some(left) => {
            Err(Error::new(ErrorKind::DidNotHappen, format!("queue '{}' has messages but no handler", left.queue))
                .hint(format!("give it one: `qlane queue set {} --exec CMD`", left.queue)))
        }
        None => Ok(()),
    }
}
