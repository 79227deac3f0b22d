//! Add, set and delete, written once for every kind of definition.

use crate::{
    model::{Action, AuditEntry, Error, ErrorKind, Result},
    store::Tx,
};

pub trait Definition: Clone + PartialEq {
    /// What users call it, and the name of its command.
    const NOUN: &str;

    /// Tells it from the others of its kind.
    fn key(&self) -> String;
    /// The definition with the same key, if there is one.
    fn stored_version(&self, tx: &Tx) -> Result<Option<Self>>;
    /// Refuses it if it is not valid in place of `old`, and fills in whatever qlane works out for it.
    fn check(self, tx: &Tx, old: Option<&Self>, warnings: &mut Vec<String>) -> Result<Self>;
    /// Stores it in place of `old`, with whatever follows from that.
    fn store(&self, tx: &Tx, old: Option<&Self>) -> Result<()>;
    /// Removes it with whatever belongs to it, unless another definition needs it. `force` allows that to
    /// include unfinished messages.
    fn remove(&self, tx: &Tx, force: bool) -> Result<()>;

    /// What `qlane events` is to show of a change from `old`.
    fn audit_entry(&self, tx: &Tx, action: Action, _old: Option<&Self>) -> Option<AuditEntry> {
        Some(tx.audit_entry(action, Self::NOUN, &self.key()))
    }

    /// The error for another definition that would have this one's key.
    fn exists_already(&self) -> Error {
        let (noun, name) = (Self::NOUN, self.key());
        Error::new(ErrorKind::Exists, format!("{noun} '{name}' exists already"))
            .hint(format!("change it with `qlane {noun} set {name}`, or pass --if-not-exists"))
    }
}

pub struct Saved<D> {
    pub definition: D,
    /// False if it was so already, in which case nothing was written.
    pub changed: bool,
    pub warnings: Vec<String>,
}

pub fn add<D: Definition>(tx: &Tx, new: D) -> Result<Saved<D>> {
    save(tx, None, new)
}

pub fn replace<D: Definition>(tx: &Tx, old: &D, new: D) -> Result<Saved<D>> {
    save(tx, Some(old), new)
}

/// Adds a definition, or replaces the one with its key.
pub fn put<D: Definition>(tx: &Tx, new: D) -> Result<Saved<D>> {
    save(tx, new.stored_version(tx)?.as_ref(), new)
}

fn save<D: Definition>(tx: &Tx, old: Option<&D>, new: D) -> Result<Saved<D>> {
    let is_new_key = old.is_none_or(|old| old.key() != new.key());
    if is_new_key && let Some(existing) = new.stored_version(tx)? {
        return Err(existing.exists_already());
    }
    let mut warnings = Vec::new();
    let definition = new.check(tx, old, &mut warnings)?;
    let changed = old != Some(&definition);
    if changed {
        definition.store(tx, old)?;
        audit(tx, &definition, if old.is_some() { Action::Set } else { Action::Add }, old)?;
    }
    Ok(Saved { definition, changed, warnings })
}

pub fn delete<D: Definition>(tx: &Tx, definition: &D, force: bool) -> Result<()> {
    definition.remove(tx, force)?;
    audit(tx, definition, Action::Delete, None)
}

fn audit<D: Definition>(tx: &Tx, definition: &D, action: Action, old: Option<&D>) -> Result<()> {
    match definition.audit_entry(tx, action, old) {
        Some(entry) => tx.add_to_log(&entry),
        None => Ok(()),
    }
}

/// The error for deleting something that the definition `user` of kind `user_noun` needs.
pub(super) fn in_use(noun: &str, name: &str, user_noun: &str, user: &str) -> Error {
    Error::conflict(format!("{noun} '{name}' is used by {user_noun} {user}"))
        .hint(format!("change that first, or run `qlane {user_noun} delete {user}`"))
}

/// The items of [`Definition`] for a kind that is stored as a document.
macro_rules! stored_as_document {
    () => {
        const NOUN: &str = <Self as $crate::model::Document>::KIND;

        fn key(&self) -> String {
            $crate::model::Document::name(self)
        }

        fn stored_version(&self, tx: &$crate::store::Tx) -> $crate::model::Result<Option<Self>> {
            tx.find(&self.key())
        }
    };
}

pub(super) use stored_as_document;
