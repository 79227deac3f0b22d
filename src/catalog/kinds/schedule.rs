//! Schedules.

use std::path::Path;

use crate::{
    catalog::{
        definition::{Definition, in_use, stored_as_document},
        form::{Form, form_is_definition},
    },
    engine::schedules,
    input::anchor,
    intake::{self, Intake},
    model::{Alert, Result, Schedule, ScheduleState, Subject},
    store::Tx,
};

impl Definition for Schedule {
    stored_as_document!();

    /// It is refused now for whatever would refuse its messages.
    fn check(self, tx: &Tx, _: Option<&Self>, _: &mut Vec<String>) -> Result<Self> {
        self.check_fields()?;
        let destination = Intake::new(tx).route(&self.options)?;
        intake::keys_of(&destination, &self.options, &self.message_payload())?;
        Ok(self)
    }

    fn store(&self, tx: &Tx, old: Option<&Self>) -> Result<()> {
        let next = schedules::next_time(self, None, tx.now)?;
        let mut state = schedules::state(tx, &self.name)?;
        if old.is_none() {
            state.added_at = tx.now;
        }
        if old.is_none_or(|old| !old.same_times(self) && !state.is_stopped()) {
            tx.save(&ScheduleState { next: Some(next), planned_at: tx.now, ..state })?;
        }
        tx.save(self)
    }

    /// An alert does not go with it, since the alert is there to say that the schedule no longer runs.
    fn remove(&self, tx: &Tx, _: bool) -> Result<()> {
        let subject = Subject::Schedule(self.name.clone());
        if let Some(alert) = tx.list::<Alert>()?.iter().find(|alert| alert.subject == subject) {
            return Err(in_use(Self::NOUN, &self.name, Alert::NOUN, &alert.name));
        }
        tx.remove::<ScheduleState>(&self.name)?;
        tx.remove::<Self>(&self.name)
    }
}

impl Form for Schedule {
    form_is_definition!();

    fn keys() -> Vec<String> {
        Self::keys()
    }

    fn all(tx: &Tx) -> Result<Vec<Self>> {
        tx.list()
    }

    fn normalise(&mut self, base: &Path) -> Result<()> {
        if let Some(command) = &mut self.options.command
            && Path::new(command.dir.as_os_str()).is_relative()
        {
            command.dir = anchor::path(base, command.dir.as_os_str())?.into();
        }
        self.check_fields()
    }
}
