//! A table's name, with its schema.

use serde::Deserialize;

use crate::pipeline::source::sql::ident;

pub const DEFAULT_SCHEMA: &str = "public";

#[derive(Clone, Deserialize)]
pub struct Name {
    pub schema: String,
    pub table: String,
}

impl Name {
    /// As qlane stores and shows it: `TABLE` in the default schema, and `SCHEMA.TABLE` in any other.
    pub fn spelled(&self) -> String {
        if self.schema == DEFAULT_SCHEMA { self.table.clone() } else { format!("{}.{}", self.schema, self.table) }
    }

    pub fn sql(&self) -> String {
        format!("{}.{}", ident(&self.schema), ident(&self.table))
    }
}
