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
    app.change("DELETE FROM orders WHERE id = 1");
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
fn math_functions_work_as_sqlite_s_own_do() {
    let app = App::shop();
    let calls = "floor(2.5), ceil(3), trunc(' -2.5 '), sqrt(-1), ln(0), log(100), log(2, 8), log(1, 8), mod(7, 4), \
        pow(2, '3'), exp('inf'), round(degrees(pi())), sin(NULL)";
    app.s.ok(&format!("profile add p --object order --json-field {}", quote(&format!("all=json_array({calls})"))));
    app.s.ok("profile preview p 1").stdout_has(r#""all":[2.0,3,-2.0,null,null,2.0,3.0,null,3.0,8.0,null,180.0,null]"#);
}

#[test]
fn a_json_field_is_nested_and_survives_an_export() {
    let app = App::shop();
    let sum = "sum=(SELECT sum(value) FROM jsonb_each('[1,2]')) + (SELECT count(*) FROM jsonb_tree('[1]'))";
    let fields = "--json-field 'qty=(SELECT jsonb_group_array(qty) FROM lines)' --json-field note=note";
    app.subscribe("nested", "order", &format!("--field {} {fields}", quote(sum)));
    app.change("UPDATE orders SET status = 'paid' WHERE id = 1");
    assert_eq!(app.received("nested")[0]["data"], json!({"sum": 5, "qty": [2, 1], "note": null}));
    app.s.write("all.toml", app.s.ok("export").stdout);
    app.s.ok("profile set nested --unset json-field");
    assert_eq!(app.s.json("profile show nested")["json_fields"], json!([]));
    app.s.ok("apply all.toml");
    assert_eq!(app.s.json("profile show nested")["json_fields"][1], "note=note");
    app.s.exits(2, "profile set nested --json-field sum=1").stderr_has("two fields");
    app.s.ok("profile set nested --json-field s=status");
    app.s.exits(2, "profile preview nested 1").stderr_has("malformed JSON");
}

#[test]
fn a_backfill_can_send_the_deletes_that_an_inactive_subscriber_missed() {
    for has_company in [false, true] {
        let app = App::shop();
        app.subscribe("new", "order", "--filter \"status = 'new'\"");
        if has_company {
            app.listen("other", "new");
        }
        app.change("UPDATE orders SET note = 'x'; INSERT INTO orders (id, status) VALUES (3, 'new'), (4, 'never')");
        app.received("new");
        app.s.ok("subscriber set new --active no").stderr_has("qlane queue stop subscriber.new");
        app.change("DELETE FROM orders WHERE id IN (1, 4); UPDATE orders SET status = 'paid' WHERE id = 2");
        app.received("other");
        app.s.ok("subscriber set new --active yes");
        app.s.ok("subscriber backfill new --deletes");
        app.s.drain(0);
        assert_eq!(app.changes("new"), ["delete 1", "delete 2", "update 3"]);
        assert!(app.changes("other").is_empty());
    }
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
    app.run("UPDATE orders SET note = 'x'");
    app.s.drain(6);
    assert_eq!((app.changes("all").len(), app.s.lines("out").len()), (2, 2));
    let down = app.s.json("subscriber show down");
    assert_eq!((&down["retry"], &down["pending"]), (&json!("backoff"), &json!(2)));
    assert_eq!(app.s.json("subscriber show off")["pending"], 0);
    app.s.exits(4, "queue delete onward");
    app.s.exits(4, "queue delete subscriber.off");
    app.s.exits(4, "subscriber delete down");
    app.s.ok("subscriber delete down --force --yes");
    app.s.exits(2, "subscriber add none --profile all").stderr_has("needs a target");
}
