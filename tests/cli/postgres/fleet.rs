//! Several workers and queues on one server: what they cost, and that none holds up another.

use std::fs;

use rustix::process::Signal;

use crate::{
    cluster::{Cluster, Session, psql},
    support::{RECORD, Sandbox, quote, until},
};

const ANSWER: &str = r#"sed -un 's/^{"id":\([0-9]*\).*/ok \1/p'"#;

fn load(s: &Sandbox, queue: &str, count: usize) {
    s.write("lines", "x\n".repeat(count));
    s.ok(&format!("enqueue -q {queue} --from lines"));
}

/// The number of statements and of errors that the server logs during the work.
fn logged(cluster: &Cluster, work: impl FnOnce()) -> (usize, usize) {
    psql(&cluster.url("admin"), "ALTER DATABASE app SET log_statement = 'all'");
    let log = || fs::read_to_string(cluster.dir.join("log")).unwrap();
    let before = log().len();
    work();
    let new = log().split_off(before);
    (new.matches("LOG:  statement").count() + new.matches("LOG:  execute").count(), new.matches("] ERROR:").count())
}

/// A session that holds a queue's lock, as a long write does.
fn hold_queue(s: &Sandbox, name: &str) -> Session {
    let store =
        "('x' || encode(substr(hash, 4, 1) || substr(hash, 3, 1) || substr(hash, 2, 1) || substr(hash, 1, 1), 'hex'))";
    let mut session = Session::open(&s.db);
    assert!(session.run(&format!(
        "SELECT pg_advisory_lock(({store}::bit(32)::int::bigint << 32) + 3 + id)
        FROM qlane.queues, sha256('qlane qlane') hash WHERE name = '{name}'"
    )));
    s.exits(75, &format!("--lock-timeout 10ms enqueue -q {name} x"));
    session
}

#[test]
fn an_enqueue_is_a_few_statements_and_two_workers_cause_no_error() {
    let Some(cluster) = Cluster::start() else { return };
    let s = Sandbox::at(cluster.url("app"));
    for queue in ["a", "b", "c", "d"] {
        s.ok(&format!("queue add {queue} --batch 1 --max-threads 2 --stream {}", quote(ANSWER)));
        load(&s, queue, 50);
    }
    let (statements, _) = logged(&cluster, || drop(s.ok("enqueue -q a --key k x")));
    assert!(statements <= 12, "{statements}");
    let drain = || [(); 2].map(|()| s.spawn("run-workers --drain --threads 2")).iter_mut().for_each(|one| one.exits(0));
    assert_eq!(logged(&cluster, drain).1, 0);
    assert_eq!(s.id("message count --state done"), 201);
}

#[test]
fn a_queue_that_is_held_is_passed_by_and_served_once_it_is_free() {
    let Some(cluster) = Cluster::start() else { return };
    let s = Sandbox::at(cluster.url("app"));
    for queue in ["held", "free"] {
        s.ok(&format!("queue add {queue} --exec {}", quote(RECORD)));
        load(&s, queue, 5);
    }
    let holder = hold_queue(&s, "held");
    let mut worker = s.spawn("run-workers");
    s.ok("queue wait free");
    assert_eq!(s.lines("out").len(), 5);
    drop(holder);
    s.ok("queue wait held");
    worker.stop();
}

#[test]
fn an_old_snapshot_does_not_make_each_message_dearer() {
    let Some(cluster) = Cluster::start() else { return };
    let s = Sandbox::at(cluster.url("app"));
    s.ok(&format!("queue add q --order strict --stream {}", quote(ANSWER)));
    let mut old = Session::open(&s.db);
    assert!(old.run("BEGIN ISOLATION LEVEL REPEATABLE READ; SELECT 1"));
    let pages = || {
        // A session reports its figures as it ends.
        let sessions = "SELECT count(*) FROM pg_stat_activity WHERE application_name = 'qlane'";
        until("qlane's sessions have ended", || psql(&s.db, sessions) == "0");
        psql(&s.db, "SELECT sum(heap_blks_hit + idx_blks_hit) FROM pg_statio_user_tables").parse::<i64>().unwrap()
    };
    let costs = [(); 3].map(|()| {
        load(&s, "q", 300);
        let before = pages();
        s.drain(0);
        pages() - before
    });
    assert!(costs[2] < costs[0] * 2, "{costs:?}");
}

#[test]
fn many_queues_are_drained_and_cancelled_and_a_package_across_them_is_awaited() {
    let Some(s) = Sandbox::on_postgres() else { return };
    let queue = |n| format!("[[queue]]\nname = 'q{n}'\nexec = 'echo member >> out'\n");
    s.write("queues.toml", (0..80).map(queue).collect::<String>());
    s.ok("apply queues.toml");
    s.ok(&format!("queue add last --exec {}", quote(RECORD)));
    let envelopes =
        |count, queues| (0..count).map(move |n| format!("{{\"queue\": \"q{}\", \"payload\": \"x\"}}\n", n % queues));
    s.write("some", envelopes(2400, 12).collect::<String>());
    s.ok("enqueue --envelope --from some");
    s.ok("cancel --all --yes");
    assert_eq!(s.id("message count -q q11 --state cancelled"), 200);

    s.write("all", envelopes(80, 80).collect::<String>());
    let package = s.id("enqueue --envelope --from all --print-package");
    s.ok(&format!("enqueue -q last --after-package {package} dependent"));
    s.drain(0);
    assert_eq!(s.lines("out").iter().position(|line| line == "dependent"), Some(80));
    s.ok("db check");
}

#[test]
fn long_source_keys_and_long_definitions_fit() {
    let Some(s) = Sandbox::on_postgres() else { return };
    let long: String = std::iter::repeat_with(fastrand::alphanumeric).take(6000).collect();
    s.ok("--db small.db queue add q");
    for end in ["a", "b"] {
        s.ok(&format!("--db small.db queue watch q --notify-exec 'echo {long}{end}'"));
    }
    s.ok("db restore small.db --yes");
    s.ok(&format!("queue watch q --notify-exec 'echo {long}c'"));
    assert_eq!(s.json("queue watch --list").as_array().unwrap().len(), 3);

    let app = s.sqlite("app.db");
    app.execute_batch("CREATE TABLE pages (url TEXT PRIMARY KEY, hits INTEGER)").unwrap();
    s.ok("source add app app.db");
    s.ok("object add page --source app --table pages");
    s.ok(&format!("subscriber add all --object page --exec {}", quote(RECORD)));
    let insert = format!(r"INSERT INTO pages VALUES ('{long}\a', 0), ('{long}\b', 0)");
    for (change, heard) in [(insert.as_str(), 2), ("UPDATE pages SET hits = 1", 4), ("DELETE FROM pages", 6)] {
        app.execute_batch(change).unwrap();
        s.drain(0);
        assert_eq!(s.lines("out").len(), heard);
    }
}

#[test]
fn failing_upkeep_stops_no_queue_and_a_worker_that_cannot_commit_is_critical() {
    let Some(cluster) = Cluster::start() else { return };
    let s = Sandbox::at(cluster.url("app"));
    s.ok(&format!("queue add q --exec {}", quote(RECORD)));
    let refuse = |table: &str, code: &str| {
        let function = format!(
            "CREATE OR REPLACE FUNCTION refuse() RETURNS trigger LANGUAGE plpgsql
            AS $$ BEGIN RAISE 'not today' USING ERRCODE = '{code}'; END $$"
        );
        let trigger = format!("CREATE OR REPLACE TRIGGER refuse BEFORE UPDATE OR DELETE ON qlane.{table}");
        psql(&s.db, &format!("{function}; {trigger} FOR EACH ROW EXECUTE FUNCTION refuse()"));
    };
    s.ok("enqueue -q q first");
    psql(&s.db, "INSERT INTO qlane.inbox (queue, payload) VALUES ('q', 'second')");
    refuse("inbox", "53100");
    let mut worker = s.spawn("run-workers");
    until("the first is done", || s.id("message count --state done") == 1);
    until("the worker says why the inbox waits", || worker.stderr().contains("not today"));

    refuse("slots", "53100");
    psql(&s.db, "DROP TRIGGER refuse ON qlane.inbox");
    until("check knows", || s.command("check").output().unwrap().status.code() == Some(2));
    s.exits(2, "check").stdout_has("cannot commit").stdout_has("not today");
    psql(&s.db, "DROP TRIGGER refuse ON qlane.slots");
    until("check is content", || s.command("check").output().unwrap().status.success());
    until("the second is done", || s.id("message count --state done") == 2);

    // A limit of the server's would be met again, so the worker does not try for ever.
    refuse("slots", "54000");
    s.ok("enqueue -q q third");
    worker.exits(1);
}

#[test]
fn a_killed_worker_s_handlers_end_though_its_side_files_were_cleaned_away() {
    let Some(s) = Sandbox::on_postgres() else { return };
    let handler = "exec 9>lane; flock -n 9 || echo overlap >> out; echo start >> out; [ -e again ] || sleep 60";
    s.ok(&format!("queue add q --exec {}", quote(handler)));
    let first = s.spawn("run-workers");
    until("the worker is listed", || s.json("worker list").as_array().unwrap().len() == 1);
    assert!(fs::File::open(s.side_dir()).unwrap().try_lock().is_err(), "systemd-tmpfiles honours this lock");
    fs::remove_dir_all(s.side_dir()).unwrap();
    s.ok("enqueue -q q --key k x");
    until("it has started", || !s.lines("out").is_empty());
    let mut second = s.spawn("run-workers");
    s.write("again", "");
    first.signal(Signal::KILL);
    s.ok("queue wait q");
    second.stop();
    assert_eq!(s.lines("out"), ["start", "start"]);
}
