//! Finds the rows that hold a changed row, with one query for each.

use rusqlite::params_from_iter;

use super::{
    db::SourceFile,
    matching::{Matcher, Parameter, cells, readings},
    schema::ROWID,
};
use crate::{
    model::{Layout, Result},
    pipeline::{
        payloads::{Bookmark, HoldersRequest},
        source::{
            interface::Holders,
            sql::{ident, quoted},
        },
        values::{Affinity, Cell, Rows},
    },
};

pub struct FileHolders<'a> {
    db: &'a SourceFile,
    /// The step up from each node but the root.
    steps: Vec<Step>,
}

struct Step {
    table: String,
    wanted: String,
    matcher: Matcher,
    /// The order of pages. The row id is at the end of every index, so a page needs no sorting.
    order: Vec<String>,
    /// Which of `order` are text columns, where what looks like a BLOB is text that is not UTF-8.
    is_text: Vec<bool>,
}

impl<'a> FileHolders<'a> {
    pub fn new(db: &'a SourceFile, layout: &Layout) -> Result<Self> {
        let mut steps = Vec::new();
        for join in &layout.children {
            let above = db.table(layout.table_of(join.under))?;
            let wanted = layout.join(join.under).map_or(&layout.key, |next| &next.columns);
            wanted.iter().try_for_each(|column| above.column(column).map(drop))?;
            let matcher = if join.is_lookup {
                Matcher::referring(db, &above, &join.parent, &db.table(&join.table)?, &join.columns)?
            } else {
                Matcher::referred(&above, &join.parent)?
            };
            let order = if above.has_rowid { vec![ROWID.to_owned()] } else { above.row_key() };
            let is_text = order.iter().map(|column| above.affinity(column) == Affinity::Text).collect();
            steps.push(Step {
                table: ident(above.name()),
                wanted: quoted(wanted).join(", "),
                matcher,
                order: quoted(&order),
                is_text,
            });
        }
        Ok(Self { db, steps })
    }
}

impl Holders for FileHolders<'_> {
    fn prepare(&mut self, _: usize, _: &[Vec<Cell>]) -> Result<()> {
        Ok(())
    }

    fn of_child(&self, node: usize, values: &[Cell]) -> Result<Rows> {
        let Step { table, wanted, matcher, .. } = &self.steps[node - 1];
        self.db.rows_for(&format!("SELECT {wanted} FROM {table} WHERE {}", matcher.condition), values)
    }

    fn of_lookup(
        &self,
        node: usize,
        mut request: HoldersRequest,
        limit: usize,
    ) -> Result<(Rows, Option<HoldersRequest>)> {
        let step = &self.steps[node - 1];
        let schema_version = self.db.schema_version()?;
        let is_one_pass = request.rows.iter().any(|row| step.matcher.needs_pass(row));
        // VACUUM or a rebuild may have renumbered the rows, and then the search starts again.
        let is_good = |mark: &Bookmark| mark.schema_version == schema_version && mark.is_one_pass == is_one_pass;
        let mut after = request.after.take().filter(is_good).map(|mark| mark.row);
        let mut found = Rows::new();
        while !request.rows.is_empty() {
            let count = if is_one_pass { request.rows.len() } else { 1 };
            let page = self.page(step, &request.rows[..count], is_one_pass, after.take(), limit - found.len())?;
            let mut last = Vec::new();
            for mut row in page {
                last = row.split_off(row.len() - step.order.len());
                found.push(row);
            }
            if found.len() == limit {
                request.after = Some(Bookmark { schema_version, is_one_pass, row: last });
                return Ok((found, Some(request)));
            }
            request.rows.drain(..count);
        }
        Ok((found, None))
    }
}

impl FileHolders<'_> {
    fn page(
        &self,
        step: &Step,
        rows: &[Vec<Cell>],
        is_one_pass: bool,
        after: Option<Vec<Cell>>,
        limit: usize,
    ) -> Result<Rows> {
        let Step { table, wanted, matcher, order, is_text } = step;
        let values: Vec<_> = rows.iter().flat_map(readings).collect();
        let mut condition =
            if is_one_pass || values.len() > 1 { matcher.any_of(values.len()) } else { matcher.condition.clone() };
        let mut parameters = values.concat();
        let columns = order.join(", ");
        if let Some(after) = &after {
            condition += &format!(" AND ({columns}) > ({})", vec!["?"; order.len()].join(","));
            parameters.extend(after.iter().zip(is_text).map(|(cell, is_text)| match cell {
                Cell::Blob(bytes) if *is_text => Parameter::RawText(bytes),
                _ => Parameter::Cell(cell),
            }));
        }
        let limit = Cell::Integer(limit as i64);
        parameters.push(Parameter::Cell(&limit));
        let sql = format!("SELECT {wanted}, {columns} FROM {table} WHERE {condition} ORDER BY {columns} LIMIT ?");
        self.db.all(&sql, params_from_iter(parameters), cells)
    }
}
