//! Passwords, roles and row-level security.

use std::fs;

use super::{ADD_ORDER, SHOP, Server};
use crate::cluster::psql;

/// With the source `app`, as a role that has no right yet.
fn as_reader() -> Option<Server> {
    let app = Server::undefined(SHOP)?;
    app.administer("CREATE ROLE reader LOGIN");
    app.s.ok(&format!("source add app {}", app.db.url("reader")));
    Some(app)
}

#[test]
fn a_password_comes_from_a_file_and_is_never_stored() {
    let Some(app) = Server::undefined(SHOP) else { return };
    app.administer("CREATE ROLE reader LOGIN PASSWORD 'hunter2' IN ROLE app");
    let rules = "host all reader 127.0.0.1/32 scram-sha-256\nhost all all 127.0.0.1/32 trust\n";
    fs::write(app.db.dir.join("data/pg_hba.conf"), rules).unwrap();
    app.db.control("restart");
    let url = app.db.url("reader");
    for with_password in [app.db.url("reader:hunter2"), format!("{url}?password=hunter2")] {
        let refused = app.s.exits(2, &format!("source add app {with_password}"));
        assert!(!refused.stderr_has("--password-file").stderr.contains("hunter2"));
    }
    app.s.exits(1, &format!("source add app {url}")).stderr_has("--password-file");
    app.s.write("secret", "hunter2\n");
    app.s.ok(&format!("source add app {url} --password-file secret"));
    app.publish_orders();
    let exported = app.s.ok("export");
    assert!(!exported.stdout_has("password-file").stdout.contains("hunter2"));
    app.s.write("all.toml", exported.stdout);
    app.s.ok("apply all.toml");

    app.administer("ALTER ROLE reader PASSWORD 'hunter3'");
    app.s.exits(2, "check").stdout_has("password");
    app.s.write("secret", "hunter3");
    assert_eq!(app.effect("DELETE FROM orders WHERE id = 1"), ["delete 1"]);
}

#[test]
fn each_missing_right_comes_with_its_grant() {
    let Some(app) = as_reader() else { return };
    for right in ["GRANT SELECT", "GRANT TRIGGER"] {
        let refused = app.s.exits(4, ADD_ORDER);
        app.run(refused.stderr_has(right).stderr.split_once("owner run: ").unwrap().1);
    }
    let added = app.s.ok(ADD_ORDER);
    app.run(
        added
            .stderr_has("session_replication_role")
            .stderr
            .split_once("owner run: ")
            .unwrap()
            .1
            .lines()
            .next()
            .unwrap(),
    );
    app.subscribe("all", "order", "");
    assert_eq!(app.effect("UPDATE orders SET status = 'paid' WHERE id = 1"), ["create 1"]);

    app.run("REVOKE SELECT ON lines FROM reader; UPDATE lines SET qty = 5 WHERE id = 1");
    app.s.drain(5);
    app.s.exits(2, "check").stdout_has("GRANT SELECT");
    assert_eq!(app.effect("GRANT SELECT ON lines TO reader"), ["update 1"]);
    app.s.ok("source detach app");
    assert_eq!(app.traces(), 0);
}

#[test]
fn an_administrator_can_run_the_sql_in_qlane_s_stead() {
    let Some(app) = as_reader() else { return };
    app.run("GRANT SELECT ON orders, lines, products TO reader");
    app.run(&app.s.ok(&format!("{ADD_ORDER} --dry-run")).stdout);
    app.publish_orders();
    assert_eq!(app.effect("DELETE FROM lines WHERE id = 3"), ["update 2"]);
    app.run(app.s.exits(4, "source detach app").stderr.split_once("owner run: ").unwrap().1);
    app.s.ok("source detach app");
    assert_eq!(app.traces(), 0);
}

#[test]
fn a_writer_needs_no_right_on_the_log_and_gets_none() {
    let Some(app) = Server::with_orders() else { return };
    app.administer("CREATE ROLE clerk LOGIN; GRANT INSERT ON orders TO clerk");
    let clerk = app.db.url("clerk");
    psql(&clerk, "CREATE TEMP TABLE events (n int); SET search_path = pg_temp; INSERT INTO public.orders VALUES (3)");
    assert_eq!(app.effect(""), ["create 3"]);
    assert_eq!(psql(&clerk, "SELECT has_schema_privilege('qlane_capture', 'USAGE')"), "f");
}

#[test]
fn rows_that_a_policy_hides_are_never_published_as_deleted() {
    let Some(app) = Server::with_orders() else { return };
    app.run("ALTER TABLE orders ENABLE ROW LEVEL SECURITY, FORCE ROW LEVEL SECURITY");
    app.administer("UPDATE orders SET status = 'paid'");
    app.s.drain(5);
    app.s.exits(2, "check").stdout_has("row-level security");
    app.s.exits(4, "source resync app").stderr_has("BYPASSRLS");
    app.s.exits(4, "object add other --source app --table orders").stderr_has("BYPASSRLS");
    assert_eq!(app.changes("all"), [""; 0]);
    app.administer("ALTER ROLE app BYPASSRLS");
    assert_eq!(app.effect(""), ["update 1", "update 2"]);
    app.s.ok("check");
}
