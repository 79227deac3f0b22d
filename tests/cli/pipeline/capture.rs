//! Which instances a change to a source reaches.

use serde_json::json;

use super::{App, SHOP};

#[test]
fn changed_keys_and_moved_children_reach_both_instances() {
    let app = App::shop();
    app.change("UPDATE orders SET status = 'paid'");
    assert_eq!(app.changes("all"), ["create 1", "create 2"]);
    app.change("UPDATE lines SET order_id = 2 WHERE id = 1");
    assert_eq!(app.changes("all"), ["update 1", "update 2"]);
    app.change("UPDATE orders SET id = 7 WHERE id = 1");
    assert_eq!(app.changes("all"), ["create 7", "delete 1"]);
    assert_eq!(app.events(), 0);
}

#[test]
fn rows_that_or_replace_removes_are_noticed() {
    let app = App::new(
        "CREATE TABLE users (id INTEGER PRIMARY KEY, mail TEXT UNIQUE COLLATE NOCASE, badge, live);
        CREATE UNIQUE INDEX live_badges ON users (badge) WHERE live;
        CREATE TABLE phones (number TEXT PRIMARY KEY, user REFERENCES users);",
    );
    app.s.ok("object add user --source app --table users --child phones").stderr_has("CREATE INDEX");
    app.subscribe("all", "user", "");
    app.change("INSERT INTO users VALUES (1, 'a', 1, 1), (2, 'b', 2, 1), (3, 'c', 3, 1), (4, 'd', 4, 1); INSERT INTO phones VALUES ('555', 1)");
    app.received("all");
    app.change("INSERT OR REPLACE INTO phones VALUES ('555', 2)");
    assert_eq!(app.changes("all"), ["update 1", "update 2"]);
    app.change("REPLACE INTO users VALUES (5, 'A', 3, 1)");
    assert_eq!(app.changes("all"), ["create 5", "delete 1", "delete 3"]);
    app.change("UPDATE OR REPLACE users SET mail = 'd' WHERE id = 2");
    assert_eq!(app.changes("all"), ["delete 4", "update 2"]);
}

#[test]
fn composite_keys_awkward_names_and_any_value_come_through() {
    let app = App::new(
        r#"CREATE TABLE "it's ""odd""" ("a b" TEXT COLLATE NOCASE, "order" BLOB, v, PRIMARY KEY ("a b", "order")) WITHOUT ROWID;
        CREATE TABLE "x:y" (p, q, n INTEGER, FOREIGN KEY (p, q) REFERENCES "it's ""odd""");"#,
    );
    app.s.ok(r#"object add odd --source app --table "IT'S \"odd\"" --child x:y"#);
    app.subscribe("all", "odd", "");
    app.change(r#"INSERT INTO "it's ""odd""" VALUES ('k,"1', x'00ff', 9e999), ('z', x'01', x'ff'); INSERT INTO "x:y" VALUES ('z', x'01', 9007199254740993)"#);
    let lines = app.s.lines("all");
    assert!(
        lines[0].contains(r#""key":{"a b":"k,\"1","order":"AP8="}"#) && lines[0].contains(r#""v":9e999"#),
        "{lines:?}"
    );
    assert!(lines[1].ends_with(r#""v":"/w==","x:y":[{"p":"z","q":"AQ==","n":9007199254740993}]}}"#), "{lines:?}");
    app.s.write("all", "");
    app.change(r#"UPDATE "it's ""odd""" SET "a b" = 'Z' WHERE "a b" = 'z'"#);
    assert_eq!(app.changes("all"), [r#"create "Z","AQ==""#, r#"delete "z","AQ==""#]);
}

#[test]
fn a_child_may_join_by_another_column_another_type_or_its_own_table() {
    let app = App::new(
        "CREATE TABLE staff (id INTEGER PRIMARY KEY, code TEXT UNIQUE, boss REFERENCES staff);
        CREATE TABLE badges (id INTEGER PRIMARY KEY, code REFERENCES staff (code));
        CREATE TABLE notes (id INTEGER PRIMARY KEY, about TEXT);
        INSERT INTO staff VALUES (1, 'x', NULL), (2, 'y', NULL);",
    );
    app.s.ok("object add boss --source app --table staff --child staff --child badges --child notes:about");
    app.subscribe(
        "all",
        "boss",
        "--field 'n=(SELECT count(*) FROM staff) + (SELECT count(*) FROM badges) + (SELECT count(*) FROM notes)'",
    );
    for (sql, count) in [
        ("INSERT INTO badges VALUES (1, 'x')", 1),
        ("INSERT INTO notes VALUES (1, '1')", 2),
        ("UPDATE staff SET boss = 1 WHERE id = 2", 3),
    ] {
        app.change(sql);
        let about_first = app.received("all").into_iter().find(|message| message["key"] == json!({"id": 1}));
        assert_eq!(about_first.unwrap()["data"], json!({"n": count}), "{sql}");
    }
}

#[test]
fn one_table_serves_several_objects_each_with_its_filter() {
    let app = App::shop();
    app.s.ok("object add line --source app --table lines --filter 'qty > 1'");
    app.subscribe("big", "line", "");
    app.change("UPDATE lines SET price = price + 1");
    assert_eq!((app.changes("all").len(), app.changes("big")), (2, vec!["create 1".to_owned()]));
    app.s.ok("subscriber delete all --yes");
    app.s.exits(4, "object delete order").stderr_has("profile all");
    app.s.ok("profile delete all");
    app.s.ok("object delete order");
    app.change("UPDATE lines SET qty = 1");
    assert_eq!(app.changes("big"), ["delete 1"]);
}

#[test]
fn what_cannot_be_captured_is_refused_with_the_remedy() {
    let app = App::new(&format!(
        "{SHOP} CREATE TABLE bare (x); CREATE VIEW v AS SELECT 1; CREATE TABLE two (a REFERENCES orders, b REFERENCES orders);"
    ));
    let refusals = [
        ("--table bare", "PRIMARY KEY"),
        ("--table order", "did you mean 'orders'"),
        ("--table v", "--key"),
        ("--table orders --child bare", "bare:COLUMN"),
        ("--table orders --child two", "two:a"),
        ("--table orders --child lines:orderid", "did you mean 'order_id'"),
        ("--table orders --filter 'statsu = 1'", "did you mean 'status'"),
    ];
    for (terms, remedy) in refusals {
        app.s.exits(2, &format!("object add o --source app {terms}")).stderr_has(remedy);
    }
    let sql = app.s.ok("object add o --source app --table orders --child lines --dry-run").stdout;
    assert_eq!(app.number("SELECT count(*) FROM sqlite_schema WHERE name LIKE '%qlane%'"), 0);
    app.run(&sql);
    app.run("DELETE FROM orders");
    assert_eq!(app.events(), 2);
    app.s.write("text.db", "not a database, and long enough to have a header of its own".repeat(9));
    app.s.exits(2, "source add text text.db").stderr_has("not a SQLite file");
    if app.s.is_on_file() {
        app.s.exits(2, "source add own q.db");
    }
    app.s.exits(4, "source add again ./app.db");
}

#[test]
fn capture_leaves_the_application_free_to_migrate_other_columns() {
    let app = App::shop();
    app.change("ALTER TABLE orders DROP COLUMN note; ALTER TABLE orders ADD COLUMN due; INSERT OR IGNORE INTO orders VALUES (3, 'new', x'00')");
    assert_eq!(app.db.last_insert_rowid(), 3);
    assert_eq!(app.received("all")[0]["data"], json!({"id": 3, "status": "new", "lines": []}));
    app.s.exits(1, "check").stdout_has("may be stale");
    app.s.ok("object set order --add-column due");
    app.s.ok("source resync app");
    app.s.drain(0);
    assert_eq!(app.received("all").pop().unwrap()["data"]["due"], "AA==");
}

#[test]
fn a_deactivated_event_is_not_captured_until_a_resync() {
    let app = App::shop();
    app.s.ok("source deactivate app LINES");
    app.s.ok("source deactivate app lines").stderr_has("already");
    app.change("UPDATE lines SET qty = 9 WHERE id = 3");
    app.s.ok("check");
    app.s.ok("source activate app lines");
    assert!(app.changes("all").is_empty());
    app.s.ok("source resync app").stderr_has("1 changed instance");
    app.s.drain(0);
    assert_eq!(app.changes("all"), ["create 2"]);
}
