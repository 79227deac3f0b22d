//! From a changed row to the instances that hold it.
//!
//! A child leads to one row above it, which is found at once. A row that is looked up may be held by any number, so
//! finding those is a message of its own. It queues one page of them and then itself again, at the back. That
//! bounds memory and each transaction, survives a kill, and lets other changes through between the pages.

use std::collections::{BTreeMap, HashSet};

use serde::Serialize;

use super::{
    payloads::{ExtractRequest, HoldersRequest},
    service_batch::Handled,
    source::{Holders, SourceDb},
    unreadable::Unreadable,
    values::{Cell, Key},
};
use crate::{
    engine::services::{self, Dispatch},
    intake::Intake,
    model::{Delivery, Effects, Object, Options, Result, ServiceKind, text},
    store::Tx,
};

/// How many holders one message finds.
const PAGE: usize = 1000;
/// How many changed rows share a message, and with it a pass over a table that has no index.
const ROWS_IN_REQUEST: usize = 500;

/// The work that some changed rows call for, with nothing in it twice.
#[derive(Default)]
pub struct Affected {
    pub instances: Vec<ExtractRequest>,
    /// The changed rows of each lookup, by object and path.
    lookups: BTreeMap<(String, String), Vec<Vec<Cell>>>,
    /// The object, node and values of each row that has been dealt with.
    seen: HashSet<(String, usize, String)>,
}

impl Affected {
    pub fn add_instance(&mut self, object: &Object, key: Key) {
        if self.seen.insert((object.name.clone(), 0, key.text())) {
            self.instances.push(ExtractRequest::new(&object.name, key));
        }
    }

    /// Adds what holds the rows of `node` whose join columns have these values. For the root, they are its key.
    ///
    /// The way up is taken as it is now. Had a row on it moved or gone, that row would have an event of its own.
    pub fn add_row(&mut self, holders: &dyn Holders, object: &Object, node: usize, values: Vec<Cell>) -> Result<()> {
        let values = Key(values);
        let Some(join) = object.layout.join(node) else {
            self.add_instance(object, values);
            return Ok(());
        };
        let spelling = values.text();
        if join.under == 0
            && !join.is_lookup
            && join.parent == object.layout.key
            && self.seen.contains(&(object.name.clone(), 0, spelling.clone()))
        {
            return Ok(());
        }
        if values.0.contains(&Cell::Null) || !self.seen.insert((object.name.clone(), node, spelling)) {
            return Ok(());
        }
        if join.is_lookup {
            self.lookups.entry((object.name.clone(), object.layout.path(node))).or_default().push(values.0);
            return Ok(());
        }
        for above in holders.of_child(node, &values.0)? {
            self.add_row(holders, object, join.under, above)?;
        }
        Ok(())
    }

    pub fn is_empty(&self) -> bool {
        self.instances.is_empty() && self.lookups.is_empty()
    }

    /// Adds the searches for holders to the queue of an event service.
    pub fn enqueue_searches(&self, tx: &Tx, service: &str) -> Result<()> {
        let mut intake = Intake::internal(tx);
        for search in self.searches() {
            let (options, payload) = search_message(tx, &Dispatch::new(tx, ServiceKind::Event)?, service, &search)?;
            intake.add(&options, payload)?;
        }
        Ok(())
    }

    /// Does those searches here and now, and returns the lane of every instance that is affected.
    pub fn lanes(mut self, db: &dyn SourceDb, objects: &[Object]) -> Result<Vec<String>> {
        while let Some(((name, lookup), rows)) = self.lookups.pop_first() {
            let Some(object) = objects.iter().find(|object| object.name == name) else { continue };
            for rows in rows.chunks(ROWS_IN_REQUEST) {
                let mut next = Some(HoldersRequest {
                    object: name.clone(),
                    lookup: lookup.clone(),
                    rows: rows.to_vec(),
                    after: None,
                });
                while let Some(request) = next {
                    next = self.add_page(db, object, request)?;
                }
            }
        }
        Ok(self.instances.iter().map(|request| request.key.lane(&request.object)).collect())
    }

    fn searches(&self) -> Vec<HoldersRequest> {
        let mut searches = Vec::new();
        for ((object, lookup), rows) in &self.lookups {
            for rows in rows.chunks(ROWS_IN_REQUEST) {
                searches.push(HoldersRequest {
                    object: object.clone(),
                    lookup: lookup.clone(),
                    rows: rows.to_vec(),
                    after: None,
                });
            }
        }
        searches
    }

    /// Adds one page of holders, and returns the request for the rest.
    fn add_page(
        &mut self,
        db: &dyn SourceDb,
        object: &Object,
        request: HoldersRequest,
    ) -> Result<Option<HoldersRequest>> {
        let layout = &object.layout;
        let found = layout.joins().find(|(node, join)| join.is_lookup && layout.path(*node) == request.lookup);
        // A lookup that has been removed or redefined concerns nobody.
        let Some((node, join)) = found else { return Ok(None) };
        if request.rows.iter().any(|row| row.len() != join.columns.len()) {
            return Ok(None);
        }
        let mut holders = db.holders(layout)?;
        let (page, rest) = holders.of_lookup(node, request, PAGE)?;
        holders.prepare(join.under, &page)?;
        for above in page {
            self.add_row(&*holders, object, join.under, above)?;
        }
        Ok(rest)
    }
}

fn message(
    tx: &Tx,
    dispatch: &Dispatch,
    service: &str,
    lane: String,
    payload: &impl Serialize,
) -> Result<(Options, Vec<u8>)> {
    let options =
        Options { queue: Some(dispatch.queue_for(tx, service, &lane)?), key: Some(lane), ..Options::default() };
    Ok((options, serde_json::to_vec(payload).map_err(anyhow::Error::from)?))
}

/// A lane for each lookup means that a batch holds one page of it, however many of its rows have changed.
fn search_message(tx: &Tx, dispatch: &Dispatch, service: &str, search: &HoldersRequest) -> Result<(Options, Vec<u8>)> {
    message(tx, dispatch, service, text::bounded_key(&format!("{}/{}", search.object, search.lookup)), search)
}

/// Queues the next page of holders.
pub fn serve(
    tx: &Tx,
    delivery: &Delivery,
    db: &dyn SourceDb,
    object: &Object,
    request: HoldersRequest,
) -> Result<Handled> {
    let mut effects = Effects::default();
    let layout = &object.layout;
    let node = layout.joins().find(|(node, _)| layout.path(*node) == request.lookup).map_or(0, |(node, _)| node);
    let service = services::for_event(tx, &object.source, layout.table_of(node))?;
    let mut affected = Affected::default();
    let rest = match affected.add_page(db, object, request) {
        Ok(rest) => rest,
        Err(error) => return Ok(Handled::NotDone(Unreadable::of_tables(error).verdict(tx, object, delivery)?)),
    };
    let dispatch = Dispatch::new(tx, ServiceKind::Event)?;
    let has_failures = dispatch.has_held_lanes(tx)?;
    for instance in &affected.instances {
        let lane = instance.key.lane(&object.name);
        if has_failures {
            // The change may be the correction of what made an earlier request fail.
            effects.retries.extend(dispatch.head_of(tx, &lane)?);
        }
        effects.messages.push(message(tx, &dispatch, &service, lane, instance)?);
    }
    for search in affected.searches().into_iter().chain(rest) {
        effects.messages.push(search_message(tx, &dispatch, &service, &search)?);
    }
    Ok(Handled::Done(effects))
}
