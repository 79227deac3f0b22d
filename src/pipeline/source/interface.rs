//! What the pipeline needs of a source, whatever kind of database it is.

use std::sync::Arc;

use super::captured::{CapturedTable, Installation, Wanted};
use crate::{
    model::{Layout, Object, Result, SchemaMarks, StoreIdentity},
    pipeline::{
        expression::Evaluator,
        graph::Schema,
        payloads::HoldersRequest,
        values::{Cell, Heading, Key, Rows, Snapshot},
    },
};

/// A connection to a source. Its errors name the source and say what to do.
pub trait SourceDb: Schema + Capture + Send {
    /// Until [`Self::end_read`], each instance is read as it stood at one moment.
    fn begin_read(&self) -> Result<()>;

    fn end_read(&self);

    /// An object's layout, with warnings of what will be slow or wrong. `old` is the one that it had.
    fn layout(&self, object: &Object, old: Option<&Layout>) -> Result<(Layout, Vec<String>)>;

    /// Whether the key's columns fail to tell some rows apart.
    fn has_duplicate_keys(&self, layout: &Layout) -> Result<bool>;

    /// Refuses a layout whose tables or columns are missing.
    fn reader<'a>(&'a self, layout: &'a Layout) -> Result<Box<dyn Reader + 'a>>;

    fn holders<'a>(&'a self, layout: &'a Layout) -> Result<Box<dyn Holders + 'a>>;

    /// `None` if its expressions are SQLite's, which need no source to evaluate them.
    fn evaluator<'a>(&'a self, layout: &'a Layout) -> Option<Box<dyn Evaluator + 'a>>;

    /// Whether the instances can change while nothing is written to the source, as those of a view that reads the clock do.
    fn changes_by_itself(&self, layout: &Layout) -> Result<bool>;

    /// A table that does not exist gets an empty mark.
    fn schema_marks(&self, tables: &[&String]) -> Result<SchemaMarks>;
}

impl dyn SourceDb + '_ {
    pub fn read<T>(&self, work: impl FnOnce() -> Result<T>) -> Result<T> {
        let result = self.begin_read().and_then(|()| work());
        self.end_read();
        result
    }
}

/// Writes and runs the SQL that puts triggers and a log in a source.
pub trait Capture {
    fn installation(&self) -> Result<Installation>;

    /// The SQL that removes whatever is installed, and captures `tables` for `owner` afresh.
    fn reinstallation(&self, tables: &[CapturedTable], owner: &StoreIdentity) -> Result<Vec<String>>;

    /// The SQL that takes the source from `old` to `new`. It touches only the tables that differ, because
    /// repairing another table's triggers in passing would hide that they have missed changes.
    fn changes(&self, old: &Wanted, new: &Wanted, owner: &StoreIdentity) -> Result<Vec<String>>;

    /// The SQL that puts back those triggers of `tables` that are missing or out of date, and the log if it is
    /// missing. There is none if all is well.
    fn repairs(&self, tables: &[CapturedTable], owner: &StoreIdentity) -> Result<Vec<String>>;

    /// The SQL that removes qlane's triggers, except those of `tables`.
    fn stray_removals(&self, tables: &[CapturedTable]) -> Result<Vec<String>>;

    /// The SQL that removes the log, once no trigger is left.
    fn log_removal(&self) -> String;

    /// Refuses tables that qlane has no right to put triggers on.
    fn check_may_capture(&self, tables: &[CapturedTable]) -> Result<()>;

    /// What people should know before these tables get triggers.
    fn capture_warnings(&self, tables: &[CapturedTable]) -> Result<Vec<String>>;

    /// Runs the statements without committing, and keeps any other qlane from doing the same. Closing the
    /// connection undoes them.
    fn stage(&self, statements: &[String]) -> Result<()>;

    fn commit(&self) -> Result<()>;

    /// Runs all of the statements, or none.
    fn write(&self, statements: &[String]) -> Result<()>;
}

/// Reads one object's instances.
pub trait Reader {
    fn headings(&self) -> &Arc<[Heading]>;

    /// Visits the key of every instance.
    fn each_key(&self, visit: &mut dyn FnMut(Key) -> Result<()>) -> Result<()>;

    /// The key, as the root has it, that a person means by these words.
    fn find(&self, parts: &[&str]) -> Result<Option<Key>>;

    /// Those of `keys` that no root row has.
    fn missing<'k>(&self, keys: &'k [Key]) -> Result<Vec<&'k Key>>;

    /// Does the work that a batch shares. It must be given the keys that [`Self::read`] is then asked for, in order.
    fn prepare(&mut self, keys: &[&Key]) -> Result<()>;

    /// Reads an instance, if it exists. One that is too large is refused.
    fn read(&mut self, key: &Key) -> Result<Option<Snapshot>>;
}

/// Goes one step up an object's tree: from a row to the rows that hold it.
///
/// Each holder comes as the values by which it joins the node above it in turn, or for the root as its key.
pub trait Holders {
    /// Does the work that a batch shares. It must be given the rows of `node` that are then followed upwards.
    fn prepare(&mut self, node: usize, rows: &[Vec<Cell>]) -> Result<()>;

    /// The row that a child with these values points at, if it is there.
    fn of_child(&self, node: usize, values: &[Cell]) -> Result<Rows>;

    /// At most `limit` of the rows that point at the request's rows, and the request for the rest.
    fn of_lookup(&self, node: usize, request: HoldersRequest, limit: usize) -> Result<(Rows, Option<HoldersRequest>)>;
}
