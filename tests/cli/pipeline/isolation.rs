//! A table, a row or a profile that is at fault: it is reported, holds nothing else, and clears when it is mended.

use rusqlite::functions::FunctionFlags;
use serde_json::json;

use super::App;

const TAG: &str = "--field \"tag=json_extract(note, '$.tag')\"";

#[test]
fn a_table_that_cannot_be_read_is_reported_until_it_or_the_object_is_mended() {
    let app = App::shop();
    app.s.ok("object set order --new-columns publish");
    app.watch();
    app.db.create_scalar_function("mine", 1, FunctionFlags::SQLITE_DETERMINISTIC, |_| Ok(1)).unwrap();
    app.run("ALTER TABLE orders ADD own AS (mine(id)); UPDATE orders SET note = 'x' WHERE id = 1");
    app.s.drain(5).stderr_has("mine");
    assert!(app.s.lines("out").concat().contains("cannot be read"));
    app.s.exits(2, "check").stdout_has("service.default-event");
    app.change("ALTER TABLE orders DROP own; UPDATE orders SET note = 'y' WHERE id = 1");
    assert_eq!(app.changes("all"), ["create 1"]);

    app.run("ALTER TABLE orders ADD own AS (mine(id)); UPDATE orders SET note = 'z' WHERE id = 1");
    app.s.drain(5);
    app.s.ok("object set order --exclude own");
    app.s.ok("retry -q 'service.*'");
    app.s.drain(0);
    assert_eq!(app.changes("all"), ["update 1"]);
}

#[test]
fn a_failing_profile_holds_an_instance_for_itself_alone_until_it_is_mended() {
    let app = App::shop();
    app.subscribe("tags", "order", TAG);
    app.run(r#"UPDATE orders SET note = iif(id = 1, '{oops', '{"tag": 1}')"#);
    app.s.drain(5).stderr_has("profile tags: --field tag: malformed JSON");
    app.run("UPDATE orders SET status = 'paid'");
    app.s.drain(5);
    assert_eq!(app.changes("all"), ["create 1", "create 2", "update 1", "update 2"]);
    assert_eq!(app.changes("tags"), ["create 2"]);
    app.s.exits(2, "check").stdout_has("service.default-publisher");
    app.s.ok("profile set tags --field status");
    app.s.ok("retry -q service.default-publisher");
    app.s.drain(0);
    assert_eq!(app.received("tags")[0]["data"], json!({"status": "paid"}));
    assert!(app.changes("all").is_empty());
}

#[test]
fn correcting_a_row_frees_its_lane() {
    let app = App::shop();
    app.subscribe("tags", "order", TAG);
    app.run("UPDATE orders SET note = '{oops' WHERE id = 1");
    app.s.drain(5);
    app.change(r#"UPDATE orders SET note = '{"tag": 7}' WHERE id = 1"#);
    assert_eq!(app.received("tags")[0]["data"], json!({"tag": 7}));
    app.s.ok("check");
}

#[test]
fn a_backfill_outlasts_a_row_that_was_bad_for_a_while() {
    let app = App::shop();
    app.subscribe("tags", "order", TAG);
    app.change("UPDATE orders SET note = '{}'");
    app.run("UPDATE orders SET note = '{oops' WHERE id = 1");
    app.listen("late", "tags");
    app.s.ok("subscriber backfill late");
    app.s.drain(5);
    app.change("UPDATE orders SET note = '{}'");
    assert_eq!(app.changes("late"), ["update 1", "update 2"]);
}
