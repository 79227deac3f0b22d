//! Stores what each poll of a source has found, and tells whoever watches when that is a fault or its end.

use std::time::{Duration, Instant};

use super::{batch::EventBatch, observation::Observation, plan::SourcePlan};
use crate::{
    engine::{incidents, operator::Operation},
    model::{Band, ErrorKind, Incident, IncidentKind, Result, Service, SourceState},
    pipeline::extract,
    store::{BandPage, Scope, Store, Tx},
};

/// A source that is locked for this long is at fault.
const LOCKED_FOR: Duration = Duration::from_secs(3);
/// A source that is at fault is tried again this often.
const FAULT_INTERVAL: Duration = Duration::from_secs(1);

/// How a poll ended. Later variants call for the next poll sooner, so the greatest of several decides.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum PollOutcome {
    /// There was nothing to take.
    Idle,
    /// The source was locked, a service's queue was full, or a drain has something to wait for.
    Busy,
    TookEvents,
    /// The definitions have changed.
    Outdated,
}

#[derive(Default)]
pub struct Monitor {
    /// As of the last poll.
    pub state: SourceState,
    /// Lines for the worker's log.
    pub warnings: Vec<String>,
    /// Whether a missing table or column gets the time that a lock does, since a migration may be under way.
    pub awaits_migrations: bool,
    locked_since: Option<Instant>,
    failed_at: Option<Instant>,
}

impl Monitor {
    /// Call this before the source is read, so that another worker's progress cannot look like a restore.
    pub fn read_state(&mut self, store: &Store, plan: &SourcePlan) -> Result<()> {
        self.state = store.read(|tx| plan.state(tx))?;
        Ok(())
    }

    /// Whether the last poll could not read the source.
    pub fn has_failed(&self) -> bool {
        self.failed_at.is_some()
    }

    /// Whether that was too short a time ago to try again.
    pub fn has_just_failed(&self) -> bool {
        self.failed_at.is_some_and(|at| at.elapsed() < FAULT_INTERVAL)
    }

    pub fn is_locked(&self) -> bool {
        self.locked_since.is_some()
    }

    /// Stores a poll's batches or its error, with the source's new state, in one transaction. Nothing is stored if the
    /// outcome is `Busy` or `Outdated`.
    pub fn record(
        &mut self,
        store: &Store,
        plan: &SourcePlan,
        mut observation: Observation,
        polled: Result<Vec<EventBatch>>,
    ) -> Result<PollOutcome> {
        let may_pass = |kind| kind == ErrorKind::SourceLocked || (self.awaits_migrations && kind == ErrorKind::Usage);
        if !polled.as_ref().is_err_and(|error| may_pass(error.kind)) {
            self.locked_since = None;
        } else if self.locked_since.get_or_insert_with(Instant::now).elapsed() < LOCKED_FOR {
            return Ok(PollOutcome::Busy);
        }
        self.failed_at = polled.is_err().then(Instant::now);
        let batches = polled.unwrap_or_else(|error| {
            observation.note_failure(&error);
            Vec::new()
        });
        let Some((state, warnings)) = save(store, plan, &observation, &batches)? else {
            return Ok(PollOutcome::Outdated);
        };
        self.state = state;
        self.warnings.extend(warnings);
        Ok(if batches.iter().any(|batch| batch.events > 0) { PollOutcome::TookEvents } else { PollOutcome::Idle })
    }
}

/// Writes only if there is anything to store. Returns `None` if the definitions have changed.
fn save(
    store: &Store,
    plan: &SourcePlan,
    observation: &Observation,
    batches: &[EventBatch],
) -> Result<Option<(SourceState, Vec<String>)>> {
    let (known, now) = store.read(|tx| Ok((plan.state(tx)?, tx.now)))?;
    if batches.iter().all(|batch| batch.requests.is_empty())
        && observation.applied_to(&known, plan, batches, now) == known
    {
        return Ok(Some((known, Vec::new())));
    }
    store.write(Scope::All, |tx| {
        if tx.generation() != plan.generation {
            return Ok(None);
        }
        for batch in batches {
            extract::enqueue(tx, batch.service, &batch.requests.instances)?;
            batch.requests.enqueue_searches(tx, batch.service)?;
        }
        let old = plan.state(tx)?;
        let new = observation.applied_to(&old, plan, batches, tx.now);
        tx.save(&new)?;
        let warnings = announce(tx, plan, &old, &new)?;
        Ok(Some((new, warnings)))
    })
}

/// Raises a notice for each thing that people should hear of, and returns their words.
fn announce(tx: &Tx, plan: &SourcePlan, old: &SourceState, new: &SourceState) -> Result<Vec<String>> {
    let name = &plan.source.name;
    let error_of = |state: &SourceState| state.fault.as_ref().map(|fault| fault.error.clone());
    let lost = new.lost_columns.difference(&old.lost_columns);
    let mut errors: Vec<_> =
        lost.map(|(object, column)| format!("object {object}: its column {column} is gone, and is left out")).collect();
    if error_of(new) != error_of(old) {
        errors.extend(error_of(new));
    } else if new.fault.is_none() && !plan.source.auto_resync && !new.stale.is_subset(&old.stale) {
        errors.extend(new.warning().map(|warning| format!("source '{name}': {warning}")));
    }
    let has_recovered = old.fault.is_some() && new.fault.is_none();
    for service in plan.services().into_iter().filter(|_| has_recovered || !errors.is_empty()) {
        let queue = tx.queue_named(&Service::queue_name(service))?;
        let raise = |kind, error| {
            incidents::raise(
                tx,
                &queue,
                &Incident { key: Some(name.clone()), error, ..incidents::about(tx, &queue, kind) },
            )
        };
        if has_recovered {
            raise(IncidentKind::Recovered, None)?;
            // Messages that were put off while the source could not be read can run now.
            let put_off = tx.slots_in(BandPage::first(queue.id, Band::Scheduled, 100_000))?;
            Operation::Retry.apply(tx, &put_off.iter().map(|slot| slot.id).collect::<Vec<_>>())?;
        }
        errors.iter().try_for_each(|error| raise(IncidentKind::Error, Some(error.clone())))?;
    }
    errors.extend(has_recovered.then(|| format!("source '{name}' is in order again")));
    Ok(errors)
}
