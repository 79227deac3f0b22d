//! The SQL that captures one table's changes.
//!
//! A trigger reads only its own table and writes only keys, into a table with no constraints, so it
//! cannot make the application's write fail. It uses nothing that an old SQLite lacks.

use std::collections::BTreeMap;

use super::{
    db::{SourceDb, ident, joined},
    log,
    schema::Index,
};
use crate::{
    model::{Object, Result, Source},
    pipeline::values,
};

/// One table, captured for one object.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct CapturedTable {
    pub object: String,
    pub table: String,
    pub is_child: bool,
    /// What is logged: a root's key, or a child's reference to it.
    columns: Vec<String>,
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
            let captured = |table: &str, is_child, columns: &[String]| Self {
                object: name.clone(),
                table: table.to_owned(),
                is_child,
                columns: columns.to_vec(),
            };
            tables.push(captured(&layout.root, false, &layout.key));
            tables.extend(layout.children.iter().map(|join| captured(&join.table, true, &join.columns)));
        }
        tables.retain(|captured| source.is_active(&captured.table));
        tables
    }

    /// The hash tells apart names that differ only in letter case, which SQLite does not.
    fn name(&self, purpose: &str) -> String {
        let hash = values::hash(format!("{}/{}/{}", self.object, self.is_child, self.table).as_bytes());
        format!(
            "_qlane_{}_{}_{}_{purpose}",
            self.object,
            self.table,
            joined(&hash[..3], "", |byte| format!("{byte:02x}"))
        )
    }

    pub fn removal(&self) -> impl Iterator<Item = String> {
        PURPOSES.iter().map(|purpose| drop_trigger(&self.name(purpose)))
    }

    /// Each trigger's name and statement, as the table's present indexes call for.
    pub fn triggers(&self, db: &SourceDb) -> Result<Vec<(String, String)>> {
        let table = db.table(&self.table)?;
        self.columns.iter().try_for_each(|column| table.column(column).map(drop))?;
        let new = self.log("NEW.", "");
        let old = self.log("OLD.", "");
        let moved = self.log("OLD.", &format!(" WHERE {}", self.differs_from_new("OLD.")));
        // Rows that OR REPLACE removes fire no DELETE trigger, so they are looked for beforehand.
        let replaced = table.indexes.iter().filter_map(|index| self.replaced_through(index)).collect::<String>();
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
        let object = literal(&self.object);
        let table = literal(&self.table);
        let is_child = u8::from(self.is_child);
        let values = format!("{object}, {table}, {is_child}, julianday('now'), {values}");
        let values = if rest.is_empty() { format!("VALUES ({values})") } else { format!("SELECT {values}{rest}") };
        format!("  INSERT INTO {} (object, tbl, child, at, {slots})\n    {values};\n", log::TABLE)
    }

    fn differs_from_new(&self, row: &str) -> String {
        joined(&self.columns, " OR ", |column| format!("{row}{0} IS NOT NEW.{0} COLLATE BINARY", ident(column)))
    }

    /// Logs the row that a new one would displace, unless it must be of the same instance.
    fn replaced_through(&self, index: &Index) -> Option<String> {
        let columns = index
            .columns
            .iter()
            .map(|(name, collation)| Some((name.as_ref()?, collation)))
            .collect::<Option<Vec<_>>>()?;
        let is_fixed = |own: &String| {
            columns.iter().any(|(name, collation)| *name == own && collation.eq_ignore_ascii_case("binary"))
        };
        if !index.unique || self.columns.iter().all(is_fixed) {
            return None;
        }
        let same = joined(&columns, " AND ", |(name, collation)| {
            format!("{0} = NEW.{0} COLLATE {1}", ident(name), ident(collation))
        });
        let partial = index.condition.as_ref().map_or(String::new(), |condition| format!(" AND ({condition}\n)"));
        Some(self.log(
            "",
            &format!(" FROM {}\n    WHERE {same}{partial} AND ({})", ident(&self.table), self.differs_from_new("")),
        ))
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
