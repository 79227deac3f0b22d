//! Passes damage to the store from the pipeline's threads to the worker.
//!
//! Those threads try again after any error. They read tables that the worker's loop never does, so without this
//! nothing would stop them.

use std::sync::{Mutex, PoisonError};

use crate::model::{Error, Result};

/// A process has one worker, and the first error is enough to stop it.
static FOUND: Mutex<Option<Error>> = Mutex::new(None);

/// Keeps an error that trying again cannot cure.
pub(super) fn note(error: Error) {
    if error.is_permanent() {
        FOUND.lock().unwrap_or_else(PoisonError::into_inner).get_or_insert(error);
    }
}

/// Fails if a thread has met damage since the last call.
pub fn check_for_damage() -> Result<()> {
    FOUND.lock().unwrap_or_else(PoisonError::into_inner).take().map_or(Ok(()), Err)
}
