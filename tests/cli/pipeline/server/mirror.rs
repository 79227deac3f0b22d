//! Long and short transactions at once, rollbacks, migrations, redefinitions, killed workers, a second store and a
//! crashing server, after which what was delivered must add up to the source.

use fastrand::Rng;

use super::Server;
use crate::{
    cluster::Session,
    pipeline::{
        mirror::{Filters, delivered, published, seeds, start_mirror},
        random_graph::{Dialect, Graph},
    },
    support::until,
};

/// Sessions that take turns, each ending its transaction at its own rate. One that meets another's lock gives up.
struct Writers([(Session, u32); 3]);

impl Writers {
    fn connect(app: &Server) -> Self {
        Self([1, 4, 40].map(|length| {
            let mut session = Session::open(&app.db.url("app"));
            assert!(session.run("SET lock_timeout = '2ms'; BEGIN"));
            (session, length)
        }))
    }

    fn write(&mut self, graph: &Graph, random: &mut Rng) {
        for (session, length) in &mut self.0 {
            session.run(&graph.random_change(Dialect::Server, random));
            if random.u32(..*length) == 0 {
                assert!(session.run(if random.u8(..5) == 0 { "ROLLBACK AND CHAIN" } else { "COMMIT AND CHAIN" }));
            }
        }
    }

    fn commit(&mut self) {
        self.0.iter_mut().for_each(|(session, _)| assert!(session.run("COMMIT AND CHAIN")));
    }
}

fn mirror_ends_equal(seed: u64, capture: &str) {
    let mut random = Rng::with_seed(seed);
    let graph = Graph::random(&mut random);
    println!("seed {seed}: {}", graph.options());
    let Some(app) = Server::start(&graph.schema()) else { return };
    let mut writers = Writers::connect(&app);
    (0..30).for_each(|_| writers.write(&graph, &mut random));
    writers.commit();
    let (_copy, mut filters) = (start_mirror(&app, &graph, capture), Filters::default());
    let mut workers = [app.s.spawn("run-workers"), app.s.spawn("run-workers")];
    for round in 0..6 {
        let enough = published(&app) + random.i64(1..30);
        until("more is published", || {
            writers.write(&graph, &mut random);
            published(&app) >= enough
        });
        if round % 3 == 0 {
            writers.commit();
            let migration = graph.random_server_migration(&mut random, round);
            println!("{migration}");
            app.run(&migration);
            writers.write(&graph, &mut random);
            writers.commit();
        } else if round % 3 == 1 {
            app.db.control("restart");
            writers = Writers::connect(&app);
        } else {
            filters.change(&app, &mut random);
        }
        // Dropping the old one kills it.
        workers[random.usize(..2)] = app.s.spawn("run-workers");
    }
    writers.commit();
    drop(workers);
    app.s.ok("run-workers --until-empty");

    assert_eq!(delivered(&app), filters.applied_to(graph.instances(&app.db)));
    if capture == "triggers" {
        assert_eq!(app.logged(), 0);
    }
    app.s.ok("source verify app");
    app.s.ok("db check");
}

#[test]
fn a_mirror_by_triggers_ends_equal() {
    seeds(5).for_each(|seed| mirror_ends_equal(seed, "triggers"));
}

#[test]
fn a_mirror_by_scan_ends_equal() {
    seeds(6).for_each(|seed| mirror_ends_equal(seed, "scan"));
}
