//! Sources. Change them inside `pipeline::define`, which updates their triggers.

use std::path::Path;

use serde::{Deserialize, Serialize};

use super::service;
use crate::{
    catalog::{
        definition::{self, Definition, in_use, stored_as_document},
        form::{Form, keep_host, keys},
    },
    input::anchor,
    intake::hosts,
    model::{CaptureMode, Object, Result, Source, SourceKind, SourceTable, YesNo, text},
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
        let is_server = self.kind() == SourceKind::Server;
        if !is_server {
            self.host = self.host.or_else(|| hosts::this_one(tx));
        }
        // A server that was reached this way before need not be up now, or one that is down could not be detached.
        let is_known_server =
            is_server && old.is_some_and(|old| old.path == self.path && old.password_file == self.password_file);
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

/// A file that does not say how a stored source is captured leaves that as it is.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub struct SourceForm {
    #[serde(flatten)]
    rest: Source,
    capture: Option<CaptureMode>,
    auto_resync: Option<YesNo>,
}

impl Form for SourceForm {
    type Of = Source;

    fn keys() -> Vec<String> {
        keys(&["name"], ["path", "password-file", "inactive", "capture", "auto-resync", "detached", "host"])
    }

    fn all(tx: &Tx) -> Result<Vec<Self>> {
        let form = |source: Source| Self {
            capture: Some(source.capture),
            auto_resync: Some(if source.auto_resync { YesNo::Yes } else { YesNo::No }),
            rest: Source { capture: CaptureMode::default(), auto_resync: false, ..source },
        };
        Ok(tx.list()?.into_iter().map(form).collect())
    }

    fn id(&self) -> String {
        self.rest.name.clone()
    }

    fn definition(&self, _: &Tx) -> Result<Source> {
        let defaults = Source::new(self.id(), self.rest.path.clone());
        Ok(Source {
            capture: self.capture.unwrap_or(defaults.capture),
            auto_resync: self.auto_resync.map_or(defaults.auto_resync, |answer| answer == YesNo::Yes),
            ..self.rest.clone()
        })
    }

    fn keep_unmentioned(&mut self, stored: &Self) {
        keep_host(&mut self.rest.host, stored.rest.host.as_ref());
        self.capture = self.capture.or(stored.capture);
        self.auto_resync = self.auto_resync.or(stored.auto_resync);
    }

    fn normalise(&mut self, base: &Path) -> Result<()> {
        let Source { path, password_file, .. } = &mut self.rest;
        *path = source_path(base, &*path)?;
        *password_file = password_file.as_ref().map(|file| anchor::path(base, file)).transpose()?;
        Ok(())
    }
}
