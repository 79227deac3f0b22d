//! Works out how an object's tables fit together, or says what to do if they do not.

use super::{
    columns::{Columns, in_option},
    contradiction::check_joins,
    relation::{Relation, Schema},
    step,
};
use crate::model::{Error, Join, Layout, Object, Result};

/// Every node costs the application triggers, and every instance a query.
const MAX_NODES: usize = 64;

struct Builder<'a> {
    schema: &'a dyn Schema,
    layout: Layout,
    /// The table of each node.
    relations: Vec<Relation>,
}

/// `old` is the layout that the object had.
pub fn resolve(schema: &dyn Schema, object: &Object, old: Option<&Layout>) -> Result<Layout> {
    let mut builder = Builder::new(schema, object, old)?;
    for spec in &object.child {
        let step = step::of_child(schema, spec)?;
        builder.include([step.as_str()]).map_err(|error| error.at(in_option("--child", spec)))?;
    }
    for path in &object.include {
        builder.include(path.split('/')).map_err(|error| error.at(in_option("--include", path)))?;
    }
    check_joins(schema, &builder.layout)?;
    Columns { layout: &mut builder.layout, relations: &builder.relations, old }.choose(object)?;
    builder.check_names()?;
    Ok(builder.layout)
}

fn name_taken(name: &str) -> Error {
    Error::usage(format!("an instance would have two fields named '{name}'"))
        .hint("give the table another name, with --include NAME=TABLE")
}

impl<'a> Builder<'a> {
    fn new(schema: &'a dyn Schema, object: &Object, old: Option<&Layout>) -> Result<Self> {
        let mut root = schema.relation(&object.table)?;
        if !object.key.is_empty() {
            root.key = root.columns(&object.key)?;
        }
        if root.key.is_empty() {
            return Err(Error::usage(format!(
                "table '{}' has no primary key, so its rows cannot be told apart",
                root.name()
            ))
            .hint("name unique columns with --key, or rebuild it with a PRIMARY KEY; a bare row id will not do, since VACUUM may change it"));
        }
        let mut layout = Layout { root: root.name().to_owned(), key: root.key.clone(), ..Layout::default() };
        if let Some(old) = old {
            let first_name = old.renamed_from.as_ref().unwrap_or(&old.root);
            if *first_name != layout.root {
                layout.renamed_from = Some(first_name.clone());
            }
        }
        Ok(Self { schema, layout, relations: vec![root] })
    }

    fn add(&mut self, join: Join) -> Result<usize> {
        if self.layout.node_under(join.under, join.name()).is_some() {
            return Err(name_taken(join.name()));
        }
        if self.relations.len() == MAX_NODES {
            return Err(Error::usage(format!("an object holds at most {MAX_NODES} tables")).hint("make it several"));
        }
        self.relations.push(self.schema.relation(&join.table)?);
        self.layout.children.push(join);
        Ok(self.layout.children.len())
    }

    /// Paths that start with the same steps share those nodes.
    fn include<'s>(&mut self, path: impl IntoIterator<Item = &'s str>) -> Result<()> {
        let mut under = 0;
        for step in path {
            if let Some(named) = self.layout.node_under(under, step) {
                under = named;
                continue;
            }
            let join = Join { under, ..step::include(self.schema, &self.relations[under], step)? };
            under = match self.layout.node_under(under, join.name()) {
                Some(node) if self.layout.join(node) == Some(&join) => node,
                _ => self.add(join)?,
            };
        }
        Ok(())
    }

    /// A node may take the name of a column above it only if that column is not published.
    fn check_names(&self) -> Result<()> {
        for join in &self.layout.children {
            if let Ok(column) = self.relations[join.under].heading.column(join.name())
                && self.layout.shape_of(join.under).kept.contains(&column)
            {
                return Err(name_taken(join.name()));
            }
        }
        Ok(())
    }
}
