//! From a changed row to the instances that hold it.
//!
//! A child leads to one row above it, which is found at once. A row that is looked up may be held by any number, so
//! finding those is a message of its own. It queues one page of them and then itself again, at the back. That
//! bounds memory and each transaction, survives a kill, and lets other changes through between the pages.

use std::{
    collections::{BTreeMap, HashSet},
    time::Duration,
};

use super::{
    payloads::{ExtractRequest, HoldersRequest},
    service_batch::Handled,
    source::{Holders, SourceDb},
    values::{Cell, Key},
};
use crate::{
    engine::services::{self, Dispatch},
    intake::Intake,
    model::{Effects, Object, Options, Result, ServiceKind, Source, Verdict},
    store::Tx,
};

/// How many holders one message finds.
const PAGE: usize = 1000;
/// How many changed rows share a message, and with it a pass over a table that has no index.
const ROWS_IN_REQUEST: usize = 500;

/// The work that some changed rows call for, with nothing in it twice.
#[derive(Default)]
pub struct Affected {
    instances: Vec<ExtractRequest>,
    /// The changed rows of each lookup, by object and path.
    lookups: BTreeMap<(String, String), Vec<Vec<Cell>>>,
    /// The object, node and values of each row that has been dealt with.
    seen: HashSet<(String, usize, String)>,
}

impl Affected {
    pub fn add_instance(&mut self, object: &Object, key: Key) {
        if self.seen.insert((object.name.clone(), 0, key.text())) {
            self.instances.push(ExtractRequest { object: object.name.clone(), key, backfill: None });
        }
    }

    /// Adds what holds the rows of `node` whose join columns have these values. For the root, they are its key.
    ///
    /// The way up is taken as it is now. Had a row on it moved or gone, that row would have an event of its own.
    pub fn add_row(&mut self, holders: &Holders, object: &Object, node: usize, values: Vec<Cell>) -> Result<()> {
        let values = Key(values);
        let Some(join) = object.layout.join(node) else {
            self.add_instance(object, values);
            return Ok(());
        };
        let text = values.text();
        if join.under == 0
            && !join.is_lookup
            && join.parent == object.layout.key
            && self.seen.contains(&(object.name.clone(), 0, text.clone()))
        {
            return Ok(());
        }
        if values.0.contains(&Cell::Null) || !self.seen.insert((object.name.clone(), node, text)) {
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

    /// Adds the work to the queue of an event service.
    pub fn enqueue(&self, tx: &Tx, service: &str) -> Result<()> {
        let mut intake = Intake::internal(tx);
        for (options, payload) in self.messages(tx, service, None)? {
            intake.add(&options, payload)?;
        }
        Ok(())
    }

    fn messages(&self, tx: &Tx, service: &str, rest: Option<HoldersRequest>) -> Result<Vec<(Options, Vec<u8>)>> {
        let dispatch = Dispatch::new(tx, ServiceKind::Event)?;
        let mut messages = Vec::new();
        let mut add = |lane: String, payload: serde_json::Result<Vec<u8>>| -> Result<()> {
            let queue = Some(dispatch.queue_for(tx, service, &lane)?);
            messages.push((
                Options { queue, key: Some(lane), ..Options::default() },
                payload.map_err(anyhow::Error::from)?,
            ));
            Ok(())
        };
        for request in &self.instances {
            add(request.key.lane(&request.object), serde_json::to_vec(request))?;
        }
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
        for search in searches.into_iter().chain(rest) {
            // A lane for each lookup means that a batch holds one page of it, however many of its rows have changed.
            let lane = Key::default().lane(&format!("{}/{}", search.object, search.lookup));
            add(lane, serde_json::to_vec(&search))?;
        }
        Ok(messages)
    }
}

/// Queues the next page of holders.
pub fn serve(tx: &Tx, request: HoldersRequest, busy_timeout: Duration) -> Result<Handled> {
    // A lookup that has been deleted concerns nobody.
    let nothing = Ok(Handled::Done(Effects::default()));
    let Some(object) = tx.find::<Object>(&request.object)? else { return nothing };
    let layout = &object.layout;
    let Some((node, join)) = layout.joins().find(|(node, join)| join.is_lookup && layout.path(*node) == request.lookup)
    else {
        return nothing;
    };
    if request.rows.iter().any(|row| row.len() != join.columns.len()) {
        return nothing;
    }
    let source = tx.get::<Source>(&object.source)?;
    let mut affected = Affected::default();
    let search = || -> Result<Option<HoldersRequest>> {
        let db = SourceDb::open(&source, busy_timeout)?.hold_snapshot()?;
        let holders = Holders::new(&db, layout)?;
        let (page, rest) = holders.of_lookup(node, request, PAGE)?;
        for above in page {
            affected.add_row(&holders, &object, join.under, above)?;
        }
        Ok(rest)
    };
    let rest = match search() {
        Ok(rest) => rest,
        Err(error) => return Ok(Handled::NotDone(Verdict::failed(error))),
    };
    let service = services::for_event(tx, &object.source, &join.table)?;
    Ok(Handled::Done(Effects { messages: affected.messages(tx, &service, rest)?, ..Effects::default() }))
}
