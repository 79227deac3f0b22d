//! Statuses, the reasons of `why`, and the commands that wait.

use std::process::Stdio;

use serde_json::json;

use super::kit::*;
use crate::support::{Sandbox, until};

#[track_caller]
fn assert_status(s: &Sandbox, status: &str, threads: &str) {
    assert_fields(&s.queue_json(), json!({"status": status, "thread_status": threads}));
}

#[test]
fn status_follows_a_queue_through_a_stop() {
    let s = with_handler(GATED, "");
    s.put_words("x y");
    assert_status(&s, "ready", "offline");
    let mut worker = s.spawn("run-workers");
    s.await_start(1);
    assert_status(&s, "running", "running");
    s.exits(6, "queue stop q --wait --timeout 20ms");
    assert_status(&s, "stopped", "stopping");
    s.write("go", "");
    s.ok("queue stop q --wait").stderr_has("already");
    s.put_words("z");
    assert_status(&s, "stopped", "stopped");
    assert_eq!(s.all_states(), "done ready ready");
    s.ok("queue resume q");
    s.ok("queue wait q");
    assert_status(&s, "ready", "running");
    s.ok("system shutdown");
    assert_status(&s, "ready", "offline");
    worker.stop();
}

#[test]
fn status_is_worker_while_every_thread_is_busy_elsewhere() {
    let s = with_queue("--exec true");
    s.ok(&format!("queue add slow --exec {}", crate::support::quote(GATED)));
    s.ok("enqueue -q slow x");
    let mut worker = s.spawn("run-workers --threads 1");
    s.await_start(1);
    s.put_words("x");
    assert_status(&s, "worker", "running");
    assert_eq!(s.why_reason(2), "threads_busy");
    s.write("go", "");
    worker.stop();
}

#[test]
fn status_is_failed_until_the_next_success() {
    let s = with_handler(FAIL_ON_BAD, "");
    s.put_words("bad");
    s.drain(5);
    assert_fields(&s.queue_json(), json!({"status": "failed", "last_error": "exit code 3: cannot take bad"}));
    s.put_words("good");
    s.drain(5);
    assert_status(&s, "ready", "offline");
}

#[test]
fn why_gives_the_first_obstacle_and_the_command_that_removes_it() {
    let s = with_queue("");
    s.ok("enqueue -q q --delay 1h x");
    s.ok("queue set q --active no");
    s.ok("queue stop q");
    s.ok("system shutdown");
    for (reason, command) in [
        ("scheduled", "retry 1"),
        ("system_shut_down", "system startup"),
        ("queue_inactive", "queue set q --active yes"),
        ("queue_stopped", "queue start q"),
        ("no_handler", "queue set q --exec CMD"),
    ] {
        assert_eq!(s.why_reason(1), reason);
        s.ok("why 1").stdout_has(&format!("`qlane {command}`"));
        s.ok(command);
    }
    assert_eq!(s.why_reason(1), "no_worker");
}

#[test]
fn why_names_the_head_that_a_message_is_behind() {
    let s = with_handler(FAIL_ON_BAD, "");
    s.put_words("a:bad a:2 a:3 b:1 c:1");
    s.ok("message cancel 5");
    s.drain(5);
    assert_eq!([1, 4, 5].map(|id| s.why_reason(id)), ["failed", "done", "cancelled"]);
    assert_fields(&s.json("why 3"), json!({"reason": "behind", "blocked_by": 1}));
    s.ok("why 3").stdout_has("cannot take a:bad").stdout_has("qlane retry 1");
    s.exits(3, "why 6");
}

#[test]
fn wait_tells_done_from_stuck_from_slow() {
    let s = with_handler(FAIL_ON_BAD, "");
    s.put_words("a:bad a:2 b:1 c:1");
    s.exits(6, "wait 3 --timeout 20ms");
    s.exits(6, "queue wait q --timeout 20ms");
    s.ok("message cancel 4");
    s.drain(5);
    s.ok("wait 3");
    for ids in ["1", "2", "4", "3 2"] {
        s.exits(5, &format!("wait {ids}"));
    }
    s.exits(3, "wait 3 9");
    s.exits(5, "queue wait q");
    s.ok("message cancel 2");
    s.exits(5, "queue wait q");
    s.ok("message cancel 1");
    s.ok("queue wait q");
}

#[test]
fn a_wait_ends_when_its_message_is_deleted() {
    let s = with_queue("");
    let mut producer = s.spawn("enqueue -q q --wait x");
    until("it has printed the id", || producer.stdout().starts_with("1\n"));
    s.ok("message delete 1 --yes");
    producer.exits(5);
}

#[test]
fn a_wait_notices_a_delete_from_before_it_began() {
    let s = with_queue("");
    s.write("rows", "x\n".repeat(3000));
    // Its receipts fill the pipe, which keeps it from getting as far as the wait.
    let mut command = s.command("enqueue -q q --from rows --wait --json");
    let mut producer = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    until("they are stored", || s.id("message count") > 0);
    s.ok("message delete --all --yes");
    std::io::copy(producer.stdout.as_mut().unwrap(), &mut std::io::sink()).unwrap();
    assert_eq!(producer.wait().unwrap().code(), Some(5));
}

#[test]
fn a_wait_succeeds_though_its_message_is_not_kept() {
    let s = with_queue("--exec true --keep 0");
    let mut worker = s.spawn("run-workers");
    s.piped(0, "enqueue -q q --from - --wait", "a\nb\nc\n");
    worker.stop();
}
