//! Metrics in Prometheus's text format: samples without timestamps, and never a label for each key.

use std::fmt::Write;

use crate::{
    inspect::{metrics::Metrics, overview::QueueStanding},
    model::{Durations, RunState, State, Status},
};

struct Page(String);

impl Page {
    /// Each sample has its labels, and its value. Names hold only letters, digits and `._-`, so labels need no escaping.
    fn family(&mut self, name: &str, kind: &str, help: &str, samples: impl IntoIterator<Item = (String, f64)>) {
        let _ = writeln!(self.0, "# HELP qlane_{name} {help}\n# TYPE qlane_{name} {kind}");
        for (labels, value) in samples {
            let _ = if labels.is_empty() {
                writeln!(self.0, "qlane_{name} {value}")
            } else {
                writeln!(self.0, "qlane_{name}{{{labels}}} {value}")
            };
        }
    }

    fn gauge(&mut self, name: &str, help: &str, samples: impl IntoIterator<Item = (String, f64)>) {
        self.family(name, "gauge", help, samples);
    }

    /// A summary without quantiles: the sum and the count.
    fn summary(&mut self, name: &str, help: &str, samples: impl IntoIterator<Item = (String, Durations)>) {
        self.family(name, "summary", help, []);
        for (labels, durations) in samples {
            let _ = writeln!(self.0, "qlane_{name}_sum{{{labels}}} {}", durations.milliseconds as f64 / 1000.0);
            let _ = writeln!(self.0, "qlane_{name}_count{{{labels}}} {}", durations.count);
        }
    }
}

type Measure = fn(&QueueStanding) -> f64;

const PER_QUEUE: [(&str, &str, Measure); 9] = [
    ("pending_messages", "Messages that are waiting, scheduled or ready.", |of| of.activity.counts.pending() as f64),
    ("running_messages", "Messages that are claimed.", |of| count(of, State::Running)),
    ("failed_messages", "Messages that have no retry left.", |of| count(of, State::Failed)),
    ("done_messages", "Done messages that are still kept.", |of| count(of, State::Done)),
    ("cancelled_messages", "Cancelled messages that are still kept.", |of| count(of, State::Cancelled)),
    ("held_lanes", "Lanes whose head has failed.", |of| of.activity.counts.held_lanes() as f64),
    ("oldest_pending_seconds", "The age of the oldest pending message.", |of| {
        of.oldest_pending.unwrap_or_default().0 as f64 / 1000.0
    }),
    ("active_threads", "Threads that are working on the queue.", |of| of.activity.active_threads.into()),
    ("idle_threads", "Threads that the queue could use now.", |of| of.activity.idle_threads.into()),
];

fn count(standing: &QueueStanding, state: State) -> f64 {
    standing.activity.counts.in_state(state) as f64
}

fn flag(is_set: bool) -> f64 {
    if is_set { 1.0 } else { 0.0 }
}

pub fn render(metrics: &Metrics) -> String {
    let mut page = Page(String::new());
    let label = |of: &QueueStanding| format!("queue=\"{}\"", of.queue.name);
    for (name, help, measure) in PER_QUEUE {
        page.gauge(name, help, metrics.queues.iter().map(|of| (label(of), measure(of))));
    }
    let processed = metrics.queues.iter().map(|of| (label(of), of.activity.state.processed as f64));
    page.family("processed_total", "counter", "Messages that have ever been done.", processed);
    let totals = || metrics.queues.iter().map(|of| (label(of), of.activity.state.totals));
    let failures = totals().map(|(label, totals)| (label, totals.failed_attempts as f64));
    page.family("failed_attempts_total", "counter", "Attempts that have failed, retried or not.", failures);
    let waits = totals().map(|(label, totals)| (label, totals.waits));
    page.summary("wait_seconds", "How long messages were due before their first attempt.", waits);
    page.summary("run_seconds", "How long attempts took.", totals().map(|(label, totals)| (label, totals.runs)));
    let statuses = metrics.queues.iter().flat_map(|of| {
        let actual = of.activity.status(&of.queue);
        Status::ALL.iter().map(move |status| (format!("{},status=\"{status}\"", label(of)), flag(actual == *status)))
    });
    page.gauge("queue_status", "1 for the status that the queue has.", statuses);
    page.gauge("workers", "Live workers.", [(String::new(), metrics.workers as f64)]);
    page.gauge("shut_down", "1 while the system is shut down.", [(String::new(), flag(metrics.shut_down))]);
    let firing = metrics.alerts.iter().map(|(name, is_firing)| (format!("alert=\"{name}\""), flag(*is_firing)));
    page.gauge("alert_firing", "1 while an alert is over a threshold.", firing);
    let schedules =
        || metrics.schedules.iter().map(|(state, run)| (format!("schedule=\"{}\"", state.name), state, run));
    let successes =
        schedules().map(|(label, state, _)| (label, state.last_success.map_or(0.0, |at| at.0 as f64 / 1000.0)));
    page.gauge("schedule_last_success_timestamp_seconds", "When a schedule last succeeded, or 0.", successes);
    let states = schedules().flat_map(|(label, _, run)| {
        let actual = run.as_ref().map(|run| run.state);
        RunState::ALL.iter().map(move |state| (format!("{label},state=\"{state}\""), flag(actual == Some(*state))))
    });
    page.gauge("schedule_last_state", "1 for the state that a schedule's latest run has.", states);
    let sources = || metrics.sources.iter().map(|source| (format!("source=\"{}\"", source.name), source));
    let faults = sources().map(|(label, source)| (label, flag(source.has_fault)));
    page.gauge("source_fault", "1 while a source cannot be read or needs a resync.", faults);
    let warnings = sources().map(|(label, source)| (label, flag(source.has_warning)));
    page.gauge("source_warning", "1 while a source is detached or its subscribers may be stale.", warnings);
    let pending = sources().map(|(label, source)| (label, source.pending as f64));
    page.gauge("source_pending_events", "Events that wait in a source.", pending);
    let ages = sources().map(|(label, source)| (label, source.oldest.0 as f64 / 1000.0));
    page.gauge("source_oldest_event_seconds", "How long the oldest event in a source has waited.", ages);
    page.0
}
