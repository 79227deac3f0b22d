//! A source of the change pipeline, and what was last seen of it.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::{Document, Host, Timestamp, WorkerId, choice::choice, is_default};

choice!(
    /// How changes are found: by triggers that log them, or by comparing every instance with its hash.
    CaptureMode { Triggers = "triggers", Scan = "scan" }
);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SourceKind {
    /// SQLite.
    File,
    /// PostgreSQL.
    Server,
}

/// Tells a store from its copies, which have the same uid. A source's triggers name the one that they serve.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct StoreIdentity {
    pub uid: String,
    /// Its host and its address, which outlast a restore in place.
    pub name: String,
    /// Its inode, or its server's own number, which outlast a new name for it or for its host.
    pub place: String,
}

impl StoreIdentity {
    pub fn is_same(&self, other: &Self) -> bool {
        self.uid == other.uid && (self.name == other.name || self.place == other.place)
    }
}

/// An application's own database.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Source {
    pub name: String,
    /// A SQLite file, or a PostgreSQL URL that has no password.
    pub path: String,
    #[serde(default, rename = "password-file", skip_serializing_if = "is_default")]
    pub password_file: Option<String>,
    /// The tables whose changes are not captured just now.
    #[serde(default, skip_serializing_if = "is_default")]
    pub inactive: Vec<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub capture: CaptureMode,
    /// Whether a worker brings subscribers up to date by itself, after a migration, a restore or a changed definition.
    #[serde(default, rename = "auto-resync", skip_serializing_if = "is_default", deserialize_with = "yes_or_no")]
    pub auto_resync: bool,
    /// Nothing is captured, and nothing of qlane's is in it.
    #[serde(default, skip_serializing_if = "is_default", deserialize_with = "yes_or_no")]
    pub detached: bool,
    /// Whose workers read it, where several hosts share the store.
    #[serde(default, skip_serializing_if = "is_default")]
    pub host: Option<Host>,
}

fn yes_or_no<'de, D: serde::Deserializer<'de>>(deserializer: D) -> Result<bool, D::Error> {
    Ok(super::YesNo::deserialize(deserializer)? == super::YesNo::Yes)
}

impl Source {
    pub const PASSWORD_OPTION: &str = "--password-file";

    /// With the defaults for its kind. A tool that drops unknown tables would make triggers fail a file's writes.
    pub fn new(name: String, path: String) -> Self {
        let source = Self { name, path, auto_resync: true, ..Self::default() };
        match source.kind() {
            SourceKind::File => Self { capture: CaptureMode::Scan, ..source },
            SourceKind::Server => Self { capture: CaptureMode::Triggers, ..source },
        }
    }

    /// A file's path is absolute, and a URL never is.
    pub fn kind(&self) -> SourceKind {
        if self.path.starts_with('/') { SourceKind::File } else { SourceKind::Server }
    }

    /// Whether its objects have triggers and a log in it.
    pub fn uses_triggers(&self) -> bool {
        self.capture == CaptureMode::Triggers && !self.detached
    }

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

impl Backlog {
    pub fn add(&mut self, other: Self) {
        self.events += other.events;
        self.oldest = self.oldest.min(other.oldest);
    }
}

/// For each table, the number up to which its events are safe in the store.
pub type Taken = BTreeMap<String, i64>;

/// Enough about a table to tell that it has been altered or rebuilt.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct TableMark {
    /// A digest of its definition.
    pub definition: String,
    /// In a file, its row in the schema and its first page.
    pub place: (i64, i64),
    /// On a server, a digest that changes when rows may have come or gone with no trigger firing, as by TRUNCATE.
    #[serde(default, skip_serializing_if = "is_default")]
    pub storage: String,
}

/// The captured tables as of one version of a source's schema.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct SchemaMarks {
    pub version: i64,
    pub tables: BTreeMap<String, TableMark>,
}

impl SchemaMarks {
    /// Whether a table may have changed since `earlier` in a way that fires no trigger.
    pub fn has_changed(&self, table: &str, earlier: &Self) -> bool {
        /// A rebuild drops and creates a table and at least three triggers. VACUUM moves tables too, in one step.
        const STEPS_IN_REBUILD: i64 = 5;
        let (Some(now), Some(then)) = (self.tables.get(table), earlier.tables.get(table)) else { return false };
        let may_be_rebuilt = now.place != then.place && self.version - earlier.version >= STEPS_IN_REBUILD;
        now.definition != then.definition || may_be_rebuilt
    }

    pub fn has_new_storage(&self, table: &str, earlier: &Self) -> bool {
        self.tables.get(table).zip(earlier.tables.get(table)).is_some_and(|(now, then)| now.storage != then.storage)
    }
}

/// While one worker takes a service's events from a server, the others leave them to it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Turn {
    pub worker: WorkerId,
    pub until: Timestamp,
}

/// What was last seen of a source.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct SourceState {
    pub name: String,
    /// The highest event number that the source is known to have given out.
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
    /// When event `high` was logged. Another time under that number shows a restore.
    pub high_at: Option<Timestamp>,
    /// Events stay in the log for a while after they are taken, so that the source is seldom written to.
    pub taken: Taken,
    /// The last try to delete events from the log failed.
    pub trim_failed: bool,
    pub schema: SchemaMarks,
    /// When that version of the schema was first seen.
    pub schema_since: Timestamp,
    /// Some triggers are missing or out of date.
    pub has_broken_triggers: bool,
    /// The objects whose subscribers a change to the schema, or to the object, may have left stale.
    pub stale: BTreeSet<String>,
    /// The new objects whose instances have not all been hashed.
    pub to_hash: BTreeSet<String>,
    /// The objects whose instances must all be compared with their hashes, since events may have been missed.
    pub to_compare: BTreeSet<String>,
    /// Until then a running worker leaves `to_hash` and `to_compare` to the command that is seeing to them.
    pub reserved_until: Timestamp,
    /// A digest of the files and objects as the last conclusive scan found them.
    pub scanned: Option<String>,
    /// The same, for a scan that only counted the `backlog`.
    pub counted: Option<String>,
    /// How often changes were found to have been missed. A comparison counts only if this has stood still meanwhile.
    pub misses: u64,
    /// On a server, what tells its log from a restored copy, and from the same log after a failover.
    pub history: Option<String>,
    /// By the name of the event service.
    pub turns: BTreeMap<String, Turn>,
    /// The other store that its triggers serve. This stands while they are gone, as during that store's `detach`.
    pub other_store: Option<String>,
    /// Its triggers name no store, so they are an earlier release's, or a tool has dropped that name.
    pub is_outdated: bool,
    /// Why a worker's resync failed, for as long as one is still called for.
    pub resync_failure: Option<String>,
    /// The profiles that have changed since they last looked at every instance.
    pub to_republish: BTreeSet<String>,
    /// The published columns that their tables no longer have, as their objects' names and their paths.
    pub lost_columns: BTreeSet<(String, String)>,
    /// On a server, how often events have been lost. Any other number than the last calls for a comparison.
    pub losses: i64,
    /// A transaction that lost an event may commit later. All have ended once none is older than this one.
    pub loss_horizon: Option<i64>,
}

impl SourceState {
    pub fn new(name: &str) -> Self {
        Self { name: name.to_owned(), ..Self::default() }
    }

    pub fn pending(&self) -> i64 {
        self.backlog.values().map(|backlog| backlog.events).sum()
    }

    /// Whether a worker is to resync it by itself.
    pub fn wants_resync(&self, source: &Source) -> bool {
        let is_behind = self.has_broken_triggers || self.restored || !self.stale.is_empty();
        self.other_store.is_none() && (self.is_outdated || (source.auto_resync && is_behind))
    }

    /// Whether a comparison or a hashing has been called for, and has yet to be completed.
    pub fn owes_work(&self, source: &Source) -> bool {
        let is_republishing = source.auto_resync && !self.to_republish.is_empty();
        self.other_store.is_none() && (is_republishing || !self.to_hash.is_empty() || !self.to_compare.is_empty())
    }

    /// Forgets how far the log had got, since its numbers will start again.
    pub fn forget_progress(&mut self) {
        (self.high, self.floor, self.high_at, self.history) = (0, 0, None, None);
        self.taken.clear();
    }

    /// Calls for a comparison of an object's instances, which one that is under way does not stand in for.
    pub fn note_missed(&mut self, objects: impl IntoIterator<Item = String>, now: Timestamp) {
        self.misses += 1;
        self.to_compare.extend(objects);
        if self.to_hash.is_empty() && !self.resyncing {
            self.reserved_until = now;
        }
    }

    /// Why subscribers may be out of date, although changes are getting through.
    pub fn warning(&self) -> Option<String> {
        let list = |objects: &BTreeSet<String>| Vec::from_iter(objects.iter().cloned()).join(", ");
        let problem = if self.is_outdated {
            "its triggers have yet to be replaced, which a worker does".to_owned()
        } else if !self.stale.is_empty() {
            format!("the schema or the definition has changed, so subscribers of {} may be stale", list(&self.stale))
        } else if !self.to_compare.is_empty() {
            format!("changes to {} may have been missed, and have yet to be looked for", list(&self.to_compare))
        } else if !self.to_republish.is_empty() {
            format!("subscribers of profile {} have yet to hear of its change", list(&self.to_republish))
        } else {
            return None;
        };
        Some(format!("{problem}; run `qlane source resync {}`", self.name))
    }
}

/// A source whose triggers may not match the definitions yet. It is stored with a change of definitions, and removed
/// once the source has committed its part, so a worker finds one only if the command was cut short.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct UnsettledFile {
    /// The source that the file is, or was.
    pub source: Source,
}

impl Document for UnsettledFile {
    const KIND: &str = "unsettled-file";

    fn name(&self) -> String {
        self.source.path.clone()
    }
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
