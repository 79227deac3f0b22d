//! Tests of the engine against the store's seam, with a clock that they move themselves.

mod comparison;
mod lane_batches;
mod listing;
mod model;
mod outages;
mod promises;
mod requests;
mod schedules;
mod steps;

use std::sync::Arc;

use crate::{
    engine::queues,
    model::{Attempt, Message, Queue, Settings, Timestamp, Verdict},
    store::{Scope, tests::TestStore},
};

/// Adds the queue `q`.
fn add_queue(test: &TestStore, settings: &Settings) -> Arc<Queue> {
    test.store.write(Scope::All, |tx| queues::create(tx, "q", settings.clone(), None)).unwrap()
}

fn attempt(message: &Message, verdict: &Verdict, now: Timestamp) -> Attempt {
    Attempt { message: message.clone(), started_at: now, finished_at: now, outcome: verdict.clone().into() }
}
