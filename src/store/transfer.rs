//! Copies a whole store into one of another kind, a batch of rows at a time.
//!
//! Queues, with their states, counts and claims, go through the seam. All else goes table by table, since the seam cannot list it or put
//! it back as it was. What only one backend has, such as an index of its own, that backend derives at the end.

use self::Kind::{Bytes, Flag, Note, Number, Text};
use super::backend::{Changes, DefinitionChange, QueueQuery, Transaction};
use crate::model::{Band, Result};

/// A batch ends with the row that brings it to either limit.
const BATCH_ROWS: usize = 2000;
const BATCH_BYTES: usize = 1 << 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Number,
    Flag,
    Text,
    /// Text that may hold a NUL.
    Note,
    Bytes,
}

#[derive(Debug)]
pub enum Value {
    Null,
    /// A number, or a flag as 0 or 1.
    Number(i64),
    Bytes(Vec<u8>),
}

pub type Row = Vec<Value>;

pub struct Table {
    pub name: &'static str,
    /// The order in which rows are copied. Where their own ids stay behind, it is what keeps them in sequence.
    pub order: &'static str,
    pub columns: &'static [(&'static str, Kind)],
}

#[rustfmt::skip]
pub const TABLES: &[Table] = &[
    Table { name: "messages", order: "id", columns: &[
        ("id", Number), ("queue", Number), ("key", Text), ("type", Text), ("enqueued_at", Number), ("package", Number),
        ("row", Number), ("dedup", Text), ("extra", Text), ("payload", Bytes), ("checksum", Number),
    ] },
    Table { name: "slots", order: "queue, band, id", columns: &[
        ("queue", Number), ("band", Number), ("id", Number), ("priority", Number), ("due", Number),
        ("attempts", Number), ("started_at", Number), ("finished_at", Number), ("exit_code", Number), ("claim", Number),
        ("failures", Number), ("first_failure", Number), ("crashes", Number), ("cancel", Flag), ("rare", Text),
        ("key", Text),
    ] },
    Table { name: "history", order: "message, id", columns: &[
        ("message", Number), ("kind", Text), ("attempt", Number), ("started_at", Number), ("at", Number),
        ("exit_code", Number), ("note", Note), ("stderr", Bytes), ("data", Bytes), ("layout", Text),
    ] },
    Table { name: "lanes", order: "queue, key", columns: &[
        ("queue", Number), ("key", Text), ("head", Number), ("size", Number), ("followers", Number), ("floor", Number),
    ] },
    Table { name: "edges", order: "open, is_package, prerequisite, dependent", columns: &[
        ("open", Flag), ("is_package", Flag), ("prerequisite", Number), ("dependent", Number),
    ] },
    Table { name: "expiries", order: "at, message", columns: &[("at", Number), ("message", Number)] },
    Table { name: "lane_starts", order: "queue, key", columns: &[("queue", Number), ("key", Text), ("at", Number)] },
    Table { name: "documents", order: "kind, name", columns: &[("kind", Text), ("name", Text), ("body", Text)] },
    Table { name: "events", order: "trail, id", columns: &[("trail", Number), ("id", Number), ("body", Text)] },
    Table { name: "instances", order: "owner, key", columns: &[
        ("owner", Text), ("key", Text), ("version", Number), ("hash", Bytes),
    ] },
    Table { name: "inbox", order: "id", columns: &[
        ("queue", Text), ("key", Text), ("payload", Text), ("type", Text), ("priority", Text), ("delay", Text),
        ("at", Text), ("time_limit", Text), ("dedup", Text), ("actor", Text), ("data_area", Text), ("class", Text),
        ("action", Text), ("field1", Text), ("field2", Text), ("process", Text), ("integration", Text), ("after", Text),
        ("after_package", Text), ("always", Text), ("debounce", Text), ("debounce_max", Text), ("expires", Text),
    ] },
];

impl Table {
    fn column_list(&self) -> String {
        self.columns.iter().map(|(name, _)| format!("\"{name}\"")).collect::<Vec<_>>().join(", ")
    }

    pub fn select(&self) -> String {
        format!("SELECT {} FROM {} ORDER BY {}", self.column_list(), self.name, self.order)
    }

    /// An INSERT, up to where its rows are given.
    pub fn insert(&self) -> String {
        format!("INSERT INTO {} ({})", self.name, self.column_list())
    }
}

/// A transaction that can be either end of a copy.
pub trait Tables: Transaction {
    fn each_row(&self, table: &Table, visit: &mut dyn FnMut(Row) -> Result<()>) -> Result<()>;

    fn add_rows(&self, table: &Table, rows: &[Row]) -> Result<()>;

    /// Derives what was not copied, and takes on the identity of the original.
    fn complete(&self, uid: &str) -> Result<()>;
}

/// `to` must be empty. It gives out no id that either has given out.
pub fn copy(from: &dyn Tables, to: &dyn Tables) -> Result<()> {
    let original = from.start()?;
    // A process that has cached the definitions of either must see that they have changed.
    to.define(DefinitionChange::SetGeneration(original.generation.max(to.start()?.generation).saturating_add(1)))?;
    to.define(DefinitionChange::SetShutDown(original.shut_down))?;
    to.define(DefinitionChange::SkipIdsTo(original.highest_id))?;
    for queue in from.queues(QueueQuery::All)? {
        to.define(DefinitionChange::SaveQueue(&queue))?;
        to.write(&Changes { states: vec![(queue.id, from.state(queue.id)?)], ..Changes::default() })?;
    }
    let counts = from.counts(None, Band::FIRST..=Band::Cancelled)?.into_iter().collect();
    to.write(&Changes { counts, saved_claims: from.claims()?, ..Changes::default() })?;
    for table in TABLES {
        copy_table(table, from, to)?;
    }
    to.complete(&original.uid)
}

fn copy_table(table: &Table, from: &dyn Tables, to: &dyn Tables) -> Result<()> {
    let mut batch = Vec::new();
    let mut bytes = 0;
    from.each_row(table, &mut |row| {
        bytes += row.iter().map(|value| if let Value::Bytes(bytes) = value { bytes.len() } else { 0 }).sum::<usize>();
        batch.push(row);
        if batch.len() == BATCH_ROWS || bytes >= BATCH_BYTES {
            to.add_rows(table, &batch)?;
            batch.clear();
            bytes = 0;
        }
        Ok(())
    })?;
    to.add_rows(table, &batch)
}
