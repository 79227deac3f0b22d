//! A source that is a SQLite file.

mod capture;
mod db;
mod holders;
mod layout;
pub mod log;
mod matching;
mod migrations;
mod reader;
mod replace;
mod schema;
mod sql_text;
mod triggers;

pub use capture::broken_tables;
pub use db::{SourceFile, sqlite_message};
pub use sql_text::clock_reading;

use super::interface::{Holders, Reader, SourceDb};
use crate::{
    model::{Layout, Object, Result, SchemaMarks},
    pipeline::expression::Evaluator,
};

impl SourceDb for SourceFile {
    /// In rollback mode, this keeps the application from committing.
    fn begin_read(&self) -> Result<()> {
        self.execute("BEGIN; SELECT 1 FROM sqlite_schema LIMIT 0")
    }

    fn end_read(&self) {
        // This fails only if an error has ended the transaction already.
        let _ = self.execute("ROLLBACK");
    }

    fn layout(&self, object: &Object, old: Option<&Layout>) -> Result<(Layout, Vec<String>)> {
        layout::resolve(self, object, old)
    }

    fn has_duplicate_keys(&self, layout: &Layout) -> Result<bool> {
        layout::has_duplicate_keys(self, layout)
    }

    fn reader<'a>(&'a self, layout: &'a Layout) -> Result<Box<dyn Reader + 'a>> {
        Ok(Box::new(reader::FileReader::new(self, layout)?))
    }

    fn holders<'a>(&'a self, layout: &'a Layout) -> Result<Box<dyn Holders + 'a>> {
        Ok(Box::new(holders::FileHolders::new(self, layout)?))
    }

    fn evaluator<'a>(&'a self, _: &'a Layout) -> Option<Box<dyn Evaluator + 'a>> {
        None
    }

    fn changes_by_itself(&self, layout: &Layout) -> Result<bool> {
        let views: Vec<(String, String)> =
            self.all("SELECT name, sql FROM sqlite_schema WHERE type = 'view'", [], |row| row.try_into())?;
        // One view may be made of another.
        let has_view = views.iter().any(|(name, _)| layout.tables().any(|table| table == name));
        Ok(has_view && views.iter().any(|(_, sql)| clock_reading(sql).is_some()))
    }

    fn schema_marks(&self, tables: &[&String]) -> Result<SchemaMarks> {
        migrations::schema_marks(self, tables)
    }
}
