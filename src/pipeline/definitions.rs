//! Checks sources, objects and profiles against the applications' own databases. Nothing here writes to those:
//! [`super::define`] does. They give up on a locked source at once, so run them in [`super::retry_while_source_locked`].

use std::{
    collections::{BTreeSet, HashSet},
    path::Path,
    sync::Arc,
};

use super::{
    expression::Expression,
    instances,
    source::{self, BUSY_TIMEOUT_IN_WRITE, SourceDb, postgres::SourceServer},
    values::Heading,
};
use crate::{
    intake::hosts,
    model::{
        Action, Document, Error, Layout, Object, Profile, Result, Source, SourceKind, SourceState, SourceTable,
        Subscriber, nearest, text,
    },
    store::Tx,
};

/// Refuses a source whose file is on another host. One with the same path here would be another file.
pub fn check_is_here(tx: &Tx, source: &Source) -> Result<()> {
    let Some(host) = hosts::elsewhere(tx, source.host.as_ref()) else { return Ok(()) };
    let name = &source.name;
    Err(Error::conflict(format!("source '{name}' is on {host}"))
        .hint(format!("run this there; if the file has moved here, run `qlane source set {name} --host NAME`")))
}

/// A source whose file is about to be opened.
pub fn source_here(tx: &Tx, name: &str) -> Result<Source> {
    let source = tx.get::<Source>(name)?;
    check_is_here(tx, &source)?;
    Ok(source)
}

/// Refuses a source that cannot be opened, or that is another source under a second name.
pub fn check_source(tx: &Tx, source: &Source) -> Result<()> {
    let mut others = tx.list::<Source>()?;
    others.retain(|other| other.name != source.name && other.kind() == source.kind());
    let twin = match source.kind() {
        SourceKind::File => check_file(tx, source, others)?,
        SourceKind::Server => check_server(source, others)?,
    };
    let Some(twin) = twin else { return Ok(()) };
    Err(Error::conflict(format!("{} is source '{}' already", source.path, twin.name))
        .hint("add the objects to that one"))
}

/// Returns the one of `others` that is the same database.
fn check_server(source: &Source, others: Vec<Source>) -> Result<Option<Source>> {
    let db = SourceServer::open(source, BUSY_TIMEOUT_IN_WRITE)?;
    Ok(others.into_iter().find(|other| other.path == source.path || db.is_same_as(other).unwrap_or(false)))
}

/// Returns the one of `others` that is the same file.
fn check_file(tx: &Tx, source: &Source, others: Vec<Source>) -> Result<Option<Source>> {
    if source.password_file.is_some() {
        return Err(Error::usage("a SQLite file has no password").hint("give --password-file '', or leave it out"));
    }
    let real = |path: &str| Path::new(path).canonicalize().ok();
    let Some(file) = real(&source.path).filter(|file| file.is_file()) else {
        return Err(Error::usage(format!("there is no file {}", source.path))
            .hint("name the application's SQLite file, or its postgres:// URL"));
    };
    if rustix::fs::stat(&file).is_ok_and(|file| tx.address().owns(&file)) {
        return Err(
            Error::usage("that is the queue's own file").hint("name the application's, or write to the inbox table")
        );
    }
    source::open(source, BUSY_TIMEOUT_IN_WRITE)?;
    Ok(others.into_iter().find(|other| real(&other.path).as_ref() == Some(&file)))
}

/// The object with its layout worked out afresh from its source, and warnings about that.
pub fn resolve_object(tx: &Tx, object: &Object, old: Option<&Object>) -> Result<(Object, Vec<String>)> {
    let db = source::open(&source_here(tx, &object.source)?, BUSY_TIMEOUT_IN_WRITE)?;
    if let Some(old) = old {
        check_is_same_root(&*db, object, old)?;
    }
    let (layout, warnings) = db.layout(object, old.map(|old| &old.layout))?;
    if old.is_some_and(|old| old.key != object.key && old.layout.key != layout.key) {
        return Err(Error::conflict(format!("the key of object '{}' cannot change", object.name))
            .hint("add an object with another name"));
    }
    let headings = Arc::clone(db.reader(&layout)?.headings());
    if old.is_none() && !object.key.is_empty() && db.has_duplicate_keys(&layout)? {
        return Err(Error::usage(format!(
            "several rows of '{}' have the same ({})",
            layout.root,
            layout.key.join(", ")
        ))
        .hint("give --key columns that tell every row apart"));
    }
    if let Some(filter) = Expression::filter_of(object) {
        instances::evaluator(&*db, &layout).check(&headings, &filter)?;
    }
    let columns = layout.published_columns();
    // With the same fields its profiles are as sound as they were, and must not stand in the way of a repair.
    let has_other_fields = |old: &Object| {
        let has_fewer_columns = old.columns.iter().any(|column| !columns.contains(column));
        !old.layout.tables().eq(layout.tables()) || old.include != object.include || has_fewer_columns
    };
    if old.is_some_and(has_other_fields) {
        for profile in profiles_of(tx, &object.name)? {
            check_fields(&*db, &layout, &profile)
                .map_err(|error| error.at(format_args!("profile {}", profile.name)))?;
        }
    }
    Ok((Object { layout, columns, ..object.clone() }, warnings))
}

/// Works out an object's layout again, since a migration may have changed keys or joins.
pub fn refresh_layout(tx: &Tx, old: &Object) -> Result<Object> {
    let (object, _) =
        resolve_object(tx, old, Some(old)).map_err(|error| error.at(format_args!("object {}", old.name)))?;
    if object != *old {
        tx.save(&object)?;
        tx.audit(Action::Set, Object::KIND, &object.name, None)?;
    }
    Ok(object)
}

/// An object's layout with the columns that its tables have now, or as it is stored if they cannot be read.
pub fn current_layout(tx: &Tx, object: &Object) -> Layout {
    let db = source_here(tx, &object.source).and_then(|source| source::open(&source, BUSY_TIMEOUT_IN_WRITE));
    db.and_then(|db| db.layout(object, Some(&object.layout)))
        .map_or_else(|_| object.layout.clone(), |(layout, _)| layout)
}

/// An object may follow its table to a new name, but may not move to another table.
fn check_is_same_root(db: &dyn SourceDb, object: &Object, old: &Object) -> Result<()> {
    let is_same = old.layout.root.eq_ignore_ascii_case(&object.table)
        || (db.has_relation(&object.table)? && db.relation(&object.table)?.name() == old.layout.root);
    let has_moved = !is_same && db.has_relation(&old.layout.root)?;
    if old.source != object.source || has_moved {
        return Err(Error::conflict(format!("the source and table of object '{}' cannot change", object.name))
            .hint("add an object with another name; --table only follows a table that was renamed"));
    }
    Ok(())
}

/// The stored expressions that would now be refused, each with the definition that has it.
/// A source that cannot be read is passed by, since that is reported as its own fault.
pub fn broken_expressions(tx: &Tx) -> Result<Vec<(String, Error)>> {
    let mut broken = Vec::new();
    for object in tx.list::<Object>()? {
        let profiles = profiles_of(tx, &object.name)?;
        if object.filter.is_none() && !profiles.iter().any(Profile::has_expressions) {
            continue;
        }
        let db = source_here(tx, &object.source).and_then(|source| source::open(&source, BUSY_TIMEOUT_IN_WRITE));
        let Ok(db) = db else { continue };
        let Ok(headings) = db.reader(&object.layout).map(|reader| Arc::clone(reader.headings())) else { continue };
        let mut all = Vec::from_iter(Expression::filter_of(&object).map(|filter| (Object::KIND, &object.name, filter)));
        for profile in &profiles {
            all.extend(
                Expression::all_of(profile, &headings).into_iter().map(|one| (Profile::KIND, &profile.name, one)),
            );
        }
        let evaluator = instances::evaluator(&*db, &object.layout);
        for (noun, name, expression) in all {
            let refusal = evaluator.check(&headings, &expression).err().filter(Error::is_refusal);
            broken.extend(refusal.map(|refusal| (format!("{noun} {name}"), refusal)));
        }
    }
    Ok(broken)
}

pub fn check_profile(tx: &Tx, profile: &Profile) -> Result<()> {
    let object = tx.get::<Object>(&profile.object)?;
    let db = source::open(&source_here(tx, &object.source)?, BUSY_TIMEOUT_IN_WRITE)?;
    check_fields(&*db, &object.layout, profile)
}

/// Has a profile that has just changed look at every instance again, if anybody would hear of it.
pub fn note_changed_profile(tx: &Tx, profile: &Profile) -> Result<()> {
    let Some(mut state) = tx.find::<SourceState>(&tx.get::<Object>(&profile.object)?.source)? else { return Ok(()) };
    if !tx.list::<Subscriber>()?.iter().any(|subscriber| subscriber.gets(profile)) {
        return Ok(());
    }
    state.to_republish.insert(profile.name.clone());
    state.note_missed([], tx.now);
    tx.save(&state)
}

fn no_such_field(name: &str, headings: &[Heading]) -> Error {
    let hint = nearest(name, Heading::fields(headings))
        .map_or("name a published column or a child table, or write NAME=SQL".to_owned(), |near| {
            format!("did you mean '{near}'?")
        });
    Error::usage(format!("the object has no column or child '{}'", text::shorten(name, 140))).hint(hint)
}

fn check_fields(db: &dyn SourceDb, layout: &Layout, profile: &Profile) -> Result<()> {
    let headings = Arc::clone(db.reader(layout)?.headings());
    let offered: Vec<_> = Heading::fields(&headings).collect();
    for field in profile.field.iter().filter(|field| field.sql.is_none()) {
        if !offered.iter().any(|name| name.eq_ignore_ascii_case(&field.name)) {
            return Err(no_such_field(&field.name, &headings));
        }
    }
    let evaluator = instances::evaluator(db, layout);
    Expression::all_of(profile, &headings).iter().try_for_each(|expression| evaluator.check(&headings, expression))?;
    let chosen = if profile.field.is_empty() {
        offered
    } else {
        profile.field.iter().map(|field| field.name.as_str()).collect()
    };
    let mut seen = HashSet::new();
    let added = profile.json_field.iter().chain(&profile.fixed).map(|field| field.name.as_str());
    for name in chosen.into_iter().chain(added) {
        text::check_field("field's name", name)?;
        if !seen.insert(name.to_ascii_lowercase()) {
            return Err(Error::usage(format!("the profile would have two fields named '{name}'")).hint("rename one"));
        }
    }
    Ok(())
}

pub fn profiles_of(tx: &Tx, object: &str) -> Result<Vec<Profile>> {
    Ok(tx.list::<Profile>()?.into_iter().filter(|profile| profile.object == object).collect())
}

pub fn objects_of(tx: &Tx, source: &str) -> Result<Vec<Object>> {
    Ok(tx.cached::<Object>()?.iter().filter(|object| object.source == source).cloned().collect())
}

/// The tables that a source's objects hold, whether or not they are being captured.
pub fn tables_of(tx: &Tx, source: &str) -> Result<BTreeSet<String>> {
    Ok(objects_of(tx, source)?.iter().flat_map(|object| object.layout.tables().cloned()).collect())
}

/// One of those tables, in the source's own spelling.
pub fn table_named(tx: &Tx, source: &str, table: &str) -> Result<SourceTable> {
    tx.get::<Source>(source)?;
    let tables = tables_of(tx, source)?;
    let Some(found) = tables.iter().find(|known| known.eq_ignore_ascii_case(table)) else {
        let hint = match nearest(table, &tables) {
            Some(near) => format!("did you mean '{near}'?"),
            None => format!("see `qlane source show {source}`"),
        };
        let problem = format!("no object of source '{source}' holds a table '{}'", text::shorten(table, 140));
        return Err(Error::not_found(problem).hint(hint));
    };
    Ok(SourceTable { source: source.to_owned(), table: found.clone() })
}
