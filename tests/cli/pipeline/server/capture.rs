//! Each way to change a row, and each thing that works for a file.

use std::process::Stdio;

use serde_json::json;

use super::{ADD_ORDER, SHOP, Server};
use crate::{
    cluster::{Session, psql_command},
    support::{expect, until},
};

#[test]
fn every_way_to_change_a_row_is_heard() {
    let Some(app) = Server::with_orders() else { return };
    app.change("UPDATE products SET name = 'plum jam' WHERE id = 2");
    let [message] = &app.received("all")[..] else { panic!("one order has jam") };
    let line = |id, product, name, qty| json!({"id": id, "order_id": 1, "product_id": product, "qty": qty, "products": {"id": product, "name": name}});
    assert_eq!(
        message["data"],
        json!({"id": 1, "status": "new", "lines": [line(1, 1, "tea", 2), line(2, 2, "plum jam", 1)]})
    );

    let upsert = "INSERT INTO orders VALUES (2, 'paid'), (3, 'new') ON CONFLICT (id) DO UPDATE SET status = 'paid'";
    assert_eq!(app.effect(upsert), ["create 3", "update 2"]);
    assert_eq!(app.effect("UPDATE lines SET order_id = 3 WHERE id = 3"), ["update 2", "update 3"]);
    assert_eq!(app.effect("UPDATE orders SET id = 4 WHERE id = 3"), ["create 4", "delete 3"]);
    assert_eq!(app.effect("UPDATE orders SET status = status"), [""; 0]);
    assert_eq!(app.effect("BEGIN; DELETE FROM orders; ROLLBACK"), [""; 0]);

    let mut copy = psql_command(&app.db.url("app"));
    expect(0, copy.args(["-c", "COPY orders FROM STDIN"]).stdin(Stdio::piped()), b"5\tnew\n6\tnew\n");
    assert_eq!(app.effect(""), ["create 5", "create 6"]);
    if app.number("SHOW server_version_num") >= 150_000 {
        let merge = "MERGE INTO orders USING (VALUES (5), (7)) v (id) ON orders.id = v.id
            WHEN MATCHED THEN DELETE WHEN NOT MATCHED THEN INSERT VALUES (v.id, 'new')";
        assert_eq!(app.effect(merge), ["create 7", "delete 5"]);
    }
    app.administer("SET session_replication_role = replica; DELETE FROM orders WHERE id = 6");
    assert_eq!(app.effect(""), ["delete 6"]);
    assert_eq!(app.effect("TRUNCATE lines"), ["update 1", "update 4"]);
    assert_eq!(app.logged(), 0);
    app.s.ok("source verify app");
    app.s.ok("check");
}

#[test]
fn a_transaction_that_commits_after_later_ones_is_not_lost() {
    let Some(app) = Server::with_orders() else { return };
    let mut slow = Session::open(&app.db.url("app"));
    assert!(slow.run("BEGIN; UPDATE orders SET status = 'slow' WHERE id = 1"));
    assert_eq!(app.effect("UPDATE orders SET status = 'quick' WHERE id = 2"), ["update 2"]);
    assert!(slow.run("COMMIT"));
    assert_eq!(app.effect(""), ["update 1"]);
}

#[test]
fn waiting_events_are_counted_and_are_no_difference() {
    let Some(app) = Server::with_orders() else { return };
    app.run("UPDATE lines SET qty = 7");
    app.s.ok("metrics").stdout_has("qlane_source_pending_events{source=\"app\"} 3");
    app.s.ok("source verify app");
    app.run("DELETE FROM qlane_capture.events");
    app.s.exits(5, "source verify app");
    assert_eq!(app.effect(""), ["update 1", "update 2"]);
}

#[test]
fn a_service_takes_only_the_events_that_are_its_own() {
    let Some(app) = Server::with_orders() else { return };
    app.s.ok("source deactivate app products");
    assert_eq!(app.effect("UPDATE products SET name = 'tar'"), [""; 0]);
    app.s.ok("source activate app products");
    app.s.ok("service add stock --kind event --source app --auto-register no");
    app.s.ok("service register stock app lines");
    app.s.ok("service stop stock");
    app.s.ok("source resync app");
    assert_eq!(app.effect(""), ["update 1", "update 2"]);
    app.run("UPDATE lines SET qty = 9 WHERE id = 3");
    assert_eq!(app.effect("INSERT INTO orders VALUES (3, 'new')"), ["create 3"]);
    app.s.ok("service start stock");
    assert_eq!(app.effect(""), ["update 2"]);
}

#[test]
fn detach_and_delete_leave_nothing_behind() {
    let Some(app) = Server::start(SHOP) else { return };
    app.s.ok(&format!("{ADD_ORDER} --dry-run")).stdout_has("CREATE SCHEMA qlane_capture;");
    assert_eq!(app.traces(), 0);
    app.publish_orders();
    app.s.ok("source detach app");
    assert_eq!(app.traces(), 0);
    app.run("DELETE FROM orders WHERE id = 2");
    app.s.ok("source attach app");
    assert_eq!(app.effect(""), ["delete 2"]);
    for definition in ["subscriber delete all --yes", "profile delete all", "object delete order"] {
        app.s.ok(definition);
    }
    assert_eq!(app.traces(), 0);
    app.s.ok("source delete app");
}

#[test]
fn a_scan_needs_only_select_and_also_reads_views() {
    let Some(app) = Server::undefined(SHOP) else { return };
    app.run("CREATE VIEW totals AS SELECT order_id, sum(qty) AS items FROM lines GROUP BY order_id");
    app.administer("CREATE ROLE reader LOGIN; GRANT SELECT ON ALL TABLES IN SCHEMA public TO reader");
    app.administer("ALTER ROLE reader SET default_transaction_read_only = on");
    app.s.ok(&format!("source add app {} --capture scan", app.db.url("reader")));
    app.publish_orders();
    app.s.ok("object add total --source app --table totals --key order_id");
    app.subscribe("totals", "total", "");
    assert_eq!(app.effect("DELETE FROM lines WHERE id = 1"), ["update 1"]);
    assert_eq!(app.received("totals")[0]["data"], json!({"order_id": 1, "items": 1}));
    let _worker = app.s.spawn("run-workers");
    app.run("UPDATE orders SET status = 'seen'");
    app.until_heard("seen");
    assert_eq!(app.traces(), 0);
}

#[test]
fn large_instances_are_read_in_smaller_groups_and_one_that_is_too_large_fails_alone() {
    let Some(app) = Server::start("CREATE TABLE pages (id int PRIMARY KEY, body text)") else { return };
    app.s.ok("object add page --source app --table pages");
    app.subscribe("all", "page", "--field 'size=length(body)'");
    app.run("INSERT INTO pages SELECT n, repeat('x', CASE n WHEN 3 THEN 17000000 ELSE 1100000 END) FROM generate_series(1, 6) n");
    app.s.drain(5);
    assert_eq!(app.changes("all"), ["create 1", "create 2", "create 4", "create 5", "create 6"]);
    app.s.ok("message list --state failed -o json").stdout_has("16 MiB");
}

#[test]
fn the_store_can_be_in_the_application_s_own_database() {
    let Some(mut app) = Server::undefined(SHOP) else { return };
    app.s = crate::support::Sandbox::at(app.db.url("app"));
    app.s.ok(&format!("source add app {}", app.db.url("app")));
    app.publish_orders();
    let start = |host| app.s.start(app.s.command("run-workers").env("QLANE_HOST", host));
    let first = start("one");
    app.run("UPDATE orders SET status = 'first'");
    app.until_heard("first");
    let _second = start("two");
    until("both are known", || app.s.json("worker list").as_array().unwrap().len() == 2);
    drop(first);
    app.run("UPDATE orders SET status = 'second'");
    app.until_heard("second");
}
