//! Turns what was seen of a source into its stored state, and tells whoever watches when that changes.

use std::collections::{BTreeMap, BTreeSet};

use super::{batch::EventBatch, plan::SourcePlan};
use crate::{
    engine::{incidents, operator::Operation},
    model::{
        Backlog, Band, Fault, Incident, IncidentKind, Result, SchemaMarks, Service, SourceState, Taken, Timestamp,
    },
    pipeline::{
        extract,
        source::log::{self, Extent},
    },
    store::{BandPage, Scope, Store, Tx},
};

/// What one poll found out about a source.
#[derive(Default)]
pub struct Observation {
    /// Why it could not be read, or its log could not be emptied.
    pub error: Option<String>,
    pub extent: Option<Extent>,
    /// The log's numbers are lower than those on record, as they are after a restore.
    pub was_restored: bool,
    /// The tables whose triggers are not in order.
    pub broken: BTreeSet<String>,
    /// `None` if it was not counted this time.
    pub backlog: Option<BTreeMap<String, Backlog>>,
    /// When the last event in `extent` was logged.
    pub high_at: Option<Timestamp>,
    /// How far each table's events are taken once this poll's batches are stored.
    pub taken: Option<Taken>,
    /// `None` if the log was not trimmed this time.
    pub trim_failed: Option<bool>,
    /// The log is missing and triggers still write to it.
    pub writes_are_failing: bool,
    pub schema: Option<SchemaMarks>,
    /// A digest of what a scan has just been over.
    pub scanned: Option<String>,
}

impl Observation {
    /// The state that the source is in, given this and its `old` state.
    pub fn applied_to(&self, old: &SourceState, plan: &SourcePlan, now: Timestamp) -> SourceState {
        let mut new = old.clone();
        new.restored |= self.was_restored;
        match self.extent {
            Some(Extent { high, floor }) if self.was_restored => (new.high, new.floor) = (high, floor),
            Some(Extent { high, floor }) => (new.high, new.floor) = (old.high.max(high), old.floor.max(floor)),
            None => {}
        }
        if self.extent.is_some_and(|extent| extent.high == new.high) {
            new.high_at = self.high_at;
        }
        if self.was_restored {
            new.taken.clear();
        }
        if let Some(taken) = &self.taken {
            // Another worker may have got further.
            let furthest =
                |(table, own): (&String, &i64)| (table.clone(), *own.max(new.taken.get(table).unwrap_or(&0)));
            new.taken = taken.iter().map(furthest).collect();
        }
        if let Some(schema) = &self.schema {
            for object in &plan.objects {
                if object.layout.tables().any(|table| schema.has_changed(table, &old.schema)) {
                    new.stale.insert(object.name.clone());
                }
            }
            if schema.version != old.schema.version {
                new.schema_since = now;
            }
            new.schema = schema.clone();
            new.has_broken_triggers = !self.broken.is_empty();
        }
        new.trim_failed = self.trim_failed.unwrap_or(old.trim_failed);
        new.scanned = self.scanned.clone();
        new.backlog = self.backlog.clone().unwrap_or(new.backlog);
        let name = &plan.source.name;
        let needs_resync = if self.writes_are_failing {
            Some(format!(
                "the application's writes to source '{name}' are failing, because {} has been dropped \
                 and no worker has made it again",
                log::TABLE
            ))
        } else if !self.broken.is_empty() {
            let tables = self.broken.iter().map(String::as_str).collect::<Vec<_>>().join(", ");
            Some(format!(
                "the triggers on {tables} in source '{name}' are missing or out of date, as after a migration"
            ))
        } else if new.restored {
            Some(format!("source '{name}' or the queue file has been restored to an earlier state"))
        } else if new.resyncing && self.error.is_none() {
            // While a resync is under way, the fault that it is repairing stands.
            return new;
        } else {
            None
        };
        let error = self.error.clone().or(needs_resync.map(|what| format!("{what}; run `qlane source resync {name}`")));
        new.fault = error.map(|error| Fault { error, services: plan.services().into_iter().cloned().collect() });
        new
    }
}

/// Stores the batches and the source's new state in one transaction, if there is anything to store.
///
/// Returns that state, with a line for a worker's log if the source has just failed or recovered. Returns `None`,
/// and stores nothing, if the definitions have changed.
pub fn store(
    store: &Store,
    plan: &SourcePlan,
    observation: &Observation,
    batches: &[EventBatch],
) -> Result<Option<(SourceState, Option<String>)>> {
    let (known, now) = store.read(|tx| Ok((state(tx, plan)?, tx.now)))?;
    if batches.iter().all(|batch| batch.requests.is_empty()) && observation.applied_to(&known, plan, now) == known {
        return Ok(Some((known, None)));
    }
    store.write(Scope::All, |tx| {
        if tx.generation() != plan.generation {
            return Ok(None);
        }
        for batch in batches {
            extract::enqueue(tx, batch.service, &batch.requests.instances)?;
            batch.requests.enqueue_searches(tx, batch.service)?;
        }
        let old = state(tx, plan)?;
        let new = observation.applied_to(&old, plan, tx.now);
        tx.save(&new)?;
        let warning = announce(tx, plan, old, new.clone())?;
        Ok(Some((new, warning)))
    })
}

/// Raises a notice if the source has just failed or recovered, and returns its words.
fn announce(tx: &Tx, plan: &SourcePlan, old: SourceState, new: SourceState) -> Result<Option<String>> {
    let error = new.fault.map(|fault| fault.error);
    if error == old.fault.map(|fault| fault.error) {
        return Ok(None);
    }
    for service in plan.services() {
        let queue = tx.queue_named(&Service::queue_name(service))?;
        let kind = if error.is_some() { IncidentKind::Error } else { IncidentKind::Recovered };
        let key = Some(plan.source.name.clone());
        incidents::raise(tx, &queue, &Incident { key, error: error.clone(), ..incidents::about(tx, &queue, kind) })?;
        if error.is_none() {
            // Messages that were put off while the source could not be read can run now.
            let put_off = tx.slots_in(BandPage::first(queue.id, Band::Scheduled, 100_000))?;
            Operation::Retry.apply(tx, &put_off.iter().map(|slot| slot.id).collect::<Vec<_>>())?;
        }
    }
    Ok(Some(error.unwrap_or_else(|| format!("source '{}' is in order again", plan.source.name))))
}

pub fn state(tx: &Tx, plan: &SourcePlan) -> Result<SourceState> {
    let name = &plan.source.name;
    Ok(tx.find(name)?.unwrap_or_else(|| SourceState::new(name)))
}
