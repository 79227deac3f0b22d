//! Turns what was seen of a source into its stored state, and tells whoever watches when that changes.

use std::collections::{BTreeMap, BTreeSet};

use super::plan::Feed;
use crate::{
    engine::{incidents, operator},
    model::{Backlog, Band, Fault, Incident, IncidentKind, Result, Service, SourceState},
    pipeline::source::log::Extent,
    store::Tx,
};

#[derive(Default)]
pub struct Sighting {
    /// Why it could not be read, or its log could not be emptied.
    pub error: Option<String>,
    pub extent: Option<Extent>,
    pub went_back: bool,
    /// The tables whose triggers are not in order.
    pub broken: BTreeSet<String>,
    /// `None` if it was not counted this time.
    pub backlog: Option<BTreeMap<String, Backlog>>,
}

impl Sighting {
    pub fn applied_to(&self, old: &SourceState, feed: &Feed) -> SourceState {
        let mut new = old.clone();
        new.restored |= self.went_back;
        match self.extent {
            Some(Extent { high, floor }) if self.went_back => (new.high, new.floor) = (high, floor),
            Some(Extent { high, floor }) => (new.high, new.floor) = (old.high.max(high), old.floor.max(floor)),
            None => {}
        }
        new.backlog = self.backlog.clone().unwrap_or(new.backlog);
        let name = &feed.source.name;
        let lost_track = match () {
            () if !self.broken.is_empty() => {
                let tables = self.broken.iter().map(String::as_str).collect::<Vec<_>>().join(", ");
                Some(format!(
                    "the triggers on {tables} in source '{name}' are missing or out of date, as after a migration"
                ))
            }
            () if new.restored => {
                Some(format!("source '{name}' or the queue file has been restored to an earlier state"))
            }
            // A resync that is under way is no news, but it has not yet mended anything either.
            () if new.resyncing && self.error.is_none() => return new,
            () => None,
        };
        let error = self.error.clone().or(lost_track.map(|what| format!("{what}; run `qlane source resync {name}`")));
        new.fault = error.map(|error| Fault { error, services: feed.services().into_iter().cloned().collect() });
        new
    }
}

/// Returns words for a worker's log if the source has just failed or recovered.
pub fn record(tx: &Tx, feed: &Feed, sighting: &Sighting) -> Result<Option<String>> {
    let old = state(tx, feed)?;
    let new = sighting.applied_to(&old, feed);
    tx.save(&new)?;
    let error = new.fault.map(|fault| fault.error);
    if error == old.fault.map(|fault| fault.error) {
        return Ok(None);
    }
    for service in feed.services() {
        let queue = tx.queue_named(&Service::queue_name(service))?;
        let (event, key) = (
            if error.is_some() { IncidentKind::Error } else { IncidentKind::Recovered },
            Some(feed.source.name.clone()),
        );
        incidents::raise(tx, &queue, &Incident { key, error: error.clone(), ..incidents::about(tx, &queue, event) })?;
        if error.is_none() {
            // What was put off while it could not be read need wait no longer.
            let put_off = tx.slots_after(queue.id, Band::Scheduled, 0, 100_000)?;
            operator::retry(tx, &put_off.iter().map(|slot| slot.id).collect::<Vec<_>>())?;
        }
    }
    Ok(Some(error.unwrap_or_else(|| format!("source '{}' is in order again", feed.source.name))))
}

pub fn state(tx: &Tx, feed: &Feed) -> Result<SourceState> {
    let name = &feed.source.name;
    Ok(tx.find(name)?.unwrap_or_else(|| SourceState { name: name.clone(), ..SourceState::default() }))
}
