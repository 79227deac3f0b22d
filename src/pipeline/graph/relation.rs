//! What a source must tell about its tables for an object to be laid out.

use crate::{model::Result, pipeline::values::Heading};

pub trait Schema {
    /// A table or a view. A name that it does not have is refused.
    fn relation(&self, name: &str) -> Result<Relation>;

    fn has_relation(&self, name: &str) -> Result<bool>;
}

pub struct Relation {
    pub heading: Heading,
    /// Empty if it has no primary key.
    pub key: Vec<String>,
    pub foreign_keys: Vec<ForeignKey>,
    /// Its name without its schema's, if that differs. Fields go by it.
    pub short_name: Option<String>,
}

pub struct ForeignKey {
    pub columns: Vec<String>,
    pub table: String,
    /// Empty when it refers to the primary key without naming it.
    pub referred: Vec<String>,
    /// Its last column is a range that the other table's ranges must cover.
    pub has_period: bool,
}

impl Relation {
    pub fn name(&self) -> &str {
        &self.heading.table
    }

    /// Columns in the table's own spelling.
    pub fn columns<S: AsRef<str>>(&self, names: impl IntoIterator<Item = S>) -> Result<Vec<String>> {
        names.into_iter().map(|name| self.heading.column(name.as_ref())).collect()
    }

    pub fn keys_to(&self, other: &Self) -> Vec<&ForeignKey> {
        self.foreign_keys.iter().filter(|key| key.table.eq_ignore_ascii_case(other.name())).collect()
    }

    /// The columns of this table that a foreign key to it refers to.
    pub fn referred_by(&self, key: &ForeignKey) -> Result<Vec<String>> {
        if key.referred.is_empty() { Ok(self.key.clone()) } else { self.columns(&key.referred) }
    }
}
