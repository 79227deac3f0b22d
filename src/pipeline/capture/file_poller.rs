//! Captures by triggers in a file: reads its events, stores them, and deletes them much later.
//!
//! Any write by qlane can fail an application's transaction that has read and is about to write. So the store keeps
//! how far the log has been taken, and the log is trimmed only when the source is quiet.

use std::{
    collections::{BTreeMap, BTreeSet, HashSet},
    time::{Duration, Instant},
};

use super::{
    batch::EventBatch,
    capturer::{Capturer, Depth, Observer},
    file_watch::{BUSY_TIMEOUT, FileWatch, SETTLE_TIME},
    monitor::{Monitor, PollOutcome},
    observation::Observation,
    plan::SourcePlan,
};
use crate::{
    engine::services,
    model::{Backlog, ErrorKind, Result, SchemaMarks, Service, SourceState, Taken},
    pipeline::{
        compare,
        instances::lost_columns,
        source::{
            COMMAND_BUSY_TIMEOUT, Capture, SourceDb,
            captured::Installation,
            sqlite::{
                self, SourceFile,
                log::{self, Extent},
            },
        },
    },
    store::Store,
};

/// A quiet source is opened this seldom. Left closed, it can be replaced or change its journal mode.
const IDLE_INTERVAL: Duration = Duration::from_secs(30);
/// The least time between two counts of a source's backlog.
const COUNT_INTERVAL: Duration = Duration::from_secs(1);
/// The log is trimmed once it has this many taken events and the source has been quiet for this long.
const TRIM_AFTER: [(i64, Duration); 3] =
    [(1, Duration::from_secs(60)), (10_000, Duration::from_secs(5)), (1_000_000, Duration::ZERO)];

/// What one version of the schema showed.
struct CheckedSchema {
    marks: SchemaMarks,
    installation: Installation,
    /// The tables whose triggers are not in order.
    broken: BTreeSet<String>,
    lost_columns: BTreeSet<(String, String)>,
}

impl CheckedSchema {
    fn of(db: &SourceFile, plan: &SourcePlan) -> Result<Self> {
        let installation = db.installation()?;
        let is_ours = installation.serves(&plan.identity);
        Ok(Self {
            marks: db.schema_marks(&Vec::from_iter(plan.routes.keys()))?,
            broken: if is_ours { sqlite::broken_tables(db, &plan.tables)? } else { BTreeSet::new() },
            installation,
            lost_columns: plan.objects.iter().flat_map(|object| lost_columns(db, object).unwrap_or_default()).collect(),
        })
    }
}

#[derive(Default)]
pub struct FilePoller {
    db: Option<SourceFile>,
    watch: FileWatch,
    last_poll: Option<Instant>,
    schema: Option<CheckedSchema>,
    monitor: Monitor,
    /// The services that have events left in the log.
    behind: BTreeSet<String>,
    /// What had been taken when this poller last trimmed the log.
    trimmed: Taken,
    next_count: Option<Instant>,
    /// Only a worker makes a missing log again. A command reports it.
    is_worker: bool,
}

impl Capturer for FilePoller {
    fn poll(&mut self, store: &Store, plan: &SourcePlan, services: &[&Service], depth: Depth) -> Result<PollOutcome> {
        if !self.needs_poll(plan, services) && depth == Depth::Routine {
            self.db = None;
            return Ok(PollOutcome::Idle);
        }
        self.last_poll = Some(Instant::now());
        self.monitor.read_state(store, plan)?;
        let mut observation = Observation::default();
        let polled = self.visit(store, plan, services, depth, &mut observation);
        let extent = observation.extent.filter(|_| polled.is_ok());
        let outcome = self.monitor.record(store, plan, observation, polled)?;
        if outcome != PollOutcome::Busy {
            let high = extent.map_or(0, |extent| extent.high);
            let is_behind = |service: &&String| plan.cursor(service, &self.monitor.state.taken) < high;
            self.behind = plan.services().into_iter().filter(is_behind).cloned().collect();
        }
        Ok(outcome)
    }

    fn has_more(&self, service: &str) -> bool {
        self.behind.contains(service)
    }

    fn monitor(&mut self) -> &mut Monitor {
        &mut self.monitor
    }
}

impl FilePoller {
    pub fn new(observer: Observer) -> Self {
        Self { is_worker: observer.worker().is_some(), ..Self::default() }
    }

    fn needs_poll(&mut self, plan: &SourcePlan, services: &[&Service]) -> bool {
        if self.watch.look(&plan.source.path) {
            self.db = None;
        }
        let has_work = if self.monitor.has_failed() {
            !self.monitor.has_just_failed()
        } else {
            self.monitor.is_locked()
                || self.is_trim_due(Depth::Routine)
                || services.iter().any(|service| self.has_more(&service.name))
        };
        let settled = self.watch.last_change() + SETTLE_TIME;
        has_work || self.last_poll.is_none_or(|polled| polled < settled || polled.elapsed() > IDLE_INTERVAL)
    }

    fn is_trim_due(&self, depth: Depth) -> bool {
        let furthest = |taken: &Taken| taken.values().copied().max().unwrap_or(0);
        let SourceState { taken, floor, .. } = &self.monitor.state;
        if !self.is_worker || *taken == self.trimmed || furthest(taken) <= *floor {
            return false;
        }
        let events = (furthest(taken) - furthest(&self.trimmed).max(*floor)).max(1);
        let quiet = self.watch.last_change().elapsed();
        depth == Depth::Final || TRIM_AFTER.iter().any(|(least, after)| events >= *least && quiet >= *after)
    }

    /// Does all of one poll's work on the source.
    fn visit<'a>(
        &mut self,
        store: &Store,
        plan: &SourcePlan,
        services: &[&'a Service],
        depth: Depth,
        observation: &mut Observation,
    ) -> Result<Vec<EventBatch<'a>>> {
        let db = match self.db.take() {
            Some(db) => db,
            None => {
                self.schema = None;
                SourceFile::open(&plan.source, BUSY_TIMEOUT)?
            }
        };
        let mut batches = db.read(|| self.read(&db, plan, services, depth, observation))?;
        if observation.writes_are_failing && self.is_worker {
            // The events that had not been taken went with the log.
            compare::update_state(store, &plan.source.name, |state| {
                state.to_compare.extend(plan.object_names());
            })?;
            db.restore_log(self.monitor.state.high)?;
            batches = db.read(|| self.read(&db, plan, services, depth, observation))?;
        }
        // After a restore, the numbers that were taken stand for other events, which must not be deleted.
        let may_trim = observation.extent.is_some() && !observation.was_restored;
        let is_writing = batches.iter().any(|batch| batch.events > 0);
        let is_due = self.is_trim_due(depth) && !(is_writing && depth == Depth::Final);
        // If trimming is what failed, reading alone would wrongly clear the fault.
        if may_trim && (is_due || self.monitor.state.trim_failed) {
            let trimmed = db.trim(&self.monitor.state.taken);
            let is_locked = trimmed.as_ref().is_err_and(|error| error.kind == ErrorKind::SourceLocked);
            // An application that holds its lock is not quiet after all, and only a drain cannot wait for it.
            if !is_locked || depth == Depth::Final || self.monitor.state.trim_failed {
                observation.trim_failed = Some(trimmed.is_err());
                trimmed?;
                self.trimmed = self.monitor.state.taken.clone();
            }
            batches = db.read(|| self.read(&db, plan, services, depth, observation))?;
        }
        self.db = Some(db);
        Ok(batches)
    }

    /// Whether the log has gone back to an earlier state than the one on record.
    fn is_restored(&self, db: &SourceFile, extent: Extent) -> Result<bool> {
        let SourceState { high, floor, high_at, .. } = self.monitor.state;
        let is_reused = db.time_of_event(high)?.zip(high_at).is_some_and(|(now, then)| now != then);
        Ok(extent.high < high || extent.floor < floor || is_reused)
    }

    fn read<'a>(
        &mut self,
        db: &SourceFile,
        plan: &SourcePlan,
        services: &[&'a Service],
        depth: Depth,
        observation: &mut Observation,
    ) -> Result<Vec<EventBatch<'a>>> {
        let version = db.schema_version()?;
        let schema = match self.schema.take().filter(|schema| schema.marks.version == version) {
            Some(schema) => self.schema.insert(schema),
            None => self.schema.insert(CheckedSchema::of(db, plan)?),
        };
        (observation.schema, observation.broken) = (Some(schema.marks.clone()), schema.broken.clone());
        observation.installation = Some(schema.installation.clone());
        observation.lost_columns = Some(schema.lost_columns.clone());
        let has_log = db.has_table(log::TABLE)?;
        observation.writes_are_failing = !has_log && !db.own_triggers()?.is_empty();
        if !schema.installation.serves(&plan.identity) {
            return Ok(Vec::new());
        }
        if !has_log {
            observation.broken.insert(log::TABLE.to_owned());
            return Ok(Vec::new());
        }
        let extent = db.extent()?;
        observation.extent = Some(extent);
        observation.high_at = db.time_of_event(extent.high)?;
        observation.was_restored |= self.is_restored(db, extent)?;
        if observation.was_restored {
            self.monitor.state.taken.clear();
            self.trimmed.clear();
        }
        let known = |table: &String| self.monitor.state.taken.get(table).copied().unwrap_or(0).max(extent.floor);
        let mut taken: Taken = plan.routes.keys().map(|table| (table.clone(), known(table))).collect();
        let mut batches = Vec::new();
        for service in services.iter().filter(|service| plan.services().contains(&service.name)) {
            let (batch, cursor) = read_batch(db, plan, service, plan.cursor(&service.name, &taken), extent)?;
            for (_, number) in taken.iter_mut().filter(|(table, _)| plan.service_for(table) == service.name) {
                *number = cursor.max(*number);
            }
            batches.push(batch);
        }
        if depth != Depth::Routine
            || taken.values().all(|number| *number == extent.high)
            || self.next_count.is_none_or(|next| next <= Instant::now())
        {
            let began = Instant::now();
            observation.backlog = Some(backlogs(db, plan, extent, &taken)?);
            // Counting may read the whole log, so it gets at most a twentieth of the time.
            self.next_count = Some(Instant::now() + (began.elapsed() * 20).max(COUNT_INTERVAL));
        }
        observation.taken = Some(taken);
        Ok(batches)
    }
}

/// The events that each service has yet to take.
fn backlogs(db: &SourceFile, plan: &SourcePlan, extent: Extent, taken: &Taken) -> Result<BTreeMap<String, Backlog>> {
    let mut parts = Vec::new();
    let cursors: BTreeSet<_> = taken.iter().map(|(table, number)| (plan.service_for(table), *number)).collect();
    if let [(service, after)] = Vec::from_iter(cursors)[..] {
        parts.push((service, db.backlog(extent, after)?));
    } else {
        for (table, after) in taken {
            parts.push((plan.service_for(table), db.backlog_of(table, *after)?));
        }
    }
    let mut backlogs = BTreeMap::<String, Backlog>::new();
    for (service, part) in parts.into_iter().filter(|(_, part)| part.events > 0) {
        backlogs.entry(service.to_owned()).and_modify(|total| total.add(part)).or_insert(part);
    }
    Ok(backlogs)
}

/// The service's events that follow `after`, and the number that its next batch starts after.
fn read_batch<'a>(
    db: &SourceFile,
    plan: &SourcePlan,
    service: &'a Service,
    after: i64,
    extent: Extent,
) -> Result<(EventBatch<'a>, i64)> {
    let limit = service.events() as usize;
    let mut events = Vec::new();
    db.events_after(after, |event| {
        if plan.service_for(&event.table) == service.name {
            events.push(event);
        }
        Ok(events.len() < limit)
    })?;
    let cursor = events.get(limit - 1).map_or(extent.high, |last| last.id);
    Ok((EventBatch::of(db, plan, &service.name, &events)?, cursor))
}

/// The lanes of the instances that have an event waiting in the log.
pub fn lanes_in_log(store: &Store, plan: &SourcePlan) -> Result<HashSet<String>> {
    let mut lanes = HashSet::new();
    let db = SourceFile::open(&plan.source, COMMAND_BUSY_TIMEOUT)?;
    if !db.has_table(log::TABLE)? || !db.installation()?.is_owned_by(&plan.identity) {
        return Ok(lanes);
    }
    let taken = store.read(|tx| plan.state(tx))?.taken;
    let extent = db.read(|| db.extent())?;
    for name in plan.services() {
        let service = store.read(|tx| services::get(tx, name))?;
        let mut cursor = plan.cursor(name, &taken);
        while cursor < extent.high {
            let (batch, next) = db.read(|| read_batch(&db, plan, &service, cursor, extent))?;
            lanes.extend(db.read(|| batch.requests.lanes(&db, &plan.objects))?);
            cursor = next;
        }
    }
    Ok(lanes)
}
