//! What profiles make of instances, and which subscribers get it.

use serde_json::json;

use super::App;
use crate::support::{RECORD, quote};

#[test]
fn a_profile_hears_only_of_changes_to_its_own_data() {
    let app = App::shop();
    app.subscribe(
        "money",
        "order",
        "--field ID --field 'total=(SELECT sum(price * qty) FROM lines)' --fixed system=007",
    );
    app.change("UPDATE lines SET qty = 3 WHERE id = 1; UPDATE lines SET qty = 4 WHERE id = 1");
    app.change("UPDATE orders SET note = 'x' WHERE id = 1");
    app.change("UPDATE orders SET note = 'x' WHERE id = 1");
    app.change("DELETE FROM orders");
    let message = |op, version, data| json!({"object": "order", "profile": "money", "op": op, "key": {"id": 1}, "version": version, "data": data});
    assert_eq!(
        app.received("money"),
        [message("create", 1, json!({"id": 1, "total": 20.0, "system": "007"})), message("delete", 3, json!(null))]
    );
    assert_eq!(
        app.received("all").iter().map(|message| message["version"].as_i64().unwrap()).collect::<Vec<_>>(),
        [1, 2, 3]
    );
    assert_eq!(app.s.ok("message count -q 'service.*'").stdout, "0\n");
}

#[test]
fn an_expression_can_read_nothing_but_the_instance() {
    let app = App::shop();
    let bad = [
        "(SELECT count(*) FROM sqlite_schema)",
        "(SELECT file FROM pragma_database_list)",
        "(SELECT 1 FROM customers)",
        "1); ATTACH 'x' AS x; SELECT (1",
        "1) UNION SELECT (2",
        "1, 2",
        "?",
        "\"statsu\"",
        "load_extension('x')",
        "",
    ];
    for sql in bad {
        app.s.exits(2, &format!("profile add p --object order --field {}", quote(&format!("x={sql}"))));
    }
    app.s.exits(2, "profile add p --object order --field id --fixed ID=1").stderr_has("two fields");
    app.s.ok(r#"profile add p --object order --field "n=(WITH c AS (SELECT value FROM json_each('[1,2]')) SELECT count(*) FROM c) + orders.id -- why""#);
    app.s.ok("profile preview p 2").stdout_has(r#""op":"create","key":{"id":2},"version":1,"data":{"n":4}"#);
    app.s.exits(3, "profile preview p 9");
    app.s.ok(
        "profile set p --field 'n=(WITH RECURSIVE c(x) AS (SELECT 1 UNION ALL SELECT x FROM c) SELECT max(x) FROM c)'",
    );
    app.s.exits(2, "profile preview p 2").stderr_has("too many steps");
}

#[test]
fn a_failing_expression_holds_one_instance_until_the_profile_is_mended() {
    let app = App::shop();
    app.subscribe("tags", "order", "--field \"tag=json_extract(note, '$.tag')\"");
    app.run(r#"UPDATE orders SET note = iif(id = 1, '{oops', '{"tag": 1}')"#);
    app.s.drain(5).stderr_has("profile tags: field tag: malformed JSON");
    app.run("UPDATE orders SET status = 'paid'");
    app.s.drain(5);
    assert_eq!(app.changes("all"), ["create 2", "update 2"]);
    app.s.exits(2, "check").stdout_has("service.default-publisher");
    app.s.ok("profile set tags --field status");
    app.s.ok("retry -q service.default-publisher");
    app.s.drain(0);
    assert_eq!(
        app.received("all").iter().map(|message| message["data"]["status"].clone()).collect::<Vec<_>>(),
        ["new", "paid"]
    );
}

#[test]
fn xml_keeps_text_as_text() {
    let app = App::new("CREATE TABLE t (id INTEGER PRIMARY KEY, \"1 <x>\", bell, nothing_here)");
    app.s.ok("object add t --source app --table t");
    app.s.ok("profile add x --object t --format xml");
    app.s.ok("subscriber add files --profile x --to-dir out/deep");
    app.change("INSERT INTO t VALUES (1, '</data>&' || char(10), char(7), NULL)");
    let file = std::fs::read_dir(app.s.path("out/deep")).unwrap().next().unwrap().unwrap().path();
    assert_eq!(file.extension().unwrap(), "xml");
    let data = r#"<data><id>1</id><_1__x_ name="1 &lt;x&gt;">&lt;/data&gt;&amp;&#10;</_1__x_><bell encoding="base64">Bw==</bell><nothing_here null="true"></nothing_here></data></message>"#;
    assert!(std::fs::read_to_string(&file).unwrap().ends_with(data), "{:?}", std::fs::read_to_string(&file));
}

#[test]
fn a_backfill_goes_to_one_subscriber_and_counts_as_publishing() {
    let app = App::shop();
    app.listen("late", "all");
    app.run("UPDATE orders SET note = 'x' WHERE id = 2");
    app.s.ok("subscriber backfill late").stderr_has("2 instances");
    app.s.drain(0);
    assert_eq!(app.changes("late"), ["create 1", "create 2"]);
    assert_eq!(app.changes("all"), ["create 2"]);
    app.change("DELETE FROM orders WHERE id = 1");
    assert_eq!(app.changes("late"), ["delete 1"]);
}

#[test]
fn a_subscriber_that_is_down_or_inactive_delays_no_other() {
    let app = App::shop();
    app.s.ok(&format!("queue add onward --exec {}", quote(RECORD)));
    app.s.ok("subscriber add relay --profile all --to-queue onward");
    app.s.ok("subscriber add down --profile all --exec false --retry-interval 1m");
    app.s.ok("subscriber add off --profile all --exec false --active no");
    app.change("UPDATE orders SET note = 'x'");
    assert_eq!((app.changes("all").len(), app.s.lines("out").len()), (2, 2));
    let down = app.s.json("subscriber show down");
    assert_eq!((&down["retry"], &down["pending"]), (&json!("backoff"), &json!(2)));
    assert_eq!(app.s.json("subscriber show off")["pending"], 0);
    app.s.exits(4, "queue delete onward");
    app.s.exits(4, "queue delete subscriber.off");
    app.s.exits(4, "subscriber delete down");
    app.s.ok("subscriber delete down --force");
    app.s.exits(2, "subscriber add none --profile all").stderr_has("needs a target");
}
