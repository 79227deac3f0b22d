//! Stream and HTTP handlers, and a worker's delay, courtesy and thrift.

use std::{
    process::Stdio,
    time::{Duration, Instant},
};

use crate::{
    rig::{Background, Rig, Target, answering, peak_memory, percentile, race, rates, report, time, times},
    stand_ins,
};

const COUNT: usize = 100_000;

pub fn stream_rate(rig: &Rig, settings: &str) -> f64 {
    rig.fresh("q.db", format!("{} {settings}", answering()).trim());
    rig.drain_rate("q.db", COUNT, "")
}

/// A Python peer's rate, or NaN if it is not installed.
fn python<'a>(rig: &'a Rig, peer: &'a str, count: usize) -> impl FnMut() -> f64 + 'a {
    let is_installed = rig.has(peer, &format!("python3 -c 'import {peer}'"));
    move || {
        rig.remove("peer.db");
        let args = ["-c", include_str!("peers.py"), peer, "peer.db", &count.to_string()];
        let output = is_installed
            .then(|| rig.program("python3", &args).stdout(Stdio::piped()).stderr(Stdio::inherit()).output().unwrap());
        output.map_or(f64::NAN, |output| String::from_utf8_lossy(&output.stdout).trim().parse().unwrap())
    }
}

pub fn stream(rig: &Rig) {
    let [plain, keyed, strict, honker] = race(
        5,
        [
            &mut || stream_rate(rig, ""),
            &mut || stream_rate(rig, "--partition-by k"),
            &mut || stream_rate(rig, "--order strict --lane-batch 1000"),
            &mut python(rig, "honker", COUNT),
        ],
    );
    let target = |least| if honker.is_nan() { Target::None } else { Target::AtLeast(least) };
    rates("100,000 without keys, against honker in batches of 100 (no fsync)", plain, honker, target(3.5));
    rates("the same over 1,000 keys", keyed, honker, target(1.8));
    rates("one strict lane with --lane-batch 1000", strict, honker, target(0.5));
    rates("without keys, against huey's dequeue (its defaults)", plain, python(rig, "huey", 5000)(), Target::None);
}

pub fn http(rig: &Rig) {
    let url = stand_ins::sink();
    let rate = |handler: &str, count| {
        rig.fresh("q.db", &format!("{handler} --max-threads 4"));
        rig.drain_rate("q.db", count, "")
    };
    let [http, exec] =
        race(5, [&mut || rate(&format!("--http {url}"), 20_000), &mut || rate("--exec /bin/true", 2000)]);
    rates("HTTP on 4 threads, against a process for each message", http, exec, Target::AtLeast(3.0));
}

pub fn latency(rig: &Rig) {
    let stamp = stand_ins::command(&format!("stamp {}", rig.path("stamp").display()));
    let words: Vec<_> = stamp.split(' ').collect();
    rig.run("q.db", "init");
    let _worker = rig.worker("q.db");
    let mut ours = || rig.delay(&mut rig.qlane("q.db", &format!("submit -- {stamp}")));
    if rig.has("task-spooler", "command -v tsp") {
        let tsp = |args: &[&str]| {
            let mut command = rig.program("tsp", args);
            command.env("TS_SOCKET", rig.path("ts")).env("TMPDIR", rig.path(""));
            command
        };
        let [ours, theirs] = race(100, [&mut ours, &mut || rig.delay(&mut tsp(&words))]);
        time(&mut tsp(&["-K"]));
        times("submit to start, against task-spooler (nothing on disk)", ours, theirs, Target::AtMost(1.3));
    }
    if rig.has("pueue", "command -v pueued") {
        let pueue = |program: &str, args: &[&str]| {
            let mut command = rig.program(program, args);
            command
                .envs(["HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_RUNTIME_DIR"].map(|name| (name, rig.path(""))));
            command
        };
        let _daemon = Background(pueue("pueued", &[]).stderr(Stdio::null()).spawn().unwrap());
        std::thread::sleep(Duration::from_secs(1));
        let [ours, theirs] = race(15, [&mut ours, &mut || rig.delay(&mut pueue("pueue", &["add", "--", &stamp]))]);
        times("  against pueue (a state file, not synced)", ours, theirs, Target::None);
    }
}

pub fn contention(rig: &Rig) {
    rig.fresh("q.db", &answering());
    rig.run("q.db", "queue add other");
    rig.run("q.db", &format!("enqueue -q q --from {}", rig.payloads(1_500_000)));
    let enqueue = || rig.run("q.db", "enqueue -q other x");
    let idle = percentile((0..300).map(|_| enqueue()).collect(), 0.9);
    let mut drain = Background(rig.qlane("q.db", "run-workers --drain").spawn().unwrap());
    std::thread::sleep(Duration::from_millis(200));
    let busy = percentile((0..200).map(|_| enqueue()).collect(), 0.9);
    let produce = || (0..20).filter(|_| !rig.qlane("q.db", "enqueue -q other x").status().unwrap().success()).count();
    let errors: usize = std::thread::scope(|scope| {
        [(); 32].map(|()| scope.spawn(produce)).map(|producer| producer.join().unwrap()).iter().sum()
    });
    assert!(drain.0.try_wait().unwrap().is_none(), "the drain ended before the producers did");
    times("p90 of enqueue during a full-speed drain, against idle", busy, idle, Target::AtMost(5.0));
    report("errors from 32 producers of 20 each, meanwhile", errors as f64, "", Target::AtMost(0.0), "");
}

pub fn idle(rig: &Rig) {
    rig.fresh("q.db", "--exec true");
    rig.drain_rate("q.db", 100, "");
    let (worker, started) = (rig.worker("q.db"), Instant::now());
    let used = || {
        let threads = std::fs::read_dir(format!("/proc/{}/task", worker.0.id())).unwrap().flatten();
        let nanoseconds = |stat: String| stat.split(' ').next().unwrap().parse::<f64>().unwrap();
        threads
            .map(|thread| nanoseconds(std::fs::read_to_string(thread.path().join("schedstat")).unwrap()))
            .sum::<f64>()
            / 1e9
    };
    let before = used();
    std::thread::sleep(Duration::from_secs(10));
    report(
        "an idle worker's share of a core",
        (used() - before) / started.elapsed().as_secs_f64() * 100.0,
        "%",
        Target::AtMost(0.2),
        "",
    );
    report("  its memory", peak_memory(worker.0.id()).unwrap(), " MB", Target::AtMost(20.0), "");
}

pub fn watch(rig: &Rig) {
    let mut watched = || {
        rig.fresh("q.db", &answering());
        rig.run("q.db", "queue watch q --notify-exec true");
        rig.run("q.db", "alert add late -q q --pending 1000000 --oldest 1h --notify-exec true");
        rig.drain_rate("q.db", COUNT, "")
    };
    let [watched, plain] = race(15, [&mut watched, &mut || stream_rate(rig, "")]);
    rates("a drain with a watch and an alert, against one without", watched, plain, Target::AtLeast(0.95));
}
