//! The application, its backups and its replicas work as they did before qlane came.

use std::process::Command;

use super::{ADD_ORDER, SHOP, Server};
use crate::{
    cluster::{Session, psql, psql_command, server_program},
    support::{expect, until},
};

fn dump(app: &Server, role: &str, options: &[&str]) -> Vec<u8> {
    expect(0, Command::new(server_program("pg_dump")).args(options).arg(app.db.url(role)), b"").bytes
}

#[test]
fn a_publication_of_all_tables_takes_in_none_of_qlane_s() {
    let Some(app) = Server::with_orders() else { return };
    app.administer("CREATE PUBLICATION everything FOR ALL TABLES");
    assert_eq!(app.number("SELECT count(*) FROM pg_publication_tables WHERE schemaname <> 'public'"), 0);
    assert_eq!(app.effect("DELETE FROM orders WHERE id = 2"), ["delete 2"]);
}

#[test]
fn the_log_can_be_read_by_just_those_who_can_read_every_table() {
    let Some(app) = Server::start(SHOP) else { return };
    app.administer("CREATE ROLE backup LOGIN; CREATE ROLE later LOGIN; CREATE ROLE clerk LOGIN");
    app.run("GRANT SELECT ON ALL TABLES IN SCHEMA public TO backup; GRANT SELECT ON products TO clerk");
    app.publish_orders();
    assert!(!dump(&app, "backup", &[]).is_empty());
    let may_read = |role: &str| Session::open(&app.db.url(role)).run("SELECT FROM qlane_capture.events");
    assert!(!may_read("clerk"));
    app.change("GRANT SELECT ON ALL TABLES IN SCHEMA public TO later; REVOKE SELECT ON orders FROM backup");
    assert!(!dump(&app, "later", &[]).is_empty() && !may_read("backup"));
}

#[test]
fn a_reloaded_dump_fails_no_write_and_loses_no_change() {
    let Some(app) = Server::with_orders() else { return };
    app.run("INSERT INTO orders VALUES (3)");
    let data = dump(&app, "app", &["--data-only"]);
    assert_eq!(app.effect("INSERT INTO orders VALUES (4)"), ["create 3", "create 4"]);
    app.run("TRUNCATE products, orders, lines");
    expect(0, psql_command(&app.db.url("app")).stdin(std::process::Stdio::piped()), &data);
    assert_eq!(app.effect("INSERT INTO orders VALUES (5)"), ["create 5", "delete 4"]);
    app.s.ok("check");
}

#[test]
fn nothing_that_is_done_to_the_log_fails_a_write_or_hides_one() {
    let Some(app) = Server::with_orders() else { return };
    app.administer("CREATE ROLE other");
    let mut session = Session::open(&app.db.url("app"));
    for (id, (harm, cure)) in (10..).zip([
        ("ALTER TABLE qlane_capture.events OWNER TO other", "ALTER TABLE qlane_capture.events OWNER TO app"),
        (
            "ALTER TABLE qlane_capture.events ADD CONSTRAINT no CHECK (false) NOT VALID",
            "ALTER TABLE qlane_capture.events DROP CONSTRAINT no",
        ),
        ("ALTER TABLE qlane_capture.events RENAME TO moved", "ALTER TABLE qlane_capture.moved RENAME TO events"),
        ("SELECT", "TRUNCATE qlane_capture.events"),
        ("SELECT", "DELETE FROM qlane_capture.events"),
    ]) {
        app.administer(harm);
        assert!(session.run(&format!("INSERT INTO orders VALUES ({id})")), "{harm}");
        app.administer(cure);
        assert_eq!(app.effect(""), [format!("create {id}")], "{harm}; {cure}");
        app.s.ok("check");
    }
}

#[test]
fn an_event_that_is_lost_in_a_long_transaction_is_made_up_for_once_that_ends() {
    let Some(app) = Server::with_orders() else { return };
    let mut long = Session::open(&app.db.url("app"));
    app.run("ALTER TABLE qlane_capture.events RENAME TO moved");
    assert!(long.run("BEGIN; INSERT INTO orders VALUES (3)"));
    app.run("ALTER TABLE qlane_capture.moved RENAME TO events");
    assert!(app.effect("").is_empty());
    assert!(long.run("COMMIT"));
    assert_eq!(app.effect(""), ["create 3"]);
}

#[test]
fn each_crash_of_the_server_empties_the_log_and_is_made_up_for() {
    let Some(app) = Server::with_orders() else { return };
    app.s.ok("source set app --auto-resync no");
    for id in [3, 4] {
        app.run(&format!("INSERT INTO orders VALUES ({id})"));
        app.db.control("restart");
        assert_eq!(app.logged(), 0);
        assert_eq!(app.effect(""), [format!("create {id}")]);
        app.s.ok("check");
    }
}

#[test]
fn adding_an_object_gets_past_autovacuum() {
    let Some(app) = Server::start(SHOP) else { return };
    app.run(
        "ALTER TABLE orders SET (autovacuum_vacuum_cost_delay = 100, autovacuum_vacuum_cost_limit = 1);
        INSERT INTO orders SELECT n, repeat('x', 500) FROM generate_series(10, 20000) n; DELETE FROM orders WHERE id >= 10",
    );
    app.administer("ALTER SYSTEM SET autovacuum_naptime = 1");
    app.db.control("reload");
    let holder =
        "SELECT count(*) FROM pg_locks WHERE relation = 'orders'::regclass AND mode = 'ShareUpdateExclusiveLock'";
    until("autovacuum has the table", || psql(&app.db.url("admin"), holder) == "1");
    app.s.ok(ADD_ORDER);
}
