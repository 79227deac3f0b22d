//! Rows that change with no trigger firing, or with no write at all, are followed or refused.

use serde_json::json;

use super::Server;

const FOREIGN: &str = "
    CREATE EXTENSION file_fdw; CREATE SERVER files FOREIGN DATA WRAPPER file_fdw;
    GRANT USAGE ON FOREIGN SERVER files TO app; GRANT pg_read_server_files TO app";

fn publish(app: &Server, options: &str) {
    app.s.ok(&format!("object add o --source app {options}"));
    app.subscribe("all", "o", "");
}

#[test]
fn replicated_writes_are_heard_after_the_triggers_were_turned_off_and_on() {
    let Some(app) = Server::with_orders() else { return };
    app.run("ALTER TABLE orders DISABLE TRIGGER USER; ALTER TABLE orders ENABLE TRIGGER USER");
    for id in [3, 4] {
        app.administer(&format!("SET session_replication_role = replica; INSERT INTO orders VALUES ({id})"));
        assert_eq!(app.effect(""), [format!("create {id}")]);
    }
}

#[test]
fn a_scan_follows_a_foreign_table_and_triggers_refuse_one_among_partitions() {
    let Some(app) = Server::start("CREATE TABLE t (id int, name text) PARTITION BY RANGE (id)") else { return };
    app.administer(FOREIGN);
    let file = app.db.dir.join("rows.csv");
    std::fs::write(&file, "1,first\n").unwrap();
    let options = format!("SERVER files OPTIONS (filename '{}', format 'csv')", file.display());
    app.run(&format!("CREATE FOREIGN TABLE far PARTITION OF t FOR VALUES FROM (0) TO (9) {options}"));
    app.s.exits(2, "object add o --source app --table t --key id").stderr_has("foreign table");
    app.s.ok("source set app --capture scan");
    publish(&app, "--table t --key id");
    let _worker = app.s.spawn("run-workers");
    for name in ["second", "third"] {
        std::fs::write(&file, format!("1,{name}\n")).unwrap();
        app.until_heard(name);
    }
}

#[test]
fn a_scan_follows_a_view_that_reads_the_clock() {
    let schema = "CREATE TABLE t (id int, due timestamptz); CREATE VIEW late AS SELECT id FROM t WHERE due < now()";
    let Some(app) = Server::start(schema) else { return };
    app.s.ok("source set app --capture scan");
    publish(&app, "--table late --key id");
    let _worker = app.s.spawn("run-workers");
    app.run("INSERT INTO t VALUES (7, now() + interval '3 seconds')");
    app.until_heard(r#""id":7"#);
}

#[test]
fn an_unlogged_table_that_a_crash_empties_is_heard_of() {
    for capture in ["triggers", "scan"] {
        let Some(app) = Server::start("CREATE UNLOGGED TABLE t (id int PRIMARY KEY)") else { return };
        app.s.ok(&format!("source set app --capture {capture}"));
        publish(&app, "--table t");
        let _worker = app.s.spawn("run-workers");
        app.run("INSERT INTO t VALUES (1)");
        app.until_heard("create");
        app.db.control("restart");
        app.until_heard("delete");
    }
}

#[test]
fn a_generated_join_column_works_if_it_is_stored_and_a_period_is_refused() {
    let schema = "CREATE TABLE p (id int PRIMARY KEY); INSERT INTO p VALUES (2);
        CREATE TABLE stored (id int PRIMARY KEY, p_id int GENERATED ALWAYS AS (id * 2) STORED)";
    let Some(app) = Server::start(schema) else { return };
    publish(&app, "--table p --include stored:p_id");
    assert_eq!(app.effect("INSERT INTO stored VALUES (1)"), ["create 2"]);
    // Virtual columns and periods came with this version.
    if app.db.major_version() >= 18 {
        app.run(
            "CREATE TABLE virtual (id int PRIMARY KEY, p_id int GENERATED ALWAYS AS (id * 2) VIRTUAL);
            CREATE TABLE rooms (id int4range, open daterange, PRIMARY KEY (id, open WITHOUT OVERLAPS));
            CREATE TABLE stays (n int PRIMARY KEY, room int4range, days daterange,
                FOREIGN KEY (room, PERIOD days) REFERENCES rooms (id, PERIOD open))",
        );
        app.s.exits(2, "object add v --source app --table p --include virtual:p_id").stderr_has("virtual column");
        app.s.exits(2, "object add s --source app --table stays --include rooms").stderr_has("PERIOD");
        app.s.exits(2, "object add r --source app --table rooms --include stays").stderr_has("PERIOD");
    }
}

#[test]
fn a_row_that_cannot_be_read_fails_alone() {
    let schema = "CREATE TABLE t (id int PRIMARY KEY, n int); CREATE VIEW v AS SELECT id, 10 / n AS share FROM t";
    let Some(app) = Server::start(schema) else { return };
    app.s.ok("source set app --capture scan");
    publish(&app, "--table v --key id");
    app.run("INSERT INTO t VALUES (1, 1), (2, 0), (3, 5)");
    app.s.drain(5).stderr_has("division by zero");
    assert_eq!(app.changes("all"), ["create 1", "create 3"]);
    assert_eq!(app.effect("UPDATE t SET n = 2 WHERE id = 2"), ["create 2"]);
}

#[test]
fn array_elements_are_converted_as_single_values_are() {
    let schema = "CREATE TABLE t (id int PRIMARY KEY, bytes bytea[], times timestamptz[], grid float8[][])";
    let Some(app) = Server::start(schema) else { return };
    publish(&app, "--table t");
    app.change(r"INSERT INTO t VALUES (1, ARRAY['\x00ff'::bytea, NULL], '{2026-01-01 12:00+02}', '{{1.5,NaN},{2,3}}')");
    let data =
        json!({"id": 1, "bytes": ["AP8=", null], "times": ["2026-01-01T10:00:00Z"], "grid": [[1.5, "NaN"], [2, 3]]});
    assert_eq!(app.received("all")[0]["data"], data);
}
