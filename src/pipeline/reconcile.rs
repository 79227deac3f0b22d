//! Changes definitions, and then brings the sources' triggers into line with them.

use std::{
    collections::{BTreeMap, BTreeSet},
    path::PathBuf,
};

use super::{
    capture::{self, Wanted},
    scan::{self, OnProgress},
    source::{BUSY_TIMEOUT_IN_WRITE, SourceDb, retry_while_source_locked},
};
use crate::{
    model::{ErrorKind, Object, Result, Source, SourceState},
    store::{Scope, Store, Tx},
};

/// What is wanted of each file. The key is its real path, since a source can be pointed at another file, or at
/// the same one by another name.
fn wanted(tx: &Tx) -> Result<BTreeMap<PathBuf, Wanted>> {
    let objects = tx.list::<Object>()?;
    let of = |source: Source| {
        let path = PathBuf::from(&source.path);
        (path.canonicalize().unwrap_or(path), Wanted::of(source, &objects))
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
    progress: OnProgress,
    change: impl Fn(&Tx) -> Result<T>,
) -> Result<Defined<T>> {
    let write = |tx: &Tx| {
        let before = wanted(tx)?;
        let known = tx.list::<Object>()?;
        let mut defined = Defined { value: change(tx)?, sql: Vec::new(), warnings: Vec::new() };
        let after = wanted(tx)?;
        let nothing = Wanted::default();
        let mut writes = Vec::new();
        for path in before.keys().chain(after.keys()).collect::<BTreeSet<_>>() {
            let old = before.get(path).unwrap_or(&nothing);
            let new = after.get(path).unwrap_or(&nothing);
            if old.tables == new.tables && old.has_objects == new.has_objects {
                continue;
            }
            match SourceDb::open(if new.has_objects { &new.source } else { &old.source }, BUSY_TIMEOUT_IN_WRITE) {
                Err(gone) if gone.kind == ErrorKind::NotFound && new.tables.is_subset(&old.tables) => {
                    let path = path.display();
                    defined.warnings.push(format!("there is no file {path}, so no triggers were removed from it"));
                }
                Err(error) => return Err(error),
                Ok(db) => writes.push((capture::statements(&db, old, new)?, db)),
            }
        }
        for state in tx.list::<SourceState>()? {
            if !after.values().any(|wanted| wanted.source.name == state.name && wanted.has_objects) {
                tx.remove::<SourceState>(&state.name)?;
            }
        }
        for (sql, db) in writes {
            if commit {
                db.write(&sql)?;
            }
            defined.sql.extend(sql);
        }
        let mut new_objects = tx.list::<Object>()?;
        new_objects.retain(|object| commit && known.iter().all(|old| old.name != object.name));
        Ok((defined, new_objects))
    };
    let (defined, new_objects) = retry_while_source_locked(|| store.write_if(commit, Scope::All, write))?;
    for object in &new_objects {
        scan::baseline(store, object, progress)?;
    }
    Ok(defined)
}
