//! Pieces of SQL that every kind of source spells alike.

/// A name, quoted for SQL.
pub fn ident(name: &str) -> String {
    format!("\"{}\"", name.replace('"', "\"\""))
}

/// Each item as SQL, with a separator between them.
pub fn joined<T>(items: impl IntoIterator<Item = T>, separator: &str, each: impl FnMut(T) -> String) -> String {
    items.into_iter().map(each).collect::<Vec<_>>().join(separator)
}

pub fn quoted(columns: &[String]) -> Vec<String> {
    columns.iter().map(|column| ident(column)).collect()
}
