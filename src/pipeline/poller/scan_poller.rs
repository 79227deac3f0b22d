//! Captures by scanning: when the source has changed, every instance is compared with its hash.

use std::time::{Duration, Instant};

use super::{
    capturer::{Capturer, Depth, PollOutcome},
    file_watch::{self, BUSY_TIMEOUT, FAULT_INTERVAL, FileWatch, Fingerprints, LOCKED_FOR, SETTLE_TIME},
    job::Job,
    observation::{self, Observation},
    plan::SourcePlan,
};
use crate::{
    model::{Band, ErrorKind, Result, Service, SourceState, State},
    pipeline::{
        compare,
        source::{Reader, SourceDb, joined},
        values,
    },
    store::Store,
};

/// After a scan comes a rest this many times as long, which keeps scanning under a fifth of a core.
const REST_FACTOR: u32 = 5;
/// No scan begins while this many requests wait, since it would make them all again.
const MAX_QUEUED: i64 = 2000;
/// How often to look at what commands have recorded about the source.
const STATE_INTERVAL: Duration = Duration::from_secs(5);

#[derive(Default)]
pub struct ScanPoller {
    watch: FileWatch,
    /// The files as the last scan found them. `None` if another scan is needed whatever they do.
    scanned: Option<Fingerprints>,
    /// A connection and its data version as of that scan. A commit can follow without changing the files' times,
    /// so this stays open until they have settled.
    probe: Option<(SourceDb, i64)>,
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
                self.scanned = None;
            }
        }
        if !self.has_changed(plan) {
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
    fn has_changed(&mut self, plan: &SourcePlan) -> bool {
        self.watch.look(&plan.source.path);
        let is_settled = self.watch.last_change().elapsed() > SETTLE_TIME;
        if let Some((db, version)) = &self.probe {
            match db.data_version() {
                Ok(now) if now == *version && is_settled => self.probe = None,
                Ok(now) if now == *version => {}
                _ => (self.probe, self.scanned) = (None, None),
            }
        }
        self.scanned != Some(self.watch.seen)
    }

    fn begin(&mut self, store: &Store, plan: &SourcePlan) -> Result<()> {
        let queued = queued(store, plan)?;
        if queued >= MAX_QUEUED {
            return Ok(());
        }
        let is_settled = file_watch::is_settled(&plan.source.path);
        let seen = format!("{:?} {:?} {:?}", self.watch.seen, plan.source, plan.objects);
        let digest = joined(values::hash(seen.as_bytes()), "", |byte| format!("{byte:02x}"));
        self.state = store.read(|tx| observation::state(tx, plan))?;
        if self.state.scanned.as_ref() == Some(&digest) && self.state.fault.is_none() {
            self.scanned = Some(self.watch.seen);
            return Ok(());
        }
        match SourceDb::open(&plan.source, BUSY_TIMEOUT).and_then(|db| Ok((db.data_version()?, db))) {
            Ok((version, db)) => self.probe = Some((db, version)),
            Err(error) => return self.record(store, plan, Err(error)),
        }
        // An extraction that is under way may yet store the hash of an older state, so then this scan is not the last.
        let is_conclusive = queued == 0;
        self.scanned = is_conclusive.then_some(self.watch.seen);
        self.digest = (is_conclusive && is_settled).then_some(digest);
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
        let readable = SourceDb::open(&plan.source, BUSY_TIMEOUT).and_then(|db| {
            db.read(|| plan.objects.iter().try_for_each(|object| Reader::new(&db, &object.layout).map(drop)))
        });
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
                (self.probe, self.scanned, observation.scanned) = (None, None, None);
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
