//! Which file is used, what is refused as one, and what happens while it is locked.

use std::{fs, os::unix::fs::PermissionsExt};

use super::kit::*;
use crate::support::{Sandbox, expect, until};

fn mode(s: &Sandbox, name: &str) -> u32 {
    fs::metadata(s.path(name)).unwrap().permissions().mode() & 0o777
}

#[test]
fn a_named_file_is_not_created_by_a_typo() {
    let s = Sandbox::new();
    for line in ["enqueue x", "submit -- true", "queue list", "run-workers --drain", "status", "queue stop --all"] {
        s.exits(3, line).stderr_has(&s.shown_db());
    }
    assert!(!s.path("q.db").exists());
    s.ok("init");
    s.ok("init");
    if s.is_on_file() {
        assert_eq!(mode(&s, "q.db"), 0o600);
    }
}

#[test]
fn the_default_file_appears_on_first_use() {
    let s = Sandbox::on_file();
    expect(0, s.command("enqueue x").env_remove("QLANE_DB"), b"");
    expect(0, s.command("enqueue x").env_remove("QLANE_DB").env("XDG_STATE_HOME", s.path("state")), b"");
    assert_eq!([mode(&s, ".local/state/qlane/qlane.db"), mode(&s, "state/qlane/qlane.db")], [0o600; 2]);
}

#[test]
fn the_db_option_wins_in_any_position() {
    let s = Sandbox::new();
    s.ok("init --mode 660 --db other.db");
    s.ok("--db other.db enqueue x");
    assert_eq!(s.ok("message --db other.db count").stdout, "1\n");
    assert_eq!((mode(&s, "other.db"), s.path("q.db").exists()), (0o660, false));
}

#[test]
fn an_empty_file_counts_as_new() {
    let s = Sandbox::on_file();
    s.write("q.db", "");
    s.ok("queue add q");
    assert_eq!(s.id("enqueue -q q x"), 1);
}

#[test]
fn racing_commands_create_one_file() {
    let s = Sandbox::new();
    let mut racers: Vec<_> = (0..12).map(|n| s.spawn(&format!("queue add q{n}"))).collect();
    racers.iter_mut().for_each(|racer| racer.exits(0));
    assert_eq!(s.ok("queue list -o ids").stdout.lines().count(), 12);
}

#[test]
fn a_foreign_newer_or_damaged_file_is_refused_untouched() {
    let s = with_queue_on_file("");
    s.write(
        "text.db",
        "This is not a database, though it is long enough to be taken for the start of one.\n".repeat(9),
    );
    s.write("cut.db", &fs::read(s.path("q.db")).unwrap()[..5000]);
    s.sqlite("app.db").execute_batch("CREATE TABLE queues (name)").unwrap();
    s.sqlite("q.db").execute_batch("PRAGMA user_version = 999").unwrap();
    for name in ["text.db", "cut.db", "app.db", "q.db"] {
        let before = fs::read(s.path(name)).unwrap();
        for line in ["init", "queue add x", "enqueue x", "run-workers --drain"] {
            s.exits(1, &format!("--db {name} {line}")).stderr_has(name);
        }
        assert!(fs::read(s.path(name)).unwrap() == before, "{name} was changed");
    }
    s.exits(1, "queue list").stderr_has("newer");
}

#[test]
fn the_file_itself_is_never_opened_as_input() {
    let s = with_queue_on_file("");
    std::os::unix::fs::symlink("q.db", s.path("link")).unwrap();
    for name in ["q.db", "q.db-wal", "q.db-shm", "link"] {
        s.exits(2, &format!("enqueue --payload-file {name}"));
        s.exits(2, &format!("enqueue --from {name}"));
    }
}

#[test]
fn a_locked_file_is_waited_for_and_can_still_be_read() {
    let s = with_queue("");
    let lock = s.lock();
    let mut patient = s.spawn("enqueue -q q patient");
    s.exits(75, "enqueue -q q hasty --lock-timeout 50ms").stderr_has("locked");
    s.ok("queue list --lock-timeout 0");
    drop(lock);
    patient.exits(0);
    assert_eq!(s.all_payloads(), serde_json::json!(["patient"]));
}

#[test]
fn a_worker_keeps_a_result_until_the_lock_is_gone() {
    let s = with_handler(GATED, "");
    s.put_words("x y");
    let mut worker = s.spawn("run-workers --drain");
    s.await_start(1);
    let lock = s.lock();
    s.write("go", "");
    until("it complains", || worker.stderr().contains("write lock"));
    assert_eq!(s.lines("trace"), ["start 1", "end 1"]);
    drop(lock);
    worker.exits(0);
    assert_eq!(s.lines("trace"), ["start 1", "end 1", "start 2", "end 2"]);
}

#[test]
fn a_package_that_does_not_fit_on_the_disk_is_not_stored_by_halves() {
    let s = with_queue_on_file("");
    s.write("rows", "a line of some length\n".repeat(20_000));
    expect(1, s.program("sh").args(["-c", "ulimit -f 200; exec qlane enqueue -q q --from rows"]), b"");
    assert_eq!(s.id("enqueue -q q x"), 1);
}

#[test]
fn a_listing_that_nobody_reads_holds_no_snapshot() {
    let s = with_queue_on_file("");
    s.piped(0, "enqueue -q q --from -", "x\n".repeat(3000));
    let mut listing = s.command("message list -o jsonl").stdout(std::process::Stdio::piped()).spawn().unwrap();
    std::io::Read::read_exact(listing.stdout.as_mut().unwrap(), &mut [0]).unwrap();
    s.put_words("x");
    let is_blocked = s.sqlite("q.db").query_row("PRAGMA wal_checkpoint(TRUNCATE)", [], |row| row.get::<_, bool>(0));
    drop(listing.stdout.take());
    assert!(listing.wait().unwrap().success(), "a closed stdout is a quiet exit");
    assert!(!is_blocked.unwrap());
}

#[test]
fn a_worker_does_not_outlive_its_file() {
    let s = with_queue_on_file("--exec true");
    let mut worker = s.spawn("run-workers");
    s.ok("enqueue -q q --wait x");
    fs::remove_file(s.path("q.db")).unwrap();
    worker.exits(1);
}

#[test]
fn the_bundled_sqlite_has_the_checkpoint_fix() {
    assert!(rusqlite::version_number() >= 3_051_003);
}

#[test]
fn a_record_that_cannot_be_decoded_is_named_and_is_not_called_damage() {
    let s = Sandbox::new();
    s.ok("init");
    s.ok("schedule add nightly --every 1h -- true");
    s.sql("UPDATE documents SET body = '{\"every\": []}' WHERE kind = 'schedule'");
    let refused = s.exits(1, "schedule list");
    refused.stderr_has("cannot decode the stored schedule 'nightly'");
    assert!(!refused.stderr.contains("damaged"));
}
