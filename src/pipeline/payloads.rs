//! The messages that pass between the pipeline's steps. They are stored, so their JSON may only gain optional fields.

use serde::{Deserialize, Serialize};

use super::values::{Key, Snapshot};
use crate::model::is_default;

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
}

impl ExtractRequest {
    /// A request to pass the instance on if it has changed.
    pub fn new(object: &str, key: Key) -> Self {
        Self { object: object.to_owned(), key, backfill: None, deletes: false }
    }
}

/// The payload of a publisher's message.
#[derive(Clone, Serialize, Deserialize)]
pub struct InstanceChange {
    pub object: String,
    pub key: Key,
    pub version: i64,
    /// False when it is here only for a backfill.
    pub changed: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub backfill: Option<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub deletes: bool,
    /// The one profile that it is for. `None` stands for all of the object's.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub profile: Option<String>,
    /// `None` once it is deleted or filtered out.
    pub data: Option<Snapshot>,
}
