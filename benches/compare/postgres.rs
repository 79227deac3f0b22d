//! The PostgreSQL store beside its peers, on one throwaway server that syncs every commit.

use std::{
    fs,
    io::{BufRead, BufReader, Write},
    process::{Command, Stdio},
    thread::sleep,
    time::{Duration, Instant},
};

use crate::{
    cluster::{Cluster, psql, psql_command},
    relay,
    rig::{Background, Rig, Target, answering, percentile, processor_time, race, rates, report, sized, time, times},
    scale, stand_ins,
};

pub fn start_server() -> Option<Cluster> {
    let cluster = Cluster::start()?;
    psql(&cluster.url("admin"), "ALTER SYSTEM SET max_connections = 200");
    cluster.control("restart");
    let durable = "SELECT current_setting('fsync'), current_setting('synchronous_commit')";
    assert_eq!(psql(&cluster.url("app"), durable), "on|on");
    println!("PostgreSQL {} in {}", psql(&cluster.url("app"), "SHOW server_version"), cluster.dir.display());
    Some(cluster)
}

pub fn timed_psql(rig: &Rig, url: &str) -> Command {
    rig.program(psql_command(url).get_program(), &["-Xq", "-v", "ON_ERROR_STOP=1", url])
}

pub fn remove_store(url: &str) {
    psql(url, "DROP SCHEMA IF EXISTS qlane CASCADE");
}

fn drain_rate(rig: &Rig, url: &str, count: usize, settings: &str) -> f64 {
    remove_store(url);
    rig.fresh(url, &format!("{} {settings}", answering()));
    let rate = rig.drain_rate(url, count, "");
    // Or its vacuum would run in the peer's time.
    remove_store(url);
    rate
}

pub fn postgres(rig: &Rig) {
    let Some(cluster) = start_server() else { return };
    let has_peers = rig.has(
        "Node 22 with graphile-worker and pg-boss",
        "node -e 'Promise.withResolvers(); require(`graphile-worker`); require(`pg-boss`)'",
    );
    fs::write(rig.path("peers.mjs"), include_str!("peers.mjs")).unwrap();
    let local = cluster.url("app");
    let remote = format!("postgres://app@127.0.0.1:{}/app", relay::start(cluster.port, Duration::from_millis(2)));
    for (place, url) in [("on loopback", &local), ("with 2 ms added", &remote)] {
        println!("-- {place}");
        drains(rig, url, has_peers, *url == local);
        enqueue(rig, url);
    }
    println!("-- 32 workers, on loopback");
    fleet(rig, &local);

    psql(&cluster.url("admin"), "ALTER SYSTEM SET track_commit_timestamp = on");
    cluster.control("restart");
    println!("-- from commit to a handler's start");
    latency(rig, "on loopback", &local, &local);
    latency(rig, "with 2 ms added", &remote, &local);
}

/// qlane's time includes starting and connecting. A peer's begins once Node has loaded it.
fn drains(rig: &Rig, url: &str, has_peers: bool, is_local: bool) {
    let ours = |count, settings| move || drain_rate(rig, url, count, settings);
    let peer = |count: usize, name| {
        move || {
            if !has_peers {
                return f64::NAN;
            }
            let mut node = rig.program("node", &["peers.mjs", name, url, &count.to_string()]);
            let output = node.stdout(Stdio::piped()).stderr(Stdio::inherit()).output().unwrap();
            String::from_utf8_lossy(&output.stdout).trim().parse().unwrap()
        }
    };
    let at_least = |ratio| if has_peers { Target::AtLeast(ratio) } else { Target::None };

    let count = sized(40_000);
    let [plain, graphile] = race(3, [&mut ours(count, ""), &mut peer(count, "graphile-batched")]);
    rates(&format!("{count} without keys, against graphile-worker batched"), plain, graphile, at_least(1.3));

    let count = sized(20_000);
    let [keyed, boss] = race(3, [&mut ours(count, "--partition-by k"), &mut peer(count, "pg-boss-fifo")]);
    rates(&format!("{count} over 1,000 keys, against pg-boss key_strict_fifo"), keyed, boss, at_least(1.6));

    let count = sized(if is_local { 2000 } else { 400 });
    let [single, default] = race(3, [&mut ours(count, "--batch 1"), &mut peer(count, "graphile-default")]);
    let target = if is_local { at_least(0.8) } else { Target::None };
    rates(&format!("{count} with --batch 1, against graphile-worker's default"), single, default, target);

    let [together, four] = race(3, [&mut || four_workers(rig, url, count), &mut peer(count, "graphile-4")]);
    let target = if is_local { at_least(0.7) } else { Target::None };
    rates("  four workers on four queues, against its 4 at once", together, four, target);

    let count = sized(if is_local { 4000 } else { 1600 });
    let [ours, theirs] = race(3, [&mut || sixteen_producers(rig, url, count), &mut peer(count, "graphile-adding")]);
    rates(&format!("{count} from 16 producers, each committed alone, against its addJob"), ours, theirs, Target::None);
}

fn four_workers(rig: &Rig, url: &str, count: usize) -> f64 {
    remove_store(url);
    for queue in ["a", "b", "c", "d"] {
        rig.run(url, &format!("queue add {queue} {} --batch 1", answering()));
        rig.run(url, &format!("enqueue -q {queue} --from {}", rig.payloads(count / 4)));
    }
    let rate = count as f64 / side_by_side(4, || rig.run(url, "run-workers --drain --threads 1"));
    remove_store(url);
    rate
}

/// Each producer waits for a message's id before it sends the next.
fn sixteen_producers(rig: &Rig, url: &str, count: usize) -> f64 {
    remove_store(url);
    rig.fresh(url, "");
    let produce = || {
        let mut command = rig.qlane(url, "enqueue -q q --from - --follow");
        let mut producer = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let mut ids = BufReader::new(producer.stdout.take().unwrap()).lines();
        for _ in 0..count / 16 {
            producer.stdin.as_mut().unwrap().write_all(format!("{}\n", "x".repeat(200)).as_bytes()).unwrap();
            ids.next().unwrap().unwrap();
        }
        assert!(producer.wait().unwrap().success());
    };
    count as f64 / side_by_side(16, produce)
}

/// The seconds until all copies of the work have ended.
fn side_by_side<T: Send>(copies: usize, work: impl Fn() -> T + Sync) -> f64 {
    let started = Instant::now();
    std::thread::scope(|scope| (0..copies).for_each(|_| drop(scope.spawn(&work))));
    started.elapsed().as_secs_f64()
}

fn enqueue(rig: &Rig, url: &str) {
    remove_store(url);
    rig.fresh(url, "");
    psql(url, "CREATE TABLE IF NOT EXISTS plain (id bigserial PRIMARY KEY, payload text)");
    let payload = "x".repeat(200);
    let (ours, theirs) =
        (format!("enqueue -q q {payload}"), format!("INSERT INTO plain (payload) VALUES ('{payload}')"));
    let [ours, theirs] =
        race(sized(100), [&mut || rig.run(url, &ours), &mut || time(timed_psql(rig, url).args(["-c", &theirs]))]);
    times("one enqueue, against psql -c INSERT", ours, theirs, Target::AtMost(1.2));
}

/// The seconds that one more statement takes in a psql that is connected.
fn round_trip(rig: &Rig, url: &str) -> f64 {
    let selects = |count| move || time(timed_psql(rig, url).args(["-c", "SELECT 1"].repeat(count)));
    let [many, one] = race(3, [&mut selects(201), &mut selects(1)]);
    (many - one) / 200.0
}

/// The server times the commit, before it syncs it. `direct` leads there without delay.
fn latency(rig: &Rig, place: &str, url: &str, direct: &str) {
    remove_store(direct);
    rig.fresh(url, &format!("--stream {}", stand_ins::command("answer stamp").replace(' ', "~")));
    let _worker = rig.worker(url);
    let sample = |_| {
        // The worker finishes the last message first, so that the next transaction id is the enqueue's.
        rig.run(direct, "queue wait q");
        let next = psql(direct, "SELECT pg_snapshot_xmax(pg_current_snapshot())");
        rig.delay(&mut rig.qlane(url, "enqueue -q q x"));
        let committed = psql(direct, &format!("SELECT extract(epoch FROM pg_xact_commit_timestamp('{next}'))"));
        let started: f64 = fs::read_to_string(rig.path("stamp")).unwrap().trim().parse().unwrap();
        (started - committed.parse::<f64>().unwrap()) * 1e3
    };
    // A worker prepares its statements only after its first transactions.
    let samples: Vec<_> = (0..10 + sized(30)).map(sample).collect();
    let trip = round_trip(rig, url) * 1e3;
    let target = Target::AtMost(((3.0 * trip + 5.0) * 100.0).round() / 100.0);
    report(place, percentile(samples[10..].to_vec(), 0.5), " ms", target, &format!("(a round trip is {trip:.2} ms)"));
}

fn fleet(rig: &Rig, url: &str) {
    const WORKERS: usize = 32;
    remove_store(url);
    rig.fresh(url, &format!("--exec sleep~0.1 --batch 1 --max-threads {WORKERS}"));
    let start = || Background(rig.qlane(url, "run-workers --threads 1").spawn().unwrap());
    let rate =
        |count: usize| count as f64 / rig.run(url, &format!("enqueue -q q --wait --from {}", rig.payloads(count)));
    let mut workers = vec![start()];
    rate(2);
    let alone = rate(sized(40));
    workers.resize_with(WORKERS, start);
    rate(WORKERS * sized(25));
    let together = rate(WORKERS * sized(60));
    rates("100 ms handlers, against 32 times one worker", together, alone * WORKERS as f64, Target::AtLeast(0.9));

    sleep(Duration::from_secs(1));
    let backends = psql(url, "SELECT pid FROM pg_stat_activity WHERE application_name = 'qlane'");
    let used = || backends.lines().map(|pid| processor_time(pid.parse().unwrap())).sum::<f64>();
    // Long enough to hold a beat of each lease.
    let (before, idling) = (used(), Duration::from_secs(12));
    sleep(idling);
    let share = (used() - before) / idling.as_secs_f64() / WORKERS as f64 * 100.0;
    report("the server's processor time for an idle worker", share, "% of a core", Target::AtMost(0.1), "");
    let connections = psql(url, "SELECT count(*) FROM pg_stat_activity WHERE application_name = 'qlane'");
    report("  its connections", connections.parse::<f64>().unwrap() / WORKERS as f64, "", Target::AtMost(3.0), "");
}

/// Holds vacuum back in that database until it is dropped.
fn hold_snapshot(rig: &Rig, url: &str) -> Background {
    let mut holder = timed_psql(rig, url).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    writeln!(holder.stdin.as_mut().unwrap(), "BEGIN ISOLATION LEVEL REPEATABLE READ; SELECT 1;").unwrap();
    BufReader::new(holder.stdout.as_mut().unwrap()).read_line(&mut String::new()).unwrap();
    Background(holder)
}

pub fn backlog(rig: &Rig) {
    let Some(cluster) = start_server() else { return };
    // A database of its own, since a snapshot holds vacuum back in only one.
    psql(&cluster.url("admin"), "CREATE DATABASE app_empty OWNER app");
    let (big, empty) = (cluster.url("app"), format!("{}_empty", cluster.url("app")));
    let backlog = sized(1_000_000);
    for (kind, has_snapshot) in [("finished", false), ("finished", true), ("held", false), ("held", true)] {
        remove_store(&big);
        let _snapshot = has_snapshot.then(|| hold_snapshot(rig, &big));
        scale::fill(rig, &big, kind, backlog);
        println!("-- {backlog} {kind}{}", if has_snapshot { ", behind an old snapshot" } else { "" });
        for (batch, count) in [("--batch auto", sized(40_000)), ("--batch 1", sized(2000))] {
            rig.run(&big, &format!("queue set q {batch}"));
            let mut beside = || {
                rig.run(&big, &format!("enqueue -q q --from {}", rig.payloads(count)));
                count as f64 / scale::seconds(rig, &big, "run-workers --drain")
            };
            let [beside, alone] = race(3, [&mut beside, &mut || drain_rate(rig, &empty, count, batch)]);
            rates(&format!("a drain with {batch}, against an empty queue"), beside, alone, Target::AtLeast(0.7));
        }
    }
}
