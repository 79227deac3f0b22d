//! One scan of a source: every instance is compared with its hash.

use std::collections::{BTreeMap, BTreeSet};

use super::plan::SourcePlan;
use crate::{
    model::{Object, Result, Source},
    pipeline::{
        compare, definitions,
        instances::lost_columns,
        scan::{self, View},
        source::{SourceDb, retry_while_source_locked},
    },
    store::{Scope, Store},
};

#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    /// Has those that differ extracted.
    Capture,
    /// Only counts them, since no event service is taking them.
    Count,
}

pub struct Scan {
    pub purpose: Purpose,
    source: Source,
    /// Each with the event service of its root.
    objects: Vec<(Object, String)>,
}

#[derive(Default)]
pub struct Findings {
    /// What a count found, by the name of the event service.
    pub differing: BTreeMap<String, i64>,
    pub lost_columns: BTreeSet<(String, String)>,
    /// Some instances can change while nothing is written to the source.
    pub changes_by_itself: bool,
}

impl Scan {
    pub fn new(plan: &SourcePlan, purpose: Purpose) -> Self {
        let objects =
            plan.objects.iter().filter(|object| object.layout.tables().any(|table| plan.source.is_active(table)));
        let objects =
            objects.map(|object| (object.clone(), plan.service_for(&object.layout.root).to_owned())).collect();
        Self { purpose, source: plan.source.clone(), objects }
    }

    /// If an object fails, the others are done before its error is returned.
    pub fn run(&self, store: &Store) -> Result<Findings> {
        let mut findings = Findings::default();
        let mut result = Ok(());
        for (object, service) in &self.objects {
            let scanned = self.scan_object(store, object, service, &mut findings);
            result = result.and(scanned.map_err(|error| error.at(format_args!("object {}", object.name))));
        }
        result.map(|()| findings)
    }

    fn scan_object(&self, store: &Store, object: &Object, service: &str, findings: &mut Findings) -> Result<()> {
        let db = scan::open(store, object)?;
        if self.purpose == Purpose::Capture && self.source.auto_resync && follow_migration(store, &*db, object)? {
            // A change of definitions begins another scan.
            return Ok(());
        }
        findings.lost_columns.extend(lost_columns(&*db, object)?);
        findings.changes_by_itself |= db.changes_by_itself(&object.layout)?;
        match (self.purpose, View::of_active_tables(&self.source, object)) {
            (Purpose::Capture, None) => compare::request_differing(store, object, &|_, _| {}).map(drop),
            (Purpose::Capture, Some(view)) => compare::request_differing_in(store, object, &view, &|_, _| {}),
            (Purpose::Count, view) => {
                let view = view.unwrap_or_else(|| View::whole(object));
                compare::each_differing(store, &*db, object, &view, &|_, _| {}, |keys| {
                    let unrequested = store.read(|tx| scan::count_unrequested(tx, object, &keys))?;
                    *findings.differing.entry(service.to_owned()).or_default() += unrequested;
                    Ok(())
                })
            }
        }
    }
}

/// Stores an object's layout afresh if the schema calls for another. Returns true if it has.
fn follow_migration(store: &Store, db: &dyn SourceDb, object: &Object) -> Result<bool> {
    // One that no longer fits may still be read as it was. If not, the scan says why.
    if !db.layout(object, Some(&object.layout)).is_ok_and(|(layout, _)| layout != object.layout) {
        return Ok(false);
    }
    let refresh = || store.write(Scope::All, |tx| definitions::refresh_layout(tx, &tx.get(&object.name)?));
    match retry_while_source_locked(refresh) {
        Err(refusal) if refusal.is_refusal() => Ok(false),
        refreshed => Ok(refreshed? != *object),
    }
}
