//! Messages, their history, the logs, the pipeline's instances and the `inbox`.

use anyhow::bail;
use rusqlite::{Params, Row};

use super::{edges, lane_members};
use crate::{
    model::{
        Delivery, Edge, Expiry, HistoryEntry, Instance, Log, LogPosition, Message, MessageId, Prerequisite, QueueId,
        Result, Slot, Timestamp,
    },
    store::{
        backend::{
            BandPage, EdgePage, HistoryQuery, InboxRow, InstanceQuery, LaneSearch, LogQuery, MessageQuery, Payloads,
            Records, SlotQuery,
        },
        sqlite::{
            columns::{HEADER_COLUMNS, SLOT_COLUMNS, as_bytes, read_header, read_history, read_slot},
            errors::Problem,
            sql::{Sql, limit},
            transaction::SqliteTransaction,
        },
    },
};

impl Records for SqliteTransaction<'_> {
    fn slots(&self, query: SlotQuery) -> Result<Vec<Slot>> {
        self.with_sql(|sql| match query {
            SlotQuery::Band(page) => slots_in(sql, page),
            SlotQuery::BandBefore { queue, band, before, limit: most } => {
                sql.all(query!("slots/in_band_before"), (queue, band, before, limit(most)), read_slot)
            }
            SlotQuery::Due { queue, by, limit: most } => {
                sql.all(query!("slots/due"), (queue, by, limit(most)), read_slot)
            }
            SlotQuery::Claimed { queue, claim } => sql.all(query!("slots/claimed"), (queue, claim), read_slot),
        })
    }

    fn messages(&self, query: MessageQuery, payloads: Payloads) -> Result<Vec<Delivery>> {
        self.with_sql(|sql| {
            let mut found = Found::new(sql, payloads);
            let with_payloads = payloads != Payloads::Without;
            match query {
                MessageQuery::Ids(ids) => {
                    for id in ids {
                        found.read(query!("messages/by_id"), (id, with_payloads))?;
                    }
                }
                MessageQuery::OfSlots(slots) => {
                    for run in slots.chunk_by(|slot, next| slot.id.is_adjacent_to(next.id)) {
                        found.read_contents(run, with_payloads)?;
                    }
                }
                MessageQuery::Band(BandPage { queue, band, after, limit: most }) => {
                    found.read(query!("messages/in_band"), (queue, band, after, limit(most), with_payloads))?;
                }
                MessageQuery::Dedup { queue, key, limit: most } => {
                    found.read(query!("messages/with_dedup_key"), (queue, key, limit(most), with_payloads))?;
                }
                MessageQuery::RunningDedup { queue, key } => {
                    found.read(query!("messages/running_with_dedup_key"), (queue, key, with_payloads))?;
                }
            }
            Ok(found.deliveries)
        })
    }

    fn lane_members(&self, queue: QueueId, searches: &[LaneSearch]) -> Result<Vec<Vec<Slot>>> {
        self.with_sql(|sql| lane_members::find(sql, &mut self.postings.borrow_mut(), queue, searches))
    }

    fn count_due(&self, queue: QueueId, by: Timestamp) -> Result<i64> {
        self.with_sql(|sql| sql.number(query!("slots/count_due"), (queue, by)))
    }

    fn awaited(&self, prerequisites: &[Prerequisite]) -> Result<Vec<Prerequisite>> {
        self.with_sql(|sql| edges::awaited(sql, prerequisites))
    }

    fn edges(&self, page: EdgePage) -> Result<Vec<Edge>> {
        self.with_sql(|sql| edges::page(sql, page))
    }

    fn expiries(&self, most: usize) -> Result<Vec<Expiry>> {
        let read = |row: &Row| Ok(Expiry { at: row.get(0)?, message: row.get(1)? });
        self.with_sql(|sql| {
            sql.all("SELECT at, message FROM expiries ORDER BY at, message LIMIT ?", [limit(most)], read)
        })
    }

    fn lane_starts(&self, queue: QueueId, keys: &[&str]) -> Result<Vec<Option<Timestamp>>> {
        let select = "SELECT at FROM lane_starts WHERE queue = ? AND key = ?";
        self.with_sql(|sql| keys.iter().map(|key| sql.one(select, (queue, key), |row| row.get(0))).collect())
    }

    fn history(&self, message: MessageId, query: HistoryQuery) -> Result<Vec<HistoryEntry>> {
        self.with_sql(|sql| match query {
            HistoryQuery::All => sql.all(query!("history/all"), [message], read_history),
            HistoryQuery::Attempt(number) => sql.all(query!("history/attempt"), (message, number, true), read_history),
            HistoryQuery::Stdout(number) => sql.all(query!("history/attempt"), (message, number, false), read_history),
            HistoryQuery::OutputParts(number) => {
                sql.all(query!("history/output_parts"), (message, number), read_history)
            }
            HistoryQuery::DeferredRun(run) => {
                sql.all(query!("history/deferred_run"), (message, run.to_string()), read_history)
            }
            HistoryQuery::LastFailure => sql.all(query!("history/last_failure"), [message], read_history),
        })
    }

    fn log(&self, trail: Log, query: LogQuery) -> Result<Vec<(LogPosition, String)>> {
        let read = |row: &Row| row.try_into();
        let trail = trail as i64;
        self.with_sql(|sql| match query {
            LogQuery::After(position) => {
                sql.all("SELECT id, body FROM events WHERE trail = ? AND id > ? ORDER BY id", (trail, position), read)
            }
            LogQuery::Last => {
                sql.all("SELECT id, body FROM events WHERE trail = ? ORDER BY id DESC LIMIT 1", [trail], read)
            }
        })
    }

    fn instances(&self, owner: &str, query: InstanceQuery) -> Result<Vec<Instance>> {
        let read = |row: &Row| {
            Ok(Instance { owner: owner.to_owned(), key: row.get(0)?, version: row.get(1)?, hash: row.get(2)? })
        };
        self.with_sql(|sql| match query {
            InstanceQuery::Key(key) => {
                sql.all("SELECT key, version, hash FROM instances WHERE owner = ? AND key = ?", (owner, key), read)
            }
            InstanceQuery::After { key, limit: most } => {
                let select =
                    "SELECT key, version, hash FROM instances WHERE owner = ? AND key > ? ORDER BY key LIMIT ?";
                sql.all(select, (owner, key, limit(most)), read)
            }
        })
    }

    fn count_inbox(&self, most: usize) -> Result<usize> {
        let count =
            self.with_sql(|sql| sql.number("SELECT count(*) FROM (SELECT 1 FROM inbox LIMIT ?)", [limit(most)]))?;
        Ok(count.unsigned_abs() as usize)
    }

    fn take_inbox(&self, most: usize, bytes: usize) -> Result<Vec<InboxRow>> {
        self.with_sql(|sql| take_inbox(sql, most, bytes))
    }
}

fn slots_in(sql: Sql, page: BandPage) -> anyhow::Result<Vec<Slot>> {
    sql.all(query!("slots/in_band"), (page.queue, page.band, page.after, limit(page.limit)), read_slot)
}

/// Collects messages until their payloads have used up the bytes that were asked for.
struct Found<'a> {
    sql: Sql<'a>,
    deliveries: Vec<Delivery>,
    bytes_left: usize,
}

impl<'a> Found<'a> {
    fn new(sql: Sql<'a>, payloads: Payloads) -> Self {
        let bytes_left = match payloads {
            Payloads::UpTo(bytes) => bytes,
            Payloads::Without => usize::MAX,
        };
        Self { sql, deliveries: Vec::new(), bytes_left }
    }

    /// Takes a row that has a header from the column `first` on, and then a payload and its checksum. Returns
    /// whether there is room for another.
    fn push(&mut self, slot: Slot, row: &Row, first: usize) -> anyhow::Result<bool> {
        let mut message = Message { slot, header: read_header(row, first)? };
        let payload = row.get_ref(first + HEADER_COLUMNS.len())?.as_bytes()?.to_vec();
        // It is not among the header's columns, since SQLite reaches it only by way of the payload's pages.
        message.header.checksum = row.get(first + HEADER_COLUMNS.len() + 1)?;
        self.bytes_left = self.bytes_left.saturating_sub(payload.len());
        self.deliveries.push(Delivery { message, payload });
        Ok(self.bytes_left > 0)
    }

    /// Runs a query whose rows have a slot, a header and a payload.
    fn read(&mut self, query: &str, params: impl Params) -> anyhow::Result<()> {
        if self.bytes_left == 0 {
            return Ok(());
        }
        self.sql.each(query, params, |row| self.push(read_slot(row)?, row, SLOT_COLUMNS.len()))
    }

    /// Reads the messages of slots whose ids are adjacent.
    fn read_contents(&mut self, run: &[Slot], with_payloads: bool) -> anyhow::Result<()> {
        if self.bytes_left == 0 {
            return Ok(());
        }
        let mut slots = run.iter().peekable();
        self.sql.each(query!("messages/contents"), (run[0].id, run[run.len() - 1].id, with_payloads), |row| {
            let id: MessageId = row.get(0)?;
            match slots.next_if(|slot| slot.id == id) {
                Some(slot) => self.push(*slot, row, 1),
                None => Ok(false),
            }
        })?;
        if let Some(lost) = slots.next()
            && self.bytes_left > 0
        {
            bail!(Problem::Inconsistent(format!("message {} has a state but no content", lost.id)));
        }
        Ok(())
    }
}

fn take_inbox(sql: Sql, most: usize, mut bytes_left: usize) -> anyhow::Result<Vec<InboxRow>> {
    let select = "SELECT * FROM inbox ORDER BY id";
    let names: Vec<_> = sql.prepare(select)?.column_names().map(str::to_owned).collect();
    let mut taken = Vec::new();
    let mut last_id = None;
    sql.each(select, [], |row| {
        last_id = Some(row.get::<_, i64>(0)?);
        let mut found = InboxRow::default();
        for (index, name) in names.iter().enumerate().skip(1) {
            let Some(value) = as_bytes(row.get_ref(index)?) else { continue };
            bytes_left = bytes_left.saturating_sub(value.len());
            if name == "payload" {
                found.payload = Some(value);
            } else {
                found.fields.push((name.clone(), value));
            }
        }
        taken.push(found);
        Ok(taken.len() < most && bytes_left > 0)
    })?;
    // With one writer at a time, no row with a lower id can be on its way.
    sql.run("DELETE FROM inbox WHERE id <= ?", [last_id])?;
    Ok(taken)
}
