//! Queues and documents.

use crate::{
    model::{Error, Queue, Result},
    store::{
        backend::{DefinitionChange, Definitions, QueueQuery, Scope, StoredDocument},
        postgres::{preload, request::json, transaction::PostgresTransaction},
    },
};

impl Definitions for PostgresTransaction<'_> {
    fn queues(&self, query: QueueQuery) -> Result<Vec<Queue>> {
        let request = match query {
            QueueQuery::All => request!("SELECT id, name, stopped, definition FROM queues ORDER BY name"),
            QueueQuery::Id(id) => request!("SELECT id, name, stopped, definition FROM queues WHERE id = $1", id),
            QueueQuery::Name(name) => {
                request!("SELECT id, name, stopped, definition FROM queues WHERE name = $1", name)
            }
        };
        let decode = |(id, name, stopped, json): (_, String, _, String)| match serde_json::from_str(&json) {
            Ok(definition) => Ok(Queue { id, name, stopped, ..definition }),
            Err(cause) => Err(Error::undecodable(format_args!("queue '{name}'"), cause)),
        };
        if let (QueueQuery::Name(name), Some(loaded)) = (query, &self.preload.borrow().queue)
            && loaded.1 == name
        {
            return Ok(vec![decode(loaded.clone())?]);
        }
        self.all(request, |row| preload::read_queue(row, 0))?.into_iter().flatten().map(decode).collect()
    }

    fn documents(&self, kind: &str, name: Option<&str>) -> Result<Vec<StoredDocument>> {
        let request = match name {
            Some(name) => request!(
                "SELECT name, body FROM documents WHERE kind = $1 AND index_key(name) = index_key($2)",
                kind,
                name
            ),
            None => request!("SELECT name, body FROM documents WHERE kind = $1 ORDER BY name", kind),
        };
        let found = self.all(request, |row| Ok(StoredDocument { name: row.try_get(0)?, json: row.try_get(1)? }))?;
        if *self.held.borrow() != Scope::All {
            self.remember(kind, name, &found);
        }
        Ok(found)
    }

    fn define(&self, change: DefinitionChange) -> Result<()> {
        self.preload.borrow_mut().queue = None;
        match change {
            DefinitionChange::SaveQueue(queue) => self.push(request!(
                "INSERT INTO queues VALUES ($1, $2, $3, $4) ON CONFLICT (id) DO UPDATE SET definition = $3, stopped = $4",
                queue.id,
                queue.name.as_str(),
                json(queue),
                queue.stopped,
            )),
            DefinitionChange::SaveDocument { kind, name, json } => self.replace_document(kind, name, Some(json)),
            DefinitionChange::RemoveDocument { kind, name } => self.replace_document(kind, name, None),
            DefinitionChange::SetGeneration(generation) => {
                self.is_news.set(true);
                self.push(request!("UPDATE store SET generation = $1", generation));
            }
            DefinitionChange::SetShutDown(shut_down) => self.push(request!("UPDATE store SET shut_down = $1", shut_down)),
            DefinitionChange::SkipIdsTo(id) => self.push(request!("SELECT setval('ids', $1) FROM ids WHERE last_value <= $1", id)),
        }
        Ok(())
    }
}

impl PostgresTransaction<'_> {
    /// The first reading of a document counts, since later steps may rest on it.
    fn remember(&self, kind: &str, name: Option<&str>, found: &[StoredDocument]) {
        let read = &mut *self.documents_read.borrow_mut();
        if read.kinds.contains(kind) {
            return;
        }
        for StoredDocument { name, json } in found {
            read.bodies.entry((kind.to_owned(), name.clone())).or_insert_with(|| Some(json.clone()));
        }
        match name {
            Some(name) => drop(read.bodies.entry((kind.to_owned(), name.to_owned())).or_default()),
            None => drop(read.kinds.insert(kind.to_owned())),
        }
    }

    fn replace_document(&self, kind: &str, name: &str, new: Option<&str>) {
        let read = &mut *self.documents_read.borrow_mut();
        let known = read.bodies.insert((kind.to_owned(), name.to_owned()), new.map(str::to_owned));
        let was_read = known.is_some() || read.kinds.contains(kind);
        self.push(match new {
            _ if was_read => request!(query!("documents/replace_unchanged"), kind, name, known.flatten(), new),
            Some(body) => request!(
                "INSERT INTO documents VALUES ($1, $2, $3) ON CONFLICT (kind, index_key(name)) DO UPDATE SET body = $3",
                kind,
                name,
                body,
            ),
            None => request!("DELETE FROM documents WHERE kind = $1 AND index_key(name) = index_key($2)", kind, name),
        });
    }
}
