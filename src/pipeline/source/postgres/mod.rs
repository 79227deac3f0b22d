//! A source that is a PostgreSQL database. The longer queries are in `sql/postgres-source/`.
//!
//! No transaction stays open while qlane works on what it has read, so a migration waits only for queries.

/// The text of a query in `sql/postgres-source/`.
macro_rules! query {
    ($name:literal) => {
        include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/sql/postgres-source/", $name, ".sql"))
    };
}

mod arrays;
mod capture;
mod catalog;
mod db;
mod evaluate;
mod health;
mod holders;
mod installed;
mod layout;
mod log;
mod matching;
mod name;
mod purity;
mod reader;
mod scalar;
mod selection;
mod table;
mod tokens;
mod triggers;
mod types;

pub use db::SourceServer;
pub use health::Health;
pub use log::{EventRow, Progress, Tables};

use self::table::Form;
use super::interface::{Holders, Reader, SourceDb};
use crate::{
    model::{Layout, Object, Result, SchemaMarks},
    pipeline::expression::Evaluator,
};

impl SourceDb for SourceServer {
    /// A reader takes a snapshot of its own for each group of instances.
    fn begin_read(&self) -> Result<()> {
        Ok(())
    }

    fn end_read(&self) {}

    fn layout(&self, object: &Object, old: Option<&Layout>) -> Result<(Layout, Vec<String>)> {
        layout::resolve(self, object, old)
    }

    fn has_duplicate_keys(&self, layout: &Layout) -> Result<bool> {
        layout::has_duplicate_keys(self, layout)
    }

    fn reader<'a>(&'a self, layout: &'a Layout) -> Result<Box<dyn Reader + 'a>> {
        let catalog = self.catalog(&Vec::from_iter(layout.tables()))?;
        Ok(Box::new(reader::ServerReader::new(self, layout, &catalog)?))
    }

    fn holders<'a>(&'a self, layout: &'a Layout) -> Result<Box<dyn Holders + 'a>> {
        Ok(Box::new(holders::ServerHolders::new(self, layout)?))
    }

    fn evaluator<'a>(&'a self, layout: &'a Layout) -> Option<Box<dyn Evaluator + 'a>> {
        Some(Box::new(evaluate::ServerEvaluator { db: self, layout }))
    }

    fn changes_by_itself(&self, layout: &Layout) -> Result<bool> {
        let catalog = self.catalog(&Vec::from_iter(layout.tables()))?;
        let mut tables = layout.tables().filter_map(|name| catalog.table(name).ok());
        Ok(tables.any(|table| table.is_unlogged || matches!(table.form, Form::View | Form::Foreign)))
    }

    fn schema_marks(&self, tables: &[&String]) -> Result<SchemaMarks> {
        Ok(self.catalog(tables)?.marks(tables))
    }
}
