//! A business object: the tables whose rows are published together.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Document, Error, Result, choice::choice, is_default};

choice!(
    /// What becomes of a column that the application adds later.
    NewColumns { Withhold = "withhold", Publish = "publish" }
);

/// A root table with the tables that it includes.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Object {
    pub name: String,
    pub source: String,
    pub table: String,
    /// Steps to children of the root that were given as `--child`: `TABLE` or `TABLE:COLUMN,...`.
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
    /// Those that are published, each as `[PATH/]COLUMN`. An object that has none yet gets all that its tables have.
    #[serde(default, skip_serializing_if = "is_default")]
    pub columns: Vec<String>,
    #[serde(default, rename = "new-columns", skip_serializing_if = "is_default")]
    pub new_columns: NewColumns,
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
    /// Why it would publish the wrong rows, if it was stored before such a join was refused.
    #[serde(default, skip_serializing_if = "is_default")]
    pub flaw: Option<String>,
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
    /// The columns that are published.
    #[serde(default, skip_serializing_if = "is_default")]
    pub kept: Vec<String>,
    /// The others that the table had then, which nobody has named.
    #[serde(default, skip_serializing_if = "is_default")]
    pub withheld: Vec<String>,
    /// Without this, later columns are published too.
    #[serde(default, skip_serializing_if = "is_default")]
    pub is_fixed: bool,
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

    pub fn shape_mut(&mut self, node: usize) -> &mut Shape {
        if node == 0 { &mut self.shape } else { &mut self.children[node - 1].shape }
    }

    /// The names that lead from the root to a node, with `/` between them.
    pub fn path(&self, node: usize) -> String {
        match self.join(node) {
            None => String::new(),
            Some(join) if join.under == 0 => join.name().to_owned(),
            Some(join) => format!("{}/{}", self.path(join.under), join.name()),
        }
    }

    /// `[PATH/]COLUMN`.
    pub fn column_path(&self, node: usize, column: &str) -> String {
        if node == 0 { column.to_owned() } else { format!("{}/{column}", self.path(node)) }
    }

    /// The node of this name that is right under another.
    pub fn node_under(&self, under: usize, name: &str) -> Option<usize> {
        let is_it = |join: &Join| join.under == under && join.name().eq_ignore_ascii_case(name);
        self.joins().find(|(_, join)| is_it(join)).map(|(node, _)| node)
    }

    /// The paths of the columns that `pick` takes from each node's shape.
    pub fn column_paths(&self, pick: impl Fn(&Shape) -> Vec<&String>) -> Vec<String> {
        let of_node = |node| pick(self.shape_of(node)).into_iter().map(move |name| self.column_path(node, name));
        (0..=self.children.len()).flat_map(of_node).collect()
    }

    pub fn published_columns(&self) -> Vec<String> {
        self.column_paths(|shape| shape.kept.iter().collect())
    }

    pub fn unpublished_columns(&self) -> Vec<String> {
        self.column_paths(|shape| shape.unpublished().collect())
    }

    pub fn has_unpublished_columns(&self) -> bool {
        (0..=self.children.len()).any(|node| self.shape_of(node).unpublished().next().is_some())
    }
}

impl Shape {
    pub fn unpublished(&self) -> impl Iterator<Item = &String> {
        self.excluded.iter().chain(&self.withheld)
    }
}

impl Object {
    pub fn check_is_sound(&self) -> Result<()> {
        let Some(flaw) = &self.layout.flaw else { return Ok(()) };
        Err(Error::usage(format!("object {}: {flaw}", self.name)).hint("correct it with `qlane object set`"))
    }
}

impl Document for Object {
    const KIND: &str = "object";

    fn name(&self) -> String {
        self.name.clone()
    }
}
