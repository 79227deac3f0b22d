//! The logs, the change pipeline's instances, and the `inbox`.

use anyhow::Context;

use super::Tx;
use crate::{
    model::{Action, AuditEntry, Error, Instance, LogEntry, LogPosition, Result},
    store::backend::{InboxRow, InstanceChange, InstanceQuery, LogQuery},
    sys::user,
};

impl Tx<'_> {
    /// Records that the current user did something to a definition or a switch.
    pub fn audit(&self, action: Action, noun: &str, name: &str, detail: Option<String>) -> Result<()> {
        let queue = if noun == "queue" { Some(name.to_owned()) } else { None };
        self.add_to_log(&AuditEntry { queue, detail, ..self.audit_entry(action, noun, name) })
    }

    /// An entry by the current user, for the caller to complete and add.
    pub fn audit_entry(&self, action: Action, noun: &str, name: &str) -> AuditEntry {
        AuditEntry {
            at: self.now,
            by: user::current().to_owned(),
            action,
            noun: noun.to_owned(),
            name: name.to_owned(),
            queue: None,
            detail: None,
        }
    }

    pub fn add_to_log<T: LogEntry>(&self, entry: &T) -> Result<()> {
        self.buffer.add_to_log(T::LOG, serde_json::to_string(entry).context("cannot encode an event")?)
    }

    /// The position of the latest entry.
    pub fn log_end<T: LogEntry>(&self) -> Result<LogPosition> {
        let last = self.buffer.records_but_slots()?.log(T::LOG, LogQuery::Last)?.pop();
        Ok(last.map(|(position, _)| position).unwrap_or_default())
    }

    pub fn log_after<T: LogEntry>(&self, after: LogPosition) -> Result<Vec<(LogPosition, T)>> {
        let mut entries = Vec::new();
        for (position, json) in self.buffer.records_but_slots()?.log(T::LOG, LogQuery::After(after))? {
            entries.push((position, serde_json::from_str(&json).map_err(|cause| Error::undecodable("event", cause))?));
        }
        Ok(entries)
    }
}

impl Tx<'_> {
    /// An instance that was never seen comes with version 0 and no hash.
    pub fn instance(&self, owner: &str, key: &str) -> Result<Instance> {
        let found = self.buffer.records_but_slots()?.instances(owner, InstanceQuery::Key(key))?.pop();
        Ok(found.unwrap_or_else(|| Instance { owner: owner.to_owned(), key: key.to_owned(), ..Instance::default() }))
    }

    pub fn instances_after(&self, owner: &str, key: &str, limit: usize) -> Result<Vec<Instance>> {
        self.buffer.records_but_slots()?.instances(owner, InstanceQuery::After { key, limit })
    }

    pub fn save_instance(&self, instance: &Instance) -> Result<()> {
        self.buffer.change_instances(InstanceChange::Save(instance.clone()))
    }

    /// Leaves an instance that is known already as it is.
    pub fn add_instance(&self, instance: &Instance) -> Result<()> {
        self.buffer.change_instances(InstanceChange::SaveIfNew(instance.clone()))
    }

    pub fn remove_instances(&self, owner: &str) -> Result<()> {
        self.buffer.change_instances(InstanceChange::RemoveAllOf(owner.to_owned()))
    }
}

impl Tx<'_> {
    pub fn inbox_size(&self) -> Result<usize> {
        self.buffer.records_but_slots()?.count_inbox(usize::MAX)
    }

    pub fn has_inbox_rows(&self) -> Result<bool> {
        Ok(self.buffer.records_but_slots()?.count_inbox(1)? > 0)
    }

    /// Removes and returns the oldest rows. It stops early once they add up to `bytes`.
    pub fn take_inbox_rows(&self, limit: usize, bytes: usize) -> Result<Vec<InboxRow>> {
        // A row may be for any queue, and two importers side by side could reorder a lane.
        self.buffer.lock_all()?;
        self.buffer.records_but_slots()?.take_inbox(limit, bytes)
    }
}
