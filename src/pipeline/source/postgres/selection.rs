//! What a query selects from its table `t`, and how to read that.

use super::{
    db::SourceServer,
    table::{Column, Table},
    types::Kind,
};
use crate::{
    model::{ColumnFormat, Result},
    pipeline::values::{Cell, Heading, Rows},
    store::client::TextRow,
};

#[derive(Default)]
pub struct Selection {
    expressions: Vec<String>,
    kinds: Vec<Kind>,
}

impl Selection {
    /// These columns as keys and joins need them.
    pub fn of_keys(table: &Table, columns: &[String]) -> Result<Self> {
        let mut selection = Self::default();
        for column in table.columns_named(columns)? {
            selection.push(column.sql(), column.kind());
        }
        Ok(selection)
    }

    /// The columns of a heading, as they are published.
    pub fn published(table: &Table, heading: &Heading) -> Result<Self> {
        let mut selection = Self::default();
        for name in heading.names() {
            let column = table.column(name)?;
            let is_json_text =
                column.published_kind() == Kind::TEXT && heading.formats.get(name) == Some(&ColumnFormat::Json);
            let kind = if is_json_text { Kind::JSON } else { column.published_kind() };
            if kind != column.kind() {
                // The brackets keep a key or a join from taking this for the column as it is.
                selection.push(format!("({})", column.sql()), kind);
            } else {
                selection.push(column.sql(), column.kind());
            }
        }
        Ok(selection)
    }

    fn push(&mut self, expression: String, kind: Kind) {
        self.expressions.push(expression);
        self.kinds.push(kind);
    }

    /// Where a column is in a row, as keys and joins need it. It is added if it is not read so yet.
    pub fn position(&mut self, column: &Column) -> usize {
        let expression = column.sql();
        self.expressions.iter().position(|own| *own == expression).unwrap_or_else(|| {
            self.push(expression, column.kind());
            self.kinds.len() - 1
        })
    }

    pub fn sql(&self) -> String {
        self.expressions.join(", ")
    }

    pub fn cells(&self, row: &TextRow) -> Vec<Cell> {
        self.kinds.iter().enumerate().map(|(index, kind)| kind.cell(row.get(index))).collect()
    }

    /// The `v.n` of a row that has it after the selection.
    pub fn number(&self, row: &TextRow) -> Option<usize> {
        row.get(self.kinds.len())?.parse().ok()
    }

    /// All rows of a query for this selection.
    pub fn all(&self, db: &SourceServer, sql: &str) -> Result<Rows> {
        db.snapshot(|| {
            let mut rows = Vec::new();
            db.each(sql, &mut |row| {
                rows.push(self.cells(&row));
                Ok(())
            })?;
            Ok(rows)
        })
    }
}
