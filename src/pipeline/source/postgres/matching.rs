//! Finds, in one query, the rows of a table whose columns match any of many values.

use super::{
    db::{self, SourceServer},
    table::{Category, Column, Form, Table},
    types::constant,
};
use crate::{
    model::{Error, Result},
    pipeline::{
        source::sql::{ident, joined},
        values::Cell,
    },
    store::client::Cause,
};

/// In its SQL the table is `t`, and the values are `v`, whose `n` says which of them a row has matched.
pub struct Matcher {
    table: String,
    /// A first row of nulls, which gives the others the types of the columns that they came from.
    types: String,
    names: String,
    condition: String,
    is_indexed: bool,
    /// What to do, if every query reads the whole table.
    pub warning: Option<String>,
}

/// Whether the types have an `=` between them. Any others are compared as text.
fn are_comparable(a: &Column, b: &Column) -> bool {
    a.type_name == b.type_name
        || (a.category == b.category && matches!(a.category, Category::Number | Category::String))
}

fn is_bad_constant(error: &Error) -> bool {
    matches!(db::cause(error), Some(Cause::BadConstant | Cause::BadTime))
}

impl Matcher {
    /// For values that come from the columns `from` of the table `origin`.
    pub fn new(table: &Table, columns: &[String], origin: &Table, from: &[String]) -> Result<Self> {
        let pairs: Vec<_> = table.columns_named(columns)?.into_iter().zip(origin.columns_named(from)?).collect();
        let condition = joined(pairs.iter().enumerate(), " AND ", |(index, (own, other))| {
            let cast = if are_comparable(own, other) { "" } else { "::text" };
            format!("{}{cast} = v.k{index}{cast}", own.sql())
        });
        let is_served = |own: &Column, other: &Column| are_comparable(own, other) || own.category == Category::String;
        let is_indexed = pairs.iter().any(|(own, other)| table.indexed.contains(&own.name) && is_served(own, other));
        let warning = (!is_indexed && table.form != Form::View).then(|| {
            let cost = format!("every batch of changes will read all of '{}'", table.name.spelled());
            if !pairs.iter().any(|(own, other)| is_served(own, other)) {
                return format!("{cost}, since '{}' points at it with another type", origin.name.spelled());
            }
            let terms = joined(columns, ", ", |column| ident(column));
            format!("{cost}; to spare that, run: CREATE INDEX ON {} ({terms})", table.name.sql())
        });
        Ok(Self {
            table: table.name.sql(),
            types: joined(from, ", ", |column| format!("(NULL::{}).{}", origin.name.sql(), ident(column))),
            names: joined(0..from.len(), ", ", |index| format!("k{index}")),
            condition,
            is_indexed,
            warning,
        })
    }

    fn values(&self, wanted: &[&[Cell]]) -> String {
        let rows = joined(wanted.iter().enumerate(), "", |(number, row)| {
            format!(",({number},{})", joined(*row, ",", constant))
        });
        format!("(VALUES (NULL::int, {}){rows}) v (n, {})", self.types, self.names)
    }

    /// A query for `select`, to which clauses can be added.
    pub fn query(&self, select: &str, wanted: &[&[Cell]]) -> String {
        // Left to itself, the planner may read all of a large table for each batch.
        let setting = if self.is_indexed { "off" } else { "on" };
        format!(
            "SET LOCAL enable_hashjoin = {setting}; SET LOCAL enable_mergejoin = {setting};\n\
             SELECT {select} FROM {} JOIN {} t ON {}",
            self.values(wanted),
            self.table,
            self.condition
        )
    }

    /// Runs `work` on those of `wanted` that the columns could hold. After a change of type, an old key may not be one.
    pub fn with_possible<T>(
        &self,
        db: &SourceServer,
        wanted: &[&[Cell]],
        work: impl Fn(&[&[Cell]]) -> Result<T>,
    ) -> Result<T> {
        match work(wanted) {
            Err(error) if is_bad_constant(&error) => work(&self.possible(db, wanted)?),
            result => result,
        }
    }

    fn possible<'v>(&self, db: &SourceServer, wanted: &[&'v [Cell]]) -> Result<Vec<&'v [Cell]>> {
        match db.execute(&format!("SELECT FROM {} LIMIT 0", self.values(wanted))) {
            Ok(()) => Ok(wanted.to_vec()),
            Err(error) if !is_bad_constant(&error) => Err(error),
            Err(_) if wanted.len() <= 1 => Ok(Vec::new()),
            Err(_) => {
                let (first, second) = wanted.split_at(wanted.len() / 2);
                Ok([self.possible(db, first)?, self.possible(db, second)?].concat())
            }
        }
    }
}

/// A condition for the rows that come after `last` in the order of `columns`.
pub fn after(columns: &str, last: &[Cell]) -> String {
    format!("({columns}) > ({})", joined(last, ", ", constant))
}
