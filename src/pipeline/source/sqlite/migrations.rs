//! What a source shows of its application's migrations, and of the tools that make them.

use super::db::SourceFile;
use crate::{
    model::{Result, SchemaMarks, TableMark},
    pipeline::values,
};

/// Tools that drop tables which they do not know: each one's own table, its name, and the setting that stops it.
const TOOLS: [(&str, &str, &str); 3] = [
    ("_prisma_migrations", "Prisma", "run `qlane source detach` before it and `attach` after"),
    ("__drizzle_migrations", "Drizzle", "in drizzle.config.ts, set tablesFilter: ['!_qlane_*']"),
    (
        "alembic_version",
        "Alembic",
        "in env.py, give context.configure() include_name=lambda name, *_: not (name or '').startswith('_qlane_')",
    ),
];

pub fn schema_marks(db: &SourceFile, tables: &[&String]) -> Result<SchemaMarks> {
    let sql = "SELECT sql, rowid, rootpage FROM sqlite_schema WHERE type = 'table' AND name = ? COLLATE NOCASE";
    let mut marks = SchemaMarks { version: db.schema_version()?, ..SchemaMarks::default() };
    for table in tables {
        let mut found = db.all(sql, [table], |row| {
            let definition = values::digest(row.get_ref(0)?.as_bytes()?);
            Ok(TableMark { definition, place: (row.get(1)?, row.get(2)?), ..TableMark::default() })
        })?;
        marks.tables.insert((*table).clone(), found.pop().unwrap_or_default());
    }
    Ok(marks)
}

pub fn tool_warnings(db: &SourceFile) -> Result<Vec<String>> {
    let mut warnings = Vec::new();
    for (table, tool, setting) in TOOLS {
        if db.has_table(table)? {
            warnings.push(format!(
                "{tool} drops tables that it does not know, and without _qlane_events the application's writes \
                     fail; {setting}, or run `qlane source set {} --capture scan`",
                db.name
            ));
        }
    }
    Ok(warnings)
}
