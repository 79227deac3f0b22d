//! Enqueueing, loading and routing, and a process for each message.

use std::{thread, time::Instant};

use crate::rig::{Rig, Target, answering, race, rates, report, time, times};

const DURABLE: &str = "PRAGMA synchronous = FULL";

pub fn enqueue(rig: &Rig) {
    if !rig.has("sqlite3", "command -v sqlite3") {
        return;
    }
    let payload = "x".repeat(200);
    rig.fresh("q.db", "");
    rig.sqlite("s.db", &["PRAGMA journal_mode = WAL; CREATE TABLE t (id INTEGER PRIMARY KEY, payload)"]);
    let (ours, theirs) =
        (format!("enqueue -q q {payload}"), format!("{DURABLE}; INSERT INTO t VALUES (NULL, '{payload}')"));
    let [ours, theirs] = race(400, [&mut || rig.run("q.db", &ours), &mut || rig.sqlite("s.db", &[&theirs])]);
    times("one enqueue, against one INSERT by sqlite3 (WAL, FULL)", ours, theirs, Target::AtMost(1.0));
}

/// Two threads that only start a process and wait for it.
fn bare_spawn_rate(rig: &Rig, count: usize) -> f64 {
    let started = Instant::now();
    thread::scope(|scope| {
        for _ in 0..2 {
            scope.spawn(|| {
                let mut command = rig.program("/bin/true", &[]);
                for _ in 0..count / 2 {
                    time(&mut command);
                }
            });
        }
    });
    count as f64 / started.elapsed().as_secs_f64()
}

pub fn exec(rig: &Rig) {
    const COUNT: usize = 2000;
    rig.write("numbers", (0..COUNT).map(|n| n.to_string()));
    let shell = |line: &str| {
        COUNT as f64
            / time(rig.program("sh", &["-c", line]).env("TS_SOCKET", rig.path("ts")).env("NQDIR", rig.path("nq")))
    };
    let mut ours = || {
        rig.fresh("q.db", "--exec /bin/true --max-threads 2");
        rig.drain_rate("q.db", COUNT, "--threads 2")
    };
    let mut xargs = || shell("exec xargs -P2 -n1 /bin/true < numbers");
    let [ours, xargs, bare] = race(7, [&mut ours, &mut xargs, &mut || bare_spawn_rate(rig, COUNT)]);
    rates("2,000 x /bin/true on 2 threads, against xargs -P2 -n1", ours, xargs, Target::AtLeast(1.3));
    rates("  a bare spawn loop on 2 threads, which is the limit, against xargs", bare, xargs, Target::None);
    if rig.has("task-spooler", "command -v tsp") {
        let rate = shell("tsp -S 2; xargs -I{} tsp -n /bin/true < numbers; tsp -w; tsp -K");
        rates("  against task-spooler, submitting included (nothing on disk)", ours, rate, Target::None);
    }
    if rig.has("nq", "command -v nq") {
        rates(
            "  against nq, submitting included (one at a time, no sync)",
            ours,
            shell("xargs -I{} nq -c /bin/true < numbers; nq -w"),
            Target::None,
        );
    }
}

pub fn load(rig: &Rig) {
    if !rig.has("sqlite3", "command -v sqlite3") {
        return;
    }
    const COUNT: usize = 200_000;
    let jsonl = rig.payloads(COUNT);
    let rows = (0..COUNT).map(|n| format!("key-{:03},{n:07},{}", n * 7 % 1000, "x".repeat(184)));
    rig.write("rows.csv", ["k,n,pad".to_owned()].into_iter().chain(rows));
    let ours = |file: &str| {
        rig.fresh("q.db", "--partition-by k");
        rig.usage("q.db", &format!("enqueue -q q --from {file}"))
    };
    let import = |columns: &str, mode: &[&str], file: &str| {
        rig.remove("s.db");
        rig.sqlite("s.db", &[&format!("PRAGMA journal_mode = WAL; CREATE TABLE t ({columns})")]);
        rig.sqlite("s.db", &[&[DURABLE], mode, &[&format!(".import {file} t")]].concat())
    };
    let [lines, their_lines, csv, their_csv] = race(
        5,
        [
            &mut || ours(&jsonl).seconds,
            &mut || import("payload", &[".mode ascii", r".separator \t \n"], &jsonl),
            &mut || ours("rows.csv").seconds,
            &mut || import("k, n, pad", &[".mode csv"], "rows.csv"),
        ],
    );
    times("200,000 JSON lines over 1,000 keys, against sqlite3 .import", lines, their_lines, Target::AtMost(1.3));
    times("the same as CSV", csv, their_csv, Target::AtMost(2.0));
    let (large, mut memory) = (rig.payloads(10 * COUNT), 0.0_f64);
    let mut large = || {
        let usage = ours(&large);
        memory = memory.max(usage.memory);
        usage.seconds
    };
    let [large, small] = race(3, [&mut large, &mut || ours(&jsonl).seconds]);
    times("ten times the lines", large, small, Target::AtMost(12.0));
    report("  its memory", memory, " MB", Target::AtMost(64.0), "");
}

pub fn routing(rig: &Rig) {
    let queues = (0..999).map(|n| format!("[[queue]]\nname = 'q{n}'\nexec = 'true'"));
    let mappings =
        (0..10_000).map(|n| format!("[[mapping]]\nqueue = 'q{}'\nclass = 'c{}'\naction = 'a{n}'", n % 999, n % 100));
    rig.write("many.toml", queues.chain(mappings));
    let big = || {
        rig.fresh("big.db", &answering());
        rig.run("big.db", "apply many.toml");
    };
    big();
    rig.fresh("q.db", "");
    let routed = "enqueue --actor ann --data-area eu --class c7 --action a5007 x";
    let [routed, plain] = race(400, [&mut || rig.run("big.db", routed), &mut || rig.run("q.db", "enqueue -q q x")]);
    times("a routed enqueue among 10,000 mappings, against a plain one", routed, plain, Target::AtMost(1.2));
    let mut among = || {
        big();
        rig.drain_rate("big.db", 100_000, "")
    };
    let mut alone = || {
        rig.fresh("q.db", &answering());
        rig.drain_rate("q.db", 100_000, "")
    };
    let [among, alone] = race(7, [&mut among, &mut alone]);
    rates("a busy queue among 1,000, against one alone", among, alone, Target::AtLeast(0.9));
}
