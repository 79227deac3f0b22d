//! Reads one service's next events, and works out which instances they are about.

use std::{
    collections::{HashMap, hash_map::Entry},
    ops::RangeInclusive,
};

use super::plan::SourcePlan;
use crate::{
    model::{Result, Service},
    pipeline::{
        fan_out::Affected,
        source::{
            Holders, SourceDb,
            log::{Extent, LogEntry},
            triggers,
        },
        values::Key,
    },
};

/// The events that one service takes from a source in one poll.
pub struct EventBatch<'a> {
    pub service: &'a str,
    pub requests: Affected,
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
    let mut batch =
        EventBatch { service: &service.name, requests: Affected::default(), runs: Vec::new(), cursor: extent.high };
    let mut left = service.events();
    let mut finders = HashMap::new();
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
        let LogEntry { object: label, table, is_child, mut values, .. } = event;
        let name = triggers::object_of(&label);
        let Some(object) = plan.objects.iter().find(|known| known.name == name) else { return Ok(left > 0) };
        if !is_child {
            values.truncate(object.layout.key.len());
            batch.requests.add_instance(object, Key(values));
            return Ok(left > 0);
        }
        let holders = match finders.entry(&object.name) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(new) => new.insert(match Holders::new(db, &object.layout) {
                // Its tables have been migrated, and the resync that this calls for finds the change.
                Err(refusal) if refusal.is_refusal() => None,
                holders => Some(holders?),
            }),
        };
        let Some(holders) = holders else { return Ok(left > 0) };
        for (node, join) in object.layout.joins() {
            if join.table == table && triggers::label(name, join) == label {
                let values = values.iter().take(join.columns.len()).cloned().collect();
                batch.requests.add_row(holders, object, node, values)?;
            }
        }
        Ok(left > 0)
    })?;
    Ok(batch)
}
