//! Whatever is done to the schema, the application's writes go through, and subscribers catch up.

use super::{ADD_ORDER, SHOP, Server};
use crate::{cluster::Session, support::until};

#[test]
fn no_migration_fails_a_write_and_each_is_noticed() {
    let Some(app) = Server::with_orders() else { return };
    // One session throughout, since it keeps the plans of the triggers' functions.
    let mut session = Session::open(&app.db.url("app"));
    for (number, migration) in [
        "ALTER TABLE orders ADD currency text DEFAULT 'EUR'",
        "ALTER TABLE lines RENAME order_id TO sale_id",
        "ALTER TABLE lines ALTER sale_id TYPE bigint",
        "ALTER TABLE orders ALTER id TYPE bigint",
        "ALTER TABLE lines DISABLE TRIGGER USER",
        "DROP TABLE qlane_capture.events",
        "DROP SCHEMA qlane_capture CASCADE",
    ]
    .into_iter()
    .enumerate()
    {
        let write = |qty: usize| format!("UPDATE orders SET status = 'new'; UPDATE lines SET qty = {qty}");
        assert!(session.run(&write(100 + number)));
        app.change("");
        assert!(session.run(migration), "{migration}");
        assert!(session.run(&write(200 + number)), "after {migration}");
        assert!(!app.s.command("check").output().unwrap().status.success(), "after {migration}");
        app.s.ok("source resync app");
        app.s.drain(0);
        let heard = app.received("all");
        assert!(heard.iter().all(|message| message["op"] == "update"), "after {migration}");
        let current = heard.iter().filter(|message| message["data"]["lines"][0]["qty"] == 200 + number);
        assert!(current.count() >= 2, "after {migration}");
        app.s.ok("source verify app");
        app.s.ok("check");
    }
}

#[test]
fn triggers_that_were_off_for_a_while_are_made_up_for() {
    let Some(app) = Server::with_orders() else { return };
    let load = "ALTER TABLE orders DISABLE TRIGGER USER; INSERT INTO orders VALUES (3); ALTER TABLE orders ENABLE TRIGGER USER";
    assert_eq!(app.effect(load), ["create 3"]);
}

#[test]
fn a_worker_resyncs_by_itself() {
    let Some(app) = Server::with_orders() else { return };
    let _worker = app.s.spawn("run-workers");
    app.run("ALTER TABLE orders RENAME id TO number; INSERT INTO orders VALUES (3, 'renamed')");
    app.until_heard("renamed");
    until("all is well", || app.s.command("check").output().unwrap().status.success());
}

#[test]
fn installing_triggers_waits_for_a_long_transaction_without_blocking_others() {
    let Some(app) = Server::start(SHOP) else { return };
    let mut long = Session::open(&app.db.url("app"));
    assert!(long.run("BEGIN; UPDATE orders SET status = 'long' WHERE id = 1"));
    let mut adding = app.s.spawn(ADD_ORDER);
    until("qlane waits for the table", || app.number("SELECT count(*) FROM pg_locks WHERE NOT granted") > 0);
    app.run("UPDATE orders SET status = 'short' WHERE id = 2");
    assert!(long.run("COMMIT"));
    adding.exits(0);
}

#[test]
fn a_migration_s_lock_only_delays_changes() {
    let Some(app) = Server::with_orders() else { return };
    let worker = app.s.spawn("run-workers");
    let mut migration = Session::open(&app.db.url("app"));
    assert!(migration.run("BEGIN; LOCK lines"));
    app.run("UPDATE orders SET status = 'delayed'");
    until("the worker meets the lock", || worker.stderr().contains("locked"));
    assert!(migration.run("COMMIT"));
    app.until_heard("delayed");
    assert!(app.received("all").iter().all(|message| message["op"] == "update"));
}
