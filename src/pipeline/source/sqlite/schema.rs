//! What a source's schema says about one of its tables.

use super::{db::SourceFile, sql_text};
use crate::{
    model::Result,
    pipeline::{
        graph::{ForeignKey, Relation, Schema},
        values::{Affinity, Heading, unknown},
    },
};

pub struct Table {
    pub heading: Heading,
    /// Empty if it has no primary key.
    pub key: Vec<String>,
    /// Every index, the primary key's included.
    pub indexes: Vec<Index>,
    pub is_view: bool,
    pub has_rowid: bool,
}

pub struct Index {
    pub name: String,
    pub unique: bool,
    /// Each column's name and collation. An expression has no name.
    pub columns: Vec<(Option<String>, String)>,
    /// The WHERE clause of a partial index.
    pub condition: Option<String>,
    /// The SQL of each column or expression. It is empty for the index of a constraint.
    pub terms: Vec<String>,
}

impl Table {
    pub fn name(&self) -> &str {
        &self.heading.table
    }

    /// A column in the table's own spelling.
    pub fn column(&self, name: &str) -> Result<String> {
        self.heading.column(name)
    }

    pub fn affinity(&self, column: &str) -> Affinity {
        self.heading.position(column).map_or(Affinity::Blob, |position| self.heading.columns[position].1)
    }

    /// The collation under which a column is unique, which is how a foreign key to it compares.
    pub fn key_collation(&self, column: &str) -> Option<&str> {
        let mut unique: Vec<_> = self.indexes.iter().filter(|index| index.unique).collect();
        // The table's own constraints come before indexes that were added to it.
        unique.sort_by_key(|index| !index.terms.is_empty());
        let mut columns = unique.into_iter().flat_map(|index| &index.columns);
        columns.find(|(name, _)| name.as_deref() == Some(column)).map(|(_, collation)| collation.as_str())
    }

    /// Whether an index starts with this column, and serves comparisons under this collation.
    pub fn is_indexed_by(&self, column: &str, collation: &str) -> bool {
        let leads = |index: &Index| {
            let Some((Some(name), own)) = index.columns.first() else { return false };
            name == column && (own.eq_ignore_ascii_case(collation) || collation.eq_ignore_ascii_case("binary"))
        };
        self.indexes.iter().any(|index| index.condition.is_none() && leads(index))
    }

    /// The columns that put rows in order, and find one again.
    pub fn row_key(&self) -> Vec<String> {
        if self.is_view {
            self.heading.names().map(str::to_owned).collect()
        } else if self.key.is_empty() {
            vec![ROWID.to_owned()]
        } else {
            self.key.clone()
        }
    }
}

pub const ROWID: &str = "_rowid_";

/// SQLite's own rule. Integer and numeric columns store and compare alike.
fn affinity(declared: &str, strict: bool) -> Affinity {
    let declared = declared.to_ascii_uppercase();
    let has = |words: &[&str]| words.iter().any(|word| declared.contains(word));
    if has(&["INT"]) {
        Affinity::Numeric
    } else if has(&["CHAR", "CLOB", "TEXT"]) {
        Affinity::Text
    } else if has(&["BLOB"]) || declared.is_empty() || (strict && declared == "ANY") {
        Affinity::Blob
    } else if has(&["REAL", "FLOA", "DOUB"]) {
        Affinity::Real
    } else {
        Affinity::Numeric
    }
}

impl SourceFile {
    /// The application's ordinary tables and views, each with whether it is STRICT, a view, and WITHOUT ROWID.
    fn tables(&self) -> Result<Vec<(String, bool, bool, bool)>> {
        let sql = r"SELECT name, strict, type = 'view', wr FROM pragma_table_list
            WHERE schema = 'main' AND type IN ('table', 'view')
            AND name NOT LIKE 'sqlite\_%' ESCAPE '\' AND name NOT LIKE '\_qlane\_%' ESCAPE '\' ORDER BY name";
        self.all(sql, [], |row| row.try_into())
    }

    pub fn has_table(&self, name: &str) -> Result<bool> {
        let sql = "SELECT 1 FROM sqlite_schema WHERE type = 'table' AND name = ? COLLATE NOCASE";
        Ok(!self.all(sql, [name], |_| Ok(()))?.is_empty())
    }

    pub fn table(&self, name: &str) -> Result<Table> {
        let tables = self.tables()?;
        let Some((name, strict, is_view, without_rowid)) =
            tables.iter().find(|(known, ..)| known.eq_ignore_ascii_case(name))
        else {
            let problem = format!("source '{}' has no ordinary table", self.name);
            return Err(unknown(&problem, name, tables.iter().map(|(name, ..)| name)));
        };
        let sql = "SELECT name, type FROM pragma_table_xinfo(?) ORDER BY cid";
        let columns = self.all(sql, [name], |row| Ok((row.get(0)?, affinity(row.get_ref(1)?.as_str()?, *strict))))?;
        let key: Vec<String> =
            self.all("SELECT name FROM pragma_table_xinfo(?) WHERE pk ORDER BY pk", [name], |row| row.get(0))?;
        let sql = r#"SELECT list.name, "unique", origin = 'pk', sql FROM pragma_index_list(?) list
            LEFT JOIN sqlite_schema ON sqlite_schema.name = list.name AND type = 'index' ORDER BY list.name"#;
        let listed: Vec<(String, bool, bool, Option<String>)> = self.all(sql, [name], |row| row.try_into())?;
        let mut indexes = Vec::new();
        // An INTEGER PRIMARY KEY is the row id, and has no index of its own.
        if !key.is_empty() && !listed.iter().any(|(_, _, is_key, _)| *is_key) {
            let columns = key.iter().map(|column| (Some(column.clone()), "BINARY".to_owned())).collect();
            indexes.push(Index { name: "rowid".to_owned(), unique: true, columns, condition: None, terms: Vec::new() });
        }
        for (name, unique, _, sql) in listed {
            let columns =
                self.all("SELECT name, coll FROM pragma_index_xinfo(?) WHERE key", [&name], |row| row.try_into())?;
            let (terms, rest) = sql_text::list(sql.as_deref().unwrap_or_default());
            indexes.push(Index { name, unique, columns, condition: sql_text::condition(rest), terms });
        }
        let heading = Heading { table: name.clone(), columns, ..Heading::default() };
        Ok(Table { heading, key, indexes, is_view: *is_view, has_rowid: !is_view && !without_rowid })
    }
}

impl Schema for SourceFile {
    fn relation(&self, name: &str) -> Result<Relation> {
        let Table { heading, key, .. } = self.table(name)?;
        let sql = r#"SELECT id, "table", "from", "to" FROM pragma_foreign_key_list(?) ORDER BY id, seq"#;
        let parts: Vec<(i64, String, String, Option<String>)> = self.all(sql, [name], |row| row.try_into())?;
        let mut foreign_keys = Vec::new();
        for parts in parts.chunk_by(|a, b| a.0 == b.0) {
            foreign_keys.push(ForeignKey {
                table: parts[0].1.clone(),
                has_period: false,
                columns: parts.iter().map(|part| heading.column(&part.2)).collect::<Result<_>>()?,
                referred: parts.iter().filter_map(|part| part.3.clone()).collect(),
            });
        }
        Ok(Relation { heading, key, foreign_keys, short_name: None })
    }

    fn has_relation(&self, name: &str) -> Result<bool> {
        Ok(self.tables()?.iter().any(|(known, ..)| known.eq_ignore_ascii_case(name)))
    }
}
