//! Changes definitions, and then brings the sources' triggers into line with them.

use std::{
    collections::{BTreeMap, BTreeSet},
    path::PathBuf,
};

use super::{
    compare, definitions, hosts,
    scan::{OnProgress, View},
    source::{
        self, BUSY_TIMEOUT_IN_WRITE, SourceDb,
        captured::{self, CapturedTable, Installation, Wanted},
        postgres::SourceServer,
        retry_while_source_locked,
    },
    values::{Cell, Key},
};
use crate::{
    model::{
        CaptureMode, Document, ErrorKind, Object, Result, Source, SourceKind, SourceState, StoreIdentity, UnsettledFile,
    },
    store::{Scope, Store, Tx},
};

/// A server's URL stays as it is.
fn real_path(source: &Source) -> PathBuf {
    let path = PathBuf::from(&source.path);
    path.canonicalize().unwrap_or(path)
}

/// What is wanted of each database. The key is its real path, since a source can be pointed at another file, or at
/// the same one by another name.
fn wanted(tx: &Tx) -> Result<BTreeMap<PathBuf, Wanted>> {
    let objects = tx.list::<Object>()?;
    let of = |source: Source| (real_path(&source), Wanted::of(source, &objects));
    Ok(tx.list::<Source>()?.into_iter().map(of).collect())
}

pub struct Defined<T> {
    pub value: T,
    /// What was run on the sources, or in a dry run would be.
    pub sql: Vec<String>,
    pub warnings: Vec<String>,
}

/// How things stood before a change.
struct Before {
    wanted: BTreeMap<PathBuf, Wanted>,
    objects: Vec<Object>,
    states: Vec<SourceState>,
}

impl Before {
    /// The other store that a source's triggers serve, if they are not this one's to change.
    fn other_store(&self, old: &Wanted, installation: &Installation, this: &StoreIdentity) -> Option<String> {
        let known = self.states.iter().find(|state| old.has_log && state.name == old.source.name);
        match installation {
            Installation::Owned(_) => installation.other_store(this).map(str::to_owned),
            Installation::Unowned if !old.has_log => Some("which has yet to put its name to them".to_owned()),
            Installation::Unowned | Installation::Absent => known?.other_store.clone(),
        }
    }
}

/// An object whose instances are to be hashed. With a view, some of its tables have just been deactivated.
type ToScan = (Object, Option<View>);

/// A source that has run its part of a change, and has yet to commit it.
struct Staged {
    db: Box<dyn SourceDb>,
    /// The note to remove once it has.
    note: Option<UnsettledFile>,
}

/// Runs a change of definitions, and makes the change to the sources that it calls for.
///
/// Every source runs its SQL before anything commits, so a failure changes nothing. The store commits first, with
/// a note of what is left to do, so a worker completes what a kill cuts short.
pub fn define<T>(
    store: &Store,
    commit: bool,
    progress: OnProgress,
    change: impl Fn(&Tx) -> Result<T>,
) -> Result<Defined<T>> {
    let identity = store.identity()?;
    let write = |tx: &Tx| {
        let before = Before { wanted: wanted(tx)?, objects: tx.list()?, states: tx.list()? };
        let mut defined = Defined { value: change(tx)?, sql: Vec::new(), warnings: Vec::new() };
        let mut to_scan = Vec::new();
        for source in tx.list::<Source>()? {
            to_scan.extend(update_state(tx, &before, &source, &mut defined.warnings)?);
        }
        for state in tx.list::<SourceState>()? {
            if definitions::objects_of(tx, &state.name)?.is_empty() {
                tx.remove::<SourceState>(&state.name)?;
            }
        }
        hosts::bind_event_services(tx)?;
        let staged = stage(tx, before, &identity, commit, &mut defined)?;
        Ok((defined, staged, to_scan))
    };
    let (mut defined, staged, to_scan) = retry_while_source_locked(|| store.write_if(commit, Scope::All, write))?;
    if commit && let Err(error) = complete(store, staged, &to_scan, progress) {
        defined.warnings.push(format!("the change is stored, and a worker will complete it: {}", error.message()));
    }
    Ok(defined)
}

/// Files a server under its new URL, if that leads to the same database as the old one. An old one that does not
/// answer is taken to have been replaced by the new.
fn follow_new_urls(before: &mut BTreeMap<PathBuf, Wanted>, after: &BTreeMap<PathBuf, Wanted>) -> Result<()> {
    for (url, new) in after.iter().filter(|(_, new)| new.source.kind() == SourceKind::Server) {
        let has_moved = |old: &&Wanted| old.source.name == new.source.name && old.source.path != new.source.path;
        let Some(old) = before.values().find(has_moved).filter(|old| old.source.kind() == SourceKind::Server) else {
            continue;
        };
        let old_url = real_path(&old.source);
        if SourceServer::open(&new.source, BUSY_TIMEOUT_IN_WRITE)?.is_same_as(&old.source).unwrap_or(true)
            && let Some(old) = before.remove(&old_url)
        {
            before.insert(url.clone(), Wanted { source: new.source.clone(), ..old });
        }
    }
    Ok(())
}

/// Opens a source whose triggers are to change. `None` if they are only to go, and it has gone before them.
fn open_unless_gone(
    source: &Source,
    old: &Wanted,
    new: &Wanted,
    warnings: &mut Vec<String>,
) -> Result<Option<Box<dyn SourceDb>>> {
    let Source { name, path, .. } = source;
    let error = match source::open(source, BUSY_TIMEOUT_IN_WRITE) {
        Ok(db) => return Ok(Some(db)),
        Err(error) if !new.tables.is_subset(&old.tables) => return Err(error),
        Err(error) => error,
    };
    match error.kind {
        ErrorKind::NotFound => {
            let noun = if source.kind() == SourceKind::Server { "database" } else { "file" };
            warnings.push(format!("there is no {noun} {path}, so no triggers were removed from it"));
        }
        ErrorKind::Unreachable if new.source.detached => warnings.push(format!(
            "{}, so its triggers stay; if it comes back, run `qlane source attach {name}`",
            error.message()
        )),
        ErrorKind::Unreachable => {
            return Err(
                error.hint(format!("try again; if it is gone for good, run `qlane source detach {name}` first"))
            );
        }
        _ => return Err(error),
    }
    Ok(None)
}

/// Has each source run the SQL that takes it from `before` to what is wanted now. A dry run only collects the SQL.
fn stage<T>(
    tx: &Tx,
    mut before: Before,
    identity: &StoreIdentity,
    commit: bool,
    defined: &mut Defined<T>,
) -> Result<Vec<Staged>> {
    let after = wanted(tx)?;
    follow_new_urls(&mut before.wanted, &after)?;
    let nothing = Wanted::default();
    let mut staged = Vec::new();
    for path in before.wanted.keys().chain(after.keys()).collect::<BTreeSet<_>>() {
        let old = before.wanted.get(path).unwrap_or(&nothing);
        let new = after.get(path).unwrap_or(&nothing);
        if old.tables == new.tables && old.has_log == new.has_log {
            continue;
        }
        let source = if new.has_log { &new.source } else { &old.source };
        definitions::check_is_here(tx, source)?;
        let Some(db) = open_unless_gone(source, old, new, &mut defined.warnings)? else { continue };
        let installation = db.installation()?;
        if let Some(other) = before.other_store(old, &installation, identity) {
            defined.warnings.push(if new.has_log {
                captured::belongs_to(&source.name, &other).to_string()
            } else {
                format!("the triggers in source '{}' stay, since they serve another store, {other}", source.name)
            });
            if let Some(state) = tx.find::<SourceState>(&source.name)?.filter(|_| new.has_log) {
                tx.save(&SourceState { other_store: Some(other), ..state })?;
            }
            continue;
        }
        if installation == Installation::Unowned && new.has_log {
            // A worker replaces them all, with those that are wanted by then.
            continue;
        }
        let sql = db.changes(old, new, identity)?;
        if commit {
            db.check_may_capture(&Vec::from_iter(new.tables.difference(&old.tables).cloned()))?;
            db.stage(&sql)?;
            let file = UnsettledFile { source: source.clone() };
            // A note that is there already stands for an earlier change too, so only a worker may remove it.
            let is_noted = tx.find::<UnsettledFile>(&file.name())?.is_some();
            tx.save(&file)?;
            staged.push(Staged { db, note: if is_noted { None } else { Some(file) } });
        }
        defined.sql.extend(sql);
    }
    Ok(staged)
}

fn complete(store: &Store, staged: Vec<Staged>, to_scan: &[ToScan], progress: OnProgress) -> Result<()> {
    let mut settled = Vec::new();
    for Staged { db, note } in staged {
        db.commit()?;
        settled.extend(note);
    }
    if !settled.is_empty() {
        store.write(Scope::All, |tx| settled.iter().try_for_each(|file| tx.remove::<UnsettledFile>(&file.name())))?;
    }
    to_scan.iter().try_for_each(|(object, view)| match view {
        Some(view) => compare::request_differing_in(store, object, view, progress),
        None => compare::hash_new_object(store, object, progress),
    })
}

/// Notes the work that a change to a source or its objects calls for, and refuses an object that cannot be read.
fn update_state(tx: &Tx, before: &Before, source: &Source, warnings: &mut Vec<String>) -> Result<Vec<ToScan>> {
    let old = before.wanted.values().map(|wanted| &wanted.source).find(|old| old.name == source.name);
    let objects = definitions::objects_of(tx, &source.name)?;
    let stored = tx.find(&source.name)?.unwrap_or_else(|| SourceState::new(&source.name));
    let mut state = stored.clone();
    let way = |source: &Source| (source.capture, source.detached, source.kind());
    if old.is_some_and(|old| way(old) != way(source)) {
        state =
            SourceState { to_hash: state.to_hash, to_republish: state.to_republish, ..SourceState::new(&source.name) };
        if source.uses_triggers() {
            state.to_compare = objects.iter().map(|object| object.name.clone()).collect();
        }
    }
    let is_scanned = source.capture == CaptureMode::Scan && !source.detached;
    let (mut added, mut to_scan) = (Vec::new(), Vec::new());
    for object in &objects {
        let known = before.objects.iter().find(|known| known.name == object.name);
        let view = View::of_active_tables(source, object)
            .filter(|_| is_scanned && (known != Some(object) || old.is_none_or(|old| old.inactive != source.inactive)));
        if known.is_none() || view.is_some() {
            to_scan.push((object.clone(), view));
        }
        match known {
            None => added.push(object.clone()),
            // A scan sees what has changed by itself.
            Some(known)
                if !source.uses_triggers() || (&known.layout, &known.filter) == (&object.layout, &object.filter) => {}
            Some(_) if source.auto_resync => state.note_missed([object.name.clone()], tx.now),
            Some(_) => drop(state.stale.insert(object.name.clone())),
        }
    }
    if !added.is_empty() {
        definitions::check_is_here(tx, source)?;
        let db = source::open(source, BUSY_TIMEOUT_IN_WRITE)?;
        for object in &added {
            // Looking for any key shows whether the columns can be read.
            db.reader(&object.layout)?.missing(&[Key(vec![Cell::Null; object.layout.key.len()])])?;
            state.to_compare.remove(&object.name);
            state.to_hash.insert(object.name.clone());
            state.reserved_until = tx.now + compare::RESERVATION;
            let marks = db.schema_marks(&Vec::from_iter(object.layout.tables()))?;
            if state.schema.tables.is_empty() {
                state.schema.version = marks.version;
            }
            for (table, mark) in marks.tables {
                state.schema.tables.entry(table).or_insert(mark);
            }
        }
        if source.capture == CaptureMode::Triggers {
            warnings.extend(db.capture_warnings(&CapturedTable::all(source, &added))?);
        }
    }
    for names in [&mut state.stale, &mut state.to_hash, &mut state.to_compare] {
        names.retain(|name| objects.iter().any(|object| object.name == *name));
    }
    if state != stored {
        tx.save(&state)?;
    }
    Ok(to_scan)
}

/// Brings a source into line with the definitions, after a command that was cut short.
pub(super) fn settle(store: &Store, file: &UnsettledFile) -> Result<()> {
    let identity = store.identity()?;
    store.write(Scope::All, |tx| {
        if tx.find::<UnsettledFile>(&file.name())?.is_none() || definitions::check_is_here(tx, &file.source).is_err() {
            return Ok(());
        }
        tx.remove::<UnsettledFile>(&file.name())?;
        let db = match source::open(&file.source, BUSY_TIMEOUT_IN_WRITE) {
            Err(gone) if gone.kind == ErrorKind::NotFound => return Ok(()),
            opened => opened?,
        };
        // The lock comes first, since the command may be alive and about to commit.
        db.stage(&[])?;
        let wanted = wanted(tx)?.remove(&real_path(&file.source)).unwrap_or_default();
        let installation = db.installation()?;
        if installation.other_store(&identity).is_some() || (installation == Installation::Unowned && wanted.has_log) {
            return Ok(());
        }
        let tables = Vec::from_iter(wanted.tables);
        let mut sql = db.stray_removals(&tables)?;
        let mut repairs = Vec::new();
        if wanted.has_log {
            repairs = match db.repairs(&tables, &identity) {
                // A table has been migrated meanwhile, which polling reports.
                Err(refusal) if refusal.is_refusal() => Vec::new(),
                repairs => repairs?,
            };
        } else {
            sql.push(db.log_removal());
        }
        db.commit()?;
        if !repairs.is_empty() {
            let name = &wanted.source.name;
            let mut state = tx.find(name)?.unwrap_or_else(|| SourceState::new(name));
            state.to_compare.extend(definitions::objects_of(tx, name)?.into_iter().map(|object| object.name));
            state.reserved_until = tx.now;
            tx.save(&state)?;
        }
        sql.extend(repairs);
        if sql.is_empty() { Ok(()) } else { db.write(&sql) }
    })
}
