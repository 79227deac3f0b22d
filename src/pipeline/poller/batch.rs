//! Reads one service's next events, and works out which instances they are about.

use std::{
    collections::{HashMap, HashSet, hash_map::Entry},
    ops::RangeInclusive,
};

use super::plan::SourcePlan;
use crate::{
    model::{Result, Service},
    pipeline::{
        payloads::ExtractRequest,
        source::{
            Reader, SourceDb,
            log::{Extent, LogEntry},
        },
        values::Key,
    },
};

/// The events that one service takes from a source in one poll.
pub struct EventBatch<'a> {
    pub service: &'a str,
    pub requests: Vec<ExtractRequest>,
    /// The numbers of the events, which are deleted from the source once the requests are stored.
    pub runs: Vec<RangeInclusive<i64>>,
    /// The service's next batch starts after this event.
    pub cursor: i64,
}

/// Reads the service's events that follow `after`, and makes one request for each instance that they are about.
pub fn read<'a>(
    db: &SourceDb,
    plan: &SourcePlan,
    service: &'a Service,
    after: i64,
    extent: Extent,
) -> Result<EventBatch<'a>> {
    let mut batch = EventBatch { service: &service.name, requests: Vec::new(), runs: Vec::new(), cursor: extent.high };
    let mut left = service.events();
    let mut seen_lanes = HashSet::new();
    let mut readers = HashMap::new();
    db.events_after(after, |event| {
        if plan.service_for(&event.table) != service.name {
            return Ok(true);
        }
        match batch.runs.last_mut() {
            Some(run) if run.end() + 1 == event.id => *run = *run.start()..=event.id,
            _ => batch.runs.push(event.id..=event.id),
        }
        left -= 1;
        if left == 0 {
            batch.cursor = event.id;
        }
        let LogEntry { object, table, is_child, mut values, .. } = event;
        let Some(object) = plan.objects.iter().find(|known| known.name == object) else { return Ok(left > 0) };
        let join = object.layout.children.iter().find(|join| is_child && join.table == table);
        let columns = join.map_or(&object.layout.key, |join| &join.parent);
        values.truncate(columns.len());
        if is_child && join.is_none() {
            // The table is no longer a child of this object.
            return Ok(left > 0);
        }
        let mut key = Key(values);
        if is_child {
            if *columns == object.layout.key && seen_lanes.contains(&key.lane(&object.name)) {
                return Ok(left > 0);
            }
            // A child may spell the key differently, or refer to another of the root's columns.
            let reader = match readers.entry(&object.name) {
                Entry::Occupied(known) => known.into_mut(),
                Entry::Vacant(new) => new.insert(match Reader::new(db, &object.layout) {
                    // Its tables have been migrated, and the resync that this calls for finds the change.
                    Err(refusal) if refusal.is_refusal() => None,
                    reader => Some(reader?),
                }),
            };
            let Some(reader) = reader else { return Ok(left > 0) };
            let Some(found) = reader.find(columns, &key.0)? else { return Ok(left > 0) };
            key = found;
        }
        if seen_lanes.insert(key.lane(&object.name)) {
            batch.requests.push(ExtractRequest::new(&object.name, key));
        }
        Ok(left > 0)
    })?;
    Ok(batch)
}
