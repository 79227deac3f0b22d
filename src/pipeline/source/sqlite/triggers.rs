//! The SQL that captures one table's changes.
//!
//! A trigger reads only its own table and writes only keys, into a table with no constraints, so it
//! cannot make the application's write fail. It uses nothing that an old SQLite lacks.

use std::collections::BTreeMap;

use super::{db::SourceFile, log, replace};
use crate::{
    model::{Error, Result},
    pipeline::source::{
        captured::{CapturedTable, short_hash},
        sql::{ident, joined},
    },
};

const PURPOSES: [&str; 5] = ["insert", "update", "delete", "replace", "overwrite"];

fn literal(text: &str) -> String {
    format!("'{}'", text.replace('\'', "''"))
}

pub fn drop_trigger(name: &str) -> String {
    format!("DROP TRIGGER IF EXISTS {}", ident(name))
}

impl CapturedTable {
    /// The hash tells apart names that differ only in letter case, which SQLite does not.
    fn name(&self, purpose: &str) -> String {
        let hash = short_hash(&format!("{}/{}/{}", self.label, self.is_child, self.table));
        format!("_qlane_{}_{}_{hash}_{purpose}", self.object, self.table)
    }

    pub(super) fn removal(&self) -> impl Iterator<Item = String> {
        PURPOSES.iter().map(|purpose| drop_trigger(&self.name(purpose)))
    }

    /// Each trigger's name and statement, as the table's present indexes call for.
    pub(super) fn triggers(&self, db: &SourceFile) -> Result<Vec<(String, String)>> {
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
        for conflict in replace::conflicts(db, &table, &self.columns)? {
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

impl SourceFile {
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
