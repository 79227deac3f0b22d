//! Random changes and kills, after which what was delivered must add up to the source.

use std::collections::BTreeMap;

use serde_json::Value;

use super::{App, SHOP};
use crate::support::until;

fn random_change(random: &mut fastrand::Rng) -> String {
    let (a, b, n) = (random.i64(1..25), random.i64(1..25), random.i64(1..60));
    match random.u8(..8) {
        0 | 1 => format!("REPLACE INTO orders VALUES ({a}, 's{n}', NULL)"),
        2 | 3 => format!("REPLACE INTO lines VALUES ({n}, {a}, 1.5, {b})"),
        4 => format!("UPDATE OR REPLACE orders SET id = {b} WHERE id = {a}"),
        5 => format!("UPDATE lines SET order_id = {b} WHERE order_id = {a}"),
        6 => format!("DELETE FROM lines WHERE id = {n}"),
        _ => format!("DELETE FROM orders WHERE id = {a}"),
    }
}

fn mirror_ends_equal(seed: u64, journal: &str, capture: &str) {
    let (app, mut random) =
        (App::new(&format!("PRAGMA journal_mode = {journal}; {SHOP}")), fastrand::Rng::with_seed(seed));
    app.s.ok(&format!("source set app --capture {capture}"));
    app.s.ok("object add order --source app --table orders --child lines");
    app.s.ok("profile add all --object order");
    app.s.ok("subscriber add mirror --profile all --pull");
    app.s.ok("service set default-event --poll 5ms --events 7 --agents 2");
    app.s.ok("subscriber backfill mirror");
    let queue_file = app.s.sqlite("q.db");
    let published = || {
        queue_file
            .query_row("SELECT count(*) FROM v_messages WHERE queue = 'subscriber.mirror'", [], |row| {
                row.get::<_, i64>(0)
            })
            .unwrap()
    };
    let mut workers = [app.s.spawn("run-workers"), app.s.spawn("run-workers")];
    for _ in 0..12 {
        let enough = published() + random.i64(1..30);
        until("more is published", || {
            (0..4).for_each(|_| app.run(&random_change(&mut random)));
            published() >= enough
        });
        // Dropping the old one kills it.
        workers[random.usize(..2)] = app.s.spawn("run-workers");
    }
    drop(workers);
    app.s.exits(0, "run-workers --until-empty");

    let (mut mirror, mut versions) = (BTreeMap::new(), BTreeMap::new());
    for message in app.s.json("message list -q subscriber.mirror").as_array().unwrap() {
        let message: Value = serde_json::from_str(message["payload"].as_str().unwrap()).unwrap();
        let (id, version) = (message["key"]["id"].as_i64().unwrap(), message["version"].as_i64());
        assert!(versions.insert(id, version).flatten() < version, "repeated or out of order: {message}");
        let old =
            if message["op"] == "delete" { mirror.remove(&id) } else { mirror.insert(id, message["data"].clone()) };
        assert_eq!(old.is_none(), message["op"] == "create", "{message}");
        assert_ne!(old.as_ref(), Some(&message["data"]), "{message}");
    }
    let sql = "SELECT id, json_object('id', id, 'status', status, 'note', note, 'lines', json((
        SELECT json_group_array(json_object('id', id, 'order_id', order_id, 'price', price, 'qty', qty) ORDER BY id)
        FROM lines WHERE order_id = orders.id))) FROM orders";
    let mut query = app.db.prepare(sql).unwrap();
    let rows =
        query.query_map([], |row| Ok((row.get(0)?, serde_json::from_str(&row.get::<_, String>(1)?).unwrap()))).unwrap();
    assert_eq!(mirror, rows.map(Result::unwrap).collect::<BTreeMap<i64, Value>>());
    assert!(capture == "scan" || app.events() == 0);
    app.s.ok("db check");
}

#[test]
fn a_mirror_of_a_source_in_wal_mode_ends_equal() {
    mirror_ends_equal(1, "WAL", "triggers");
}

#[test]
fn a_mirror_of_a_source_in_rollback_mode_ends_equal() {
    mirror_ends_equal(2, "DELETE", "triggers");
}

#[test]
fn a_mirror_of_a_scanned_source_ends_equal() {
    mirror_ends_equal(3, "WAL", "scan");
    mirror_ends_equal(4, "DELETE", "scan");
}
