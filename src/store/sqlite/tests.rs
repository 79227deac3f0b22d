//! Holds the SQL files to the schema, and the views to the enums.

use std::{fs, path::Path};

use rusqlite::Connection;

use super::sql;
use crate::{
    model::{Band, Delivery, Header, Message, Priority, Queue, Slot, Span, State},
    store::{Address, Scope, tests::TestStore},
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
fn the_views_name_each_band_and_priority_as_the_enums_do() {
    let now = crate::sys::clock::now();
    let test = TestStore::new(now);
    let connection = connect(&test);
    for (band, priority) in Band::ALL.into_iter().zip(Priority::ALL.iter().copied().cycle()) {
        let name = format!("{band:?}");
        let add = |tx: &crate::store::Tx| {
            let queue = tx.add_queue(Queue { name: name.clone(), ..Queue::default() })?.id;
            let due = Some(now + Span::seconds(3600));
            let slot = Slot { queue, band, priority, due, id: tx.take_id(queue)?, ..Slot::default() };
            tx.insert(Delivery { message: Message { slot, header: Header::default() }, payload: Vec::new() })?;
            Ok(slot)
        };
        let slot = test.store.write(Scope::All, add).unwrap();
        let state = slot.state(now);

        let query = "SELECT state, priority FROM v_messages WHERE id = ?";
        let shown: (String, String) = connection.query_row(query, [slot.id.0], |row| row.try_into()).unwrap();
        assert_eq!(shown, (state.to_string(), priority.to_string()));

        let expected = [
            ("pending", band.is_pending()),
            ("running", state == State::Running),
            ("failed", state == State::Failed),
            ("done", state == State::Done),
            ("cancelled", state == State::Cancelled),
            ("held_lanes", band == Band::Held),
        ];
        for (column, is_counted) in expected {
            let query = format!("SELECT {column} FROM v_queues WHERE name = ?");
            let count: i64 = connection.query_row(&query, [&name], |row| row.get(0)).unwrap();
            assert_eq!(count, i64::from(is_counted), "{column} of {band:?}");
        }
    }
}
