use crate::{
    cli::prelude::*,
    engine::{runs, schedules},
    model::{MessageId, Relevance, Run, RunState, Schedule, Seconds, Timestamp},
    store::Tx,
};

/// Each page is read in a transaction of its own, so a slow reader holds nothing up.
const PAGE: usize = 500;
const NAMED_FAILURES: usize = 10;

#[derive(clap::Args)]
#[command(after_help = examples!("qlane schedule runs nightly", "qlane message tree 812", "qlane retry --run 812"))]
#[command(long_about = "List a schedule's runs, newest first.\n\n\
    A run is the scheduled command, the commands that it submits, and theirs: its steps. Its number is the id of the \
    first. It is running while one of them can still run, and then done, failed or cancelled.")]
pub struct Args {
    name: String,
    /// At most this many [default: 50 in a table; otherwise all]
    #[arg(long, value_name = "N")]
    limit: Option<usize>,
}

#[derive(Default, Serialize)]
struct RunRow {
    run: MessageId,
    state: RunState,
    started_at: Timestamp,
    finished_at: Option<Timestamp>,
    steps: i64,
    failed: i64,
    /// So far, if it is running.
    duration_seconds: Seconds,
    /// The first few that are still kept.
    failed_steps: Vec<MessageId>,
    /// That of the first of them.
    error: Option<String>,
    /// It failed, and a later run has succeeded.
    superseded: bool,
}

impl Row for RunRow {
    const COLUMNS: &[&str] = &[
        "run",
        "state",
        "started_at",
        "finished_at",
        "steps",
        "failed",
        "duration_seconds?",
        "failed_steps?",
        "error?",
    ];
    const ID: &str = "run";
    const JSON_ONLY: &[&str] = &["duration_seconds", "failed_steps", "error", "superseded"];
}

impl RunRow {
    fn read(tx: &Tx, run: &Run) -> Result<Self> {
        let failed = tx.failed_steps(run, NAMED_FAILURES)?;
        Ok(Self {
            run: run.id,
            state: run.state,
            started_at: run.started_at,
            finished_at: run.finished_at,
            steps: run.steps,
            failed: run.failed(),
            duration_seconds: Seconds(run.finished_at.unwrap_or(tx.now).since(run.started_at)),
            error: failed.first().map(|first| tx.error(&first.slot)).transpose()?.flatten(),
            failed_steps: failed.iter().map(|step| step.id()).collect(),
            superseded: run.relevance != Relevance::Current,
        })
    }
}

/// Up to `limit` runs from this one backwards, and the one before them.
fn page(tx: &Tx, mut next: Option<MessageId>, limit: usize) -> Result<(Vec<RunRow>, Option<MessageId>)> {
    let mut rows = Vec::new();
    while let Some(number) = next.filter(|_| rows.len() < limit) {
        let Some(run) = runs::find(tx, number)? else { return Ok((rows, None)) };
        next = run.previous.filter(|previous| *previous < number);
        rows.push(RunRow::read(tx, &run)?);
    }
    Ok((rows, next))
}

pub fn run(Args { name, limit }: Args, cx: &mut Context) -> Result<()> {
    let store = cx.open()?;
    let latest = store.read(|tx| {
        tx.get::<Schedule>(&name)?;
        Ok(schedules::state(tx, &name)?.last_message)
    })?;
    let (mut next, mut left) = (latest, cx.out.limit(limit));
    let mut to_retry = None;
    let mut listing = cx.out.listing::<RunRow>(&[])?;
    while next.is_some() && left > 0 {
        let (rows, rest) = store.read(|tx| page(tx, next, left.min(PAGE)))?;
        (next, left) = (rest, left - rows.len());
        to_retry = to_retry.or(rows.iter().find(|row| row.failed > 0 && !row.superseded).map(|row| row.run));
        rows.iter().try_for_each(|row| listing.push(row))?;
    }
    listing.finish()?;
    if !cx.out.is_table() {
        return Ok(());
    }
    cx.out.flush()?;
    if latest.is_none() {
        note(format!("It has had no run yet. Start one now with `qlane schedule run {name}`."));
    } else if next.is_some() && limit.is_none() {
        note("There are older ones; use --limit for more.");
    }
    if let Some(run) = to_retry {
        output::hint(format!(
            "see the steps with `qlane message tree {run}`, and go on with `qlane retry --run {run}`"
        ));
    }
    Ok(())
}
