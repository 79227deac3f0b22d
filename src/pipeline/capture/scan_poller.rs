//! Captures by scanning: decides when a source is due a scan, and records what that found.

use std::{
    sync::Arc,
    time::{Duration, Instant},
};

use super::{
    capturer::{Capturer, Depth, Observer},
    changes::Changes,
    file_watch::BUSY_TIMEOUT,
    monitor::{Monitor, PollOutcome},
    observation::Observation,
    plan::SourcePlan,
    scan::{Findings, Purpose, Scan},
};
use crate::{
    model::{Backlog, Band, Error, Queue, Result, Service, State, Worker},
    pipeline::{job::Job, source, values},
    store::{Store, Tx},
};

/// After a scan comes a rest this many times as long, which keeps scanning under a fifth of a core.
const REST_FACTOR: u32 = 5;
/// No scan begins while this many requests wait, since it would find them all again.
const MAX_QUEUED: i64 = 2000;
/// How often to look at what commands have recorded about the source.
const STATE_INTERVAL: Duration = Duration::from_secs(5);
/// How often to scan a source whose instances change by themselves.
const RESCAN_INTERVAL: Duration = Duration::from_secs(5);

pub struct ScanPoller {
    observer: Observer,
    changes: Box<dyn Changes>,
    job: Option<(Purpose, Job<Findings>)>,
    /// What to record if the scan succeeds, so that nobody need scan an unchanged source.
    digest: Option<String>,
    rest_until: Option<Instant>,
    rescan_at: Option<Instant>,
    monitor: Monitor,
    state_read_at: Option<Instant>,
}

impl Capturer for ScanPoller {
    fn poll(&mut self, store: &Store, plan: &SourcePlan, services: &[&Service], depth: Depth) -> Result<PollOutcome> {
        if self.observer.worker().is_none() {
            return self.examine(store, plan);
        }
        if let Some((purpose, job)) = self.job.take_if(|(_, job)| job.is_finished()) {
            let (findings, took) = job.finish();
            self.rest_until = Some(Instant::now() + took * REST_FACTOR);
            return Ok(self.record(store, plan, purpose, findings)?.max(depth.unfinished()));
        }
        if self.job.is_some() {
            return Ok(depth.unfinished());
        }
        let purpose = if plan.is_taken { Purpose::Capture } else { Purpose::Count };
        if plan.is_taken && !services.iter().any(|service| plan.services().contains(&service.name)) {
            return Ok(PollOutcome::Idle);
        }
        if depth != Depth::Routine || self.state_read_at.is_none_or(|at| at.elapsed() > STATE_INTERVAL) {
            self.monitor.read_state(store, plan)?;
            // A command may have recorded a fault that has passed, and only a scan clears it.
            let state = &self.monitor.state;
            let is_routine = self.state_read_at.replace(Instant::now()).is_some() && depth == Depth::Routine;
            if is_routine && state.fault.is_some() && !state.restored && !state.resyncing {
                self.changes.forget();
            }
        }
        if depth != Depth::Final && self.rescan_at.take_if(|at| *at <= Instant::now()).is_some() {
            self.changes.forget();
        }
        if !self.changes.has_changed(&plan.source, depth) {
            return Ok(PollOutcome::Idle);
        }
        // A drain reports a fault, and does not wait for it to pass.
        if self.monitor.has_just_failed() || self.rest_until.is_some_and(|until| Instant::now() < until) {
            return Ok(if self.monitor.has_failed() { PollOutcome::Idle } else { depth.unfinished() });
        }
        if let Some(scan) = self.prepare(store, plan, purpose)? {
            self.job = Some((purpose, Job::start(store, move |store| scan.run(store))?));
        }
        Ok(depth.unfinished())
    }

    fn has_more(&self, _: &str) -> bool {
        false
    }

    fn monitor(&mut self) -> &mut Monitor {
        &mut self.monitor
    }
}

impl ScanPoller {
    pub fn new(observer: Observer, changes: Box<dyn Changes>) -> Self {
        let (job, digest, rest_until, rescan_at, state_read_at) = Default::default();
        let mut monitor = Monitor::default();
        monitor.awaits_migrations = observer.worker().is_some();
        Self { observer, changes, job, digest, rest_until, rescan_at, monitor, state_read_at }
    }

    /// The scan to run now, unless there is no need for one, or no room for what it would find.
    fn prepare(&mut self, store: &Store, plan: &SourcePlan, purpose: Purpose) -> Result<Option<Scan>> {
        let queued = if purpose == Purpose::Capture { store.read(|tx| queued(tx, plan))? } else { 0 };
        if queued >= MAX_QUEUED {
            return Ok(None);
        }
        let digest = self
            .changes
            .version(&plan.source)
            .map(|version| values::digest(format!("{version} {:?} {:?}", plan.source, plan.objects).as_bytes()));
        self.monitor.read_state(store, plan)?;
        let state = &self.monitor.state;
        let is_known = state.scanned == digest || (purpose == Purpose::Count && state.counted == digest);
        if digest.is_some() && is_known && state.fault.is_none() {
            self.changes.note_scanned();
            return Ok(None);
        }
        if let Err(error) = self.changes.before_scan(&plan.source) {
            return self.record(store, plan, purpose, Err(error)).map(|_| None);
        }
        // An extraction that is under way may yet store the hash of an older state, so then this scan is not the last.
        if queued == 0 {
            self.changes.note_scanned();
            self.digest = digest;
        } else {
            self.changes.forget();
        }
        Ok(Some(Scan::new(plan, purpose)))
    }

    /// Does for a command what no worker is doing. Otherwise it only notes a source that cannot be read, since it takes
    /// a scan to show that a fault has passed.
    fn examine(&mut self, store: &Store, plan: &SourcePlan) -> Result<PollOutcome> {
        let readable = source::open(&plan.source, BUSY_TIMEOUT)
            .and_then(|db| db.read(|| plan.objects.iter().try_for_each(|object| db.reader(&object.layout).map(drop))));
        if let Err(error) = readable {
            return self.record(store, plan, Purpose::Count, Err(error));
        }
        if self.observer == Observer::Repair || store.read(|tx| is_left_to_others(tx, plan))? {
            return Ok(PollOutcome::Idle);
        }
        self.changes.has_changed(&plan.source, Depth::Final);
        let Some(scan) = self.prepare(store, plan, Purpose::Count)? else { return Ok(PollOutcome::Idle) };
        self.record(store, plan, Purpose::Count, scan.run(store))
    }

    fn record(
        &mut self,
        store: &Store,
        plan: &SourcePlan,
        purpose: Purpose,
        findings: Result<Findings>,
    ) -> Result<PollOutcome> {
        if findings.as_ref().is_err_and(Error::is_permanent) {
            // The store is damaged, which is not the source's fault.
            return findings.map(|_| PollOutcome::Idle);
        }
        let mut observation = Observation::default();
        let digest = self.digest.take();
        match &findings {
            Err(_) => self.changes.forget(),
            Ok(Findings { differing, lost_columns, changes_by_itself }) => {
                self.rescan_at = changes_by_itself.then(|| Instant::now() + RESCAN_INTERVAL);
                let digest = digest.filter(|_| !changes_by_itself);
                match purpose {
                    Purpose::Capture => observation.scanned = digest,
                    Purpose::Count => observation.counted = digest,
                }
                let last_write = self.changes.last_write(&plan.source);
                let backlog = |(service, events): (&String, &i64)| {
                    let known = self.monitor.state.backlog.get(service);
                    (
                        service.clone(),
                        Backlog { events: *events, oldest: known.map_or(last_write, |known| known.oldest) },
                    )
                };
                observation.backlog = Some(differing.iter().filter(|(_, events)| **events > 0).map(backlog).collect());
                observation.lost_columns = Some(lost_columns.clone());
            }
        }
        self.monitor.record(store, plan, observation, findings.map(|_| Vec::new()))
    }
}

/// How many requests the source's running event services are yet to finish.
fn queued(tx: &Tx, plan: &SourcePlan) -> Result<i64> {
    let mut queued = 0;
    for queue in queues(tx, plan)?.iter().filter(|queue| queue.is_open(tx.is_shut_down())) {
        let counts = tx.counts(queue.id)?;
        queued += counts.in_state(State::Ready) + counts.of(Band::Running);
    }
    Ok(queued)
}

/// Whether a worker scans the source, or its instances have yet to be hashed.
fn is_left_to_others(tx: &Tx, plan: &SourcePlan) -> Result<bool> {
    let queues = queues(tx, plan)?;
    let scans_it = |worker: &Worker| queues.iter().any(|queue| worker.selects(queue)) && tx.is_alive(worker);
    Ok(tx.list::<Worker>()?.iter().any(scans_it) || !plan.state(tx)?.to_hash.is_empty())
}

fn queues(tx: &Tx, plan: &SourcePlan) -> Result<Vec<Arc<Queue>>> {
    plan.services().into_iter().map(|service| tx.queue_named(&Service::queue_name(service))).collect()
}
