//! A definition as the TOML file has it.

use std::path::Path;

use serde::{Serialize, de::DeserializeOwned};

use super::definition::{self, Definition};
use crate::{
    input::anchor,
    model::{Host, Result, Settings, address},
    store::Tx,
};

/// Its keys are the flags of its `add` command.
pub trait Form: Serialize + DeserializeOwned + Clone + PartialEq + 'static {
    type Of: Definition;

    fn keys() -> Vec<String>;
    /// Every definition of the kind that belongs in the file.
    fn all(tx: &Tx) -> Result<Vec<Self>>;
    /// Tells it from the others of its kind in the file.
    fn id(&self) -> String;
    /// The definition that it stands for, with whatever the file does not say taken from the store.
    fn definition(&self, tx: &Tx) -> Result<Self::Of>;

    /// Its id, as output may show it.
    fn label(&self) -> String {
        self.id()
    }

    /// Adds it, or replaces the one with its id. Returns warnings.
    fn apply(&self, tx: &Tx) -> Result<Vec<String>> {
        Ok(definition::put(tx, self.definition(tx)?)?.warnings)
    }

    /// Deletes a stored definition that the file does not have.
    fn prune(&self, tx: &Tx) -> Result<()> {
        match self.definition(tx)?.stored_version(tx)? {
            Some(stored) => definition::delete(tx, &stored, false),
            None => Ok(()),
        }
    }

    /// Brings one that was just read into the form that a stored one has. Relative paths start at `base`.
    fn normalise(&mut self, _base: &Path) -> Result<()> {
        Ok(())
    }

    /// Takes from the stored one what a file leaves as it is by not mentioning it.
    fn keep_unmentioned(&mut self, _stored: &Self) {}

    /// Lets go of what only one definition may hold, so that another in the file can take it over.
    fn release(&self, _tx: &Tx) -> Result<()> {
        Ok(())
    }

    /// Another of its kind that must be applied first.
    fn follows(&self) -> Option<&str> {
        None
    }
}

/// The items of [`Form`] for a definition that the file has just as it is.
macro_rules! form_is_definition {
    () => {
        type Of = Self;

        fn id(&self) -> String {
            $crate::catalog::definition::Definition::key(self)
        }

        fn definition(&self, _: &$crate::store::Tx) -> $crate::model::Result<Self> {
            Ok(self.clone())
        }
    };
}

pub(super) use form_is_definition;

pub fn keys(own: &[&str], more: impl IntoIterator<Item = impl ToString>) -> Vec<String> {
    own.iter().map(ToString::to_string).chain(more.into_iter().map(|key| key.to_string())).collect()
}

/// Settings in one spelling, and without what qlane keeps there for itself.
pub fn portable(settings: &Settings) -> Settings {
    let mut dir = settings.dir.clone();
    if settings.exec.is_some() || settings.stream.is_some() {
        dir = dir.or(settings.set_in.clone());
    }
    let tidy =
        |line: &String| address::split_header(line).map_or(line.clone(), |(name, value)| format!("{name}: {value}"));
    let header = settings.header.as_ref().map(|lines| lines.iter().map(tidy).collect());
    Settings { dir, header, set_in: None, sender: None, ..settings.clone() }
}

/// Checks settings that were just read, and puts them over the `defaults`.
pub fn normalise_settings(base: &Path, defaults: Settings, settings: &mut Settings) -> Result<()> {
    anchor::settings(base, settings)?;
    *settings = portable(&defaults.changed(settings, &[])?);
    Ok(())
}

/// A file is applied from any host, so one that names none moves nothing.
pub fn keep_host(wanted: &mut Option<Host>, stored: Option<&Host>) {
    if wanted.is_none() {
        *wanted = stored.cloned();
    }
}
