//! The change pipeline from a PostgreSQL database, on a throwaway server that syncs every commit.

use std::{fs, process::Stdio, thread::sleep, time::Duration};

use crate::{
    cluster::{Cluster, psql, server_program},
    pipeline,
    postgres::{start_server, timed_psql},
    rig::{Rig, Target, Usage, answering, percentile, race, rates, report, sized, time},
    stand_ins,
};

const SCHEMA: &str = "SET client_min_messages = warning;
    DROP SCHEMA IF EXISTS qlane_capture CASCADE; DROP TABLE IF EXISTS orders, lines;
    CREATE TABLE orders (id bigint PRIMARY KEY, customer text, status text, note text);
    CREATE TABLE lines (id bigserial PRIMARY KEY, order_id bigint REFERENCES orders, sku text, price float8, qty int);
    CREATE INDEX ON lines (order_id)";

pub fn source(rig: &Rig) {
    let Some(cluster) = start_server() else { return };
    throughput(rig, &cluster);
    latency(rig, &cluster.url("app"));
    pgbench(rig, &cluster.url("app"));
}

fn captured(rig: &Rig, url: &str, target: &str) {
    psql(url, SCHEMA);
    pipeline::publish_orders(rig, url, target);
}

/// The same orders as those of a SQLite source.
fn insert(rig: &Rig, url: &str, count: usize) {
    let batch = |first: usize| {
        let numbers = format!("FROM generate_series({first}, {}) id", first + 999);
        format!(
            "BEGIN; INSERT INTO orders SELECT id, 'customer ' || id, 'new', 'a note of moderate length' {numbers};
            INSERT INTO lines (order_id, sku, price, qty) SELECT id, 'sku-' || n, 9.5, n {numbers}, generate_series(1, 2) n ORDER BY id; COMMIT;"
        )
    };
    rig.write("insert.sql", (1..count).step_by(1000).map(batch));
    time(timed_psql(rig, url).args(["-f", "insert.sql"]));
}

fn throughput(rig: &Rig, cluster: &Cluster) {
    let (url, count) = (cluster.url("app"), sized(100_000));
    let pass = || -> Usage {
        captured(rig, &url, &answering());
        insert(rig, &url, count);
        rig.usage("p.db", "run-workers --drain")
    };
    let mut memory = 0.0_f64;
    let mut from_server = || {
        let usage = pass();
        memory = memory.max(usage.memory);
        count as f64 / usage.seconds
    };
    let [server, file] = race(3, [&mut from_server, &mut || count as f64 / pipeline::drain(rig, count).seconds]);
    rates(&format!("{count} instances to a stream subscriber, against SQLite"), server, file, Target::AtLeast(0.7));
    report("  its memory", memory, " MB", Target::AtMost(128.0), "");

    psql(&cluster.url("admin"), "ALTER ROLE app SET log_statement = 'all'");
    captured(rig, &url, &answering());
    insert(rig, &url, count);
    let statements = || fs::read_to_string(cluster.dir.join("log")).unwrap().matches("LOG:  statement: ").count();
    let before = statements();
    rig.run("p.db", "run-workers --drain");
    report(
        "  round trips for 1,000 instances",
        (statements() - before) as f64 * 1e3 / count as f64,
        "",
        Target::None,
        "",
    );
    psql(&cluster.url("admin"), "ALTER ROLE app RESET log_statement");
}

fn latency(rig: &Rig, url: &str) {
    captured(rig, url, &format!("--stream {}", stand_ins::command("answer stamp").replace(' ', "~")));
    let _worker = rig.worker("p.db");
    let change = |id| rig.delay(timed_psql(rig, url).args(["-c", &format!("INSERT INTO orders (id) VALUES ({id})")]));
    let slowest = percentile((0..40).map(change).collect(), 1.0);
    report("a change to an idle subscriber, the slowest of 40", slowest * 1e3, " ms", Target::AtMost(250.0), "");
}

fn pgbench(rig: &Rig, url: &str) {
    time(rig.program(server_program("pgbench"), &["-iq", "-s", "2", url]).stderr(Stdio::null()));
    // The triggers of the earlier work serve the store that goes here.
    psql(url, SCHEMA);
    rig.remove("p.db");
    rig.run("p.db", &format!("source add app {url}"));
    let rate = || {
        let mut pgbench = rig.program(server_program("pgbench"), &["-c", "2", "-T", "5", url]);
        let output = pgbench.stdout(Stdio::piped()).stderr(Stdio::null()).output().unwrap();
        let printed = String::from_utf8_lossy(&output.stdout);
        printed.split_once("tps = ").unwrap().1.split(' ').next().unwrap().parse::<f64>().unwrap()
    };
    let captured = |has_worker: bool| {
        rig.run("p.db", "object add account --source app --table pgbench_accounts");
        rig.run("p.db", "profile add all --object account");
        rig.run("p.db", &format!("subscriber add all --profile all {}", answering()));
        let worker = has_worker.then(|| rig.worker("p.db"));
        let rate = rate();
        drop(worker);
        rig.run("p.db", "run-workers --until-empty");
        for command in ["subscriber delete all --yes", "profile delete all", "object delete account"] {
            rig.run("p.db", command);
        }
        rate
    };
    let [logged, published, plain] = race(3, [&mut || captured(false), &mut || captured(true), &mut || rate()]);
    rates("pgbench with its accounts captured, against not", logged, plain, Target::AtLeast(0.8));
    rates("  with a worker on the same cores", published, plain, Target::None);
}

/// Changes come in bursts to 1,000 orders, each burst once the last has left the log.
pub fn bloat(rig: &Rig) {
    const BURST: usize = 25_000;
    let Some(cluster) = start_server() else { return };
    let url = cluster.url("app");
    captured(rig, &url, &answering());
    insert(rig, &url, 1000);
    let _worker = rig.worker("p.db");
    let burst = |_| {
        psql(&url, &"UPDATE orders SET status = status;".repeat(BURST / 1000));
        while psql(&url, "SELECT EXISTS (SELECT FROM qlane_capture.events)") == "t" {
            sleep(Duration::from_millis(50));
        }
        psql(&url, "SELECT pg_total_relation_size('qlane_capture.events') / 1048576.0").parse::<f64>().unwrap()
    };
    let sizes: Vec<_> = (0..sized(5_000_000 / BURST)).map(burst).collect();
    let (first, second) = sizes.split_at(sizes.len() / 2);
    let [first, second] = [first, second].map(|half| percentile(half.to_vec(), 1.0));
    let what = format!("the log's size over {} changes, second half against first", sizes.len() * BURST);
    report(&what, second / first, "x", Target::AtMost(1.5), &format!("({second:.1} MB against {first:.1} MB)"));
}
