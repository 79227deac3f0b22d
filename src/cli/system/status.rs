use crate::{
    cli::prelude::*,
    inspect::{overview::QueueStanding, survey::Survey},
    model::{Counts, Seconds, State, choice::choice},
    store::Store,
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
    inbox_rows: usize,
    held_queues: Vec<String>,
    stopped_queues: Vec<String>,
}

impl Row for SystemRow {
    const COLUMNS: &[&str] = &["status", "workers", "queues", "pending", "running", "failed"];
    const ID: &str = "database";
}

impl SystemRow {
    pub fn read(store: &Store) -> Result<Self> {
        store.read(|tx| {
            let survey = Survey::take(tx)?;
            let queues: Vec<_> =
                tx.queues()?.iter().map(|queue| QueueStanding::read(tx, &survey, queue)).collect::<Result<_>>()?;
            let total = queues.iter().fold(Counts::default(), |total, of| total.plus(of.activity.counts));
            let names = |wanted: fn(&QueueStanding) -> bool| {
                queues.iter().filter(|of| wanted(of)).map(|of| of.queue.name.clone()).collect()
            };
            Ok(Self {
                database: store.address().to_string(),
                size_bytes: store.size_bytes(),
                status: if tx.is_shut_down() { SystemState::ShutDown } else { SystemState::Up },
                shut_down: tx.is_shut_down(),
                workers: survey.workers.len(),
                queues: queues.len(),
                pending: total.pending(),
                running: total.running(),
                failed: total.failed(),
                done: total.in_state(State::Done),
                held_lanes: total.held_lanes(),
                oldest_pending_seconds: queues.iter().filter_map(|of| of.oldest_pending).max().map(Seconds),
                inbox_rows: tx.inbox_size()?,
                held_queues: names(|of| of.activity.is_held()),
                stopped_queues: names(|of| of.queue.is_stopped()),
            })
        })
    }
}

pub fn run(_: Args, cx: &mut Context) -> Result<()> {
    let row = SystemRow::read(&cx.open()?)?;
    cx.out.show(&row)?;
    cx.out.flush()?;
    match row.held_queues.first() {
        _ if !cx.out.is_table() => {}
        _ if row.shut_down => output::hint("nothing is processed until `qlane system startup`"),
        _ if row.failed > 1 => {
            output::hint("see the kinds of failure with `qlane message count --state failed --by queue,error`")
        }
        Some(queue) => output::hint(format!("see what holds it with `qlane queue lanes {queue}`")),
        None if row.failed > 0 => output::hint("see what failed with `qlane list --state failed`"),
        None if row.workers == 0 && row.pending > 0 => {
            output::hint("no worker is running; start one with `qlane run-workers`")
        }
        None => {}
    }
    Ok(())
}
