//! Holds the SQL files to the schema, and liveness to the lock files.

use std::{fs, path::Path};

use rusqlite::Connection;

use super::sql;
use crate::{
    model::{Worker, WorkerId},
    store::{Address, tests::TestStore},
};

fn connect(test: &TestStore) -> Connection {
    let Address::File(path) = test.store.address() else { panic!("these tests need a file") };
    Connection::open(path).unwrap()
}

fn prepare_all(connection: &Connection, path: &Path) -> usize {
    if path.is_dir() {
        return fs::read_dir(path).unwrap().map(|entry| prepare_all(connection, &entry.unwrap().path())).sum();
    }
    let rendered = sql::render(&fs::read_to_string(path).unwrap());
    for statement in sql::statements(&rendered) {
        if let Err(error) = connection.prepare(statement) {
            panic!("{}: {error}", path.display());
        }
    }
    1
}

#[test]
fn every_query_fits_the_schema() {
    let test = TestStore::new(crate::sys::clock::now());
    let queries = Path::new(env!("CARGO_MANIFEST_DIR")).join("sql/sqlite");
    assert!(prepare_all(&connect(&test), &queries) > 0);
}

#[test]
fn a_worker_is_alive_for_as_long_as_it_keeps_its_presence() {
    let test = TestStore::new(crate::sys::clock::now());
    let worker = Worker { id: WorkerId(7), ..Worker::default() };
    let observer = test.another();
    let presence = test.store.liveness().announce(worker.id).unwrap();
    assert!(observer.liveness().is_alive(&worker));
    drop(presence);
    assert!(!observer.liveness().is_alive(&worker));
}
