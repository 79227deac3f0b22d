//! Captures by triggers on a server: reads events, stores them, and then deletes exactly those.

use std::{
    collections::{BTreeMap, BTreeSet, HashSet},
    thread::JoinHandle,
    time::{Duration, Instant},
};

use super::{
    batch::EventBatch,
    capturer::{Capturer, Depth, Observer},
    link::Link,
    monitor::{Monitor, PollOutcome},
    observation::Observation,
    plan::SourcePlan,
};
use crate::{
    model::{Backlog, ErrorKind, Result, Service, WorkerId},
    pipeline::source::{
        COMMAND_BUSY_TIMEOUT, Capture,
        postgres::{EventRow, Health, Progress, SourceServer, Tables},
    },
    store::Store,
    sys::clock,
};

/// How often the catalog is looked at, and so how soon a TRUNCATE or a migration is noticed.
const EXAMINE_INTERVAL: Duration = Duration::from_secs(1);
/// The log is vacuumed each time that this many events have been deleted.
const VACUUM_AFTER: usize = 50_000;
/// How long to leave the source's upkeep alone after a try, which takes locks that the application may hold.
const UPKEEP_INTERVAL: Duration = Duration::from_secs(10);

#[derive(Default)]
pub struct ServerPoller {
    /// `None` for a command, which takes no events.
    me: Option<WorkerId>,
    link: Link,
    health: Option<Health>,
    examined_at: Option<Instant>,
    monitor: Monitor,
    /// The events that are safe in the store, and still in the log.
    stored: Vec<EventRow>,
    /// The services that have events left in the log.
    behind: BTreeSet<String>,
    upkeep_failed_at: Option<Instant>,
    deleted_since_vacuum: usize,
    vacuum: Option<JoinHandle<Result<()>>>,
}

/// What one poll brings from the source.
#[derive(Default)]
struct Visit<'a> {
    observation: Observation,
    batches: Vec<EventBatch<'a>>,
    rows: Vec<EventRow>,
}

impl Capturer for ServerPoller {
    fn poll(&mut self, store: &Store, plan: &SourcePlan, services: &[&Service], depth: Depth) -> Result<PollOutcome> {
        if depth == Depth::Routine && self.monitor.has_just_failed() {
            return Ok(PollOutcome::Idle);
        }
        let db = match self.link.take(&plan.source).transpose() {
            Some(db) => db,
            None if self.me.is_none() => return Ok(PollOutcome::Busy),
            None => return Ok(depth.unfinished()),
        };
        let is_due = self.health.is_none() || self.examined_at.is_none_or(|at| at.elapsed() >= EXAMINE_INTERVAL);
        if is_due || depth != Depth::Routine {
            self.monitor.read_state(store, plan)?;
        }
        let mut visit = Visit::default();
        let visited = db.and_then(|db| {
            let visited = self.visit(&db, plan, services, depth, is_due, &mut visit);
            if !visited.as_ref().is_err_and(|error| error.kind == ErrorKind::Unreachable) {
                self.link.keep(db);
            }
            visited
        });
        let Visit { observation, batches, rows } = visit;
        if visited.is_err() {
            self.health = None;
            self.behind.clear();
        } else if rows.is_empty() && observation.schema.is_none() {
            return Ok(PollOutcome::Idle);
        }
        let outcome = self.monitor.record(store, plan, observation, visited.map(|()| batches))?;
        if outcome == PollOutcome::TookEvents {
            self.stored.extend(rows);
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

impl ServerPoller {
    pub fn new(observer: Observer) -> Self {
        Self { me: observer.worker(), ..Self::default() }
    }

    /// Does all of one poll's work on the source.
    fn visit<'a>(
        &mut self,
        db: &SourceServer,
        plan: &SourcePlan,
        services: &[&'a Service],
        depth: Depth,
        is_due: bool,
        visit: &mut Visit<'a>,
    ) -> Result<()> {
        self.delete_stored(db, plan)?;
        if is_due {
            self.examine(db, plan, &mut visit.observation)?;
        }
        for service in services.iter().filter(|service| plan.services().contains(&service.name)) {
            self.take(db, plan, service, depth, visit)?;
        }
        if !is_due && depth != Depth::Routine && visit.rows.is_empty() && self.behind.is_empty() {
            self.examine(db, plan, &mut visit.observation)?;
        }
        if let Some(health) = &self.health {
            visit.observation.broken = health.broken.clone();
            visit.observation.error = health.fault.clone();
        }
        visit.observation.taker = self.me;
        Ok(())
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

    /// Puts back what others' work has undone. Returns true if that has changed anything.
    fn keep_up(&mut self, db: &SourceServer, health: &Health) -> bool {
        if self.me.is_none() || self.upkeep_failed_at.is_some_and(|at| at.elapsed() < UPKEEP_INTERVAL) {
            return false;
        }
        let done = health.upkeep.iter().filter(|script| db.write(script).is_ok()).count();
        self.upkeep_failed_at = (done < health.upkeep.len()).then(Instant::now);
        done > 0
    }

    fn examine(&mut self, db: &SourceServer, plan: &SourcePlan, observation: &mut Observation) -> Result<()> {
        let look = || Health::of(db, &plan.source, &plan.objects, &plan.identity);
        let mut health = look()?;
        if self.keep_up(db, &health) {
            health = look()?;
        }
        let state = &self.monitor.state;
        let mut backlogs = BTreeMap::<String, Backlog>::new();
        if let Some(log) = &health.log {
            let Progress { last, losses, has_crashed, oldest_running } = log.progress;
            if has_crashed {
                db.note_crash()?;
            }
            let is_other = state.history.as_ref().is_some_and(|known| *known != log.history);
            observation.was_restored = is_other || (last < state.high && losses == state.losses);
            let horizon = state.loss_horizon.filter(|horizon| oldest_running < *horizon);
            observation.losses = Some((losses, if losses == state.losses { horizon } else { db.loss_horizon()? }));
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
        observation.installation = Some(health.installation.clone());
        observation.lost_columns = Some(health.lost_columns.iter().cloned().collect());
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
        let turn = self.monitor.state.turns.get(&service.name);
        // A drain cannot wait to see whether the other worker is still there.
        if depth != Depth::Final && turn.is_some_and(|turn| Some(turn.worker) != self.me && clock::now() < turn.until) {
            return Ok(());
        }
        let (events, rows) = health.events(db, &tables_of(plan, &service.name), 0, service.events())?;
        if events.is_empty() {
            return Ok(());
        }
        visit.batches.push(EventBatch::of(db, plan, &service.name, &events)?);
        visit.observation.last_event = visit.observation.last_event.max(events.last().map(|event| event.id));
        visit.rows.extend(rows);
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
    let health = Health::of(&db, &plan.source, &plan.objects, &plan.identity)?;
    let mut lanes = HashSet::new();
    let mut after = 0;
    loop {
        let (events, _) = health.events(&db, &Tables::AllBut(Vec::new()), after, PAGE)?;
        let Some(last) = events.last() else { return Ok(lanes) };
        after = last.id;
        lanes.extend(EventBatch::of(&db, plan, "", &events)?.requests.lanes(&db, &plan.objects)?);
    }
}
