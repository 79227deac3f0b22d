//! Profiles.

use crate::{
    catalog::{
        definition::{Definition, in_use, stored_as_document},
        form::{Form, form_is_definition, keys},
    },
    model::{Document, Error, Instance, Profile, Result, SourceState, Subscriber, text},
    pipeline::definitions,
    store::Tx,
};

impl Definition for Profile {
    stored_as_document!();

    fn check(self, tx: &Tx, old: Option<&Self>, _: &mut Vec<String>) -> Result<Self> {
        text::check_name(Self::NOUN, &self.name)?;
        if old.is_some_and(|old| old.object != self.object) {
            return Err(Error::conflict(format!("the object of profile '{}' cannot change", self.name))
                .hint("add a profile with another name"));
        }
        definitions::check_profile(tx, &self)?;
        Ok(self)
    }

    fn store(&self, tx: &Tx, old: Option<&Self>) -> Result<()> {
        if old.is_some() {
            definitions::note_changed_profile(tx, self)?;
        }
        tx.save(self)
    }

    fn remove(&self, tx: &Tx, _: bool) -> Result<()> {
        if let Some(subscriber) = tx.list::<Subscriber>()?.iter().find(|one| one.gets(self)) {
            return Err(in_use(Self::NOUN, &self.name, Subscriber::KIND, &subscriber.name));
        }
        for mut state in tx.list::<SourceState>()? {
            if state.to_republish.remove(&self.name) {
                tx.save(&state)?;
            }
        }
        tx.remove_instances(&Instance::of_profile(self))?;
        tx.remove::<Self>(&self.name)
    }
}

impl Form for Profile {
    form_is_definition!();

    fn keys() -> Vec<String> {
        keys(&["name"], ["object", "field", "json-field", "fixed", "filter", "format"])
    }

    fn all(tx: &Tx) -> Result<Vec<Self>> {
        tx.list()
    }
}
