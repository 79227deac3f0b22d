//! The messages that pass between the pipeline's steps. They are stored, so their JSON must not change.

use serde::{Deserialize, Serialize};

use super::values::{Key, Snapshot};

/// The payload of an event service's message.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct ExtractRequest {
    pub object: String,
    pub key: Key,
    /// A subscriber that is to get the instance even if it has not changed.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub backfill: Option<String>,
}

/// The payload of a publisher's message.
#[derive(Serialize, Deserialize)]
pub struct InstanceChange {
    pub object: String,
    pub key: Key,
    pub version: i64,
    /// False when it is here only for a backfill.
    pub changed: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub backfill: Option<String>,
    /// `None` once it is deleted or filtered out.
    pub data: Option<Snapshot>,
}
