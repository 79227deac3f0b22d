//! Queue definitions, and the state that changes as their messages run.

use std::sync::Arc;

use rusqlite::Row;

use super::{Tx, errors, values::Json};
use crate::model::{Error, Queue, QueueId, QueueState, Result};

fn read_queue(row: &Row) -> rusqlite::Result<Arc<Queue>> {
    let Json(definition) = row.get(3)?;
    Ok(Arc::new(Queue { id: row.get(0)?, name: row.get(1)?, stopped: row.get(2)?, ..definition }))
}

impl Tx<'_> {
    pub fn queue(&self, id: QueueId) -> Result<Arc<Queue>> {
        self.find_queue_by_id(id)?.ok_or_else(|| errors::damaged(format!("queue number {id} is missing")))
    }

    pub fn find_queue_by_id(&self, id: QueueId) -> Result<Option<Arc<Queue>>> {
        if let Some(queue) = self.store.catalog.borrow().queues.get(&id) {
            return Ok(Some(Arc::clone(queue)));
        }
        let queue = self.one("SELECT id, name, stopped, definition FROM queues WHERE id = ?", [id], read_queue)?;
        self.store.catalog.borrow_mut().queues.extend(queue.clone().map(|queue| (id, queue)));
        Ok(queue)
    }

    pub fn find_queue(&self, name: &str) -> Result<Option<Arc<Queue>>> {
        self.one("SELECT id, name, stopped, definition FROM queues WHERE name = ?", [name], read_queue)
    }

    /// A missing queue is an error that offers the nearest name.
    pub fn queue_named(&self, name: &str) -> Result<Arc<Queue>> {
        match self.find_queue(name)? {
            Some(queue) => Ok(queue),
            None => {
                let names = self.all("SELECT name FROM queues", [], |row| row.get::<_, String>(0))?;
                Err(Error::unknown("queue", name, names))
            }
        }
    }

    /// Every queue, by sort number and then name.
    pub fn queues(&self) -> Result<Vec<Arc<Queue>>> {
        let mut queues = self.all("SELECT id, name, stopped, definition FROM queues ORDER BY name", [], read_queue)?;
        queues.sort_by_key(|queue| queue.settings.sort());
        Ok(queues)
    }

    /// Stores a changed queue, or a new one if its id is 0.
    pub fn save_queue(&self, queue: &Queue) -> Result<Arc<Queue>> {
        self.redefine()?;
        if queue.id != 0 {
            let sql = "UPDATE queues SET definition = ?, stopped = ? WHERE id = ?";
            self.run(sql, (Json(queue), queue.stopped, queue.id))?;
            return Ok(Arc::new(queue.clone()));
        }
        // The generation only rises, so no queue inherits what a worker remembers of a deleted one.
        let id = self.generation()?.max(self.number("SELECT max(id) + 1 FROM queues", [])?);
        self.run("UPDATE file SET generation = ?", [id])?;
        let sql = "INSERT INTO queues VALUES (?, ?, ?, ?, NULL, NULL, 0, 0, NULL, 0)";
        self.run(sql, (id, &queue.name, Json(queue), queue.stopped))?;
        Ok(Arc::new(Queue { id, ..queue.clone() }))
    }

    /// Removes a queue with all its messages.
    pub fn remove_queue(&self, id: QueueId) -> Result<()> {
        self.flush_counts()?;
        self.flush_lanes()?;
        self.run("DELETE FROM history WHERE message IN (SELECT id FROM slots WHERE queue = ?)", [id])?;
        self.run("DELETE FROM messages WHERE id IN (SELECT id FROM slots WHERE queue = ?)", [id])?;
        for table in ["slots", "counts", "lanes", "postings", "claims"] {
            self.run(&format!("DELETE FROM {table} WHERE queue = ?"), [id])?;
        }
        self.run("DELETE FROM queues WHERE id = ?", [id])?;
        self.redefine()
    }

    /// Reads or changes a queue's running state.
    pub fn with_state<T>(&self, queue: QueueId, change: impl FnOnce(&mut QueueState) -> T) -> Result<T> {
        if let Some((_, current)) = self.states.borrow_mut().get_mut(&queue) {
            return Ok(change(current));
        }
        let sql = "SELECT paused_on, next_start, last_failed, trouble, last_error, processed FROM queues WHERE id = ?";
        let stored = self.one(sql, [queue], |row| {
            let (paused_on, next_start, last_failed, trouble, last_error, processed) = row.try_into()?;
            Ok(QueueState { paused_on, next_start, last_failed, trouble, last_error, processed })
        })?;
        let stored = stored.unwrap_or_default();
        let mut current = stored.clone();
        let result = change(&mut current);
        self.states.borrow_mut().insert(queue, (stored, current));
        Ok(result)
    }

    pub fn state(&self, queue: QueueId) -> Result<QueueState> {
        self.with_state(queue, |state| state.clone())
    }

    pub(super) fn flush_states(&self) -> Result<()> {
        for (queue, (_, state)) in self.states.take().into_iter().filter(|(_, (stored, current))| stored != current) {
            let QueueState { paused_on, next_start, last_failed, trouble, last_error, processed } = state;
            let sql = "UPDATE queues SET paused_on = ?, next_start = ?, last_failed = ?, trouble = ?, last_error = ?,
                processed = ? WHERE id = ?";
            self.run(sql, (paused_on, next_start, last_failed, trouble, last_error, processed, queue))?;
        }
        Ok(())
    }
}
