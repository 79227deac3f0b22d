use crate::{
    cli::prelude::*,
    inspect::{
        selection::Selection,
        stats::{self, QueueStats, Timeline},
    },
    model::Timestamp,
    output::{
        plot,
        terminal::{self, Stream},
    },
    sys::clock,
};

#[derive(clap::Args)]
#[command(after_help = examples!("qlane stats", "qlane stats -q orders --since yesterday"))]
#[command(long_about = "Show how many messages are done or failed in each queue, how long they waited to start, and \
    how long they ran. A terminal also gets a plot over time.\n\nOnly the messages that are still kept are counted.")]
pub struct Args {
    /// These queues: names or quoted globs; repeatable
    #[arg(short, long = "queue", value_name = "QUEUE", value_delimiter = ',')]
    queues: Vec<String>,
    /// Messages that ended since then: 2h, 03:00, today, yesterday or a date
    #[arg(long, value_name = "TIME|D", value_parser = clock::parse_since, default_value = "1h")]
    since: Timestamp,
}

impl Row for QueueStats {
    const COLUMNS: &[&str] =
        &["queue", "done", "failed", "wait_p50_seconds", "wait_p95_seconds", "run_p50_seconds", "run_p95_seconds"];
    const ID: &str = "queue";
}

pub fn run(args: Args, cx: &mut Context) -> Result<()> {
    let store = cx.open()?;
    let queues = store.read(|tx| Selection::named(&args.queues).queues(tx))?;
    let mut timeline = Timeline::new(args.since, clock::now(), plot::bars_for(terminal::width().unwrap_or(80)));
    let rows = stats::gather(&store, &queues, &mut timeline)?;
    cx.out.list(&rows, "There is no such queue yet.")?;
    if !cx.out.is_table() || rows.is_empty() {
        return Ok(());
    }
    if rows.iter().all(|row| row.done + row.failed == 0) {
        note(format!("No kept message has ended since {}; look further back with --since.", clock::local(args.since)));
    } else if Stream::Out.is_terminal() {
        cx.out.line(plot::render(&timeline))?;
    }
    Ok(())
}
