//! Random objects, changes, migrations and kills, after which what was delivered must add up to the source.
//!
//! `QLANE_TEST_SEEDS=N` runs each test with N seeds in place of one.

use std::{collections::BTreeMap, env};

use fastrand::Rng;
use serde_json::Value;

use super::{
    App, AppDb,
    random_graph::{Dialect, Graph},
};
use crate::support::until;

pub fn seeds(first: u64) -> impl Iterator<Item = u64> {
    let count = env::var("QLANE_TEST_SEEDS").map_or(1, |seeds| seeds.parse().unwrap());
    (0..count).map(move |round| first + 100 * round)
}

fn mirrors_end_equal(first_seed: u64, capture: &str, journal: &str) {
    seeds(first_seed).for_each(|seed| mirror_ends_equal(seed, capture, journal));
}

/// Has the subscriber `mirror` keep all that is published of the graph.
pub fn start_mirror(app: &App<impl AppDb>, graph: &Graph, capture: &str) {
    app.s.ok(&format!("source set app --capture {capture}"));
    app.s.ok(&format!("object add order --source app {}", graph.options()));
    app.s.ok("profile add all --object order");
    app.s.ok("subscriber add mirror --profile all --pull");
    app.s.ok("service set default-event --poll 5ms --events 7 --agents 2");
    app.s.ok("subscriber backfill mirror");
}

pub fn published(app: &App<impl AppDb>) -> i64 {
    app.s.sql("SELECT count(*) FROM v_messages WHERE queue = 'subscriber.mirror'").parse().unwrap()
}

fn mirror_ends_equal(seed: u64, capture: &str, journal: &str) {
    let mut random = Rng::with_seed(seed);
    let graph = Graph::random(&mut random);
    println!("seed {seed}: {}", graph.options());
    let app = App::new(&format!("PRAGMA journal_mode = {journal}; {}", graph.schema()));
    (0..100).for_each(|_| app.run(&graph.random_change(Dialect::File, &mut random)));
    start_mirror(&app, &graph, capture);
    let mut workers = [app.s.spawn("run-workers"), app.s.spawn("run-workers")];
    for round in 0..9 {
        let enough = published(&app) + random.i64(1..30);
        until("more is published", || {
            (0..4).for_each(|_| app.run(&graph.random_change(Dialect::File, &mut random)));
            published(&app) >= enough
        });
        if round % 3 == 0 {
            migrate(&app, &graph, &mut random, capture, round);
        }
        // Dropping the old one kills it.
        workers[random.usize(..2)] = app.s.spawn("run-workers");
    }
    drop(workers);
    app.s.exits(0, "run-workers --until-empty");

    assert_eq!(delivered(&app), graph.instances(&app.db));
    if capture == "triggers" {
        assert_eq!(app.events(), 0);
    }
    app.s.ok("source verify app");
    app.s.ok("db check");
}

/// Changes the schema, and does what the manual asks for in that mode of capture.
fn migrate(app: &App, graph: &Graph, random: &mut Rng, capture: &str, number: usize) {
    let migration = graph.random_migration(&app.db, random, number);
    println!("{migration}");
    if capture == "scan" {
        app.run(&migration);
    } else if random.bool() {
        app.s.ok("source detach app");
        app.run(&migration);
        app.run(&graph.random_change(Dialect::File, random));
        app.s.ok("source attach app");
    } else {
        app.run(&migration);
        app.run(&graph.random_change(Dialect::File, random));
        app.s.ok("source resync app");
    }
}

/// What the subscriber's messages add up to. Each must follow from those before it.
pub fn delivered(app: &App<impl AppDb>) -> BTreeMap<i64, Value> {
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
    mirror
}

#[test]
fn a_mirror_by_triggers_in_wal_mode_ends_equal() {
    mirrors_end_equal(1, "triggers", "WAL");
}

#[test]
fn a_mirror_by_triggers_in_rollback_mode_ends_equal() {
    mirrors_end_equal(2, "triggers", "DELETE");
}

#[test]
fn a_mirror_by_scan_in_wal_mode_ends_equal() {
    mirrors_end_equal(3, "scan", "WAL");
}

#[test]
fn a_mirror_by_scan_in_rollback_mode_ends_equal() {
    mirrors_end_equal(4, "scan", "DELETE");
}
