//! Keeps the triggers in the sources in step with the definitions.

use std::collections::{BTreeMap, BTreeSet};

use super::{
    scan::{self, Scan},
    source::{
        PATIENT, SourceDb, log,
        triggers::{self, Tap},
    },
};
use crate::{
    model::{ErrorKind, Object, Result, Source, SourceState},
    store::{Store, Tx},
};

/// What the definitions want of one file.
#[derive(Default, PartialEq)]
struct Wanted {
    source: Source,
    taps: BTreeSet<Tap>,
    has_objects: bool,
}

/// By path, since a source can be pointed at another file.
fn wanted(tx: &Tx) -> Result<BTreeMap<String, Wanted>> {
    let objects = tx.list::<Object>()?;
    let of = |source: Source| {
        let has_objects = objects.iter().any(|object| object.source == source.name);
        (source.path.clone(), Wanted { taps: Tap::all(&source, &objects).into_iter().collect(), has_objects, source })
    };
    Ok(tx.list::<Source>()?.into_iter().map(of).collect())
}

pub struct Defined<T> {
    pub value: T,
    /// What was run on the sources, or in a dry run would be.
    pub sql: Vec<String>,
    pub warnings: Vec<String>,
}

/// Runs a change of definitions, and then makes the change to the sources that it calls for.
///
/// The sources commit first. A crash between the two leaves triggers that only log, or missing ones
/// that `check` reports.
pub fn define<T>(
    store: &Store,
    commit: bool,
    progress: Scan,
    change: impl FnOnce(&Tx) -> Result<T>,
) -> Result<Defined<T>> {
    let (defined, new_objects) = store.write_if(commit, |tx| {
        let (before, known) = (wanted(tx)?, tx.list::<Object>()?);
        let mut defined = Defined { value: change(tx)?, sql: Vec::new(), warnings: Vec::new() };
        let (after, nothing, mut writes) = (wanted(tx)?, Wanted::default(), Vec::new());
        for path in before.keys().chain(after.keys()).collect::<BTreeSet<_>>() {
            let (old, new) = (before.get(path).unwrap_or(&nothing), after.get(path).unwrap_or(&nothing));
            if (&old.taps, old.has_objects) == (&new.taps, new.has_objects) {
                continue;
            }
            match SourceDb::open(if new.has_objects { &new.source } else { &old.source }, PATIENT) {
                Err(gone) if gone.kind == ErrorKind::NotFound && new.taps.is_subset(&old.taps) => {
                    defined.warnings.push(format!("there is no file {path}, so no triggers were removed from it"));
                }
                opened => writes.push(opened.and_then(|db| Ok((steps(&db, old, new)?, db)))?),
            }
        }
        for state in tx.list::<SourceState>()? {
            if !after.values().any(|wanted| wanted.source.name == state.name && wanted.has_objects) {
                tx.remove::<SourceState>(&state.name)?;
            }
        }
        for (sql, db) in writes {
            commit.then(|| db.write(&sql)).transpose()?;
            defined.sql.extend(sql);
        }
        let mut new_objects = tx.list::<Object>()?;
        new_objects.retain(|object| commit && known.iter().all(|old| old.name != object.name));
        Ok((defined, new_objects))
    })?;
    new_objects.iter().try_for_each(|object| scan::baseline(store, object, progress)).map(|()| defined)
}

/// Touches only the taps that changed. Mending another in passing would hide what it has missed.
fn steps(db: &SourceDb, old: &Wanted, new: &Wanted) -> Result<Vec<String>> {
    let existing: Vec<_> = db.own_triggers()?.into_keys().map(|name| triggers::drop_trigger(&name)).collect();
    if !new.has_objects {
        return Ok(existing.into_iter().chain([log::removal()]).collect());
    }
    let changed = old.taps.symmetric_difference(&new.taps);
    let mut steps: Vec<_> = changed.flat_map(Tap::removal).filter(|removal| existing.contains(removal)).collect();
    for tap in new.taps.difference(&old.taps) {
        steps.extend(tap.triggers(db)?.into_iter().map(|(_, sql)| sql));
    }
    if !db.has_table(log::TABLE)? {
        steps.insert(0, log::creation());
    }
    Ok(steps)
}

/// Puts back every trigger that is missing or out of date, and removes those that nothing wants.
pub(super) fn repair(db: &SourceDb, taps: &[Tap]) -> Result<()> {
    let mut steps: Vec<_> = db.own_triggers()?.keys().map(|name| triggers::drop_trigger(name)).collect();
    steps.push(log::creation());
    for tap in taps {
        steps.extend(tap.triggers(db)?.into_iter().map(|(_, sql)| sql));
    }
    db.write(&steps)
}

/// The tables whose triggers are not as they should be.
pub(super) fn broken_tables(db: &SourceDb, taps: &[Tap]) -> Result<BTreeSet<String>> {
    let (existing, mut broken) = (db.own_triggers()?, BTreeSet::new());
    for tap in taps {
        let is_sound = match tap.triggers(db) {
            Err(migrated) if migrated.is_refusal() => false,
            wanted => wanted?.iter().all(|(name, sql)| existing.get(name) == Some(sql)),
        };
        broken.extend((!is_sound).then(|| tap.table.clone()));
    }
    Ok(broken)
}
