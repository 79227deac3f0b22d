//! Reads an object's instances. A reader belongs to one snapshot of the source, and so to one schema.

use std::{collections::HashMap, sync::Arc};

use rusqlite::{Row, params_from_iter};

use super::{
    db::{SourceDb, ident, joined},
    schema::Table,
};
use crate::{
    model::{Error, Join, Layout, Result, text},
    pipeline::values::{Cell, Heading, Key, Rows, Snapshot},
};

pub struct Reader<'a> {
    db: &'a SourceDb,
    layout: &'a Layout,
    pub headings: Arc<[Heading]>,
    /// The positions of the key's columns in a root row.
    key: Vec<usize>,
    select_root: String,
    children: Vec<ChildTable>,
}

struct ChildTable {
    /// The positions in a root row of what it joins to.
    parent: Vec<usize>,
    select: String,
    /// Without an index, one pass over the table serves a whole batch.
    unindexed: Option<Unindexed>,
}

struct Unindexed {
    /// A query that still lacks its `IN` list. It gives each row's join columns and then its own key.
    scan: String,
    order: String,
    /// The keys of the rows that may belong to each parent.
    candidates: HashMap<String, Vec<Vec<Cell>>>,
}

fn cells(row: &Row) -> rusqlite::Result<Vec<Cell>> {
    (0..row.as_ref().column_count()).map(|index| row.get_ref(index).map(Cell::from)).collect()
}

fn pick(row: &[Cell], positions: &[usize]) -> Vec<Cell> {
    positions.iter().map(|position| row[*position].clone()).collect()
}

fn list(columns: &[String]) -> String {
    joined(columns, ", ", |column| ident(column))
}

fn equal(columns: &[String], operator: &str) -> String {
    joined(columns, " AND ", |column| format!("{} {operator} ?", ident(column)))
}

/// A text that is the same for all values that SQLite might take as equal, under any affinity or built-in collation.
fn equality_class(values: &[Cell]) -> String {
    joined(values, "\0", |value| {
        let text = value.to_string().trim().to_ascii_lowercase();
        text.parse::<f64>().map_or(text, |number| number.to_string())
    })
}

fn positions(table: &Table, columns: &[String]) -> Result<Vec<usize>> {
    columns
        .iter()
        .map(|name| table.column(name).map(|name| table.heading.position(&name).unwrap_or_default()))
        .collect()
}

impl ChildTable {
    fn new(root: &Table, table: &Table, join: &Join) -> Result<Self> {
        positions(table, &join.columns)?;
        let name = ident(table.name());
        let joins = equal(&join.columns, "=");
        let key = if table.key.is_empty() { vec!["_rowid_".to_owned()] } else { table.key.clone() };
        let unindexed = (!table.is_indexed_by(&join.columns)).then(|| Unindexed {
            scan: format!("SELECT {0}, {1} FROM {name} WHERE ({0}) IN", list(&join.columns), list(&key)),
            order: list(&key),
            candidates: HashMap::new(),
        });
        let select = match unindexed {
            Some(_) => format!("SELECT * FROM {name} WHERE {joins} AND {}", equal(&key, "IS")),
            None => format!("SELECT * FROM {name} WHERE {joins} ORDER BY {}", list(&key)),
        };
        Ok(Self { parent: positions(root, &join.parent)?, select, unindexed })
    }
}

impl<'a> Reader<'a> {
    pub fn new(db: &'a SourceDb, layout: &'a Layout) -> Result<Self> {
        let root = db.table(&layout.root)?;
        let mut headings = vec![root.heading.clone()];
        let mut children = Vec::new();
        for join in &layout.children {
            let table = db.table(&join.table)?;
            children.push(ChildTable::new(&root, &table, join)?);
            headings.push(table.heading);
        }
        let select_root = format!("SELECT * FROM {} WHERE {} LIMIT 1", ident(&layout.root), equal(&layout.key, "IS"));
        Ok(Self { db, layout, headings: headings.into(), key: positions(&root, &layout.key)?, select_root, children })
    }

    /// Visits the key of every instance.
    pub fn each_key(&self, mut visit: impl FnMut(Key) -> Result<()>) -> Result<()> {
        let sql = format!("SELECT {0} FROM {1} ORDER BY {0}", list(&self.layout.key), ident(&self.layout.root));
        self.db.each(&sql, [], |row| {
            visit(Key(self.db.checked(cells(row))?))?;
            Ok(true)
        })
    }

    /// The key, as the root has it, of the instance whose `columns` equal these values.
    pub fn find(&self, columns: &[String], values: &[Cell]) -> Result<Option<Key>> {
        let Layout { root, key, .. } = self.layout;
        let sql = format!("SELECT {} FROM {} WHERE {} LIMIT 1", list(key), ident(root), equal(columns, "="));
        Ok(self.db.all(&sql, params_from_iter(values), cells)?.pop().map(Key))
    }

    fn root(&self, key: &Key) -> Result<Option<Vec<Cell>>> {
        if key.0.len() != self.key.len() {
            return Ok(None);
        }
        // Under a loose collation the lookup also finds 'A' for 'a', and that is another instance.
        let found = self.db.all(&self.select_root, params_from_iter(&key.0), cells)?.pop();
        Ok(found.filter(|row| self.key.iter().map(|position| &row[*position]).eq(&key.0)))
    }

    pub fn exists(&self, key: &Key) -> Result<bool> {
        Ok(self.root(key)?.is_some())
    }

    /// Scans the unindexed children once for a whole batch.
    /// It must be given every key that [`Self::read`] is then asked for.
    pub fn prepare<'k>(&mut self, keys: impl Iterator<Item = &'k Key>) -> Result<()> {
        if self.children.iter().all(|child| child.unindexed.is_none()) {
            return Ok(());
        }
        let columns: Vec<_> = self.children.iter().map(|child| child.parent.clone()).collect();
        let mut parents = vec![Vec::new(); columns.len()];
        for key in keys {
            let Some(root) = self.root(key)? else { continue };
            for (found, columns) in parents.iter_mut().zip(&columns) {
                found.push(pick(&root, columns));
            }
        }
        for (child, parents) in self.children.iter_mut().zip(parents) {
            let Some(Unindexed { scan, order, candidates }) = &mut child.unindexed else { continue };
            let width = child.parent.len();
            candidates.clear();
            // Parents that are alike share a pass, so that none finds a row twice.
            let mut parents: Vec<_> = parents.into_iter().map(|parent| (equality_class(&parent), parent)).collect();
            parents.sort_by(|a, b| a.0.cmp(&b.0));
            for pass in parents.chunk_by(|a, b| a.0 == b.0).collect::<Vec<_>>().chunks(2000) {
                let wanted: Vec<_> = pass.iter().copied().flatten().map(|(_, parent)| parent).collect();
                let row = format!("({})", vec!["?"; width].join(","));
                let sql = format!("{scan} (VALUES {}) ORDER BY {order}", vec![row; wanted.len()].join(","));
                for mut row in self.db.all(&sql, params_from_iter(wanted.into_iter().flatten()), cells)? {
                    let key = row.split_off(width);
                    candidates.entry(equality_class(&row)).or_default().push(key);
                }
            }
        }
        Ok(())
    }

    /// Reads an instance, if it exists. One that is too large is refused.
    pub fn read(&self, key: &Key) -> Result<Option<Snapshot>> {
        let Some(root) = self.root(key)? else { return Ok(None) };
        let mut size = 0;
        let mut measure = |row: Vec<Cell>| {
            let length = |cell: &Cell| match cell {
                Cell::Text(text) => text.len(),
                Cell::Blob(bytes) => bytes.len() / 3 * 4,
                _ => 8,
            };
            size += row.iter().map(length).sum::<usize>();
            let too_large = || {
                Error::usage("the instance is over the limit of 16 MiB")
                    .hint("keep it out with the object's --filter, or use fewer children")
            };
            if size > text::MAX_PAYLOAD { Err(too_large()) } else { Ok(row) }
        };
        let mut rows = vec![vec![measure(root.clone())?]];
        for child in &self.children {
            let parent = pick(&root, &child.parent);
            let mut found = Rows::new();
            let mut select = |own: &[Cell]| {
                self.db.each(&child.select, params_from_iter(parent.iter().chain(own)), |row| {
                    found.push(measure(self.db.checked(cells(row))?)?);
                    Ok(true)
                })
            };
            match &child.unindexed {
                None => select(&[])?,
                Some(scanned) => scanned
                    .candidates
                    .get(&equality_class(&parent))
                    .into_iter()
                    .flatten()
                    .try_for_each(|own| select(own))?,
            }
            rows.push(found);
        }
        Ok(Some(Snapshot { headings: Arc::clone(&self.headings), rows }))
    }
}
