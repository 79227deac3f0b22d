//! Repairs a source's triggers and publishes what they missed, one object at a time.

use super::{
    compare, definitions, hosts,
    poller::examine_sources,
    scan::OnProgress,
    source::{self, COMMAND_BUSY_TIMEOUT, captured::CapturedTable, retry_while_source_locked},
};
use crate::{
    model::{Action, Document, Error, ErrorKind, Object, Result, Source, SourceState, Taken},
    store::{Scope, Store, Tx},
};

/// Resyncs a source, or `only` one of its objects. Returns how many instances differ from what was last seen.
/// If an object fails, the others are done before its error is returned.
pub fn resync(store: &Store, name: &str, only: Option<&str>, progress: OnProgress) -> Result<u64> {
    examine_sources(store)?;
    let (source, objects, mut faults) =
        retry_while_source_locked(|| store.write(Scope::All, |tx| begin(tx, name, only)))?;
    let mut count = 0;
    for object in &objects {
        match repair(store, &source, object).and_then(|()| catch_up(store, object, progress)) {
            Ok(differing) => count += differing,
            Err(error) => faults.push(error.at(format_args!("object {}", object.name))),
        }
    }
    store.write(Scope::All, |tx| {
        if let Some(state) = tx.find::<SourceState>(name)? {
            tx.save(&SourceState { resyncing: false, ..state })?;
        }
        tx.advance_generation()?;
        tx.audit(Action::Repair, Source::KIND, name, Some(format!("{count} to extract")))
    })?;
    examine_sources(store)?;
    faults.into_iter().next().map_or(Ok(count), Err)
}

/// Works out an object's layout again, since a migration may have changed keys or joins.
pub fn refresh_layout(tx: &Tx, old: &Object) -> Result<Object> {
    let (object, _) = definitions::resolve_object(tx, old, Some(old))?;
    if object != *old {
        tx.save(&object)?;
        tx.audit(Action::Set, Object::KIND, &object.name, None)?;
    }
    Ok(object)
}

/// Returns the source, the objects to resync, and the errors of those that no longer fit its schema.
fn begin(tx: &Tx, name: &str, only: Option<&str>) -> Result<(Source, Vec<Object>, Vec<Error>)> {
    let source = hosts::source_here(tx, name)?;
    if source.detached {
        return Err(
            Error::conflict(format!("source '{name}' is detached")).hint(format!("run `qlane source attach {name}`"))
        );
    }
    let mut chosen = definitions::objects_of(tx, name)?;
    if let Some(only) = only {
        if tx.get::<Object>(only)?.source != name {
            return Err(Error::usage(format!("object '{only}' is not of source '{name}'"))
                .hint(format!("see `qlane source show {name}`")));
        }
        chosen.retain(|object| object.name == only);
    }
    let (mut objects, mut faults) = (Vec::new(), Vec::new());
    for old in &chosen {
        match refresh_layout(tx, old) {
            Ok(object) => objects.push(object),
            Err(error) if error.kind == ErrorKind::SourceLocked => return Err(error),
            Err(error) => faults.push(error.at(format_args!("object {}", old.name))),
        }
    }
    if let Some(mut state) = tx.find::<SourceState>(name)? {
        // Until the comparison is complete a fault stands, and if this is interrupted a worker completes it.
        state.resyncing = true;
        state.reserved_until = tx.now + compare::RESERVATION;
        for object in &objects {
            state.stale.remove(&object.name);
            state.to_compare.insert(object.name.clone());
        }
        if only.is_none() && !objects.is_empty() {
            if state.restored || state.has_broken_triggers {
                state = SourceState { high: 0, floor: 0, high_at: None, history: None, taken: Taken::new(), ..state };
            }
            if state.restored {
                // A restore concerns the objects that cannot be resynced just now, too.
                state.to_compare.extend(chosen.iter().map(|object| object.name.clone()));
            }
            state.restored = false;
        }
        tx.save(&state)?;
    }
    // This makes pollers read the state again.
    tx.advance_generation()?;
    Ok((source, objects, faults))
}

fn repair(store: &Store, source: &Source, object: &Object) -> Result<()> {
    if !source.uses_triggers() {
        return Ok(());
    }
    let db = source::open(source, COMMAND_BUSY_TIMEOUT)?;
    let all = store.read(|tx| definitions::objects_of(tx, &source.name))?;
    let tables = CapturedTable::all(source, std::slice::from_ref(object));
    let mut sql = db.stray_removals(&CapturedTable::all(source, &all))?;
    sql.extend(db.repairs(&tables)?);
    if sql.is_empty() {
        return Ok(());
    }
    db.check_may_capture(&tables)?;
    db.write(&sql)?;
    // A repair can itself look like a reason to compare. Noticed now, it is covered by the comparison that follows.
    examine_sources(store)
}

/// Makes the comparison that an object is due. Returns how many instances differ.
pub(super) fn catch_up(store: &Store, object: &Object, progress: OnProgress) -> Result<u64> {
    let misses = store.read(|tx| tx.find::<SourceState>(&object.source))?.unwrap_or_default().misses;
    let count = compare::request_differing(store, object, progress)?;
    compare::update_state(store, &object.source, |state| {
        // What was missed during this comparison needs another.
        if state.misses != misses {
            return;
        }
        state.to_compare.remove(&object.name);
        if state.to_compare.is_empty() {
            state.resyncing = false;
        }
    })?;
    Ok(count)
}
