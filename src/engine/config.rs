//! Changes the settings of the whole file.

use crate::{
    model::{Action, ConfigEntry, Document, Result},
    store::Tx,
};

pub fn set(tx: &Tx, entry: &ConfigEntry) -> Result<()> {
    tx.save(entry)?;
    tx.record(Action::Set, ConfigEntry::KIND, &entry.key, None)
}

/// Returns whether it was set.
pub fn unset(tx: &Tx, key: &str) -> Result<bool> {
    let was_set = tx.find::<ConfigEntry>(key)?.is_some();
    if was_set {
        tx.remove::<ConfigEntry>(key)?;
        tx.record(Action::Delete, ConfigEntry::KIND, key, None)?;
    }
    Ok(was_set)
}
