//! Types, names and kinds of table as real schemas have them.

use serde_json::{Value, json};

use super::Server;
use crate::support::quote;

/// A type, a value of it, and the JSON that is published.
const VALUES: [(&str, &str, &str); 27] = [
    ("int2", "-7", "-7"),
    ("int8", "9223372036854775807", "9223372036854775807"),
    ("numeric", "12345678901234567890.1000", "12345678901234567890.1000"),
    ("numeric", "NaN", r#""NaN""#),
    ("float8", "0.1", "0.1"),
    ("float4", "1.1", "1.1"),
    ("float8", "-Infinity", r#""-Infinity""#),
    ("boolean", "yes", "true"),
    ("jsonb", r#"{"a": [1, 1e30]}"#, r#"{"a": [1, 1000000000000000000000000000000]}"#),
    ("json", "[1,\n2]", "[1, 2]"),
    ("jsonb", r#""text""#, r#""text""#),
    ("int[]", "{{1,2},{3,NULL}}", "[[1,2],[3,null]]"),
    ("text[]", r#"{a,"b,c"}"#, r#"["a","b,c"]"#),
    ("timestamptz", "2026-03-01 14:30:00.25+01", r#""2026-03-01T13:30:00.25Z""#),
    ("timestamptz", "infinity", r#""infinity""#),
    ("timestamp", "2026-03-01 14:30", r#""2026-03-01T14:30:00""#),
    ("date", "2026-03-01", r#""2026-03-01""#),
    ("time", "14:30", r#""14:30:00""#),
    ("interval", "90 minutes", r#""01:30:00""#),
    ("bytea", r"\x00ff", r#""AP8=""#),
    ("uuid", "A0EEBC99-9C0B-4EF8-BB6D-6BB9BD380A11", r#""a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11""#),
    ("mood", "sad", r#""sad""#),
    ("price", "9.50", "9.50"),
    ("inet", "10.0.0.1/8", r#""10.0.0.1/8""#),
    ("text", "007", r#""007""#),
    ("text", r"it's \ é", r#""it's \\ é""#),
    ("point", "(1,2)", r#""(1,2)""#),
];
const TYPES: &str = "CREATE TYPE mood AS ENUM ('sad', 'glad'); CREATE DOMAIN price AS numeric(8, 2);";
/// None of these may show in what is published.
const ODD_SETTINGS: &str =
    "ALTER DATABASE app SET DateStyle = 'German'; ALTER DATABASE app SET TimeZone = 'Asia/Kolkata';
    ALTER DATABASE app SET bytea_output = 'escape'; ALTER DATABASE app SET IntervalStyle = 'iso_8601';
    ALTER DATABASE app SET extra_float_digits = -3; ALTER DATABASE app SET standard_conforming_strings = off;";

#[test]
fn types_keep_their_meaning() {
    let columns: String = VALUES.iter().enumerate().map(|(n, (kind, ..))| format!(", c{n} {kind}")).collect();
    let Some(app) = Server::start(&format!("{TYPES} {ODD_SETTINGS} CREATE TABLE t (id int PRIMARY KEY{columns})"))
    else {
        return;
    };
    app.s.ok("object add t --source app --table t");
    app.subscribe("all", "t", "");
    let values: String = VALUES.iter().map(|(_, value, _)| format!(", $${value}$$")).collect();
    app.change(&format!("INSERT INTO t VALUES (1{values}); INSERT INTO t VALUES (2)"));
    let lines = app.s.lines("all");
    let [full, empty] = [1, 2].map(|id| lines.iter().find(|line| line.contains(&format!("{{\"id\":{id},"))).unwrap());
    for (n, (kind, _, published)) in VALUES.iter().enumerate() {
        assert!(full.contains(&format!("\"c{n}\":{published}")), "{kind} is not {published} in {full}");
        assert!(empty.contains(&format!("\"c{n}\":null")), "{kind} is not null in {empty}");
    }
    serde_json::from_str::<Value>(full).unwrap();
}

#[test]
fn a_key_of_any_type_finds_its_row_and_its_children() {
    let has_order = |kind: &str| !["json", "point"].contains(&kind);
    let keys: Vec<_> = VALUES.iter().filter(|(kind, ..)| has_order(kind)).enumerate().collect();
    let columns: String = keys.iter().map(|(n, (kind, ..))| format!("c{n} {kind}, ")).collect();
    let Some(app) = Server::start(&format!("{TYPES} {ODD_SETTINGS}")) else { return };
    let names = Vec::from_iter(keys.iter().map(|(n, _)| format!("c{n}"))).join(", ");
    let values = Vec::from_iter(keys.iter().map(|(_, (_, value, _))| format!("$${value}$$"))).join(", ");
    app.run(&format!(
        "CREATE TABLE up ({columns} PRIMARY KEY ({names}));
        CREATE TABLE down ({columns} n int, FOREIGN KEY ({names}) REFERENCES up ON DELETE CASCADE)"
    ));
    app.s.ok("object add up --source app --table up --include down");
    app.subscribe("all", "up", "--field 'n=(SELECT sum(n) FROM down)'");
    let heard = |sql: &str| {
        app.change(sql);
        Vec::from_iter(app.received("all").iter().map(|message| format!("{} {}", message["op"], message["data"])))
    };
    assert_eq!(heard(&format!("INSERT INTO up VALUES ({values})")), [r#""create" {"n":null}"#]);
    assert_eq!(heard(&format!("INSERT INTO down VALUES ({values}, 4)")), [r#""update" {"n":4}"#]);
    app.s.ok("source verify app");
    assert_eq!(heard("DELETE FROM up"), [r#""delete" null"#]);
}

#[test]
fn names_may_be_mixed_quoted_and_in_other_schemas() {
    let schema = r#"CREATE SCHEMA "Sales"; CREATE SCHEMA old;
        CREATE TABLE "Sales"."Order" ("Id" int PRIMARY KEY, "a ""b"" 'c' $qlane$" text);
        CREATE TABLE old."Order" (id int PRIMARY KEY);
        CREATE TABLE old."it's" ("the $qlane$ order" int REFERENCES "Sales"."Order", "select" int);"#;
    let Some(app) = Server::start(schema) else { return };
    app.s.exits(2, "object add order --source app --table Order").stderr_has("write Sales.Order or old.Order");
    app.s.exits(2, "object add order --source app --table Sales.Odrer").stderr_has("Sales.Order");
    app.s.ok(&format!("object add order --source app --table sales.order --include {}", quote("old.it's")));
    app.subscribe("all", "order", "");
    app.change(r#"INSERT INTO "Sales"."Order" VALUES (1, 'x')"#);
    app.change(r#"INSERT INTO old."it's" VALUES (1, 2)"#);
    let expected = json!({"Id": 1, "a \"b\" 'c' $qlane$": "x", "it's": [{"the $qlane$ order": 1, "select": 2}]});
    assert_eq!(app.received("all")[1]["data"], expected);
}

#[test]
fn partitions_can_come_go_and_be_emptied() {
    let schema = "CREATE TABLE t (id int PRIMARY KEY) PARTITION BY RANGE (id);
        CREATE TABLE low PARTITION OF t FOR VALUES FROM (0) TO (10);
        CREATE TABLE high PARTITION OF t FOR VALUES FROM (10) TO (20);";
    let Some(app) = Server::start(schema) else { return };
    app.s.ok("object add t --source app --table t");
    app.subscribe("all", "t", "");
    assert_eq!(
        app.effect("INSERT INTO t VALUES (1), (2); INSERT INTO high VALUES (11)"),
        ["create 1", "create 11", "create 2"]
    );
    assert_eq!(app.effect("UPDATE t SET id = 12 WHERE id = 2"), ["create 12", "delete 2"]);
    assert_eq!(app.effect("TRUNCATE low"), ["delete 1"]);
    let attach = "CREATE TABLE top (LIKE t); INSERT INTO top VALUES (21);
        ALTER TABLE t ATTACH PARTITION top FOR VALUES FROM (20) TO (30)";
    assert_eq!(app.effect(attach), ["create 21"]);
    assert_eq!(app.effect("INSERT INTO top VALUES (22)"), ["create 22"]);
    assert_eq!(app.effect("ALTER TABLE t DETACH PARTITION high"), ["delete 11", "delete 12"]);
    assert_eq!(app.effect("DROP TABLE top"), ["delete 21", "delete 22"]);
    app.s.ok("check");
}

#[test]
fn what_no_trigger_can_follow_is_refused() {
    let schema = "CREATE TABLE base (id int PRIMARY KEY); CREATE TABLE heir () INHERITS (base);
        CREATE VIEW v AS SELECT 1 AS id; CREATE TABLE keyless (n int)";
    let Some(app) = Server::start(schema) else { return };
    app.s.exits(2, "object add o --source app --table base").stderr_has("inherit").stderr_has("--capture scan");
    app.s.exits(2, "object add o --source app --table v --key id").stderr_has("--capture scan");
    app.s.exits(2, "object add o --source app --table keyless").stderr_has("--key");
    assert_eq!((app.traces(), app.s.json("object list")), (0, json!([])));
}
