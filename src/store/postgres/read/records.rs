//! Messages, their history and edges, the logs, the pipeline's instances and the `inbox`.

use anyhow::Context;

use super::lane_members;
use crate::{
    model::{
        Band, Delivery, Edge, Expiry, HistoryEntry, Instance, Log, LogPosition, MessageId, Prerequisite, QueueId,
        Result, Slot, Timestamp,
    },
    store::{
        backend::{
            BandPage, EdgePage, HistoryQuery, InboxRow, InstanceQuery, LaneSearch, LogQuery, MessageQuery, Payloads,
            Records, SlotQuery,
        },
        encoding::edge_columns,
        postgres::{
            claim_page::ClaimPage,
            request::{Param, column},
            rows,
            transaction::PostgresTransaction,
        },
    },
};

/// From this length, reading a page's messages by runs of ids saves more than a second round trip costs.
const LONG_PAGE: usize = 500;

fn prerequisite_columns(all: &[Prerequisite]) -> (Param, Param) {
    (column(all, |one| edge_columns(*one).0), column(all, |one| edge_columns(*one).1))
}

impl Records for PostgresTransaction<'_> {
    fn slots(&self, query: SlotQuery) -> Result<Vec<Slot>> {
        let request = match query {
            SlotQuery::Band(BandPage { queue, band, after, limit }) => {
                request!(query!("slots/in_band"), queue, band, self.above_floor(queue, band, after)?, limit)
            }
            SlotQuery::BandBefore { queue, band, before, limit } => {
                request!(query!("slots/in_band_before"), queue, band, before, limit, self.floor(queue, band)?)
            }
            SlotQuery::Due { queue, by, limit } => request!(query!("slots/due"), queue, by, limit),
            SlotQuery::Claimed { queue, claim } => {
                request!(query!("slots/claimed"), queue, claim, self.floor(queue, Band::Running)?)
            }
        };
        self.all(request, rows::slot)
    }

    fn messages(&self, query: MessageQuery, payloads: Payloads) -> Result<Vec<Delivery>> {
        let bytes = match payloads {
            Payloads::Without => 0,
            Payloads::UpTo(0) => return Ok(Vec::new()),
            Payloads::UpTo(bytes) => bytes,
        };
        if let MessageQuery::Band(page) = query
            && let Some(found) = ClaimPage::new(page, bytes).and_then(|page| self.read_ahead(page))
        {
            return Ok(found);
        }
        let request = match query {
            MessageQuery::Ids([]) | MessageQuery::OfSlots([]) => return Ok(Vec::new()),
            MessageQuery::OfSlots(slots) => return self.contents(slots, bytes),
            MessageQuery::Ids(ids) => request!(with_contents!("slots/by_id", "$2"), column(ids, |id| *id), bytes),
            MessageQuery::Band(page) if page.limit >= LONG_PAGE => {
                return self.messages(MessageQuery::OfSlots(&self.slots(SlotQuery::Band(page))?), payloads);
            }
            MessageQuery::Band(BandPage { queue, band, after, limit }) => {
                let after = self.above_floor(queue, band, after)?;
                request!(with_contents!("slots/in_band", "$5"), queue, band, after, limit, bytes)
            }
            MessageQuery::Dedup { queue, key, limit } => {
                request!(with_contents!("slots/with_dedup_key", "$4"), queue, key, limit, bytes)
            }
            MessageQuery::RunningDedup { queue, key } => {
                request!(
                    with_contents!("slots/running_with_dedup_key", "$4"),
                    queue,
                    key,
                    self.floor(queue, Band::Running)?,
                    bytes
                )
            }
        };
        self.all(request, rows::delivery)
    }

    fn lane_members(&self, queue: QueueId, searches: &[LaneSearch]) -> Result<Vec<Vec<Slot>>> {
        lane_members::find(self, queue, searches)
    }

    fn count_due(&self, queue: QueueId, by: Timestamp) -> Result<i64> {
        self.number(request!(query!("slots/count_due"), queue, by))
    }

    fn awaited(&self, prerequisites: &[Prerequisite]) -> Result<Vec<Prerequisite>> {
        if self.preload.borrow().has_open_edges == Some(false) {
            return Ok(Vec::new());
        }
        let (kinds, numbers) = prerequisite_columns(prerequisites);
        self.all(request!(query!("edges/awaited"), kinds, numbers), rows::prerequisite)
    }

    fn edges(&self, EdgePage { from, open, after, limit }: EdgePage) -> Result<Vec<Edge>> {
        let (kinds, numbers) = prerequisite_columns(from);
        let after =
            after.unwrap_or(Edge { prerequisite: Prerequisite::Message(MessageId::ZERO), dependent: MessageId::ZERO });
        let (is_package, prerequisite) = edge_columns(after.prerequisite);
        let request =
            request!(query!("edges/page"), kinds, numbers, open, is_package, prerequisite, after.dependent, limit);
        self.all(request, |row| {
            Ok(Edge { prerequisite: rows::prerequisite(row)?, dependent: MessageId(row.try_get(2)?) })
        })
    }

    fn expiries(&self, limit: usize) -> Result<Vec<Expiry>> {
        if let (1, Some(first)) = (limit, self.preload.borrow().first_expiry) {
            return Ok(Vec::from_iter(first));
        }
        self.all(request!("SELECT at, message FROM expiries ORDER BY at, message LIMIT $1", limit), |row| {
            Ok(Expiry { at: Timestamp(row.try_get(0)?), message: MessageId(row.try_get(1)?) })
        })
    }

    fn lane_starts(&self, queue: QueueId, keys: &[&str]) -> Result<Vec<Option<Timestamp>>> {
        let select = r#"SELECT (SELECT at FROM lane_starts WHERE queue = $1 AND key = wanted COLLATE "C") FROM unnest($2) wanted"#;
        self.all(request!(select, queue, column(keys, |key| *key)), |row| rows::time(row, 0))
    }

    fn history(&self, message: MessageId, query: HistoryQuery) -> Result<Vec<HistoryEntry>> {
        let request = match query {
            HistoryQuery::All => request!(query!("history/all"), message),
            HistoryQuery::Attempt(number) => request!(query!("history/attempt"), message, number, true),
            HistoryQuery::Stdout(number) => request!(query!("history/attempt"), message, number, false),
            HistoryQuery::OutputParts(number) => request!(query!("history/output_parts"), message, number),
            HistoryQuery::DeferredRun(run) => request!(query!("history/deferred_run"), message, run.to_string()),
            HistoryQuery::LastFailure => request!(query!("history/last_failure"), message),
        };
        self.all(request, rows::history)
    }

    fn log(&self, trail: Log, query: LogQuery) -> Result<Vec<(LogPosition, String)>> {
        let trail = trail as i64;
        let request = match query {
            LogQuery::After(position) => {
                request!("SELECT id, body FROM events WHERE trail = $1 AND id > $2 ORDER BY id", trail, position)
            }
            LogQuery::Last => {
                request!("SELECT id, body FROM events WHERE trail = $1 ORDER BY id DESC LIMIT 1", trail)
            }
        };
        self.all(request, |row| Ok((LogPosition(row.try_get(0)?), row.try_get(1)?)))
    }

    fn instances(&self, owner: &str, query: InstanceQuery) -> Result<Vec<Instance>> {
        let request = match query {
            InstanceQuery::Key(key) => {
                request!(
                    "SELECT key, version, hash FROM instances WHERE owner = $1 AND index_key(key) = index_key($2)",
                    owner,
                    key
                )
            }
            InstanceQuery::After { key, limit } => request!(
                "SELECT key, version, hash FROM instances WHERE owner = $1 AND index_key(key) > index_key($2)
                 ORDER BY index_key(key) LIMIT $3",
                owner,
                key,
                limit,
            ),
        };
        self.all(request, |row| {
            Ok(Instance {
                owner: owner.to_owned(),
                key: row.try_get(0)?,
                version: row.try_get(1)?,
                hash: row.try_get(2)?,
            })
        })
    }

    fn count_inbox(&self, limit: usize) -> Result<usize> {
        if let (1, Some(has_rows)) = (limit, self.preload.borrow().has_inbox_rows) {
            return Ok(has_rows.into());
        }
        let count = request!("SELECT count(*) FROM (SELECT FROM inbox ORDER BY id LIMIT $1) first", limit);
        Ok(self.all(count, |row| rows::small(row, 0))?.pop().flatten().unwrap_or(0))
    }

    fn take_inbox(&self, limit: usize, bytes: usize) -> Result<Vec<InboxRow>> {
        self.note_write();
        self.all(request!(query!("inbox/take"), limit, bytes), |row| {
            let mut found = InboxRow::default();
            for (index, column) in row.columns().iter().enumerate().skip(1) {
                let Some(value) = row.try_get::<_, Option<String>>(index)? else { continue };
                match column.name() {
                    "payload" => found.payload = Some(value.into_bytes()),
                    name => found.fields.push((name.to_owned(), value.into_bytes())),
                }
            }
            Ok(found)
        })
    }
}

impl PostgresTransaction<'_> {
    pub(super) fn above_floor(&self, queue: QueueId, band: Band, after: MessageId) -> Result<MessageId> {
        Ok(after.max(self.floor(queue, band)?.just_before()))
    }

    /// Also has the next cycle read the page ahead, if this is a cycle that has settled in its queue.
    fn read_ahead(&self, wanted: ClaimPage) -> Option<Vec<Delivery>> {
        let ahead = &mut self.preload.borrow_mut().ahead;
        if ahead.settled.contains(&wanted.queue()) {
            self.database.claim_page.set(Some(wanted));
        }
        ahead.page.take_if(|(page, _)| *page == wanted).map(|(_, deliveries)| deliveries)
    }

    fn contents(&self, slots: &[Slot], bytes: usize) -> Result<Vec<Delivery>> {
        let mut wanted = slots.iter();
        let runs: Vec<_> = slots.chunk_by(|slot, next| slot.id.is_adjacent_to(next.id)).collect();
        let (firsts, lasts) = (column(&runs, |run| run[0].id), column(&runs, |run| run[run.len() - 1].id));
        self.all(request!(query!("messages/contents"), firsts, lasts, bytes), |row| {
            let slot = *wanted.next().context("an answer is for no slot")?;
            anyhow::ensure!(slot.id.0 == row.try_get::<_, i64>(0)?, "message {} has a state but no content", slot.id);
            rows::content(slot, row, 1)
        })
    }
}
