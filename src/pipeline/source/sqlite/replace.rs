//! The conditions by which a BEFORE trigger finds the rows that OR REPLACE is about to remove.
//!
//! Beyond plain unique columns, a new row can displace another through an index on an expression or on a generated
//! column, through the default that takes the place of a NULL, and through its row id.

use super::{
    db::SourceFile,
    schema::{Index, ROWID, Table},
    sql_text,
};
use crate::{
    model::Result,
    pipeline::source::sql::{ident, joined},
};

/// What lets a row conflict with another in a way that the plain columns of an index do not show.
#[derive(Default)]
struct Details {
    /// Each NOT NULL column that has a constant default, with that default.
    defaults: Vec<(String, String)>,
    /// Each generated column, with the columns that its definition names.
    generated: Vec<(String, Vec<String>)>,
}

/// One condition for each way in which NEW can displace a row that has other values in `logged`.
pub fn conflicts(db: &SourceFile, table: &Table, logged: &[String]) -> Result<Vec<String>> {
    let details = Details::read(db, table)?;
    let mut conflicts = Vec::new();
    for index in table.indexes.iter().filter(|index| index.unique) {
        let is_fixed = |own: &String| {
            index
                .columns
                .iter()
                .any(|(name, collation)| name.as_ref() == Some(own) && collation.eq_ignore_ascii_case("binary"))
        };
        if !logged.iter().all(is_fixed) {
            conflicts.extend(details.conflict(table, index, logged));
        }
    }
    if table.has_rowid && !table.indexes.iter().any(|index| index.name == "rowid") {
        conflicts.push(format!("{ROWID} = NEW.{ROWID}"));
    }
    Ok(conflicts)
}

fn columns_in(table: &Table, sql: &str) -> Vec<String> {
    let words = sql_text::words(sql);
    let named = table.heading.names().filter(|name| words.iter().any(|word| word.eq_ignore_ascii_case(name)));
    named.map(str::to_owned).collect()
}

/// A default as SQL that means the same inside a trigger. A bare word, for one, would be taken as a column there.
fn constant(default: &str) -> Option<String> {
    let is_string = sql_text::words(default).len() == 1 && default.starts_with('\'');
    let is_number = default.parse::<f64>().is_ok() && default.contains(|c: char| c.is_ascii_digit());
    match default.to_ascii_lowercase().as_str() {
        "true" => Some("1".to_owned()),
        "false" => Some("0".to_owned()),
        "current_date" | "current_time" | "current_timestamp" => Some(default.to_owned()),
        _ if is_string || is_number => Some(default.to_owned()),
        _ => None,
    }
}

impl Details {
    fn read(db: &SourceFile, table: &Table) -> Result<Self> {
        let sql = "SELECT sql FROM sqlite_schema WHERE type = 'table' AND name = ?";
        let creation: String = db.all(sql, [table.name()], |row| row.get(0))?.pop().unwrap_or_default();
        let (definitions, _) = sql_text::list(&creation);
        let sql = r#"SELECT name, iif("notnull", dflt_value, NULL), hidden IN (2, 3) FROM pragma_table_xinfo(?) ORDER BY cid"#;
        let columns: Vec<(String, Option<String>, bool)> = db.all(sql, [table.name()], |row| row.try_into())?;
        let mut details = Self::default();
        for ((name, default, is_generated), definition) in columns.into_iter().zip(definitions) {
            if is_generated {
                details.generated.push((name, columns_in(table, &definition)));
            } else if let Some(default) = default.as_deref().and_then(constant) {
                details.defaults.push((name, default));
            }
        }
        Ok(details)
    }

    /// What a column of the new row will hold.
    fn new_value(&self, column: &str) -> String {
        match self.defaults.iter().find(|(name, _)| name == column) {
            Some((_, default)) => format!("ifnull(NEW.{}, {default})", ident(column)),
            None => format!("NEW.{}", ident(column)),
        }
    }

    fn conflict(&self, table: &Table, index: &Index, logged: &[String]) -> Option<String> {
        let mut used = logged.to_vec();
        let mut terms = Vec::new();
        for (position, (name, collation)) in index.columns.iter().enumerate() {
            let collation = ident(collation);
            if let Some(name) = name {
                terms.push(format!("{} = {} COLLATE {collation}", ident(name), self.new_value(name)));
                used.push(name.clone());
                continue;
            }
            let expression = sql_text::without_direction(index.terms.get(position)?);
            if !columns_in(table, expression).is_empty() {
                // The expression may fail for a row that a partial index leaves out.
                let guard = index.condition.as_ref().map_or(String::new(), |condition| format!(" WHERE {condition}\n"));
                let columns = columns_in(table, &format!("{expression}{guard}"));
                let row = joined(&columns, ", ", |column| format!("{} AS {}", self.new_value(column), ident(column)));
                let new = format!("SELECT {expression} FROM (SELECT {row}) AS {}{guard}", ident(table.name()));
                terms.push(format!("({expression}) = ({new}) COLLATE {collation}"));
                used.extend(columns);
            }
        }
        // Before an UPDATE, SQLite works out a generated column of NEW from only those columns that a trigger names.
        terms.extend(self.inputs(used).iter().map(|column| format!("NEW.{0} IS NEW.{0}", ident(column))));
        terms.extend(index.condition.iter().map(|condition| format!("({condition}\n)")));
        if terms.is_empty() { Some("1".to_owned()) } else { Some(terms.join(" AND ")) }
    }

    /// The columns that any generated ones among `waiting` are made of, at any distance.
    fn inputs(&self, mut waiting: Vec<String>) -> Vec<String> {
        let mut found = Vec::new();
        while let Some(column) = waiting.pop() {
            for input in self.generated.iter().filter(|(name, _)| *name == column).flat_map(|(_, inputs)| inputs) {
                if !found.contains(input) {
                    found.push(input.clone());
                    waiting.push(input.clone());
                }
            }
        }
        found
    }
}
