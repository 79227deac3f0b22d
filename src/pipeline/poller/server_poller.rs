//! Captures by triggers on a server: reads events, stores them, and then deletes exactly those.

use std::{
    collections::{BTreeMap, BTreeSet, HashSet},
    thread::JoinHandle,
    time::{Duration, Instant},
};

use super::{
    batch::EventBatch,
    capturer::{Capturer, Depth, FAULT_INTERVAL, LOCKED_FOR, PollOutcome},
    link::Link,
    observation::{self, Observation},
    plan::SourcePlan,
};
use crate::{
    model::{Backlog, ErrorKind, Result, Service, SourceState, WorkerId},
    pipeline::source::{
        COMMAND_BUSY_TIMEOUT,
        postgres::{Health, SourceServer, Tables},
    },
    store::Store,
    sys::clock,
};

/// How often the catalog is looked at, and so how soon a TRUNCATE or a migration is noticed.
const EXAMINE_INTERVAL: Duration = Duration::from_secs(1);
/// The log is vacuumed each time that this many events have been deleted.
const VACUUM_AFTER: usize = 50_000;

#[derive(Default)]
pub struct ServerPoller {
    /// `None` for a command, which takes no events.
    me: Option<WorkerId>,
    link: Link,
    health: Option<Health>,
    examined_at: Option<Instant>,
    state: SourceState,
    /// The events that are safe in the store, and still in the log.
    stored: Vec<i64>,
    /// The services that have events left in the log.
    behind: BTreeSet<String>,
    locked_since: Option<Instant>,
    failed_at: Option<Instant>,
    deleted_since_vacuum: usize,
    vacuum: Option<JoinHandle<Result<()>>>,
    warning: Option<String>,
}

/// What one poll brings from the source.
#[derive(Default)]
struct Visit<'a> {
    observation: Observation,
    batches: Vec<EventBatch<'a>>,
    ids: Vec<i64>,
}

impl Capturer for ServerPoller {
    fn poll(&mut self, store: &Store, plan: &SourcePlan, services: &[&Service], depth: Depth) -> Result<PollOutcome> {
        if depth == Depth::Routine && self.failed_at.is_some_and(|at| at.elapsed() < FAULT_INTERVAL) {
            return Ok(PollOutcome::Idle);
        }
        let db = match self.link.take(&plan.source).transpose() {
            Some(db) => db,
            None if self.me.is_none() => return Ok(PollOutcome::Busy),
            None => return Ok(depth.unfinished()),
        };
        let is_due = self.health.is_none() || self.examined_at.is_none_or(|at| at.elapsed() >= EXAMINE_INTERVAL);
        if is_due || depth != Depth::Routine {
            // Read before the source is, so that another worker's progress cannot look like a restore.
            self.state = store.read(|tx| observation::state(tx, plan))?;
        }
        let visited = db.and_then(|db| {
            let visit = self.visit(&db, plan, services, depth, is_due);
            if !visit.as_ref().is_err_and(|error| error.kind == ErrorKind::Unreachable) {
                self.link.keep(db);
            }
            visit
        });
        let is_locked = visited.as_ref().is_err_and(|error| error.kind == ErrorKind::SourceLocked);
        if !is_locked {
            self.locked_since = None;
        } else if self.locked_since.get_or_insert_with(Instant::now).elapsed() < LOCKED_FOR {
            return Ok(PollOutcome::Busy);
        }
        self.failed_at = visited.is_err().then(Instant::now);
        let Visit { observation, batches, ids } = visited.unwrap_or_else(|error| {
            self.health = None;
            self.behind.clear();
            Visit {
                observation: Observation { error: Some(error.to_string()), ..Observation::default() },
                ..Visit::default()
            }
        });
        if ids.is_empty() && observation.schema.is_none() && self.failed_at.is_none() {
            return Ok(PollOutcome::Idle);
        }
        let Some((state, warning)) = observation::store(store, plan, &observation, &batches)? else {
            return Ok(PollOutcome::Outdated);
        };
        (self.state, self.warning) = (state, warning);
        let outcome = if ids.is_empty() { PollOutcome::Idle } else { PollOutcome::TookEvents };
        self.stored.extend(ids);
        Ok(outcome)
    }

    fn has_more(&self, service: &str) -> bool {
        self.behind.contains(service)
    }

    fn state(&self) -> &SourceState {
        &self.state
    }

    fn take_warning(&mut self) -> Option<String> {
        self.warning.take()
    }
}

impl ServerPoller {
    pub fn new(me: Option<WorkerId>) -> Self {
        Self { me, ..Self::default() }
    }

    /// Does all of one poll's work on the source.
    fn visit<'a>(
        &mut self,
        db: &SourceServer,
        plan: &SourcePlan,
        services: &[&'a Service],
        depth: Depth,
        is_due: bool,
    ) -> Result<Visit<'a>> {
        self.delete_stored(db, plan)?;
        let mut visit = Visit::default();
        if is_due {
            self.examine(db, plan, &mut visit.observation)?;
        }
        for service in services.iter().filter(|service| plan.services().contains(&service.name)) {
            self.take(db, plan, service, depth, &mut visit)?;
        }
        if !is_due && depth != Depth::Routine && visit.ids.is_empty() && self.behind.is_empty() {
            self.examine(db, plan, &mut visit.observation)?;
        }
        if let Some(health) = &self.health {
            visit.observation.broken = health.broken.clone();
            visit.observation.error = health.unreadable.clone();
        }
        visit.observation.last_event = visit.ids.iter().copied().max();
        visit.observation.taker = self.me;
        Ok(visit)
    }

    fn delete_stored(&mut self, db: &SourceServer, plan: &SourcePlan) -> Result<()> {
        // If this fails they are taken again, which does no harm.
        let stored = std::mem::take(&mut self.stored);
        if stored.is_empty() {
            return Ok(());
        }
        db.delete_events(&stored)?;
        self.deleted_since_vacuum += stored.len();
        if self.deleted_since_vacuum >= VACUUM_AFTER && self.vacuum.as_ref().is_none_or(JoinHandle::is_finished) {
            self.deleted_since_vacuum = 0;
            let source = plan.source.clone();
            // Nothing waits for it or minds its failing, since autovacuum comes round in any case.
            let vacuum = move || SourceServer::open(&source, Duration::ZERO)?.vacuum_log();
            self.vacuum = std::thread::Builder::new().name("vacuum".to_owned()).spawn(vacuum).ok();
        }
        Ok(())
    }

    fn examine(&mut self, db: &SourceServer, plan: &SourcePlan, observation: &mut Observation) -> Result<()> {
        let health = Health::of(db, &plan.source, &plan.objects)?;
        let mut backlogs = BTreeMap::<String, Backlog>::new();
        if let Some(log) = &health.log {
            let is_other = self.state.history.as_ref().is_some_and(|known| *known != log.history);
            observation.was_restored = is_other || log.last < self.state.high;
            observation.history = Some(log.history.clone());
            for (table, backlog) in db.backlog()? {
                backlogs
                    .entry(plan.service_for(&table).to_owned())
                    .and_modify(|total| total.add(backlog))
                    .or_insert(backlog);
            }
        }
        observation.backlog = Some(backlogs);
        observation.schema = Some(health.marks.clone());
        self.health = Some(health);
        self.examined_at = Some(Instant::now());
        Ok(())
    }

    fn take<'a>(
        &mut self,
        db: &SourceServer,
        plan: &SourcePlan,
        service: &'a Service,
        depth: Depth,
        visit: &mut Visit<'a>,
    ) -> Result<()> {
        self.behind.remove(&service.name);
        let Some(health) = &self.health else { return Ok(()) };
        let turn = self.state.turns.get(&service.name);
        // A drain cannot wait to see whether the other worker is still there.
        if depth != Depth::Final && turn.is_some_and(|turn| Some(turn.worker) != self.me && clock::now() < turn.until) {
            return Ok(());
        }
        let events = health.events(db, &tables_of(plan, &service.name), 0, service.events())?;
        if events.is_empty() {
            return Ok(());
        }
        visit.batches.push(EventBatch::of(db, plan, &service.name, &events)?);
        visit.ids.extend(events.iter().map(|event| event.id));
        if events.len() == service.events() as usize {
            self.behind.insert(service.name.clone());
        }
        Ok(())
    }
}

fn tables_of<'a>(plan: &'a SourcePlan, service: &str) -> Tables<'a> {
    let (own, others) = plan.routes.keys().partition(|table| plan.service_for(table) == service);
    if plan.service_for_strays() == service { Tables::AllBut(others) } else { Tables::Only(own) }
}

/// The lanes of the instances that have an event waiting in the log.
pub fn lanes_in_log(plan: &SourcePlan) -> Result<HashSet<String>> {
    const PAGE: u32 = 10_000;
    let db = SourceServer::open(&plan.source, COMMAND_BUSY_TIMEOUT)?;
    let health = Health::of(&db, &plan.source, &plan.objects)?;
    let mut lanes = HashSet::new();
    let mut after = 0;
    loop {
        let events = health.events(&db, &Tables::AllBut(Vec::new()), after, PAGE)?;
        let Some(last) = events.last() else { return Ok(lanes) };
        after = last.id;
        lanes.extend(EventBatch::of(&db, plan, "", &events)?.requests.lanes(&db, &plan.objects)?);
    }
}
