//! An object's layout, checked for what SQLite can read, capture and find quickly.

use super::{db::SourceFile, log::KEY_COLUMNS, matching::Matcher, schema::Table};
use crate::{
    model::{Error, ErrorKind, Layout, Object, Result},
    pipeline::{
        graph,
        source::sql::{ident, joined, quoted},
    },
};

pub fn resolve(db: &SourceFile, object: &Object, old: Option<&Layout>) -> Result<(Layout, Vec<String>)> {
    let layout = graph::resolve(db, object, old)?;
    let mut warnings = Vec::new();
    if layout.key.len() > KEY_COLUMNS || layout.children.iter().any(|join| join.columns.len() > KEY_COLUMNS) {
        return Err(
            Error::usage(format!("a key has more than {KEY_COLUMNS} columns")).hint("give the table a shorter one")
        );
    }
    let tables = layout.tables().map(|name| db.table(name)).collect::<Result<Vec<_>>>()?;
    for (node, table) in tables.iter().enumerate() {
        check_is_readable(db, &layout, node, table)?;
    }
    if !tables[0].is_view && !Matcher::referred(&tables[0], &layout.key)?.is_indexed {
        let index = index_for(&tables[0], "key", &quoted(&layout.key));
        warnings.push(format!("every instance will read all of '{}'; to spare that, run: {index}", layout.root));
    }
    for (node, join) in layout.joins() {
        let warning = if join.is_lookup {
            slow_join(db, &tables[join.under], &join.parent, &tables[node], &join.columns)?
        } else {
            slow_join(db, &tables[node], &join.columns, &tables[join.under], &join.parent)?
        };
        warnings.extend(warning.filter(|warning| !warnings.contains(warning)));
    }
    Ok((layout, warnings))
}

pub fn has_duplicate_keys(db: &SourceFile, layout: &Layout) -> Result<bool> {
    let key = quoted(&layout.key).join(", ");
    let sql = format!("SELECT 1 FROM {} GROUP BY {key} HAVING count(*) > 1 LIMIT 1", ident(&layout.root));
    Ok(!db.all(&sql, [], |_| Ok(()))?.is_empty())
}

/// Refuses a generated column that uses a function which only the application has.
fn check_is_readable(db: &SourceFile, layout: &Layout, node: usize, table: &Table) -> Result<()> {
    for column in graph::heading(layout, node, &table.heading).names() {
        let sql = format!("SELECT {} FROM {} LIMIT 0", ident(column), ident(table.name()));
        let Err(error) = db.all(&sql, [], |_| Ok(())) else { continue };
        if error.kind == ErrorKind::SourceLocked {
            return Err(error);
        }
        let path = layout.column_path(node, column);
        return Err(Error::usage(format!("column '{column}' of '{}' cannot be read: {error}", table.name()))
            .hint(format!("leave it out with --exclude {path}")));
    }
    Ok(())
}

fn index_for(table: &Table, purpose: &str, terms: &[String]) -> String {
    let name = ident(&format!("{}_by_{purpose}", table.name()));
    format!("CREATE INDEX {name} ON {} ({})", ident(table.name()), terms.join(", "))
}

/// A warning, if no index finds the rows of `table` that point at a row of `target`.
fn slow_join(
    db: &SourceFile,
    table: &Table,
    columns: &[String],
    target: &Table,
    referred: &[String],
) -> Result<Option<String>> {
    let matcher = Matcher::referring(db, table, columns, target, referred)?;
    let cost = format!("every batch of changes will read all of '{}'", table.name());
    if table.is_view {
        return Ok(None);
    }
    if matcher.is_indexed {
        let cause = format!("since its ({}) has another type than the key of '{}'", columns.join(", "), target.name());
        return Ok(matcher.has_other_types.then(|| format!("{}, {cause}", cost.replace("will", "may"))));
    }
    let term = |(column, referred): (&String, &String)| match target.key_collation(referred) {
        Some(collation) if !collation.eq_ignore_ascii_case("binary") => {
            format!("{} COLLATE {collation}", ident(column))
        }
        _ => ident(column),
    };
    let terms: Vec<_> = columns.iter().zip(referred).map(term).collect();
    let purpose = joined(columns, "_", String::clone);
    Ok(Some(format!("{cost}; to spare that, run: {}", index_for(table, &purpose, &terms))))
}
