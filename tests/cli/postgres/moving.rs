//! Moving between a file and a server, and looking after a store that is on one.

use std::{fs, io::Write, os::unix::fs::PermissionsExt, process::Stdio};

use rusqlite::types::Value;

use crate::{
    cluster::{Cluster, psql, psql_command},
    operations::formats::write_first_format,
    support::{RECORD, Sandbox, expect, quote, until},
};

fn rows(s: &Sandbox, file: &str, select: &str) -> Vec<Vec<Value>> {
    let file = s.sqlite(file);
    let mut select = file.prepare(select).unwrap();
    let width = select.column_count();
    select.query_map([], |row| (0..width).map(|index| row.get(index)).collect()).unwrap().map(Result::unwrap).collect()
}

#[test]
fn a_file_of_the_first_format_moves_over_and_drains() {
    let Some(s) = Sandbox::on_postgres() else { return };
    write_first_format(&s);
    s.ok("db restore q.db").stderr_has("qlane source resync app");
    s.ok("db check");
    assert_eq!(rows(&s, "q.db", "PRAGMA user_version"), [[Value::Integer(1)]]);
    s.ok("logs 1").stdout_has("it broke");

    s.write("mended", "");
    s.ok("source resync app");
    s.ok("retry --all --state failed,scheduled");
    s.drain(0);
    let out = s.lines("out").join("\n");
    for text in ["lane head", "lane follower", "was running", "from the inbox", r#""key":{"id":1},"version":2"#] {
        assert!(out.contains(text), "no '{text}' in {out}");
    }
    assert_eq!(s.id("message count --state unfinished"), 0);
}

#[test]
fn there_and_back_again_changes_no_table() {
    let Some(s) = Sandbox::on_postgres() else { return };
    write_first_format(&s);
    s.ok("--db q.db queue add paced --key-rate 1/h --exec 'printf \"a\\0\\377\"; printf \"b\\0\" >&2; exit 1'");
    s.sqlite("q.db").execute_batch("INSERT INTO inbox (queue) VALUES ('no such queue')").unwrap();
    expect(0, &mut s.command("--db q.db enqueue -q paced --key é --dedup once -"), b"\xff\0\xfe");
    s.command("--db q.db run-workers -q paced --drain").output().unwrap();
    let first = s.id("--db q.db enqueue -q paced --key a --expires 9h first");
    s.ok(&format!("--db q.db enqueue -q paced --key b --after {first} second"));
    s.sqlite("q.db").execute_batch("INSERT INTO inbox (queue, key, payload) VALUES ('paced', 'c', 'late')").unwrap();
    // A restore has effects of its own, which a file that has just been restored has behind it.
    s.ok("--db before.db db restore q.db");

    s.ok("db restore before.db");
    s.ok("db check");
    assert_eq!(s.json("message list"), s.json("--db before.db message list"));
    s.ok("db backup after.db");
    s.ok("--db after.db db check");
    assert_eq!(fs::metadata(s.path("after.db")).unwrap().permissions().mode() & 0o777, 0o600);
    assert_eq!(rows(&s, "after.db", "PRAGMA journal_mode"), [[Value::Text("wal".into())]]);

    for table in rows(&s, "before.db", "SELECT name FROM sqlite_schema WHERE type = 'table'").concat() {
        let Value::Text(table) = table else { panic!("{table:?}") };
        let select = match table.as_str() {
            "file" => "SELECT uid, last_id, halted FROM file",
            "queues" => {
                "SELECT * FROM v_queues JOIN (SELECT id, name, paused_on, trouble, processed FROM queues) USING (name)"
            }
            "slots" => {
                "SELECT queue, band, id, priority, due, attempts, started_at, finished_at, exit_code, claim,
                    ifnull(failures, 0), first_failure, crashes, ifnull(cancel, 0), rare FROM slots"
            }
            "claims" => "SELECT id, queue, worker, expires, cancels FROM claims",
            "history" => {
                "SELECT message, kind, attempt, started_at, at, exit_code, note, stderr, data, layout FROM history
                    ORDER BY message, id"
            }
            "inbox" => "SELECT queue, key, payload FROM inbox",
            "events" => r#"SELECT * FROM events WHERE body NOT LIKE '%before.db%' AND body NOT LIKE '%"host"}'"#,
            // On the way a source is bound to a host, the restore is noted, and `db check` has been through the postings.
            "documents" => "SELECT * FROM documents WHERE kind NOT IN ('source', 'restore')",
            "postings" => "SELECT DISTINCT queue, key FROM postings",
            _ => &format!("SELECT * FROM {table}"),
        };
        let before = rows(&s, "before.db", select);
        assert!(!before.is_empty() || table == "claims", "the test leaves {table} empty");
        assert_eq!(rows(&s, "after.db", select), before, "{table}");
    }
}

#[test]
fn a_backup_under_load_is_whole_and_a_restore_waits_for_the_workers_and_reuses_no_id() {
    let Some(s) = Sandbox::on_postgres() else { return };
    s.ok(&format!("queue add q --partition-by k --exec {}", quote(RECORD)));
    s.write("in.jsonl", (0..150).map(|n| format!("{{\"k\":{},\"n\":{n}}}\n", n % 3)).collect::<String>());
    s.ok("enqueue -q q --from in.jsonl");
    let mut worker = s.spawn("run-workers");
    until("work is under way", || !s.lines("out").is_empty());
    s.ok("db backup copy.db");
    s.exits(4, "db restore copy.db --yes").stderr_has("in use by a worker");
    worker.stop();
    s.ok("--db copy.db db check");

    let later = s.id("enqueue -q q --key 1 lost");
    s.exits(2, "db restore copy.db").stderr_has("--yes");
    s.ok("db restore copy.db --yes");
    assert_eq!(s.id("message count --state running"), 0);
    assert!(s.id("enqueue -q q --key 1 new") > later);
    s.drain(0);
    assert_eq!(s.id("message count --state done"), 151);
    s.ok("db check");
}

#[test]
fn a_restore_that_fails_changes_nothing() {
    let Some(s) = Sandbox::on_postgres() else { return };
    s.write("junk.db", "junk".repeat(5000));
    s.exits(1, "db restore junk.db");
    s.exits(3, "db restore nowhere.db");
    s.exits(3, "queue list");

    s.ok("queue add kept");
    s.ok("enqueue -q kept one");
    let before = s.json("message list");
    s.ok("--db q.db queue add other");
    s.ok("--db q.db enqueue -q other two");
    // The inbox is copied last.
    s.sqlite("q.db").execute_batch("INSERT INTO inbox (queue, payload) VALUES ('other', x'ff00')").unwrap();
    s.exits(1, "db restore q.db --yes").stderr_has("inbox.payload");
    assert_eq!(s.json("message list"), before);
    s.ok("db check");
}

#[test]
fn compacting_gives_space_back_and_keeps_the_rest() {
    let Some(cluster) = Cluster::start() else { return };
    let s = Sandbox::at(cluster.url("app"));
    s.ok("queue add q --partition-by k");
    s.write("in.jsonl", (0..10_000).map(|n| format!("{{\"k\":{}}}\n", n % 10 / 9)).collect::<String>());
    s.ok("enqueue -q q --from in.jsonl");
    s.ok("message cancel -q q --key 0 --yes");
    s.ok("queue set q --keep 0");
    let size = || psql(&s.db, "SELECT pg_total_relation_size('qlane.slots')").parse::<u64>().unwrap();
    let before = size();
    s.ok("db compact");
    assert!(size() < before / 4, "{} of {before}", size());
    assert_eq!(s.id("message count"), 1000);
    s.ok("db check");
}

#[test]
fn a_check_names_risky_settings_the_oldest_snapshot_and_missing_rights() {
    let Some(cluster) = Cluster::start() else { return };
    let (s, admin) = (Sandbox::at(cluster.url("app")).initialised(), cluster.url("admin"));
    psql(&admin, "ALTER SYSTEM SET fsync = on");
    cluster.control("reload");
    until("there is nothing to warn of", || s.ok("db check").stderr.is_empty());

    psql(&admin, "ALTER SYSTEM SET fsync = off");
    psql(&admin, "ALTER ROLE app SET synchronous_commit = off");
    cluster.control("reload");
    let mut report = psql_command(&format!("{admin}?application_name=report"));
    let mut report = report.stdin(Stdio::piped()).stdout(Stdio::null()).spawn().unwrap();
    writeln!(report.stdin.as_ref().unwrap(), "BEGIN ISOLATION LEVEL REPEATABLE READ; SELECT 1;").unwrap();
    let holders = "SELECT count(backend_xmin) FROM pg_stat_activity WHERE application_name = 'report'";
    until("the snapshot is held", || psql(&admin, holders) == "1");
    psql(&s.db, "DO $$ BEGIN FOR n IN 1..10000 LOOP PERFORM pg_current_xact_id(); COMMIT; END LOOP; END $$");
    for checked in [s.ok("db check"), s.ok("check")] {
        checked.stderr_has("fsync off").stderr_has("synchronous_commit off").stderr_has("'report') holds vacuum back");
    }
    report.wait().unwrap();

    psql(&admin, "CREATE ROLE ops LOGIN; GRANT USAGE ON SCHEMA qlane TO ops");
    psql(&admin, "GRANT ALL ON ALL TABLES IN SCHEMA qlane TO ops; GRANT ALL ON qlane.ids TO ops");
    let ops = Sandbox::at(cluster.url("ops"));
    ops.ok("db check");
    // From version 17, ALL includes MAINTAIN.
    if cluster.major_version() >= 17 {
        psql(&admin, "REVOKE MAINTAIN ON qlane.messages FROM ops");
    }
    ops.exits(1, "db compact").stderr_has("messages");
    psql(&admin, "REVOKE DELETE ON qlane.lanes FROM ops");
    ops.exits(1, "db check").stdout_has("lacks DELETE on lanes").stderr_has("GRANT");
}

#[test]
fn full_durability_syncs_whatever_the_roles_default_and_weakens_nothing() {
    let Some(cluster) = Cluster::start() else { return };
    let s = Sandbox::at(cluster.url("app"));
    s.ok("queue add q");
    psql(&s.db, "ALTER TABLE qlane.messages ADD synced text DEFAULT current_setting('synchronous_commit')");
    for (durability, default, expected) in [
        ("full", "off", "on"),
        ("full", "local", "on"),
        ("full", "remote_apply", "remote_apply"),
        ("normal", "on", "off"),
    ] {
        s.ok(&format!("config set durability {durability}"));
        psql(&s.db, &format!("ALTER ROLE app SET synchronous_commit = '{default}'"));
        let id = s.id("enqueue -q q x");
        assert_eq!(psql(&s.db, &format!("SELECT synced FROM qlane.messages WHERE id = {id}")), expected);
    }
    s.ok("db check").stderr_has("durability is normal");
}
