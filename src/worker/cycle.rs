//! One turn of the loop: a transaction that records results and claims new work, and then what
//! follows from it once it is on disk.

use super::{Loop, Report, Stage, Until, active::Active, choose::Choices};
use crate::{
    engine::{
        inbox, recovery,
        settle::{self, Disposition},
    },
    model::{Claim, Holder, Message, MessageId, NOTICES_QUEUE, Result, SERVICE_PREFIX, Span, Timestamp},
    store::Tx,
    sys::clock,
};

/// Nothing in the loop's memory may depend on this until the commit has succeeded.
struct Turn {
    data_version: i64,
    /// For each active batch, in order.
    reviews: Vec<Review>,
    reclaimed: Vec<(Message, Disposition)>,
    choices: Option<Choices>,
    /// There is more to do without waiting.
    again: bool,
    alarm: Timestamp,
}

struct Review {
    dispositions: Vec<Disposition>,
    claim: Claim,
    /// Set when there are new requests to cancel.
    cancelled: Option<Vec<MessageId>>,
    /// Its queue was stopped, so nothing more of it may start.
    closed: bool,
}

impl Loop<'_> {
    pub(super) fn cycle(&mut self, only_if_changed: bool) -> Result<()> {
        let store = self.store;
        // Asked first, so that the cycle sees whatever the poller stored before it ran dry.
        let is_dry = self.awaits_poller && self.poller.is_dry();
        store.let_others_write();
        let turn = store.write(|tx| {
            let data_version = tx.data_version()?;
            let is_own_echo = only_if_changed && data_version == self.data_version;
            (!is_own_echo).then(|| self.plan(tx, data_version)).transpose()
        })?;
        if let Some(turn) = turn {
            self.apply(turn, is_dry);
        }
        Ok(())
    }

    fn plan(&mut self, tx: &Tx, data_version: i64) -> Result<Turn> {
        let claims = tx.claims()?;
        let reviews = self.active.iter().map(|batch| review(tx, batch, &claims)).collect::<Result<_>>()?;
        let mut turn =
            Turn { data_version, reviews, reclaimed: Vec::new(), choices: None, again: false, alarm: Timestamp::MAX };
        // Before anything is chosen, or a drain would at once try the message that has just paused its queue.
        for (batch, review) in self.active.iter().zip(&turn.reviews) {
            let paused = batch
                .results
                .iter()
                .zip(&review.dispositions)
                .filter(|(_, disposition)| matches!(disposition, Disposition::Paused { .. }));
            paused.for_each(|(attempt, _)| self.chooser.paused_on(attempt.message.id()));
        }
        for claim in &claims {
            match claim.holder {
                // A commit that reported an error may have gone through, with claims that never reached a thread.
                Holder::Worker(id)
                    if id == self.me.id && self.active.iter().all(|batch| batch.claim.id != claim.id) =>
                {
                    recovery::release(tx, claim)?;
                }
                Holder::Lease(expires) if expires > tx.now => turn.alarm = turn.alarm.min(expires),
                Holder::Lease(_) => turn.reclaimed.extend(recovery::expire_leases(tx)?),
                Holder::Worker(_) => {}
            }
        }
        self.pool.refresh(tx)?;
        if self.stage != Stage::Working {
            return Ok(turn);
        }
        self.poller.refresh(tx)?;
        turn.again = tx.has_inbox_rows()? && inbox::import(tx)? > 0;
        turn.alarm = turn.alarm.min(self.upkeep.run(tx, &self.me)?);
        let choices = self.chooser.choose(tx, &self.active)?;
        turn.alarm = turn.alarm.min(choices.alarm);
        turn.choices = Some(choices);
        Ok(turn)
    }

    fn apply(&mut self, turn: Turn, is_dry: bool) {
        self.data_version = turn.data_version;
        self.alarm = if turn.again { Timestamp(0) } else { turn.alarm };
        let mut settled = Vec::new();
        for (batch, review) in self.active.iter_mut().zip(turn.reviews) {
            batch.claim = review.claim;
            if let Some(ids) = review.cancelled {
                batch.shared.cancel(ids);
            } else if review.closed && !batch.shared.is_recalled() {
                batch.shared.recall();
            }
            settled.push((batch.queue.clone(), batch.recorded(), review.dispositions));
        }
        self.active.retain(|batch| !batch.is_over());
        // Threads get their next work before anything is logged, so that they are not kept waiting.
        let outstanding = turn.choices.as_ref().map(|choices| choices.outstanding);
        let begun = turn.choices.map(|choices| self.dispatch(choices)).unwrap_or_default();
        for (queue, attempts, dispositions) in settled {
            for (attempt, disposition) in attempts.iter().zip(&dispositions) {
                self.tell(
                    &queue.name,
                    &attempt.message,
                    disposition,
                    Some(attempt.finished_at.since(attempt.started_at)),
                );
            }
        }
        self.tell_of_recovered(&turn.reclaimed);
        for (queue, message) in &begun {
            (self.report)(Report::Began { queue, message });
        }
        if let Some(left) = outstanding.filter(|_| self.options.until != Until::Stopped) {
            (self.report)(Report::Progress { tally: &self.tally, left });
            let is_idle = left == 0 && !turn.again && self.active.is_empty();
            if !std::mem::replace(&mut self.awaits_poller, is_idle) && is_idle {
                self.poller.ask();
            }
            self.drained = self.upkeep.is_finished(is_idle && is_dry);
            if is_idle {
                self.alarm = if self.poller.is_dry() { Timestamp(0) } else { clock::now() + Span(3) };
            }
        }
    }

    /// Returns the messages that have a batch to themselves, since those have now started.
    fn dispatch(&mut self, choices: Choices) -> Vec<(String, Message)> {
        let mut begun = Vec::new();
        for (queue, batch, isolation) in choices.batches {
            if let ([only], false) = (batch.deliveries.as_slice(), queue.name.starts_with(SERVICE_PREFIX)) {
                begun.push((queue.name.clone(), only.message.clone()));
            }
            let size = batch.deliveries.len();
            match self.pool.start(&queue, batch.deliveries) {
                Ok(thread) => {
                    self.chooser.started(&queue);
                    self.active.push(Active::new(batch.claim, queue, size, isolation, thread));
                }
                // A later cycle finds the claim without a thread, and gives it back.
                Err(error) => {
                    (self.report)(Report::Warning { queue: None, text: &format!("cannot start a thread: {error}") });
                    std::thread::sleep(std::time::Duration::from_millis(100));
                    self.alarm = Timestamp(0);
                }
            }
        }
        begun
    }

    pub(super) fn tell_of_recovered(&mut self, recovered: &[(Message, Disposition)]) {
        for (message, disposition) in recovered {
            let queue = self.store.read(|tx| tx.queue(message.slot.queue));
            // Another worker's failure counts against a drain only in the queues that it serves.
            if let Some(queue) = queue.ok().filter(|queue| self.me.selects(queue)) {
                self.tell(&queue.name, message, disposition, None);
            }
        }
    }

    fn tell(&mut self, queue: &str, message: &Message, disposition: &Disposition, took: Option<Span>) {
        // A service's successes are steps on the way, and would count each change three times.
        if *disposition == Disposition::Done && queue.starts_with(SERVICE_PREFIX) {
            return;
        }
        if *disposition != Disposition::Done || queue != NOTICES_QUEUE {
            self.tally.count(disposition);
        }
        (self.report)(Report::Settled { queue, message, disposition, took });
    }
}

fn review(tx: &Tx, batch: &Active, claims: &[Claim]) -> Result<Review> {
    let claim = claims.iter().find(|claim| claim.id == batch.claim.id).copied().unwrap_or(batch.claim);
    let mut review = Review { dispositions: Vec::new(), claim, cancelled: None, closed: true };
    // Its lanes and retries follow the settings of now, which may not be those it was claimed under.
    if let Some(queue) = tx.find_queue_by_id(claim.queue)? {
        review.dispositions = settle::settle(tx, &queue, &batch.results)?;
        review.closed = !queue.is_open(tx.is_shut_down());
    }
    if batch.is_over() {
        tx.remove_claim(claim.id)?;
    } else if claim.cancels != batch.claim.cancels {
        review.cancelled =
            Some(tx.claimed_slots(&claim)?.iter().filter(|slot| slot.cancel).map(|slot| slot.id).collect());
    }
    Ok(review)
}
