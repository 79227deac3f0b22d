//! Settings of the whole store.

use crate::{
    catalog::definition::{self, Definition, stored_as_document},
    model::{Action, AuditEntry, ConfigEntry, Result},
    store::Tx,
};

impl Definition for ConfigEntry {
    stored_as_document!();

    fn check(self, _: &Tx, _: Option<&Self>, _: &mut Vec<String>) -> Result<Self> {
        Self::checked(&self.key, &self.value)
    }

    fn store(&self, tx: &Tx, _: Option<&Self>) -> Result<()> {
        tx.save(self)
    }

    fn remove(&self, tx: &Tx, _: bool) -> Result<()> {
        tx.remove::<Self>(&self.key)
    }

    /// To a user every key exists already, with its default.
    fn audit_entry(&self, tx: &Tx, action: Action, _: Option<&Self>) -> Option<AuditEntry> {
        Some(tx.audit_entry(if action == Action::Add { Action::Set } else { action }, Self::NOUN, &self.key))
    }
}

/// Returns whether the key was set.
pub fn unset(tx: &Tx, key: &str) -> Result<bool> {
    let Some(entry) = tx.find::<ConfigEntry>(key)? else { return Ok(false) };
    definition::delete(tx, &entry, false)?;
    Ok(true)
}
