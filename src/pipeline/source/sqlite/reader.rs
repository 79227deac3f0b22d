//! Reads an object's instances. A reader belongs to one snapshot of the source, and so to one schema.

use std::{
    collections::{BTreeMap, HashMap},
    sync::Arc,
};

use rusqlite::params_from_iter;

use super::{
    db::SourceFile,
    matching::{Matcher, cells, compare, readings},
    schema::Table,
};
use crate::{
    model::{ColumnFormat, Layout, Result},
    pipeline::{
        graph::{self, RowSource},
        source::{
            interface::Reader,
            sql::{ident, joined, quoted},
        },
        values::{Cell, Heading, Key, Rows, Snapshot, pick},
    },
};

/// How many different values one pass over a table looks for.
const VALUES_IN_PASS: usize = 2000;

pub struct FileReader<'a> {
    db: &'a SourceFile,
    layout: &'a Layout,
    headings: Arc<[Heading]>,
    /// The positions of the key's columns in a root row.
    key: Vec<usize>,
    select_root: String,
    /// One for each of the layout's joins.
    joined: Vec<JoinedTable>,
}

struct JoinedTable {
    /// The positions in a row above of what it joins to.
    parent: Vec<usize>,
    matcher: Matcher,
    /// Gives the rows that some values join.
    select: String,
    /// Without an index, one pass over the table serves a whole batch. This query still lacks its condition, and
    /// gives each row's join values and then its own key.
    pass: String,
    order: String,
    /// The keys of the rows that the pass found, by the [`equality_class`] of their join values.
    candidates: HashMap<String, Rows>,
    /// Gives one candidate by its join values and its key, if it does match.
    select_candidate: String,
    /// A view has no key to find a row again by, so it is asked each time.
    is_view: bool,
}

/// What is read of one node: the heading's columns, and then any that the key or a join below needs in another form.
struct Selection {
    heading: Heading,
    expressions: Vec<String>,
}

impl Selection {
    fn new(layout: &Layout, node: usize, table: &Table) -> Self {
        let shape = layout.shape_of(node);
        let heading = graph::heading(layout, node, &table.heading);
        let expression = |name: &str| match shape.formats.get(name) {
            // This puts the JSON on one line, and turns JSONB into text.
            Some(ColumnFormat::Json) => {
                format!("iif(typeof({0}) IN ('text', 'blob') AND json_valid({0}, 9), json({0}), {0})", ident(name))
            }
            _ => ident(name),
        };
        Self { expressions: heading.names().map(expression).collect(), heading }
    }

    /// Where these columns are in a row. Any that is not read yet is added.
    fn positions(&mut self, table: &Table, columns: &[String]) -> Result<Vec<usize>> {
        let mut positions = Vec::new();
        for column in columns {
            let name = ident(&table.column(column)?);
            let known = self.expressions.iter().position(|own| *own == name);
            positions.push(known.unwrap_or(self.expressions.len()));
            if known.is_none() {
                self.expressions.push(name);
            }
        }
        Ok(positions)
    }

    fn select(&self, table: &Table) -> String {
        format!("SELECT {} FROM {}", self.expressions.join(", "), ident(table.name()))
    }
}

/// A text that is the same for all values that SQLite might take as equal, under any affinity or built-in collation.
fn equality_class(values: &[Cell]) -> String {
    joined(values, "\0", |value| {
        let text = value.to_string().trim().to_ascii_lowercase();
        text.parse::<f64>().map_or(text, |number| number.to_string())
    })
}

impl JoinedTable {
    fn new(table: &Table, selection: &Selection, matcher: Matcher, parent: Vec<usize>) -> Self {
        let select = selection.select(table);
        let key = quoted(&table.row_key());
        let order = key.join(", ");
        let converted = &matcher.converted;
        let matches = compare(converted, "=", 0);
        let condition = if table.is_view && matcher.has_other_types { &matches } else { &matcher.condition };
        Self {
            select: format!("{select} WHERE {condition} ORDER BY {order}"),
            pass: format!("SELECT {}, {order} FROM {}", converted.join(", "), ident(table.name())),
            select_candidate: format!("{select} WHERE {matches} AND {}", compare(&key, "IS", converted.len())),
            candidates: HashMap::new(),
            is_view: table.is_view,
            order,
            matcher,
            parent,
        }
    }

    fn needs_pass(&self, values: &[Cell]) -> bool {
        !self.is_view && self.matcher.needs_pass(values)
    }

    fn may_need_pass(&self) -> bool {
        !self.is_view && (!self.matcher.is_indexed || self.matcher.has_other_types)
    }

    fn find_candidates(&mut self, db: &SourceFile, wanted: &Rows) -> Result<()> {
        self.candidates.clear();
        // Values that are alike share a pass, so that none finds a row twice.
        let mut classes = BTreeMap::<_, Vec<_>>::new();
        for values in wanted.iter().filter(|values| self.needs_pass(values)) {
            classes.entry(equality_class(values)).or_default().extend(readings(values));
        }
        for pass in classes.into_values().collect::<Vec<_>>().chunks(VALUES_IN_PASS) {
            let values = pass.concat();
            let sql = format!("{} WHERE {} ORDER BY {}", self.pass, self.matcher.any_of(values.len()), self.order);
            for mut row in db.all(&sql, params_from_iter(values.concat()), cells)? {
                let key = row.split_off(self.parent.len());
                self.candidates.entry(equality_class(&row)).or_default().push(key);
            }
        }
        Ok(())
    }
}

impl<'a> FileReader<'a> {
    pub fn new(db: &'a SourceFile, layout: &'a Layout) -> Result<Self> {
        let tables = layout.tables().map(|name| db.table(name)).collect::<Result<Vec<_>>>()?;
        let mut selections: Vec<_> =
            tables.iter().enumerate().map(|(node, table)| Selection::new(layout, node, table)).collect();
        let key = selections[0].positions(&tables[0], &layout.key)?;
        let mut parents = Vec::new();
        for join in &layout.children {
            parents.push(selections[join.under].positions(&tables[join.under], &join.parent)?);
        }
        let mut joined = Vec::new();
        for ((node, join), parent) in layout.joins().zip(parents) {
            let table = &tables[node];
            let matcher = if join.is_lookup {
                Matcher::referred(table, &join.columns)?
            } else {
                Matcher::referring(db, table, &join.columns, &tables[join.under], &join.parent)?
            };
            joined.push(JoinedTable::new(table, &selections[node], matcher, parent));
        }
        let has_key = compare(&Matcher::referred(&tables[0], &layout.key)?.converted, "IS", 0);
        let select_root = format!("{} WHERE {has_key} LIMIT 1", selections[0].select(&tables[0]));
        let headings = selections.into_iter().map(|selection| selection.heading).collect();
        Ok(Self { db, layout, headings, key, select_root, joined })
    }

    fn root(&self, key: &Key) -> Result<Option<Vec<Cell>>> {
        if key.0.len() != self.key.len() {
            return Ok(None);
        }
        // Under a loose collation the lookup also finds 'A' for 'a', and that is another instance.
        let found = self.db.rows_for(&self.select_root, &key.0)?.pop();
        Ok(found.filter(|row| self.key.iter().map(|position| &row[*position]).eq(&key.0)))
    }

    fn note_values(&self, row: &[Cell], below: &[usize], wanted: &mut [HashMap<String, Vec<Cell>>]) {
        for node in below {
            let values = Key(self.join_values(*node, row));
            wanted[*node].insert(values.text(), values.0);
        }
    }
}

impl Reader for FileReader<'_> {
    fn headings(&self) -> &Arc<[Heading]> {
        &self.headings
    }

    fn each_key(&self, visit: &mut dyn FnMut(Key) -> Result<()>) -> Result<()> {
        let key = quoted(&self.layout.key).join(", ");
        self.db.each(&format!("SELECT {key} FROM {} ORDER BY {key}", ident(&self.layout.root)), [], |row| {
            visit(Key(self.db.checked(cells(row))?))?;
            Ok(true)
        })
    }

    fn find(&self, parts: &[&str]) -> Result<Option<Key>> {
        let key = quoted(&self.layout.key);
        let sql = format!(
            "SELECT {} FROM {} WHERE {} LIMIT 1",
            key.join(", "),
            ident(&self.layout.root),
            compare(&key, "=", 0)
        );
        // A column with no type compares numbers only with numbers, so both readings are tried.
        let as_text: Vec<_> = parts.iter().map(|part| Cell::Text((*part).to_owned())).collect();
        let typed: Vec<_> =
            parts.iter().zip(&as_text).map(|(part, text)| serde_json::from_str(part).unwrap_or(text.clone())).collect();
        Ok(self.db.rows_for(&sql, &as_text)?.pop().or(self.db.rows_for(&sql, &typed)?.pop()).map(Key))
    }

    fn missing<'k>(&self, keys: &'k [Key]) -> Result<Vec<&'k Key>> {
        let mut missing = Vec::new();
        for key in keys {
            if self.root(key)?.is_none() {
                missing.push(key);
            }
        }
        Ok(missing)
    }

    /// Goes over each unindexed table once.
    fn prepare(&mut self, keys: &[&Key]) -> Result<()> {
        let layout = self.layout;
        // The nodes that need a pass, and those on the way to them.
        let mut is_needed = vec![false; self.headings.len()];
        for (index, join) in layout.children.iter().enumerate().rev() {
            is_needed[index + 1] |= self.joined[index].may_need_pass();
            is_needed[join.under] |= is_needed[index + 1];
        }
        if !is_needed[0] {
            return Ok(());
        }
        let below = |above: usize| -> Vec<usize> {
            layout
                .joins()
                .filter(|(node, join)| join.under == above && is_needed[*node])
                .map(|(node, _)| node)
                .collect()
        };
        // For each node, the different values that the batch joins it by.
        let mut wanted = vec![HashMap::new(); is_needed.len()];
        let under_root = below(0);
        for key in keys {
            if let Some(root) = self.root(key)? {
                self.note_values(&root, &under_root, &mut wanted);
            }
        }
        for node in (1..is_needed.len()).filter(|node| is_needed[*node]) {
            let own: Rows = wanted[node].drain().map(|(_, values)| values).collect();
            self.joined[node - 1].find_candidates(self.db, &own)?;
            let next = below(node);
            if next.is_empty() {
                continue;
            }
            for values in &own {
                self.each_row(node, values, &mut |row| {
                    self.note_values(&row, &next, &mut wanted);
                    Ok(())
                })?;
            }
        }
        Ok(())
    }

    fn read(&mut self, key: &Key) -> Result<Option<Snapshot>> {
        let Some(root) = self.root(key)? else { return Ok(None) };
        graph::assemble(self, self.layout, &self.headings, root).map(Some)
    }
}

impl RowSource for FileReader<'_> {
    fn join_values(&self, node: usize, above: &[Cell]) -> Vec<Cell> {
        pick(above, &self.joined[node - 1].parent)
    }

    fn each_row(&self, node: usize, values: &[Cell], visit: &mut dyn FnMut(Vec<Cell>) -> Result<()>) -> Result<()> {
        let table = &self.joined[node - 1];
        let mut select = |sql: &str, own_key: &[Cell]| {
            readings(values.iter().chain(own_key)).into_iter().try_for_each(|reading| {
                self.db.each(sql, params_from_iter(reading), |row| {
                    visit(self.db.checked(cells(row))?)?;
                    Ok(true)
                })
            })
        };
        if !table.needs_pass(values) {
            return select(&table.select, &[]);
        }
        let candidates = table.candidates.get(&equality_class(values));
        candidates.into_iter().flatten().try_for_each(|key| select(&table.select_candidate, key))
    }
}
