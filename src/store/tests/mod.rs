//! Tests that are written against the seam, and the store that they and the engine's tests run on.
//!
//! [`TestStore::open`] is the only place that knows which backend that is.

mod strict;
mod suite;

use std::sync::{Arc, atomic::Ordering};

use self::strict::{Controls, Strict};
use super::{Address, Creation, Location, Store};
use crate::model::Timestamp;

/// A new, empty store, with a clock that the test moves.
pub struct TestStore {
    pub store: Store,
    controls: Arc<Controls>,
    directory: tempfile::TempDir,
}

impl TestStore {
    pub fn new(now: Timestamp) -> Self {
        let directory = tempfile::tempdir().unwrap();
        let controls = Arc::default();
        let test_store = Self { store: Self::open(&directory, &controls), controls, directory };
        test_store.set_time(now);
        test_store
    }

    fn open(directory: &tempfile::TempDir, controls: &Arc<Controls>) -> Store {
        let address = match std::env::var("QLANE_TEST_POSTGRES") {
            Ok(url) => {
                let schema = directory.path().file_name().unwrap().display();
                Address::parse(format!("{url}?schema={schema}").into()).unwrap()
            }
            Err(_) => Address::File(directory.path().join("q.db")),
        };
        let location = Location::of(address);
        let store = Store::open(&location, Creation::PRIVATE).unwrap();
        Store { backend: Box::new(Strict { inner: store.backend, controls: Arc::clone(controls) }), ..store }
    }

    /// The store as a second process would see it, with nothing cached.
    pub fn another(&self) -> Store {
        Self::open(&self.directory, &self.controls)
    }

    pub fn set_time(&self, now: Timestamp) {
        self.controls.now.store(now.0, Ordering::Relaxed);
    }

    /// How many times `work` asks the backend for something.
    pub fn count_requests(&self, work: impl FnOnce()) -> usize {
        let before = self.controls.requests.load(Ordering::Relaxed);
        work();
        self.controls.requests.load(Ordering::Relaxed) - before
    }
}
