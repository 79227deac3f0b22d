//! How the loop runs a cycle, and acts on what that has committed.

use std::{sync::Arc, time::Instant};

use super::{AT_ONCE, Loop, Stage};
use crate::{
    model::{
        Disposition, Document, Error, ErrorKind, Message, NOTICES_QUEUE, Result, Role, SERVICE_PREFIX, Span, Stalled,
        Timestamp,
    },
    store::{Scope, Tx},
    sys::{Shortage, clock},
    worker::{
        active::{ActiveBatch, BatchTiming},
        choices::Claimed,
        cycle::{self, Committed, Occasion},
        drain::DrainStep,
        report::Report,
        stall::Stall,
        upkeep::{Place, Tended},
    },
};

impl Loop<'_> {
    /// Runs a cycle. If the store refuses it, every result is kept for the next try.
    pub(super) fn try_cycle(&mut self, occasion: Occasion) {
        // Asked before the cycle, so that the cycle sees whatever the poller stored before it became idle.
        let poller_was_idle = self.poller.is_idle();
        // Nothing starts until it is known whether a failure is final.
        let may_halt = self.options.halt().is_some() && self.active.iter().any(ActiveBatch::has_failure);
        if may_halt {
            self.active.iter().for_each(|batch| batch.shared.recall());
        }
        let run = |this: &mut Self| {
            this.follow_lease()?;
            let occasion = if this.takes_work() && !may_halt { occasion } else { Occasion::Recording };
            cycle::run(this.store, &this.me, &this.memory, &this.active, occasion)
        };
        match run(self) {
            Ok(committed) => {
                self.act_on(committed, poller_was_idle);
                if may_halt {
                    self.drain = DrainStep::Working;
                    self.next_cycle = AT_ONCE;
                }
                if self.stall.take().is_some_and(|stall| stall.is_reported) {
                    (self.report)(Report::Resumed);
                    // Should this fail, the note goes when the worker does.
                    let _ = self.store.write(Scope::queues([]), |tx| tx.remove::<Stalled>(&self.me.name()));
                }
            }
            Err(error) => self.stall(error.blame_store()),
        }
    }

    fn takes_work(&self) -> bool {
        self.stage == Stage::Working && self.term.is_some()
    }

    /// Notes a lapse of the lease, and lists the worker again after one.
    fn follow_lease(&mut self) -> Result<()> {
        let term = self.pool.term();
        if term != self.term && self.term.is_some() {
            self.term = None;
            let text =
                "cut off from the database for most of its lease, so its handlers were ended; their messages go back";
            (self.report)(Report::Warning { queue: None, text });
        }
        if term != self.term {
            self.store.write(Scope::queues([]), |tx| tx.save(&self.me))?;
            self.term = term;
        }
        Ok(())
    }

    fn stall(&mut self, error: Error) {
        // Whatever runs now cannot be recorded either, and would run again after a crash.
        if self.active.iter().any(ActiveBatch::has_results) {
            self.active.iter().for_each(|batch| batch.shared.recall());
        }
        if error.kind != ErrorKind::Locked {
            self.active.iter_mut().for_each(ActiveBatch::doubt);
        }
        if let Some(cause) = self.stall.get_or_insert_with(Stall::begin).note_refusal(&error) {
            (self.report)(Report::Stalled { cause: &cause });
            if !error.is_transient() && !error.is_permanent() {
                // For `check`. A store that refuses the cycle may still take this.
                let note = Stalled { worker: self.me.id, cause };
                let _ = self.store.write(Scope::queues([]), |tx| tx.save(&note));
            }
        }
        if error.is_permanent() {
            // The results that are dropped here are recovered later, as after a crash.
            self.fail(error);
            self.active.retain(|batch| !batch.is_over());
        }
    }

    fn act_on(&mut self, committed: Committed, poller_was_idle: bool) {
        if committed.memory.reconnections != self.memory.reconnections {
            self.active.iter_mut().for_each(ActiveBatch::doubt);
        }
        self.memory = committed.memory;
        self.next_cycle = committed.next_cycle;
        self.pool.set_config(committed.config);
        self.pool.retire_outdated(self.store, committed.generation);
        if self.stage == Stage::Working
            && let Err(error) =
                self.poller.refresh(committed.generation, committed.needs_poller && self.me.role == Role::Ordinary)
        {
            (self.report)(Report::Warning { queue: None, text: &format!("cannot take events: {error}") });
        }
        let mut settled = Vec::new();
        for (batch, recorded) in self.active.iter_mut().zip(committed.recorded) {
            batch.claim = recorded.claim;
            if !recorded.to_cancel.is_empty() {
                batch.shared.cancel(recorded.to_cancel);
            } else if recorded.is_queue_closed {
                batch.shared.wind_down();
            }
            settled.push((Arc::clone(&batch.queue), batch.take_recorded(), recorded.dispositions));
        }
        for (claim, deliveries) in committed.ahead {
            if let Some(batch) = self.active.iter_mut().find(|batch| batch.claim.id == claim) {
                batch.ahead = deliveries;
            }
        }
        self.active.retain(|batch| !batch.is_over());

        // Threads get their next work before anything is logged, so that they are not kept waiting.
        let begun = self.dispatch(committed.claimed);
        // Nothing depends on this. It only shortens the time in which a power cut would repeat an attempt's number.
        let _ = self.store.finish_sync();
        if !self.active.is_empty() || !settled.is_empty() {
            self.idle_since = None;
        }
        for (queue, attempts, dispositions) in settled {
            for (attempt, disposition) in attempts.iter().zip(&dispositions) {
                let took = attempt.finished_at.since(attempt.started_at);
                self.report_settled(&queue.name, &attempt.message, disposition, Some(took));
            }
        }
        self.report_recovered(&committed.expired);
        for (queue, text) in &committed.passed_by {
            (self.report)(Report::Warning { queue: Some(queue), text });
        }
        for (queue, message) in &begun {
            (self.report)(Report::Began { queue, message });
        }
        let tended = match committed.due {
            Some(due) => self.memory.upkeep.run(Place::Apart(self.store), &self.me, due),
            None => Ok(committed.tended),
        };
        let is_settled =
            self.act_on_upkeep(tended.unwrap_or_else(|error| Tended { faults: vec![error], ..Tended::default() }));
        if self.options.until.is_drain() && self.takes_work() && !self.memory.has_given_way {
            (self.report)(Report::Progress { tally: &self.tally, left: committed.outstanding });
            self.outstanding = committed.outstanding;
            let is_idle = self.outstanding == 0 && is_settled && self.active.is_empty() && !self.awaits_input;
            self.advance_drain(is_idle, poller_was_idle);
        }
    }

    /// Returns whether upkeep has left nothing for another cycle to find.
    fn act_on_upkeep(&mut self, tended: Tended) -> bool {
        self.next_cycle = self.next_cycle.min(tended.next_run.unwrap_or(Timestamp::MAX));
        self.report_recovered(&Vec::from_iter(tended.expired.into_iter().map(|one| (one, Disposition::Expired))));
        for firing in &tended.skipped {
            (self.report)(Report::Skipped(firing));
        }
        let is_settled = !tended.needs_cycle && tended.faults.is_empty();
        for error in tended.faults.into_iter().map(Error::blame_store).filter(|error| !error.is_transient()) {
            if error.is_permanent() {
                self.fail(error);
            } else if self.upkeep_fault.as_ref() != Some(&error.message()) {
                (self.report)(Report::Warning { queue: None, text: &format!("its upkeep failed: {error}") });
                self.upkeep_fault = Some(error.message());
            }
        }
        is_settled
    }

    fn advance_drain(&mut self, is_idle: bool, poller_was_idle: bool) {
        if !is_idle {
            self.drain = DrainStep::Working;
            return;
        }
        self.drain = self.drain.after_idle_cycle(&mut self.poller, poller_was_idle, &mut self.memory.upkeep);
        self.next_cycle = if self.poller.is_idle() { AT_ONCE } else { clock::now() + Span(3) };
    }

    /// Returns the messages that have a batch to themselves, since those are known to have started.
    fn dispatch(&mut self, claimed: Vec<Claimed>) -> Vec<(String, Message)> {
        let mut begun = Vec::new();
        let mut refused = Vec::new();
        let began = Instant::now();
        for Claimed { queue, batch, isolation } in claimed {
            let only = match batch.deliveries.as_slice() {
                [only] if !queue.name.starts_with(SERVICE_PREFIX) => Some((queue.name.clone(), only.message.clone())),
                _ => None,
            };
            match ActiveBatch::start(&mut self.pool, self.term, &queue, batch, isolation) {
                Ok(active) => {
                    begun.extend(only);
                    self.memory.chooser.started(&queue);
                    if active.wants_ahead().is_some() {
                        self.next_cycle = AT_ONCE;
                    }
                    self.active.push(active);
                }
                Err(error) => refused.push((queue, Shortage::behind_spawn(&error).unwrap_or(Shortage::Processes))),
            }
        }
        for (queue, shortage) in refused {
            self.learn(&queue, &BatchTiming::without_thread(began, shortage));
            // That cycle finds the claim without a thread, and releases it.
            self.next_cycle = AT_ONCE;
        }
        begun
    }

    pub(super) fn report_recovered(&mut self, recovered: &[(Message, Disposition)]) {
        let read = |tx: &Tx| recovered.iter().map(|(message, _)| tx.find_queue_by_id(message.slot.queue)).collect();
        let queues: Vec<_> = if recovered.is_empty() { Vec::new() } else { self.store.read(read).unwrap_or_default() };
        for ((message, disposition), queue) in recovered.iter().zip(queues) {
            // Another worker's failure counts against a drain only in the queues that the drain serves.
            if let Some(queue) = queue
                && self.me.selects(&queue)
            {
                self.report_settled(&queue.name, message, disposition, None);
            }
        }
    }

    fn report_settled(&mut self, queue: &str, message: &Message, disposition: &Disposition, took: Option<Span>) {
        let is_done = *disposition == Disposition::Done;
        // A service's successes are steps on the way, and would count each change three times.
        if is_done && queue.starts_with(SERVICE_PREFIX) {
            return;
        }
        if !is_done || queue != NOTICES_QUEUE {
            self.tally.count(disposition);
        }
        (self.report)(Report::Settled { queue, message, disposition, took });
        if let (Some(halt), Disposition::Failed { .. }) = (self.options.halt(), disposition) {
            self.halt(halt);
        }
    }
}
