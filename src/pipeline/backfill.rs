//! Has an object's instances sent to one subscriber, whether or not they have changed.

use super::{
    payloads::ExtractRequest,
    scan::{self, OnProgress, STEP},
    source::SourceDb,
    values::Key,
};
use crate::{
    engine::subscribers,
    model::{Action, Document, Error, Instance, Object, Profile, Result, Subscriber},
    store::{Scope, Store, Tx},
};

/// One subscriber's backfill.
pub struct Backfill<'a> {
    pub subscriber: &'a str,
    /// Whether it also gets a `delete` for each instance that was once published and is gone.
    pub deletes: bool,
}

impl Backfill<'_> {
    /// Queues the instances for extraction, and returns how many they are.
    pub fn run(&self, store: &Store, progress: OnProgress) -> Result<u64> {
        let mut count = 0;
        for object in &store.read(|tx| self.objects(tx))? {
            let db = scan::open(store, object)?;
            scan::each_step(store, &*db, object, progress, |keys| {
                count += self.request(store, object, keys)?;
                Ok(())
            })?;
            if self.deletes {
                count += self.request_gone(store, &*db, object)?;
            }
        }
        let detail = format!("backfill of {count}");
        store.write(Scope::All, |tx| tx.audit(Action::Run, Subscriber::KIND, self.subscriber, Some(detail.clone())))?;
        Ok(count)
    }

    /// The objects that the subscriber hears of.
    fn objects(&self, tx: &Tx) -> Result<Vec<Object>> {
        let name = self.subscriber;
        if !subscribers::queue_of(tx, name)?.settings.is_active() {
            return Err(Error::conflict(format!("subscriber '{name}' is inactive"))
                .hint(format!("run `qlane subscriber set {name} --active yes`")));
        }
        let Subscriber { profile: profiles, object: mut wanted, .. } = tx.get(name)?;
        for profile in &profiles {
            wanted.push(tx.get::<Profile>(profile)?.object);
        }
        let mut objects = tx.list::<Object>()?;
        objects.retain(|object| wanted.contains(&object.name));
        Ok(objects)
    }

    /// Queues the instances that have been passed to a publisher at some time, and whose root rows are gone.
    fn request_gone(&self, store: &Store, db: &dyn SourceDb, object: &Object) -> Result<u64> {
        let owner = Instance::of_object(&object.name);
        let mut count = 0;
        let mut after = String::new();
        loop {
            let known = store.read(|tx| tx.instances_after(&owner, &after, STEP))?;
            let Some(last) = known.last() else { return Ok(count) };
            after = last.key.clone();
            let published = known.iter().filter(|instance| instance.version > 0);
            let keys: Vec<_> = published.filter_map(|instance| Key::parse(&instance.key)).collect();
            let gone: Vec<_> = scan::missing(db, object, &keys)?.into_iter().cloned().collect();
            count += self.request(store, object, &gone)?;
            store.yield_to_writers();
        }
    }

    fn request(&self, store: &Store, object: &Object, keys: &[Key]) -> Result<u64> {
        let request = |key: &Key| ExtractRequest {
            backfill: Some(self.subscriber.to_owned()),
            deletes: self.deletes,
            ..ExtractRequest::new(&object.name, key.clone())
        };
        let requests: Vec<_> = keys.iter().map(request).collect();
        store.write(Scope::All, |tx| scan::enqueue(tx, object, &requests))?;
        Ok(requests.len() as u64)
    }
}
