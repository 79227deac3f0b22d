//! What a write loads along with its locks, because its [`Purpose`] says that it will be asked for.

use std::{collections::BTreeMap, ops::RangeInclusive};

use anyhow::Result;
use tokio_postgres::Row;

use super::{
    request::{Request, column},
    rows,
    summary::{Stage, Summary},
};
use crate::{
    model::{ClaimId, Expiry, MessageId, QueueId, Timestamp},
    store::{
        backend::{Changes, Purpose, Running},
        encoding::Rare,
    },
};

/// Where a cycle looks for work.
const SURVEYED: [Stage; 3] = [Stage::Blocked, Stage::Scheduled, Stage::Active];
/// A stage with this many queues is loaded only if it is asked for.
const MAX_SURVEYED: usize = 33;

pub type Batch = (QueueId, RangeInclusive<MessageId>);
/// Its id, its name, whether it is stopped, and its definition.
pub type QueueRow = (QueueId, String, bool, String);

/// Each part is dropped once it could be out of date, and is then read like anything else.
#[derive(Default)]
pub struct Preload {
    pub queue: Option<QueueRow>,
    pub has_inbox_rows: Option<bool>,
    pub has_open_edges: Option<bool>,
    pub first_expiry: Option<Option<Expiry>>,
    pub running: Vec<(Batch, Vec<Running>)>,
}

/// `None` if the write is no cycle.
fn batches_of_cycle(purpose: Purpose<'_>) -> Option<&[Batch]> {
    match purpose {
        Purpose::Cycle(batches) => Some(batches),
        Purpose::Claim => Some(&[]),
        Purpose::Other | Purpose::Adding(_) => None,
    }
}

pub fn request(locked: &[QueueId], purpose: Purpose) -> Request {
    let name = if let Purpose::Adding(name) = purpose { Some(name) } else { None };
    let (stages, batches): (&[Stage], _) = batches_of_cycle(purpose).map_or((&[], &[][..]), |some| (&SURVEYED, some));
    request!(
        query!("transaction/start_write"),
        name,
        column(locked, |id| *id),
        column(stages, |stage| *stage as i64),
        MAX_SURVEYED,
        column(batches, |(queue, _)| *queue),
        column(batches, |(_, ids)| *ids.start()),
        column(batches, |(_, ids)| *ids.end()),
    )
}

pub fn read_queue(row: &Row, first: usize) -> Result<Option<QueueRow>> {
    let Some(id) = row.try_get::<_, Option<i64>>(first)? else { return Ok(None) };
    Ok(Some((QueueId(id), row.try_get(first + 1)?, row.try_get(first + 2)?, row.try_get(first + 3)?)))
}

/// The summaries in the answer to [`request`], and the stages of which it has every queue.
pub fn read_summaries(start: &[Row], purpose: Purpose) -> Result<(BTreeMap<QueueId, Summary>, Vec<Stage>)> {
    let mut summaries = BTreeMap::new();
    let mut sizes = BTreeMap::<Option<i64>, usize>::new();
    for row in start {
        *sizes.entry(row.try_get(13)?).or_default() += 1;
        summaries.extend(Summary::read(row, 14)?);
    }
    let is_whole = |stage: &Stage| {
        batches_of_cycle(purpose).is_some() && sizes.get(&Some(*stage as i64)).is_none_or(|size| *size < MAX_SURVEYED)
    };
    Ok((summaries, SURVEYED.into_iter().filter(is_whole).collect()))
}

impl Preload {
    pub fn read(header: &Row, purpose: Purpose) -> Result<Self> {
        let mut preload = Self {
            has_inbox_rows: header.try_get(6)?,
            has_open_edges: header.try_get(7)?,
            queue: read_queue(header, 9)?,
            ..Self::default()
        };
        let Some(batches) = batches_of_cycle(purpose) else { return Ok(preload) };
        preload.first_expiry = Some(match header.try_get::<_, Option<Vec<i64>>>(8)?.as_deref() {
            Some(&[at, message]) => Some(Expiry { at: Timestamp(at), message: MessageId(message) }),
            _ => None,
        });
        let read = |(queue, id, claim, cancel_requested, rare): (_, _, Option<i64>, _, Option<Rare>)| {
            let (claim, deferral) = (claim.map(ClaimId), rare.unwrap_or_default().deferral);
            (QueueId(queue), Running { id: MessageId(id), claim, cancel_requested, deferral })
        };
        let running: Vec<_> = rows::json::<Vec<_>>(header, 21)?.into_iter().flatten().map(read).collect();
        for batch @ (queue, ids) in batches {
            let own = running.iter().filter(|(other, one)| other == queue && ids.contains(&one.id));
            preload.running.push((batch.clone(), own.map(|(_, one)| *one).collect()));
        }
        Ok(preload)
    }

    pub fn drop_outdated(&mut self, changes: &Changes) {
        if !changes.edges.is_empty() {
            self.has_open_edges = None;
        }
        if !changes.added_expiries.is_empty() || !changes.removed_expiries.is_empty() {
            self.first_expiry = None;
        }
        self.running.retain(|((queue, ids), _)| {
            let moved = changes.moved.iter().map(|one| (one.to.queue, one.to.id));
            let mut changed = moved.chain(changes.removed.iter().map(|one| (one.queue, one.id)));
            !changed.any(|(other, id)| other == *queue && ids.contains(&id))
        });
    }
}
