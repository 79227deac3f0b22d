//! Finds the instances that differ from what was last seen of them, with no help from events.

use std::hash::{DefaultHasher, Hasher};

use super::{
    payloads::ExtractRequest,
    scan::{self, OnProgress, STEP, View},
    source::SourceDb,
    values::Key,
};
use crate::{
    model::{Instance, Object, Profile, Result, SourceState, Span},
    store::{Scope, Store},
};

/// How long a running worker leaves hashing and comparing to the command that called for it.
pub(super) const RESERVATION: Span = Span(30_000);

/// Stands for a set of keys, whatever their order.
#[derive(Default, PartialEq)]
struct KeySum(u64);

impl KeySum {
    fn add(&mut self, key: &str) {
        let mut hasher = DefaultHasher::new();
        hasher.write(key.as_bytes());
        self.0 = self.0.wrapping_add(hasher.finish());
    }
}

/// Changes a source's state, if it has one.
pub(super) fn update_state(store: &Store, source: &str, change: impl Fn(&mut SourceState)) -> Result<()> {
    store.write(Scope::All, |tx| {
        let Some(mut state) = tx.find::<SourceState>(source)? else { return Ok(()) };
        change(&mut state);
        tx.save(&state)
    })
}

/// Hashes an object's instances, unless that has been done.
pub(super) fn hash_new_object(store: &Store, object: &Object, progress: OnProgress) -> Result<()> {
    let state = store.read(|tx| tx.find::<SourceState>(&object.source))?.unwrap_or_default();
    if !state.to_hash.contains(&object.name) {
        return Ok(());
    }
    scan::baseline(store, object, progress)?;
    update_state(store, &object.source, |state| {
        state.to_hash.remove(&object.name);
    })
}

/// Has every instance extracted that differs from its last version. Returns how many do.
pub(super) fn request_differing(store: &Store, object: &Object, progress: OnProgress) -> Result<u64> {
    hash_new_object(store, object, progress)?;
    let mut count = 0;
    each_differing(store, &*scan::open(store, object)?, object, &View::whole(object), progress, |keys| {
        count += keys.len() as u64;
        store.write(Scope::All, |tx| scan::request(tx, object, &keys))
    })?;
    Ok(count)
}

/// Does the same for those that differ in `view` too, and keeps their hashes in that view for the next time.
pub(super) fn request_differing_in(store: &Store, object: &Object, view: &View, progress: OnProgress) -> Result<()> {
    hash_new_object(store, object, progress)?;
    let (db, whole) = (scan::open(store, object)?, View::whole(object));
    each_differing(store, &*db, object, view, progress, |keys| {
        let keys: Vec<_> = keys.into_iter().cloned().collect();
        let (in_view, in_whole) = (view.hashes(&*db, object, &keys)?, whole.hashes(&*db, object, &keys)?);
        store.write(Scope::All, |tx| {
            let mut differing = Vec::new();
            for ((key, hash), whole_hash) in keys.iter().zip(&in_view).zip(&in_whole) {
                tx.save_instance(&Instance { hash: hash.clone(), ..tx.instance(&view.owner, &key.text())? })?;
                if tx.instance(&whole.owner, &key.text())?.hash != *whole_hash {
                    differing.push(key);
                }
            }
            scan::request(tx, object, &differing)
        })
    })
}

/// Has a profile that has changed look at every instance of its object.
pub(super) fn request_refresh(store: &Store, object: &Object, profile: &Profile, progress: OnProgress) -> Result<()> {
    let request =
        |key: &Key| ExtractRequest { refresh: Some(profile.id()), ..ExtractRequest::new(&object.name, key.clone()) };
    scan::each_step(store, &*scan::open(store, object)?, object, progress, |keys| {
        let requests: Vec<_> = keys.iter().map(request).collect();
        store.write(Scope::All, |tx| scan::enqueue(tx, object, &requests))
    })
}

/// Visits the instances that are new, changed or gone, some at a time.
pub(super) fn each_differing(
    store: &Store,
    db: &dyn SourceDb,
    object: &Object,
    view: &View,
    progress: OnProgress,
    mut visit: impl FnMut(Vec<&Key>) -> Result<()>,
) -> Result<()> {
    let mut visit = |keys: Vec<&Key>| if keys.is_empty() { Ok(()) } else { visit(keys) };
    let owner = &view.owner;
    let mut present = KeySum::default();
    scan::each_step(store, db, object, progress, |keys| {
        let mut differing = Vec::new();
        let hashes = view.hashes(db, object, keys)?;
        store.read(|tx| {
            for (key, hash) in keys.iter().zip(hashes) {
                let last = tx.instance(owner, &key.text())?;
                if last.hash.is_some() {
                    present.add(&last.key);
                }
                if last.hash != hash {
                    differing.push(key);
                }
            }
            Ok(())
        })?;
        visit(differing)
    })?;
    // Usually every known instance was met above, and then none needs looking up in the source.
    let mut known = KeySum::default();
    each_known(store, owner, |keys| {
        keys.iter().for_each(|key| known.add(key));
        Ok(())
    })?;
    if known == present {
        return Ok(());
    }
    each_known(store, owner, |keys| {
        let keys: Vec<_> = keys.iter().filter_map(|key| Key::parse(key)).collect();
        visit(scan::missing(db, object, &keys)?)
    })
}

/// Visits the keys of the instances that existed when they were last seen, a step at a time.
fn each_known(store: &Store, owner: &str, mut visit: impl FnMut(Vec<String>) -> Result<()>) -> Result<()> {
    let mut after = String::new();
    loop {
        let known = store.read(|tx| tx.instances_after(owner, &after, STEP))?;
        let Some(last) = known.last() else { return Ok(()) };
        after = last.key.clone();
        visit(known.into_iter().filter(|instance| instance.hash.is_some()).map(|instance| instance.key).collect())?;
    }
}
