//! Turns what was seen of a source into its stored state.

use std::collections::{BTreeMap, BTreeSet};

use super::{batch::EventBatch, plan::SourcePlan};
use crate::{
    model::{Backlog, Error, Fault, SchemaMarks, SourceKind, SourceState, Span, Taken, Timestamp, Turn, WorkerId},
    pipeline::source::{
        captured::{self, Installation},
        sqlite::log::{self, Extent},
    },
};

/// How long a worker's turn at a server's events lasts after it has taken some, and so how soon another takes over.
const TURN: Span = Span(2500);

/// What one poll found out about a source.
#[derive(Default)]
pub struct Observation {
    /// Why it could not be read, or its log could not be emptied.
    pub error: Option<String>,
    pub installation: Option<Installation>,
    /// As [`SourceState::lost_columns`], if they were looked for.
    pub lost_columns: Option<BTreeSet<(String, String)>>,
    /// On a server, the number of losses from its log, and [`SourceState::loss_horizon`] from now on.
    pub losses: Option<(i64, Option<i64>)>,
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
    /// The same, if it only counted the backlog.
    pub counted: Option<String>,
    /// As [`SourceState::history`]. It is known whenever `schema` is.
    pub history: Option<String>,
    /// The highest number among the events that were taken from a server.
    pub last_event: Option<i64>,
    /// The worker that took them.
    pub taker: Option<WorkerId>,
}

impl Observation {
    /// The poll failed, so what it had taken or scanned does not count.
    pub fn note_failure(&mut self, error: &Error) {
        self.error = Some(error.to_string());
        (self.taken, self.last_event, self.scanned, self.counted) = (None, None, None, None);
    }

    /// The state that the source is in, given this and its `old` state.
    pub fn applied_to(
        &self,
        old: &SourceState,
        plan: &SourcePlan,
        batches: &[EventBatch],
        now: Timestamp,
    ) -> SourceState {
        let mut new = old.clone();
        let has_lost_events = self.note_losses(&mut new);
        self.note_progress(&mut new);
        let mut missed = self.note_schema(&mut new, plan, now);
        missed.extend(batches.iter().flat_map(|batch| batch.missed.clone()));
        new.backlog = self.backlog.clone().unwrap_or(new.backlog);
        if self.note_owner(&mut new, plan) || has_lost_events {
            missed.extend(plan.object_names());
        }
        if !missed.is_empty() {
            new.note_missed(missed, now);
        }
        self.note_turns(&mut new, batches, now);
        new.trim_failed = self.trim_failed.unwrap_or(old.trim_failed);
        (new.scanned, new.counted) = (self.scanned.clone(), self.counted.clone());
        new.lost_columns = self.lost_columns.clone().unwrap_or(new.lost_columns);
        if !new.wants_resync(&plan.source) && !new.owes_work(&plan.source) {
            new.resync_failure = None;
        }

        let error = self.fault(&new, plan);
        // While a resync is under way, the fault that it is repairing stands.
        if error.is_some() || !new.resyncing {
            new.fault = error.map(|error| Fault { error, services: plan.services().into_iter().cloned().collect() });
        }
        new
    }

    /// Returns true if events have been lost, or a transaction that may have lost one has ended since.
    fn note_losses(&self, state: &mut SourceState) -> bool {
        let Some((losses, horizon)) = self.losses else { return false };
        let has_lost = losses != state.losses || (horizon.is_none() && state.loss_horizon.is_some());
        if losses != state.losses {
            // A crash starts the numbers again.
            state.high = 0;
        }
        (state.losses, state.loss_horizon) = (losses, horizon);
        has_lost
    }

    /// Returns true if the triggers have just become this store's.
    fn note_owner(&self, state: &mut SourceState, plan: &SourcePlan) -> bool {
        let Some(installation) = &self.installation else { return false };
        let is_shut_out = |state: &SourceState| state.is_outdated || state.other_store.is_some();
        let was_shut_out = is_shut_out(state);
        if let Installation::Owned(_) = installation {
            state.other_store = installation.other_store(&plan.identity).map(str::to_owned);
        }
        state.is_outdated = *installation == Installation::Unowned && state.other_store.is_none();
        if is_shut_out(state) {
            state.forget_progress();
            state.backlog.clear();
        }
        was_shut_out && !is_shut_out(state)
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

    fn fault(&self, state: &SourceState, plan: &SourcePlan) -> Option<String> {
        let other_store = state.other_store.as_ref().map(|other| captured::belongs_to(&plan.source.name, other));
        let flaw = || plan.objects.iter().find_map(|object| object.check_is_sound().err());
        let refusal = other_store.or_else(flaw).map(|refusal| refusal.to_string());
        refusal.or(self.error.clone()).or(state.resync_failure.clone()).or_else(|| self.why_resync(state, plan))
    }

    /// The fault that only a resync cures, if there is one.
    fn why_resync(&self, state: &SourceState, plan: &SourcePlan) -> Option<String> {
        let source = &plan.source;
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
            let or_failover = if source.kind() == SourceKind::Server { ", or the source has failed over" } else { "" };
            format!("source '{name}' or the queue file has been restored to an earlier state{or_failover}")
        } else {
            return None;
        };
        let or_wait = if state.wants_resync(source) { ", or let a worker do so" } else { "" };
        Some(format!("{problem}; run `qlane source resync {name}`{or_wait}"))
    }
}
