//! The part of a transaction that the seam calls to lock, write and commit.

use super::{
    connection::COMMIT, errors, locks::Locks, request::column, rows, summary::Stage, transaction::PostgresTransaction,
    verify, wakeup, write,
};
use crate::{
    model::{ErrorKind, MessageId, QueueId, Result},
    store::backend::{Changes, Flaw, Scope, Start, Transaction},
};

impl Transaction for PostgresTransaction<'_> {
    fn start(&self) -> Result<Start> {
        Ok(self.start.clone())
    }

    fn try_lock(&self, scope: &Scope) -> Result<bool> {
        let wanted = Locks::granted(scope);
        let Scope::Queues(held) = self.held.borrow().clone() else { return Ok(true) };
        let mut new = Locks::queues_of(&wanted);
        new.retain(|queue| !held.contains(queue));
        let locks = self.database.locks;
        let keys =
            if wanted == Scope::All { vec![locks.store()] } else { new.iter().map(|id| locks.queue(*id)).collect() };
        let current =
            self.rows(request!(query!("transaction/try_locks"), column(&keys, |key| *key), column(&new, |id| *id)))?;
        if self.decode(&current, |row| rows::id(row, 0))?.contains(&None) {
            return Ok(false);
        }

        // Until now, others may have changed whatever is newly locked.
        self.preload.borrow_mut().has_open_edges = None;
        let mut known = self.summaries.borrow_mut();
        if wanted == Scope::All {
            self.preload.take();
            known.stages.clear();
            known.by_queue.retain(|queue, _| held.contains(queue));
        }
        new.iter().for_each(|queue| drop(known.by_queue.remove(queue)));
        drop(known);
        self.keep_summaries(&new, &current)?;
        self.held.replace(wanted);
        Ok(true)
    }

    fn draw_ids(&self, count: usize) -> Result<Vec<MessageId>> {
        let draw = "SELECT nextval('ids') FROM pg_advisory_xact_lock_shared($1), generate_series(1, $2)";
        let draw = request!(draw, self.database.locks.ids(), count);
        let ids = self.all(draw, |row| Ok(MessageId(row.try_get(0)?)))?;
        for &MessageId(id) in &ids {
            let first = match self.last_draw.take() {
                Some(run) if *run.end() + 1 == id => *run.start(),
                _ => id,
            };
            self.last_draw.replace(Some(first..=id));
        }
        Ok(ids)
    }

    fn write(&self, changes: &Changes) -> Result<()> {
        self.used.set(changes.inserted.iter().map(|new| new.message.id()).fold(self.used.get(), MessageId::max));
        self.is_news.set(self.is_news.get() || wakeup::is_news(changes));
        self.threads_freed
            .update(|freed| freed + changes.removed_claims.len() as isize - changes.saved_claims.len() as isize);
        self.preload.borrow_mut().drop_outdated(changes);
        self.change_summaries(changes)?;
        write::apply(self, changes);
        // A package is written in many parts, which must not all wait in memory.
        if self.unsent.borrow().len() >= write::MAX_UNSENT
            || changes.inserted.iter().map(|new| new.payload.len()).sum::<usize>() > write::MAX_UNSENT_BYTES
        {
            self.database.connection.borrow_mut().send(&self.unsent.take())?;
        }
        Ok(())
    }

    fn remove_queue(&self, id: QueueId) -> Result<()> {
        self.note_write();
        self.summaries.borrow_mut().by_queue.remove(&id);
        self.push(request!(query!("queues/remove"), id, column(&Stage::ALL, |stage| *stage as i64)));
        Ok(())
    }

    fn verify(&self, repair: bool) -> Result<Vec<Flaw>> {
        self.preload.take();
        self.save_summaries();
        verify::verify(self, repair)
    }

    fn commit(self: Box<Self>) -> Result<()> {
        self.save_summaries();
        let mut requests = self.unsent.take();
        requests.extend(self.give_back_ids(self.used.get()));
        requests.push(request!(COMMIT));
        // Workers also poll, so a notification that fails is no reason to report a commit as failed.
        let needed = requests.len();
        if self.is_news.get() || self.threads_freed.get() > 0 {
            requests.push(wakeup::notification(self.database));
        }
        self.is_over.set(true);
        let mut connection = self.database.connection.borrow_mut();
        match connection.send_needing(needed, &requests) {
            Ok(_) => Ok(()),
            Err(lost) if lost.kind == ErrorKind::Unreachable && self.has_written.get() => {
                Err(errors::unknown_commit(&lost))
            }
            Err(error) => {
                connection.roll_back();
                Err(error)
            }
        }
    }
}
