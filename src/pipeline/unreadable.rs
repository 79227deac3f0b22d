//! Decides whether an event service's message waits or fails when its object's tables cannot be read.

use crate::{
    model::{Delivery, Error, ErrorKind, Object, Result, Source, SourceState, Verdict},
    store::Tx,
};

/// How often a message is tried while its tables do not fit the object and no fault of the source says why.
/// The poller has that long to notice a migration.
const UNEXPLAINED_TRIES: u32 = 3;

/// Why an object's instances cannot be read.
pub enum Unreadable {
    /// It is missing, locked or out of reach, which the poller reports.
    Source(String),
    /// A table or a column is missing, as it may be in the middle of a migration.
    Schema(String),
    /// The database cannot give the rows, as when a generated column needs a function that only the application has.
    Rows(String),
}

impl Unreadable {
    pub fn of_tables(error: Error) -> Self {
        if matches!(error.kind, ErrorKind::SourceLocked | ErrorKind::Unreachable) {
            Self::Source(error.to_string())
        } else if error.is_refusal() {
            Self::Schema(error.to_string())
        } else {
            Self::Rows(error.to_string())
        }
    }

    /// A message is retried for ever only while something else tells people of the trouble.
    pub fn verdict(&self, tx: &Tx, object: &Object, delivery: &Delivery) -> Result<Verdict> {
        let rejected = |error| Verdict::rejected(format!("object {} cannot be read: {error}", object.name));
        match self {
            Self::Source(error) => Ok(Verdict::failed(error)),
            Self::Rows(error) => Ok(rejected(error)),
            Self::Schema(error) => {
                let is_reported = tx.find::<SourceState>(&object.source)?.is_some_and(|state| state.fault.is_some());
                let is_detached = tx.get::<Source>(&object.source)?.detached;
                if is_reported || is_detached || delivery.message.slot.failures + 1 < UNEXPLAINED_TRIES {
                    Ok(Verdict::failed(error))
                } else {
                    Ok(rejected(error))
                }
            }
        }
    }
}
