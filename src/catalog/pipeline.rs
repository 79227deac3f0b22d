//! The change pipeline's definitions, as the file has them.

use std::path::Path;

use serde::{Deserialize, Serialize};

use super::{
    Definition, keys,
    routing::{portable, settle},
};
use crate::{
    engine::{services, subscribers},
    input::anchor,
    model::{Document, Layout, Object, Profile, Result, Service, ServiceTerms, Settings, Source, Subscriber},
    pipeline::{objects, profiles, sources},
    store::Tx,
};

/// What the kinds that are stored under their names have in common.
macro_rules! named {
    ($kind:expr, $keys:expr) => {
        const NOUN: &str = $kind;

        fn id(&self) -> String {
            self.name.clone()
        }

        fn keys() -> Vec<String> {
            keys(&["name"], $keys)
        }
    };
}

impl Definition for Source {
    named!(Self::KIND, ["path", "inactive"]);

    fn stored(tx: &Tx) -> Result<Vec<Self>> {
        tx.list()
    }

    fn normalise(&mut self, base: &Path) -> Result<()> {
        anchor::path(base, &self.path).map(|path| self.path = path)
    }

    fn save(&self, tx: &Tx) -> Result<Vec<String>> {
        sources::save(tx, self).map(|_| Vec::new())
    }

    fn remove(&self, tx: &Tx) -> Result<()> {
        sources::delete(tx, &self.name)
    }
}

impl Definition for Object {
    named!(Self::KIND, ["source", "table", "child", "filter"]);

    fn stored(tx: &Tx) -> Result<Vec<Self>> {
        Ok(tx.list()?.into_iter().map(|object| Self { layout: Layout::default(), ..object }).collect())
    }

    fn save(&self, tx: &Tx) -> Result<Vec<String>> {
        objects::save(tx, self)
    }

    fn remove(&self, tx: &Tx) -> Result<()> {
        objects::delete(tx, &self.name)
    }
}

impl Definition for Profile {
    named!(Self::KIND, ["object", "field", "fixed", "filter", "format"]);

    fn stored(tx: &Tx) -> Result<Vec<Self>> {
        tx.list()
    }

    fn save(&self, tx: &Tx) -> Result<Vec<String>> {
        profiles::save(tx, self).map(|_| Vec::new())
    }

    fn remove(&self, tx: &Tx) -> Result<()> {
        profiles::delete(tx, &self.name)
    }
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct SubscriberForm {
    name: String,
    profile: Vec<String>,
    #[serde(flatten)]
    settings: Settings,
}

impl Definition for SubscriberForm {
    named!(Subscriber::KIND, keys(&["profile"], Settings::names()));

    fn stored(tx: &Tx) -> Result<Vec<Self>> {
        let form = |Subscriber { name, profile }| {
            Ok(Self { settings: portable(&subscribers::queue_of(tx, &name)?.settings), name, profile })
        };
        tx.list()?.into_iter().map(form).collect()
    }

    fn normalise(&mut self, base: &Path) -> Result<()> {
        settle(base, Settings::default(), &mut self.settings)
    }

    fn save(&self, tx: &Tx) -> Result<Vec<String>> {
        let Self { name, profile, settings } = self.clone();
        subscribers::save(tx, &Subscriber { name, profile }, settings).map(|()| Vec::new())
    }

    fn remove(&self, tx: &Tx) -> Result<()> {
        subscribers::delete(tx, &self.name, false)
    }
}

/// Whether it is stopped is no part of the file, and stays as it is.
fn keeping_switch(tx: &Tx, service: Service) -> Result<Service> {
    Ok(Service { stopped: tx.find::<Service>(&service.name)?.is_some_and(|old| old.stopped), ..service })
}

impl Definition for Service {
    named!(Self::KIND, keys(&["kind", "registered"], ServiceTerms::KEYS));

    fn stored(tx: &Tx) -> Result<Vec<Self>> {
        let all = tx.list()?.into_iter().map(|service| Self { stopped: false, ..service });
        Ok(all.filter(|service| Self::built_in(&service.name).as_ref() != Some(service)).collect())
    }

    fn release(&self, tx: &Tx) -> Result<()> {
        let terms = ServiceTerms { object: Vec::new(), subscriber: Vec::new(), ..self.terms.clone() };
        tx.save(&keeping_switch(tx, Self { terms, registered: Vec::new(), ..self.clone() })?)
    }

    fn save(&self, tx: &Tx) -> Result<Vec<String>> {
        self.registered.iter().try_for_each(|event| sources::event(tx, &event.source, &event.table).map(drop))?;
        services::save(tx, &keeping_switch(tx, self.clone())?).map(|()| Vec::new())
    }

    fn remove(&self, tx: &Tx) -> Result<()> {
        Self::built_in(&self.name)
            .map_or_else(|| services::delete(tx, &self.name, false), |default| default.save(tx).map(drop))
    }
}
