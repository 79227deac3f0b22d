//! Remembers when each schedule is next due, so that a worker reads only those that are.
//!
//! An entry may be too early, if another worker has fired since, and is never too late: a time moves back only with a
//! change of the definitions or of the clock, and either has all of them read again.

use std::sync::Arc;

use super::schedules::{self, Skipped};
use crate::{
    model::{Deadlines, Result, ScheduleState, Span, Timestamp},
    store::Tx,
};

/// Keeps many schedules that fall due together from making one long transaction.
const AT_ONCE: usize = 1000;
/// When to try a schedule again whose next time cannot be worked out, as when its zone has gone.
const RETRY: Span = Span::seconds(10);

/// It is cheap to copy, so that a transaction which fails leaves the original as it was.
#[derive(Clone, Default)]
pub struct Agenda(Deadlines<Arc<str>>);

impl Agenda {
    /// The next time that anything is due, if that is known without a transaction and is not yet.
    pub fn resting_until(&mut self, generation: i64, now: Timestamp) -> Option<Timestamp> {
        self.0.resting_until(generation, now)
    }

    /// Fires what is due, in the order in which it fell due, and returns the next time that anything is. Times before
    /// `watching_since` passed with no worker there. The firings that add nothing are added to `skipped`.
    pub fn fire_due(&mut self, tx: &Tx, watching_since: Timestamp, skipped: &mut Vec<Skipped>) -> Result<Timestamp> {
        if self.0.is_outdated(tx.generation(), tx.now) {
            let entry = |state: ScheduleState| Some((look_at(tx, &state)?, state.name.into()));
            self.0.fill(tx.list()?.into_iter().filter_map(entry));
        }
        for (at, name) in self.0.due(tx.now, AT_ONCE) {
            let mut state = schedules::state(tx, &name)?;
            if look_at(tx, &state).is_some_and(|at| at <= tx.now) {
                skipped.extend(schedules::advance(tx, &state, watching_since)?);
                state = schedules::state(tx, &name)?;
            }
            let next = state.next_time().map(|next| if next > tx.now { next } else { tx.now + RETRY });
            self.0.postpone(at, name, next);
        }
        Ok(self.0.first())
    }
}

/// When a schedule next has to be looked at.
fn look_at(tx: &Tx, state: &ScheduleState) -> Option<Timestamp> {
    if schedules::new_boot(tx, state).is_some() {
        return Some(Timestamp::default());
    }
    let clock_was_set_back = state.planned_at > tx.now;
    state.next_time().map(|next| if clock_was_set_back { next.min(tx.now) } else { next })
}
