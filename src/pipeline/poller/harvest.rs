//! Reads one service's next events, and works out which instances they are about.

use std::{
    collections::{BTreeMap, HashMap, HashSet, hash_map::Entry},
    ops::RangeInclusive,
};

use super::plan::Feed;
use crate::{
    model::{Backlog, Result, Service},
    pipeline::{
        extract::Request,
        source::{
            Reader, SourceDb,
            log::{Event, Extent},
        },
        values::Key,
    },
};

/// What one service gets in one turn.
pub struct Harvest<'a> {
    pub service: &'a str,
    pub requests: Vec<Request>,
    pub runs: Vec<RangeInclusive<i64>>,
    pub cursor: i64,
}

/// What will still wait once the harvests are in.
pub fn count(db: &SourceDb, feed: &Feed, extent: Extent, harvests: &[Harvest]) -> Result<BTreeMap<String, Backlog>> {
    let by_table = match feed.services().len() {
        1 => db.backlog(extent)?.map(|all| (String::new(), all)).into_iter().collect(),
        _ => db.backlogs()?,
    };
    let mut backlogs = BTreeMap::<String, Backlog>::new();
    for (table, Backlog { events, oldest }) in by_table {
        let total = backlogs.entry(feed.service_for(&table).to_owned()).or_insert(Backlog { events: 0, oldest });
        *total = Backlog { events: total.events + events, oldest: total.oldest.min(oldest) };
    }
    for harvest in harvests {
        let taken: i64 = harvest.runs.iter().map(|run| run.end() - run.start() + 1).sum();
        backlogs.entry(harvest.service.to_owned()).and_modify(|backlog| backlog.events -= taken);
    }
    backlogs.retain(|_, backlog| backlog.events > 0);
    Ok(backlogs)
}

pub fn harvest<'a>(
    db: &SourceDb,
    feed: &Feed,
    service: &'a Service,
    after: i64,
    extent: Extent,
) -> Result<Harvest<'a>> {
    let mut harvest = Harvest { service: &service.name, requests: Vec::new(), runs: Vec::new(), cursor: extent.high };
    let (mut left, mut seen, mut readers) = (service.events(), HashSet::new(), HashMap::new());
    db.events_after(after, |event| {
        if feed.service_for(&event.table) != service.name {
            return Ok(true);
        }
        match harvest.runs.last_mut() {
            Some(run) if run.end() + 1 == event.id => *run = *run.start()..=event.id,
            _ => harvest.runs.push(event.id..=event.id),
        }
        left -= 1;
        if left == 0 {
            harvest.cursor = event.id;
        }
        let Event { object, table, is_child, mut values, .. } = event;
        let Some(object) = feed.objects.iter().find(|known| known.name == object) else { return Ok(left > 0) };
        let join = object.layout.children.iter().find(|join| is_child && join.table == table);
        let columns = join.map_or(&object.layout.key, |join| &join.parent);
        values.truncate(columns.len());
        let mut key = (join.is_some() == is_child).then_some(Key(values));
        // A child may spell the key differently, or refer to another of the root's columns.
        if let Some(logged) =
            key.take_if(|key| is_child && !(*columns == object.layout.key && seen.contains(&key.lane(&object.name))))
        {
            let reader = match readers.entry(&object.name) {
                Entry::Occupied(known) => known.into_mut(),
                Entry::Vacant(new) => new.insert(Reader::new(db, &object.layout)),
            };
            key = match reader {
                Ok(reader) => reader.find(columns, &logged.0)?,
                // Its tables have been migrated, and the resync that this calls for finds the change.
                Err(error) if error.is_refusal() => None,
                Err(error) => return Err(error.clone()),
            };
        }
        let is_new = |key: &Key| seen.insert(key.lane(&object.name));
        harvest.requests.extend(key.filter(is_new).map(|key| Request {
            object: object.name.clone(),
            key,
            backfill: None,
        }));
        Ok(left > 0)
    })?;
    Ok(harvest)
}
