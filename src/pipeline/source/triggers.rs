//! The SQL that captures one table's changes.
//!
//! A trigger reads only its own table and writes only keys, into a table with no constraints, so it
//! cannot make the application's write fail. It uses nothing that an old SQLite lacks.

use std::collections::BTreeMap;

use super::{
    db::{SourceDb, ident, joined},
    log, replace,
};
use crate::{
    model::{Error, Join, Object, Result, Source},
    pipeline::values,
};

/// One table, captured for one object.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct CapturedTable {
    pub object: String,
    pub table: String,
    pub is_child: bool,
    /// What is logged: a root's key, or the columns by which another table joins the one above it.
    columns: Vec<String>,
    /// What its events have in the log's `object` column.
    label: String,
    sees_every_replace: bool,
}

/// What the events of a join have in the log's `object` column.
///
/// One table can be in an object several times, joined by different columns, so the label says which were logged.
/// It does not depend on the join's position, and so events outlive a change to the rest of the object.
pub fn label(object: &str, join: &Join) -> String {
    if join.is_plain_child() { object.to_owned() } else { format!("{object}/{}", short_hash(&join.columns.join("\0"))) }
}

/// The object that a label belongs to.
pub fn object_of(label: &str) -> &str {
    label.split_once('/').map_or(label, |(object, _)| object)
}

fn short_hash(text: &str) -> String {
    joined(&values::hash(text.as_bytes())[..3], "", |byte| format!("{byte:02x}"))
}

const PURPOSES: [&str; 5] = ["insert", "update", "delete", "replace", "overwrite"];

fn literal(text: &str) -> String {
    format!("'{}'", text.replace('\'', "''"))
}

pub fn drop_trigger(name: &str) -> String {
    format!("DROP TRIGGER IF EXISTS {}", ident(name))
}

impl CapturedTable {
    /// The tables of a source's objects, leaving out those whose events are deactivated.
    pub fn all(source: &Source, objects: &[Object]) -> Vec<Self> {
        let mut tables = Vec::new();
        for Object { name, layout, .. } in objects.iter().filter(|object| object.source == source.name) {
            let captured = |table: &str, is_child, columns: &[String], label| Self {
                object: name.clone(),
                table: table.to_owned(),
                is_child,
                columns: columns.to_vec(),
                label,
                sees_every_replace: layout.sees_every_replace,
            };
            tables.push(captured(&layout.root, false, &layout.key, name.clone()));
            for join in &layout.children {
                let table = captured(&join.table, true, &join.columns, label(name, join));
                if !tables.contains(&table) {
                    tables.push(table);
                }
            }
        }
        tables.retain(|captured| source.is_active(&captured.table));
        tables
    }

    /// The hash tells apart names that differ only in letter case, which SQLite does not.
    fn name(&self, purpose: &str) -> String {
        let hash = short_hash(&format!("{}/{}/{}", self.label, self.is_child, self.table));
        format!("_qlane_{}_{}_{hash}_{purpose}", self.object, self.table)
    }

    pub fn removal(&self) -> impl Iterator<Item = String> {
        PURPOSES.iter().map(|purpose| drop_trigger(&self.name(purpose)))
    }

    /// Each trigger's name and statement, as the table's present indexes call for.
    pub fn triggers(&self, db: &SourceDb) -> Result<Vec<(String, String)>> {
        let table = db.table(&self.table)?;
        if table.is_view {
            return Err(Error::usage(format!("'{}' is a view, whose changes no trigger can see", self.table))
                .hint("name a table, or give the source `--capture scan`"));
        }
        self.columns.iter().try_for_each(|column| table.column(column).map(drop))?;
        let new = self.log("NEW.", "");
        let old = self.log("OLD.", "");
        let moved = self.log("OLD.", &format!(" WHERE {}", self.differs_from_new("OLD.")));
        // Rows that OR REPLACE removes fire no DELETE trigger, so they are looked for beforehand.
        let mut replaced = String::new();
        for conflict in replace::conflicts(db, &table, &self.columns, self.sees_every_replace)? {
            let rest =
                format!(" FROM {}\n    WHERE {conflict} AND ({})", ident(&self.table), self.differs_from_new(""));
            replaced += &self.log("", &rest);
        }
        let bodies = [
            ("AFTER INSERT", new.clone()),
            ("AFTER UPDATE", moved + &new),
            ("AFTER DELETE", old),
            ("BEFORE INSERT", replaced.clone()),
            ("BEFORE UPDATE", replaced),
        ];
        let trigger = |(purpose, (when, body)): (&&str, (&str, String))| {
            let name = self.name(purpose);
            let sql = format!("CREATE TRIGGER {} {when} ON {} BEGIN\n{body}END", ident(&name), ident(&self.table));
            (!body.is_empty()).then_some((name, sql))
        };
        Ok(PURPOSES.iter().zip(bodies).filter_map(trigger).collect())
    }

    /// The statement that logs a row. `row` prefixes its columns, and `rest` is a FROM or WHERE clause, or empty.
    fn log(&self, row: &str, rest: &str) -> String {
        let slots = joined(1..=self.columns.len(), ", ", |number| format!("k{number}"));
        let values = joined(&self.columns, ", ", |column| format!("{row}{}", ident(column)));
        let object = literal(&self.label);
        let table = literal(&self.table);
        let is_child = u8::from(self.is_child);
        let values = format!("{object}, {table}, {is_child}, julianday('now'), {values}");
        let values = if rest.is_empty() { format!("VALUES ({values})") } else { format!("SELECT {values}{rest}") };
        format!("  INSERT INTO {} (object, tbl, child, at, {slots})\n    {values};\n", log::TABLE)
    }

    fn differs_from_new(&self, row: &str) -> String {
        joined(&self.columns, " OR ", |column| format!("{row}{0} IS NOT NEW.{0} COLLATE BINARY", ident(column)))
    }
}

impl SourceDb {
    /// The triggers that qlane has put there, by name.
    pub fn own_triggers(&self) -> Result<BTreeMap<String, String>> {
        let sql = r"SELECT name, sql FROM sqlite_schema WHERE type = 'trigger' AND name LIKE '\_qlane\_%' ESCAPE '\'";
        Ok(self.all(sql, [], |row| row.try_into())?.into_iter().collect())
    }

    /// Changes with every change to the schema.
    pub fn schema_version(&self) -> Result<i64> {
        Ok(self.all("PRAGMA schema_version", [], |row| row.get(0))?.pop().unwrap_or_default())
    }
}
