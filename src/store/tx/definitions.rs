//! Queues and documents. Definitions are cached for as long as the store's generation stays the same.

use std::{any::TypeId, sync::Arc};

use anyhow::Context;

use super::Tx;
use crate::{
    model::{Document, Error, MessageId, Queue, QueueId, Result},
    store::backend::{DefinitionChange, QueueQuery, StoredDocument},
};

impl Tx<'_> {
    /// Changes whenever a definition does.
    pub fn generation(&self) -> i64 {
        self.generation.get()
    }

    /// Tells every process, this one included, that its cached definitions are out of date.
    pub fn advance_generation(&self) -> Result<()> {
        self.buffer.lock_all()?;
        self.connection.definitions.take();
        self.generation.set(self.generation().saturating_add(1));
        self.buffer.definitions().define(DefinitionChange::SetGeneration(self.generation()))
    }

    fn redefine(&self, change: DefinitionChange) -> Result<()> {
        self.advance_generation()?;
        self.buffer.definitions().define(change)
    }

    pub fn is_shut_down(&self) -> bool {
        self.shut_down.get()
    }

    pub fn set_shut_down(&self, shut_down: bool) -> Result<()> {
        self.shut_down.set(shut_down);
        self.redefine(DefinitionChange::SetShutDown(shut_down))
    }

    /// Makes sure that no id up to this one is given out.
    pub fn skip_ids_to(&self, id: MessageId) -> Result<()> {
        self.redefine(DefinitionChange::SkipIdsTo(id))
    }
}

impl Tx<'_> {
    /// The queue of a stored message or claim, which must exist.
    pub fn queue(&self, id: QueueId) -> Result<Arc<Queue>> {
        self.find_queue_by_id(id)?.ok_or_else(|| self.damaged(format_args!("queue number {id} is missing")))
    }

    pub fn find_queue_by_id(&self, id: QueueId) -> Result<Option<Arc<Queue>>> {
        if let Some(queue) = self.connection.definitions.borrow().queues.get(&id) {
            return Ok(Some(Arc::clone(queue)));
        }
        let Some(queue) = self.read_queues(QueueQuery::Id(id))?.pop() else { return Ok(None) };
        self.connection.definitions.borrow_mut().queues.insert(id, Arc::clone(&queue));
        Ok(Some(queue))
    }

    pub fn find_queue(&self, name: &str) -> Result<Option<Arc<Queue>>> {
        Ok(self.read_queues(QueueQuery::Name(name))?.pop())
    }

    /// A missing queue is an error that offers the nearest name.
    pub fn queue_named(&self, name: &str) -> Result<Arc<Queue>> {
        match self.find_queue(name)? {
            Some(queue) => Ok(queue),
            None => Err(Error::unknown("queue", name, self.queues()?.iter().map(|queue| &queue.name))),
        }
    }

    /// Every queue, by sort number and then name.
    pub fn queues(&self) -> Result<Vec<Arc<Queue>>> {
        let mut queues = self.read_queues(QueueQuery::All)?;
        queues.sort_by_key(|queue| queue.settings.sort());
        Ok(queues)
    }

    fn read_queues(&self, query: QueueQuery) -> Result<Vec<Arc<Queue>>> {
        Ok(self.buffer.definitions().queues(query)?.into_iter().map(Arc::new).collect())
    }

    /// Gives the queue its id. That is the new generation, which no other queue has had.
    pub fn add_queue(&self, queue: Queue) -> Result<Arc<Queue>> {
        self.update_queue(Queue { id: QueueId(self.generation().saturating_add(1)), ..queue })
    }

    pub fn update_queue(&self, queue: Queue) -> Result<Arc<Queue>> {
        self.redefine(DefinitionChange::SaveQueue(&queue))?;
        Ok(Arc::new(queue))
    }

    /// Removes a queue with all its messages.
    pub fn remove_queue(&self, id: QueueId) -> Result<()> {
        self.advance_generation()?;
        self.buffer.uncached()?.remove_queue(id)
    }
}

fn decode<D: Document>(stored: &StoredDocument) -> Result<D> {
    serde_json::from_str(&stored.json)
        .map_err(|cause| Error::undecodable(format_args!("{} '{}'", D::KIND, stored.name), cause))
}

impl Tx<'_> {
    pub fn find<D: Document>(&self, name: &str) -> Result<Option<D>> {
        self.buffer.definitions().documents(D::KIND, Some(name))?.first().map(decode).transpose()
    }

    /// A missing document is an error that offers the nearest name.
    pub fn get<D: Document>(&self, name: &str) -> Result<D> {
        match self.find(name)? {
            Some(document) => Ok(document),
            None => Err(Error::unknown(D::KIND, name, self.list::<D>()?.iter().map(D::name))),
        }
    }

    /// All documents of a kind, in name order.
    pub fn list<D: Document>(&self) -> Result<Vec<D>> {
        self.buffer.definitions().documents(D::KIND, None)?.iter().map(decode).collect()
    }

    /// All definitions of a kind, read again only after some definition has changed.
    pub fn cached<D: Document + Send + Sync>(&self) -> Result<Arc<[D]>> {
        const { assert!(D::IS_DEFINITION, "only a change to a definition empties the cache") };
        let cache = self.connection.definitions;
        if let Some(all) = cache.borrow().documents.get(&TypeId::of::<D>()).and_then(|all| all.downcast_ref()) {
            return Ok(Arc::clone(all));
        }
        let all: Arc<[D]> = self.list()?.into();
        cache.borrow_mut().documents.insert(TypeId::of::<D>(), Box::new(Arc::clone(&all)));
        Ok(all)
    }

    pub fn save<D: Document>(&self, document: &D) -> Result<()> {
        let json = serde_json::to_string(document).with_context(|| format!("cannot encode a {}", D::KIND))?;
        self.change_document::<D>(DefinitionChange::SaveDocument { kind: D::KIND, name: &document.name(), json: &json })
    }

    pub fn remove<D: Document>(&self, name: &str) -> Result<()> {
        self.change_document::<D>(DefinitionChange::RemoveDocument { kind: D::KIND, name })
    }

    fn change_document<D: Document>(&self, change: DefinitionChange) -> Result<()> {
        if D::IS_DEFINITION { self.redefine(change) } else { self.buffer.definitions().define(change) }
    }
}
