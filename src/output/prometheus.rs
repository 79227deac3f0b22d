//! Metrics in Prometheus's text format: gauges without timestamps, and never a label for each key.

use std::fmt::Write;

use super::rows::QueueRow;
use crate::{
    engine::survey::Survey,
    model::{Alert, Result, Source, SourceState, Status},
    notice::alerts,
    store::Tx,
};

struct Page(String);

impl Page {
    /// Names hold only letters, digits and `._-`, so labels need no escaping.
    fn gauge(&mut self, name: &str, help: &str, samples: impl IntoIterator<Item = (String, f64)>) {
        let _ = writeln!(self.0, "# HELP qlane_{name} {help}\n# TYPE qlane_{name} gauge");
        for (labels, value) in samples {
            let _ = if labels.is_empty() {
                writeln!(self.0, "qlane_{name} {value}")
            } else {
                writeln!(self.0, "qlane_{name}{{{labels}}} {value}")
            };
        }
    }
}

type Measure = fn(&QueueRow) -> f64;

const PER_QUEUE: [(&str, &str, Measure); 9] = [
    ("pending_messages", "Messages that are waiting, scheduled or ready.", |row| row.pending as f64),
    ("running_messages", "Messages that are claimed.", |row| row.running as f64),
    ("failed_messages", "Messages that have no retry left.", |row| row.failed as f64),
    ("done_messages", "Done messages that are still kept.", |row| row.done as f64),
    ("cancelled_messages", "Cancelled messages that are still kept.", |row| row.cancelled as f64),
    ("held_lanes", "Lanes whose head has failed.", |row| row.held_lanes as f64),
    ("oldest_pending_seconds", "The age of the oldest pending message.", |row| {
        row.oldest_pending_seconds.unwrap_or_default().0.0 as f64 / 1000.0
    }),
    ("active_threads", "Threads that are working on the queue.", |row| row.active_threads.into()),
    ("idle_threads", "Threads that the queue could use now.", |row| row.idle_threads.into()),
];

pub fn render(tx: &Tx) -> Result<String> {
    let (rows, mut page) = (QueueRow::read_all(tx, &tx.queues()?)?, Page(String::new()));
    let (label, flag) = (|row: &QueueRow| format!("queue=\"{}\"", row.name), |is: bool| f64::from(u8::from(is)));
    for (name, help, measure) in PER_QUEUE {
        page.gauge(name, help, rows.iter().map(|row| (label(row), measure(row))));
    }
    let _ = writeln!(
        page.0,
        "# HELP qlane_processed_total Messages that have ever been done.\n# TYPE qlane_processed_total counter"
    );
    for row in &rows {
        let _ = writeln!(page.0, "qlane_processed_total{{{}}} {}", label(row), row.processed);
    }
    let statuses = rows.iter().flat_map(|row| {
        Status::ALL
            .iter()
            .map(move |status| (format!("{},status=\"{status}\"", label(row)), flag(row.status == *status)))
    });
    page.gauge("queue_status", "1 for the status that the queue has.", statuses);
    page.gauge("workers", "Live workers.", [(String::new(), Survey::take(tx)?.workers.len() as f64)]);
    page.gauge("shut_down", "1 while the system is shut down.", [(String::new(), flag(tx.is_shut_down()))]);
    let (breaches, states) = (alerts::breaches(tx)?, tx.list::<SourceState>()?);
    let firing = |alert: &Alert| {
        (format!("alert=\"{}\"", alert.name), flag(breaches.iter().any(|breach| breach.alert == alert.name)))
    };
    page.gauge("alert_firing", "1 while an alert is over a threshold.", tx.cached::<Alert>()?.iter().map(firing));
    let is_faulty = |source: &Source| states.iter().any(|state| state.name == source.name && state.fault.is_some());
    let faults = tx
        .list::<Source>()?
        .into_iter()
        .map(|source| (format!("source=\"{}\"", source.name), flag(is_faulty(&source))));
    page.gauge("source_fault", "1 while a source cannot be read or needs a resync.", faults);
    Ok(page.0)
}
