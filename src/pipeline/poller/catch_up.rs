//! Does what a source's state says is outstanding: the rest of a command that was cut short, or an automatic resync.

use std::time::{Duration, Instant};

use super::{
    capturer::{Depth, PollOutcome},
    job::Job,
    plan::SourcePlan,
};
use crate::{
    model::{Result, SourceState, Span},
    pipeline::{compare, resync},
    store::Store,
    sys::clock,
};

/// A migration has many steps, so a resync waits until the schema has been still for this long.
const STILL_FOR: Span = Span(5000);
/// How long to wait after a failure.
const RETRY_INTERVAL: Duration = Duration::from_secs(60);

#[derive(Default)]
pub struct CatchUp {
    job: Option<Job>,
    /// The schema version that the last job began with.
    schema_version: i64,
    failed_at: Option<Instant>,
    pub warning: Option<String>,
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
            self.failed_at = None;
            if let (Err(error), _) = job.finish() {
                self.failed_at = Some(Instant::now());
                self.warning = Some(format!("cannot resync source '{}': {error}", plan.source.name));
            }
            return Ok(PollOutcome::Outdated);
        }
        if self.job.is_some() {
            return Ok(depth.unfinished());
        }
        let has_just_failed = self.failed_at.is_some_and(|at| at.elapsed() < RETRY_INTERVAL);
        if has_just_failed && self.schema_version == state.schema.version {
            return Ok(PollOutcome::Idle);
        }
        let now = clock::now();
        let is_owed = !state.to_hash.is_empty() || !state.to_compare.is_empty();
        if plan.source.auto_resync && (state.has_broken_triggers || !state.stale.is_empty()) {
            if now < state.schema_since + STILL_FOR {
                return Ok(depth.unfinished());
            }
            let name = plan.source.name.clone();
            self.job = Some(Job::start(store, move |store| resync::resync(store, &name, None, &|_, _| {}).map(drop))?);
        } else if is_owed && (depth == Depth::Final || now >= state.reserved_until) {
            let name = plan.source.name.clone();
            let objects = plan.objects.clone();
            self.job = Some(Job::start(store, move |store| {
                let state = store.read(|tx| tx.find::<SourceState>(&name))?.unwrap_or_default();
                let mut result = Ok(());
                for object in &objects {
                    result = result.and(compare::hash_new_object(store, object, &|_, _| {}));
                    if state.to_compare.contains(&object.name) {
                        result = result.and(resync::catch_up(store, object, &|_, _| {}).map(drop));
                    }
                }
                result
            })?);
        } else {
            return Ok(PollOutcome::Idle);
        }
        self.schema_version = state.schema.version;
        Ok(depth.unfinished())
    }
}
