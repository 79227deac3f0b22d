//! Goes over every instance of an object, in short steps that keep neither file locked for long.

use super::{
    extract, hosts,
    payloads::ExtractRequest,
    sandbox::Sandbox,
    source::{self, COMMAND_BUSY_TIMEOUT, SourceDb},
    values::{Key, Snapshot},
};
use crate::{
    engine::services,
    intake::Spool,
    model::{Instance, Object, Result},
    store::{Scope, Store},
};

pub(super) const STEP: usize = 2000;

/// A progress callback, which is told how many instances are done, and of how many.
pub type OnProgress<'a> = &'a dyn Fn(u64, u64);

pub(super) fn open(store: &Store, object: &Object) -> Result<Box<dyn SourceDb>> {
    source::open(&store.read(|tx| hosts::source_here(tx, &object.source))?, COMMAND_BUSY_TIMEOUT)
}

/// Visits the keys that the source has now, a step at a time.
pub(super) fn each_step(
    store: &Store,
    db: &dyn SourceDb,
    object: &Object,
    progress: OnProgress,
    mut visit: impl FnMut(&[Key]) -> Result<()>,
) -> Result<()> {
    let mut spool = Spool::new(store.address().scratch_dir());
    db.read(|| db.reader(&object.layout)?.each_key(&mut |key| spool.push(spool.len() + 1, key.text().as_bytes())))?;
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
pub(super) fn hashes(db: &dyn SourceDb, object: &Object, keys: &[Key]) -> Result<Vec<Option<Vec<u8>>>> {
    db.read(|| {
        let (mut reader, mut sandbox) = (db.reader(&object.layout)?, Sandbox::default());
        reader.prepare(&Vec::from_iter(keys))?;
        let hash = |key| match extract::current(&mut *reader, &mut sandbox, object, key) {
            Err(refusal) if refusal.is_refusal() => Ok(Some(Vec::new())),
            found => Ok(found?.as_ref().map(Snapshot::hash)),
        };
        keys.iter().map(hash).collect()
    })
}

/// Those of `keys` that no root row has.
pub(super) fn missing<'k>(db: &dyn SourceDb, object: &Object, keys: &'k [Key]) -> Result<Vec<&'k Key>> {
    db.read(|| db.reader(&object.layout)?.missing(keys))
}

/// Notes how every instance stands when its object is added, so that a resync or a backfill can
/// tell which have changed since. Any that is missed merely counts as changed.
pub(super) fn baseline(store: &Store, object: &Object, progress: OnProgress) -> Result<()> {
    let db = open(store, object)?;
    let owner = Instance::of_object(&object.name);
    each_step(store, &*db, object, progress, |keys| {
        let hashes = hashes(&*db, object, keys)?;
        store.write(Scope::All, |tx| {
            // The object may have been deleted meanwhile.
            tx.get::<Object>(&object.name)?;
            for (key, hash) in keys.iter().zip(&hashes) {
                tx.add_instance(&Instance { owner: owner.clone(), key: key.text(), version: 0, hash: hash.clone() })?;
            }
            Ok(())
        })
    })
}

/// Queues these instances for extraction, and returns how many they are.
pub(super) fn request(store: &Store, object: &Object, keys: Vec<&Key>) -> Result<u64> {
    let request = |key: &Key| ExtractRequest::new(&object.name, key.clone());
    let requests: Vec<_> = keys.into_iter().map(request).collect();
    store.write(Scope::All, |tx| {
        extract::enqueue(tx, &services::for_event(tx, &object.source, &object.layout.root)?, &requests)
    })?;
    Ok(requests.len() as u64)
}
