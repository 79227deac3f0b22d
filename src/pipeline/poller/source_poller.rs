//! Polls one source: reads its events, stores them in the queue file, and only then deletes them.

use std::{
    collections::{BTreeSet, HashMap},
    ops::RangeInclusive,
    time::{Duration, Instant},
};

use super::{
    batch::{self, EventBatch},
    observation::{self, Observation},
    plan::SourcePlan,
};
use crate::{
    model::{ErrorKind, Result, Service, SourceState},
    pipeline::{
        capture,
        source::{
            SourceDb,
            log::{self, Extent},
        },
    },
    store::{Scope, Store},
    sys::files::{self, Fingerprint},
};

/// A source that is locked for this long is at fault.
const LOCKED_FOR: Duration = Duration::from_secs(3);
/// A commit becomes visible a little after the file's time changes, so polling goes on for this long.
const SETTLE_TIME: Duration = Duration::from_secs(2);
/// A quiet source is opened this seldom. Left closed, it can be replaced or change its journal mode.
const IDLE_INTERVAL: Duration = Duration::from_secs(30);
/// A source that is at fault is tried again this often.
const FAULT_INTERVAL: Duration = Duration::from_secs(1);
/// The least time between two counts of a source's backlog.
const COUNT_INTERVAL: Duration = Duration::from_secs(1);

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Depth {
    /// Skips a source whose files have not changed, and counts backlogs only now and then.
    Routine,
    /// Reads the source and counts its backlog in any case.
    Full,
}

/// How a poll ended. Later variants call for the next poll sooner, so the greatest of several decides.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum PollOutcome {
    /// There was nothing to take.
    Idle,
    /// The source was locked, or a service's queue was full.
    Busy,
    TookEvents,
    /// The definitions have changed.
    Outdated,
}

#[derive(Default)]
pub struct SourcePoller {
    db: Option<SourceDb>,
    /// The file and its write-ahead log as they were last seen, and when they were first seen so.
    fingerprints: Option<([Option<Fingerprint>; 2], Instant)>,
    last_poll: Option<Instant>,
    /// The schema version that was last checked, and the tables whose triggers were broken in it.
    schema: Option<(i64, BTreeSet<String>)>,
    extent: Option<Extent>,
    /// The last event that each service has been offered.
    cursors: HashMap<String, i64>,
    /// Events that are stored in the queue file, and not yet deleted from the source.
    taken: Vec<RangeInclusive<i64>>,
    /// The next poll must show that events can be deleted, even if there are none to delete.
    must_check_writable: bool,
    locked_since: Option<Instant>,
    is_faulty: bool,
    next_count: Option<Instant>,
    warning: Option<String>,
}

impl SourcePoller {
    pub fn has_more(&self, service: &str) -> bool {
        self.extent.zip(self.cursors.get(service)).is_some_and(|(extent, cursor)| *cursor < extent.high)
    }

    pub fn take_warning(&mut self) -> Option<String> {
        self.warning.take()
    }

    /// Brings the source's stored state up to date for a command, without taking any events.
    pub fn examine(store: &Store, plan: &SourcePlan) -> Result<()> {
        // The fault on record may be that the log cannot be emptied, which reading alone would wrongly clear.
        let must_check_writable = store.read(|tx| observation::state(tx, plan))?.fault.is_some();
        let mut poller = Self { must_check_writable, ..Self::default() };
        while poller.poll(store, plan, &[], Depth::Full)? == PollOutcome::Busy {}
        Ok(())
    }

    fn needs_poll(&mut self, plan: &SourcePlan, services: &[&Service]) -> bool {
        let fingerprints =
            ["", "-wal"].map(|suffix| Fingerprint::of(&files::with_suffix(plan.source.path.as_ref(), suffix)));
        let before = self.fingerprints.map(|(fingerprints, _)| fingerprints);
        if before.is_none_or(|before| !Fingerprint::is_same_file(before[0], fingerprints[0])) {
            self.db = None;
        }
        if before != Some(fingerprints) {
            self.fingerprints = Some((fingerprints, Instant::now()));
        }
        let changed = self.fingerprints.map_or_else(Instant::now, |(_, since)| since);
        let is_unseen =
            |service: &&Service| plan.services().contains(&service.name) && !self.cursors.contains_key(&service.name);
        let has_work = !self.is_faulty
            && (self.locked_since.is_some()
                || services.iter().any(|service| is_unseen(service) || self.has_more(&service.name)));
        let interval = if self.is_faulty { FAULT_INTERVAL } else { IDLE_INTERVAL };
        has_work || self.last_poll.is_none_or(|polled| polled < changed + SETTLE_TIME || polled.elapsed() > interval)
    }

    /// Takes the next events for `services`. An error is the store's: one of the source's is recorded as its state.
    pub fn poll(
        &mut self,
        store: &Store,
        plan: &SourcePlan,
        services: &[&Service],
        depth: Depth,
    ) -> Result<PollOutcome> {
        if !self.needs_poll(plan, services) && depth == Depth::Routine {
            self.db = None;
            return Ok(PollOutcome::Idle);
        }
        self.last_poll = Some(Instant::now());
        // Read before the source is, so that another worker's progress cannot look like a restore.
        let known = store.read(|tx| observation::state(tx, plan))?;
        let mut observation = Observation::default();
        let read = self.db.take().map_or_else(|| self.open(plan), Ok).and_then(|db| {
            db.read(|| self.check_extent(&db, &known, &mut observation))?;
            if observation.extent.is_some() {
                self.delete_taken(&db)?;
            }
            let batches = db.read(|| self.read(&db, plan, services, depth, &known, &mut observation))?;
            self.db = Some(db);
            Ok(batches)
        });
        let is_locked = read.as_ref().is_err_and(|error| error.kind == ErrorKind::SourceLocked);
        if is_locked {
            self.locked_since.get_or_insert_with(Instant::now);
        } else {
            self.locked_since = None;
        }
        self.is_faulty = read.is_err() && self.locked_since.is_none_or(|since| since.elapsed() >= LOCKED_FOR);
        if read.is_err() && !self.is_faulty {
            return Ok(PollOutcome::Busy);
        }
        let batches = read.unwrap_or_else(|error| {
            observation.error = Some(error.to_string());
            self.extent = None;
            Vec::new()
        });
        self.store_results(store, plan, batches, &observation, &known)
    }

    fn delete_taken(&mut self, db: &SourceDb) -> Result<()> {
        if !self.taken.is_empty() {
            db.delete_events(&self.taken)?;
        } else if self.must_check_writable {
            db.check_log_is_writable()?;
        }
        self.taken.clear();
        self.must_check_writable = false;
        Ok(())
    }

    /// Stores the batches and the source's state in one transaction, unless the definitions have changed.
    fn store_results(
        &mut self,
        store: &Store,
        plan: &SourcePlan,
        batches: Vec<EventBatch>,
        observation: &Observation,
        known: &SourceState,
    ) -> Result<PollOutcome> {
        let moved = batches.iter().any(|batch| !batch.runs.is_empty());
        if moved || observation.applied_to(known, plan) != *known {
            let recorded = store.write(Scope::All, |tx| {
                if tx.generation() != plan.generation {
                    return Ok(None);
                }
                batches.iter().try_for_each(|batch| batch.requests.enqueue(tx, batch.service))?;
                Ok(Some(observation::record(tx, plan, observation)?))
            })?;
            let Some(warning) = recorded else { return Ok(PollOutcome::Outdated) };
            self.warning = warning;
        }
        for EventBatch { service, runs, cursor, .. } in batches {
            self.cursors.insert(service.to_owned(), cursor);
            self.taken.extend(runs);
        }
        Ok(if moved { PollOutcome::TookEvents } else { PollOutcome::Idle })
    }

    fn open(&mut self, plan: &SourcePlan) -> Result<SourceDb> {
        self.schema = None;
        // The wait for a lock is short, since the other sources are not polled meanwhile.
        SourceDb::open(&plan.source, Duration::from_millis(20))
    }

    /// Reads the log's extent, and notices a restore.
    /// After a restore, numbers that were taken stand for other events, which must not be deleted.
    fn check_extent(&mut self, db: &SourceDb, known: &SourceState, observation: &mut Observation) -> Result<()> {
        observation.extent = if db.has_table(log::TABLE)? { Some(db.extent()?) } else { None };
        let is_behind =
            |high: i64, floor: i64| observation.extent.is_some_and(|now| now.high < high || now.floor < floor);
        observation.was_restored |= is_behind(known.high, known.floor);
        if observation.was_restored || self.extent.is_some_and(|last| is_behind(last.high, last.floor)) {
            self.cursors.clear();
            self.must_check_writable = false;
            self.taken.clear();
        }
        self.extent = observation.extent;
        Ok(())
    }

    fn read<'a>(
        &mut self,
        db: &SourceDb,
        plan: &SourcePlan,
        services: &[&'a Service],
        depth: Depth,
        known: &SourceState,
        observation: &mut Observation,
    ) -> Result<Vec<EventBatch<'a>>> {
        let version = db.schema_version()?;
        observation.broken = match self.schema.take() {
            Some((checked, broken)) if checked == version => broken,
            _ => capture::broken_tables(db, &plan.tables)?,
        };
        self.schema = Some((version, observation.broken.clone()));
        self.check_extent(db, known, observation)?;
        let Some(extent) = observation.extent else {
            observation.broken.insert(log::TABLE.to_owned());
            return Ok(Vec::new());
        };
        let mut batches = Vec::new();
        for service in services.iter().filter(|service| plan.services().contains(&service.name)) {
            let after = self.cursors.get(&service.name).copied().unwrap_or(0);
            batches.push(batch::read(db, plan, service, after, extent)?);
        }
        if depth == Depth::Full
            || extent.floor == extent.high
            || self.next_count.is_none_or(|next| next <= Instant::now())
        {
            let began = Instant::now();
            observation.backlog = Some(batch::backlog_after(db, plan, extent, &batches)?);
            // Counting may read the whole log, so it gets at most a twentieth of the time.
            self.next_count = Some(Instant::now() + (began.elapsed() * 20).max(COUNT_INTERVAL));
        }
        Ok(batches)
    }
}
