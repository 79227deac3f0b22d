//! Subscribers. Each is stored as a list of profiles and a queue, which has all its other settings.

use std::{path::Path, sync::Arc};

use serde::{Deserialize, Serialize};

use super::{queue, service};
use crate::{
    catalog::{
        definition::Definition,
        form::{Form, form_is_definition, keep_host, keys, normalise_settings, portable},
    },
    engine::{queues, services, subscribers},
    intake::{hosts, queues::name_is_taken},
    model::{Document, Error, Handler, Object, Owner, Profile, Queue, Result, Settings, Subscriber, http_path, text},
    store::Tx,
};

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct SubscriberDefinition {
    #[serde(flatten)]
    pub subscriber: Subscriber,
    #[serde(flatten)]
    pub settings: Settings,
}

pub fn get(tx: &Tx, name: &str) -> Result<SubscriberDefinition> {
    Ok(SubscriberDefinition { subscriber: tx.get(name)?, settings: subscribers::queue_of(tx, name)?.settings.clone() })
}

/// Refuses a `{key.COLUMN}` that some of the subscriber's messages would lack.
fn check_http_path(settings: &Settings, object: &Object) -> Result<()> {
    let key = &object.layout.key;
    let mut named = settings.http_path.iter().flat_map(|path| http_path::key_columns(path));
    let Some(column) = named.find(|column| !key.iter().any(|own| own.eq_ignore_ascii_case(column))) else {
        return Ok(());
    };
    Err(Error::usage(format!(
        "--http-path names {{key.{column}}}, which is not in the key of object '{}'",
        object.name
    ))
    .hint(format!("that has {}", key.join(", "))))
}

/// The queue that goes with a subscriber, unless deleting that would be refused.
pub fn deletable_queue(tx: &Tx, name: &str, force: bool) -> Result<Arc<Queue>> {
    let queue = subscribers::queue_of(tx, name)?;
    // The subscriber itself is the one user of the queue that does not count.
    queue::check_unused(tx, &Queue { owner: None, ..Queue::clone(&queue) })?;
    queues::check_finished(tx, &queue, force)?;
    Ok(queue)
}

impl Definition for SubscriberDefinition {
    const NOUN: &str = Subscriber::KIND;

    fn key(&self) -> String {
        self.subscriber.name.clone()
    }

    fn stored_version(&self, tx: &Tx) -> Result<Option<Self>> {
        match tx.find::<Subscriber>(&self.subscriber.name)? {
            Some(_) => Ok(Some(get(tx, &self.subscriber.name)?)),
            None => Ok(None),
        }
    }

    fn check(mut self, tx: &Tx, _: Option<&Self>, _: &mut Vec<String>) -> Result<Self> {
        text::check_name(Self::NOUN, &self.subscriber.name)?;
        let Subscriber { profile: profiles, object: mut objects, .. } = self.subscriber.clone();
        for profile in &profiles {
            objects.push(tx.get::<Profile>(profile)?.object);
        }
        if objects.is_empty() {
            return Err(Error::usage("a subscriber needs an object or a profile").hint("add --object NAME"));
        }
        objects.iter().try_for_each(|object| check_http_path(&self.settings, &tx.get(object)?))?;
        if matches!(self.settings.handler(), Handler::None | Handler::Commands) {
            return Err(Error::usage("a subscriber needs a target")
                .hint("give --exec, --stream, --http, --email, --to-dir, --to-queue or --pull"));
        }
        self.settings = hosts::bind(tx, self.settings);
        self.settings.sender = Some(services::for_subscriber(tx, &self.subscriber.name)?.as_sender());
        Ok(self)
    }

    fn store(&self, tx: &Tx, _: Option<&Self>) -> Result<()> {
        let (name, settings) = (&self.subscriber.name, self.settings.clone());
        let queue_name = Subscriber::queue_name(name);
        let owner = Some(Owner::Subscriber(name.clone()));
        match tx.find_queue(&queue_name)? {
            None => drop(queues::create(tx, &queue_name, settings, owner)?),
            Some(queue) if queue.owner == owner => drop(queues::reconfigure(tx, &queue, settings)?),
            Some(_) => return Err(name_is_taken(&queue_name)),
        }
        tx.save(&self.subscriber)
    }

    fn remove(&self, tx: &Tx, force: bool) -> Result<()> {
        queue::remove_with_watches(tx, &*deletable_queue(tx, &self.subscriber.name, force)?, force)?;
        service::unregister_everywhere(tx, |service| {
            service.settings.subscriber.retain(|own| *own != self.subscriber.name)
        })?;
        tx.remove::<Subscriber>(&self.subscriber.name)
    }
}

impl Form for SubscriberDefinition {
    form_is_definition!();

    fn keys() -> Vec<String> {
        keys(&["name", "profile", "object", "body"], Settings::names())
    }

    fn all(tx: &Tx) -> Result<Vec<Self>> {
        let mut forms = Vec::new();
        for subscriber in tx.list::<Subscriber>()? {
            let stored = get(tx, &subscriber.name)?;
            forms.push(Self { settings: portable(&stored.settings), ..stored });
        }
        Ok(forms)
    }

    fn keep_unmentioned(&mut self, stored: &Self) {
        keep_host(&mut self.settings.host, stored.settings.host.as_ref());
    }

    fn normalise(&mut self, base: &Path) -> Result<()> {
        normalise_settings(base, Settings::default(), &mut self.settings)
    }
}
