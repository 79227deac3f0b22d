use crate::{
    cli::prelude::*,
    engine::{services, subscribers},
    inspect::survey::Survey,
    model::{Queue, Seconds, ServiceKind, Source, SourceState, Subscriber, choice::choice},
    notice::alerts,
    store::Tx,
};

#[derive(clap::Args)]
#[command(after_help = examples!("qlane pipeline status", "watch qlane pipeline status"))]
pub struct Args {}

choice!(Phase { Capture = "capture", Extract = "extract", Publish = "publish", Deliver = "deliver" });

#[derive(Default, Serialize)]
struct PhaseRow {
    phase: Phase,
    /// A source, a service or a subscriber.
    name: String,
    /// A queue's status; for a source, `ok`, `error` or `detached`.
    status: &'static str,
    pending: i64,
    errors: i64,
    lag_seconds: Seconds,
    queue: Option<String>,
    error: Option<String>,
}

impl Row for PhaseRow {
    const COLUMNS: &[&str] = &["phase", "name", "status", "pending", "errors", "lag_seconds", "error?"];
}

fn rows(tx: &Tx) -> Result<Vec<PhaseRow>> {
    let survey = Survey::take(tx)?;
    let mut rows = Vec::new();
    for Source { name, detached, .. } in tx.list()? {
        let SourceState { backlog, fault, .. } = tx.find(&name)?.unwrap_or_default();
        rows.push(PhaseRow {
            phase: Phase::Capture,
            name,
            status: if detached {
                "detached"
            } else if fault.is_some() {
                "error"
            } else {
                "ok"
            },
            pending: backlog.values().map(|backlog| backlog.events).sum(),
            errors: fault.is_some().into(),
            lag_seconds: Seconds(
                backlog.values().map(|backlog| tx.now.since(backlog.oldest)).max().unwrap_or_default(),
            ),
            queue: None,
            error: fault.map(|fault| fault.error),
        });
    }
    let row = |phase, name: &str, queue: std::sync::Arc<Queue>| {
        let activity = survey.activity(tx, &queue)?;
        let load = alerts::load(tx, &queue, &activity.counts)?;
        let is_in_trouble = load.errors > 0 || (activity.state.last_failed && load.pending > 0);
        Ok::<_, Error>(PhaseRow {
            phase,
            name: name.to_owned(),
            status: activity.status(&queue).word(),
            pending: activity.counts.open(),
            errors: load.errors,
            lag_seconds: Seconds(load.oldest),
            queue: Some(queue.name.clone()),
            error: if is_in_trouble { activity.state.last_error } else { None },
        })
    };
    for service in services::all(tx)?.iter().filter(|service| service.kind != ServiceKind::Sender) {
        let phase = if service.kind == ServiceKind::Event { Phase::Extract } else { Phase::Publish };
        if let Some(queue) = services::queues_of(tx, service)?.pop() {
            rows.push(row(phase, &service.name, queue)?);
        }
    }
    for Subscriber { name, .. } in tx.list()? {
        rows.push(row(Phase::Deliver, &name, subscribers::queue_of(tx, &name)?)?);
    }
    Ok(rows)
}

pub fn run(_: Args, cx: &mut Context) -> Result<()> {
    let (rows, workers) = super::examined(cx)?.read(|tx| Ok((rows(tx)?, Survey::take(tx)?.workers.len())))?;
    cx.out.list(&rows, "There is no pipeline yet. See `qlane pipeline --help`.")?;
    match rows.iter().find(|row| row.errors > 0) {
        _ if !cx.out.is_table() => {}
        Some(PhaseRow { queue: Some(queue), .. }) => {
            output::hint(format!("see `qlane message list -q {queue} --state failed`"))
        }
        Some(source) => source.error.iter().for_each(output::hint),
        None if workers == 0 && rows.iter().any(|row| row.pending > 0) => {
            output::hint("no worker is running; start one with `qlane run-workers`")
        }
        None => {}
    }
    Ok(())
}
