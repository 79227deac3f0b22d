//! A business object: the tables whose rows are published together.

use serde::{Deserialize, Serialize};

use super::{Document, is_default};

/// A root table with its children.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Object {
    pub name: String,
    pub source: String,
    pub table: String,
    /// The child tables as the user gave them: `TABLE` or `TABLE:COLUMN,...`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub child: Vec<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub filter: Option<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub layout: Layout,
}

/// How an object's tables fit together, in the source's own spelling.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Layout {
    pub root: String,
    pub key: Vec<String>,
    pub children: Vec<Join>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Join {
    pub table: String,
    pub columns: Vec<String>,
    /// The root's columns that `columns` must equal.
    pub parent: Vec<String>,
}

impl Layout {
    pub fn tables(&self) -> impl Iterator<Item = &String> {
        [&self.root].into_iter().chain(self.children.iter().map(|join| &join.table))
    }
}

impl Document for Object {
    const KIND: &str = "object";

    fn name(&self) -> String {
        self.name.clone()
    }
}
