//! What becomes of an earlier release's objects and triggers.

use serde_json::json;

use super::server::Server;
use crate::{operations::formats::write_first_format, support::Sandbox};

const PIPELINE: &str = "run-workers --drain -q 'service.*'";

fn first_format() -> Sandbox {
    let s = Sandbox::on_file();
    write_first_format(&s);
    s
}

fn latest(s: &Sandbox) -> serde_json::Value {
    let newest = "SELECT CAST(payload AS TEXT) FROM v_messages WHERE queue = 'subscriber.sub' ORDER BY id DESC LIMIT 1";
    serde_json::from_str(&s.sql(newest)).unwrap()
}

#[test]
fn a_stored_object_keeps_its_columns_and_a_worker_replaces_its_triggers() {
    let s = first_format();
    let app = s.sqlite("app.db");
    s.ok("status");
    app.execute_batch("ALTER TABLE orders ADD password; UPDATE orders SET status = 'sent', password = 'x'").unwrap();
    s.ok("export")
        .stdout_has("capture = \"triggers\"\nauto-resync = \"no\"")
        .stdout_has(r#"columns = ["id", "status", "lines/id""#);
    s.ok(PIPELINE);
    let lines = json!([{"id": 1, "order_id": 1, "qty": 2}]);
    assert_eq!(latest(&s)["data"], json!({"id": 1, "status": "sent", "lines": lines, "system": "shop"}));
    let log: String =
        app.query_row("SELECT sql FROM sqlite_schema WHERE name = '_qlane_events'", [], |row| row.get(0)).unwrap();
    assert!(!log.contains("AUTOINCREMENT"), "{log}");
    assert_eq!(s.json("source show app")["warning"], json!(null));
    app.execute_batch("UPDATE lines SET qty = 3").unwrap();
    s.ok(PIPELINE);
    assert_eq!(latest(&s)["data"]["lines"][0]["qty"], 3);
}

#[test]
fn a_stored_join_against_a_foreign_key_is_a_fault_until_it_is_corrected() {
    let s = first_format();
    let other = "CREATE TABLE carts (id INTEGER PRIMARY KEY); PRAGMA writable_schema = ON;
        UPDATE sqlite_schema SET sql = replace(sql, 'REFERENCES orders', 'REFERENCES carts') WHERE name = 'lines'";
    s.sqlite("app.db").execute_batch(other).unwrap();
    s.ok("object show order");
    let before = latest(&s);
    s.exits(5, PIPELINE);
    s.exits(2, "check").stdout_has("lines.order_id refers to 'carts'");
    assert_eq!(latest(&s), before);
    s.ok("object set order --unset child");
    s.ok(PIPELINE);
    assert_eq!(latest(&s)["data"], json!({"id": 1, "status": "paid", "system": "shop"}));
}

#[test]
fn a_worker_replaces_a_server_s_logged_table_that_names_no_store() {
    let Some(app) = Server::with_orders() else { return };
    app.s.ok("source set app --auto-resync no");
    app.run(
        "COMMENT ON SCHEMA qlane_capture IS NULL; ALTER TABLE qlane_capture.events SET LOGGED;
        DROP TABLE qlane_capture.uptime; DROP SEQUENCE qlane_capture.losses",
    );
    assert_eq!(app.effect("INSERT INTO orders VALUES (3)"), ["create 3"]);
    assert_eq!(app.number("SELECT count(*) FROM pg_class WHERE relname = 'events' AND relpersistence = 'u'"), 1);
    assert_eq!(app.effect("DELETE FROM orders WHERE id = 3"), ["delete 3"]);
    app.s.ok("check");
}
