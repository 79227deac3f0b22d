//! Goes over every instance of an object, in short steps that keep neither file locked for long.

use super::{
    capture, definitions, extract,
    payloads::ExtractRequest,
    poller::examine_sources,
    sandbox::Sandbox,
    source::{COMMAND_BUSY_TIMEOUT, Reader, SourceDb, retry_while_source_locked, triggers::CapturedTable},
    values::{Key, Snapshot},
};
use crate::{
    engine::services,
    intake::Spool,
    model::{Action, Document, Instance, Object, Result, Source, SourceState},
    store::{Scope, Store, Tx},
};

pub(super) const STEP: usize = 2000;

/// A progress callback, which is told how many instances are done, and of how many.
pub type OnProgress<'a> = &'a dyn Fn(u64, u64);

pub(super) fn open(store: &Store, object: &Object) -> Result<SourceDb> {
    SourceDb::open(&store.read(|tx| tx.get(&object.source))?, COMMAND_BUSY_TIMEOUT)
}

/// Visits the keys that the source has now, a step at a time.
pub(super) fn each_step(
    store: &Store,
    db: &SourceDb,
    object: &Object,
    progress: OnProgress,
    mut visit: impl FnMut(&[Key]) -> Result<()>,
) -> Result<()> {
    let mut spool = Spool::new(store.address().scratch_dir());
    db.read(|| Reader::new(db, &object.layout)?.each_key(|key| spool.push(spool.len() + 1, key.text().as_bytes())))?;
    let mut keys = Vec::new();
    spool.each(|number, text| {
        keys.extend(Key::parse(&String::from_utf8_lossy(text)));
        if keys.len() == STEP || number == spool.len() {
            visit(&std::mem::take(&mut keys))?;
            store.yield_to_writers();
            progress(number, spool.len());
        }
        Ok(())
    })
}

/// The hash that each instance has now. One that cannot be worked out has an empty one, which equals no other.
fn hashes(db: &SourceDb, object: &Object, keys: &[Key]) -> Result<Vec<Option<Vec<u8>>>> {
    db.read(|| {
        let (mut reader, mut sandbox) = (Reader::new(db, &object.layout)?, Sandbox::default());
        reader.prepare(keys.iter())?;
        let hash = |key| match extract::current(&reader, &mut sandbox, object, key) {
            Err(refusal) if refusal.is_refusal() => Ok(Some(Vec::new())),
            found => Ok(found?.as_ref().map(Snapshot::hash)),
        };
        keys.iter().map(hash).collect()
    })
}

/// Notes how every instance stands when its object is added, so that a resync or a backfill can
/// tell which have changed since. Any that is missed merely counts as changed.
pub(super) fn baseline(store: &Store, object: &Object, progress: OnProgress) -> Result<()> {
    let db = open(store, object)?;
    let owner = Instance::of_object(&object.name);
    each_step(store, &db, object, progress, |keys| {
        let hashes = hashes(&db, object, keys)?;
        store.write(Scope::All, |tx| {
            for (key, hash) in keys.iter().zip(&hashes) {
                tx.add_instance(&Instance { owner: owner.clone(), key: key.text(), version: 0, hash: hash.clone() })?;
            }
            Ok(())
        })
    })
}

/// Queues these instances for extraction, and returns how many they are.
fn request(store: &Store, object: &Object, keys: Vec<&Key>) -> Result<u64> {
    let request = |key: &Key| ExtractRequest::new(&object.name, key.clone());
    let requests: Vec<_> = keys.into_iter().map(request).collect();
    store.write(Scope::All, |tx| {
        extract::enqueue(tx, &services::for_event(tx, &object.source, &object.layout.root)?, &requests)
    })?;
    Ok(requests.len() as u64)
}

/// Repairs a source's triggers, and has every instance extracted that differs from what was last
/// seen of it. Returns how many do.
pub fn resync(store: &Store, name: &str, progress: OnProgress) -> Result<u64> {
    examine_sources(store)?;
    let begin = |tx: &Tx| {
        let source = tx.get::<Source>(name)?;
        // A migration may have changed keys or joins.
        for old in definitions::objects_of(tx, name)? {
            let resolved = definitions::resolve_object(tx, &old, Some(&old));
            let (object, _) = resolved.map_err(|error| error.at(format_args!("object {}", old.name)))?;
            if object != old {
                tx.save(&object)?;
                tx.audit(Action::Set, Object::KIND, &object.name, None)?;
            }
        }
        // Until the scan is complete a fault stands, even if this is interrupted.
        if let Some(old) = tx.find::<SourceState>(name)? {
            tx.save(&SourceState { name: old.name, resyncing: true, fault: old.fault, ..SourceState::default() })?;
        }
        // This makes pollers forget their cursors.
        tx.advance_generation()?;
        Ok((source, definitions::objects_of(tx, name)?))
    };
    let (source, objects) = retry_while_source_locked(|| store.write(Scope::All, begin))?;
    let db = SourceDb::open(&source, COMMAND_BUSY_TIMEOUT)?;
    if !objects.is_empty() {
        capture::repair(&db, &CapturedTable::all(&source, &objects))?;
    }
    let mut count = 0;
    for object in &objects {
        count += request_changed(store, &db, object, progress)?;
        count += request_deleted(store, &db, object)?;
    }
    store.write(Scope::All, |tx| {
        if let Some(state) = tx.find::<SourceState>(name)? {
            tx.save(&SourceState { resyncing: false, ..state })?;
        }
        tx.advance_generation()?;
        tx.audit(Action::Repair, Source::KIND, name, Some(format!("{count} to extract")))
    })?;
    examine_sources(store)?;
    Ok(count)
}

/// Queues the instances that the source has and that differ from their last version. Returns how many.
fn request_changed(store: &Store, db: &SourceDb, object: &Object, progress: OnProgress) -> Result<u64> {
    let owner = Instance::of_object(&object.name);
    let mut count = 0;
    each_step(store, db, object, progress, |keys| {
        let last: Vec<_> =
            store.read(|tx| keys.iter().map(|key| Ok(tx.instance(&owner, &key.text())?.hash)).collect())?;
        let differing = keys.iter().zip(hashes(db, object, keys)?).zip(last).filter(|((_, now), last)| now != last);
        count += request(store, object, differing.map(|((key, _), _)| key).collect())?;
        Ok(())
    })?;
    Ok(count)
}

/// Queues the known instances that the source no longer has. Returns how many.
fn request_deleted(store: &Store, db: &SourceDb, object: &Object) -> Result<u64> {
    let owner = Instance::of_object(&object.name);
    let mut count = 0;
    let mut after = String::new();
    loop {
        let known = store.read(|tx| tx.instances_after(&owner, &after, STEP))?;
        let Some(last) = known.last() else { return Ok(count) };
        after = last.key.clone();
        let keys: Vec<_> = known
            .iter()
            .filter(|instance| instance.hash.is_some())
            .filter_map(|instance| Key::parse(&instance.key))
            .collect();
        let gone = db.read(|| {
            let reader = Reader::new(db, &object.layout)?;
            let mut gone = Vec::new();
            for key in &keys {
                if !reader.exists(key)? {
                    gone.push(key);
                }
            }
            Ok(gone)
        })?;
        count += request(store, object, gone)?;
    }
}
