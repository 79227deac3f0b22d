//! Turns what was seen of a source into its stored state, and tells whoever watches when that changes.

use std::collections::{BTreeMap, BTreeSet};

use super::plan::SourcePlan;
use crate::{
    engine::{incidents, operator::Operation},
    model::{Backlog, Band, Fault, Incident, IncidentKind, Result, Service, SourceState},
    pipeline::source::log::Extent,
    store::{BandPage, Tx},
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
}

impl Observation {
    /// The state that the source is in, given this and its `old` state.
    pub fn applied_to(&self, old: &SourceState, plan: &SourcePlan) -> SourceState {
        let mut new = old.clone();
        new.restored |= self.was_restored;
        match self.extent {
            Some(Extent { high, floor }) if self.was_restored => (new.high, new.floor) = (high, floor),
            Some(Extent { high, floor }) => (new.high, new.floor) = (old.high.max(high), old.floor.max(floor)),
            None => {}
        }
        new.backlog = self.backlog.clone().unwrap_or(new.backlog);
        let name = &plan.source.name;
        let needs_resync = if !self.broken.is_empty() {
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

/// Stores the source's new state. Returns a line for a worker's log if the source has just failed or recovered.
pub fn record(tx: &Tx, plan: &SourcePlan, observation: &Observation) -> Result<Option<String>> {
    let old = state(tx, plan)?;
    let new = observation.applied_to(&old, plan);
    tx.save(&new)?;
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
    Ok(tx.find(name)?.unwrap_or_else(|| SourceState { name: name.clone(), ..SourceState::default() }))
}
