//! Looks at whether a source's changes are all being logged, and whether qlane can read them.

use std::{
    collections::BTreeSet,
    hash::{DefaultHasher, Hash, Hasher},
};

use super::{
    catalog::Catalog,
    db::SourceServer,
    log::{self, KeyKinds, Tables},
    reader::ServerReader,
    table::lacks_rights,
};
use crate::{
    model::{ErrorKind, Object, Result, SchemaMarks, Source},
    pipeline::source::captured::{CapturedTable, LogEntry},
};

pub struct Health {
    pub marks: SchemaMarks,
    /// The tables whose triggers are not in order, and the log if it is missing.
    pub broken: BTreeSet<String>,
    /// Why some object cannot be read, although its triggers are in order.
    pub unreadable: Option<String>,
    /// `None` if there is no log.
    pub log: Option<LogState>,
    kinds: KeyKinds,
}

pub struct LogState {
    /// Another value means another log, or the same one after a failover or a recovery to a point in time.
    pub history: String,
    /// The highest number that it has given out.
    pub last: i64,
}

impl Health {
    pub fn of(db: &SourceServer, source: &Source, objects: &[Object]) -> Result<Self> {
        let names: BTreeSet<_> = objects.iter().flat_map(|object| object.layout.tables()).collect();
        let names = Vec::from_iter(names);
        let (catalog, installed) = (db.catalog(&names)?, db.installed()?);
        let unsound =
            CapturedTable::all(source, objects).into_iter().filter(|captured| !installed.is_sound(&catalog, captured));
        let mut broken: BTreeSet<_> = unsound.map(|captured| captured.table).collect();
        let log = match &installed.log {
            Some(log) if log.may_take == Some(true) => {
                Some(LogState { history: format!("{} {}", log.oid, timeline(db)?), last: db.last_event_number()? })
            }
            Some(_) => {
                let purpose = format!("take the events of source '{}'", db.name());
                return Err(lacks_rights(&installed.role, &purpose, &log::grants_to_take(&installed.role)));
            }
            None => {
                broken.insert(log::TABLE.to_owned());
                None
            }
        };
        let mut intact = objects.iter().filter(|object| object.layout.tables().all(|table| !broken.contains(table)));
        let unreadable = intact
            .find_map(|object| ServerReader::new(db, &object.layout, &catalog).err())
            .map(|error| error.to_string());

        let mut marks = catalog.marks(&names);
        // Any number serves that changes with the schema.
        let mut hasher = DefaultHasher::new();
        (Vec::from_iter(marks.tables.values().map(|mark| &mark.definition)), &broken).hash(&mut hasher);
        marks.version = i64::from(hasher.finish() as u32);
        Ok(Self { marks, broken, unreadable, log, kinds: key_kinds(&catalog, source, objects) })
    }

    /// The first events that follow `after`, with keys of the types that their tables have now.
    pub fn events(&self, db: &SourceServer, tables: &Tables, after: i64, limit: u32) -> Result<Vec<LogEntry>> {
        if self.log.is_none() { Ok(Vec::new()) } else { db.events(&self.kinds, tables, after, limit) }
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
