//! Works out how an object's tables fit together, or says what to do if they do not.

use super::{
    contradiction::contradiction,
    relation::{Relation, Schema},
    step,
};
use crate::{
    model::{ColumnFormat, Error, Join, Layout, Object, Result, Shape, text},
    pipeline::values::unknown,
};

/// Every node costs the application triggers, and every instance a query.
const MAX_NODES: usize = 64;

struct Builder<'a> {
    schema: &'a dyn Schema,
    layout: Layout,
    /// The table of each node.
    relations: Vec<Relation>,
}

/// The layout, with warnings. `old` is the one that the object had, whose joins are never refused.
pub fn resolve(schema: &dyn Schema, object: &Object, old: Option<&Layout>) -> Result<(Layout, Vec<String>)> {
    let mut builder = Builder::new(schema, object, old)?;
    let mut warnings = Vec::new();
    for spec in &object.child {
        let join = step::child(schema, &builder.relations[0], spec)?;
        if let Some(contradiction) = contradiction(schema, &builder.layout.root, &join)? {
            let is_same = |known: &Join| known.table == join.table && known.columns == join.columns;
            if !old.is_some_and(|old| old.children.iter().any(|known| known.is_plain_child() && is_same(known))) {
                return Err(contradiction.refusal());
            }
            warnings.push(contradiction.warning());
        }
        builder.add(join)?;
    }
    let at = |flag: &str, spec: &str| format!("{flag} {}", text::shorten(spec, 140));
    for path in &object.include {
        builder.include(path, &mut warnings).map_err(|error| error.at(at("--include", path)))?;
    }
    for spec in &object.exclude {
        builder.exclude(spec).map_err(|error| error.at(at("--exclude", spec)))?;
    }
    for spec in &object.formats {
        builder.format(spec).map_err(|error| error.at(at("--as", spec)))?;
    }
    builder.check_names()?;
    Ok((builder.layout, warnings))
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

    /// The node of this name that is right under another.
    fn find(&self, under: usize, name: &str) -> Option<(usize, &Join)> {
        self.layout.joins().find(|(_, join)| join.under == under && join.name().eq_ignore_ascii_case(name))
    }

    fn add(&mut self, join: Join) -> Result<usize> {
        if self.find(join.under, join.name()).is_some() {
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
    fn include(&mut self, path: &str, warnings: &mut Vec<String>) -> Result<()> {
        let mut under = 0;
        for step in path.split('/') {
            if let Some((named, _)) = self.find(under, step) {
                under = named;
                continue;
            }
            let parent = &self.relations[under];
            let join = Join { under, ..step::include(self.schema, parent, step)? };
            if let Some((node, known)) = self.find(under, join.name())
                && *known == join
            {
                under = node;
                continue;
            }
            if !join.is_lookup {
                warnings.extend(contradiction(self.schema, parent.name(), &join)?.map(|found| found.warning()));
            }
            under = self.add(join)?;
        }
        Ok(())
    }

    /// The node and the column that `[PATH/]COLUMN` names.
    fn column(&self, spec: &str) -> Result<(usize, String)> {
        let mut node = 0;
        let mut rest = spec;
        // A column's own name may contain a slash.
        while self.relations[node].heading.position(rest).is_none()
            && let Some((name, after)) = rest.split_once('/')
        {
            let Some((found, _)) = self.find(node, name) else {
                let known = self.layout.children.iter().filter(|join| join.under == node).map(Join::name);
                return Err(unknown(&format!("'{}' includes no", self.relations[node].name()), name, known));
            };
            node = found;
            rest = after;
        }
        Ok((node, self.relations[node].heading.column(rest)?))
    }

    fn shape(&mut self, node: usize) -> &mut Shape {
        if node == 0 { &mut self.layout.shape } else { &mut self.layout.children[node - 1].shape }
    }

    fn exclude(&mut self, spec: &str) -> Result<()> {
        let (node, column) = self.column(spec)?;
        if node == 0 && self.layout.key.contains(&column) {
            return Err(Error::usage(format!("'{column}' is in the key, which every message has"))
                .hint("to keep it out of the data, choose a profile's fields with --field"));
        }
        let all: Vec<_> = self.relations[node].heading.names().map(str::to_owned).collect();
        let shape = self.shape(node);
        if !shape.excluded.contains(&column) {
            shape.excluded.push(column);
        }
        shape.kept = all.into_iter().filter(|name| !shape.excluded.contains(name)).collect();
        if shape.kept.is_empty() {
            return Err(Error::usage("that leaves the table no column").hint("keep at least one"));
        }
        Ok(())
    }

    fn format(&mut self, spec: &str) -> Result<()> {
        let (column, format) = match spec.rsplit_once('=') {
            Some((column, "json")) => (column, ColumnFormat::Json),
            Some((column, "bool")) => (column, ColumnFormat::Bool),
            _ => return Err(Error::usage("that names no format").hint("write COLUMN=json or COLUMN=bool")),
        };
        let (node, column) = self.column(column)?;
        let shape = self.shape(node);
        if shape.excluded.contains(&column) {
            return Err(Error::usage(format!("'{column}' is excluded")).hint("give it --as or --exclude, not both"));
        }
        if shape.formats.insert(column.clone(), format).is_some_and(|other| other != format) {
            return Err(Error::usage(format!("'{column}' has two formats")).hint("keep one"));
        }
        Ok(())
    }

    /// A node may take the name of a column above it only if that column is excluded.
    fn check_names(&self) -> Result<()> {
        for join in &self.layout.children {
            if let Ok(column) = self.relations[join.under].heading.column(join.name())
                && !self.layout.shape_of(join.under).excluded.contains(&column)
            {
                return Err(name_taken(join.name()));
            }
        }
        Ok(())
    }
}
