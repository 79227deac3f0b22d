//! Turns what was seen of a source into its stored state, and tells whoever watches when that changes.

use std::collections::{BTreeMap, BTreeSet};

use super::{batch::EventBatch, plan::SourcePlan};
use crate::{
    engine::{incidents, operator::Operation},
    model::{
        Backlog, Band, Fault, Incident, IncidentKind, Result, SchemaMarks, Service, Source, SourceState, Span, Taken,
        Timestamp, Turn, WorkerId,
    },
    pipeline::{
        extract,
        source::sqlite::log::{self, Extent},
    },
    store::{BandPage, Scope, Store, Tx},
};

/// How long a worker's turn at a server's events lasts after it has taken some, and so how soon another takes over.
const TURN: Span = Span(2500);

/// What one poll found out about a source.
#[derive(Default)]
pub struct Observation {
    /// Why it could not be read, or its log could not be emptied.
    pub error: Option<String>,
    pub extent: Option<Extent>,
    /// The log's numbers are lower than those on record, as they are after a restore.
    pub was_restored: bool,
    /// The tables whose triggers are not in order.
    pub broken: BTreeSet<String>,
    /// `None` if it was not counted this time.
    pub backlog: Option<BTreeMap<String, Backlog>>,
    /// When the last event in `extent` was logged.
    pub high_at: Option<Timestamp>,
    /// How far each table's events are taken once this poll's batches are stored.
    pub taken: Option<Taken>,
    /// `None` if the log was not trimmed this time.
    pub trim_failed: Option<bool>,
    /// The log is missing and triggers still write to it.
    pub writes_are_failing: bool,
    pub schema: Option<SchemaMarks>,
    /// A digest of what a scan has just been over.
    pub scanned: Option<String>,
    /// As [`SourceState::history`]. It is known whenever `schema` is.
    pub history: Option<String>,
    /// The highest number among the events that were taken from a server.
    pub last_event: Option<i64>,
    /// The worker that took them.
    pub taker: Option<WorkerId>,
}

impl Observation {
    /// The state that the source is in, given this and its `old` state.
    fn applied_to(&self, old: &SourceState, plan: &SourcePlan, batches: &[EventBatch], now: Timestamp) -> SourceState {
        let mut new = old.clone();
        self.note_progress(&mut new);
        let mut missed = self.note_schema(&mut new, plan, now);
        missed.extend(batches.iter().flat_map(|batch| batch.missed.clone()));
        if !missed.is_empty() {
            new.misses += 1;
            new.to_compare.extend(missed);
            if new.to_hash.is_empty() && !new.resyncing {
                new.reserved_until = now;
            }
        }
        self.note_turns(&mut new, batches, now);
        new.trim_failed = self.trim_failed.unwrap_or(old.trim_failed);
        new.scanned = self.scanned.clone();
        new.backlog = self.backlog.clone().unwrap_or(new.backlog);

        let error = self.error.clone().or_else(|| self.why_resync(&new, &plan.source));
        // While a resync is under way, the fault that it is repairing stands.
        if error.is_some() || !new.resyncing {
            new.fault = error.map(|error| Fault { error, services: plan.services().into_iter().cloned().collect() });
        }
        new
    }

    /// Notes how far the log has got, and how far it has been taken.
    fn note_progress(&self, state: &mut SourceState) {
        if self.was_restored {
            state.restored = true;
            (state.high, state.floor) = (0, 0);
            state.taken.clear();
        }
        state.high = state.high.max(self.last_event.unwrap_or(0));
        if let Some(Extent { high, floor }) = self.extent {
            (state.high, state.floor) = (state.high.max(high), state.floor.max(floor));
            if high == state.high {
                state.high_at = self.high_at;
            }
        }
        if let Some(taken) = &self.taken {
            // Another worker may have got further.
            let furthest =
                |(table, own): (&String, &i64)| (table.clone(), *own.max(state.taken.get(table).unwrap_or(&0)));
            state.taken = taken.iter().map(furthest).collect();
        }
    }

    /// Returns the objects whose tables may have gained or lost rows with no event.
    fn note_schema(&self, state: &mut SourceState, plan: &SourcePlan, now: Timestamp) -> BTreeSet<String> {
        let mut missed = BTreeSet::new();
        let Some(schema) = &self.schema else { return missed };
        for object in &plan.objects {
            if object.layout.tables().any(|table| schema.has_changed(table, &state.schema)) {
                state.stale.insert(object.name.clone());
            }
            if object
                .layout
                .tables()
                .any(|table| plan.source.is_active(table) && schema.has_new_storage(table, &state.schema))
            {
                missed.insert(object.name.clone());
            }
        }
        if schema.version != state.schema.version {
            state.schema_since = now;
        }
        state.schema = schema.clone();
        state.history = self.history.clone();
        state.has_broken_triggers = !self.broken.is_empty();
        missed
    }

    /// Gives the taker the turn of each service whose events it took, unless another worker has it.
    fn note_turns(&self, state: &mut SourceState, batches: &[EventBatch], now: Timestamp) {
        let Some(worker) = self.taker else { return };
        for batch in batches {
            if state.turns.get(batch.service).is_none_or(|turn| turn.worker == worker || turn.until <= now) {
                state.turns.insert(batch.service.to_owned(), Turn { worker, until: now + TURN });
            }
        }
    }

    /// The fault that only a resync cures, if there is one.
    fn why_resync(&self, state: &SourceState, source: &Source) -> Option<String> {
        let name = &source.name;
        let problem = if self.writes_are_failing {
            format!(
                "the application's writes to source '{name}' are failing, because {} has been dropped \
                 and no worker has made it again",
                log::TABLE
            )
        } else if !self.broken.is_empty() {
            let tables = self.broken.iter().map(String::as_str).collect::<Vec<_>>().join(", ");
            format!("the triggers on {tables} in source '{name}' are missing or out of date, as after a migration")
        } else if state.restored {
            let or_failover = if source.is_server() { ", or the source has failed over" } else { "" };
            format!("source '{name}' or the queue file has been restored to an earlier state{or_failover}")
        } else {
            return None;
        };
        Some(format!("{problem}; run `qlane source resync {name}`"))
    }
}

/// Stores the batches and the source's new state in one transaction, if there is anything to store.
///
/// Returns that state, with a line for a worker's log if the source has just failed or recovered. Returns `None`,
/// and stores nothing, if the definitions have changed.
pub fn store(
    store: &Store,
    plan: &SourcePlan,
    observation: &Observation,
    batches: &[EventBatch],
) -> Result<Option<(SourceState, Option<String>)>> {
    let (known, now) = store.read(|tx| Ok((state(tx, plan)?, tx.now)))?;
    if batches.iter().all(|batch| batch.requests.is_empty())
        && observation.applied_to(&known, plan, batches, now) == known
    {
        return Ok(Some((known, None)));
    }
    store.write(Scope::All, |tx| {
        if tx.generation() != plan.generation {
            return Ok(None);
        }
        for batch in batches {
            extract::enqueue(tx, batch.service, &batch.requests.instances)?;
            batch.requests.enqueue_searches(tx, batch.service)?;
        }
        let old = state(tx, plan)?;
        let new = observation.applied_to(&old, plan, batches, tx.now);
        tx.save(&new)?;
        let warning = announce(tx, plan, old, new.clone())?;
        Ok(Some((new, warning)))
    })
}

/// Raises a notice if the source has just failed or recovered, and returns its words.
fn announce(tx: &Tx, plan: &SourcePlan, old: SourceState, new: SourceState) -> Result<Option<String>> {
    let error = new.fault.map(|fault| fault.error);
    if error == old.fault.map(|fault| fault.error) {
        return Ok(None);
    }
    for service in plan.services() {
        let queue = tx.queue_named(&Service::queue_name(service))?;
        let kind = if error.is_some() { IncidentKind::Error } else { IncidentKind::Recovered };
        let key = Some(plan.source.name.clone());
        incidents::raise(tx, &queue, &Incident { key, error: error.clone(), ..incidents::about(tx, &queue, kind) })?;
        if error.is_none() {
            // Messages that were put off while the source could not be read can run now.
            let put_off = tx.slots_in(BandPage::first(queue.id, Band::Scheduled, 100_000))?;
            Operation::Retry.apply(tx, &put_off.iter().map(|slot| slot.id).collect::<Vec<_>>())?;
        }
    }
    Ok(Some(error.unwrap_or_else(|| format!("source '{}' is in order again", plan.source.name))))
}

pub fn state(tx: &Tx, plan: &SourcePlan) -> Result<SourceState> {
    let name = &plan.source.name;
    Ok(tx.find(name)?.unwrap_or_else(|| SourceState::new(name)))
}
