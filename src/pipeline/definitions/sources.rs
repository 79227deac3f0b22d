use std::{collections::BTreeSet, path::Path};

use crate::{
    engine::services,
    model::{Capture, Error, Object, Result, Source, nearest, text},
    pipeline::source::{PATIENT, SourceDb},
    store::Tx,
};

pub fn add(tx: &Tx, source: &Source) -> Result<()> {
    super::check_new(tx, source)?;
    save(tx, source).map(drop)
}

/// Returns whether anything changed.
pub fn save(tx: &Tx, source: &Source) -> Result<bool> {
    let real = |path: &str| Path::new(path).canonicalize().ok();
    let Some(file) = real(&source.path).filter(|file| file.is_file()) else {
        return Err(
            Error::usage(format!("there is no file {}", source.path)).hint("name the application's SQLite file")
        );
    };
    if file == tx.path() {
        return Err(
            Error::usage("that is the queue's own file").hint("name the application's, or write to the inbox table")
        );
    }
    let is_twin = |other: &Source| other.name != source.name && real(&other.path).as_ref() == Some(&file);
    if let Some(other) = tx.list::<Source>()?.into_iter().find(is_twin) {
        return Err(Error::conflict(format!("{} is source '{}' already", source.path, other.name))
            .hint("add the objects to that one"));
    }
    SourceDb::open(source, PATIENT)?;
    services::unregister_everywhere(tx, |service| {
        service.registered.retain(|event| event.source != source.name || source.is_active(&event.table));
    })?;
    super::store(tx, source)
}

pub fn delete(tx: &Tx, name: &str) -> Result<()> {
    super::remove::<Source, Object>(tx, name, |object| object.source == name)?;
    services::unregister_everywhere(tx, |service| {
        service.terms.source.retain(|own| own != name);
        service.registered.retain(|event| event.source != name);
    })
}

/// The tables that a source's objects hold, active or not.
pub fn tables(tx: &Tx, name: &str) -> Result<BTreeSet<String>> {
    Ok(objects(tx, name)?.iter().flat_map(|object| object.layout.tables().cloned()).collect())
}

pub fn objects(tx: &Tx, name: &str) -> Result<Vec<Object>> {
    Ok(tx.cached::<Object>()?.iter().filter(|object| object.source == name).cloned().collect())
}

/// An event, in the source's own spelling.
pub fn event(tx: &Tx, source: &str, table: &str) -> Result<Capture> {
    let tables = tx.get::<Source>(source).and_then(|_| tables(tx, source))?;
    let found = tables.iter().find(|known| known.eq_ignore_ascii_case(table)).ok_or_else(|| {
        let hint = nearest(table, &tables)
            .map_or(format!("see `qlane source show {source}`"), |near| format!("did you mean '{near}'?"));
        Error::not_found(format!("no object of source '{source}' holds a table '{}'", text::shorten(table, 140)))
            .hint(hint)
    })?;
    Ok(Capture { source: source.to_owned(), table: found.clone() })
}

/// Returns false if it was so already.
pub fn switch_event(tx: &Tx, event: &Capture, active: bool) -> Result<bool> {
    let mut source = tx.get::<Source>(&event.source)?;
    if source.is_active(&event.table) == active {
        return Ok(false);
    }
    source.inactive.retain(|table| !table.eq_ignore_ascii_case(&event.table));
    source.inactive.extend((!active).then(|| event.table.clone()));
    save(tx, &source)
}
