//! Works out which columns an object publishes. Once it has been added, none joins them unless it is named.

use super::{heading::heading, relation::Relation};
use crate::{
    model::{ColumnFormat, Error, Join, Layout, NewColumns, Object, Result, Shape, text},
    pipeline::values::unknown,
};

/// A layout whose joins are complete, and whose shapes are being filled in.
pub struct Columns<'a> {
    pub layout: &'a mut Layout,
    /// The table of each node.
    pub relations: &'a [Relation],
    /// The layout that the object had.
    pub old: Option<&'a Layout>,
}

pub fn in_option(flag: &str, spec: &str) -> String {
    format!("{flag} {}", text::shorten(spec, 140))
}

impl Columns<'_> {
    pub fn choose(&mut self, object: &Object) -> Result<()> {
        for spec in &object.exclude {
            self.exclude(spec).map_err(|error| error.at(in_option("--exclude", spec)))?;
        }
        for spec in &object.formats {
            self.format(spec).map_err(|error| error.at(in_option("--as", spec)))?;
        }
        for spec in &object.columns {
            // The columns of a table that is no longer included go with it.
            if self.stored(spec).is_some_and(|(old_node, _)| self.successor(old_node).is_none()) {
                continue;
            }
            let (node, column) = self.find(spec).map_err(|error| error.at(in_option("column", spec)))?;
            self.layout.shape_mut(node).kept.push(column);
        }
        (0..self.relations.len()).try_for_each(|node| self.complete(node, object.new_columns))
    }

    /// The node that has the place and the table of one in the old layout.
    fn successor(&self, old_node: usize) -> Option<usize> {
        let old = self.old?;
        let is_same = |node: &usize| {
            self.layout.path(*node) == old.path(old_node)
                && (old_node == 0 || self.layout.table_of(*node) == old.table_of(old_node))
        };
        (0..self.relations.len()).find(is_same)
    }

    /// The node and the column that the old layout knew by this name. A migration may have dropped it since.
    fn stored(&self, spec: &str) -> Option<(usize, String)> {
        let old = self.old?;
        (0..=old.children.len()).find_map(|node| {
            let Shape { kept, excluded, formats, .. } = old.shape_of(node);
            let mut names = kept.iter().chain(excluded).chain(formats.keys());
            Some((node, names.find(|name| old.column_path(node, name).eq_ignore_ascii_case(spec))?.clone()))
        })
    }

    /// The node and the column that `[PATH/]COLUMN` names.
    fn find(&self, spec: &str) -> Result<(usize, String)> {
        self.find_present(spec).or_else(|missing| {
            self.stored(spec).and_then(|(old_node, column)| Some((self.successor(old_node)?, column))).ok_or(missing)
        })
    }

    fn find_present(&self, spec: &str) -> Result<(usize, String)> {
        let mut node = 0;
        let mut rest = spec;
        // A column's own name may contain a slash.
        while self.relations[node].heading.position(rest).is_none()
            && let Some((name, after)) = rest.split_once('/')
        {
            let Some(found) = self.layout.node_under(node, name) else {
                let known = self.layout.children.iter().filter(|join| join.under == node).map(Join::name);
                return Err(unknown(&format!("'{}' includes no", self.relations[node].name()), name, known));
            };
            node = found;
            rest = after;
        }
        Ok((node, self.relations[node].heading.column(rest)?))
    }

    fn exclude(&mut self, spec: &str) -> Result<()> {
        let (node, column) = self.find(spec)?;
        if node == 0 && self.layout.key.contains(&column) {
            return Err(Error::usage(format!("'{column}' is in the key, which every message has"))
                .hint("to keep it out of the data, choose a profile's fields with --field"));
        }
        let shape = self.layout.shape_mut(node);
        if !shape.excluded.contains(&column) {
            shape.excluded.push(column);
        }
        Ok(())
    }

    fn format(&mut self, spec: &str) -> Result<()> {
        let (column, format) = match spec.rsplit_once('=') {
            Some((column, "json")) => (column, ColumnFormat::Json),
            Some((column, "bool")) => (column, ColumnFormat::Bool),
            _ => return Err(Error::usage("that names no format").hint("write COLUMN=json or COLUMN=bool")),
        };
        let (node, column) = self.find(column)?;
        let shape = self.layout.shape_mut(node);
        if shape.excluded.contains(&column) {
            return Err(Error::usage(format!("'{column}' is excluded")).hint("give it --as or --exclude, not both"));
        }
        if shape.formats.insert(column.clone(), format).is_some_and(|other| other != format) {
            return Err(Error::usage(format!("'{column}' has two formats")).hint("keep one"));
        }
        Ok(())
    }

    /// What a node publishes besides the columns that are listed for it.
    fn unlisted(&self, node: usize) -> Vec<String> {
        let table = &self.relations[node].heading;
        let is_listed = !self.layout.shape_of(node).kept.is_empty();
        let mut columns: Vec<_> = table.names().map(str::to_owned).collect();
        let Some(old) = self.old else { return if is_listed { Vec::new() } else { columns } };
        let published = |old_node| Vec::from_iter(heading(old, old_node, table).names().map(str::to_owned));
        let old_nodes = || 0..=old.children.len();
        match old_nodes().find(|old_node| self.successor(*old_node) == Some(node)) {
            Some(same) if !is_listed || !old.shape_of(same).is_fixed => return published(same),
            _ if is_listed => return Vec::new(),
            _ => {}
        }
        // A table in another place, or under another name, must not show what it has been hiding.
        for old_node in old_nodes() {
            let Shape { excluded, withheld, .. } = old.shape_of(old_node);
            if old.table_of(old_node) == self.layout.table_of(node) {
                let shown = published(old_node);
                columns.retain(|name| shown.contains(name));
            } else if self.successor(old_node).is_none() {
                columns.retain(|name| !excluded.contains(name) && !withheld.contains(name));
            }
        }
        columns
    }

    fn complete(&mut self, node: usize, new_columns: NewColumns) -> Result<()> {
        let mut wanted = self.unlisted(node);
        if node == 0 {
            wanted.extend(self.layout.key.clone());
        }
        let table = &self.relations[node].heading;
        let shape = self.layout.shape_mut(node);
        wanted.append(&mut shape.kept);
        wanted.retain(|name| !shape.excluded.contains(name));
        let present = table.names().map(str::to_owned).filter(|name| !shape.excluded.contains(name));
        (shape.kept, shape.withheld) = present.partition(|name| wanted.contains(name));
        if shape.kept.is_empty() {
            return Err(
                Error::usage(format!("that leaves table '{}' no column", table.table)).hint("keep at least one")
            );
        }
        // One that is missing stays on the list, since a migration may be about to bring it back.
        for name in wanted {
            if !shape.kept.contains(&name) {
                shape.kept.push(name);
            }
        }
        shape.is_fixed = new_columns == NewColumns::Withhold;
        Ok(())
    }
}
