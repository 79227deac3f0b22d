//! An expression gives what PostgreSQL gives, or is refused.

use serde_json::json;

use super::Server;
use crate::{cluster::psql, support::quote};

const ITEMS: &str = "
    CREATE TABLE items (id int PRIMARY KEY, price numeric(30, 2), paid boolean, at timestamptz, tags text[], doc jsonb);
    CREATE TABLE parts (id int PRIMARY KEY, item_id int REFERENCES items, cost numeric);
    CREATE INDEX ON parts (item_id);
    INSERT INTO items VALUES (1, 5.00, true, '2026-01-01 23:30-02', '{a,b}', '{\"n\": 1}'),
        (2, 19.99, false, '2026-01-02 00:30+00', '{}', NULL), (3, 12345678901234567890.12, NULL, NULL, NULL, '[]');
    INSERT INTO parts VALUES (1, 1, 0.1), (2, 1, 0.2);";

fn items() -> Option<Server> {
    let app = Server::start(ITEMS)?;
    app.s.ok("object add item --source app --table items --include parts");
    Some(app)
}

#[test]
fn a_field_has_the_server_s_own_value() {
    let Some(app) = items() else { return };
    let fields = [
        "price / 2",
        "cast(price * 100 AS numeric(40))",
        "price",
        "paid",
        "NOT paid",
        "tags || 'c'::text",
        "doc -> 'n'",
        "id / 2",
        "extract(hour FROM at AT TIME ZONE 'UTC')",
        "(SELECT sum(cost) FROM parts WHERE item_id = items.id)",
    ];
    let options: String =
        fields.iter().enumerate().map(|(at, sql)| format!(" --field {}", quote(&format!("f{at}={sql}")))).collect();
    app.s.ok(&format!("profile add p --object item {options}"));
    for id in 1..=3 {
        let pairs: Vec<_> = fields.iter().enumerate().map(|(at, sql)| format!("'f{at}', {sql}")).collect();
        let published = app.s.ok(&format!("profile preview p {id}")).stdout;
        let same = format!(
            "SELECT jsonb_build_object({}) = $json${published}$json$::jsonb -> 'data' FROM items WHERE id = {id}",
            pairs.join(", ")
        );
        assert_eq!(psql(&app.db.url("app"), &same), "t", "{published}");
    }
    app.s.ok("profile add cents --object item --field 'cents=cast(price * 100 AS integer)'");
    assert_eq!(app.s.json("profile preview cents 2")["data"], json!({"cents": 1999}));
    for key in ["9", "nine", "\"1'); DROP TABLE parts; --\""] {
        app.s.exits(3, &format!("profile preview p {key}"));
    }
}

#[test]
fn a_filter_picks_the_rows_that_the_server_would() {
    let Some(app) = items() else { return };
    for (number, (filter, ids)) in [
        ("price = 19.99", &["create 2"][..]),
        ("price > 12345678901234567890.11", &["create 3"]),
        ("paid = 'yes'", &["create 1"]),
        ("at > '2026-01-02 01:00+00'", &["create 1"]),
        ("(SELECT sum(cost) FROM parts) = 0.3", &["create 1"]),
        ("'a' = ANY (tags) OR doc = '[]'", &["create 1", "create 3"]),
    ]
    .into_iter()
    .enumerate()
    {
        let name = format!("p{number}");
        app.subscribe(&name, "item", &format!("--filter {}", quote(filter)));
        app.s.ok(&format!("subscriber backfill {name}"));
        app.s.drain(0);
        assert_eq!(app.changes(&name), ids, "{filter}");
    }
    app.s.ok("object set item --filter 'price < 19.99'");
    app.s.drain(0);
    assert_eq!(app.changes("p0"), ["delete 2"]);
}

#[test]
fn what_could_be_wrong_or_do_harm_is_refused() {
    let Some(app) = items() else { return };
    app.run("CREATE TABLE others (secret text); CREATE SEQUENCE counter");
    for filter in [
        "at > now()",
        "at > 'now'",
        "at::date = current_date",
        "random() < 0.5",
        "nextval('counter') > 0",
        "EXISTS (SELECT FROM others)",
        "price GLOB '1*'",
        "true); DROP TABLE parts; SELECT (true",
        "price + 1",
    ] {
        app.s.exits(2, &format!("profile add p --object item --filter {}", quote(filter)));
        app.s.exits(2, &format!("object set item --filter {}", quote(filter)));
    }
    assert_eq!(app.number("SELECT count(*) FROM parts, counter WHERE NOT is_called"), 2);
}

#[test]
fn an_instance_whose_expression_fails_holds_no_other() {
    let Some(app) = items() else { return };
    app.subscribe("all", "item", "--field 'share=100 / (id - 7)'");
    app.run("INSERT INTO items (id) SELECT generate_series(4, 40)");
    app.s.drain(5).stderr_has("division by zero");
    assert_eq!(app.changes("all").len(), 36);
}

#[test]
fn check_names_an_expression_that_no_longer_runs() {
    let Some(app) = items() else { return };
    app.s.ok("profile add halves --object item --field 'half=price / 2'");
    app.run("ALTER TABLE items ALTER price TYPE text");
    app.s.ok("source resync app");
    app.s.drain(0);
    app.s.exits(1, "check").stdout_has("profile halves: --field half: operator does not exist");
}
