//! The change pipeline, as work for the ordinary engine.
//!
//! Triggers log keys in a source (`capture`). The `poller` turns those events into messages for an
//! event service, whose handler reads each instance (`extract`) and passes what changed to a
//! publisher, whose handler (`publish`) fills the subscribers' queues. Every queue has a lane for
//! each instance, and each step is recorded in one transaction with the messages that it makes.

mod capture;
mod definitions;
mod extract;
mod poller;
mod publish;
mod scan;
mod source;
mod values;

use std::path::PathBuf;

pub use capture::define;
pub use definitions::{objects, profiles, sources};
pub use poller::{Poller, examine_sources};
pub use publish::preview;
pub use scan::{Scan, backfill, resync};

use crate::{
    engine::services,
    handler::{Runner, SharedBatch},
    model::{Attempt, Delivery, Effects, Outcome, Queue, Result, ServiceKind, Span, Verdict},
    store::{Store, Tx},
    sys::clock,
};

/// The handler of a service's queue. It reads the queue file through a connection of its own.
pub fn runner(database: PathBuf, queue: &Queue) -> Box<dyn Runner> {
    let (service, mut store) = (queue.service().unwrap_or_default().to_owned(), None);
    Box::new(move |batch: &SharedBatch| {
        let mut work = Work { batch, generation: 0, left: batch.take_all().into_iter().rev().collect() };
        let served = store.take().map_or_else(|| Store::open_again(&database), Ok).and_then(|opened| {
            store.insert(opened).read(|tx| {
                work.generation = tx.generation()?;
                match services::get(tx, &service)?.kind {
                    ServiceKind::Event => extract::serve(tx, &mut work),
                    _ => publish::serve(tx, &mut work),
                }
            })
        });
        if let Err(error) = served {
            batch.warn(error.to_string());
            std::thread::sleep(Span::seconds(1).duration());
        }
        batch.finish(work.left.into_iter().rev().map(|delivery| Attempt::unstarted(delivery.message)));
    })
}

/// A batch of a service's messages, no two of which are about the same instance.
struct Work<'a> {
    batch: &'a SharedBatch,
    generation: i64,
    /// The last is the next.
    left: Vec<Delivery>,
}

impl Work<'_> {
    /// Gives each message to `handle`, until the batch is called back. An error of `handle` itself
    /// is the queue file's, and costs no message an attempt.
    fn each(&mut self, tx: &Tx, mut handle: impl FnMut(&Tx, &[u8]) -> Result<Result<Effects, Verdict>>) -> Result<()> {
        while let Some(delivery) = self.left.last().filter(|_| !self.batch.is_recalled()) {
            let started_at = clock::now();
            let mut outcome = match handle(tx, &delivery.payload)? {
                Ok(effects) => Outcome { effects, ..Verdict::Done.into() },
                Err(verdict) => verdict.into(),
            };
            outcome.effects.generation = Some(self.generation);
            let finish =
                |done: Delivery| Attempt { message: done.message, started_at, finished_at: clock::now(), outcome };
            self.batch.finish(self.left.pop().map(finish));
        }
        Ok(())
    }
}
