//! Finds joins that go against a declared foreign key, and so would publish rows that belong to someone else.

use std::collections::{BTreeSet, VecDeque};

use super::relation::Schema;
use crate::model::{Error, Join, Layout, Result};

/// Refuses a layout that has such a join.
pub fn check_joins(schema: &dyn Schema, layout: &Layout) -> Result<()> {
    for join in &layout.children {
        let (above, own) = (layout.table_of(join.under), join.table.as_str());
        let (from, columns) = if join.is_lookup { (above, &join.parent) } else { (own, &join.columns) };
        if schema.relation(from)?.foreign_keys.iter().any(|key| key.has_period && key.columns == *columns) {
            return Err(Error::usage(format!(
                "the key between '{above}' and '{own}' has a PERIOD, whose rows overlap and are not equal"
            ))
            .hint("publish a view that joins them, from a source with --capture scan"));
        }
        if !join.is_lookup {
            check_child(schema, above, join)?;
        }
    }
    Ok(())
}

fn check_child(schema: &dyn Schema, parent: &str, join: &Join) -> Result<()> {
    let child = schema.relation(&join.table)?;
    for (column, referred) in join.columns.iter().zip(&join.parent) {
        let Some(declared) = child.foreign_keys.iter().find(|key| key.columns.contains(column)) else { continue };
        let own = origins(schema, &join.table, column)?;
        if own.len() == 1 || !own.is_disjoint(&origins(schema, parent, referred)?) {
            continue;
        }
        let Join { table, .. } = join;
        let target = &declared.table;
        let problem =
            format!("{table}.{column} refers to '{target}', so joining it to '{parent}' gives the wrong rows");
        let advice = match path(schema, parent, target)? {
            Some(path) => format!("use --include {path}/{table}"),
            None => format!("use --include with a path that leads through {target}/{table}"),
        };
        return Err(Error::usage(problem).hint(advice));
    }
    Ok(())
}

/// A column, and every column that it refers to at any distance.
fn origins(schema: &dyn Schema, table: &str, column: &str) -> Result<BTreeSet<(String, String)>> {
    let mut found = BTreeSet::new();
    let mut waiting = vec![(table.to_owned(), column.to_owned())];
    while let Some((table, column)) = waiting.pop() {
        if !found.insert((table.clone(), column.clone())) {
            continue;
        }
        for key in schema.relation(&table)?.foreign_keys {
            let Some(position) = key.columns.iter().position(|own| *own == column) else { continue };
            if schema.has_relation(&key.table)? {
                let target = schema.relation(&key.table)?;
                if let Some(referred) = target.referred_by(&key)?.get(position) {
                    waiting.push((target.name().to_owned(), referred.clone()));
                }
            }
        }
    }
    Ok(found)
}

/// The shortest path of steps from `root` to `target`: one lookup, or any number of children.
fn path(schema: &dyn Schema, root: &str, target: &str) -> Result<Option<String>> {
    let mut seen = BTreeSet::new();
    let mut waiting = VecDeque::from([(target.to_owned(), target.to_owned())]);
    while let Some((table, path)) = waiting.pop_front() {
        if !seen.insert(table.to_ascii_lowercase()) || !schema.has_relation(&table)? {
            continue;
        }
        for key in schema.relation(&table)?.foreign_keys {
            if key.table.eq_ignore_ascii_case(root) {
                return Ok(Some(path));
            }
            waiting.push_back((key.table.clone(), format!("{}/{path}", key.table)));
        }
    }
    let is_looked_up = schema.relation(root)?.foreign_keys.iter().any(|key| key.table.eq_ignore_ascii_case(target));
    Ok(is_looked_up.then(|| target.to_owned()))
}
