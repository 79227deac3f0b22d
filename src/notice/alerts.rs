//! Compares queues with the thresholds of alerts. What has been said, and when, is kept in the
//! file, so any number of workers say it once and a restart does not say it again.

use std::{collections::BTreeMap, sync::Arc};

use crate::{
    model::{
        Alert, Counts, Document, Firing, Incident, IncidentKind, Load, Queue, Result, Service, SourceState, State,
        Subject, text,
    },
    store::Tx,
};

/// An alert that is over a threshold.
pub struct Breach {
    pub alert: String,
    pub queue: String,
    pub what: String,
    count: i64,
}

/// The figures of some queues taken together.
pub fn load(tx: &Tx, queues: &[(Arc<Queue>, Counts)]) -> Result<Load> {
    let mut load = Load::default();
    for (queue, counts) in queues {
        load.pending += counts.pending();
        load.errors += counts.in_state(State::Failed);
        load.oldest = load.oldest.max(tx.oldest_pending(queue.id, counts)?.unwrap_or_default());
    }
    Ok(load)
}

/// A service's figures: those of its queues, the events that wait for it, and the sources that it cannot read.
pub fn service_load(tx: &Tx, name: &str, busy: &[(Arc<Queue>, Counts)]) -> Result<Load> {
    let own: Vec<_> = busy.iter().filter(|(queue, _)| queue.service() == Some(name)).cloned().collect();
    let sources = tx.list::<SourceState>()?;
    let faults = sources
        .iter()
        .filter_map(|source| source.fault.as_ref())
        .filter(|fault| fault.services.iter().any(|own| own == name));
    let mut load = load(tx, &own)?;
    load.errors += faults.count() as i64;
    for backlog in sources.iter().filter_map(|source| source.backlog.get(name)) {
        load.pending += backlog.events;
        load.oldest = load.oldest.max(tx.now.since(backlog.oldest));
    }
    Ok(load)
}

/// The queues that have anything unfinished. No other can be over a threshold.
pub fn busy_queues(tx: &Tx) -> Result<Vec<(Arc<Queue>, Counts)>> {
    let counts = tx.counts_between(crate::model::Band::Waiting, crate::model::Band::Aside)?;
    counts.into_iter().map(|(id, counts)| Ok((tx.queue(id)?, counts))).collect()
}

pub fn breaches(tx: &Tx) -> Result<Vec<Breach>> {
    let (alerts, mut breaches) = (tx.cached::<Alert>()?, Vec::new());
    let busy = if alerts.is_empty() { Vec::new() } else { busy_queues(tx)? };
    for alert in alerts.iter() {
        let loads = match &alert.subject {
            Subject::Service(name) => vec![(Service::queue_name(name), service_load(tx, name, &busy)?)],
            subject => {
                let covered = busy.chunks(1).filter(|one| subject.covers(&one[0].0));
                covered.map(|one| Ok((one[0].0.name.clone(), load(tx, one)?))).collect::<Result<_>>()?
            }
        };
        for (queue, load) in loads {
            let (words, counts): (Vec<_>, Vec<_>) =
                load.breaches(alert.pending, alert.errors, alert.oldest).into_iter().unzip();
            breaches.extend(counts.first().map(|count| Breach {
                alert: alert.name.clone(),
                queue,
                what: words.join("; "),
                count: *count,
            }));
        }
    }
    Ok(breaches)
}

/// Raises the notices that are due, and returns what is over a threshold now.
pub fn evaluate(tx: &Tx) -> Result<Vec<Breach>> {
    let (alerts, breaches) = (tx.cached::<Alert>()?, breaches(tx)?);
    let mut known: BTreeMap<_, _> = tx.list::<Firing>()?.into_iter().map(|firing| (firing.name(), firing)).collect();
    let tell = |firing: &Firing, event, error, count| {
        let Some(alert) = alerts.iter().find(|alert| alert.name == firing.alert) else { return Ok(()) };
        let (queue, named) = (firing.queue.clone(), Some(alert.name.clone()));
        let incident = Incident { event, queue, error, count, at: tx.now, alert: named, ..Incident::default() };
        tx.add_to_trail(&incident)?;
        super::send(tx, &text::bounded_key(&format!("alert {}", firing.name())), &alert.target, incident, None)
            .map(drop)
    };
    for breach in &breaches {
        let new = Firing { alert: breach.alert.clone(), queue: breach.queue.clone(), since: tx.now, last_told: tx.now };
        let every = alerts.iter().find(|alert| alert.name == breach.alert).map(|alert| alert.every).unwrap_or_default();
        let before = known.remove(&new.name());
        if before.as_ref().is_none_or(|before| !(before.last_told..before.last_told + every).contains(&tx.now)) {
            tx.save(&Firing { since: before.map_or(tx.now, |before| before.since), ..new.clone() })?;
            tell(&new, IncidentKind::Threshold, Some(breach.what.clone()), breach.count)?;
        }
    }
    for (name, over) in known {
        tx.remove::<Firing>(&name)?;
        tell(&over, IncidentKind::Recovered, None, 1)?;
    }
    Ok(breaches)
}
