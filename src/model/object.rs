//! A business object: the tables whose rows are published together.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Document, is_default};

/// A root table with the tables that it includes.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Object {
    pub name: String,
    pub source: String,
    pub table: String,
    /// The child tables as the user gave them: `TABLE` or `TABLE:COLUMN,...`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub child: Vec<String>,
    /// Paths of steps, as the user gave them.
    #[serde(default, skip_serializing_if = "is_default")]
    pub include: Vec<String>,
    /// Each is `[PATH/]COLUMN`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub exclude: Vec<String>,
    /// Each is `[PATH/]COLUMN=FORMAT`.
    #[serde(default, rename = "as", skip_serializing_if = "is_default")]
    pub formats: Vec<String>,
    /// The columns that tell instances apart, in place of the primary key.
    #[serde(default, skip_serializing_if = "is_default")]
    pub key: Vec<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub filter: Option<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub layout: Layout,
}

/// How an object's tables fit together, in the source's own spelling.
///
/// The tables form a tree of nodes. Node 0 is the root and node `n` is `children[n - 1]`, which always comes after
/// the node that it is under.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Layout {
    pub root: String,
    pub key: Vec<String>,
    pub children: Vec<Join>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub shape: Shape,
    /// The root's first name, if it has been renamed. Hashes go on using it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub renamed_from: Option<String>,
    /// Whether the triggers look for every way in which OR REPLACE removes a row. Without it they are the plainer
    /// ones that a source may already have, which must still count as sound.
    #[serde(default, skip_serializing_if = "is_default")]
    pub sees_every_replace: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Join {
    pub table: String,
    pub columns: Vec<String>,
    /// The columns of the node above that `columns` must equal.
    pub parent: Vec<String>,
    /// The node above.
    #[serde(default, skip_serializing_if = "is_default")]
    pub under: usize,
    /// Whether the row above points at one row here. Otherwise any number of rows here point at it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub is_lookup: bool,
    /// The field's name, if it is not the table's.
    #[serde(default, skip_serializing_if = "is_default")]
    pub alias: Option<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub shape: Shape,
}

/// What becomes of one node's columns.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Shape {
    #[serde(default, skip_serializing_if = "is_default")]
    pub excluded: Vec<String>,
    /// The other columns that the table had then, if any are excluded. While an excluded one is missing only these
    /// are read, since any other may be that one under a new name.
    #[serde(default, skip_serializing_if = "is_default")]
    pub kept: Vec<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub formats: BTreeMap<String, ColumnFormat>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum ColumnFormat {
    Json,
    Bool,
}

impl Join {
    pub fn name(&self) -> &str {
        self.alias.as_deref().unwrap_or(&self.table)
    }

    /// Whether `--child` could have made it. An object has at most one of these for each table.
    pub fn is_plain_child(&self) -> bool {
        self.under == 0 && !self.is_lookup && self.alias.is_none()
    }
}

impl Layout {
    /// The table of each node. One table may be in several.
    pub fn tables(&self) -> impl Iterator<Item = &String> {
        [&self.root].into_iter().chain(self.children.iter().map(|join| &join.table))
    }

    /// How a node joins the one above. The root has none.
    pub fn join(&self, node: usize) -> Option<&Join> {
        self.children.get(node.checked_sub(1)?)
    }

    /// Each join with its node.
    pub fn joins(&self) -> impl Iterator<Item = (usize, &Join)> {
        (1..).zip(&self.children)
    }

    pub fn table_of(&self, node: usize) -> &str {
        self.join(node).map_or(&self.root, |join| &join.table)
    }

    pub fn shape_of(&self, node: usize) -> &Shape {
        self.join(node).map_or(&self.shape, |join| &join.shape)
    }

    /// The names that lead from the root to a node, with `/` between them.
    pub fn path(&self, node: usize) -> String {
        match self.join(node) {
            None => String::new(),
            Some(join) if join.under == 0 => join.name().to_owned(),
            Some(join) => format!("{}/{}", self.path(join.under), join.name()),
        }
    }

    pub fn has_exclusions(&self) -> bool {
        (0..=self.children.len()).any(|node| !self.shape_of(node).excluded.is_empty())
    }
}

impl Document for Object {
    const KIND: &str = "object";

    fn name(&self) -> String {
        self.name.clone()
    }
}
