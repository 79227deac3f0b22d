//! Users' SQL expressions, and what evaluates them. Each kind of source has them in its own dialect.

use std::sync::Arc;

use super::values::{Cell, Heading, Snapshot};
use crate::model::{ColumnFormat, Error, Object, Profile, Result};

pub const EXAMPLE: &str = "root columns are names and each child is a table, as in (SELECT sum(qty) FROM lines) > 0";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    /// As in a WHERE clause, NULL does not pass.
    Filter,
    Field,
    /// Its value is JSON, to be nested.
    JsonField,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Expression<'a> {
    /// Names it in errors.
    pub what: String,
    pub sql: &'a str,
    pub purpose: Purpose,
}

pub struct Value {
    pub cell: Cell,
    /// What its type calls for.
    pub format: Option<ColumnFormat>,
}

/// The value of each expression but the filter, or `None` if the filter keeps the instance out.
pub type Evaluated = Result<Option<Vec<Value>>>;

pub trait Evaluator {
    /// How many instances it pays to evaluate at once.
    fn batch_size(&self) -> usize;

    /// Refuses an expression that could never work, or that could give a wrong result.
    fn check(&self, headings: &Arc<[Heading]>, expression: &Expression) -> Result<()>;

    /// What the expressions make of each instance. A filter must come first, and the instances must have the same
    /// headings. The outer error is the source's trouble, and no instance's fault.
    fn evaluate(&mut self, expressions: &[Expression], instances: &[&Snapshot]) -> Result<Vec<Evaluated>>;
}

impl<'a> Expression<'a> {
    pub fn filter_of(object: &'a Object) -> Option<Self> {
        let what = "the object's --filter".to_owned();
        Some(Self { what, sql: object.filter.as_deref()?, purpose: Purpose::Filter })
    }

    /// A profile's filter, and the fields that have to be calculated.
    pub fn all_of(profile: &'a Profile, headings: &[Heading]) -> Vec<Self> {
        let new = |what: String, sql, purpose| Self { what, sql, purpose };
        let filter = profile.filter.iter().map(|sql| new("--filter".to_owned(), sql, Purpose::Filter));
        let fields = profile.field.iter().filter_map(|field| {
            let sql = field.sql.as_deref().filter(|sql| bare_column(sql, headings).is_none())?;
            Some(new(format!("--field {}", field.name), sql, Purpose::Field))
        });
        let json = profile.json_field.iter();
        let json = json.map(|field| new(format!("--json-field {}", field.name), &field.value, Purpose::JsonField));
        filter.chain(fields).chain(json).collect()
    }

    pub fn is_not_one(&self) -> Error {
        Error::usage(format!("{} must be one SQL expression, with no parameters", self.what)).hint(EXAMPLE)
    }

    /// An instance is looked at only when it changes, so it would not enter or leave such a filter in time.
    pub fn reads_the_clock(&self, by: &str) -> Error {
        Error::usage(format!("{} reads the clock, by {by}, and so would go stale", self.what)).hint(
            "have the subscriber compare the time, or publish a view that does, from a source with --capture scan",
        )
    }
}

/// The root's column that an expression merely names. It is published as that column is, with no calculation.
pub fn bare_column<'h>(sql: &str, headings: &'h [Heading]) -> Option<&'h str> {
    let root = headings.first()?;
    let sql = sql.trim();
    let name = match sql.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')) {
        Some(quoted) => quoted,
        None if sql.starts_with(|c: char| !c.is_ascii_digit())
            && sql.chars().all(|c| c.is_alphanumeric() || c == '_') =>
        {
            sql
        }
        None => return None,
    };
    Some(&root.columns[root.position(name)?].0)
}
