//! Works out how an object's tables fit together, or says what to do if they do not.

use super::{
    db::{SourceDb, ident, joined},
    log::KEY_COLUMNS,
    schema::Table,
};
use crate::model::{Error, Join, Layout, Object, Result};

/// The layout, with warnings of what will be slow or may be missed.
pub fn resolve(db: &SourceDb, object: &Object) -> Result<(Layout, Vec<String>)> {
    let root = db.table(&object.table)?;
    if root.key.is_empty() {
        return Err(Error::usage(format!(
            "table '{}' has no primary key, so its rows cannot be told apart",
            root.name()
        ))
        .hint("rebuild it with a PRIMARY KEY; a bare row id will not do, since VACUUM may change it"));
    }
    let mut layout = Layout { root: root.name().to_owned(), key: root.key.clone(), children: Vec::new() };
    let mut warnings = missed_change_warnings(&root);
    for spec in &object.child {
        // A spec is TABLE or TABLE:COLUMNS, and a table's own name may contain a colon.
        let (child, columns) = match spec.rsplit_once(':') {
            Some((table, columns)) if matches!(db.has_table(spec), Ok(false)) => (db.table(table)?, Some(columns)),
            _ => (db.table(spec)?, None),
        };
        let join = join(db, &root, &child, columns)?;
        if layout.children.iter().any(|known| known.table == join.table) || root.heading.position(&join.table).is_some()
        {
            return Err(Error::usage(format!("an instance would have two fields named '{}'", join.table))
                .hint("a child's rows go under its table's name; make it an object of its own instead"));
        }
        if !child.is_indexed_by(&join.columns) {
            let table = &join.table;
            let columns = joined(&join.columns, ", ", |column| ident(column));
            let index =
                format!("CREATE INDEX {} ON {} ({columns})", ident(&format!("{table}_by_parent")), ident(table));
            warnings.push(format!("every batch of changes will read all of '{table}'; to spare that, run: {index}"));
        }
        warnings.extend(missed_change_warnings(&child));
        layout.children.push(join);
    }
    if layout.key.len() > KEY_COLUMNS || layout.children.iter().any(|join| join.columns.len() > KEY_COLUMNS) {
        return Err(
            Error::usage(format!("a key has more than {KEY_COLUMNS} columns")).hint("give the table a shorter one")
        );
    }
    Ok((layout, warnings))
}

fn missed_change_warnings(table: &Table) -> Vec<String> {
    let on_expressions =
        table.indexes.iter().filter(|index| index.unique && index.columns.iter().any(|(name, _)| name.is_none()));
    let warning = |index: &str| {
        format!("a row that OR REPLACE removes through the expression index '{index}' is noticed only by a resync")
    };
    on_expressions.map(|index| warning(&index.name)).collect()
}

fn join(db: &SourceDb, root: &Table, child: &Table, named: Option<&str>) -> Result<Join> {
    let table = child.name().to_owned();
    let parent = root.name();
    let spelt =
        |table: &Table, names: &[String]| names.iter().map(|name| table.column(name)).collect::<Result<Vec<_>>>();
    let named = match named {
        None => None,
        Some(named) => match child.column(named) {
            // A column's own name may contain a comma.
            Ok(only) => Some(vec![only]),
            Err(_) => Some(named.split(',').map(|name| child.column(name)).collect::<Result<_>>()?),
        },
    };
    let mut keys = db.foreign_keys(&table, parent)?;
    keys.retain(|key| named.is_none() || spelt(child, &key.columns).ok() == named);
    let (columns, referred) = match (keys.as_slice(), named) {
        ([key], _) | ([key, ..], Some(_)) => (spelt(child, &key.columns)?, spelt(root, &key.parent)?),
        ([], Some(columns)) => (columns, Vec::new()),
        ([], None) => {
            return Err(Error::usage(format!("table '{table}' has no foreign key to '{parent}'"))
                .hint(format!("name the column that holds the key of '{parent}': --child {table}:COLUMN")));
        }
        (several, None) => {
            let choices = joined(several, " or ", |key| format!("--child {table}:{}", key.columns.join(",")));
            return Err(Error::usage(format!("table '{table}' has several foreign keys to '{parent}'"))
                .hint(format!("write {choices}")));
        }
    };
    let referred = if referred.is_empty() { root.key.clone() } else { referred };
    if referred.len() != columns.len() {
        return Err(Error::usage(format!(
            "the key of '{parent}' is ({}), but '{table}' joins by ({})",
            referred.join(", "),
            columns.join(", ")
        ))
        .hint(format!("name a column for each part, in order: --child {table}:COLUMN,COLUMN")));
    }
    Ok(Join { table, columns, parent: referred })
}
