//! The advisory locks of one store. They last until the end of the transaction, so they work behind a pooler.
//!
//! A write holds the store's lock shared and its queues' locks, or else the store's lock alone. At its start it
//! waits for them in the order of their ids. Later it only tries, and passes the queue by or starts again if that fails, so no two
//! writes can wait for each other.

use sha2::{Digest, Sha256};

use crate::{model::QueueId, store::backend::Scope};

/// The server has room for about this many locks a connection. A write that needs more takes the whole store.
const MAX_QUEUES: usize = 48;

/// The upper half of each key comes from the schema's name, so that stores in one database do not meet.
#[derive(Clone, Copy)]
pub struct Locks(i64);

impl Locks {
    pub fn of_schema(schema: &str) -> Self {
        let hash = Sha256::digest(format!("qlane {schema}"));
        Self(i64::from(i32::from_le_bytes([hash[0], hash[1], hash[2], hash[3]])) << 32)
    }

    pub fn store(self) -> i64 {
        self.0
    }

    /// Shared by all who draw ids.
    pub fn ids(self) -> i64 {
        self.0 + 1
    }

    /// Held from an entry to its commit, so that a log's positions are in the order of commits.
    pub fn logs(self) -> i64 {
        self.0 + 2
    }

    pub fn queue(self, id: QueueId) -> i64 {
        self.0 + 3 + id.0
    }

    /// What is locked for a write that asks for `scope`.
    pub fn granted(scope: &Scope) -> Scope {
        match scope {
            Scope::Queues(queues) if queues.len() <= MAX_QUEUES => scope.clone(),
            _ => Scope::All,
        }
    }

    /// The queues that have locks of their own, in the order of their ids.
    pub fn queues_of(scope: &Scope) -> Vec<QueueId> {
        match scope {
            Scope::Queues(queues) => queues.iter().copied().collect(),
            Scope::All => Vec::new(),
        }
    }
}
