//! Work that must cost no more than its size says: ten times as much, on a file and on PostgreSQL.

use crate::{
    postgres::{remove_store, start_server},
    rig::{Rig, Target, race, sized, times},
};

/// Sets up work of a size in an empty store, and returns the seconds that it takes.
type Work = fn(&Rig, &str, usize) -> f64;

const WORKS: [(&str, usize, Work); 6] = [
    ("queues with one message each", 200, |rig, db, size| spread(rig, db, size, false)),
    ("such queues, with a dependent of their package", 200, |rig, db, size| spread(rig, db, size, true)),
    ("messages in a queue that is deleted, beside an edge for each 300", 60_000, delete),
    ("dependents cancelled with their prerequisite", 2000, cascade),
    ("messages that expire", 2000, expire),
    ("takes, beside ten times as many blocked with --always", 100, take),
];

pub fn tenfold(rig: &Rig) {
    let cluster = start_server();
    for db in ["q.db".to_owned()].into_iter().chain(cluster.as_ref().map(|cluster| cluster.url("app"))) {
        let is_file = db == "q.db";
        println!("-- on {}", if is_file { "a file" } else { "PostgreSQL" });
        for (what, size, work) in WORKS {
            let trial = |size| {
                if is_file {
                    rig.remove(&db)
                } else {
                    remove_store(&db)
                }
                work(rig, &db, size)
            };
            let size = sized(size);
            let [large, small] = race(3, [&mut || trial(size * 10), &mut || trial(size)]);
            times(&format!("{} {what}, against {size}", size * 10), large, small, Target::AtMost(12.0));
        }
    }
}

fn load(rig: &Rig, db: &str, count: usize, options: &str) {
    rig.run(db, &format!("enqueue --from {} {options}", rig.payloads(count)));
}

fn spread(rig: &Rig, db: &str, queues: usize, has_dependent: bool) -> f64 {
    rig.write("queues.toml", (0..queues).map(|n| format!("[[queue]]\nname = 'q{n}'\nexec = 'true'")));
    rig.run(db, "apply queues.toml");
    rig.write("spread.jsonl", (0..queues).map(|n| format!(r#"{{"queue": "q{n}", "payload": "x"}}"#)));
    rig.run(db, "enqueue --envelope --from spread.jsonl");
    if has_dependent {
        rig.run(db, "enqueue -q q0 --after-package 1 x");
    }
    rig.run(db, "run-workers --drain")
}

/// The queue `q`, and `first`, which has the message 1.
fn with_prerequisite(rig: &Rig, db: &str) {
    rig.run(db, "queue add first --pull");
    rig.run(db, "queue add q --pull");
    rig.run(db, "enqueue -q first x");
}

fn delete(rig: &Rig, db: &str, count: usize) -> f64 {
    with_prerequisite(rig, db);
    load(rig, db, count.div_ceil(300), "-q first --after 1");
    load(rig, db, count, "-q q");
    rig.run(db, "queue delete q --force --yes")
}

fn cascade(rig: &Rig, db: &str, count: usize) -> f64 {
    with_prerequisite(rig, db);
    load(rig, db, count, "-q q --after 1");
    rig.run(db, "cancel 1 --yes")
}

fn expire(rig: &Rig, db: &str, count: usize) -> f64 {
    rig.run(db, "queue add q --exec true");
    load(rig, db, count, "-q q --expires 1ms");
    rig.run(db, "run-workers --drain")
}

fn take(rig: &Rig, db: &str, takes: usize) -> f64 {
    with_prerequisite(rig, db);
    // Only a failure somewhere makes a take search.
    rig.run(db, "queue add failing --retry none --exec false");
    rig.run(db, "enqueue -q failing x");
    crate::scale::seconds(rig, db, "run-workers --drain");
    load(rig, db, takes * 10, "-q q --after 1 --always");
    load(rig, db, takes, "-q q");
    (0..takes).map(|_| rig.run(db, "message take -q q")).sum()
}
