use crate::{
    cli::prelude::*,
    inspect::health::{self, Health, Problem, Severity, Thresholds},
    model::{Seconds, text},
    output::{Format, Output},
    pipeline,
};

#[derive(clap::Args)]
#[command(after_help = examples!("qlane check", "qlane check -q 'app_*' --pending 1000 --oldest 15m"))]
#[command(long_about = "Report health as a Nagios plugin does, and evaluate the alerts.\n\n\
    Exits 0 if all is well; 1 for a failed message, a threshold or an undelivered notice; 2 for a held lane, a paused \
    queue, a faulty source, or due work with no worker; and 3 if it cannot tell.")]
pub struct Args {
    /// Only these queues: names or quoted globs; repeatable
    #[arg(short, long = "queue", value_name = "QUEUE", value_delimiter = ',')]
    queues: Vec<String>,
    /// Warn of a queue with more than this many messages pending
    #[arg(long, value_name = "N")]
    pending: Option<u32>,
    /// Warn of a queue with more than this many messages failed [default: 0]
    #[arg(long, value_name = "N")]
    errors: Option<u32>,
    /// Warn of a message that has been pending for longer than this
    #[arg(long, value_name = "D")]
    oldest: Option<Span>,
}

#[derive(Default, Serialize)]
struct CheckRow {
    status: Severity,
    pending: i64,
    running: i64,
    failed: i64,
    held_lanes: i64,
    oldest_pending_seconds: Seconds,
    workers: usize,
    problems: Vec<Problem>,
}

impl Row for CheckRow {
    const COLUMNS: &[&str] = &["status"];
    const ID: &str = "status";
}

fn examine(args: &Args, cx: &Context) -> Result<Health> {
    let store = cx.open()?;
    if args.queues.is_empty() {
        pipeline::examine_sources(&store)?;
        // A server is set up by others, who may have their reasons, so its risks leave the status as it is.
        if store.address().is_shared_by_hosts() {
            store.warnings().iter().for_each(output::warn);
        }
    }
    let thresholds = Thresholds { pending: args.pending, errors: args.errors, oldest: args.oldest };
    let mut health = health::check(&store, &args.queues, thresholds)?;
    if args.queues.is_empty() {
        for (definition, refusal) in store.read(pipeline::definitions::broken_expressions)? {
            health.add(Severity::Warning, &definition, refusal.to_string());
        }
    }
    Ok(health)
}

/// One line, without the bar that starts Nagios's performance data.
fn status_text(words: &str) -> String {
    text::escape(words).replace('|', "/")
}

/// Nagios shows only stdout, and would take the usual exit code, 2, for critical. Returns the code to use.
pub fn report_bad_usage(error: &clap::Error) -> u8 {
    let report = error.to_string();
    let summary = report.split("\n\n").next().unwrap_or_default().trim_start_matches("error: ");
    let summary = status_text(&summary.split_whitespace().collect::<Vec<_>>().join(" "));
    let mut out = Output::new(Format::Table, false);
    // With stdout gone, the exit code still tells.
    let _ = out.line(format!("QLANE {} - {summary}; see `qlane check --help`", Severity::Unknown));
    Severity::Unknown as u8
}

pub fn run(args: Args, cx: &mut Context) -> Result<()> {
    let health = examine(&args, cx).unwrap_or_else(|error| {
        let mut health = Health::default();
        health.add(Severity::Unknown, "check", error.to_string());
        health
    });
    let status = health.severity();
    let Health { load, running, held_lanes, workers, queues, problems } = health;
    cx.exit_code = status as u8;
    if !cx.out.is_table() {
        let (pending, failed, oldest_pending_seconds) = (load.pending, load.errors, Seconds(load.oldest));
        return cx.out.show(&CheckRow {
            status,
            pending,
            running,
            failed,
            held_lanes,
            oldest_pending_seconds,
            workers,
            problems,
        });
    }
    let words = |problem: &Problem| status_text(&format!("{}: {}", problem.subject, problem.problem));
    let headline = match problems.as_slice() {
        [] => format!("{}, {} pending, {}", plural(queues, "queue"), load.pending, plural(workers, "worker")),
        [only] => words(only),
        [worst, rest @ ..] => format!("{}; and {}", words(worst), plural(rest.len(), "more problem")),
    };
    let (pending, failed, oldest) = (load.pending, load.errors, load.oldest.0 / 1000);
    let data = format!(
        " | pending={pending} running={running} failed={failed} held_lanes={held_lanes} oldest={oldest}s workers={workers}"
    );
    cx.out.line(format!("QLANE {status} - {headline}{}", if status == Severity::Unknown { "" } else { &data }))?;
    if problems.len() > 1 {
        for problem in problems.iter().take(100) {
            cx.out.line(format!("{}: {}", problem.severity, words(problem)))?;
        }
    }
    Ok(())
}
