//! Finds what needs a person's attention, for monitoring systems.

use serde::Serialize;

use super::{selection::Selection, survey::Survey};
use crate::{
    model::{
        Band, Handler, Load, REJECTED_QUEUE, Result, ScheduleState, SourceState, Span, State, choice::choice,
        text::plural,
    },
    notice::alerts::{self, Breach},
    store::Tx,
};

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

pub fn examine(tx: &Tx, patterns: &[String], thresholds: Thresholds, breaches: &[Breach]) -> Result<Health> {
    let (survey, queues) = (Survey::take(tx)?, Selection::named(patterns).queues(tx)?);
    let mut health = Health { queues: queues.len(), workers: survey.workers.len(), ..Health::default() };
    for queue in queues.iter().filter(|queue| survey.counts(queue).unfinished() > 0) {
        let (name, vitals) = (&queue.name, survey.vitals(tx, queue)?);
        let (counts, load) = (vitals.counts, alerts::load(tx, &[(queue.clone(), vitals.counts)])?);
        health.running += counts.of(Band::Running);
        health.held_lanes += counts.of(Band::Held);
        let total = health.load;
        health.load = Load {
            pending: total.pending + load.pending,
            errors: total.errors + load.errors,
            oldest: total.oldest.max(load.oldest),
        };
        if let Some(id) = vitals.state.paused_on {
            health.add(Severity::Critical, name, format!("paused on message {id}"));
        } else if let Some(head) = tx.first_slot(queue.id, Band::Held, 0)? {
            health.add(
                Severity::Critical,
                name,
                format!("{} held, the first by message {}", plural(counts.of(Band::Held), "lane"), head.id),
            );
        }
        // With no worker, whatever is marked as running has been orphaned.
        let is_waiting = queue.is_open(tx.is_shut_down()) && !vitals.online;
        let is_stuck = counts.pending() > 0 && (vitals.state.last_failed || !queue.is_open(tx.is_shut_down()));
        if queue.is_notices() && (is_stuck || counts.in_state(State::Failed) > 0) {
            health.add(Severity::Warning, name, "notices are not being delivered".to_owned());
        } else if is_waiting && queue.handler().needs_worker() && (vitals.has_due || counts.of(Band::Running) > 0) {
            health.add(
                if queue.is_notices() { Severity::Warning } else { Severity::Critical },
                name,
                "work is due, and no worker serves it".to_owned(),
            );
        } else if is_waiting && vitals.has_due && queue.handler() == Handler::None {
            health.add(Severity::Warning, name, "work is due, and it has no handler".to_owned());
        } else if name == REJECTED_QUEUE {
            health.add(Severity::Warning, name, format!("{} refused", plural(counts.unfinished(), "inbox row")));
        }
        for (what, _) in load.breaches(thresholds.pending, thresholds.errors, thresholds.oldest) {
            health.add(Severity::Warning, name, what);
        }
    }
    for breach in
        breaches.iter().filter(|breach| patterns.is_empty() || queues.iter().any(|queue| queue.name == breach.queue))
    {
        health.add(Severity::Warning, &breach.queue, format!("alert {}: {}", breach.alert, breach.what));
    }
    if patterns.is_empty() {
        examine_file(tx, &mut health)?;
    }
    Ok(health)
}

/// What belongs to no one queue.
fn examine_file(tx: &Tx, health: &mut Health) -> Result<()> {
    for schedule in tx.list::<ScheduleState>()? {
        let subject = format!("schedule {}", schedule.name);
        if let Some(error) = schedule.error {
            health.add(Severity::Warning, &subject, error);
        } else if health.workers == 0 && schedule.next.is_some_and(|next| next < tx.now) {
            health.add(Severity::Warning, &subject, "it is due, and no worker runs".to_owned());
        }
    }
    for source in tx.list::<SourceState>()? {
        let subject = format!("source {}", source.name);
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
