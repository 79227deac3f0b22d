//! How sources are captured: without hurting the application, and without going stale in silence.

use std::fs;

use super::{App, SHOP};
use crate::support::until;

const OWN_THINGS: &str = "SELECT count(*) FROM sqlite_schema WHERE name LIKE '%qlane%' OR name = 'sqlite_sequence'";
const HAS_LOG: &str = "SELECT count(*) FROM sqlite_schema WHERE name = '_qlane_events'";

#[test]
fn changing_the_way_of_capture_loses_nothing() {
    let app = App::shop();
    app.run("UPDATE orders SET note = 'x' WHERE id = 1");
    app.s.ok("source set app --capture scan --auto-resync yes");
    assert_eq!(app.number(OWN_THINGS), 0);
    app.s.drain(0);
    assert_eq!(app.changes("all"), ["create 1"]);
    let exported = app.s.ok("export").stdout;
    assert!(exported.contains("capture = \"scan\"") && exported.contains("auto-resync = \"yes\""), "{exported}");
    app.run("UPDATE orders SET note = 'x' WHERE id = 2");
    app.s.write("all.toml", exported.replace("\"scan\"", "\"triggers\""));
    app.s.ok("apply all.toml");
    app.s.drain(0);
    assert_eq!(app.changes("all"), ["create 2"]);
    app.s.ok("check");
}

#[test]
fn a_detached_source_is_passed_by_until_it_is_attached() {
    let app = App::shop();
    app.change("UPDATE orders SET note = 'x'");
    app.received("all");
    app.s.ok("source detach app");
    assert_eq!(app.number(OWN_THINGS), 0);
    app.change("DELETE FROM orders WHERE id = 2");
    app.s.exits(1, "check").stdout_has("detached");
    app.s.exits(4, "source resync app");
    app.s.ok("source attach app").stderr_has("1 changed instance");
    app.s.drain(0);
    assert_eq!(app.changes("all"), ["delete 2"]);
    app.s.ok("check");
}

#[test]
fn a_dropped_log_is_reported_and_made_again_with_its_events() {
    let app = App::shop();
    app.change("UPDATE orders SET note = 'x'");
    app.received("all");
    app.run("UPDATE orders SET note = 'y' WHERE id = 1; DROP TABLE _qlane_events; DROP TABLE _qlane_base");
    app.s.exits(2, "check").stdout_has("writes to source 'app' are failing");
    app.s.drain(0);
    assert_eq!(app.changes("all"), ["update 1"]);
    let mut worker = app.s.spawn("run-workers");
    app.run("DROP TABLE _qlane_events");
    until("the log is back", || app.number(HAS_LOG) == 1);
    app.run("DELETE FROM orders WHERE id = 2");
    until("the change arrives", || app.s.lines("all").len() == 1);
    worker.stop();
    app.s.drain(0);
    app.s.ok("check");
}

#[test]
fn a_migration_tool_gets_a_warning_with_its_setting() {
    let app = App::new(&format!("{SHOP} CREATE TABLE alembic_version (v); CREATE TABLE __drizzle_migrations (v);"));
    app.s.ok("object add o --source app --table orders").stderr_has("include_name").stderr_has("tablesFilter");
}

#[test]
fn changes_to_the_schema_that_fire_no_trigger_are_warned_of() {
    let rebuild = |app: &App| {
        let sql = "SELECT group_concat(sql, ';') FROM sqlite_schema WHERE tbl_name = 'lines'";
        let again: String = app.db.query_row(sql, [], |row| row.get(0)).unwrap();
        app.run(&format!("DROP TABLE lines; {again}"));
    };
    let add = |app: &App| app.run("ALTER TABLE orders ADD currency DEFAULT 'EUR'");
    let rename = |app: &App| app.run("ALTER TABLE lines RENAME qty TO quantity");
    for migrate in [&add as &dyn Fn(&App), &rename, &rebuild] {
        let app = App::shop();
        app.s.ok("object set order --new-columns publish");
        app.s.ok("source resync app");
        migrate(&app);
        app.s.drain(0);
        app.s.exits(1, "check").stdout_has("may be stale");
        app.s.exits(5, "source verify app").stdout_has("changed");
        app.s.ok("source resync app");
        app.s.ok("source verify app");
        app.change("CREATE TABLE other (x); VACUUM");
        assert_eq!(app.changes("all").len(), 2);
        app.s.ok("check");
    }
}

#[test]
fn a_worker_resyncs_by_itself_when_told_to() {
    let app = App::shop();
    app.s.ok("source set app --auto-resync yes");
    app.s.ok("object set order --new-columns publish");
    app.s.drain(0);
    app.change("ALTER TABLE orders ADD currency DEFAULT 'EUR'; CREATE UNIQUE INDEX prices ON lines (price)");
    assert_eq!(app.changes("all"), ["create 1", "create 2"]);
    app.s.ok("check");
}

#[test]
fn one_object_s_fault_does_not_stop_the_resync_of_another() {
    let app = App::new(&format!("{SHOP} CREATE TABLE gone (id INTEGER PRIMARY KEY);"));
    app.s.ok("object add gone --source app --table gone");
    app.s.ok("object add order --source app --table orders --new-columns publish");
    app.subscribe("all", "order", "");
    app.run("DROP TABLE gone; ALTER TABLE orders ADD currency DEFAULT 'EUR'");
    app.s.exits(2, "source resync app").stderr_has("object gone");
    app.s.drain(5);
    assert_eq!(app.changes("all").len(), 2);
    app.s.ok("source resync app --object order");
}

#[test]
fn waiting_events_are_counted_without_a_worker() {
    let app = App::shop();
    app.run("WITH n(i) AS (SELECT 3 UNION ALL SELECT i + 1 FROM n LIMIT 5000) INSERT INTO orders (id) SELECT i FROM n");
    app.s.ok("metrics").stdout_has("qlane_source_pending_events{source=\"app\"} 5000");
    app.s.exits(1, "check --pending 100").stdout_has("5000 pending, more than 100");
    app.s.ok("source verify app");
}

#[test]
fn a_worker_never_fails_a_transaction_that_reads_and_then_writes() {
    let app = App::shop();
    app.run("PRAGMA journal_mode = WAL");
    let mut worker = app.s.spawn("run-workers");
    for round in 1..=10 {
        for number in 1..=1000 {
            let note = round * 1000 + number;
            app.run(&format!("BEGIN; SELECT * FROM orders; UPDATE orders SET note = {note} WHERE id = 1; COMMIT"));
        }
        until("the last change arrives", || {
            app.s.lines("all").concat().contains(&format!("\"{}\"", round * 1000 + 1000))
        });
    }
    until("every event is taken", || app.s.json("source show app")["pending"] == 0);
    worker.stop();
    app.s.drain(0);
    assert_eq!(app.events(), 0);
}

#[test]
fn a_restore_is_noticed_in_a_log_that_was_never_trimmed() {
    let app = App::shop();
    fs::copy(app.s.path("app.db"), app.s.path("backup.db")).unwrap();
    let mut worker = app.s.spawn("run-workers");
    app.run("UPDATE orders SET note = 'undone' WHERE id = 1");
    until("the change arrives", || app.s.lines("all").len() == 1);
    worker.stop();
    fs::rename(app.s.path("backup.db"), app.s.path("app.db")).unwrap();
    app.s.sqlite("app.db").execute_batch("UPDATE orders SET note = 'later'").unwrap();
    app.s.drain(5).stderr_has("restored");
    assert_eq!(app.changes("all"), ["create 1", "create 2", "update 1"]);
}

#[test]
fn an_apply_that_fails_on_its_second_source_leaves_the_first_as_it_was() {
    let app = App::new(SHOP);
    app.s.ok("object add order --source app --table orders");
    let before = app.number(OWN_THINGS);
    // An index has the name of the log, so the second source refuses its part.
    app.s.sqlite("other.db").execute_batch(&format!("{SHOP} CREATE INDEX _qlane_events ON orders (note)")).unwrap();
    app.s.write(
        "all.toml",
        "[[source]]\nname = 'other'\npath = 'other.db'\ncapture = 'triggers'\n[[object]]\nname = 'far'\nsource = 'other'\ntable = 'orders'",
    );
    app.s.exits(1, "apply all.toml --prune");
    assert_eq!(app.number(OWN_THINGS), before);
    app.s.ok("check");
}

#[test]
fn a_killed_command_changes_nothing_or_is_completed_by_a_worker() {
    let app = App::new(SHOP);
    for delay in 0..40 {
        let has_object = app.number(HAS_LOG) == 1;
        let command = if has_object { "object delete o" } else { "object add o --source app --table orders" };
        let mut child = app.s.command(command).stderr(std::process::Stdio::null()).spawn().unwrap();
        // The delay picks the moment of the kill. Any moment must do.
        std::thread::sleep(std::time::Duration::from_millis(delay * 2));
        child.kill().unwrap();
        child.wait().unwrap();
        app.s.drain(0);
        let objects = app.s.json("source show app")["objects"].as_array().unwrap().len();
        assert_eq!(app.number(OWN_THINGS) > 0, objects == 1, "{command} after {delay}");
        app.s.ok("check");
        app.s.ok("source verify app");
    }
}
