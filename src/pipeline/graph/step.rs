//! Turns one step of an `--include` into a join.

use super::relation::{Relation, Schema};
use crate::model::{Error, Join, Result, text};

/// The step that a `--child` spells. `TABLE:` is the rows that point at the parent by their one foreign key.
pub fn of_child(schema: &dyn Schema, spec: &str) -> Result<String> {
    // A table's own name may contain a colon.
    Ok(if spec.contains(':') && !schema.has_relation(spec)? { spec.to_owned() } else { format!("{spec}:") })
}

/// The join of `[NAME=]TABLE`, `[NAME=]TABLE:COLUMNS` or `[NAME=]TABLE@COLUMNS`.
pub fn include(schema: &dyn Schema, parent: &Relation, step: &str) -> Result<Join> {
    // A table's own name may contain any of the signs.
    let (alias, spec) = match step.split_once('=') {
        Some((alias, spec)) if !schema.has_relation(step.strip_suffix(':').unwrap_or(step))? => (Some(alias), spec),
        _ => (None, step),
    };
    let (table, named, is_lookup) = match spec.rfind([':', '@']) {
        Some(at) if !schema.has_relation(spec)? => (
            schema.relation(&spec[..at])?,
            Some(&spec[at + 1..]).filter(|named| !named.is_empty()),
            spec[at..].starts_with('@'),
        ),
        _ => {
            let table = schema.relation(spec)?;
            let is_lookup = is_looked_up(parent, &table)?;
            (table, None, is_lookup)
        }
    };
    let name = table.name();
    let mut join = Join { table: name.to_owned(), is_lookup, alias: table.short_name.clone(), ..Join::default() };
    if is_lookup {
        (join.parent, join.columns) = reference(parent, &table, named, &format!("{name}@"))?;
    } else {
        (join.columns, join.parent) = reference(&table, parent, named, &format!("{name}:"))?;
    }
    if let Some(alias) = alias.filter(|alias| *alias != name) {
        if alias.is_empty() {
            return Err(Error::usage("a step has no name before its '='").hint("write NAME=TABLE, or TABLE alone"));
        }
        text::check_field("step's name", alias)?;
        join.alias = Some(alias.to_owned());
    }
    Ok(join)
}

/// Which way the one foreign key between two tables points.
fn is_looked_up(parent: &Relation, table: &Relation) -> Result<bool> {
    let name = table.name();
    let lookups = parent.keys_to(table);
    let mut choices: Vec<_> =
        table.keys_to(parent).iter().map(|key| format!("{name}:{}", key.columns.join(","))).collect();
    choices.extend(lookups.iter().map(|key| format!("{name}@{}", key.columns.join(","))));
    let between = format!("between '{}' and '{name}'", parent.name());
    let meaning = "':' gives the rows that point at the parent, and '@' the row that the parent points at";
    match choices.len() {
        1 => Ok(!lookups.is_empty()),
        0 => Err(Error::usage(format!("there is no foreign key {between}"))
            .hint(format!("write {name}:COLUMN or {name}@COLUMN; {meaning}"))),
        _ => Err(Error::usage(format!("there are several ways {between}"))
            .hint(format!("write {}; {meaning}", choices.join(" or ")))),
    }
}

/// The columns of `from` that point at `to`, and those that they point at. In a hint, `prefix` goes before columns.
fn reference(from: &Relation, to: &Relation, named: Option<&str>, prefix: &str) -> Result<(Vec<String>, Vec<String>)> {
    let table = from.name();
    let target = to.name();
    let named = match named {
        None => None,
        // A column's own name may contain a comma.
        Some(named) => Some(from.columns([named]).or_else(|_| from.columns(named.split(',')))?),
    };
    let mut keys = from.keys_to(to);
    if let Some(named) = &named {
        keys.retain(|key| key.columns == *named);
    }
    let (columns, referred) = match (keys.as_slice(), named) {
        ([key], _) | ([key, ..], Some(_)) => (key.columns.clone(), to.referred_by(key)?),
        ([], Some(columns)) => (columns, to.key.clone()),
        ([], None) => {
            return Err(Error::usage(format!("table '{table}' has no foreign key to '{target}'"))
                .hint(format!("name the column that holds the key of '{target}': {prefix}COLUMN; for a table further away, use --include")));
        }
        (several, None) => {
            let choices: Vec<_> = several.iter().map(|key| format!("{prefix}{}", key.columns.join(","))).collect();
            return Err(Error::usage(format!("table '{table}' has several foreign keys to '{target}'"))
                .hint(format!("write {}", choices.join(" or "))));
        }
    };
    if referred.is_empty() {
        return Err(Error::usage(format!("table '{target}' has no primary key for '{table}' to point at"))
            .hint("give it one, or declare a foreign key to one of its unique columns"));
    }
    if referred.len() != columns.len() {
        return Err(Error::usage(format!(
            "the key of '{target}' is ({}), but '{table}' joins by ({})",
            referred.join(", "),
            columns.join(", ")
        ))
        .hint(format!("name a column for each part, in order: {prefix}COLUMN,COLUMN")));
    }
    Ok((columns, referred))
}
