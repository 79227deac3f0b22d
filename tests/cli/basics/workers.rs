//! Starting, limiting, draining and stopping workers.

use rustix::process::{Pid, Signal};
use serde_json::{Value, json};

use super::kit::*;
use crate::support::{RECORD, Sandbox, until};

#[test]
fn max_threads_holds_across_workers_and_can_be_raised_meanwhile() {
    let s = with_handler(GATED, "--max-threads 2");
    let mut workers = [(); 3].map(|()| s.spawn("run-workers"));
    until("all are listed", || s.json("worker list").as_array().unwrap().len() == 3);
    s.put_words("a b c d");
    s.await_start(1);
    s.await_start(2);
    assert_fields(&s.queue_json(), json!({"running": 2, "active_threads": 2, "being_consumed": [1, 2]}));
    assert_eq!(s.why_reason(3), "threads_busy");
    s.ok("queue set q --max-threads 3");
    s.await_start(3);
    assert_eq!(s.all_states(), "running running running ready");
    s.write("go", "");
    s.ok("queue wait q");
    workers.iter_mut().for_each(|worker| worker.stop());
    assert_eq!((s.lines("trace").len(), s.json("worker list")), (8, json!([])));
}

#[test]
fn a_fixed_batch_uses_as_many_threads_as_the_backlog_fills() {
    let s = with_handler(GATED, "--max-threads 5 --batch 3");
    s.put_words("a b c d");
    let mut worker = s.spawn("run-workers --drain");
    until("two threads have started", || s.lines("trace").len() == 2);
    assert_eq!(s.queue_json()["active_threads"], 2);
    s.write("go", "");
    worker.exits(0);
}

#[test]
fn a_worker_serves_only_the_queues_named_and_finds_new_ones() {
    let s = with_queue("--exec true");
    s.put_words("x");
    let mut worker = s.spawn("run-workers -q 'eu-*'");
    until("it is listed", || s.json("worker list") != json!([]));
    s.ok("queue add eu-1 --exec true");
    s.ok("enqueue -q eu-1 --wait x");
    assert_eq!(s.why_reason(1), "no_worker");
    worker.stop();
    s.exits(3, "run-workers --drain -q absent");
    s.exits(2, "run-workers --drain --threads 0");
}

#[test]
fn the_first_signal_lets_running_work_finish() {
    for signal in [Signal::TERM, Signal::INT] {
        let s = with_handler(GATED, "");
        s.put_words("x y");
        let mut worker = s.spawn("run-workers");
        s.await_start(1);
        worker.signal(signal);
        until("it has noticed", || worker.stderr().contains("stopping"));
        s.write("go", "");
        worker.exits(0);
        assert_eq!(s.all_states(), "done ready");
    }
}

#[test]
fn the_second_signal_ends_the_handler_and_puts_its_message_back() {
    let s = with_handler(GATED, "");
    s.put_words("a:1 a:2");
    let mut worker = s.spawn("run-workers");
    let handler = s.await_start(1);
    worker.signal(Signal::INT);
    until("it has noticed", || worker.stderr().contains("stopping"));
    worker.stop();
    assert!(!is_running(&handler));
    assert_eq!(s.all_states(), "ready waiting");
}

#[test]
fn grace_limits_the_wait() {
    let s = with_handler(GATED, "");
    s.put_words("x");
    let mut worker = s.spawn("run-workers --grace 50ms");
    s.await_start(1);
    worker.stop();
    assert_eq!(s.all_states(), "ready");
}

#[test]
fn a_handler_that_gets_the_term_too_has_not_failed() {
    let s = with_handler(GATED, "");
    s.put_words("x");
    let mut worker = s.spawn("run-workers");
    let handler = Pid::from_raw(s.await_start(1).parse().unwrap()).unwrap();
    worker.signal(Signal::TERM);
    rustix::process::kill_process(handler, Signal::TERM).unwrap();
    worker.exits(0);
    assert_eq!(s.all_states(), "ready");
}

#[test]
fn a_drain_passes_by_what_is_switched_off_or_pulled() {
    let s = Sandbox::new();
    for (name, handler) in [("stopped", "--exec true"), ("inactive", "--exec true"), ("pulled", "--pull")] {
        s.ok(&format!("queue add {name} {handler}"));
        s.ok(&format!("enqueue -q {name} x"));
    }
    s.ok("queue stop stopped");
    s.ok("queue set inactive --active no");
    s.drain(0).stderr_has("stopped").stderr_has("inactive");
    s.ok("enqueue x");
    s.drain(6).stderr_has("no handler");
    assert_eq!(s.all_states(), "ready ready ready ready");
}

#[test]
fn a_drain_waits_for_another_workers_message_and_ignores_sleep() {
    let s = with_handler(GATED, "--sleep 1h");
    s.put_words("a:1 a:2");
    let mut other = s.spawn("run-workers");
    s.await_start(1);
    other.signal(Signal::TERM);
    let mut drain = s.spawn("run-workers --drain");
    until("the drain has begun", || drain.stderr().contains("started"));
    s.write("go", "");
    drain.exits(0);
    assert_eq!(s.all_states(), "done done");
    other.exits(0);
}

#[test]
fn the_log_is_text_json_or_silent_and_never_on_stdout() {
    let s = with_handler(RECORD, "--max-threads 2");
    s.put_words("x");
    assert_eq!(s.drain(0).stderr_has("q can use 2 threads").stderr_has("#1 done").stdout, "");
    s.put_words("y");
    let log = s.ok("run-workers --drain --log json").stderr;
    let lines: Vec<Value> = log.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert!(lines.iter().any(|line| line["event"] == "done" && line["queue"] == "q"), "{log}");
    s.put_words("z");
    assert_eq!(s.ok("run-workers --drain --quiet").stderr, "");
}

#[test]
fn finished_messages_go_after_keep_and_failed_ones_stay() {
    let s = with_handler(FAIL_ON_BAD, "--keep 0");
    s.put_words("good bad good");
    let mut worker = s.spawn("run-workers");
    s.await_states("failed");
    worker.stop();
    s.exits(3, "message show 3").stderr_has("--keep");
    assert_eq!(s.id("enqueue -q q x"), 4);
}
