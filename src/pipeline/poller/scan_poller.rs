//! Captures by scanning: when the source has changed, every instance is compared with its hash.

use std::time::{Duration, Instant};

use super::{
    capturer::{Capturer, Depth, FAULT_INTERVAL, LOCKED_FOR, PollOutcome},
    changes::Changes,
    file_watch::BUSY_TIMEOUT,
    job::Job,
    observation::{self, Observation},
    plan::SourcePlan,
};
use crate::{
    model::{Band, ErrorKind, Result, Service, SourceState, State},
    pipeline::{compare, source, values},
    store::Store,
};

/// After a scan comes a rest this many times as long, which keeps scanning under a fifth of a core.
const REST_FACTOR: u32 = 5;
/// No scan begins while this many requests wait, since it would make them all again.
const MAX_QUEUED: i64 = 2000;
/// How often to look at what commands have recorded about the source.
const STATE_INTERVAL: Duration = Duration::from_secs(5);

pub struct ScanPoller {
    changes: Box<dyn Changes>,
    job: Option<Job>,
    /// What to record if the job succeeds, so that the next worker need not scan an unchanged source.
    digest: Option<String>,
    rest_until: Option<Instant>,
    locked_since: Option<Instant>,
    has_failed: bool,
    state: SourceState,
    state_read_at: Option<Instant>,
    warning: Option<String>,
}

impl Capturer for ScanPoller {
    fn poll(&mut self, store: &Store, plan: &SourcePlan, services: &[&Service], depth: Depth) -> Result<PollOutcome> {
        if let Some(job) = self.job.take_if(|job| job.is_finished()) {
            let (result, took) = job.finish();
            self.rest_until = Some(Instant::now() + took * REST_FACTOR);
            self.record(store, plan, result)?;
            return Ok(depth.unfinished());
        }
        if self.job.is_some() {
            return Ok(depth.unfinished());
        }
        if !services.iter().any(|service| plan.services().contains(&service.name)) {
            return if depth == Depth::Routine { Ok(PollOutcome::Idle) } else { self.examine(store, plan) };
        }
        if depth != Depth::Routine || self.state_read_at.is_none_or(|at| at.elapsed() > STATE_INTERVAL) {
            self.state = store.read(|tx| observation::state(tx, plan))?;
            self.state_read_at = Some(Instant::now());
            // A command may have recorded a fault that has passed, and only a scan clears it.
            if self.state.fault.is_some() && !self.state.restored && !self.state.resyncing {
                self.changes.forget();
            }
        }
        if !self.changes.has_changed(&plan.source, depth) {
            return Ok(PollOutcome::Idle);
        }
        if self.rest_until.is_some_and(|until| Instant::now() < until) {
            // A drain reports a fault, and does not wait for it to pass.
            return Ok(if self.has_failed { PollOutcome::Idle } else { depth.unfinished() });
        }
        self.begin(store, plan)?;
        Ok(depth.unfinished())
    }

    fn has_more(&self, _: &str) -> bool {
        false
    }

    fn state(&self) -> &SourceState {
        &self.state
    }

    fn take_warning(&mut self) -> Option<String> {
        self.warning.take()
    }
}

impl ScanPoller {
    pub fn new(changes: Box<dyn Changes>) -> Self {
        Self {
            changes,
            job: None,
            digest: None,
            rest_until: None,
            locked_since: None,
            has_failed: false,
            state: SourceState::default(),
            state_read_at: None,
            warning: None,
        }
    }

    fn begin(&mut self, store: &Store, plan: &SourcePlan) -> Result<()> {
        let queued = queued(store, plan)?;
        if queued >= MAX_QUEUED {
            return Ok(());
        }
        let digest = self
            .changes
            .version(&plan.source)
            .map(|version| values::digest(format!("{version} {:?} {:?}", plan.source, plan.objects).as_bytes()));
        self.state = store.read(|tx| observation::state(tx, plan))?;
        if digest.is_some() && self.state.scanned == digest && self.state.fault.is_none() {
            self.changes.note_scanned();
            return Ok(());
        }
        if let Err(error) = self.changes.before_scan(&plan.source) {
            return self.record(store, plan, Err(error));
        }
        // An extraction that is under way may yet store the hash of an older state, so then this scan is not the last.
        if queued == 0 {
            self.changes.note_scanned();
            self.digest = digest;
        } else {
            self.changes.forget();
        }

        let mut objects = plan.objects.clone();
        objects.retain(|object| object.layout.tables().any(|table| plan.source.is_active(table)));
        self.job = Some(Job::start(store, move |store| {
            let mut result = Ok(());
            for object in &objects {
                let compared = compare::request_differing(store, object, &|_, _| {});
                result =
                    result.and(compared.map(drop).map_err(|error| error.at(format_args!("object {}", object.name))));
            }
            result
        })?);
        Ok(())
    }

    /// Notes a source that cannot be read. Only a scan can show that a fault has passed.
    fn examine(&mut self, store: &Store, plan: &SourcePlan) -> Result<PollOutcome> {
        let readable = source::open(&plan.source, BUSY_TIMEOUT)
            .and_then(|db| db.read(|| plan.objects.iter().try_for_each(|object| db.reader(&object.layout).map(drop))));
        if readable.is_ok() {
            return Ok(PollOutcome::Idle);
        }
        self.record(store, plan, readable)?;
        Ok(if self.has_failed { PollOutcome::Idle } else { PollOutcome::Busy })
    }

    fn record(&mut self, store: &Store, plan: &SourcePlan, result: Result<()>) -> Result<()> {
        let mut observation = Observation { scanned: self.digest.take(), ..Observation::default() };
        match result {
            Ok(()) => self.locked_since = None,
            Err(error) => {
                self.changes.forget();
                observation.scanned = None;
                if error.kind == ErrorKind::SourceLocked
                    && self.locked_since.get_or_insert_with(Instant::now).elapsed() < LOCKED_FOR
                {
                    return Ok(());
                }
                self.rest_until = self.rest_until.max(Some(Instant::now() + FAULT_INTERVAL));
                observation.error = Some(error.to_string());
            }
        }
        self.has_failed = observation.error.is_some();
        if let Some((state, warning)) = observation::store(store, plan, &observation, &[])? {
            (self.state, self.warning) = (state, warning);
        }
        Ok(())
    }
}

/// How many requests the source's event services are yet to finish.
fn queued(store: &Store, plan: &SourcePlan) -> Result<i64> {
    store.read(|tx| {
        let mut queued = 0;
        for service in plan.services() {
            let counts = tx.counts(tx.queue_named(&Service::queue_name(service))?.id)?;
            queued += counts.in_state(State::Ready) + counts.of(Band::Running);
        }
        Ok(queued)
    })
}
