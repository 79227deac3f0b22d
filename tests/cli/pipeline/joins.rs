//! Rows that belong together, or displace each other, in ways that are easy to miss.

use serde_json::json;

use super::App;

fn published(schema: &str, options: &str) -> App {
    let app = App::new(schema);
    app.s.ok(&format!("object add t --source app {options}"));
    app.subscribe("all", "t", "");
    app
}

#[test]
fn a_join_compares_as_the_key_that_is_pointed_at_does() {
    for (key_type, column_type, key, spelling) in [
        ("TEXT COLLATE NOCASE", "TEXT", "'Bob'", "'bob'"),
        ("TEXT COLLATE RTRIM", "TEXT", "'a'", "'a  '"),
        ("INTEGER", "", "1", "'1'"),
        ("INTEGER", "TEXT", "1", "'01'"),
        ("TEXT", "", "'1'", "1"),
        ("TEXT", "TEXT", "CAST(x'ff' AS TEXT)", "CAST(x'ff' AS TEXT)"),
    ] {
        for index in ["", "CREATE INDEX i ON c (p_id)"] {
            let schema = format!(
                "CREATE TABLE p (id {key_type} PRIMARY KEY, v); INSERT INTO p VALUES ({key}, 0);
                CREATE TABLE c (n INTEGER PRIMARY KEY, p_id {column_type} REFERENCES p); {index}"
            );
            let app = published(&schema, "--table p --child c");
            app.s.ok("object add up --source app --table c --include p");
            app.subscribe("up", "up", "");
            app.change(&format!("INSERT INTO c VALUES (7, {spelling})"));
            assert_eq!(app.received("all")[0]["data"]["c"][0]["n"], 7, "{schema}");
            app.change("UPDATE p SET v = 1");
            assert_eq!(app.received("up")[1]["data"]["p"]["v"], 1, "{schema}");
        }
    }
}

#[test]
fn a_child_s_own_collation_does_not_give_it_to_another_parent() {
    let app = published(
        "CREATE TABLE p (id TEXT PRIMARY KEY); CREATE TABLE c (p_id TEXT COLLATE NOCASE REFERENCES p); CREATE INDEX i ON c (p_id)",
        "--table p --child c",
    );
    app.change("INSERT INTO p VALUES ('a'); INSERT INTO c VALUES ('A')");
    assert_eq!(app.received("all")[0]["data"]["c"], json!([]));
}

#[test]
fn every_way_in_which_or_replace_removes_a_row_is_noticed() {
    let generated = "a, b, g AS (lower(a) || b), h AS (g) STORED UNIQUE)";
    let expression = "a, b); CREATE UNIQUE INDEX i ON t (lower(a) DESC, /* why */ \"b\" || ',')";
    for (columns, sql) in [
        (generated, "UPDATE OR REPLACE t SET a = 'X' WHERE id = 'two'"),
        (generated, "REPLACE INTO t (id, a, b) VALUES ('new', 'X', 1)"),
        (expression, "UPDATE OR REPLACE t SET a = 'X' WHERE id = 'two'"),
        (expression, "REPLACE INTO t VALUES ('new', 'X', 1)"),
        ("a NOT NULL DEFAULT 'x' UNIQUE, b)", "REPLACE INTO t VALUES ('new', NULL, 1)"),
        ("a NOT NULL DEFAULT 'x' UNIQUE, b)", "UPDATE OR REPLACE t SET a = NULL WHERE id = 'two'"),
        ("a, b)", "REPLACE INTO t (rowid, id) VALUES (1, 'new')"),
        ("a, b)", "UPDATE OR REPLACE t SET rowid = 1 WHERE id = 'two'"),
    ] {
        let app = published(&format!("CREATE TABLE t (id TEXT PRIMARY KEY, {columns}"), "--table t");
        app.change("INSERT INTO t (id, a, b) VALUES ('one', 'x', 1), ('two', 'y', 1)");
        app.change(sql);
        assert!(app.changes("all").contains(&r#"delete "one""#.to_owned()), "{columns}: {sql}");
    }
}

#[test]
fn a_row_outside_a_partial_index_does_not_fail_on_its_expression() {
    let app = published(
        "CREATE TABLE t (id INTEGER PRIMARY KEY, doc);
        CREATE UNIQUE INDEX i ON t (json_extract(doc, '$.a')) WHERE json_valid(t.doc)",
        "--table t",
    );
    app.change(r#"INSERT INTO t VALUES (1, '{"a":1}'), (2, 'not json'), (3, 'nor this')"#);
    app.received("all");
    app.change(r#"REPLACE INTO t VALUES (4, '{"a": 1}')"#);
    assert_eq!(app.changes("all"), ["create 4", "delete 1"]);
}

#[test]
fn a_join_that_a_migration_contradicts_is_refused_at_the_resync() {
    let app = published(
        "CREATE TABLE p (id INTEGER PRIMARY KEY); CREATE TABLE c (n INTEGER PRIMARY KEY, other INTEGER)",
        "--table p --child c:other",
    );
    app.run("CREATE TABLE q (id INTEGER PRIMARY KEY); DROP TABLE c; CREATE TABLE c (n INTEGER PRIMARY KEY, other INTEGER REFERENCES q)");
    app.s.exits(2, "source resync app").stderr_has("c.other refers to 'q'");
    app.s.exits(2, "check");
}

#[test]
fn two_columns_that_refer_to_the_same_key_may_join() {
    published(
        "CREATE TABLE users (id INTEGER PRIMARY KEY); CREATE TABLE profiles (user INTEGER PRIMARY KEY REFERENCES users);
        CREATE TABLE posts (id INTEGER PRIMARY KEY, author INTEGER REFERENCES users)",
        "--table profiles --child posts:author",
    );
}

#[test]
fn a_column_that_cannot_be_read_is_refused_before_anything_changes() {
    let app = App::new(
        "CREATE TABLE p (id INTEGER PRIMARY KEY); CREATE TABLE c (p_id REFERENCES p, y AS (abs(p_id)));
        PRAGMA writable_schema = ON; UPDATE sqlite_schema SET sql = replace(sql, 'abs', 'mine')",
    );
    app.s.exits(2, "object add t --source app --table p --child c").stderr_has("--exclude c/y");
    assert_eq!(app.number("SELECT count(*) FROM sqlite_schema"), 2);
    app.s.ok("object add t --source app --table p --child c --exclude c/y");
}
