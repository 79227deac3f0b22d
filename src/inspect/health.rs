//! Finds what needs a person's attention, for monitoring systems.

use std::time::Duration;

use serde::Serialize;

use super::{selection::Selection, survey::Survey};
use crate::{
    engine::{
        superseded::Failures,
        upstream::{self, Search, Stuck},
    },
    model::{
        Activity, ErrorKind, Handler, Load, Obstacle, Queue, REJECTED_QUEUE, Result, Role, ScheduleState, Source,
        SourceState, Span, Stalled, choice::choice, text::plural,
    },
    notice::{
        Coverage,
        alerts::{self, Breach},
    },
    store::{Scope, Store, Tx},
};

/// How long a check waits for the write lock when an alert has a notice to raise.
const LOCK_TIMEOUT: Duration = Duration::from_millis(250);

choice!(
    /// In the order of Nagios's exit codes.
    Severity { Ok = "OK", Warning = "WARNING", Critical = "CRITICAL", Unknown = "UNKNOWN" }
);

#[derive(Clone, Debug, Default, Serialize)]
pub struct Problem {
    pub severity: Severity,
    pub subject: String,
    pub problem: String,
}

/// Thresholds for this check alone, beside those of the stored alerts.
#[derive(Clone, Copy, Debug, Default)]
pub struct Thresholds {
    pub pending: Option<u32>,
    pub errors: Option<u32>,
    pub oldest: Option<Span>,
}

#[derive(Clone, Debug, Default)]
pub struct Health {
    /// The worst first.
    pub problems: Vec<Problem>,
    pub queues: usize,
    pub workers: usize,
    pub running: i64,
    pub held_lanes: i64,
    pub load: Load,
}

impl Health {
    pub fn add(&mut self, severity: Severity, subject: &str, problem: String) {
        let place = self.problems.partition_point(|known| known.severity >= severity);
        self.problems.insert(place, Problem { severity, subject: subject.to_owned(), problem });
    }

    pub fn severity(&self) -> Severity {
        self.problems.first().map_or(Severity::Ok, |worst| worst.severity)
    }
}

/// Examines the queues, and raises the notices that alerts have due. It writes only if there are any, and leaves
/// them to a worker or the next check if the store stays locked. It shortens the store's lock timeout.
pub fn check(store: &Store, patterns: &[String], thresholds: Thresholds) -> Result<Health> {
    let (breaches, has_notices_due) = store.read(|tx| {
        let breaches = alerts::breaches(tx)?;
        let has_notices_due = alerts::has_notices_due(tx, &breaches)?;
        Ok((breaches, has_notices_due))
    })?;
    let mut raised = Ok(());
    // A user who may only read reports the breach, and leaves its notice to a worker.
    if has_notices_due && !store.is_read_only() {
        store.set_lock_timeout(LOCK_TIMEOUT);
        raised = store.write(Scope::All, |tx| alerts::evaluate(tx, &mut Coverage::default()));
    }
    let mut health = store.read(|tx| examine(tx, patterns, thresholds, &breaches))?;
    if let Err(error) = raised
        && error.kind != ErrorKind::Locked
    {
        health.add(Severity::Unknown, "check", format!("cannot raise the notices of alerts: {error}"));
    }
    Ok(health)
}

fn examine(tx: &Tx, patterns: &[String], thresholds: Thresholds, breaches: &[Breach]) -> Result<Health> {
    let survey = Survey::take(tx)?;
    let selection = Selection::named(patterns);
    let queues = selection.attended_queues(tx)?;
    selection.refuse_idle_globs(&queues)?;
    let workers = survey.workers.iter().filter(|worker| worker.role != Role::Each).count();
    let mut health = Health { queues: queues.len(), workers, ..Health::default() };
    let mut failures = Search::for_failure(tx);
    for queue in queues.iter().filter(|queue| survey.counts(queue).unfinished() > 0) {
        let activity = survey.activity(tx, queue)?;
        let load = alerts::load(tx, queue, &activity.counts)?;
        health.running += activity.counts.running();
        let failed = Failures::read(tx, queue, &activity.counts)?;
        health.held_lanes += failed.held_lanes;
        health.load = health.load.plus(load);
        if let Some(outage) = activity.outage() {
            health.add(Severity::Critical, &queue.name, outage.describe(tx.now));
        }
        if let Some(id) = activity.state.paused_on {
            health.add(Severity::Critical, &queue.name, format!("paused on message {id}"));
        } else if let Some(head) = failed.first_held {
            let held = plural(failed.held_lanes, "lane");
            health.add(Severity::Critical, &queue.name, format!("{held} held, the first by message {head}"));
        }
        if let Some(Stuck { dependent, root }) = upstream::first_stuck(&mut failures, queue.id)? {
            let problem = format!("message {dependent} is stuck behind message {root}, which failed");
            health.add(Severity::Critical, &queue.name, problem);
        }
        let obstacle = queue.obstacle(survey.circumstances(queue));
        if let Some((severity, problem)) = neglect(queue, &activity, obstacle, tx.is_shut_down()) {
            health.add(severity, &queue.name, problem);
        }
        let is_held = failed.held_lanes > 0 || activity.state.paused_on.is_some();
        let is_reported = is_held || queue.handler() == Handler::Notices || queue.name == REJECTED_QUEUE;
        if thresholds.errors.is_none() && load.errors > 0 && !is_reported {
            health.add(Severity::Warning, &queue.name, plural(load.errors, "failed message"));
        }
        for (what, _) in load.breaches(thresholds.pending, thresholds.errors, thresholds.oldest) {
            health.add(Severity::Warning, &queue.name, what);
        }
    }
    for Stalled { worker, cause } in tx.list()? {
        if let Some(worker) = survey.workers.iter().find(|live| live.id == worker) {
            health.add(Severity::Critical, &format!("worker {}", worker.pid), format!("it cannot commit: {cause}"));
        }
    }
    for breach in breaches {
        if patterns.is_empty() || queues.iter().any(|queue| queue.name == breach.queue) {
            health.add(Severity::Warning, &breach.subject(), format!("alert {}: {}", breach.alert, breach.what));
        }
    }
    if patterns.is_empty() {
        examine_file(tx, thresholds, &mut health)?;
    }
    Ok(health)
}

/// What is wrong if nobody deals with a queue's unfinished messages, and nobody has chosen that.
fn neglect(
    queue: &Queue,
    activity: &Activity,
    obstacle: Option<Obstacle>,
    shut_down: bool,
) -> Option<(Severity, String)> {
    let counts = activity.counts;
    if queue.handler() == Handler::Notices {
        let are_stalled = counts.pending() > 0
            && (activity.state.last_failed || activity.state.any_outage().is_some() || !queue.is_open(shut_down));
        if are_stalled || counts.failed() > 0 {
            return Some((Severity::Warning, "notices are not being delivered".to_owned()));
        }
    }
    match obstacle {
        // With no worker, whatever is marked as running has been orphaned.
        Some(obstacle @ Obstacle::NoWorker) if activity.has_due || counts.running() > 0 => {
            let severity = if queue.handler() == Handler::Notices { Severity::Warning } else { Severity::Critical };
            Some((severity, format!("work is due, and {obstacle}")))
        }
        Some(obstacle @ Obstacle::NoHandler) if activity.has_due => {
            Some((Severity::Warning, format!("work is due, and {obstacle}")))
        }
        _ if queue.name == REJECTED_QUEUE => {
            Some((Severity::Warning, format!("{} refused", plural(counts.unfinished(), "inbox row"))))
        }
        _ => None,
    }
}

/// Looks at the schedules, the sources and the inbox, which belong to no one queue.
fn examine_file(tx: &Tx, thresholds: Thresholds, health: &mut Health) -> Result<()> {
    for schedule in tx.list::<ScheduleState>()? {
        let subject = format!("schedule {}", schedule.name);
        if let Some(error) = schedule.error {
            health.add(Severity::Warning, &subject, error);
        } else if health.workers == 0 && schedule.next.is_some_and(|next| next < tx.now) {
            health.add(Severity::Warning, &subject, "it is due, and no worker runs".to_owned());
        }
    }
    for Source { name, .. } in tx.list::<Source>()?.into_iter().filter(|source| source.detached) {
        let problem = format!("it is detached, so nothing is captured; run `qlane source attach {name}`");
        health.add(Severity::Warning, &format!("source {name}"), problem);
    }
    for source in tx.list::<SourceState>()? {
        let subject = format!("source {}", source.name);
        let oldest = source.backlog.values().map(|backlog| tx.now.since(backlog.oldest)).max().unwrap_or_default();
        let load = Load { pending: source.pending(), errors: 0, oldest };
        health.load = health.load.plus(load);
        for (what, _) in load.breaches(thresholds.pending, None, thresholds.oldest) {
            health.add(Severity::Warning, &subject, what);
        }
        if source.fault.is_none()
            && let Some(warning) = source.warning()
        {
            health.add(Severity::Warning, &subject, warning);
        }
        if let Some(fault) = source.fault {
            health.add(Severity::Critical, &subject, fault.error);
        } else if health.workers == 0 && !tx.is_shut_down() && !source.backlog.is_empty() {
            health.add(Severity::Warning, &subject, "events wait, and no worker runs".to_owned());
        }
    }
    if health.workers == 0 && !tx.is_shut_down() && tx.has_inbox_rows()? {
        health.add(Severity::Warning, "inbox", "rows wait, and no worker runs".to_owned());
    }
    Ok(())
}
