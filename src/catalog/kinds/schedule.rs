//! Schedules.

use std::path::Path;

use crate::{
    catalog::{
        definition::{Definition, in_use, stored_as_document},
        form::{Form, form_is_definition},
    },
    engine::{retire, schedules},
    input::anchor,
    intake::{self, Intake, routing},
    model::{Alert, CRON_QUEUE, DEFAULT_QUEUE, JOBS_QUEUE, Overlap, Result, Schedule, Subject, is_default},
    notice,
    store::Tx,
};

/// Gives a command the defaults of a new one, except where the stored one has done without them.
fn fill_defaults(schedule: &mut Schedule, old: Option<&Schedule>) {
    if !schedule.is_command() {
        schedule.default_queue = None;
        return;
    }
    let old = old.filter(|old| old.is_command());
    if old.is_none_or(|old| old.overlap.is_some()) {
        schedule.overlap.get_or_insert(Overlap::Skip);
    }
    if schedule.options.queue.is_some() {
        schedule.default_queue = None;
    } else if old.is_none_or(|old| old.default_queue.is_some() || old.options.queue.is_some()) {
        schedule.default_queue.get_or_insert_with(|| CRON_QUEUE.to_owned());
    }
}

fn has_routing_fields(schedule: &Schedule) -> bool {
    schedule.options.kind.is_some() || !is_default(&schedule.options.route)
}

/// The same schedule with its overlap and its queue spelled out, so that it means the same in any store. One that
/// routing may send elsewhere names the queue that it has otherwise.
pub fn spelled_out(tx: &Tx, mut schedule: Schedule) -> Result<Schedule> {
    schedule.overlap = Some(schedule.overlap());
    if schedule.options.queue.is_some() {
        return Ok(schedule);
    }
    let choice =
        if has_routing_fields(&schedule) { None } else { Some(routing::choose(tx, &schedule.message_options())?) };
    if let Some(choice) = choice.filter(|choice| choice.reason.is_none()) {
        (schedule.options.queue, schedule.default_queue) = (Some(choice.queue), None);
    } else if schedule.is_command() {
        schedule.default_queue.get_or_insert_with(|| JOBS_QUEUE.to_owned());
    }
    Ok(schedule)
}

impl Definition for Schedule {
    stored_as_document!();

    /// It is refused now for whatever would refuse its messages.
    fn check(mut self, tx: &Tx, old: Option<&Self>, _: &mut Vec<String>) -> Result<Self> {
        self.check_fields()?;
        fill_defaults(&mut self, old);
        let destination = Intake::new(tx).route(&self.message_options())?;
        intake::keys_of(&destination, &self.options, &self.message_payload())?;
        Ok(self)
    }

    fn store(&self, tx: &Tx, old: Option<&Self>) -> Result<()> {
        if old.is_none_or(|old| !old.same_times(self)) {
            let mut state = schedules::state(tx, &self.name)?;
            let stays_stopped = old.is_some() && state.is_stopped();
            schedules::plan(tx, self, &mut state)?;
            state.next = state.next.filter(|_| !stays_stopped);
            state.timed_at = tx.now;
            if old.is_none() {
                state.added_at = tx.now;
            }
            tx.save(&state)?;
        }
        tx.save(self)
    }

    /// An alert does not go with it, since the alert is there to say that the schedule no longer runs.
    fn remove(&self, tx: &Tx, _: bool) -> Result<()> {
        let subject = Subject::Schedule(self.name.clone());
        if let Some(alert) = tx.list::<Alert>()?.iter().find(|alert| alert.subject == subject) {
            return Err(in_use(Self::NOUN, &self.name, Alert::NOUN, &alert.name));
        }
        retire::forget_schedule(tx, &self.name)?;
        notice::forget_schedule(tx, &self.name)?;
        tx.remove::<Self>(&self.name)
    }
}

impl Form for Schedule {
    form_is_definition!();

    fn keys() -> Vec<String> {
        Self::keys()
    }

    fn all(tx: &Tx) -> Result<Vec<Self>> {
        tx.list()?.into_iter().map(|schedule| spelled_out(tx, schedule)).collect()
    }

    fn normalise(&mut self, base: &Path) -> Result<()> {
        if let Some(command) = &mut self.options.command
            && Path::new(command.dir.as_os_str()).is_relative()
        {
            command.dir = anchor::path(base, command.dir.as_os_str())?.into();
        }
        self.check_fields()
    }

    fn keep_unmentioned(&mut self, stored: &Self) {
        self.imported = self.imported.take().or_else(|| stored.imported.clone());
        // A queue takes commands or data, so one that changes between them starts afresh.
        if self.is_command() != stored.is_command() {
            return;
        }
        self.overlap = self.overlap.or(stored.overlap);
        if self.options.queue.is_some() || self.default_queue.is_some() {
            return;
        }
        let queue = stored.options.queue.clone();
        let was_not_chosen = matches!(queue.as_deref(), Some(CRON_QUEUE | JOBS_QUEUE | DEFAULT_QUEUE));
        if was_not_chosen && has_routing_fields(self) && !has_routing_fields(stored) {
            self.default_queue = queue;
        } else {
            (self.options.queue, self.default_queue) = (queue, stored.default_queue.clone());
        }
    }
}
