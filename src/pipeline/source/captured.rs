//! Which tables a source's objects need captured, and how their events are labelled.

use std::collections::BTreeSet;

use crate::{
    model::{Error, Join, Object, Source, StoreIdentity},
    pipeline::values::{self, Cell},
};

/// One table, captured for one object.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct CapturedTable {
    pub object: String,
    pub table: String,
    pub is_child: bool,
    /// What is logged: a root's key, or the columns by which another table joins the one above it.
    pub columns: Vec<String>,
    /// What its events have in the log's `object` column.
    pub label: String,
}

/// What the events of a join have in the log's `object` column.
///
/// One table can be in an object several times, joined by different columns, so the label says which were logged.
/// It does not depend on the join's position, and so events outlive a change to the rest of the object.
pub fn label(object: &str, join: &Join) -> String {
    format!("{object}/{}", short_hash(&join.columns.join("\0")))
}

/// The object that a label belongs to.
pub fn object_of(label: &str) -> &str {
    label.split_once('/').map_or(label, |(object, _)| object)
}

pub(super) fn short_hash(text: &str) -> String {
    values::digest(text.as_bytes())[..6].to_owned()
}

impl CapturedTable {
    /// The tables of a source's objects, leaving out those whose events are deactivated.
    pub fn all(source: &Source, objects: &[Object]) -> Vec<Self> {
        let mut tables = Vec::new();
        for Object { name, layout, .. } in objects.iter().filter(|object| object.source == source.name) {
            let captured = |table: &str, is_child, columns: &[String], label| Self {
                object: name.clone(),
                table: table.to_owned(),
                is_child,
                columns: columns.to_vec(),
                label,
            };
            tables.push(captured(&layout.root, false, &layout.key, name.clone()));
            for join in &layout.children {
                let table = captured(&join.table, true, &join.columns, label(name, join));
                if !tables.contains(&table) {
                    tables.push(table);
                }
            }
        }
        tables.retain(|captured| source.is_active(&captured.table));
        tables
    }
}

/// What the definitions want of one source.
#[derive(Default, PartialEq)]
pub struct Wanted {
    pub source: Source,
    pub tables: BTreeSet<CapturedTable>,
    pub has_log: bool,
}

impl Wanted {
    pub fn of(source: Source, objects: &[Object]) -> Self {
        if !source.uses_triggers() {
            return Self { source, ..Self::default() };
        }
        let has_log = objects.iter().any(|object| object.source == source.name);
        Self { tables: CapturedTable::all(&source, objects).into_iter().collect(), has_log, source }
    }
}

/// Whose triggers a source has.
#[derive(Clone, Debug, PartialEq)]
pub enum Installation {
    Absent,
    /// They name no store: an earlier release made them, or a tool has dropped the name.
    Unowned,
    Owned(StoreIdentity),
}

impl Installation {
    /// `owner` is what [`Self::record_of`] made, if the source has that.
    pub fn new(is_present: bool, owner: Option<&str>) -> Self {
        match owner.and_then(|json| serde_json::from_str(json).ok()) {
            Some(owner) => Self::Owned(owner),
            None if is_present => Self::Unowned,
            None => Self::Absent,
        }
    }

    pub fn record_of(owner: &StoreIdentity) -> String {
        serde_json::to_string(owner).unwrap_or_default()
    }

    pub fn is_owned_by(&self, store: &StoreIdentity) -> bool {
        matches!(self, Self::Owned(owner) if owner.is_same(store))
    }

    /// The name of the store that owns them, unless that is `this` one.
    pub fn other_store(&self, this: &StoreIdentity) -> Option<&str> {
        match self {
            Self::Owned(owner) if !owner.is_same(this) => Some(&owner.name),
            Self::Owned(_) | Self::Unowned | Self::Absent => None,
        }
    }

    /// Whether `this` store may take events from the log.
    pub fn serves(&self, this: &StoreIdentity) -> bool {
        *self == Self::Absent || self.is_owned_by(this)
    }
}

/// What to say of a source whose triggers serve another store.
pub fn belongs_to(source: &str, other_store: &str) -> Error {
    Error::conflict(format!("the triggers in source '{source}' serve another store, {other_store}")).hint(format!(
        "to move them to this one, run `qlane source attach {source} --take-over`; to read beside it, \
         `qlane source set {source} --capture scan`"
    ))
}

/// One row of the log: a trigger's note that a row of `table` has changed.
pub struct Event {
    pub id: i64,
    pub object: String,
    pub table: String,
    pub is_child: bool,
    /// A root's key or a child's reference to it. Nulls may follow.
    pub values: Vec<Cell>,
}
