//! Goes over every instance of an object, in short steps that keep neither file locked for long.

use super::{
    definitions, extract,
    instances::Instances,
    payloads::ExtractRequest,
    source::{self, COMMAND_BUSY_TIMEOUT, SourceDb},
    values::{self, Key, Snapshot},
};
use crate::{
    engine::{
        operator,
        services::{self, Dispatch},
    },
    intake::Spool,
    model::{ErrorKind, Instance, Object, Result, ServiceKind, Source},
    store::{Scope, Store, Tx},
};

pub(super) const STEP: usize = 2000;

/// A progress callback, which is told how many instances are done, and of how many.
pub type OnProgress<'a> = &'a dyn Fn(u64, u64);

pub(super) fn open(store: &Store, object: &Object) -> Result<Box<dyn SourceDb>> {
    source::open(&store.read(|tx| definitions::source_here(tx, &object.source))?, COMMAND_BUSY_TIMEOUT)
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

/// What is hashed of an object's instances, and where their last hashes are.
pub(super) struct View {
    pub owner: String,
    /// `None` for all of them.
    nodes: Option<Vec<usize>>,
}

impl View {
    pub fn whole(object: &Object) -> Self {
        Self { owner: Instance::of_object(&object.name), nodes: None }
    }

    /// `None` if all of the object's tables are active.
    pub fn of_active_tables(source: &Source, object: &Object) -> Option<Self> {
        let nodes = object.layout.tables().enumerate().filter(|(_, table)| source.is_active(table));
        let nodes: Vec<_> = nodes.map(|(node, _)| node).collect();
        let owner = Instance::of_active_tables(&object.name);
        (nodes.len() < object.layout.tables().count()).then_some(Self { owner, nodes: Some(nodes) })
    }

    fn hash(&self, snapshot: &Snapshot) -> Vec<u8> {
        let Some(nodes) = &self.nodes else { return snapshot.hash() };
        let rows = Vec::from_iter(nodes.iter().map(|node| snapshot.rows.get(*node)));
        values::hash(&serde_json::to_vec(&rows).unwrap_or_default())
    }

    /// The hash that each instance has now. One that cannot be read has an empty one, which equals no other, so that
    /// its extraction fails with the cause.
    pub fn hashes(&self, db: &dyn SourceDb, object: &Object, keys: &[Key]) -> Result<Vec<Option<Vec<u8>>>> {
        db.read(|| {
            let mut instances = Instances::new(db, object, &Vec::from_iter(keys))?;
            let hash = |key| match instances.get(key) {
                Ok(found) => Ok(found.map(|snapshot| self.hash(&snapshot))),
                Err(error) if matches!(error.kind, ErrorKind::SourceLocked | ErrorKind::Unreachable) => Err(error),
                Err(_) => Ok(Some(Vec::new())),
            };
            keys.iter().map(hash).collect()
        })
    }
}

/// Those of `keys` that no root row has.
pub(super) fn missing<'k>(db: &dyn SourceDb, object: &Object, keys: &'k [Key]) -> Result<Vec<&'k Key>> {
    db.read(|| db.reader(&object.layout)?.missing(keys))
}

/// Notes how every instance stands when its object is added, so that a resync or a backfill can
/// tell which have changed since. Any that is missed merely counts as changed.
pub(super) fn baseline(store: &Store, object: &Object, progress: OnProgress) -> Result<()> {
    let db = open(store, object)?;
    let view = View::whole(object);
    each_step(store, &*db, object, progress, |keys| {
        let hashes = view.hashes(&*db, object, keys)?;
        store.write(Scope::All, |tx| {
            // The object may have been deleted meanwhile.
            tx.get::<Object>(&object.name)?;
            for (key, hash) in keys.iter().zip(&hashes) {
                tx.add_instance(&Instance {
                    owner: view.owner.clone(),
                    key: key.text(),
                    version: 0,
                    hash: hash.clone(),
                })?;
            }
            Ok(())
        })
    })
}

/// Queues requests for an object's instances.
pub(super) fn enqueue(tx: &Tx, object: &Object, requests: &[ExtractRequest]) -> Result<()> {
    extract::enqueue(tx, &services::for_event(tx, &object.source, &object.layout.root)?, requests)
}

/// Queues these instances for extraction. Each scan finds an instance again while its service is stopped or its lane
/// is held, so one that has a request waiting behind another gets no more.
pub(super) fn request(tx: &Tx, object: &Object, keys: &[&Key]) -> Result<()> {
    let dispatch = Dispatch::new(tx, ServiceKind::Event)?;
    let (mut requests, mut heads) = (Vec::new(), Vec::new());
    for key in keys {
        match dispatch.lane(tx, &key.lane(&object.name))? {
            Some(lane) if lane.waiting() > 0 => heads.push(lane.head),
            _ => requests.push(ExtractRequest::new(&object.name, (*key).clone())),
        }
    }
    operator::retry_failed(tx, &heads)?;
    enqueue(tx, object, &requests)
}

/// How many of these instances have no request yet.
pub(super) fn count_unrequested(tx: &Tx, object: &Object, keys: &[&Key]) -> Result<i64> {
    let dispatch = Dispatch::new(tx, ServiceKind::Event)?;
    keys.iter().map(|key| Ok(i64::from(dispatch.lane(tx, &key.lane(&object.name))?.is_none()))).sum()
}
