//! Adds messages at the back of their lanes, many rows to a statement.

use foldhash::HashMap;

use super::{Tx, postings::RUN, rows::ROWS_PER_INSERT, values::Json};
use crate::model::{Band, Header, Lane, MessageId, Priority, Queue, QueueId, Result, Slot, Timestamp};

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
        Self { tx, rows: Vec::new(), bytes: 0, runs: HashMap::default(), open_runs: 0 }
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
        self.tx.insert_rows("INSERT OR FAIL INTO messages", 10, &self.rows, |row, (slot, message)| {
            let NewMessage { header, payload, .. } = message;
            row.put(slot.id)?.put(slot.queue)?.put(&header.key)?.put(&header.kind)?.put(header.enqueued_at)?;
            row.put(header.package)?.put(header.row)?.put(&header.dedup)?.put(header.extra.as_ref().map(Json))?;
            row.put(payload)
        })?;
        let insert = "INSERT OR FAIL INTO slots (queue, band, id, priority, due, attempts)";
        self.tx.insert_rows(insert, 6, &self.rows, |row, (slot, _)| {
            row.put(slot.queue)?.put(slot.band)?.put(slot.id)?.put(slot.priority)?.put(slot.due)?.put(slot.attempts)
        })?;
        self.rows.clear();
        self.bytes = 0;
        Ok(())
    }
}
