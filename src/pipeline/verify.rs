//! Lists the instances whose changes nothing is going to publish. It writes nowhere.

use super::{
    capture, compare, definitions,
    scan::{self, OnProgress, View},
    values::Key,
};
use crate::{
    engine::services,
    model::{CaptureMode, Instance, Object, Result, Source, choice::choice},
    store::{Store, Tx},
};

choice!(Difference { Changed = "changed", New = "new", Gone = "gone" });

#[derive(Default, serde::Serialize)]
pub struct StaleInstance {
    pub object: String,
    pub key: String,
    pub difference: Difference,
}

pub fn verify(store: &Store, name: &str, progress: OnProgress) -> Result<Vec<StaleInstance>> {
    let source = store.read(|tx| tx.get::<Source>(name))?;
    let mut stale = Vec::new();
    for object in store.read(|tx| definitions::objects_of(tx, name))? {
        let db = scan::open(store, &object)?;
        let (whole, active) = (View::whole(&object), View::of_active_tables(&source, &object));
        let is_scanned = source.capture == CaptureMode::Scan && !source.detached;
        if is_scanned && active.is_none() {
            // The next scan finds whatever differs, provided that it can read the tables.
            whole.hashes(&*db, &object, &[])?;
            continue;
        }
        let mut suspects: Vec<Key> = Vec::new();
        compare::each_differing(store, &*db, &object, &whole, progress, |keys| {
            suspects.extend(keys.into_iter().cloned());
            Ok(())
        })?;
        for keys in suspects.chunks(scan::STEP) {
            // These are read in the order that a change travels, so that one on its way is met somewhere.
            let hashes = whole.hashes(&*db, &object, keys)?;
            let logged = capture::lanes_in_log(store, name)?;
            store.read(|tx| {
                for (key, hash) in keys.iter().zip(hashes) {
                    let lane = key.lane(&object.name);
                    let last = tx.instance(&Instance::of_object(&object.name), &key.text())?;
                    if last.hash == hash || logged.contains(&lane) || is_queued(tx, &object, &lane)? {
                        continue;
                    }
                    let difference = match (last.hash, hash) {
                        (None, _) => Difference::New,
                        (_, None) => Difference::Gone,
                        _ => Difference::Changed,
                    };
                    stale.push(StaleInstance { object: object.name.clone(), key: key.text(), difference });
                }
                Ok(())
            })?;
        }
    }
    Ok(stale)
}

/// Whether an event service has an unfinished message about the instance.
fn is_queued(tx: &Tx, object: &Object, lane: &str) -> Result<bool> {
    for table in object.layout.tables() {
        let service = services::get(tx, &services::for_event(tx, &object.source, table)?)?;
        for queue in services::queues_of(tx, &service)? {
            if tx.lane(queue.id, lane)?.is_some() {
                return Ok(true);
            }
        }
    }
    Ok(false)
}
