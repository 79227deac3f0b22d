//! What a source's schema says about one of its tables.

use super::db::SourceDb;
use crate::{
    model::{Error, Result, nearest, text},
    pipeline::values::{Affinity, Heading},
};

pub struct Table {
    pub heading: Heading,
    /// Empty if it has no primary key.
    pub key: Vec<String>,
    /// Every index, the primary key's included.
    pub indexes: Vec<Index>,
}

pub struct Index {
    pub name: String,
    pub unique: bool,
    /// Each column's name and collation. An expression has no name.
    pub columns: Vec<(Option<String>, String)>,
    /// The WHERE clause of a partial index.
    pub condition: Option<String>,
}

pub struct ForeignKey {
    pub columns: Vec<String>,
    /// Empty when it refers to the primary key without naming it.
    pub parent: Vec<String>,
}

impl Table {
    pub fn name(&self) -> &str {
        &self.heading.table
    }

    /// A column in the table's own spelling.
    pub fn column(&self, name: &str) -> Result<String> {
        let found = self.heading.position(name.trim()).map(|position| self.heading.columns[position].0.clone());
        found.ok_or_else(|| unknown(&format!("table '{}' has no column", self.name()), name, self.heading.names()))
    }

    /// Whether rows can be found by these columns without reading the whole table.
    pub fn is_indexed_by(&self, columns: &[String]) -> bool {
        let leads = |index: &Index| {
            index.columns.first().and_then(|(name, _)| name.as_ref()).is_some_and(|name| columns.contains(name))
        };
        self.indexes.iter().any(|index| index.condition.is_none() && leads(index))
    }
}

fn unknown<S: AsRef<str>>(problem: &str, name: &str, known: impl IntoIterator<Item = S>) -> Error {
    let known: Vec<_> = known.into_iter().map(|known| known.as_ref().to_owned()).collect();
    let all = || {
        format!(
            "it has {}",
            if known.is_empty() { "none".into() } else { text::shorten(&known.join(", "), 300).into_owned() }
        )
    };
    Error::usage(format!("{problem} '{}'", text::shorten(name, 140)))
        .hint(nearest(name, &known).map_or_else(all, |near| format!("did you mean '{near}'?")))
}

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

/// What follows the column list of a CREATE INDEX statement and its WHERE.
fn condition(sql: &str) -> Option<String> {
    let mut rest = sql;
    let mut depth = 0;
    let mut after_columns = false;
    loop {
        let skipped = [("'", "'"), ("\"", "\""), ("`", "`"), ("[", "]"), ("--", "\n"), ("/*", "*/")];
        if let Some((inside, close)) = skipped.iter().find_map(|(open, close)| Some((rest.strip_prefix(open)?, close)))
        {
            rest = inside.split_once(close)?.1;
            continue;
        }
        if after_columns && rest.get(..5).is_some_and(|word| word.eq_ignore_ascii_case("where")) {
            return Some(rest[5..].trim().to_owned());
        }
        let next = rest.chars().next()?;
        depth += i32::from(next == '(') - i32::from(next == ')');
        after_columns |= next == ')' && depth == 0;
        rest = &rest[next.len_utf8()..];
    }
}

impl SourceDb {
    /// The application's ordinary tables, each with whether it is STRICT.
    fn tables(&self) -> Result<Vec<(String, bool)>> {
        let sql = r"SELECT name, strict FROM pragma_table_list WHERE schema = 'main' AND type = 'table'
            AND name NOT LIKE 'sqlite\_%' ESCAPE '\' AND name NOT LIKE '\_qlane\_%' ESCAPE '\' ORDER BY name";
        self.all(sql, [], |row| row.try_into())
    }

    pub fn has_table(&self, name: &str) -> Result<bool> {
        let sql = "SELECT 1 FROM sqlite_schema WHERE type = 'table' AND name = ? COLLATE NOCASE";
        Ok(!self.all(sql, [name], |_| Ok(()))?.is_empty())
    }

    pub fn table(&self, name: &str) -> Result<Table> {
        let tables = self.tables()?;
        let Some((name, strict)) = tables.iter().find(|(known, _)| known.eq_ignore_ascii_case(name)) else {
            let problem = format!("source '{}' has no ordinary table", self.name);
            return Err(unknown(&problem, name, tables.iter().map(|(name, _)| name)));
        };
        let sql = "SELECT name, type FROM pragma_table_xinfo(?) ORDER BY cid";
        let columns = self.all(sql, [name], |row| Ok((row.get(0)?, affinity(row.get_ref(1)?.as_str()?, *strict))))?;
        let key: Vec<String> =
            self.all("SELECT name FROM pragma_table_xinfo(?) WHERE pk ORDER BY pk", [name], |row| row.get(0))?;
        let sql = r#"SELECT list.name, "unique", origin = 'pk', iif(partial, sql, NULL) FROM pragma_index_list(?) list
            LEFT JOIN sqlite_schema ON sqlite_schema.name = list.name AND type = 'index' ORDER BY list.name"#;
        let listed: Vec<(String, bool, bool, Option<String>)> = self.all(sql, [name], |row| row.try_into())?;
        let mut indexes = Vec::new();
        // An INTEGER PRIMARY KEY is the row id, and has no index of its own.
        if !key.is_empty() && !listed.iter().any(|(_, _, is_key, _)| *is_key) {
            let columns = key.iter().map(|column| (Some(column.clone()), "BINARY".to_owned())).collect();
            indexes.push(Index { name: "rowid".to_owned(), unique: true, columns, condition: None });
        }
        for (name, unique, _, sql) in listed {
            let columns =
                self.all("SELECT name, coll FROM pragma_index_xinfo(?) WHERE key", [&name], |row| row.try_into())?;
            indexes.push(Index { name, unique, columns, condition: sql.as_deref().and_then(condition) });
        }
        Ok(Table { heading: Heading { table: name.clone(), columns }, key, indexes })
    }

    pub fn foreign_keys(&self, child: &str, parent: &str) -> Result<Vec<ForeignKey>> {
        let sql = r#"SELECT id, "from", "to" FROM pragma_foreign_key_list(?) WHERE "table" = ? COLLATE NOCASE ORDER BY id, seq"#;
        let parts: Vec<(i64, String, Option<String>)> = self.all(sql, [child, parent], |row| row.try_into())?;
        let key = |parts: &[(i64, String, Option<String>)]| ForeignKey {
            columns: parts.iter().map(|part| part.1.clone()).collect(),
            parent: parts.iter().filter_map(|part| part.2.clone()).collect(),
        };
        Ok(parts.chunk_by(|a, b| a.0 == b.0).map(key).collect())
    }
}

#[cfg(test)]
mod tests {
    use super::condition;

    #[test]
    fn a_partial_index_gives_its_condition_whatever_its_names_are() {
        let sql = r#"CREATE UNIQUE INDEX "a) where" ON [t(] (x, 'where') /* where */ Where live AND (n > 0)"#;
        assert_eq!(condition(sql).as_deref(), Some("live AND (n > 0)"));
        assert_eq!(condition("CREATE INDEX somewhere ON t (x)"), None);
    }
}
