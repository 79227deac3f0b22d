//! Tests of the engine on a real file, with a clock that they move themselves.

mod lane_batches;
mod model;
mod promises;
mod schedules;

use std::{
    sync::{
        Arc,
        atomic::{AtomicI64, Ordering},
    },
    time::Duration,
};

use crate::{
    model::Timestamp,
    store::{Creation, Location, Store},
};

struct Bench {
    store: Store,
    clock: Arc<AtomicI64>,
    dir: tempfile::TempDir,
}

impl Bench {
    fn new(now: Timestamp) -> Self {
        let (dir, clock) = (tempfile::tempdir().unwrap(), Arc::new(AtomicI64::new(now.0)));
        Self { store: open(&dir, &clock), clock, dir }
    }

    /// The file as a second process would see it, with nothing cached.
    fn another(&self) -> Store {
        open(&self.dir, &self.clock)
    }

    fn set_time(&self, now: Timestamp) {
        self.clock.store(now.0, Ordering::Relaxed);
    }
}

fn open(dir: &tempfile::TempDir, clock: &Arc<AtomicI64>) -> Store {
    let location = Location { path: dir.path().join("q.db"), is_default: false, lock_timeout: Duration::from_secs(60) };
    let (mut store, clock) = (Store::open(&location, Creation::PRIVATE).unwrap(), Arc::clone(clock));
    store.set_clock(move || Timestamp(clock.load(Ordering::Relaxed)));
    store
}
