//! Checks sources, objects and profiles against the applications' own databases. Nothing here writes to those:
//! [`super::define`] does. They give up on a locked source at once, so run them in [`super::retry_while_source_locked`].

use std::{
    collections::{BTreeSet, HashSet},
    path::Path,
    sync::Arc,
};

use super::{
    graph, hosts,
    publish::no_such_field,
    sandbox::Sandbox,
    source::{self, BUSY_TIMEOUT_IN_WRITE, SourceDb, postgres::SourceServer},
    values::Heading,
};
use crate::{
    model::{Error, Object, Profile, Result, Source, SourceTable, nearest, text},
    store::Tx,
};

/// Refuses a source that cannot be opened, or that is another source under a second name.
pub fn check_source(tx: &Tx, source: &Source) -> Result<()> {
    let mut others = tx.list::<Source>()?;
    others.retain(|other| other.name != source.name && other.is_server() == source.is_server());
    let twin = if source.is_server() { check_server(source, others)? } else { check_file(tx, source, others)? };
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
    let db = source::open(&hosts::source_here(tx, &object.source)?, BUSY_TIMEOUT_IN_WRITE)?;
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
    if let Some(filter) = &object.filter {
        Sandbox::check(&headings, "--filter", filter)?;
    }
    // With the same tables its profiles are as sound as they were, and must not stand in the way of a repair.
    let has_other_fields = |old: &Object| {
        !old.layout.tables().eq(layout.tables()) || old.include != object.include || old.exclude != object.exclude
    };
    if old.is_some_and(has_other_fields) {
        for profile in tx.list::<Profile>()?.iter().filter(|profile| profile.object == object.name) {
            check_fields(profile, &headings).map_err(|error| error.at(format_args!("profile {}", profile.name)))?;
        }
    }
    Ok((Object { layout, ..object.clone() }, warnings))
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

/// Each object that has a join against a declared foreign key, with what is wrong.
/// A source that cannot be read is passed by, since that is reported as its own fault.
pub fn doubtful_joins(tx: &Tx) -> Result<Vec<(String, String)>> {
    let mut found = Vec::new();
    for object in tx.list::<Object>()?.iter().filter(|object| !object.child.is_empty()) {
        let source = tx.get::<Source>(&object.source)?;
        // No object of a server's is stored with such a join, since adding one is refused.
        if source.is_server() || hosts::check_is_here(tx, &source).is_err() {
            continue;
        }
        let Ok(db) = source::open(&source, BUSY_TIMEOUT_IN_WRITE) else { continue };
        for join in object.layout.children.iter().filter(|join| join.is_plain_child()) {
            if let Ok(Some(contradiction)) = graph::contradiction(&*db, &object.layout.root, join) {
                found.push((object.name.clone(), contradiction.warning()));
            }
        }
    }
    Ok(found)
}

pub fn check_profile(tx: &Tx, profile: &Profile) -> Result<()> {
    let object = tx.get::<Object>(&profile.object)?;
    let db = source::open(&hosts::source_here(tx, &object.source)?, BUSY_TIMEOUT_IN_WRITE)?;
    check_fields(profile, db.reader(&object.layout)?.headings())
}

fn check_fields(profile: &Profile, headings: &Arc<[Heading]>) -> Result<()> {
    let offered: Vec<_> = Heading::fields(headings).collect();
    for field in &profile.field {
        match &field.sql {
            Some(sql) => Sandbox::check(headings, &format!("--field {}", field.name), sql)?,
            None if offered.iter().any(|name| name.eq_ignore_ascii_case(&field.name)) => {}
            None => return Err(no_such_field(&field.name, headings)),
        }
    }
    for field in &profile.json_field {
        Sandbox::check(headings, &format!("--json-field {}", field.name), &field.value)?;
    }
    if let Some(filter) = &profile.filter {
        Sandbox::check(headings, "--filter", filter)?;
    }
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
