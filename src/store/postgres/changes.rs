//! The part of a transaction that the seam calls to lock, write and commit.

use super::{connection::COMMIT, errors, locks::Locks, transaction::PostgresTransaction, verify, wakeup, write};
use crate::{
    model::{ErrorKind, MessageId, QueueId, Result},
    store::backend::{Changes, Flaw, Scope, Start, Transaction},
};

impl Transaction for PostgresTransaction<'_> {
    fn start(&self) -> Result<Start> {
        Ok(self.start.clone())
    }

    fn lock(&self, scope: &Scope) -> Result<()> {
        let wanted = Locks::granted(scope);
        let Scope::Queues(held) = self.held.borrow().clone() else { return Ok(()) };
        self.unsent.borrow_mut().push(self.database.locks.try_for(&wanted, &held));
        self.held.replace(wanted);
        self.database.read_ahead.borrow_mut().drop_answers();
        Ok(())
    }

    fn draw_ids(&self, count: usize) -> Result<Vec<MessageId>> {
        self.unsent.borrow_mut().push(request!("SELECT pg_advisory_xact_lock_shared($1)", self.database.locks.ids()));
        let draw = request!("SELECT nextval('ids') FROM generate_series(1, $1)", count);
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
        self.database.read_ahead.borrow_mut().note(changes);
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
        self.push(request!(query!("queues/remove"), id));
        Ok(())
    }

    fn verify(&self, repair: bool) -> Result<Vec<Flaw>> {
        self.database.read_ahead.borrow_mut().drop_answers();
        verify::verify(self, repair)
    }

    fn commit(self: Box<Self>) -> Result<()> {
        let mut requests = self.unsent.take();
        requests.extend(self.give_back_ids(self.used.get()));
        requests.push(request!(COMMIT));
        if self.is_news.get() || self.threads_freed.get() > 0 {
            requests.push(wakeup::notification(self.database));
        }
        self.is_over.set(true);
        let mut connection = self.database.connection.borrow_mut();
        match connection.send(&requests) {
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
