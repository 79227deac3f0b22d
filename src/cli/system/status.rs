use crate::{
    cli::prelude::*,
    engine::survey::Survey,
    model::{Band, Counts, Seconds, State, choice::choice},
    store::Tx,
};

#[derive(clap::Args)]
#[command(after_help = examples!("qlane status", "qlane status --json | jq .held_lanes"))]
pub struct Args {}

choice!(SystemState { Up = "up", ShutDown = "shut_down" });

#[derive(Default, Serialize)]
pub struct SystemRow {
    database: String,
    size_bytes: u64,
    status: SystemState,
    shut_down: bool,
    workers: usize,
    queues: usize,
    pending: i64,
    running: i64,
    failed: i64,
    done: i64,
    held_lanes: i64,
    oldest_pending_seconds: Option<Seconds>,
    inbox_rows: i64,
    held_queues: Vec<String>,
    stopped_queues: Vec<String>,
}

impl Row for SystemRow {
    const COLUMNS: &[&str] = &["status", "workers", "queues", "pending", "running", "failed"];
    const ID: &str = "database";
}

impl SystemRow {
    pub fn read(tx: &Tx) -> Result<Self> {
        let (survey, queues) = (Survey::take(tx)?, tx.queues()?);
        let total = |count: &dyn Fn(Counts) -> i64| queues.iter().map(|queue| count(survey.counts(queue))).sum();
        let mut row = Self {
            database: tx.path().display().to_string(),
            size_bytes: tx.path().metadata().map_or(0, |file| file.len()),
            status: if tx.is_shut_down() { SystemState::ShutDown } else { SystemState::Up },
            shut_down: tx.is_shut_down(),
            workers: survey.workers.len(),
            queues: queues.len(),
            pending: total(&|counts| counts.pending()),
            running: total(&|counts| counts.of(Band::Running)),
            failed: total(&|counts| counts.in_state(State::Failed)),
            done: total(&|counts| counts.of(Band::Done)),
            held_lanes: total(&|counts| counts.of(Band::Held)),
            inbox_rows: tx.inbox_size()?,
            ..Self::default()
        };
        for queue in &queues {
            let oldest = tx.oldest_pending(queue.id, &survey.counts(queue))?;
            row.oldest_pending_seconds = row.oldest_pending_seconds.map(|age| age.0).max(oldest).map(Seconds);
            row.held_queues.extend(survey.vitals(tx, queue)?.is_held().then(|| queue.name.clone()));
            row.stopped_queues.extend(queue.stopped.then(|| queue.name.clone()));
        }
        Ok(row)
    }
}

pub fn run(_: Args, cx: &mut Context) -> Result<()> {
    let row = cx.open()?.read(SystemRow::read)?;
    cx.out.show(&row)?;
    cx.out.flush()?;
    match row.held_queues.first() {
        _ if !cx.out.is_table() => {}
        _ if row.shut_down => output::hint("nothing is processed until `qlane system startup`"),
        Some(queue) => output::hint(format!("see what holds it with `qlane queue lanes {queue}`")),
        None if row.workers == 0 && row.pending > 0 => {
            output::hint("no worker is running; start one with `qlane run-workers`")
        }
        None => {}
    }
    Ok(())
}
