//! Objects. Change them inside `pipeline::define`, which updates the triggers in their sources.

use super::service;
use crate::{
    catalog::{
        definition::{Definition, in_use, stored_as_document},
        form::{Form, form_is_definition, keys},
    },
    engine::services,
    model::{Document, Instance, Layout, Object, Profile, Result, ServiceKind, Subscriber, text},
    pipeline::definitions,
    store::Tx,
};

impl Definition for Object {
    stored_as_document!();

    fn check(self, tx: &Tx, old: Option<&Self>, warnings: &mut Vec<String>) -> Result<Self> {
        text::check_name(Self::NOUN, &self.name)?;
        let (resolved, about_layout) = definitions::resolve_object(tx, &self, old)?;
        warnings.extend(about_layout);
        Ok(resolved)
    }

    fn store(&self, tx: &Tx, _: Option<&Self>) -> Result<()> {
        for kind in [ServiceKind::Event, ServiceKind::Publisher] {
            services::provide_queue(tx, &services::get(tx, &kind.default_name())?)?;
        }
        tx.save(self)
    }

    fn remove(&self, tx: &Tx, _: bool) -> Result<()> {
        if let Some(profile) = tx.list::<Profile>()?.iter().find(|profile| profile.object == self.name) {
            return Err(in_use(Self::NOUN, &self.name, Profile::NOUN, &profile.name));
        }
        if let Some(subscriber) = tx.list::<Subscriber>()?.iter().find(|one| one.object.contains(&self.name)) {
            return Err(in_use(Self::NOUN, &self.name, Subscriber::KIND, &subscriber.name));
        }
        service::unregister_everywhere(tx, |service| service.settings.object.retain(|own| *own != self.name))?;
        tx.remove_instances(&Instance::of_object(&self.name))?;
        tx.remove_instances(&Instance::of_active_tables(&self.name))?;
        tx.remove_instances(&Instance::of_profile(&Profile::whole(&self.name)))?;
        tx.remove::<Self>(&self.name)
    }
}

impl Form for Object {
    form_is_definition!();

    fn keys() -> Vec<String> {
        keys(
            &["name"],
            ["source", "table", "key", "child", "include", "exclude", "as", "filter", "columns", "new-columns"],
        )
    }

    fn keep_unmentioned(&mut self, stored: &Self) {
        if self.columns.is_empty() {
            self.columns.clone_from(&stored.columns);
        }
    }

    /// The layout is worked out from the source, and is no part of the file.
    fn all(tx: &Tx) -> Result<Vec<Self>> {
        Ok(tx.list()?.into_iter().map(|object| Self { layout: Layout::default(), ..object }).collect())
    }
}
