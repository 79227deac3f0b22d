//! Objects that include tables at any depth.

use serde_json::json;

use super::App;

const STORE: &str = "
    CREATE TABLE staff (id INTEGER PRIMARY KEY, name, born, boss REFERENCES staff);
    CREATE TABLE users (id INTEGER PRIMARY KEY, phone, rep REFERENCES staff);
    CREATE TABLE orders (id INTEGER PRIMARY KEY, user_id INTEGER REFERENCES users, seller);
    CREATE TABLE items (id INTEGER PRIMARY KEY, price);
    CREATE TABLE lines (id INTEGER PRIMARY KEY, order_id INTEGER REFERENCES orders, item INTEGER REFERENCES items);
    INSERT INTO staff VALUES (1, 'Ann', 1970, NULL), (2, 'Bo', 1980, 1);
    INSERT INTO users VALUES (1, 'secret', 2), (2, 'secret', NULL);
    INSERT INTO orders VALUES (1, 1, NULL), (2, 2, 1);
    INSERT INTO items VALUES (1, 5), (2, 7);
    INSERT INTO lines VALUES (1, 1, 1), (2, 1, 1), (3, 2, 2);";
const INDEXES: &str = "CREATE INDEX a ON orders (user_id); CREATE INDEX b ON lines (order_id);
    CREATE INDEX c ON lines (item); CREATE INDEX d ON users (rep);";

fn store(indexes: &str, options: &str) -> App {
    let app = App::new(&format!("{STORE} {indexes}"));
    app.s.ok(&format!("object add user --source app --table users {options}"));
    app.subscribe("all", "user", "");
    app.s.ok("subscriber backfill all");
    app.s.drain(0);
    app
}

#[test]
fn a_change_at_any_depth_reaches_each_instance_that_holds_the_row() {
    for indexes in ["", INDEXES] {
        let app = store(
            indexes,
            "--include orders/lines/items --include orders/by=staff@seller --include staff/chief=staff@boss",
        );
        let line = |id| json!({"id": id, "order_id": 1, "item": 1, "items": {"id": 1, "price": 5}});
        let first = &app.received("all")[0]["data"];
        assert_eq!(
            first["orders"],
            json!([{"id": 1, "user_id": 1, "seller": null, "lines": [line(1), line(2)], "by": null}])
        );
        assert_eq!(first["staff"]["chief"]["name"], "Ann");
        for (sql, expected) in [
            ("UPDATE items SET price = 6 WHERE id = 1", &["update 1"][..]),
            ("UPDATE staff SET name = 'Anna' WHERE id = 1", &["update 1", "update 2"]),
            ("UPDATE lines SET order_id = 2 WHERE id = 1", &["update 1", "update 2"]),
            ("DELETE FROM items WHERE id = 2", &["update 2"]),
            ("INSERT INTO items VALUES (2, 1), (3, 1)", &["update 2"]),
            ("DELETE FROM lines WHERE order_id = 1; DELETE FROM orders WHERE id = 1", &["update 1"]),
            ("UPDATE orders SET user_id = 1", &["update 1", "update 2"]),
        ] {
            app.change(sql);
            assert_eq!(app.changes("all"), expected, "{sql}");
        }
    }
}

#[test]
fn expressions_see_each_included_row_once_and_xml_nests() {
    let app = store("", "--include orders/lines/items --include staff --include orders/staff@seller");
    app.s.ok(
        "profile add sums --object user --field 'total=(SELECT sum(price) FROM lines JOIN items ON items.id = item)' \
        --field 'who=(SELECT name FROM staff)' --field 'sellers=(SELECT count(*) FROM \"orders/staff\")'",
    );
    app.s.ok("profile preview sums 1").stdout_has(r#"{"total":10,"who":"Bo","sellers":0}"#);
    app.s.ok("profile add tags --object user --format xml");
    app.s.ok("profile preview tags 2").stdout_has("<items><id>2</id><price>7</price></items></row></lines>");
}

#[test]
fn an_excluded_column_is_not_published_and_its_changes_are_not_either() {
    let app = App::new(STORE);
    app.s.ok("object add user --source app --table users --include rep=staff --exclude phone --exclude rep --exclude rep/born");
    app.subscribe("all", "user", "");
    app.change("UPDATE users SET phone = 'other'; UPDATE staff SET born = 1");
    assert!(app.changes("all").is_empty());
    app.change("UPDATE users SET rep = 1 WHERE id = 2");
    assert_eq!(app.received("all")[0]["data"], json!({"id": 2, "rep": {"id": 1, "name": "Ann", "boss": null}}));
    app.change("ALTER TABLE users RENAME phone TO mobile; UPDATE users SET rep = NULL WHERE id = 2");
    assert_eq!(app.received("all")[0]["data"], json!({"id": 2, "rep": null}));
}

#[test]
fn columns_are_published_as_json_and_as_booleans() {
    let app = App::new("CREATE TABLE t (id INTEGER PRIMARY KEY, tags, live)");
    app.s.ok("object add t --source app --table t --as tags=json --as live=bool");
    app.subscribe("all", "t", "");
    app.change("INSERT INTO t VALUES (1, '[1,\n 2]', 0), (2, jsonb('{\"a\":1}'), 't'), (3, 'not json', NULL)");
    let data: Vec<_> =
        app.received("all").iter().map(|one| json!([one["data"]["tags"], one["data"]["live"]])).collect();
    assert_eq!(data, [json!([[1, 2], false]), json!([{"a": 1}, true]), json!(["not json", null])]);
    app.s.write("all.toml", &app.s.ok("export").stdout);
    app.s.ok("object set t --unset as");
    app.s.ok("apply all.toml");
    app.s.ok("object show t").stdout_has("tags=json");
}

#[test]
fn the_holders_of_a_row_are_found_in_pages_and_other_changes_pass_them() {
    for index in ["", "CREATE INDEX by_kind ON things (kind);"] {
        let app = App::new(&format!(
            "CREATE TABLE kinds (id INTEGER PRIMARY KEY, name); INSERT INTO kinds VALUES (1, 'a'), (2, 'b');
            CREATE TABLE things (id INTEGER PRIMARY KEY, kind INTEGER REFERENCES kinds); {index}
            WITH n (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 2500) INSERT INTO things SELECT i, 1 + i % 2 FROM n"
        ));
        app.s.ok("object add thing --source app --table things --include kinds");
        app.s.ok("profile add all --object thing");
        app.s.ok("subscriber add all --profile all --pull");
        app.run("UPDATE kinds SET name = 'c'; INSERT INTO things VALUES (9999, NULL)");
        app.s.ok("source verify app");
        app.s.ok("run-workers --drain -q 'service.*'");
        let listed = app.s.json("message list -q subscriber.all --limit 5000");
        let mut queued: Vec<_> = listed.as_array().unwrap().iter().collect();
        queued.sort_by_key(|message| message["id"].as_i64());
        assert_eq!((queued.len(), &queued[0]["key"]), (2501, &json!("thing:9999")));
    }
}

#[test]
fn an_object_follows_its_renamed_table() {
    let app = store("", "--child orders");
    app.subscribe("named", "user", "--field n=users.id");
    app.received("all");
    app.s.exits(4, "object set user --table items");
    app.run("ALTER TABLE users RENAME TO people");
    app.s.ok("object set user --table people");
    app.s.ok("source resync app");
    app.change("UPDATE people SET phone = 'new' WHERE id = 2");
    let heard = app.received("all");
    assert_eq!((heard.len(), &heard[0]["op"], &heard[0]["version"]), (1, &json!("update"), &json!(2)));
    assert_eq!(app.changes("named"), ["create 2"]);
}

#[test]
fn a_view_is_a_root_only_in_a_scanned_source() {
    let app = App::new(&format!("{STORE} CREATE VIEW buyers AS SELECT user_id, count(*) n FROM orders GROUP BY 1"));
    let add = "object add buyer --source app --table buyers --key user_id --include users@user_id";
    app.s.exits(2, add).stderr_has("--capture scan");
    app.s.ok("source set app --capture scan");
    app.s.ok(add);
    app.subscribe("all", "buyer", "");
    app.change("UPDATE users SET phone = 1 WHERE id = 2");
    assert_eq!(app.changes("all"), ["create 2"]);
}

#[test]
fn a_graph_that_cannot_work_is_refused_with_what_to_write() {
    let app = App::new(STORE);
    for (options, advice) in [
        ("--child lines:order_id", "--include orders/lines"),
        ("--include staff/staff", "staff:boss or staff@boss"),
        ("--include items", "items:COLUMN or items@COLUMN"),
        ("--include phone=staff", "NAME=TABLE"),
        ("--include orders --exclude order/id", "did you mean 'orders'"),
        ("--exclude id", "--field"),
        ("--as phone=xml", "COLUMN=json"),
        ("--key phone", "tell every row apart"),
    ] {
        app.s.exits(2, &format!("object add user --source app --table users {options}")).stderr_has(advice);
    }
    assert_eq!(app.number("SELECT count(*) FROM sqlite_schema WHERE name LIKE '%qlane%'"), 0);
}

#[test]
fn the_manual_s_example_of_objects_runs() {
    let s = crate::support::Sandbox::new();
    if crate::manual::has_program(&s, "sqlite3") {
        crate::manual::run_blocks(&s, "docs/objects.md");
    }
}
