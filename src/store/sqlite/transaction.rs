//! One transaction on the file.

use std::cell::{Cell, RefCell};

use super::{
    File,
    errors::{self, Problem},
    postings::Postings,
    sql::{self, Sql},
    verify, write,
};
use crate::{
    model::{MessageId, QueueId, Result},
    store::backend::{Changes, Flaw, Scope, Start, Transaction},
    sys::clock,
};

pub struct SqliteTransaction<'a> {
    pub file: &'a File,
    pub postings: RefCell<Postings<'a>>,
    start: Start,
    /// The highest id that has been drawn, and the highest that has been used. Only the second is stored,
    /// so the ids in a file have no gaps.
    drawn: Cell<MessageId>,
    used: Cell<MessageId>,
    /// How many rows the connection had changed before.
    earlier_changes: u64,
    _rollback: Rollback<'a>,
}

/// Ends a transaction that was not committed.
struct Rollback<'a>(Sql<'a>);

impl Drop for Rollback<'_> {
    fn drop(&mut self) {
        if !self.0.0.is_autocommit() {
            // If even this fails, the next BEGIN reports it.
            let _ = self.0.run("ROLLBACK", []);
        }
    }
}

impl<'a> SqliteTransaction<'a> {
    pub fn begin(file: &'a File, begin: &str) -> anyhow::Result<Self> {
        file.retry_while_locked(|| {
            let sql = file.sql();
            sql.run(begin, [])?;
            let rollback = Rollback(sql);
            let start = sql.one("SELECT uid, generation, halted, last_id FROM file", [], |row| {
                let (uid, generation, shut_down, highest_id) = row.try_into()?;
                let defers_sync = file.defers_sync.get();
                Ok(Start {
                    now: clock::now(),
                    scope: Scope::All,
                    uid,
                    generation,
                    shut_down,
                    highest_id,
                    defers_sync,
                    reconnections: 0,
                })
            })?;
            let start = start.ok_or_else(|| Problem::Inconsistent("its header row is missing".to_owned()))?;
            Ok(Self {
                file,
                postings: RefCell::new(Postings::new(sql, &file.read_runs, start.highest_id)),
                drawn: Cell::new(start.highest_id),
                used: Cell::new(start.highest_id),
                earlier_changes: file.connection.total_changes(),
                start,
                _rollback: rollback,
            })
        })
    }

    /// Runs statements, and explains whatever goes wrong with them.
    pub fn with_sql<T>(&self, work: impl FnOnce(Sql) -> anyhow::Result<T>) -> Result<T> {
        self.file.explain(work(self.file.sql()))
    }

    pub fn mark_used(&self, id: MessageId) {
        self.used.set(self.used.get().max(id));
        self.drawn.set(self.drawn.get().max(id));
    }
}

impl Transaction for SqliteTransaction<'_> {
    fn start(&self) -> Result<Start> {
        Ok(self.start.clone())
    }

    fn try_lock(&self, _: &Scope) -> Result<bool> {
        Ok(true)
    }

    fn draw_ids(&self, count: usize) -> Result<Vec<MessageId>> {
        let before = self.drawn.get().0;
        let Some(last) = before.checked_add(sql::limit(count)).filter(|_| before >= 0) else {
            return self.file.explain(Err(Problem::Inconsistent(format!("its last id is {before}")).into()));
        };
        self.drawn.set(MessageId(last));
        Ok((before + 1..=last).map(MessageId).collect())
    }

    fn write(&self, changes: &Changes) -> Result<()> {
        if let Some(newest) = changes.inserted.last() {
            self.mark_used(newest.message.id());
        }
        self.with_sql(|sql| write::apply(sql, &mut self.postings.borrow_mut(), changes))
    }

    fn remove_queue(&self, id: QueueId) -> Result<()> {
        self.with_sql(|sql| {
            self.postings.borrow_mut().close_runs()?;
            for statement in sql::statements(query!("queues/remove")) {
                sql.run(statement, [id])?;
            }
            Ok(())
        })
    }

    fn verify(&self, repair: bool) -> Result<Vec<Flaw>> {
        self.with_sql(|sql| verify::verify(sql, &mut self.postings.borrow_mut(), repair))
    }

    fn commit(self: Box<Self>) -> Result<()> {
        self.with_sql(|sql| {
            self.postings.borrow_mut().close_runs()?;
            if self.used.get() != self.start.highest_id {
                sql.run("UPDATE file SET last_id = ?", [self.used.get()])?;
            }
            Ok(())
        })?;
        let file = self.file;
        file.sql()
            .run("COMMIT", [])
            .map_err(|error| errors::explain_commit(error, file.path(), file.lock_timeout.get()))?;
        if self.start.defers_sync && file.connection.total_changes() != self.earlier_changes {
            file.owes_sync.set(true);
        }
        Ok(())
    }
}
