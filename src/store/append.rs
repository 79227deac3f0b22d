//! Adds messages at the back of their lanes, many rows to a statement.

use std::collections::HashMap;

use rusqlite::Statement;

use super::{Tx, postings::RUN, values::Json};
use crate::model::{Band, Header, Lane, MessageId, Priority, Queue, QueueId, Result, Slot, Timestamp};

const ROWS_PER_INSERT: usize = 64;
const MAX_BUFFERED_BYTES: usize = 1 << 20;
const MAX_OPEN_RUNS: usize = 20_000;

pub struct NewMessage {
    pub header: Header,
    pub priority: Priority,
    pub due: Option<Timestamp>,
    pub payload: Vec<u8>,
}

/// Nothing is certain to be stored, or visible to queries, before [`Appender::flush`].
pub struct Appender<'a> {
    tx: &'a Tx<'a>,
    rows: Vec<(Slot, NewMessage)>,
    bytes: usize,
    /// The ids of each key that are not yet in a stored run.
    runs: HashMap<QueueId, HashMap<String, Vec<MessageId>>>,
    open_runs: usize,
}

impl<'a> Appender<'a> {
    pub fn new(tx: &'a Tx<'a>) -> Self {
        Self { tx, rows: Vec::new(), bytes: 0, runs: HashMap::new(), open_runs: 0 }
    }

    pub fn append(&mut self, queue: &Queue, message: NewMessage) -> Result<MessageId> {
        let id = self.tx.last_id.get() + 1;
        self.tx.last_id.set(id);
        let key = message.header.key.as_deref();
        let is_head = match queue.settings.lane(key) {
            None => true,
            Some(lane) => self.tx.with_lane(queue.id, lane, |lane| {
                *lane = Some(lane.map_or(Lane::new(id), |lane| Lane { size: lane.size + 1, ..lane }));
                lane.is_some_and(|lane| lane.head == id)
            })?,
        };
        let mut slot = Slot { queue: queue.id, id, priority: message.priority, due: message.due, ..Slot::default() };
        slot.band = if is_head { slot.head_band(self.tx.now) } else { Band::Waiting };
        self.tx.count(queue.id, slot.band, 1);
        if let Some(key) = key {
            self.post(queue.id, key, id)?;
        }
        self.bytes += message.payload.len();
        self.rows.push((slot, message));
        if self.rows.len() == ROWS_PER_INSERT || self.bytes > MAX_BUFFERED_BYTES {
            self.write_rows()?;
        }
        Ok(id)
    }

    pub fn flush(&mut self) -> Result<()> {
        self.write_rows()?;
        self.write_runs()
    }

    fn post(&mut self, queue: QueueId, key: &str, id: MessageId) -> Result<()> {
        let runs = self.runs.entry(queue).or_default();
        if let Some(run) = runs.get_mut(key) {
            run.push(id);
            if run.len() == RUN {
                self.tx.add_postings(queue, key, run)?;
                run.clear();
            }
            return Ok(());
        }
        runs.insert(key.to_owned(), vec![id]);
        self.open_runs += 1;
        if self.open_runs == MAX_OPEN_RUNS { self.write_runs() } else { Ok(()) }
    }

    fn write_runs(&mut self) -> Result<()> {
        self.open_runs = 0;
        for (queue, runs) in self.runs.drain() {
            let mut runs: Vec<_> = runs.into_iter().collect();
            runs.sort_unstable();
            runs.iter().try_for_each(|(key, ids)| self.tx.add_postings(queue, key, ids))?;
        }
        Ok(())
    }

    /// Makes the messages so far visible to queries, though not yet by key.
    pub fn write_rows(&mut self) -> Result<()> {
        self.insert("messages", 10, |statement, first, slot, NewMessage { header, payload, .. }| {
            statement.raw_bind_parameter(first, slot.id)?;
            statement.raw_bind_parameter(first + 1, slot.queue)?;
            statement.raw_bind_parameter(first + 2, &header.key)?;
            statement.raw_bind_parameter(first + 3, &header.kind)?;
            statement.raw_bind_parameter(first + 4, header.enqueued_at)?;
            statement.raw_bind_parameter(first + 5, header.package)?;
            statement.raw_bind_parameter(first + 6, header.row)?;
            statement.raw_bind_parameter(first + 7, &header.dedup)?;
            statement.raw_bind_parameter(first + 8, header.extra.as_ref().map(Json))?;
            statement.raw_bind_parameter(first + 9, payload)
        })?;
        self.insert("slots (queue, band, id, priority, due, attempts)", 6, |statement, first, slot, _| {
            statement.raw_bind_parameter(first, slot.queue)?;
            statement.raw_bind_parameter(first + 1, slot.band)?;
            statement.raw_bind_parameter(first + 2, slot.id)?;
            statement.raw_bind_parameter(first + 3, slot.priority)?;
            statement.raw_bind_parameter(first + 4, slot.due)?;
            statement.raw_bind_parameter(first + 5, slot.attempts)
        })?;
        self.rows.clear();
        self.bytes = 0;
        Ok(())
    }

    fn insert(
        &self,
        table: &str,
        columns: usize,
        bind: impl Fn(&mut Statement, usize, &Slot, &NewMessage) -> rusqlite::Result<()>,
    ) -> Result<()> {
        if self.rows.is_empty() {
            return Ok(());
        }
        let count = if self.rows.len() == ROWS_PER_INSERT { ROWS_PER_INSERT } else { 1 };
        let row = format!(",({}?)", "?,".repeat(columns - 1));
        // OR FAIL spares SQLite a journal for the statement; any failure ends the transaction.
        let mut statement =
            self.tx.statement(&format!("INSERT OR FAIL INTO {table} VALUES {}", &row.repeat(count)[1..]))?;
        for rows in self.rows.chunks(count) {
            for (index, (slot, message)) in rows.iter().enumerate() {
                bind(&mut statement, index * columns + 1, slot, message)?;
            }
            statement.raw_execute()?;
        }
        Ok(())
    }
}
