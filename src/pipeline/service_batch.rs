//! The loop over a batch that the handlers of event services and publishers share.

use std::collections::VecDeque;

use crate::{
    handler::SharedBatch,
    model::{Attempt, Delivery, Effects, Outcome, Result, Verdict},
    store::Tx,
    sys::clock,
};

/// What became of one message.
pub enum Handled {
    Done(Effects),
    /// The message failed, or was rejected.
    NotDone(Verdict),
}

/// A batch of a service's messages, no two of which are about the same instance.
pub struct ServiceBatch<'a> {
    shared: &'a SharedBatch,
    /// The generation of the definitions that the messages are handled under.
    pub generation: i64,
    pub waiting: VecDeque<Delivery>,
}

impl<'a> ServiceBatch<'a> {
    pub fn new(shared: &'a SharedBatch) -> Self {
        Self { shared, generation: 0, waiting: shared.take_all() }
    }

    /// Gives each message to `handle`, until the batch is recalled. An error from `handle` is the
    /// store's, and costs no message an attempt.
    pub fn each(&mut self, tx: &Tx, mut handle: impl FnMut(&Tx, &Delivery) -> Result<Handled>) -> Result<()> {
        while !self.shared.is_recalled()
            && let Some(delivery) = self.waiting.front()
        {
            self.shared.note_start(delivery.message.id());
            let started_at = clock::now();
            let mut outcome = match handle(tx, delivery)? {
                Handled::Done(effects) => Outcome { effects, ..Verdict::Done.into() },
                Handled::NotDone(verdict) => verdict.into(),
            };
            outcome.effects.generation = Some(self.generation);
            if let Some(Delivery { message, .. }) = self.waiting.pop_front() {
                self.shared.finish([Attempt { message, started_at, finished_at: clock::now(), outcome }]);
            }
        }
        Ok(())
    }

    /// Returns the messages that were not handled to their queue.
    pub fn release_rest(self) {
        self.shared.finish(self.waiting.into_iter().map(|delivery| Attempt::unstarted(delivery.message)));
    }
}
