//! Random objects, changes, migrations, redefinitions and kills beside a second store. With no command to mend
//! anything, what was delivered must add up to the source.
//!
//! `QLANE_TEST_SEEDS=N` runs each test with N seeds in place of one.

use std::{collections::BTreeMap, env};

use fastrand::Rng;
use serde_json::Value;

use super::{
    App, AppDb,
    random_graph::{Dialect, Graph},
};
use crate::support::{Process, until};

pub fn seeds(first: u64) -> impl Iterator<Item = u64> {
    let count = env::var("QLANE_TEST_SEEDS").map_or(1, |seeds| seeds.parse().unwrap());
    (0..count).map(move |round| first + 100 * round)
}

fn mirrors_end_equal(first_seed: u64, capture: &str, journal: &str) {
    seeds(first_seed).for_each(|seed| mirror_ends_equal(seed, capture, journal));
}

/// Has the subscriber `mirror` keep all that is published of the graph. Returns the worker of a copy of the store.
pub fn start_mirror(app: &App<impl AppDb>, graph: &Graph, capture: &str) -> Process {
    app.s.ok(&format!("source set app --capture {capture} --auto-resync yes"));
    app.s.ok(&format!("object add order --source app {} --new-columns publish", graph.options()));
    app.s.ok("profile add all --object order");
    app.s.ok("subscriber add mirror --profile all --pull");
    app.s.ok("service set default-event --poll 5ms --events 7 --agents 2");
    app.s.ok("subscriber backfill mirror");
    app.s.ok("db backup copy.db");
    app.s.spawn("--db copy.db run-workers")
}

/// The remainders by 5 of the ids that the object's filter and the profile's keep out.
#[derive(Default)]
pub struct Filters([Option<i64>; 2]);

impl Filters {
    pub fn change(&mut self, app: &App<impl AppDb>, random: &mut Rng) {
        let which = random.usize(..2);
        self.0[which] = Some(random.i64(0..6)).filter(|remainder| *remainder < 5);
        let filter =
            self.0[which].map_or("--unset filter".to_owned(), |remainder| format!("--filter 'id % 5 <> {remainder}'"));
        let command = format!("{} {filter}", ["object set order", "profile set all"][which]);
        println!("{command}");
        app.s.ok(&command);
    }

    pub fn applied_to(&self, mut instances: BTreeMap<i64, Value>) -> BTreeMap<i64, Value> {
        instances.retain(|id, _| !self.0.contains(&Some(id % 5)));
        instances
    }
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
    let (_copy, mut filters) = (start_mirror(&app, &graph, capture), Filters::default());
    let mut workers = [app.s.spawn("run-workers"), app.s.spawn("run-workers")];
    for round in 0..9 {
        let enough = published(&app) + random.i64(1..30);
        until("more is published", || {
            (0..4).for_each(|_| app.run(&graph.random_change(Dialect::File, &mut random)));
            published(&app) >= enough
        });
        if round % 3 == 0 {
            migrate(&app, &graph, &mut random, round);
        } else {
            filters.change(&app, &mut random);
        }
        // Dropping the old one kills it.
        workers[random.usize(..2)] = app.s.spawn("run-workers");
    }
    drop(workers);
    app.s.exits(0, "run-workers --until-empty");

    assert_eq!(delivered(&app), filters.applied_to(graph.instances(&app.db)));
    if capture == "triggers" {
        assert_eq!(app.events(), 0);
    }
    app.s.ok("source verify app");
    app.s.ok("db check");
}

fn migrate(app: &App, graph: &Graph, random: &mut Rng, number: usize) {
    let migration = graph.random_migration(&app.db, random, number);
    println!("{migration}");
    let is_detached = random.u8(..3) == 0;
    if is_detached {
        app.s.ok("source detach app");
    }
    app.run(&migration);
    app.run(&graph.random_change(Dialect::File, random));
    if is_detached {
        app.s.ok("source attach app");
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
        // An instance may be deleted before the subscriber has heard of it.
        assert!(message["op"] == "delete" || old.is_none() == (message["op"] == "create"), "{message}");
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
