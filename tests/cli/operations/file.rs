//! Backing up, restoring, checking and compacting.

use std::{fs, os::unix::fs::PermissionsExt};

use crate::support::{RECORD, Sandbox, quote, until};

fn with_messages(count: usize) -> Sandbox {
    fill(Sandbox::new(), count)
}

fn fill(s: Sandbox, count: usize) -> Sandbox {
    s.ok(&format!("queue add q --partition-by k --exec {}", quote(RECORD)));
    s.write("in.jsonl", (0..count).map(|n| format!("{{\"k\":{},\"n\":{n}}}\n", n % 3)).collect::<String>());
    s.ok("enqueue -q q --from in.jsonl");
    s
}

#[test]
fn a_backup_taken_under_load_is_whole_and_runs() {
    let s = with_messages(150);
    let mut worker = s.spawn("run-workers");
    until("work is under way", || !s.lines("out").is_empty());
    s.ok("db backup copy.db");
    s.exits(4, "db backup copy.db").stderr_has("--force");
    if s.is_on_file() {
        s.exits(2, "db backup q.db --force");
    }
    s.exits(4, "db restore copy.db --yes").stderr_has("in use");
    worker.stop();
    assert_eq!(fs::metadata(s.path("copy.db")).unwrap().permissions().mode() & 0o777, 0o600);
    s.ok("--db copy.db db check");
    let later = s.id("enqueue -q q --key 1 lost");
    s.exits(2, "db restore copy.db").stderr_has("--yes");
    s.ok("db restore copy.db --yes");
    assert_eq!(s.id("enqueue -q q --key 1 new"), later + 1);
    s.drain(0);
    assert_eq!(s.ok("message count --state done").stdout, "151\n");
}

#[test]
fn a_restore_refuses_what_is_no_backup_and_replaces_what_is_ruined() {
    let s = fill(Sandbox::on_file(), 3);
    s.ok("db backup copy.db");
    s.sqlite("foreign.db").execute_batch("CREATE TABLE t (x)").unwrap();
    s.write("empty.db", "");
    s.write("cut.db", &fs::read(s.path("copy.db")).unwrap()[..9000]);
    for (code, backup) in
        [(3, "nowhere.db"), (1, "foreign.db"), (1, "empty.db"), (1, "cut.db"), (1, "in.jsonl"), (2, "q.db")]
    {
        s.exits(code, &format!("db restore {backup} --yes"));
    }
    s.exits(1, "--db foreign.db db restore copy.db --yes").stderr_has("not a qlane database");
    for ruin in [&b"ruined".repeat(5000), &fs::read(s.path("cut.db")).unwrap()] {
        s.write("q.db", ruin);
        s.exits(1, "db check");
        s.ok("db restore copy.db --yes");
        s.ok("db check");
        assert_eq!(s.ok("message count").stdout, "3\n");
    }
    s.ok("--db new.db db restore copy.db");
    assert_eq!(s.ok("--db new.db message count").stdout, "3\n");
}

#[test]
fn names_that_mean_something_to_sqlite_are_plain_files() {
    let s = fill(Sandbox::on_file(), 2);
    for name in ["file:copy.db?mode=ro", ":memory:"] {
        s.ok(&format!("db backup '{name}'"));
        s.ok(&format!("--db 'file:new.db' db restore '{name}' --yes"));
        assert_eq!(s.id("--db 'file:new.db' message count"), 2);
        std::fs::remove_file(s.path(name)).unwrap();
    }
    s.exits(2, "--db :memory: db restore q.db --yes").stderr_has("no database in memory");
    assert!(!s.path(":memory:").exists());
}

#[test]
fn whatever_can_be_derived_is_found_wrong_and_repaired() {
    let damages = [
        "DELETE FROM lanes WHERE key = '1'",
        "UPDATE lanes SET size = 9, floor = 99",
        "INSERT INTO lanes SELECT queue, 'ghost', 1, 1, 0, 0 FROM lanes LIMIT 1",
        "UPDATE slots SET band = 5 WHERE id = 7",
        "UPDATE slots SET band = 0 WHERE id = 1",
        "UPDATE slots SET band = 7 WHERE id = 2",
    ];
    let particular: &[&str] = if Sandbox::new().is_on_file() {
        &[
            "UPDATE counts SET n = n + 1",
            "DELETE FROM postings WHERE key = '2'",
            "UPDATE file SET last_id = 2",
            "UPDATE queues SET paused_on = 77",
        ]
    } else {
        &[
            "UPDATE slots SET key = NULL WHERE key = '2'",
            "SELECT setval('ids', 2)",
            "UPDATE summaries SET counts[8] = 4",
            "UPDATE summaries SET floors[8] = 99",
            "UPDATE summaries SET paused_on = 77",
            "DELETE FROM stages",
        ]
    };
    for damage in damages.iter().chain(particular) {
        let s = with_messages(9);
        s.sql(damage);
        s.exits(1, "db check").stderr_has("--repair");
        s.ok("db check --repair").stdout_has("repaired");
        s.drain(0);
        let mut out = s.lines("out");
        out.sort_by_key(|line| line[..6].to_owned());
        let expected = [0, 3, 6, 1, 4, 7, 2, 5, 8].map(|n| format!("{{\"k\":{},\"n\":{n}}}", n % 3));
        assert_eq!(out, expected, "{damage}");
        s.ok("db check");
    }
}

#[test]
fn a_file_that_anyone_may_write_gets_a_warning() {
    let s = Sandbox::on_file();
    s.ok("init --mode 0666");
    s.ok("db check").stderr_has("anyone may write");
}

#[test]
fn compacting_gives_space_back_and_keeps_the_rest() {
    let s = with_messages(20_000);
    s.ok("message cancel -q q --key 0 --yes");
    s.ok("message delete -q q --key 1 --yes");
    s.ok("queue set q --keep 0");
    let size = || {
        if s.is_on_file() {
            fs::metadata(s.path("q.db")).unwrap().len()
        } else {
            s.json("status")["size_bytes"].as_u64().unwrap()
        }
    };
    let before = size();
    s.ok("db compact");
    assert!(size() < before / 2, "{} of {before}", size());
    assert_eq!((s.ok("message count").stdout.as_str(), s.id("enqueue -q q --key 1 x")), ("6666\n", 20_001));
    s.ok("db check");
}
