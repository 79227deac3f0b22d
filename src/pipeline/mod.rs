//! The change pipeline, as work for the ordinary engine.
//!
//! A scan or triggers show which instances of a `source` may have changed. `capture` turns those into messages for an
//! event service, whose handler reads each instance (`extract`) and passes what changed to a
//! publisher, whose handler (`publish`) fills the subscribers' queues. Every queue has a lane for
//! each instance, and each step is recorded in one transaction with the messages that it makes.

mod backfill;
mod capture;
mod catch_up;
mod compare;
mod damage;
pub mod definitions;
mod expression;
mod extract;
mod fan_out;
mod graph;
pub mod hosts;
mod instances;
mod job;
mod math;
mod open_sources;
mod payloads;
mod poller;
mod publish;
mod reconcile;
mod resync;
mod sandbox;
mod scan;
mod service_batch;
mod source;
mod unreadable;
mod upgrade;
mod values;
mod verify;

pub use backfill::Backfill;
pub use capture::examine_sources;
pub use damage::check_for_damage;
pub use poller::Poller;
pub use publish::preview;
pub use reconcile::define;
pub use resync::{resync, take_over};
pub use scan::OnProgress;
pub use source::retry_while_source_locked;
pub use upgrade::fix_columns;
pub use verify::{StaleInstance, verify};

use self::{open_sources::OpenSources, service_batch::ServiceBatch};
use crate::{
    engine::services,
    handler::{Runner, SharedBatch},
    model::{Queue, Result, ServiceKind, Span},
    store::{Address, Store},
};

/// The handler of a service's queue. It reads the queue file through a connection of its own.
pub fn runner(database: Address, queue: &Queue) -> Box<dyn Runner> {
    let service = queue.service().unwrap_or_default().to_owned();
    let mut store = None;
    let mut sources = OpenSources::default();
    Box::new(move |batch: &SharedBatch| {
        let mut work = ServiceBatch::new(batch);
        if let Err(error) = serve(&mut store, &database, &service, &mut sources, &mut work) {
            batch.warn(error.to_string());
            damage::note(error);
            std::thread::sleep(Span::seconds(1).duration());
        }
        work.release_rest();
    })
}

/// Handles one batch. The store is opened for the first, and kept for the rest.
fn serve(
    store: &mut Option<Store>,
    database: &Address,
    service: &str,
    sources: &mut OpenSources,
    work: &mut ServiceBatch,
) -> Result<()> {
    let store = match store {
        Some(store) => store,
        None => store.insert(Store::connect(database)?),
    };
    store.read(|tx| {
        work.generation = tx.generation();
        match services::get(tx, service)?.kind {
            ServiceKind::Event => extract::serve(tx, sources, work),
            _ => publish::serve(tx, sources, work),
        }
    })
}
