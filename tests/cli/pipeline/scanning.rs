//! A SQLite source with its defaults: it is only read, and all that works with triggers works with it.

use std::fs;

use super::App;
use crate::support::until;

#[test]
fn a_scan_finds_every_change_and_writes_nothing() {
    let app = App::scanned_shop();
    app.run("UPDATE lines SET qty = 9 WHERE id = 3; INSERT INTO orders (id) VALUES (3)");
    let before = fs::read(app.s.path("app.db")).unwrap();
    assert_eq!(app.effect(""), ["create 2", "create 3"]);
    assert_eq!(fs::read(app.s.path("app.db")).unwrap(), before);
    assert_eq!(app.number("SELECT count(*) FROM sqlite_schema WHERE name LIKE '%qlane%'"), 0);
    app.run("PRAGMA journal_mode = WAL");
    let mut worker = app.s.spawn("run-workers");
    for (count, sql) in [(1, "DELETE FROM orders WHERE id = 3"), (2, "UPDATE lines SET qty = 1 WHERE id = 3")] {
        app.run(sql);
        until("the change arrives", || app.s.lines("all").len() == count);
    }
    worker.stop();
    assert_eq!(app.changes("all"), ["delete 3", "update 2"]);
}

#[test]
fn adding_an_object_says_what_it_publishes_and_what_a_scan_costs() {
    let app = App::with(super::SHOP, "");
    let added = app.s.ok("object add order --source app --table orders --child lines --exclude note");
    added.stderr_has("id, status, lines/id, lines/order_id").stderr_has("takes about").stderr_has("serve better");
}

#[test]
fn a_source_that_is_missing_is_at_fault_until_it_is_back() {
    let app = App::scanned_shop();
    fs::rename(app.s.path("app.db"), app.s.path("away.db")).unwrap();
    app.s.drain(5).stderr_has("is missing");
    app.s.exits(2, "check");
    fs::rename(app.s.path("away.db"), app.s.path("app.db")).unwrap();
    app.s.drain(0);
    app.s.ok("check");
}

#[test]
fn changes_that_no_worker_has_seen_are_pending_and_not_missed() {
    let app = App::scanned_shop();
    app.run("UPDATE orders SET note = 'x'; INSERT INTO orders (id) VALUES (3)");
    app.s.ok("metrics").stdout_has("qlane_source_pending_events{source=\"app\"} 3");
    app.s.exits(1, "check --pending 2").stdout_has("3 pending, more than 2");
    app.s.ok("source verify app");
    app.s.drain(0);
    app.s.ok("check --pending 0");
}

#[test]
fn a_stopped_service_s_changes_wait_in_the_source_and_raise_its_alert() {
    let app = App::scanned_shop();
    app.s.ok("service stop default-event");
    app.s.ok("alert add behind --service default-event --pending 1 --notify-exec 'cat > alerted'");
    let _worker = app.s.spawn("run-workers");
    app.run("UPDATE orders SET note = 'waited'");
    until("the alert fires", || app.s.lines("alerted").concat().contains("behind"));
    assert_eq!(app.s.ok("message count -q service.default-event").stdout, "0\n");
    app.s.ok("service start default-event");
    until("both arrive", || app.s.lines("all").len() == 2);
}

#[test]
fn one_stopped_service_holds_up_no_other_and_gets_no_pile_of_requests() {
    let app = App::scanned_shop();
    app.s.ok("object add line --source app --table lines");
    app.subscribe("lines", "line", "");
    app.s.ok("service add stock --kind event --source app --auto-register no");
    app.s.ok("service register stock app lines");
    app.s.ok("service stop stock");
    for qty in 10..15 {
        assert_eq!(app.effect(&format!("UPDATE lines SET qty = {qty} WHERE id = 3")).len(), 1);
    }
    assert_eq!(app.s.ok("message count -q service.stock").stdout, "2\n");
    app.s.ok("service start stock");
    app.s.drain(0);
    assert_eq!(app.changes("lines"), ["create 3"]);
}

#[test]
fn a_deactivated_table_s_changes_wait_until_it_is_active_again() {
    let app = App::scanned_shop();
    app.run("UPDATE orders SET note = 'before' WHERE id = 1");
    app.s.ok("source deactivate app lines");
    assert_eq!(app.effect("UPDATE lines SET qty = 9"), ["create 1"]);
    app.s.exits(5, "source verify app").stdout_has("changed");
    assert_eq!(app.effect("UPDATE orders SET note = 'during' WHERE id = 1"), ["update 1"]);
    app.s.ok("source activate app lines");
    assert_eq!(app.effect(""), ["create 2"]);
}

#[test]
fn a_view_that_reads_the_clock_is_scanned_although_nothing_is_written() {
    let app = App::with("CREATE TABLE t (id, due); CREATE VIEW late AS SELECT id FROM t WHERE due < unixepoch()", "");
    app.s.ok("object add late --source app --table late --key id");
    app.subscribe("all", "late", "");
    let _worker = app.s.spawn("run-workers");
    app.run("INSERT INTO t VALUES (7, unixepoch() + 3)");
    app.until_heard(r#""id":7"#);
}

#[test]
fn a_changed_key_is_followed_and_a_restored_store_catches_up() {
    let app = App::scanned_shop();
    app.s.ok("db backup backup.db");
    assert_eq!(app.effect("ALTER TABLE lines RENAME order_id TO sale_id"), ["create 1", "create 2"]);
    app.s.ok("db restore backup.db --yes");
    assert_eq!(app.effect("DELETE FROM orders WHERE id = 2"), ["create 1", "delete 2"]);
    app.s.ok("check");
}

#[test]
fn a_row_that_cannot_be_read_fails_alone() {
    let app =
        App::with("CREATE TABLE t (id INTEGER PRIMARY KEY, doc); CREATE VIEW v AS SELECT id, doc ->> 'a' a FROM t", "");
    app.s.ok("object add v --source app --table v --key id");
    app.subscribe("all", "v", "");
    app.run(r#"INSERT INTO t VALUES (1, '{"a":1}'), (2, '{oops'), (3, '{"a":3}')"#);
    app.s.drain(5).stderr_has("malformed JSON");
    assert_eq!(app.changes("all"), ["create 1", "create 3"]);
    assert_eq!(app.effect("UPDATE t SET doc = '{}' WHERE id = 2"), ["create 2"]);
}
