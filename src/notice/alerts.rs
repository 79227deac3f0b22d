//! Compares queues and schedules with the thresholds of alerts. What has been said, and when, is kept in the
//! store, so any number of workers say it once and a restart does not say it again.

use std::{
    collections::{BTreeMap, HashMap},
    sync::Arc,
};

use super::{
    Coverage,
    overdue::{self, Lapse},
};
use crate::{
    model::{
        Alert, Counts, Document, Filter, Firing, Handler, Incident, IncidentKind, Load, MessageId, Queue, Result,
        Service, SourceState, Span, State, StepCounts, Subject,
    },
    store::Tx,
};

/// An alert that is over a threshold.
pub struct Breach {
    pub alert: String,
    pub queue: String,
    /// The schedule that is overdue, whose messages go to `queue`.
    pub schedule: Option<String>,
    pub what: String,
    count: i64,
}

impl Breach {
    /// The queue or the schedule, as people are told of it.
    pub fn subject(&self) -> String {
        match &self.schedule {
            Some(name) => format!("schedule {name}"),
            None => self.queue.clone(),
        }
    }
}

/// The steps of superseded runs do not count.
pub fn load(tx: &Tx, queue: &Queue, counts: &Counts) -> Result<Load> {
    let may_have_some = counts.failed() + counts.in_state(State::Waiting) > 0 && queue.handler() == Handler::Commands;
    let superseded = if may_have_some { tx.superseded(queue.id)? } else { StepCounts::default() };
    let pending = (counts.pending() - superseded.open).max(0);
    let oldest = match (pending, superseded.open) {
        (0, _) => None,
        (_, 0) => tx.oldest_pending(queue.id, counts)?,
        _ => oldest_not_superseded(tx, queue)?,
    };
    Ok(Load { pending, errors: counts.failed() - superseded.failed, oldest: oldest.unwrap_or_default() })
}

fn oldest_not_superseded(tx: &Tx, queue: &Queue) -> Result<Option<Span>> {
    let states = vec![State::Waiting, State::Scheduled, State::Ready];
    let filter = Filter { states, ..Filter::default() }.in_queue(queue.id);
    let mut search = tx.search(&filter, MessageId::ZERO)?;
    while let Some(message) = search.next_candidate()? {
        if !tx.is_superseded(&message)? {
            return Ok(Some(tx.now.since(message.header.enqueued_at)));
        }
    }
    Ok(None)
}

/// A service's figures: those of its queues, the events that wait for it, and the sources that it cannot read.
pub fn service_load(tx: &Tx, name: &str, busy: &[(Arc<Queue>, Counts)]) -> Result<Load> {
    let mut total = Load::default();
    for (queue, counts) in busy.iter().filter(|(queue, _)| queue.service() == Some(name)) {
        total = total.plus(load(tx, queue, counts)?);
    }
    for source in tx.list::<SourceState>()? {
        if source.fault.is_some_and(|fault| fault.services.iter().any(|affected| affected == name)) {
            total.errors += 1;
        }
        if let Some(backlog) = source.backlog.get(name) {
            total = total.plus(Load { pending: backlog.events, errors: 0, oldest: tx.now.since(backlog.oldest) });
        }
    }
    Ok(total)
}

/// The queues that have anything unfinished. No other can be over a threshold.
pub fn busy_queues(tx: &Tx) -> Result<Vec<(Arc<Queue>, Counts)>> {
    tx.unfinished_counts()?.into_iter().map(|(id, counts)| Ok((tx.queue(id)?, counts))).collect()
}

fn breach(alert: &Alert, queue: &str, load: Load) -> Option<Breach> {
    let (words, counts): (Vec<_>, Vec<_>) =
        load.breaches(alert.pending, alert.errors, alert.oldest).into_iter().unzip();
    Some(Breach {
        count: *counts.first()?,
        alert: alert.name.clone(),
        queue: queue.to_owned(),
        schedule: None,
        what: words.join("; "),
    })
}

/// What is over a threshold now, by alert and then by queue.
pub fn breaches(tx: &Tx) -> Result<Vec<Breach>> {
    find_breaches(tx, &mut Coverage::default())
}

fn find_breaches(tx: &Tx, coverage: &mut Coverage) -> Result<Vec<Breach>> {
    let alerts = tx.cached::<Alert>()?;
    let mut breaches = Vec::new();
    if alerts.is_empty() {
        return Ok(breaches);
    }
    let busy = busy_queues(tx)?;
    for alert in alerts.iter() {
        if let Subject::Service(name) = &alert.subject {
            breaches.extend(breach(alert, &Service::queue_name(name), service_load(tx, name, &busy)?));
        }
    }
    for Lapse { alert, schedule, what } in coverage.lapses.find(tx, &alerts)? {
        let (alert, queue) = (alerts[alert].name.clone(), overdue::queue_of(tx, &schedule)?);
        breaches.push(Breach { alert, queue, schedule: Some(schedule), what, count: 1 });
    }
    for (queue, counts) in &busy {
        let covering = coverage.of(tx, &alerts, queue);
        // The age takes further reads, while the counts are at hand.
        let counted = Load { pending: counts.pending(), errors: counts.failed(), ..Load::default() };
        if !covering.measures_age() && !covering.is_any_breached(counted) {
            continue;
        }
        let load = load(tx, queue, counts)?;
        if covering.is_any_breached(load) {
            breaches.extend(covering.alerts.iter().filter_map(|index| breach(&alerts[*index], &queue.name, load)));
        }
    }
    breaches.sort_by(|one, other| one.alert.cmp(&other.alert));
    Ok(breaches)
}

/// A notice that is due.
enum Due<'a> {
    Breach(Firing, &'a Breach),
    Recovery(Firing),
}

fn by_name(alerts: &[Alert]) -> HashMap<&str, &Alert> {
    alerts.iter().map(|alert| (alert.name.as_str(), alert)).collect()
}

fn notices_due<'a>(tx: &Tx, breaches: &'a [Breach]) -> Result<Vec<Due<'a>>> {
    let alerts = tx.cached::<Alert>()?;
    let alerts = if breaches.is_empty() { HashMap::new() } else { by_name(&alerts) };
    let mut were_firing: BTreeMap<_, _> =
        tx.list::<Firing>()?.into_iter().map(|firing| (firing.name(), firing)).collect();
    let mut due = Vec::new();
    for breach in breaches {
        let Some(alert) = alerts.get(breach.alert.as_str()) else { continue };
        let mut firing = Firing {
            alert: breach.alert.clone(),
            queue: breach.queue.clone(),
            schedule: breach.schedule.clone(),
            since: tx.now,
            last_told: tx.now,
        };
        if let Some(before) = were_firing.remove(&firing.name()) {
            if (before.last_told..before.last_told + alert.every).contains(&tx.now) {
                continue;
            }
            firing.since = before.since;
        }
        due.push(Due::Breach(firing, breach));
    }
    due.extend(were_firing.into_values().map(Due::Recovery));
    Ok(due)
}

/// Whether [`evaluate`] would write anything, given what is over a threshold now.
pub fn has_notices_due(tx: &Tx, breaches: &[Breach]) -> Result<bool> {
    Ok(!notices_due(tx, breaches)?.is_empty())
}

/// The same, having found out what is.
pub fn is_due(tx: &Tx, coverage: &mut Coverage) -> Result<bool> {
    has_notices_due(tx, &find_breaches(tx, coverage)?)
}

/// Raises the notices that are due.
pub fn evaluate(tx: &Tx, coverage: &mut Coverage) -> Result<()> {
    let alerts = tx.cached::<Alert>()?;
    let breaches = find_breaches(tx, coverage)?;
    for due in notices_due(tx, &breaches)? {
        let (firing, breach) = match due {
            Due::Breach(firing, breach) => {
                tx.save(&firing)?;
                (firing, Some(breach))
            }
            Due::Recovery(firing) => {
                tx.remove::<Firing>(&firing.name())?;
                (firing, None)
            }
        };
        if let Some(alert) = alerts.iter().find(|alert| alert.name == firing.alert) {
            tell(tx, alert, &firing, breach)?;
        }
    }
    Ok(())
}

/// Sends a notice of a breach, or without one of the recovery.
fn tell(tx: &Tx, alert: &Alert, firing: &Firing, breach: Option<&Breach>) -> Result<()> {
    let command = match &firing.schedule {
        Some(name) => overdue::command_of(tx, name)?,
        None => None,
    };
    let incident = Incident {
        kind: if breach.is_some() { IncidentKind::Threshold } else { IncidentKind::Recovered },
        queue: firing.queue.clone(),
        schedule: firing.schedule.clone(),
        command,
        error: breach.map(|breach| breach.what.clone()),
        count: breach.map_or(1, |breach| breach.count),
        at: tx.now,
        alert: Some(alert.name.clone()),
        ..Incident::default()
    };
    tx.add_to_log(&incident)?;
    super::send(tx, &format!("alert {}", firing.name()), &alert.target, incident, None)?;
    Ok(())
}
