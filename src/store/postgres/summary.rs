//! A queue's row in `summaries`: all that changes about it in each cycle.

use std::{
    collections::{BTreeMap, BTreeSet},
    ops::RangeInclusive,
};

use anyhow::{Result, anyhow};
use serde::{Deserialize, Serialize};
use tokio_postgres::Row;

use super::rows;
use crate::model::{Band, Claim, ClaimId, Counts, Holder, MessageId, QueueId, QueueState, Timestamp, WorkerId};

/// The floor of a band that has no slots.
pub const EMPTY: MessageId = MessageId(i64::MAX);

/// Floors are raised by a write that moves this many slots, and by one in so many others. So a walk passes fewer dead
/// entries than its square.
const FLOOR_SLACK: i64 = 16;

/// A run of bands for which the table `stages` lists the queues. Runs are long, so that a busy queue stays in its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Stage {
    Blocked = -2,
    Waiting = 0,
    Scheduled = 1,
    /// Ready, running or claimed.
    Active = 2,
    Failed = 8,
    Finished = 10,
    Claimed = 12,
}

impl Stage {
    pub const ALL: [Self; 7] =
        [Self::Blocked, Self::Waiting, Self::Scheduled, Self::Active, Self::Failed, Self::Finished, Self::Claimed];

    fn of(band: Band) -> Self {
        Self::ALL.into_iter().rfind(|stage| *stage as i64 <= band as i64).unwrap_or(Self::Blocked)
    }

    pub fn covering(bands: &RangeInclusive<Band>) -> BTreeSet<Self> {
        Band::ALL.into_iter().filter(|band| bands.contains(band)).map(Self::of).collect()
    }
}

#[derive(Clone)]
pub struct Summary {
    /// 0 for a queue that has no row yet.
    pub version: i64,
    pub counts: Counts,
    /// For each band, an id below which it has no slot. A walk starts there, past the dead index entries.
    pub floors: [MessageId; Band::ALL.len()],
    /// How many slots have left a band since the row was read.
    pub departures: i64,
    pub state: QueueState,
    pub claims: Vec<Claim>,
    /// The stages that the queue is listed in.
    pub listed: BTreeSet<Stage>,
    pub is_changed: bool,
}

#[derive(Serialize, Deserialize)]
struct StoredClaim {
    id: i64,
    worker: Option<i64>,
    expires: Option<i64>,
    cancels: i64,
    thread: u32,
}

impl Default for Summary {
    fn default() -> Self {
        Self {
            version: 0,
            counts: Counts::default(),
            floors: [EMPTY; Band::ALL.len()],
            departures: 0,
            state: QueueState::default(),
            claims: Vec::new(),
            listed: BTreeSet::new(),
            is_changed: false,
        }
    }
}

fn place(band: Band) -> usize {
    (band as isize - Band::FIRST as isize).unsigned_abs()
}

impl Summary {
    /// Reads the columns from `first` on. `None` where they are NULL.
    pub fn read(row: &Row, first: usize) -> Result<Option<(QueueId, Self)>> {
        let Some(queue) = row.try_get::<_, Option<i64>>(first)?.map(QueueId) else { return Ok(None) };
        let by_band = |column: usize| -> Result<[i64; Band::ALL.len()]> {
            row.try_get::<_, Vec<i64>>(first + column)?.try_into().map_err(|_| anyhow!("a summary lacks a band"))
        };
        let claim = |StoredClaim { id, worker, expires, cancels, thread }| {
            let lease = Holder::Lease(Timestamp(expires.unwrap_or_default()));
            let holder = worker.map_or(lease, |id| Holder::Worker(WorkerId(id)));
            Claim { id: ClaimId(id), queue, holder, requests: cancels, thread }
        };
        let claims: Vec<StoredClaim> = rows::json(row, first + 6)?.unwrap_or_default();
        let mut summary = Self {
            version: row.try_get(first + 1)?,
            floors: by_band(3)?.map(MessageId),
            // A repair changes the column alone, so that is what counts.
            state: QueueState {
                paused_on: rows::id(row, first + 4)?,
                ..rows::json(row, first + 5)?.unwrap_or_default()
            },
            claims: claims.into_iter().map(claim).collect(),
            ..Self::default()
        };
        Band::ALL.into_iter().zip(by_band(2)?).for_each(|(band, count)| summary.counts.add(band, count));
        summary.listed = summary.stages();
        Ok(Some((queue, summary)))
    }

    pub fn claims_as_json(&self) -> String {
        let store = |&Claim { id, holder, requests: cancels, thread, .. }: &Claim| {
            let (worker, expires) = match holder {
                Holder::Worker(worker) => (Some(worker.0), None),
                Holder::Lease(end) => (None, Some(end.0)),
            };
            StoredClaim { id: id.0, worker, expires, cancels, thread }
        };
        super::request::json(&self.claims.iter().map(store).collect::<Vec<_>>())
    }

    /// The stages that the queue belongs in.
    pub fn stages(&self) -> BTreeSet<Stage> {
        let claimed = [Stage::Active, Stage::Claimed].into_iter().filter(|_| !self.claims.is_empty());
        Band::ALL.into_iter().filter(|band| self.counts.of(*band) != 0).map(Stage::of).chain(claimed).collect()
    }

    pub fn floor(&self, band: Band) -> MessageId {
        self.floors[place(band)]
    }

    pub fn enter(&mut self, band: Band, id: MessageId) {
        self.floors[place(band)] = self.floor(band).min(id);
    }

    pub fn floors_to_store(&self) -> [MessageId; Band::ALL.len()] {
        Band::ALL.map(|band| if self.counts.of(band) == 0 { EMPTY } else { self.floor(band) })
    }

    /// A bit for each band whose floor is to be looked for when the row is saved.
    pub fn stale_floors(&self) -> i64 {
        let is_due = self.departures >= FLOOR_SLACK || self.version % FLOOR_SLACK == FLOOR_SLACK - 1;
        Band::ALL.into_iter().filter(|band| is_due && self.counts.of(*band) != 0).map(|band| 1 << place(band)).sum()
    }
}

/// The summaries that a transaction has read.
#[derive(Default)]
pub struct KnownSummaries {
    pub by_queue: BTreeMap<QueueId, Summary>,
    /// The stages of which every queue is here.
    pub stages: BTreeSet<Stage>,
}
