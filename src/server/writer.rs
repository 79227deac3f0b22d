//! The thread that stores verified requests. Those that arrive during one commit share the next.

use std::{thread::JoinHandle, time::Duration};

use tokio::sync::{mpsc, oneshot};

use super::{answer::Refusal, guests::Charge, reader};
use crate::{
    engine::inbox,
    intake::{Accepted, Intake},
    model::{Error, ErrorKind, Options, Queue, QueueId, Result},
    store::{Address, Scope, Store, Tx},
};

/// GitHub waits ten seconds for its answer, and never tries again.
const LOCK_TIMEOUT: Duration = Duration::from_secs(8);
const MAX_WAITING: usize = 2000;
/// A commit takes no more requests once their bodies come to this, since it copies them.
const MAX_COMMIT_BYTES: usize = 4 << 20;

pub struct Delivery {
    pub queue: std::sync::Arc<Queue>,
    pub options: Options,
    pub body: Vec<u8>,
    pub _charge: Charge,
}

type Outcome = Result<Accepted, Refusal>;

pub struct Writer(mpsc::Sender<(Delivery, oneshot::Sender<Outcome>)>);

/// The thread, which ends once its [`Writer`] has gone, or when the store can never be written again.
pub struct Writing(JoinHandle<Result<()>>);

impl Writer {
    pub fn start(address: &Address, after_storing: fn(&Store, &[QueueId])) -> Result<(Self, Writing)> {
        let (sender, mut waiting) = mpsc::channel::<(Delivery, oneshot::Sender<Outcome>)>(MAX_WAITING);
        let write = move |store: Store| {
            store.set_lock_timeout(LOCK_TIMEOUT);
            while let Some(first) = waiting.blocking_recv() {
                let mut bytes = first.0.body.len();
                let mut batch = vec![first];
                while bytes < MAX_COMMIT_BYTES
                    && let Ok(next) = waiting.try_recv()
                {
                    bytes += next.0.body.len();
                    batch.push(next);
                }
                let (deliveries, replies): (Vec<_>, Vec<_>) = batch.into_iter().unzip();
                // What is written to a file that has been deleted would be lost.
                store.tend_connection()?;
                let outcomes = match store_all(&store, &deliveries) {
                    Ok(outcomes) => outcomes,
                    Err(error) if error.is_permanent() => return Err(error),
                    Err(error) => vec![Err(error.into()); deliveries.len()],
                };
                replies.into_iter().zip(outcomes).for_each(|(reply, outcome)| drop(reply.send(outcome)));
                let mut queues: Vec<_> =
                    deliveries.iter().filter(|one| one.queue.settings.auto_starts()).map(|one| one.queue.id).collect();
                queues.dedup();
                after_storing(&store, &queues);
                store.yield_to_writers();
            }
            Ok(())
        };
        Ok((Self(sender), Writing(reader::spawn_with_store(address, write)?)))
    }

    /// Returns once it is on disk.
    pub async fn store(&self, delivery: Delivery) -> Outcome {
        let unavailable = |cause: &str| Refusal::Unavailable(cause.to_owned());
        let (reply, outcome) = oneshot::channel();
        self.0.try_send((delivery, reply)).map_err(|_| unavailable("too many requests wait for the database"))?;
        outcome.await.map_err(|_| unavailable("the database cannot be written"))?
    }
}

impl Writing {
    pub fn has_failed(&self) -> bool {
        self.0.is_finished()
    }

    pub fn finish(self) -> Result<()> {
        self.0.join().map_err(|_| Error::system("the writer stopped"))?
    }
}

fn store_all(store: &Store, deliveries: &[Delivery]) -> Result<Vec<Outcome>> {
    // A connection that was closed while it was idle fails here, where trying again can store nothing twice.
    match inbox::import_waiting(store) {
        Err(error) if error.kind == ErrorKind::Unreachable => inbox::import_waiting(store)?,
        imported => imported?,
    }
    store.write(Scope::queues(deliveries.iter().map(|one| one.queue.id)), |tx| {
        let mut intake = Intake::new(tx);
        deliveries.iter().map(|delivery| add(tx, &mut intake, delivery)).collect()
    })
}

fn add(tx: &Tx, intake: &mut Intake, Delivery { queue, options, body, .. }: &Delivery) -> Result<Outcome> {
    if tx.find_queue_by_id(queue.id)?.is_none_or(|now| now.settings.accept.is_none()) {
        return Ok(Err(Refusal::NotFound));
    }
    match intake.add(options, body.clone()) {
        // The options have been checked, so it is the queue that refuses, as an inactive one does.
        Err(error) if error.is_refusal() => Ok(Err(error.into())),
        added => added.map(Ok),
    }
}
