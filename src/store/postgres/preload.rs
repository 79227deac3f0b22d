//! What a write loads along with its locks, because its [`Purpose`] says that it will be asked for.

use std::collections::BTreeMap;

use anyhow::Result;
use tokio_postgres::Row;

use super::{
    claim_page::ReadAhead,
    request::{Request, column},
    summary::{KnownSummaries, Stage, Summary},
};
use crate::{
    model::{Expiry, MessageId, QueueId, Timestamp},
    store::backend::{Changes, Purpose},
};

/// Where a cycle looks for work.
const SURVEYED: [Stage; 3] = [Stage::Blocked, Stage::Scheduled, Stage::Active];
/// A stage with this many queues is loaded only if it is asked for.
const MAX_SURVEYED: usize = 33;
/// Where each row of the answer has a summary, and then the columns that depend on the purpose.
const SUMMARY: usize = 7;
const REST: usize = 14;

/// Its id, its name, whether it is stopped, and its definition.
pub type QueueRow = (QueueId, String, bool, String);

/// Each part is dropped once it could be out of date, and is then read like anything else.
#[derive(Default)]
pub struct Preload {
    pub queue: Option<QueueRow>,
    pub has_inbox_rows: Option<bool>,
    pub has_open_edges: Option<bool>,
    pub first_expiry: Option<Option<Expiry>>,
    pub ahead: ReadAhead,
}

pub fn request(locked: &[QueueId], purpose: Purpose) -> Request {
    let locked = column(locked, |id| *id);
    if purpose.is_cycle() {
        request!(query!("transaction/start_cycle"), locked, column(&SURVEYED, |stage| *stage as i64), MAX_SURVEYED)
    } else {
        request!(query!("transaction/start_write"), purpose.queue_name(), locked)
    }
}

pub fn read_queue(row: &Row, first: usize) -> Result<Option<QueueRow>> {
    let Some(id) = row.try_get::<_, Option<i64>>(first)? else { return Ok(None) };
    Ok(Some((QueueId(id), row.try_get(first + 1)?, row.try_get(first + 2)?, row.try_get(first + 3)?)))
}

/// The summaries in the answer to [`request`].
pub fn read_summaries(start: &[Row], purpose: Purpose) -> Result<KnownSummaries> {
    let mut known = KnownSummaries::default();
    let mut sizes = BTreeMap::<Option<i64>, usize>::new();
    for row in start {
        if purpose.is_cycle() {
            *sizes.entry(row.try_get(REST)?).or_default() += 1;
        }
        let queue = row.try_get::<_, Option<i64>>(SUMMARY)?.map(QueueId);
        if queue.is_some_and(|queue| !known.by_queue.contains_key(&queue)) {
            known.by_queue.extend(Summary::read(row, SUMMARY)?);
        }
    }
    let is_whole = |stage: &Stage| sizes.get(&Some(*stage as i64)).is_none_or(|size| *size < MAX_SURVEYED);
    known.stages.extend(SURVEYED.into_iter().filter(|stage| purpose.is_cycle() && is_whole(stage)));
    Ok(known)
}

impl Preload {
    pub fn read(header: &Row, purpose: Purpose) -> Result<Self> {
        let common = Self { has_inbox_rows: header.try_get(6)?, ..Self::default() };
        if !purpose.is_cycle() {
            return Ok(Self { queue: read_queue(header, REST)?, ..common });
        }
        let first_expiry = match header.try_get::<_, Option<Vec<i64>>>(REST + 2)?.as_deref() {
            Some(&[at, message]) => Some(Expiry { at: Timestamp(at), message: MessageId(message) }),
            _ => None,
        };
        Ok(Self { has_open_edges: header.try_get(REST + 1)?, first_expiry: Some(first_expiry), ..common })
    }

    pub fn drop_outdated(&mut self, changes: &Changes) {
        if !changes.edges.is_empty() {
            self.has_open_edges = None;
        }
        if !changes.added_expiries.is_empty() || !changes.removed_expiries.is_empty() {
            self.first_expiry = None;
        }
        let Changes { inserted, moved, contents, removed, .. } = changes;
        if !(inserted.is_empty() && moved.is_empty() && contents.is_empty() && removed.is_empty()) {
            self.ahead.page = None;
        }
    }
}
