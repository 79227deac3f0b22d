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
    pub has_log: bool,
}

impl Wanted {
    pub fn of(source: Source, objects: &[Object]) -> Self {
        if !source.uses_triggers() {
            return Self { source, ..Self::default() };
        }
        let has_log = objects.iter().any(|object| object.source == source.name);
        Self { tables: CapturedTable::all(&source, objects).into_iter().collect(), has_log, source }
    }
}

/// The SQL that takes a source from `old` to `new`. It touches only the tables that differ, because
/// repairing another table's triggers in passing would hide that they have missed changes.
pub(super) fn statements(db: &SourceDb, old: &Wanted, new: &Wanted) -> Result<Vec<String>> {
    let existing: Vec<_> = db.own_triggers()?.into_keys().map(|name| triggers::drop_trigger(&name)).collect();
    if !new.has_log {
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

/// The SQL that puts back those triggers of `tables` that are missing or out of date, and the log if it is missing.
/// There is none if all is well.
pub(super) fn repairs(db: &SourceDb, tables: &[CapturedTable]) -> Result<Vec<String>> {
    let existing = db.own_triggers()?;
    let mut statements = Vec::new();
    if !db.has_table(log::TABLE)? {
        statements.push(log::creation());
    }
    for captured in tables {
        let wanted = captured.triggers(db)?;
        let removals: Vec<_> = captured.removal().collect();
        let present = existing.keys().filter(|name| removals.contains(&triggers::drop_trigger(name))).count();
        if present != wanted.len() || wanted.iter().any(|(name, sql)| existing.get(name) != Some(sql)) {
            statements.extend(removals);
            statements.extend(wanted.into_iter().map(|(_, sql)| sql));
        }
    }
    Ok(statements)
}

/// The SQL that removes qlane's triggers, except those of `tables`.
pub(super) fn stray_removals(db: &SourceDb, tables: &[CapturedTable]) -> Result<Vec<String>> {
    let kept: BTreeSet<_> = tables.iter().flat_map(CapturedTable::removal).collect();
    let removals = db.own_triggers()?.into_keys().map(|name| triggers::drop_trigger(&name));
    Ok(removals.filter(|removal| !kept.contains(removal)).collect())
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
