//! What work costs beside much that has nothing to do with it, against the same work alone.

use std::{
    fs,
    thread::sleep,
    time::{Duration, Instant},
};

use crate::rig::{Background, Rig, Target, answering, processor_time, race, report, times};

const ALONE: Target = Target::AtMost(1.5);

fn await_count(rig: &Rig, db: &str, state: &str, count: usize) {
    let mut command = rig.qlane(db, &format!("message count --state {state}"));
    command.stdout(std::process::Stdio::piped());
    while String::from_utf8(command.output().unwrap().stdout).unwrap().trim() != count.to_string() {
        sleep(Duration::from_millis(100));
    }
}

/// A file with the ordered queue `q`, and `count` others that each hold a delayed message.
fn with_waiting_queues(rig: &Rig, db: &str, count: usize) {
    rig.fresh(db, &format!("{} --order strict", answering()));
    if count > 0 {
        rig.write("queues.toml", (0..count).map(|n| format!("[[queue]]\nname = 'app{n}_in'\nexec = 'true'")));
        rig.run(db, "apply queues.toml");
        let insert =
            "INSERT INTO inbox (queue, payload, delay) SELECT name, 'x', '7d' FROM queues WHERE name GLOB 'app*'";
        rusqlite::Connection::open(rig.path(db)).unwrap().execute(insert, []).unwrap();
        rig.run(db, "run-workers --drain");
    }
}

/// The seconds that a running worker takes over 1,000 ordered messages, and its loop's processor time.
fn ordered_work(rig: &Rig, db: &str, worker: &Background) -> [f64; 2] {
    let before = processor_time(worker.0.id());
    let seconds = rig.run(db, &format!("enqueue -q q --from {}", rig.payloads(1000))) + rig.run(db, "queue wait q");
    [seconds, processor_time(worker.0.id()) - before]
}

fn compare_ordered_work(rig: &Rig, what: &str, crowded: &Background) {
    with_waiting_queues(rig, "q.db", 0);
    let alone = rig.worker("q.db");
    let (mut ours, mut theirs) = (0.0, 0.0);
    let trial = |db, worker, used: &mut f64| {
        let [seconds, processor] = ordered_work(rig, db, worker);
        *used += processor;
        seconds
    };
    let [beside, by_itself] =
        race(3, [&mut || trial("big.db", crowded, &mut ours), &mut || trial("q.db", &alone, &mut theirs)]);
    times(&format!("1,000 ordered messages beside {what}, against alone"), beside, by_itself, ALONE);
    times("  the loop's processor time", ours / 3.0, theirs / 3.0, Target::None);
}

pub fn delayed(rig: &Rig) {
    with_waiting_queues(rig, "big.db", 10_000);
    let worker = rig.worker("big.db");
    rig.run("big.db", "enqueue -q q --wait x");
    compare_ordered_work(rig, "10,000 queues with a delayed message", &worker);
}

pub fn threads(rig: &Rig) {
    with_waiting_queues(rig, "big.db", 0);
    // Each handler waits for a lock, and so ends when the benchmark does.
    let gate = fs::File::create(rig.path("gate")).unwrap();
    gate.lock().unwrap();
    rig.run("big.db", "queue add slow --exec flock~-s~gate~true --max-threads 500 --batch 1");
    rig.run("big.db", &format!("enqueue -q slow --from {}", rig.payloads(500)));
    let worker = Background(rig.qlane("big.db", "run-workers --threads 501").spawn().unwrap());
    await_count(rig, "big.db", "running", 500);
    rig.run("big.db", "enqueue -q q --wait x");
    compare_ordered_work(rig, "500 busy threads", &worker);
}

pub fn alerts(rig: &Rig) {
    let idle_share = |db: &str, alerts: &mut dyn Iterator<Item = String>| {
        with_waiting_queues(rig, db, 500);
        let alert =
            |(n, glob)| format!("[[alert]]\nname = 'a{n}'\nqueue = '{glob}'\npending = 9\nnotify_exec = 'true'");
        rig.write("alerts.toml", alerts.enumerate().map(alert));
        rig.run(db, "apply alerts.toml");
        let worker = rig.worker(db);
        rig.run(db, "enqueue -q q --wait x");
        let before = processor_time(worker.0.id());
        sleep(Duration::from_secs(10));
        (processor_time(worker.0.id()) - before) * 10.0
    };
    let many = idle_share("big.db", &mut (0..500).map(|n| format!("*p{n}_*")));
    let one = idle_share("q.db", &mut ["*".to_owned()].into_iter());
    let detail = format!("({many:.2}% of a core against {one:.2}%)");
    report("idling with 500 glob alerts over 500 busy queues, against one alert", many / one, "x", ALONE, &detail);
}

pub fn ids(rig: &Rig) {
    for (db, size) in [("big.db", 100_000), ("q.db", 200)] {
        rig.fresh(db, "");
        rig.write("lines", (0..2000).map(|_| "x".repeat(size)));
        rig.run(db, "enqueue -q q --from lines");
    }
    let list = |db| rig.run(db, "message list -o ids");
    let [large, small] = race(21, [&mut || list("big.db"), &mut || list("q.db")]);
    times("the ids of 2,000 messages of 100 kB, against 200 bytes", large, small, ALONE);
}

pub fn waiters(rig: &Rig) {
    const COUNT: usize = 100_000;
    let wait_in = |words: &str| {
        rig.run("q.db", "queue add idle --pull --if-not-exists");
        Background(rig.qlane("q.db", &format!("enqueue -q idle --wait {words}")).spawn().unwrap())
    };
    let drain_beside = |count: usize| {
        rig.fresh("q.db", &answering());
        let _waiters: Vec<_> = (0..count).map(|_| wait_in("x")).collect();
        await_count(rig, "q.db", "pending", count);
        COUNT as f64 / rig.drain_rate("q.db", COUNT, "")
    };
    let [beside, alone] = race(3, [&mut || drain_beside(50), &mut || drain_beside(0)]);
    times("a drain beside 50 waiters, against alone", beside, alone, ALONE);

    let waiter_share = |handler: &str| {
        rig.fresh("q.db", &format!("--exec {handler}"));
        let waiter = wait_in(&format!("--from {}", rig.payloads(10_000)));
        await_count(rig, "q.db", "pending", 10_000);
        rig.run("q.db", &format!("enqueue -q q --from {}", rig.payloads(2000)));
        let _worker = rig.worker("q.db");
        let before = processor_time(waiter.0.id());
        sleep(Duration::from_secs(1));
        processor_time(waiter.0.id()) - before
    };
    let [failing, working] = race(3, [&mut || waiter_share("false"), &mut || waiter_share("true")]);
    times("a second of waiting for 10,000 while another queue fails, against while it works", failing, working, ALONE);
}

/// How long an `enqueue` waits while an operator changes a large backlog.
pub fn bulk(rig: &Rig) {
    rig.fresh("q.db", "--pull --partition-by k");
    rig.run("q.db", &format!("enqueue -q q --from {}", rig.payloads(200_000)));
    for verb in ["requeue", "cancel", "delete"] {
        let started = Instant::now();
        let mut command = Background(rig.qlane("q.db", &format!("message {verb} -q q --yes")).spawn().unwrap());
        let mut longest = 0.0_f64;
        while command.0.try_wait().unwrap().is_none() {
            longest = longest.max(rig.run("q.db", "enqueue x"));
            sleep(Duration::from_millis(50));
        }
        let took = format!("(it took {:.1} s)", started.elapsed().as_secs_f64());
        report(&format!("the slowest enqueue during a {verb}"), longest * 1e3, " ms", Target::AtMost(250.0), &took);
    }
}
