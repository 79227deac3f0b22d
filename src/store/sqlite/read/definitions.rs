//! Queues and documents. Both are JSON, and one table holds every kind of document, which keeps the schema
//! quick to parse.

use rusqlite::Row;

use crate::{
    model::{Error, Queue, QueueId, Result},
    store::{
        backend::{DefinitionChange, Definitions, QueueQuery, StoredDocument},
        sqlite::{File, columns::Json, transaction::SqliteTransaction},
    },
};

impl File {
    pub(in crate::store::sqlite) fn read_documents(
        &self,
        kind: &str,
        name: Option<&str>,
    ) -> anyhow::Result<Vec<StoredDocument>> {
        let read = |row: &Row| Ok(StoredDocument { name: row.get(0)?, json: row.get(1)? });
        match name {
            Some(name) => {
                self.sql().all("SELECT name, body FROM documents WHERE kind = ? AND name = ?", (kind, name), read)
            }
            None => self.sql().all("SELECT name, body FROM documents WHERE kind = ? ORDER BY name", [kind], read),
        }
    }
}

impl Definitions for SqliteTransaction<'_> {
    fn queues(&self, query: QueueQuery) -> Result<Vec<Queue>> {
        let read = |row: &Row| <(QueueId, String, bool, String)>::try_from(row);
        let rows = self.with_sql(|sql| match query {
            QueueQuery::All => sql.all("SELECT id, name, stopped, definition FROM queues ORDER BY name", [], read),
            QueueQuery::Id(id) => sql.all("SELECT id, name, stopped, definition FROM queues WHERE id = ?", [id], read),
            QueueQuery::Name(name) => {
                sql.all("SELECT id, name, stopped, definition FROM queues WHERE name = ?", [name], read)
            }
        })?;
        let decode = |(id, name, stopped, json): (_, String, _, String)| match serde_json::from_str(&json) {
            Ok(definition) => Ok(Queue { id, name, stopped, ..definition }),
            Err(cause) => Err(Error::undecodable(format_args!("queue '{name}'"), cause)),
        };
        rows.into_iter().map(decode).collect()
    }

    fn documents(&self, kind: &str, name: Option<&str>) -> Result<Vec<StoredDocument>> {
        self.file.explain(self.file.read_documents(kind, name))
    }

    fn define(&self, change: DefinitionChange) -> Result<()> {
        self.with_sql(|sql| match change {
            DefinitionChange::SaveQueue(queue) => {
                sql.run(query!("queues/save"), (queue.id, &queue.name, Json(queue), queue.stopped))
            }
            DefinitionChange::SaveDocument { kind, name, json } => {
                sql.run("REPLACE INTO documents (kind, name, body) VALUES (?, ?, ?)", (kind, name, json))
            }
            DefinitionChange::RemoveDocument { kind, name } => {
                sql.run("DELETE FROM documents WHERE kind = ? AND name = ?", (kind, name))
            }
            DefinitionChange::SetGeneration(generation) => sql.run("UPDATE file SET generation = ?", [generation]),
            DefinitionChange::SetShutDown(shut_down) => sql.run("UPDATE file SET halted = ?", [shut_down]),
            DefinitionChange::SkipIdsTo(id) => {
                self.mark_used(id);
                Ok(0)
            }
        })?;
        Ok(())
    }
}
