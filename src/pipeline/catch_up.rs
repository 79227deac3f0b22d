//! Does what a source's state says is outstanding: the rest of a command that was cut short, or an automatic resync.

use std::time::{Duration, Instant};

use super::{
    capture::{Depth, PollOutcome, SourcePlan},
    compare,
    job::Job,
    resync, upgrade,
};
use crate::{
    model::{Error, ErrorKind, Fault, Object, Result, Source, SourceState, Span},
    store::{Scope, Store},
    sys::clock,
};

/// A migration has many steps, so a resync waits until the schema has been still for this long.
const STILL_FOR: Span = Span(5000);
/// How long to wait after a failure, unless the schema or a definition changes.
const RETRY_INTERVAL: Duration = Duration::from_secs(60);
/// The same, for a source that was only locked or out of reach.
const SHORT_RETRY_INTERVAL: Duration = Duration::from_secs(2);

#[derive(Default)]
pub struct CatchUp {
    job: Option<Job<()>>,
    /// The schema version and the objects that the last job began with.
    began_with: (i64, Vec<Object>),
    retry_at: Option<Instant>,
    /// The fault as of the last try to fix an earlier release's columns. They are tried again when that changes.
    fault_when_fixing: Option<Option<Fault>>,
}

impl CatchUp {
    pub fn advance(
        &mut self,
        store: &Store,
        plan: &SourcePlan,
        state: &SourceState,
        depth: Depth,
    ) -> Result<PollOutcome> {
        if let Some(job) = self.job.take_if(|job| job.is_finished()) {
            self.note_end(store, plan, state, job.finish().0)?;
            return Ok(PollOutcome::Outdated);
        }
        if self.job.is_some() {
            return Ok(depth.unfinished());
        }
        let is_as_before = self.began_with.0 == state.schema.version && self.began_with.1 == plan.objects;
        if is_as_before && self.retry_at.is_some_and(|at| Instant::now() < at) {
            return Ok(PollOutcome::Idle);
        }
        let (now, source, objects) = (clock::now(), plan.source.clone(), plan.objects.clone());
        let lacks_columns = objects.iter().any(|object| object.columns.is_empty());
        let may_fix_columns = lacks_columns && (self.fault_when_fixing.as_ref() != Some(&state.fault) || !is_as_before);
        self.job = Some(if may_fix_columns {
            self.fault_when_fixing = Some(state.fault.clone());
            Job::start(store, upgrade::fix_columns)?
        } else if state.wants_resync(&source) {
            if !state.is_outdated && now < state.schema_since + STILL_FOR {
                return Ok(depth.unfinished());
            }
            Job::start(store, move |store| resync::resync(store, &source.name, None, &|_, _| {}).map(drop))?
        } else if state.owes_work(&source) && (depth == Depth::Final || now >= state.reserved_until) {
            Job::start(store, move |store| do_what_is_owed(store, &source, &objects))?
        } else {
            return Ok(PollOutcome::Idle);
        });
        self.began_with = (state.schema.version, plan.objects.clone());
        Ok(depth.unfinished())
    }

    /// A failure becomes the source's fault at the next poll.
    fn note_end(&mut self, store: &Store, plan: &SourcePlan, state: &SourceState, result: Result<()>) -> Result<()> {
        if result.as_ref().is_err_and(Error::is_permanent) {
            return result;
        }
        let name = &plan.source.name;
        let wait = |kind| match kind {
            ErrorKind::SourceLocked | ErrorKind::Unreachable => SHORT_RETRY_INTERVAL,
            _ => RETRY_INTERVAL,
        };
        self.retry_at = result.as_ref().err().map(|error| Instant::now() + wait(error.kind));
        let failure = result.err().map(|error| format!("cannot resync source '{name}': {error}"));
        if failure == state.resync_failure {
            return Ok(());
        }
        store.write(Scope::All, |tx| {
            let Some(state) = tx.find::<SourceState>(name)? else { return Ok(()) };
            tx.save(&SourceState { resync_failure: failure.clone(), scanned: None, ..state })?;
            tx.advance_generation()
        })
    }
}

/// If an object fails, the others are done before its error is returned.
fn do_what_is_owed(store: &Store, source: &Source, objects: &[Object]) -> Result<()> {
    let state = store.read(|tx| tx.find::<SourceState>(&source.name))?.unwrap_or_default();
    let for_object = |object: &Object| {
        compare::hash_new_object(store, object, &|_, _| {})?;
        if state.to_compare.contains(&object.name) {
            resync::catch_up(store, object, &|_, _| {})?;
        }
        if source.auto_resync { resync::republish(store, object, &|_, _| {}) } else { Ok(()) }
    };
    let results = objects
        .iter()
        .map(|object| for_object(object).map_err(|error| error.at(format_args!("object {}", object.name))));
    Vec::from_iter(results).into_iter().collect()
}
