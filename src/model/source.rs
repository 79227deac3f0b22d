//! A source of the change pipeline, and what was last seen of it.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Document, Timestamp, is_default};

/// An application's own SQLite file.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Source {
    pub name: String,
    pub path: String,
    /// The tables whose changes are not captured just now.
    #[serde(default, skip_serializing_if = "is_default")]
    pub inactive: Vec<String>,
}

impl Source {
    pub fn is_active(&self, table: &str) -> bool {
        !self.inactive.iter().any(|inactive| inactive.eq_ignore_ascii_case(table))
    }
}

/// Why a source's changes are not all getting through.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Fault {
    pub error: String,
    /// The event services that it affects.
    pub services: Vec<String>,
}

/// The events that wait in a source for one service.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Backlog {
    pub events: i64,
    pub oldest: Timestamp,
}

/// What was last seen of a source.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct SourceState {
    pub name: String,
    /// The highest event number that the source has given out.
    pub high: i64,
    /// Every event up to this number has been deleted from it.
    pub floor: i64,
    /// The source or the store has gone back to an earlier state. Only a resync clears this.
    pub restored: bool,
    /// A resync has begun and not yet finished.
    pub resyncing: bool,
    pub fault: Option<Fault>,
    /// What waits in the source, by the name of the event service that it waits for.
    pub backlog: BTreeMap<String, Backlog>,
}

impl Document for SourceState {
    const KIND: &str = "source-state";
    const IS_DEFINITION: bool = false;

    fn name(&self) -> String {
        self.name.clone()
    }
}

impl Document for Source {
    const KIND: &str = "source";

    fn name(&self) -> String {
        self.name.clone()
    }
}
