//! How the loop stops: on a signal or a fault, in stages, and leaving nothing claimed.

use std::time::{Duration, Instant};

use sd_notify::NotifyState;

use super::{Loop, Stage};
use crate::{
    engine::recovery,
    inspect::drain::Remains,
    model::{Error, Result},
    store::Scope,
    worker::{
        options::Halt,
        report::{Ending, Report, Tally},
    },
};

impl Loop<'_> {
    pub(super) fn fail(&mut self, error: Error) {
        if self.fault.is_none() {
            self.fault = Some(error);
            self.stop(Ending::AskedToStop);
        }
    }

    /// Each request goes one step further.
    pub(super) fn obey_stop_request(&mut self) {
        match self.stage {
            Stage::Working => self.stop(Ending::AskedToStop),
            Stage::Stopping(_) => self.abort(),
            Stage::Aborting if self.stall.is_some() => {
                self.fault = Some(Error::system("left with results that could not be recorded; they will run again"));
                self.active.clear();
            }
            Stage::Aborting => {}
        }
    }

    pub(super) fn stop(&mut self, ending: Ending) {
        if self.stage == Stage::Working {
            let grace = self.options.grace.filter(|_| ending != Ending::Halted);
            self.stage = Stage::Stopping(grace.map(|grace| Instant::now() + grace.duration()));
            self.tally.ending = ending;
            self.systemd.send(NotifyState::Stopping);
            self.active.iter().for_each(|batch| batch.shared.stop());
            (self.report)(Report::Stopping { busy: self.active.len(), ending });
        }
    }

    pub(super) fn halt(&mut self, halt: Halt) {
        if self.stage == Stage::Working {
            self.stop(Ending::Halted);
            if halt == Halt::Now {
                self.abort();
            }
        }
    }

    pub(super) fn abort(&mut self) {
        self.stage = Stage::Aborting;
        self.active.iter().for_each(|batch| batch.shared.abort());
        (self.report)(Report::Aborting);
    }

    pub fn leave(mut self) -> Result<Tally> {
        self.poller.close();
        self.report_poller_warnings();
        self.pool.close();
        if let Some(fault) = self.fault {
            return Err(fault);
        }
        self.store.set_lock_timeout(Duration::from_secs(2));
        // Should this fail, the next worker clears the entry away as it would after a crash.
        if self.store.write(Scope::queues([]), |tx| recovery::deregister(tx, &self.me)).is_ok() {
            self.store.liveness().forget(self.me.id);
        }
        self.tally.remains = self.store.read(|tx| Remains::read(tx, &self.me))?;
        Ok(self.tally)
    }
}
