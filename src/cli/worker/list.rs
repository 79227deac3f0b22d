use crate::{
    cli::prelude::*,
    inspect::survey::Survey,
    model::{MessageId, Timestamp, WorkerId},
};

#[derive(clap::Args)]
#[command(after_help = examples!("qlane worker list", "kill $(qlane worker list -o ids)    # stop them gracefully"))]
pub struct Args {}

#[derive(Default, Serialize)]
struct WorkerRow {
    id: WorkerId,
    pid: u32,
    user: String,
    threads: u32,
    active_threads: usize,
    queues: Vec<String>,
    being_consumed: Vec<MessageId>,
    started_at: Timestamp,
    host: String,
}

impl Row for WorkerRow {
    const COLUMNS: &[&str] =
        &["pid", "host", "user", "threads", "active_threads", "queues", "started_at", "being_consumed?"];
    const ID: &str = "pid";
}

pub fn run(_: Args, cx: &mut Context) -> Result<()> {
    let rows = cx.open()?.read(|tx| {
        let (survey, mut rows) = (Survey::take(tx)?, Vec::new());
        for worker in &survey.workers {
            let slots = survey.claims_of(worker).map(|claim| tx.claimed_slots(claim)).collect::<Result<Vec<_>>>()?;
            rows.push(WorkerRow {
                id: worker.id,
                pid: worker.pid,
                user: worker.user.clone(),
                threads: worker.threads,
                active_threads: slots.len(),
                queues: if worker.queues.is_empty() { vec!["*".to_owned()] } else { worker.queues.clone() },
                being_consumed: slots.iter().flatten().map(|slot| slot.id).collect(),
                started_at: worker.started_at,
                host: worker.host.clone(),
            });
        }
        Ok(rows)
    })?;
    cx.out.list(&rows, "No worker is running. Start one with `qlane run-workers`.")
}
