//! Finds the rows that hold changed rows, with one query for each table on the way up.

use std::collections::HashMap;

use super::{
    db::SourceServer,
    matching::{Matcher, after},
    selection::Selection,
};
use crate::{
    model::{Layout, Result},
    pipeline::{
        payloads::{Bookmark, HoldersRequest},
        source::interface::Holders,
        values::{Cell, Key, Rows},
    },
};

pub struct ServerHolders<'a> {
    db: &'a SourceServer,
    layout: &'a Layout,
    /// The step up from each node but the root.
    steps: Vec<Step>,
}

struct Step {
    matcher: Matcher,
    wanted: Selection,
    /// The holders that have been prepared, by the text of the values that lead to them.
    found: HashMap<String, Rows>,
}

impl<'a> ServerHolders<'a> {
    pub fn new(db: &'a SourceServer, layout: &'a Layout) -> Result<Self> {
        let catalog = db.catalog(&Vec::from_iter(layout.tables()))?;
        let mut steps = Vec::new();
        for join in &layout.children {
            let above = catalog.table(layout.table_of(join.under))?;
            let wanted = layout.join(join.under).map_or(&layout.key, |next| &next.columns);
            steps.push(Step {
                matcher: Matcher::new(above, &join.parent, catalog.table(&join.table)?, &join.columns)?,
                wanted: Selection::of_keys(above, wanted)?,
                found: HashMap::new(),
            });
        }
        Ok(Self { db, layout, steps })
    }

    fn fetch(&self, step: &Step, rows: &[&[Cell]]) -> Result<HashMap<String, Rows>> {
        let sql = step.matcher.query(&format!("{}, v.n", step.wanted.sql()), rows);
        self.db.snapshot(|| {
            let mut found = HashMap::<_, Rows>::new();
            self.db.each(&sql, &mut |row| {
                if let Some(values) = step.wanted.number(&row).and_then(|number| rows.get(number)) {
                    found.entry(Key(values.to_vec()).text()).or_default().push(step.wanted.cells(&row));
                }
                Ok(())
            })?;
            Ok(found)
        })
    }
}

fn distinct(rows: &[Vec<Cell>]) -> Vec<&[Cell]> {
    let by_text: HashMap<_, _> = rows.iter().map(|row| (Key(row.clone()).text(), row.as_slice())).collect();
    by_text.into_values().collect()
}

impl Holders for ServerHolders<'_> {
    fn prepare(&mut self, node: usize, rows: &[Vec<Cell>]) -> Result<()> {
        let Some(join) = self.layout.join(node) else { return Ok(()) };
        if join.is_lookup || rows.is_empty() {
            return Ok(());
        }
        let step = &self.steps[node - 1];
        let found = step.matcher.with_possible(self.db, &distinct(rows), |rows| self.fetch(step, rows))?;
        let above: Rows = found.values().flatten().cloned().collect();
        self.steps[node - 1].found.extend(found);
        self.prepare(join.under, &above)
    }

    fn of_child(&self, node: usize, values: &[Cell]) -> Result<Rows> {
        Ok(self.steps[node - 1].found.get(&Key(values.to_vec()).text()).cloned().unwrap_or_default())
    }

    fn of_lookup(&self, node: usize, request: HoldersRequest, limit: usize) -> Result<(Rows, Option<HoldersRequest>)> {
        let Step { matcher, wanted, .. } = &self.steps[node - 1];
        let columns = wanted.sql();
        let condition = request.after.as_ref().map_or("true".to_owned(), |mark| after(&columns, &mark.row));
        let page = matcher.with_possible(self.db, &distinct(&request.rows), |rows| {
            let query = matcher.query(&format!("DISTINCT {columns}"), rows);
            wanted.all(
                self.db,
                &format!("{query} WHERE ({columns}) IS NOT NULL AND {condition} ORDER BY {columns} LIMIT {limit}"),
            )
        })?;
        let bookmark = |last: &Vec<Cell>| Bookmark { schema_version: 0, is_one_pass: true, row: last.clone() };
        let rest = page.get(limit - 1).map(|last| HoldersRequest { after: Some(bookmark(last)), ..request });
        Ok((page, rest))
    }
}
