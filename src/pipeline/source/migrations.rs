//! What a source shows of its application's migrations, and of the tools that make them.

use super::db::{SourceDb, joined};
use crate::{
    model::{Result, SchemaMarks, TableMark},
    pipeline::values,
};

/// Tools that drop tables which they do not know: each one's own table, its name, and the setting that stops it.
const TOOLS: [(&str, &str, &str); 2] = [
    ("__drizzle_migrations", "Drizzle", "in drizzle.config.ts, set tablesFilter: ['!_qlane_*']"),
    (
        "alembic_version",
        "Alembic",
        "in env.py, give context.configure() include_name=lambda name, *_: not (name or '').startswith('_qlane_')",
    ),
];

impl SourceDb {
    /// A table that does not exist gets an empty mark.
    pub fn schema_marks<'a>(&self, tables: impl Iterator<Item = &'a String>) -> Result<SchemaMarks> {
        let sql = "SELECT sql, rowid, rootpage FROM sqlite_schema WHERE type = 'table' AND name = ? COLLATE NOCASE";
        let mut marks = SchemaMarks { version: self.schema_version()?, ..SchemaMarks::default() };
        for table in tables {
            let mut found = self.all(sql, [table], |row| {
                let definition = joined(values::hash(row.get_ref(0)?.as_bytes()?), "", |byte| format!("{byte:02x}"));
                Ok(TableMark { definition, place: (row.get(1)?, row.get(2)?) })
            })?;
            marks.tables.insert(table.clone(), found.pop().unwrap_or_default());
        }
        Ok(marks)
    }

    pub fn migration_tool_warnings(&self) -> Result<Vec<String>> {
        let mut warnings = Vec::new();
        for (table, tool, setting) in TOOLS {
            if self.has_table(table)? {
                warnings.push(format!(
                    "{tool} drops tables that it does not know, and without _qlane_events the application's writes \
                     fail; {setting}, or run `qlane source set {} --capture scan`",
                    self.name
                ));
            }
        }
        Ok(warnings)
    }
}
