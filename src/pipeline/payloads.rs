//! The messages that pass between the pipeline's steps. They are stored, so their JSON may only gain optional fields.

use serde::{Deserialize, Serialize};

use super::values::{Cell, Key, Snapshot};
use crate::model::{Profile, is_default};

/// The payload of an event service's message.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct ExtractRequest {
    pub object: String,
    pub key: Key,
    /// A subscriber that is to get the instance even if it has not changed.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub backfill: Option<String>,
    /// That subscriber is to get a `delete` if the instance was once published and is gone.
    #[serde(default, skip_serializing_if = "is_default")]
    pub deletes: bool,
    /// A profile that has changed, and so is to look at the instance even if that has not.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub refresh: Option<String>,
}

impl ExtractRequest {
    /// A request to pass the instance on if it has changed.
    pub fn new(object: &str, key: Key) -> Self {
        Self { object: object.to_owned(), key, backfill: None, deletes: false, refresh: None }
    }
}

/// The other payload of an event service's message: rows that were looked up have changed, and the instances that
/// hold them are still to be found.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct HoldersRequest {
    pub object: String,
    /// The lookup's path in the object.
    pub lookup: String,
    /// What each changed row is looked up by.
    pub rows: Vec<Vec<Cell>>,
    /// How far the search has come.
    pub after: Option<Bookmark>,
}

/// A place in a table, which is good for as long as the schema's version stays the same.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Bookmark {
    pub schema_version: i64,
    /// Whether it is about all of the changed rows, which one pass serves, or about the first alone.
    pub is_one_pass: bool,
    pub row: Vec<Cell>,
}

/// The payload of a publisher's message.
#[derive(Clone, Serialize, Deserialize)]
pub struct InstanceChange {
    pub object: String,
    pub key: Key,
    pub version: i64,
    /// False when it is here only for a backfill or a refresh.
    pub changed: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub backfill: Option<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub deletes: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub refresh: Option<String>,
    /// The one profile that it is for. `None` stands for all of the object's.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub profile: Option<String>,
    /// `None` once it is deleted or filtered out.
    pub data: Option<Snapshot>,
}

impl InstanceChange {
    /// Whether all of the profile's subscribers are to hear of any difference.
    pub fn is_news_to(&self, profile: &Profile) -> bool {
        self.changed || self.refresh.as_ref().is_some_and(|id| *id == profile.id())
    }
}
