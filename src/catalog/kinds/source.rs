//! Sources. Change them inside `pipeline::define`, which updates their triggers.

use std::path::Path;

use super::service;
use crate::{
    catalog::{
        definition::{self, Definition, in_use, stored_as_document},
        form::{Form, form_is_definition, keep_host, keys},
    },
    input::anchor,
    intake::hosts,
    model::{Object, Result, Source, SourceTable, text},
    pipeline::definitions,
    store::{Server, Tx},
};

/// A source's file by its absolute path, or else its URL as it is.
pub fn source_path(base: &Path, given: impl AsRef<Path>) -> Result<String> {
    match given.as_ref().to_str().filter(|text| Server::is_meant_by(text) && !text.starts_with('/')) {
        Some(url) => Ok(Server::parse_stored(url, None, Source::PASSWORD_OPTION)?.url().to_owned()),
        None => anchor::path(base, given),
    }
}

/// Starts or stops capturing a table. Returns false if it was so already.
pub fn switch_table(tx: &Tx, SourceTable { source, table }: &SourceTable, active: bool) -> Result<bool> {
    let old = tx.get::<Source>(source)?;
    if old.is_active(table) == active {
        return Ok(false);
    }
    let mut new = old.clone();
    if active {
        new.inactive.retain(|inactive| !inactive.eq_ignore_ascii_case(table));
    } else {
        new.inactive.push(table.clone());
    }
    Ok(definition::replace(tx, &old, new)?.changed)
}

impl Definition for Source {
    stored_as_document!();

    fn check(mut self, tx: &Tx, old: Option<&Self>, _: &mut Vec<String>) -> Result<Self> {
        text::check_name(Self::NOUN, &self.name)?;
        if !self.is_server() {
            self.host = self.host.or_else(|| hosts::this_one(tx));
        }
        // A server that was reached this way before need not be up now, or one that is down could not be detached.
        let is_known_server =
            self.is_server() && old.is_some_and(|old| old.path == self.path && old.password_file == self.password_file);
        if !is_known_server && hosts::elsewhere(tx, self.host.as_ref()).is_none() {
            definitions::check_source(tx, &self)?;
        }
        Ok(self)
    }

    fn store(&self, tx: &Tx, _: Option<&Self>) -> Result<()> {
        service::unregister_everywhere(tx, |service| {
            service.registered.retain(|own| own.source != self.name || self.is_active(&own.table));
        })?;
        tx.save(self)
    }

    fn remove(&self, tx: &Tx, _: bool) -> Result<()> {
        if let Some(object) = definitions::objects_of(tx, &self.name)?.first() {
            return Err(in_use(Self::NOUN, &self.name, Object::NOUN, &object.name));
        }
        service::unregister_everywhere(tx, |service| {
            service.settings.source.retain(|own| *own != self.name);
            service.registered.retain(|own| own.source != self.name);
        })?;
        tx.remove::<Self>(&self.name)
    }
}

impl Form for Source {
    form_is_definition!();

    fn keys() -> Vec<String> {
        keys(&["name"], ["path", "password-file", "inactive", "capture", "auto-resync", "detached", "host"])
    }

    fn all(tx: &Tx) -> Result<Vec<Self>> {
        tx.list()
    }

    fn keep_unmentioned(&mut self, stored: &Self) {
        keep_host(&mut self.host, stored.host.as_ref());
    }

    fn normalise(&mut self, base: &Path) -> Result<()> {
        self.path = source_path(base, &self.path)?;
        self.password_file = self.password_file.as_ref().map(|file| anchor::path(base, file)).transpose()?;
        Ok(())
    }
}
