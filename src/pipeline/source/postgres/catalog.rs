//! Finds tables by the names that people give them.

use std::collections::BTreeMap;

use super::{
    db::{SourceServer, literal},
    name::{DEFAULT_SCHEMA, Name},
    table::Table,
};
use crate::{
    model::{Error, Result, SchemaMarks},
    pipeline::{
        graph::{Relation, Schema},
        source::sql::joined,
        values::unknown,
    },
};

/// Some tables, by their [`Name::spelled`] names.
pub struct Catalog {
    source: String,
    tables: BTreeMap<String, Table>,
}

impl Catalog {
    pub fn table(&self, name: &str) -> Result<&Table> {
        self.tables.get(name).ok_or_else(|| {
            Error::usage(format!("source '{}' has no table '{name}' any more", self.source))
                .hint("if it was renamed, follow it with `qlane object set`")
        })
    }

    /// Its version is left at 0, since a server counts none.
    pub fn marks(&self, names: &[&String]) -> SchemaMarks {
        let mark = |name: &&String| ((*name).clone(), self.tables.get(*name).map(Table::mark).unwrap_or_default());
        SchemaMarks { tables: names.iter().map(mark).collect(), ..SchemaMarks::default() }
    }
}

/// Each schema and table that a name can stand for. Either may have a dot of its own.
fn readings(name: &str) -> impl Iterator<Item = (&str, &str)> {
    let splits = name.match_indices('.').map(|(dot, _)| (&name[..dot], &name[dot + 1..]));
    [(DEFAULT_SCHEMA, name)].into_iter().chain(splits)
}

/// The tables that a name which is not exact may mean: with quotes, in another case, or without its schema.
fn candidates(name: &str, all: &[Name]) -> Vec<String> {
    let name = name.replace('"', "");
    let is_full = |known: &Name, same: fn(&str, &str) -> bool| {
        readings(&name).any(|(schema, table)| same(schema, &known.schema) && same(table, &known.table))
    };
    let rules: [&dyn Fn(&Name) -> bool; 4] = [
        &|known| is_full(known, str::eq),
        &|known| is_full(known, str::eq_ignore_ascii_case),
        &|known| known.table == name,
        &|known| known.table.eq_ignore_ascii_case(&name),
    ];
    let mut matches =
        rules.iter().map(|rule| Vec::from_iter(all.iter().filter(|known| rule(known)).map(Name::spelled)));
    matches.find(|names| !names.is_empty()).unwrap_or_default()
}

impl SourceServer {
    /// Those of these tables that exist, in one round trip.
    pub(super) fn catalog(&self, names: &[&String]) -> Result<Catalog> {
        let mut catalog = Catalog { source: self.name().to_owned(), tables: BTreeMap::new() };
        let rows = names.iter().filter(|name| !name.contains('\0')).flat_map(|name| readings(name));
        let rows = joined(rows, ", ", |(schema, table)| format!("({}, {})", literal(schema), literal(table)));
        if !rows.is_empty() {
            let tables = self.json::<Table>(&query!("tables").replacen("{names}", &rows, 1))?;
            catalog.tables.extend(tables.into_iter().map(|table| (table.name.spelled(), table)));
        }
        Ok(catalog)
    }

    fn exactly(&self, name: &str) -> Result<Option<Table>> {
        Ok(self.catalog(&[&name.to_owned()])?.tables.into_values().next())
    }
}

impl Schema for SourceServer {
    fn relation(&self, name: &str) -> Result<Relation> {
        if let Some(table) = self.exactly(name)? {
            return Ok(table.relation());
        }
        let all = self.json(query!("names"))?;
        match candidates(name, &all).as_slice() {
            [] => Err(unknown(&format!("source '{}' has no table", self.name()), name, all.iter().map(Name::spelled))),
            [one] => Ok(self.catalog(&[one])?.table(one)?.relation()),
            several => Err(Error::usage(format!("several tables are named '{name}'"))
                .hint(format!("write {}", several.join(" or ")))),
        }
    }

    fn has_relation(&self, name: &str) -> Result<bool> {
        Ok(self.exactly(name)?.is_some() || !candidates(name, &self.json(query!("names"))?).is_empty())
    }
}
