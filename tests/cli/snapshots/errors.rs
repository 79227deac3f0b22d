//! The common errors of each exit code. The codes are in the tests, so updating a snapshot cannot change one.

use super::{assert_filtered, transcript};
use crate::{
    basics::kit::{FAIL_ON_BAD, Kit, with_handler, with_queue},
    support::Sandbox,
};

#[test]
fn a_file_that_cannot_be_used() {
    let s = Sandbox::on_file();
    s.write("notes.txt", "This is not a database.\n".repeat(10));
    s.sqlite("other.db").execute_batch("CREATE TABLE customers (name)").unwrap();
    s.ok("--db newer.db init");
    s.sqlite("newer.db").execute_batch("PRAGMA user_version = 999").unwrap();
    let lines = ["--db notes.txt queue list", "--db other.db queue list", "--db newer.db queue list"];
    assert_filtered("errors-exit-1", &transcript(&s, 1, &lines));
}

#[test]
fn bad_usage_or_input() {
    let s = with_queue("--pull --partition-by user");
    s.write("broken.jsonl", "{\"user\": 1}\n{\"user\":\n");
    s.write("broken.toml", "[[queue]]\nname = 'q'\nmax-threads = three\n");
    let lines = [
        "queue lsit",
        "queue add",
        "queue add other --max-thread 2",
        "queue add other --retry-interval soon",
        "queue list -o yaml",
        "message list --columns colour",
        "why q",
        r#"enqueue -q q '{"name": "ann"}'"#,
        "enqueue -q q --from broken.jsonl",
        "apply broken.toml",
    ];
    assert_filtered("errors-exit-2", &transcript(&s, 2, &lines));
}

#[test]
fn something_that_does_not_exist() {
    let s = Sandbox::new();
    s.ok("queue add orders --pull");
    let lines = [
        "--db absent.db queue list",
        "queue show ordres",
        "enqueue -q invoices x",
        "message show 7",
        "schedule delete nightly",
        "--json message show 7",
    ];
    assert_filtered("errors-exit-3", &transcript(&s, 3, &lines));
}

#[test]
fn a_conflict() {
    let s = with_handler("true", "");
    s.put_words("first");
    s.drain(0);
    s.put_words("second");
    let lines = ["queue add q", "queue delete q --yes", "message cancel 1", "retry 1", "submit -q q -- true"];
    assert_filtered("errors-exit-4", &transcript(&s, 4, &lines));
}

#[test]
fn failed_work() {
    let s = with_handler(FAIL_ON_BAD, "");
    s.put_words("a:bad a:2");
    let lines = ["run-workers --drain --quiet", "wait 1", "wait 2", "queue wait q"];
    assert_filtered("errors-exit-5", &transcript(&s, 5, &lines));
}

#[test]
fn something_that_did_not_happen() {
    let s = with_queue("");
    s.ok("queue add empty --pull");
    s.put_words("x");
    let lines = ["message take -q empty", "wait 1 --timeout 20ms", "run-workers --drain --quiet"];
    assert_filtered("errors-exit-6", &transcript(&s, 6, &lines));
}

#[test]
fn a_locked_file() {
    let s = with_queue("");
    let _lock = s.lock();
    assert_filtered("errors-exit-75", &transcript(&s, 75, &["--lock-timeout 20ms enqueue -q q x"]));
}
