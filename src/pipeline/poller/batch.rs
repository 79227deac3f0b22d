//! Reads one service's next events, and works out which instances they are about.

use std::{
    collections::{BTreeMap, HashMap, hash_map::Entry},
    ops::RangeInclusive,
};

use super::plan::SourcePlan;
use crate::{
    model::{Backlog, Result, Service},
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

/// Each service's backlog in the source, not counting the events in `batches`.
pub fn backlog_after(
    db: &SourceDb,
    plan: &SourcePlan,
    extent: Extent,
    batches: &[EventBatch],
) -> Result<BTreeMap<String, Backlog>> {
    let by_table = match plan.services().len() {
        1 => db.backlog(extent)?.map(|all| (String::new(), all)).into_iter().collect(),
        _ => db.backlogs()?,
    };
    let mut backlogs = BTreeMap::<String, Backlog>::new();
    for (table, Backlog { events, oldest }) in by_table {
        let total = backlogs.entry(plan.service_for(&table).to_owned()).or_insert(Backlog { events: 0, oldest });
        *total = Backlog { events: total.events + events, oldest: total.oldest.min(oldest) };
    }
    for batch in batches {
        let taken: i64 = batch.runs.iter().map(|run| run.end() - run.start() + 1).sum();
        backlogs.entry(batch.service.to_owned()).and_modify(|backlog| backlog.events -= taken);
    }
    backlogs.retain(|_, backlog| backlog.events > 0);
    Ok(backlogs)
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
