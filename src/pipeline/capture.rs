//! Works out which triggers a source should have, and compares them with those that it has.

use std::collections::BTreeSet;

use super::source::{
    SourceDb, log,
    triggers::{self, CapturedTable},
};
use crate::model::{Object, Result, Source};

/// What the definitions want of one file.
#[derive(Default, PartialEq)]
pub(super) struct Wanted {
    pub source: Source,
    pub tables: BTreeSet<CapturedTable>,
    pub has_objects: bool,
}

impl Wanted {
    pub fn of(source: Source, objects: &[Object]) -> Self {
        let has_objects = objects.iter().any(|object| object.source == source.name);
        Self { tables: CapturedTable::all(&source, objects).into_iter().collect(), has_objects, source }
    }
}

/// The SQL that takes a source from `old` to `new`. It touches only the tables that differ, because
/// repairing another table's triggers in passing would hide that they have missed changes.
pub(super) fn statements(db: &SourceDb, old: &Wanted, new: &Wanted) -> Result<Vec<String>> {
    let existing: Vec<_> = db.own_triggers()?.into_keys().map(|name| triggers::drop_trigger(&name)).collect();
    if !new.has_objects {
        return Ok(existing.into_iter().chain([log::removal()]).collect());
    }
    let changed = old.tables.symmetric_difference(&new.tables);
    let mut statements: Vec<_> =
        changed.flat_map(CapturedTable::removal).filter(|removal| existing.contains(removal)).collect();
    for captured in new.tables.difference(&old.tables) {
        statements.extend(captured.triggers(db)?.into_iter().map(|(_, sql)| sql));
    }
    if !db.has_table(log::TABLE)? {
        statements.insert(0, log::creation());
    }
    Ok(statements)
}

/// Puts back every trigger that is missing or out of date, and removes those that nothing wants.
pub(super) fn repair(db: &SourceDb, tables: &[CapturedTable]) -> Result<()> {
    let mut statements: Vec<_> = db.own_triggers()?.keys().map(|name| triggers::drop_trigger(name)).collect();
    statements.push(log::creation());
    for captured in tables {
        statements.extend(captured.triggers(db)?.into_iter().map(|(_, sql)| sql));
    }
    db.write(&statements)
}

/// The tables whose triggers are not as they should be.
pub(super) fn broken_tables(db: &SourceDb, tables: &[CapturedTable]) -> Result<BTreeSet<String>> {
    let existing = db.own_triggers()?;
    let mut broken = BTreeSet::new();
    for captured in tables {
        let is_sound = match captured.triggers(db) {
            Err(migrated) if migrated.is_refusal() => false,
            wanted => wanted?.iter().all(|(name, sql)| existing.get(name) == Some(sql)),
        };
        if !is_sound {
            broken.insert(captured.table.clone());
        }
    }
    Ok(broken)
}
