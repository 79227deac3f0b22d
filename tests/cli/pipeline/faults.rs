//! Sources that are locked, missing, restored or migrated.

use std::fs;

use super::{App, SHOP};
use crate::support::{RECORD, quote, until};

fn watched() -> App {
    let app = App::shop();
    app.s.ok(&format!("service watch default-event --on error,recovered --every 0 --notify-exec {}", quote(RECORD)));
    app
}

#[test]
fn a_locked_source_is_reported_while_the_others_go_on() {
    let app = watched();
    let other = app.s.sqlite("other.db");
    other.execute_batch(SHOP).unwrap();
    app.s.ok("source add other other.db");
    app.s.ok("object add remote --source other --table orders");
    app.subscribe("far", "remote", "");
    app.run("UPDATE orders SET note = 'x'; BEGIN EXCLUSIVE");
    other.execute_batch("UPDATE orders SET note = 'y'").unwrap();
    app.s.drain(5).stderr_has("is locked by another program");
    assert_eq!((app.changes("far").len(), app.s.lines("out").len()), (2, 1));
    app.change("COMMIT");
    assert_eq!(app.changes("all").len(), 2);
    assert!(app.s.lines("out")[1].contains("recovered"));
    app.s.ok("check");
}

#[test]
fn a_running_worker_outlasts_a_missing_source() {
    let app = watched();
    app.run("UPDATE orders SET note = 'x'");
    fs::rename(app.s.path("app.db"), app.s.path("away.db")).unwrap();
    let mut worker = app.s.spawn("run-workers");
    until("the notice arrives", || app.s.lines("out").concat().contains("is missing"));
    app.s.exits(2, "check").stdout_has("source 'app' is missing");
    assert!(!app.s.path("app.db").exists());
    fs::rename(app.s.path("away.db"), app.s.path("app.db")).unwrap();
    until("the changes arrive", || app.s.lines("all").len() == 2);
    worker.stop();
}

#[test]
fn a_restored_source_is_at_fault_until_a_resync_publishes_the_difference() {
    // With more events than were undone, the highest number no longer gives the restore away.
    for later_events in [0, 9] {
        let app = watched();
        app.change("UPDATE orders SET note = 'kept'");
        fs::copy(app.s.path("app.db"), app.s.path("backup.db")).unwrap();
        app.change("UPDATE orders SET note = 'undone' WHERE id = 1; INSERT INTO orders (id) VALUES (3)");
        app.received("all");
        fs::rename(app.s.path("backup.db"), app.s.path("app.db")).unwrap();
        app.s
            .sqlite("app.db")
            .execute_batch(&"UPDATE orders SET note = note WHERE id = 2;".repeat(later_events))
            .unwrap();
        app.s.drain(5).stderr_has("restored");
        app.s.exits(2, "check").stdout_has("qlane source resync app");
        app.s.ok("source resync app");
        app.s.drain(0);
        assert_eq!(app.changes("all"), ["delete 3", "update 1"]);
        app.s.ok("check");
    }
}

#[test]
fn a_rebuilt_table_is_at_fault_until_a_resync_publishes_what_was_missed() {
    let app = watched();
    app.run(
        "CREATE TABLE rebuilt (id INTEGER PRIMARY KEY, order_id INTEGER REFERENCES orders, price REAL, qty INTEGER);
        INSERT INTO rebuilt SELECT * FROM lines; DROP TABLE lines; ALTER TABLE rebuilt RENAME TO lines;
        UPDATE lines SET qty = 7 WHERE id = 3",
    );
    app.s.exits(2, "check").stdout_has("the triggers on lines");
    app.s.ok("object add bare --source app --table orders");
    app.s.drain(5);
    assert_eq!(app.s.lines("out").len(), 1);
    app.s.ok("source resync app");
    app.s.drain(0);
    assert_eq!(app.changes("all"), ["create 2"]);
    app.change("DELETE FROM lines WHERE id = 3");
    assert_eq!(app.changes("all"), ["update 2"]);
}
