//! Profiles.

use crate::{
    catalog::{
        definition::{Definition, in_use, stored_as_document},
        form::{Form, form_is_definition, keys},
    },
    model::{Document, Error, Instance, Profile, Result, Subscriber, text},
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

    fn store(&self, tx: &Tx, _: Option<&Self>) -> Result<()> {
        tx.save(self)
    }

    fn remove(&self, tx: &Tx, _: bool) -> Result<()> {
        if let Some(subscriber) = tx.list::<Subscriber>()?.iter().find(|one| one.profile.contains(&self.name)) {
            return Err(in_use(Self::NOUN, &self.name, Subscriber::KIND, &subscriber.name));
        }
        tx.remove_instances(&Instance::of_profile(&self.name))?;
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
