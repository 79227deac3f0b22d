//! Reads an object's instances in groups: one snapshot for a group, and one query for each of its tables.

use std::{
    cell::Cell as Counter,
    collections::{BTreeSet, HashMap, HashSet},
    sync::Arc,
};

use super::{
    catalog::Catalog,
    db::{self, SourceServer},
    matching::{Matcher, after},
    selection::Selection,
    table::{Column, Table, lacks_rights},
};
use crate::{
    model::{Error, ErrorKind, Layout, Result, text},
    pipeline::{
        graph::{self, RowSource},
        source::{interface::Reader, sql::joined},
        values::{Cell, Heading, Key, Rows, Snapshot, pick},
    },
    store::client::Cause,
};

/// A group of several instances that is larger is read again in smaller ones.
const GROUP_BYTES: usize = 4 << 20;
/// How many keys one transaction lists.
const KEYS_IN_PAGE: usize = 50_000;

pub struct ServerReader<'a> {
    db: &'a SourceServer,
    layout: &'a Layout,
    headings: Arc<[Heading]>,
    root: Table,
    nodes: Vec<Node>,
    /// The keys that were prepared for, and how many of them the groups so far have had.
    keys: Vec<Key>,
    done: usize,
    group_size: usize,
    group: Group,
    /// Why a group could not be read. The rest of the batch then fails at once, rather than each waiting in turn.
    failure: Option<String>,
}

struct Node {
    selection: Selection,
    matcher: Matcher,
    /// Where a row of the node above has what it joins by. For the root, where its own row has the key.
    positions: Vec<usize>,
    order: String,
}

/// A node's rows by the text of the values that join them. For the root, that is its key.
type JoinedRows = HashMap<String, Rows>;

#[derive(Default)]
struct Group {
    /// The text of each key that was looked for.
    keys: HashSet<String>,
    /// One for each node, or none at all if the group is one instance that is too large.
    rows: Vec<JoinedRows>,
    /// Why the server cannot give the rows of the one instance that the group then is.
    error: Option<String>,
}

impl<'a> ServerReader<'a> {
    /// Also refuses tables that the role cannot read in full.
    pub fn new(db: &'a SourceServer, layout: &'a Layout, catalog: &Catalog) -> Result<Self> {
        let tables = layout.tables().map(|name| catalog.table(name)).collect::<Result<Vec<_>>>()?;
        let mut headings = Vec::new();
        let mut nodes = Vec::<Node>::new();
        let mut grants = BTreeSet::new();
        for (node, table) in tables.iter().enumerate() {
            table.check_shows_all_rows()?;
            let heading = graph::heading(layout, node, &table.heading());
            let mut selection = Selection::published(table, &heading)?;
            let (columns, above, from, origin) = match layout.join(node) {
                Some(join) => (&join.columns, tables[join.under], &join.parent, &mut nodes[join.under].selection),
                None => (&layout.key, *table, &layout.key, &mut selection),
            };
            let positions = above.columns_named(from)?.into_iter().map(|column| origin.position(column)).collect();
            let order = if table.key.is_empty() {
                format!("ROW({})::text", selection.sql())
            } else {
                joined(table.columns_named(&table.key)?, ", ", Column::sql)
            };
            let read: Vec<_> =
                heading.names().map(str::to_owned).chain(table.key.clone()).chain(columns.clone()).collect();
            grants.extend(table.grants_to_read(&read)?);
            grants.extend(above.grants_to_read(from)?);
            nodes.push(Node { selection, matcher: Matcher::new(table, columns, above, from)?, positions, order });
            headings.push(heading);
        }
        if !grants.is_empty() {
            let purpose = format!("read all that it needs in source '{}'", db.name());
            return Err(lacks_rights(&tables[0].role, &purpose, &Vec::from_iter(grants)));
        }
        Ok(Self {
            db,
            layout,
            headings: headings.into(),
            root: tables[0].clone(),
            nodes,
            keys: Vec::new(),
            done: 0,
            group_size: usize::MAX,
            group: Group::default(),
            failure: None,
        })
    }

    /// The keys, as the root has them, of the rows that these values find.
    fn existing(&self, wanted: &[&[Cell]]) -> Result<Rows> {
        let key = Selection::of_keys(&self.root, &self.layout.key)?;
        let matcher = &self.nodes[0].matcher;
        matcher.with_possible(self.db, wanted, |wanted| key.all(self.db, &matcher.query(&key.sql(), wanted)))
    }

    fn values_of<'k>(&self, keys: &'k [Key]) -> Vec<&'k [Cell]> {
        keys.iter().map(|key| key.0.as_slice()).filter(|values| values.len() == self.layout.key.len()).collect()
    }

    /// Reads the next group, as large a one as fits.
    fn advance(&mut self) -> Result<()> {
        self.group = Group::default();
        loop {
            let left = &self.keys[self.done..];
            let keys = &left[..left.len().min(self.group_size)];
            let limit = if keys.len() > 1 { GROUP_BYTES } else { text::MAX_PAYLOAD };
            let bytes = Counter::new(0);
            let fetch = |wanted: &[&[Cell]]| self.db.snapshot(|| self.fetch(wanted, limit, &bytes));
            let rows = match self.nodes[0].matcher.with_possible(self.db, &self.values_of(keys), fetch) {
                // One row can fail a whole query, as when a view divides by zero.
                Err(error) if keys.len() > 1 && (bytes.get() > limit || db::cause(&error) == Some(Cause::Other)) => {
                    self.group_size = keys.len().div_ceil(4);
                    continue;
                }
                Err(_) if bytes.get() > limit => Ok(Vec::new()),
                Err(error) if db::cause(&error) == Some(Cause::Other) => Err(error.to_string()),
                rows => Ok(rows?),
            };
            let (rows, error) = rows.map_or_else(|error| (Vec::new(), Some(error)), |rows| (rows, None));
            self.group = Group { keys: keys.iter().map(Key::text).collect(), rows, error };
            self.done += keys.len();
            if bytes.get() < GROUP_BYTES / 4 {
                self.group_size = self.group_size.saturating_mul(2);
            }
            return Ok(());
        }
    }

    /// The rows of each node. It fails as soon as `bytes`, which counts their size, is over `limit`.
    fn fetch(&self, keys: &[&[Cell]], limit: usize, bytes: &Counter<usize>) -> Result<Vec<JoinedRows>> {
        bytes.set(0);
        let mut all = Vec::<JoinedRows>::new();
        for (node, Node { selection, matcher, positions, order }) in self.nodes.iter().enumerate() {
            let above = self.layout.join(node).into_iter().flat_map(|join| all[join.under].values().flatten());
            let joins: HashMap<_, _> =
                above.map(|row| Key(pick(row, positions))).map(|values| (values.text(), values.0)).collect();
            let (texts, values): (Vec<_>, Vec<_>) =
                joins.iter().map(|(text, values)| (text, values.as_slice())).unzip();
            let wanted = if node == 0 { keys } else { &values };
            let mut rows = JoinedRows::new();
            if !wanted.is_empty() {
                let sql =
                    format!("{} ORDER BY v.n, {order}", matcher.query(&format!("{}, v.n", selection.sql()), wanted));
                self.db.each(&sql, &mut |row| {
                    let cells = selection.cells(&row);
                    bytes.set(bytes.get() + graph::size_of(&cells));
                    let text = match selection.number(&row).and_then(|number| texts.get(number)) {
                        Some(joined_by) => (*joined_by).clone(),
                        // A root goes by its own key. Under a loose collation 'a' finds 'A', which is another instance.
                        None => Key(pick(&cells, positions)).text(),
                    };
                    rows.entry(text).or_default().push(cells);
                    if bytes.get() > limit { Err(graph::too_large()) } else { Ok(()) }
                })?;
            }
            all.push(rows);
        }
        Ok(all)
    }
}

impl Reader for ServerReader<'_> {
    fn headings(&self) -> &Arc<[Heading]> {
        &self.headings
    }

    fn each_key(&self, visit: &mut dyn FnMut(Key) -> Result<()>) -> Result<()> {
        let key = Selection::of_keys(&self.root, &self.layout.key)?;
        let columns = key.sql();
        let select = format!("SELECT {columns} FROM {} t", self.root.name.sql());
        if self.layout.key != self.root.key {
            // With no index, each page would read everything.
            return self.db.snapshot(|| self.db.each(&select, &mut |row| visit(Key(key.cells(&row)))));
        }
        let mut condition = "true".to_owned();
        loop {
            let page =
                key.all(self.db, &format!("{select} WHERE {condition} ORDER BY {columns} LIMIT {KEYS_IN_PAGE}"))?;
            let next = page.get(KEYS_IN_PAGE - 1).map(|last| after(&columns, last));
            page.into_iter().try_for_each(|values| visit(Key(values)))?;
            let Some(next) = next else { return Ok(()) };
            condition = next;
        }
    }

    fn find(&self, parts: &[&str]) -> Result<Option<Key>> {
        let values: Vec<_> = parts.iter().map(|part| Cell::Text((*part).to_owned())).collect();
        Ok(self.existing(&[&values])?.pop().map(Key))
    }

    fn missing<'k>(&self, keys: &'k [Key]) -> Result<Vec<&'k Key>> {
        let present: HashSet<_> =
            self.existing(&self.values_of(keys))?.into_iter().map(|values| Key(values).text()).collect();
        Ok(keys.iter().filter(|key| !present.contains(&key.text())).collect())
    }

    fn prepare(&mut self, keys: &[&Key]) -> Result<()> {
        self.keys = keys.iter().map(|key| (*key).clone()).collect();
        self.done = 0;
        self.advance()
    }

    fn read(&mut self, key: &Key) -> Result<Option<Snapshot>> {
        let text = key.text();
        while !self.group.keys.contains(&text) {
            // Whatever kept a later group from being read is the source's trouble, and not this instance's.
            if let Some(failure) = &self.failure {
                return Err(Error::new(ErrorKind::SourceLocked, failure.clone()));
            }
            if self.done == self.keys.len() {
                self.keys.push(key.clone());
            }
            self.failure = self.advance().err().map(|error| error.to_string());
        }
        if let Some(error) = &self.group.error {
            return Err(Error::system(error.clone()));
        }
        let Some(roots) = self.group.rows.first() else { return Err(graph::too_large()) };
        let Some(root) = roots.get(&text).and_then(|rows| rows.first()) else { return Ok(None) };
        graph::assemble(self, self.layout, &self.headings, root.clone()).map(Some)
    }
}

impl RowSource for ServerReader<'_> {
    fn join_values(&self, node: usize, above: &[Cell]) -> Vec<Cell> {
        pick(above, &self.nodes[node].positions)
    }

    fn each_row(&self, node: usize, values: &[Cell], visit: &mut dyn FnMut(Vec<Cell>) -> Result<()>) -> Result<()> {
        let rows = self.group.rows[node].get(&Key(values.to_vec()).text());
        rows.into_iter().flatten().try_for_each(|row| visit(row.clone()))
    }
}
