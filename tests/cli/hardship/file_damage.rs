//! Whatever is wrong inside the file, a command ends: with its answer, or with an error that it explains.

use std::{
    fs,
    process::Stdio,
    time::{Duration, Instant},
};

use crate::support::{Sandbox, until};

/// Messages 1 to 3 wait in one lane. Others are done, failed, delayed, taken and left by a dead worker.
fn busy_file() -> Sandbox {
    let s = Sandbox::on_file();
    for line in [
        "queue add q --exec 'grep -qv bad'",
        "queue stop q",
        "enqueue -q q --key a one",
        "enqueue -q q --key a two",
        "enqueue -q q --key a three",
        "enqueue -q q --key b --dedup once four",
        "enqueue -q q --delay 1h five",
        "queue add old --exec 'grep -v bad'",
        "enqueue -q old --key a good",
        "enqueue -q old --key a bad",
        "enqueue -q old --key a held",
        "queue add pulled --pull",
        "enqueue -q pulled x",
        "message take -q pulled --lease 1h",
        "schedule add nightly --every 24h -q q --payload x",
    ] {
        s.ok(line);
    }
    s.drain(5);
    // The sleep is outside the file, where no flipped bit can make it unconditional.
    s.write("once.sh", format!("cd '{}'; test -e began || {{ touch began; sleep 60; }}", s.path("").display()));
    s.ok("queue add crashed --exec 'sh once.sh'");
    s.ok("enqueue -q crashed x");
    let worker = s.spawn("run-workers");
    until("the handler runs", || s.path("began").exists());
    drop(worker);
    s
}

/// A file with three messages in one lane, after `sql` has damaged it.
fn damaged_by(sql: &str) -> Sandbox {
    let s = Sandbox::on_file();
    s.ok("queue add q --exec true");
    for _ in 0..3 {
        s.ok("enqueue -q q --key a x");
    }
    s.sqlite("q.db").execute_batch(sql).unwrap();
    s
}

#[test]
fn why_refuses_a_lane_whose_head_waits() {
    let s = damaged_by("UPDATE lanes SET head = 2");
    for line in ["why 2", "why 3"] {
        s.exits(1, line).stderr_has("db check");
    }
}

#[test]
fn a_drain_ends_with_an_error() {
    for sql in [
        // Settling the first message breaks a constraint.
        "INSERT INTO slots (queue, band, id, priority) SELECT queue, 10, 1, 2 FROM slots LIMIT 1",
        "UPDATE counts SET n = n + 1 WHERE band > 0",
        "INSERT INTO counts SELECT 7, id, 1 FROM queues WHERE name = 'q'",
        "UPDATE slots SET band = 7, claim = 5 WHERE id = 1; UPDATE counts SET band = 7 WHERE band > 0",
        "UPDATE slots SET band = 7, claim = 5 WHERE id = 1; UPDATE counts SET band = 7 WHERE band > 0;
        INSERT INTO claims SELECT 5, id, 9, NULL, 0, 1 FROM queues WHERE name = 'q'",
        "DELETE FROM messages WHERE id = 1",
        "UPDATE counts SET n = -3 WHERE band = 0; UPDATE slots SET band = 10 WHERE id = 1",
        "UPDATE queues SET paused_on = 99",
        "UPDATE counts SET queue = 99",
        "ALTER TABLE lanes RENAME COLUMN floor TO flood",
    ] {
        damaged_by(sql).drain(1).stderr_has("db check");
    }
}

#[test]
fn damage_that_only_the_pipeline_reads_ends_a_drain() {
    let s = Sandbox::on_file();
    let app = s.sqlite("app.db");
    app.execute_batch("CREATE TABLE orders (id INTEGER PRIMARY KEY, note); INSERT INTO orders VALUES (1, 'a')")
        .unwrap();
    s.ok("source add app app.db");
    s.ok("object add order --source app --table orders");
    app.execute_batch("UPDATE orders SET note = 'b'").unwrap();
    s.sqlite("q.db").execute_batch("UPDATE instances SET version = 'x'").unwrap();
    s.drain(1).stderr_has("is damaged");
}

/// What is wrong with how a command ended, if anything.
fn misbehaviour(s: &Sandbox, line: &str) -> Option<String> {
    let log = fs::File::create(s.path("stderr")).unwrap();
    let mut child = s.command(line).stdout(Stdio::null()).stderr(log).spawn().unwrap();
    let started = Instant::now();
    while child.try_wait().unwrap().is_none() && started.elapsed() < Duration::from_secs(15) {
        std::thread::sleep(Duration::from_millis(2));
    }
    child.kill().ok();
    let status = child.wait().unwrap();
    let stderr = String::from_utf8_lossy(&fs::read(s.path("stderr")).unwrap()).into_owned();
    match status.code() {
        Some(0) => None,
        Some(1..=6) if stderr.contains("error: ") => None,
        _ => Some(format!("`{line}` ended with {status}: {}", stderr.chars().take(600).collect::<String>())),
    }
}

/// `FLIPS` and `SEED` in the environment make a longer sweep, or another.
#[test]
fn a_flipped_bit_never_crashes_or_hangs_a_command() {
    let setting = |name, default: u64| std::env::var(name).map_or(default, |value| value.parse().unwrap());
    let s = busy_file();
    s.sqlite("q.db").execute_batch("UPDATE queues SET stopped = 0; PRAGMA wal_checkpoint(TRUNCATE)").unwrap();
    let sound = fs::read(s.path("q.db")).unwrap();
    // This ends the dead worker's handler.
    s.drain(5);

    // Most of a small file is padding or the schema's text, so a page is chosen first and then a byte in use.
    let in_use =
        |page: usize| -> Vec<usize> { (page * 4096..(page + 1) * 4096).filter(|at| sound[*at] != 0).collect() };
    let pages: Vec<_> = (0..sound.len() / 4096).map(in_use).filter(|bytes| bytes.len() > 8).collect();
    let mut random = fastrand::Rng::with_seed(setting("SEED", 1));
    let mut failures = 0;
    for _ in 0..setting("FLIPS", 40) {
        let page = random.choice(&pages).unwrap();
        let (at, bit) = (*random.choice(page).unwrap(), random.u8(..8));
        let mut flipped = sound.clone();
        flipped[at] ^= 1 << bit;
        for name in ["q.db-wal", "q.db-shm"] {
            fs::remove_file(s.path(name)).ok();
        }
        s.write("q.db", flipped);
        for line in
            ["why 3", "why 8", "message list", "db check", "enqueue -q q --key a x", "retry 7", "run-workers --drain"]
        {
            if let Some(what) = misbehaviour(&s, line) {
                eprintln!("byte {at}, bit {bit}: {what}");
                failures += 1;
            }
        }
    }
    assert_eq!(failures, 0);
}
