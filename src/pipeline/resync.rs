//! Repairs a source's triggers and publishes what they missed, one object at a time.

use super::{
    capture::examine_capture,
    compare, definitions,
    scan::OnProgress,
    source::{
        self, BUSY_TIMEOUT_IN_WRITE, COMMAND_BUSY_TIMEOUT,
        captured::{self, CapturedTable, Installation},
        retry_while_source_locked,
    },
};
use crate::{
    model::{Action, CaptureMode, Document, Error, ErrorKind, Object, Result, Source, SourceState},
    store::{Scope, Store, Tx},
};

/// Resyncs a source, or `only` one of its objects. Returns how many instances differ from what was last seen.
/// If an object fails, the others are done before its error is returned.
pub fn resync(store: &Store, name: &str, only: Option<&str>, progress: OnProgress) -> Result<u64> {
    examine_capture(store)?;
    if store.read(|tx| tx.find::<SourceState>(name))?.is_some_and(|state| state.is_outdated) {
        reinstall(store, name, |installation| *installation == Installation::Unowned)?;
    }
    let (source, objects, mut faults) =
        retry_while_source_locked(|| store.write(Scope::All, |tx| begin(tx, name, only)))?;
    let mut count = 0;
    for object in &objects {
        let compared = repair(store, &source, object).and_then(|()| catch_up(store, object, progress));
        match compared.and_then(|differing| republish(store, object, progress).map(|()| differing)) {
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
    examine_capture(store)?;
    faults.into_iter().next().map_or(Ok(count), Err)
}

/// Makes a source's triggers serve this store, whichever they serve now. A resync is to follow.
pub fn take_over(store: &Store, name: &str) -> Result<()> {
    examine_capture(store)?;
    reinstall(store, name, |_| true)
}

/// Replaces whatever is installed in a source, unless that is this store's. The store stays locked meanwhile, so that
/// two workers do not both do it. Whoever sees the new owner first calls for a comparison.
fn reinstall(store: &Store, name: &str, may_replace: impl Fn(&Installation) -> bool) -> Result<()> {
    let identity = store.identity()?;
    let replace = |tx: &Tx| {
        let (source, objects) = (definitions::source_here(tx, name)?, definitions::objects_of(tx, name)?);
        if source.capture != CaptureMode::Triggers || objects.is_empty() {
            return Ok(());
        }
        let db = source::open(&source, BUSY_TIMEOUT_IN_WRITE)?;
        let installation = db.installation()?;
        if installation.is_owned_by(&identity) || !may_replace(&installation) {
            return Ok(());
        }
        let mut tables = CapturedTable::all(&source, &objects);
        // One that has been migrated is left to the resync, which works its layout out again.
        tables.retain(|one| !db.repairs(std::slice::from_ref(one), &identity).is_err_and(|error| error.is_refusal()));
        db.check_may_capture(&tables)?;
        tx.advance_generation()?;
        db.write(&db.reinstallation(&tables, &identity)?)
    };
    retry_while_source_locked(|| store.write(Scope::All, replace))?;
    examine_capture(store)
}

/// Returns the source, the objects to resync, and the errors of those that no longer fit its schema.
fn begin(tx: &Tx, name: &str, only: Option<&str>) -> Result<(Source, Vec<Object>, Vec<Error>)> {
    let source = definitions::source_here(tx, name)?;
    if source.detached {
        return Err(
            Error::conflict(format!("source '{name}' is detached")).hint(format!("run `qlane source attach {name}`"))
        );
    }
    let state = tx.find::<SourceState>(name)?;
    if let Some(other) = state.as_ref().and_then(|state| state.other_store.as_ref()) {
        return Err(captured::belongs_to(name, other));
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
        match definitions::refresh_layout(tx, old) {
            Ok(object) => objects.push(object),
            Err(error) if error.kind == ErrorKind::SourceLocked => return Err(error),
            Err(error) => faults.push(error),
        }
    }
    if let Some(mut state) = state {
        // Until the comparison is complete a fault stands, and if this is interrupted a worker completes it.
        state.resyncing = true;
        state.reserved_until = tx.now + compare::RESERVATION;
        for object in &objects {
            state.stale.remove(&object.name);
            state.to_compare.insert(object.name.clone());
        }
        if only.is_none() && !objects.is_empty() {
            if state.restored || state.has_broken_triggers {
                state.forget_progress();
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
    let (db, identity) = (source::open(source, COMMAND_BUSY_TIMEOUT)?, store.identity()?);
    if let Some(other) = db.installation()?.other_store(&identity) {
        return Err(captured::belongs_to(&source.name, other));
    }
    let all = store.read(|tx| definitions::objects_of(tx, &source.name))?;
    let tables = CapturedTable::all(source, std::slice::from_ref(object));
    let mut sql = db.stray_removals(&CapturedTable::all(source, &all))?;
    sql.extend(db.repairs(&tables, &identity)?);
    if sql.is_empty() {
        return Ok(());
    }
    db.check_may_capture(&tables)?;
    db.write(&sql)?;
    // A repair can itself look like a reason to compare. Noticed now, it is covered by the comparison that follows.
    examine_capture(store)
}

/// Does work that reads a whole object, and then calls `note_done`, unless more was missed meanwhile.
fn unless_missed<T>(
    store: &Store,
    object: &Object,
    work: impl FnOnce() -> Result<T>,
    note_done: impl Fn(&mut SourceState),
) -> Result<T> {
    let misses = store.read(|tx| tx.find::<SourceState>(&object.source))?.unwrap_or_default().misses;
    let done = work()?;
    compare::update_state(store, &object.source, |state| {
        if state.misses == misses {
            note_done(state);
        }
    })?;
    Ok(done)
}

/// Makes the comparison that an object is due. Returns how many instances differ.
pub(super) fn catch_up(store: &Store, object: &Object, progress: OnProgress) -> Result<u64> {
    unless_missed(
        store,
        object,
        || compare::request_differing(store, object, progress),
        |state| {
            state.to_compare.remove(&object.name);
            state.resyncing &= !state.to_compare.is_empty();
        },
    )
}

/// Has those of an object's profiles that have changed look at every instance.
pub(super) fn republish(store: &Store, object: &Object, progress: OnProgress) -> Result<()> {
    for profile in store.read(|tx| definitions::profiles_of(tx, &object.name))? {
        let state = store.read(|tx| tx.find::<SourceState>(&object.source))?.unwrap_or_default();
        if state.to_republish.contains(&profile.name) {
            let request = || compare::request_refresh(store, object, &profile, progress);
            unless_missed(store, object, request, |state| state.to_republish.retain(|name| *name != profile.name))?;
        }
    }
    Ok(())
}
