//! The change pipeline, from an application's INSERT to a subscriber.

use crate::{
    handlers::stream_rate,
    rig::{Rig, Target, Usage, answering, percentile, race, rates, report, sized, times},
    stand_ins,
};

fn application(rig: &Rig) {
    rig.remove("app.db");
    let schema = "PRAGMA journal_mode = WAL;
        CREATE TABLE orders (id INTEGER PRIMARY KEY, customer TEXT, status TEXT, note TEXT);
        CREATE TABLE lines (id INTEGER PRIMARY KEY, order_id INTEGER REFERENCES orders, sku TEXT, price REAL, qty INTEGER);
        CREATE INDEX lines_by_order ON lines (order_id);";
    rig.sqlite("app.db", &[schema]);
}

fn captured(rig: &Rig, target: &str) {
    application(rig);
    publish_orders(rig, "app.db", target);
}

pub fn publish_orders(rig: &Rig, source: &str, target: &str) {
    rig.remove("p.db");
    for command in [
        &format!("source add app {source} --capture triggers"),
        "object add order --source app --table orders --child lines",
        "profile add all --object order",
    ] {
        rig.run("p.db", command);
    }
    rig.run("p.db", &format!("subscriber add all --profile all {target}"));
}

/// Orders with two lines each, a thousand to a transaction, made inside SQLite so that little but it is timed.
fn insert(rig: &Rig, count: usize) -> f64 {
    let batch = |first: usize| {
        let numbers = format!("FROM generate_series({first}, {})", first + 999);
        format!(
            "BEGIN; INSERT INTO orders SELECT value, 'customer ' || value, 'new', 'a note of moderate length' {numbers};
            INSERT INTO lines SELECT NULL, value, 'sku-' || n, 9.5, n {numbers} CROSS JOIN (SELECT 1 n UNION ALL SELECT 2); COMMIT;"
        )
    };
    rig.write("insert.sql", (1..count).step_by(1000).map(batch));
    rig.sqlite("app.db", &[".read insert.sql"])
}

/// The same rows with a statement for each, as most applications write them.
fn insert_singly(rig: &Rig, count: usize) -> f64 {
    let order = |n: usize| {
        let line = |part| format!("INSERT INTO lines VALUES (NULL, {n}, 'sku-{part}', 9.5, {part});");
        let seam = if n.is_multiple_of(1000) { "COMMIT; BEGIN;" } else { "" };
        format!(
            "INSERT INTO orders VALUES ({n}, 'customer {n}', 'new', 'a note of moderate length'); {} {} {seam}",
            line(1),
            line(2)
        )
    };
    rig.write(
        "insert.sql",
        ["BEGIN;".to_owned()].into_iter().chain((1..=count).map(order)).chain(["COMMIT;".to_owned()]),
    );
    rig.sqlite("app.db", &[".read insert.sql"])
}

/// Takes that many new orders to a stream subscriber.
pub fn drain(rig: &Rig, count: usize) -> Usage {
    captured(rig, &answering());
    insert(rig, count);
    rig.usage("p.db", "run-workers --drain")
}

pub fn throughput(rig: &Rig) {
    if !rig.has("sqlite3", "command -v sqlite3") {
        return;
    }

    let [small, plain] =
        race(3, [&mut || 1e5 / drain(rig, 100_000).seconds, &mut || stream_rate(rig, "--partition-by k")]);
    rates("100,000 instances to a stream subscriber, against a keyed drain", small, plain, Target::AtLeast(0.1));
    let large = drain(rig, 1_000_000);
    rates("ten times as many, against that", 1e6 / large.seconds, small, Target::AtLeast(0.9));
    report("  its memory", large.memory, " MB", Target::AtMost(128.0), "");
}

pub fn capture(rig: &Rig) {
    if !rig.has("sqlite3", "command -v sqlite3") {
        return;
    }
    for (how, insert, count) in [
        ("INSERT ... SELECT", insert as fn(&Rig, usize) -> f64, 100_000),
        ("an unprepared INSERT a row", insert_singly, 20_000),
    ] {
        let mut with = || {
            captured(rig, "--pull");
            insert(rig, count)
        };
        let mut without = || {
            application(rig);
            insert(rig, count)
        };
        let [with, without] = race(5, [&mut with, &mut without]);
        times(&format!("batches of 1,000 orders by {how}, captured against not"), with, without, Target::AtMost(2.0));
    }
    captured(rig, &format!("--stream {}", stand_ins::command("answer stamp").replace(' ', "~")));
    let _worker = rig.worker("p.db");
    let change = || {
        rig.delay(
            &mut rig.program("sqlite3", &["app.db", ".timeout 5000", "INSERT INTO orders (status) VALUES ('new')"]),
        )
    };
    let delays: Vec<_> = (0..40).map(|_| change()).collect();
    report(
        "a change to an idle subscriber, the slowest of 40",
        percentile(delays, 1.0) * 1e3,
        " ms",
        Target::AtMost(250.0),
        "",
    );
}

pub fn scan(rig: &Rig) {
    if !rig.has("sqlite3", "command -v sqlite3") {
        return;
    }
    application(rig);
    let count = sized(100_000);
    insert(rig, count);
    rig.remove("p.db");
    rig.run("p.db", "source add app app.db --capture scan");
    rig.run("p.db", "object add order --source app --table orders --child lines");
    let mut ours = || {
        // The file changes, and none of its instances does.
        rig.sqlite("app.db", &["CREATE TABLE IF NOT EXISTS other (x); INSERT INTO other VALUES (1)"]);
        rig.run("p.db", "run-workers --drain")
    };
    let mut theirs = || rig.sqlite("app.db", &[".output /dev/null", "SELECT * FROM orders", "SELECT * FROM lines"]);
    let [ours, theirs] = race(5, [&mut ours, &mut theirs]);
    let what = format!("a scan of {count} unchanged instances, against sqlite3 printing them");
    times(&what, ours, theirs, Target::AtMost(5.0));
}
