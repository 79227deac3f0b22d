//! Measures qlane beside its peers, in interleaved runs, and prints ratios. docs/performance.md
//! says how to install the peers. `cargo bench -- load stream` runs only those parts.
//! `QLANE=PATH` measures another binary than the one that cargo has built.

#[path = "../../tests/cli/cluster.rs"]
#[expect(dead_code, reason = "the tests use more of it")]
mod cluster;
mod engine;
mod handlers;
mod insight;
mod lookup;
mod neighbours;
mod pipeline;
mod postgres;
mod relay;
mod rig;
mod scale;
mod schedules;
mod server_source;
mod stand_ins;
mod tenfold;
mod web;
mod workflows;

use rig::Rig;

type Part = (&'static str, fn(&Rig));

const PARTS: &[Part] = &[
    ("enqueue", engine::enqueue),
    ("exec", engine::exec),
    ("load", engine::load),
    ("routing", engine::routing),
    ("stream", handlers::stream),
    ("http", handlers::http),
    ("serve", web::serve),
    ("outage", web::outage),
    ("latency", handlers::latency),
    ("contention", handlers::contention),
    ("idle", handlers::idle),
    ("watch", handlers::watch),
    ("each", workflows::each),
    ("jobs", workflows::jobs),
    ("dependencies", workflows::dependencies),
    ("schedules", schedules::idle),
    ("firing", schedules::firing),
    ("run", schedules::run),
    ("backlog", scale::backlog),
    ("growth", scale::growth),
    ("tenfold", tenfold::tenfold),
    ("insight", insight::insight),
    ("delayed", neighbours::delayed),
    ("threads", neighbours::threads),
    ("alerts", neighbours::alerts),
    ("ids", neighbours::ids),
    ("waiters", neighbours::waiters),
    ("bulk", neighbours::bulk),
    ("pipeline", pipeline::throughput),
    ("capture", pipeline::capture),
    ("lookup", lookup::lookup),
    ("scan", pipeline::scan),
    ("postgres", postgres::postgres),
    ("postgres-backlog", postgres::backlog),
    ("postgres-source", server_source::source),
    ("postgres-log", server_source::bloat),
];

fn main() {
    let wanted: Vec<_> = std::env::args().skip(1).filter(|arg| arg != "--bench").collect();
    if stand_ins::serve(&wanted) {
        return;
    }
    if let Some(unknown) = wanted.iter().find(|name| PARTS.iter().all(|(known, _)| known != name)) {
        eprintln!("there is no part '{unknown}'; there are {:?}", Vec::from_iter(PARTS.iter().map(|(name, _)| name)));
        std::process::exit(2);
    }
    for (name, part) in PARTS.iter().filter(|(name, _)| wanted.is_empty() || wanted.iter().any(|one| one == name)) {
        println!("== {name}");
        part(&Rig::new());
    }
}
