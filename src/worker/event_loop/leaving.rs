//! When a worker on demand leaves, and how any worker tells a `submit` not to count on it.

use std::time::{Duration, Instant};

use super::{Loop, Stage};
use crate::{
    inspect::demand,
    model::{NOTICES_QUEUE, Result, Role, Worker},
    store::{Scope, Tx},
    worker::report::Ending,
};

/// Long enough for the next `submit` of a script to find the worker still there.
const LINGER: Duration = Duration::from_secs(5);

impl Loop<'_> {
    pub(super) fn consider_leaving(&mut self) -> Result<()> {
        if self.me.is_leaving || self.stall.is_some() || self.term.is_none() {
            return Ok(());
        }
        if self.stage == Stage::Working && !self.has_been_idle()? {
            return Ok(());
        }
        let leaving = Worker { is_leaving: true, ..self.me.clone() };
        let is_idle = self.stage == Stage::Working;
        self.me.is_leaving = self.store.write(if is_idle { Scope::All } else { Scope::queues([]) }, |tx| {
            // A `submit` that has committed by now has seen this worker, and has started no other.
            if is_idle && self.has_work(tx)? {
                return Ok(false);
            }
            tx.save(&leaving).map(|()| true)
        })?;
        if self.me.is_leaving {
            self.stop(Ending::Drained);
        }
        Ok(())
    }

    fn has_been_idle(&mut self) -> Result<bool> {
        if self.me.role != Role::OnDemand || !self.active.is_empty() || self.store.read(|tx| self.has_work(tx))? {
            self.idle_since = None;
            return Ok(false);
        }
        Ok(self.idle_since.get_or_insert_with(Instant::now).elapsed() >= LINGER)
    }

    fn has_work(&self, tx: &Tx) -> Result<bool> {
        for name in self.me.queues.iter().map(String::as_str).chain([NOTICES_QUEUE]) {
            if let Some(queue) = tx.find_queue(name)?
                && self.me.selects(&queue)
                && demand::has_work(tx, &queue)?
            {
                return Ok(true);
            }
        }
        Ok(false)
    }
}
