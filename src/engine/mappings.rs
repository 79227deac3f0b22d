//! Adds, changes and deletes mappings.

use std::collections::{BTreeSet, HashMap};

use crate::{
    intake::queues,
    model::{Action, Counter, Document, Error, ErrorKind, Event, Mapping, Result},
    store::Tx,
};

/// In order of precedence.
pub fn all(tx: &Tx) -> Result<Vec<Mapping>> {
    let mut mappings = tx.list::<Mapping>()?;
    mappings.sort_by_cached_key(Mapping::precedence);
    Ok(mappings)
}

pub fn get(tx: &Tx, id: i64) -> Result<Mapping> {
    Ok(get_all(tx, &[id])?.remove(0))
}

/// In id order, each once.
pub fn get_all(tx: &Tx, ids: &[i64]) -> Result<Vec<Mapping>> {
    let mut all: HashMap<_, _> = tx.list::<Mapping>()?.into_iter().map(|mapping| (mapping.id, mapping)).collect();
    let missing = |id: &i64| Error::unknown("mapping", &id.to_string(), [""; 0]);
    BTreeSet::from_iter(ids).into_iter().map(|id| all.remove(id).ok_or_else(|| missing(id))).collect()
}

/// Gives the mapping its id.
pub fn add(tx: &Tx, mapping: Mapping) -> Result<Mapping> {
    let id = tx.find::<Counter>(Mapping::KIND)?.map_or(0, |counter| counter.last) + 1;
    tx.save(&Counter { of: Mapping::KIND.to_owned(), last: id })?;
    store(tx, Action::Add, Mapping { id, ..mapping })
}

pub fn replace(tx: &Tx, old: &Mapping, new: Mapping) -> Result<Mapping> {
    tx.remove::<Mapping>(&old.name())?;
    store(tx, Action::Set, Mapping { id: old.id, ..new })
}

fn store(tx: &Tx, action: Action, mapping: Mapping) -> Result<Mapping> {
    mapping.check()?;
    if queues::is_internal(&*queues::ensure(tx, &mapping.queue)?) {
        return Err(Error::usage(format!("queue '{}' is reserved for qlane's own messages", mapping.queue)));
    }
    if let Some(Mapping { id, queue, .. }) = tx.find(&mapping.name())? {
        return Err(Error::new(
            ErrorKind::Exists,
            format!("two mappings may not have the same fields, and mapping {id} sends these to '{queue}'"),
        )
        .hint(format!("change it with `qlane mapping set {id}`")));
    }
    tx.save(&mapping)?;
    record(tx, action, &mapping).map(|()| mapping)
}

pub fn delete(tx: &Tx, mapping: &Mapping) -> Result<()> {
    tx.remove::<Mapping>(&mapping.name())?;
    record(tx, Action::Delete, mapping)
}

fn record(tx: &Tx, action: Action, mapping: &Mapping) -> Result<()> {
    let event = tx.event(action, Mapping::KIND, &mapping.id.to_string());
    tx.add_to_trail(&Event { queue: Some(mapping.queue.clone()), detail: Some(mapping.describe()), ..event })
}
