//! Looks at whether a source's changes are all being logged, and whether qlane can read them.

use std::{
    collections::BTreeSet,
    hash::{DefaultHasher, Hash, Hasher},
};

use super::{
    catalog::Catalog,
    db::SourceServer,
    installed::Installed,
    log::{self, EventRow, KeyKinds, Progress, Tables},
    reader::ServerReader,
    table::lacks_rights,
    triggers::Trigger,
};
use crate::{
    model::{ErrorKind, Object, Result, SchemaMarks, Source, StoreIdentity},
    pipeline::{
        graph,
        source::{
            Reader,
            captured::{CapturedTable, Event, Installation},
        },
    },
};

pub struct Health {
    pub installation: Installation,
    pub marks: SchemaMarks,
    /// The tables whose triggers are not in order, and the log if it cannot be used.
    pub broken: BTreeSet<String>,
    /// Why some changes cannot be read or heard, although the triggers are in place.
    pub fault: Option<String>,
    /// Each as the object's name and the column's path.
    pub lost_columns: Vec<(String, String)>,
    /// `None` if there is no log that this store can take events from.
    pub log: Option<LogState>,
    /// Scripts for a worker to run, each by itself, that put back what others' work has undone.
    pub upkeep: Vec<Vec<String>>,
    kinds: KeyKinds,
}

pub struct LogState {
    /// Another value means another log, or the same one after a failover or a recovery to a point in time.
    pub history: String,
    pub progress: Progress,
    owner: String,
}

impl Health {
    pub fn of(db: &SourceServer, source: &Source, objects: &[Object], store: &StoreIdentity) -> Result<Self> {
        let names: BTreeSet<_> = objects.iter().flat_map(|object| object.layout.tables()).collect();
        let names = Vec::from_iter(names);
        let (catalog, installed) = (db.catalog(&names)?, db.installed()?);
        let mut health = Self {
            installation: installed.installation(),
            marks: catalog.marks(&names),
            broken: BTreeSet::new(),
            fault: None,
            lost_columns: Vec::new(),
            log: None,
            upkeep: Vec::new(),
            kinds: key_kinds(&catalog, source, objects),
        };
        if health.installation.serves(store) {
            health.examine_log(db, &installed)?;
            health.examine_triggers(&catalog, &installed, &CapturedTable::all(source, objects));
        }
        for object in objects.iter().filter(|object| object.layout.tables().all(|table| !health.broken.contains(table)))
        {
            match ServerReader::new(db, &object.layout, &catalog) {
                Ok(reader) => {
                    let lost = graph::lost_columns(&object.layout, reader.headings());
                    health.lost_columns.extend(lost.into_iter().map(|column| (object.name.clone(), column)));
                }
                Err(error) => drop(health.fault.get_or_insert(error.to_string())),
            }
        }
        // Any number serves that changes with the schema.
        let mut hasher = DefaultHasher::new();
        (Vec::from_iter(health.marks.tables.values().map(|mark| &mark.definition)), &health.broken).hash(&mut hasher);
        health.marks.version = i64::from(hasher.finish() as u32);
        Ok(health)
    }

    fn examine_log(&mut self, db: &SourceServer, installed: &Installed) -> Result<()> {
        match &installed.log {
            Some(log) if log.is_usable() => {
                let Some(progress) = db.log_progress()? else { return Ok(()) };
                self.upkeep.extend(Some(installed.access_changes(db, &[])?).filter(|script| !script.is_empty()));
                let (history, owner) = (format!("{} {}", log.oid, timeline(db)?), installed.comment.clone());
                self.log = Some(LogState { history, progress, owner: owner.unwrap_or_default() });
            }
            // The schema's owner can make the log again.
            Some(log) if log.may_take != Some(true) && !installed.owns_schema => {
                let purpose = format!("take the events of source '{}'", db.name());
                return Err(lacks_rights(&installed.role, &purpose, &log::grants_to_take(&installed.role)));
            }
            _ => drop(self.broken.insert(log::TABLE.to_owned())),
        }
        Ok(())
    }

    fn examine_triggers(&mut self, catalog: &Catalog, installed: &Installed, tables: &[CapturedTable]) {
        for captured in tables {
            let trigger = catalog.table(&captured.table).and_then(|table| Trigger::new(captured, table));
            let Some(trigger) = trigger.ok().filter(|trigger| installed.has(trigger)) else {
                self.broken.insert(captured.table.clone());
                continue;
            };
            // Switching a trigger off and on again leaves it so.
            if installed.is_deaf_to_replicas(&trigger) {
                let script = vec![trigger.firing_for_replicas()];
                if trigger.table.is_owned {
                    self.upkeep.push(script);
                } else if trigger.table.is_replicated {
                    let purpose = format!("make the trigger on '{}' hear its subscription's writes", captured.table);
                    self.fault = Some(lacks_rights(&installed.role, &purpose, &script).to_string());
                }
            }
        }
    }

    /// The first events that follow `after`, with keys of the types that their tables have now.
    pub fn events(
        &self,
        db: &SourceServer,
        tables: &Tables,
        after: i64,
        limit: u32,
    ) -> Result<(Vec<Event>, Vec<EventRow>)> {
        let Some(log) = &self.log else { return Ok(Default::default()) };
        Ok(db.events(&self.kinds, &log.owner, tables, after, limit)?.into_iter().unzip())
    }
}

fn key_kinds(catalog: &Catalog, source: &Source, objects: &[Object]) -> KeyKinds {
    // A table that has been deactivated may still have events.
    let all_active = Source { inactive: Vec::new(), ..source.clone() };
    let mut kinds = KeyKinds::new();
    for CapturedTable { label, table, is_child, columns, .. } in CapturedTable::all(&all_active, objects) {
        if let Ok(columns) = catalog.table(&table).and_then(|table| table.columns_named(&columns)) {
            kinds.insert((label, table, is_child), columns.iter().map(|column| column.kind()).collect());
        }
    }
    kinds
}

/// It rises when a standby takes over. Empty on a server that will not say.
fn timeline(db: &SourceServer) -> Result<String> {
    match db.json("SELECT to_json(left(pg_walfile_name(pg_current_wal_lsn()), 8))") {
        Err(error) if error.kind != ErrorKind::Unreachable => Ok(String::new()),
        timeline => Ok(timeline?.pop().unwrap_or_default()),
    }
}
