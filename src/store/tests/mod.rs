//! Tests that are written against the seam, and the stores that they and the engine's tests run on.

/// Makes a test on a file, and one on PostgreSQL, of each function that takes a [`TestStore`] whose clock shows `$now`.
macro_rules! on_each_store {
    ($now:expr; $($name:ident),* $(,)?) => {
        mod on_file {
            use super::*;
            $(#[test]
            fn $name() {
                super::$name(TestStore::new($now).into());
            })*
        }

        mod on_postgres {
            use super::*;
            $(#[test]
            fn $name() {
                let Some(test) = TestStore::on_postgres($now) else { return };
                super::$name(test.into());
            })*
        }
    };
}

#[allow(dead_code, reason = "the command tests use the rest")]
#[path = "../../../tests/cli/cluster.rs"]
mod cluster;
#[allow(dead_code, reason = "the command tests use the rest")]
#[path = "../../../tests/cli/database.rs"]
mod database;
mod strict;
mod suite;
mod views;

use std::sync::{Arc, atomic::Ordering};

use self::{
    database::Database,
    strict::{Controls, Strict},
};
use super::{Address, Creation, Location, Store};
use crate::model::Timestamp;

/// A new, empty store, with a clock that the test moves.
pub struct TestStore {
    pub store: Store,
    controls: Arc<Controls>,
    database: Database,
    _directory: Option<tempfile::TempDir>,
}

impl TestStore {
    /// In a file.
    pub fn new(now: Timestamp) -> Self {
        let directory = tempfile::tempdir().unwrap();
        Self::create(Database::File(directory.path().join("q.db")), Some(directory), now)
    }

    /// `None` if there is no server.
    pub fn on_postgres(now: Timestamp) -> Option<Self> {
        Some(Self::create(Database::new_schema()?, None, now))
    }

    fn create(database: Database, directory: Option<tempfile::TempDir>, now: Timestamp) -> Self {
        let controls = Arc::default();
        let test_store = Self { store: Self::open(&database, &controls), controls, database, _directory: directory };
        test_store.set_time(now);
        test_store
    }

    fn open(database: &Database, controls: &Arc<Controls>) -> Store {
        let location = Location::of(Address::parse(database.address().into()).unwrap());
        let store = Store::open(&location, Creation::PRIVATE).unwrap();
        Store { backend: Box::new(Strict { inner: store.backend, controls: Arc::clone(controls) }), ..store }
    }

    /// The store as a second process would see it, with nothing cached.
    pub fn another(&self) -> Store {
        Self::open(&self.database, &self.controls)
    }

    /// Runs SQL as another program would. Returns a line for each row, with `|` between columns.
    #[track_caller]
    pub fn sql(&self, sql: &str) -> String {
        self.database.sql(sql)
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
