//! One table as the catalog describes it, with what qlane's role may do to it.

use serde::Deserialize;

use super::{
    name::{DEFAULT_SCHEMA, Name},
    types::Kind,
};
use crate::{
    model::{Error, Result, TableMark},
    pipeline::{
        graph::{self, Relation},
        source::sql::{ident, joined},
        values::{self, Heading},
    },
};

#[derive(Clone, Deserialize)]
pub struct Table {
    pub name: Name,
    pub oid: i64,
    pub form: Form,
    /// A crash empties it, or one of its partitions.
    pub is_unlogged: bool,
    /// A subscription writes to it.
    pub is_replicated: bool,
    /// The role that qlane is connected as.
    pub role: String,
    pub is_owned: bool,
    may_use_schema: bool,
    /// Row-level security applies to the role.
    has_hidden_rows: bool,
    /// The table, and any of its partitions, if the role may not put triggers on them.
    pub lacking_trigger_right: Vec<Name>,
    columns: Vec<Column>,
    /// Empty if it has no primary key.
    pub key: Vec<String>,
    /// The first column of each index.
    pub indexed: Vec<String>,
    foreign_keys: Vec<ForeignKey>,
    storage: String,
}

#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Form {
    /// Plain or partitioned.
    Table,
    /// Other tables inherit from it, and so hold some of its rows.
    Inherited,
    /// Some of its partitions or heirs are foreign tables.
    Foreign,
    /// Also a materialized view or a foreign table.
    View,
}

#[derive(Clone, Deserialize)]
pub struct Column {
    pub name: String,
    /// For a domain, that of the type which it is based on.
    pub type_name: String,
    /// The same for the elements of an array.
    element: Option<String>,
    /// Its type as a cast names it, with its collation.
    pub type_sql: String,
    /// It is worked out when it is read, so a trigger sees NULL.
    pub is_virtual: bool,
    pub category: Category,
    /// What else decides its values: a length or a scale, and an enum's labels.
    definition: String,
    may_select: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Category {
    Array,
    Number,
    String,
    Enum,
    Other,
}

#[derive(Clone, Deserialize)]
struct ForeignKey {
    target: Name,
    columns: Vec<String>,
    referred: Vec<String>,
    has_period: bool,
}

impl Column {
    /// For its own text, which is what keys and joins use.
    pub fn kind(&self) -> Kind {
        Kind::of(&self.type_name, None)
    }

    /// For what is published, where an array is JSON.
    pub fn published_kind(&self) -> Kind {
        Kind::of(&self.type_name, self.element.as_deref())
    }

    /// In a query whose table is `t`.
    pub fn sql(&self) -> String {
        format!("t.{}", ident(&self.name))
    }
}

/// The error for rights that the role lacks. Each of `grants` is a statement.
pub fn lacks_rights(role: &str, purpose: &str, grants: &[String]) -> Error {
    Error::conflict(format!("role '{role}' may not {purpose}"))
        .hint(format!("have an owner run: {}", grants.join("; ")))
}

impl Table {
    pub fn heading(&self) -> Heading {
        let columns = self.columns.iter().map(|column| (column.name.clone(), column.published_kind().affinity()));
        let formats =
            self.columns.iter().filter_map(|column| Some((column.name.clone(), column.published_kind().format()?)));
        Heading {
            table: self.name.table.clone(),
            columns: columns.collect(),
            formats: formats.collect(),
            ..Heading::default()
        }
    }

    pub fn column(&self, name: &str) -> Result<&Column> {
        self.columns.iter().find(|column| column.name == name).ok_or_else(|| {
            let problem = format!("table '{}' has no column", self.name.spelled());
            values::unknown(&problem, name, self.columns.iter().map(|column| &column.name))
        })
    }

    pub fn columns_named(&self, names: &[String]) -> Result<Vec<&Column>> {
        names.iter().map(|name| self.column(name)).collect()
    }

    pub fn relation(&self) -> Relation {
        let foreign_key = |key: &ForeignKey| graph::ForeignKey {
            columns: key.columns.clone(),
            table: key.target.spelled(),
            referred: key.referred.clone(),
            has_period: key.has_period,
        };
        Relation {
            heading: Heading { table: self.name.spelled(), ..self.heading() },
            key: self.key.clone(),
            foreign_keys: self.foreign_keys.iter().map(foreign_key).collect(),
            short_name: (self.name.schema != DEFAULT_SCHEMA).then(|| self.name.table.clone()),
        }
    }

    pub fn mark(&self) -> TableMark {
        let columns =
            joined(&self.columns, "\0", |column| format!("{} {} {}", column.name, column.type_name, column.definition));
        TableMark {
            definition: values::digest(format!("{columns}\0{:?}", self.key).as_bytes()),
            storage: values::digest(self.storage.as_bytes()),
            ..TableMark::default()
        }
    }

    /// The GRANTs that the role needs to read these columns.
    pub fn grants_to_read(&self, columns: &[String]) -> Result<Vec<String>> {
        let role = ident(&self.role);
        let mut grants = Vec::new();
        if !self.may_use_schema {
            grants.push(format!("GRANT USAGE ON SCHEMA {} TO {role}", ident(&self.name.schema)));
        }
        if self.columns_named(columns)?.iter().any(|column| !column.may_select) {
            grants.push(format!("GRANT SELECT ON {} TO {role}", self.name.sql()));
        }
        Ok(grants)
    }

    /// A row that a policy hides would be published as deleted.
    pub fn check_shows_all_rows(&self) -> Result<()> {
        if !self.has_hidden_rows {
            return Ok(());
        }
        let (table, role) = (self.name.spelled(), &self.role);
        Err(Error::conflict(format!("row-level security may hide rows of '{table}' from role '{role}'"))
            .hint(format!("have an administrator run: ALTER ROLE {} BYPASSRLS", ident(role))))
    }
}
