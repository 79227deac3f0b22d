//! Scripts that take messages, with leases and receipts.

use serde_json::{Value, json};

use crate::{
    basics::kit::*,
    support::{Sandbox, until},
};

#[track_caller]
fn take(s: &Sandbox, options: &str) -> String {
    s.ok(&format!("message take -q q -o ids {options}")).stdout.trim().to_owned()
}

#[test]
fn take_obeys_lanes_but_not_max_threads() {
    let s = with_queue("--pull");
    s.put_words("a:1 a:2 b:1");
    let first: Value = s.ok("message take -q q").stdout.parse().unwrap();
    assert_fields(&first, json!({"id": 1, "payload": "a:1", "attempts": 1}));
    take(&s, "");
    assert_eq!(s.exits(6, "message take -q q").stdout, "");
    s.ok(&format!("message ack {} --result fine", first["receipt"]));
    s.exits(4, &format!("message ack {}", first["receipt"]));
    assert_eq!((s.all_states().as_str(), &s.message_json(1)["result"]), ("done ready running", &json!("fine")));
}

#[test]
fn take_refuses_a_workers_queue_and_obeys_the_switches() {
    let s = with_queue("--exec true");
    s.put_words("x");
    s.exits(4, "message take -q q").stderr_has("--pull");
    s.ok("queue set q --unset exec");
    for (off, on) in [("queue stop q", "queue start q"), ("system shutdown", "system startup")] {
        s.ok(off);
        s.exits(6, "message take -q q --wait --timeout 20ms");
        s.ok(on);
    }
    take(&s, "");
    s.exits(2, "message ack nonsense");
    s.exits(4, "message ack 1-0");
}

#[test]
fn fail_follows_the_queues_retry_rules() {
    let s = with_queue("--pull --max-attempts 5 --retry-interval 1h");
    s.put_words("a:1 a:2");
    s.ok(&format!("message fail {} --error 'not now'", take(&s, "")));
    assert_fields(&s.message_json(1), json!({"state": "scheduled", "error": "not now"}));
    s.ok("retry 1");
    s.ok(&format!("message fail {} --no-retry", take(&s, "")));
    assert_eq!(s.all_states(), "failed waiting");
}

#[test]
fn an_expired_lease_is_a_crash_and_its_receipt_goes_stale() {
    let s = with_queue("--pull");
    s.put_words("a:1 a:2");
    let stale = [(); 3].map(|()| take(&s, "--lease 1ms --wait"));
    for verb in ["ack", "fail", "extend"] {
        s.exits(4, &format!("message {verb} {}", stale[0])).stderr_has("stale");
    }
    s.exits(5, "wait 2");
    assert_fields(&s.message_json(1), json!({"state": "failed", "attempts": 3}));
}

#[test]
fn a_worker_reclaims_an_expired_lease() {
    let s = with_queue("--pull");
    s.put_words("x");
    let mut worker = s.spawn("run-workers");
    take(&s, "--lease 50ms");
    s.await_states("ready");
    worker.stop();
}

#[test]
fn extend_saves_a_lease_that_nothing_has_reclaimed() {
    let s = with_queue("--pull");
    s.put_words("x");
    let receipt = take(&s, "--lease 1ms");
    until("the lease has run out", || s.why_reason(1) == "orphan");
    s.ok(&format!("message extend {receipt} --lease 1h"));
    s.exits(6, "message take -q q");
    s.ok(&format!("message ack {receipt}"));
}

#[test]
fn a_consumer_learns_of_a_cancel_when_it_extends() {
    let s = with_queue("--pull");
    s.put_words("a:1 a:2");
    let receipt = take(&s, "");
    let mut cancel = s.spawn("message cancel 1");
    until("the request is stored", || s.ok("why 1").stdout.contains("being cancelled"));
    assert_eq!(s.all_states(), "running waiting");
    s.exits(4, &format!("message extend {receipt}")).stderr_has("cancel");
    cancel.exits(0);
    assert_eq!(s.all_states(), "cancelled ready");
}

#[test]
fn a_cancel_that_nobody_answers_gives_up_and_the_request_stands() {
    let s = with_queue("--pull");
    s.put_words("x");
    let receipt = take(&s, "");
    s.exits(6, "message cancel 1").stderr_has("the request stands");
    s.ok(&format!("message fail {receipt}"));
    assert_eq!(s.all_states(), "cancelled");
}

#[test]
fn waiting_consumers_each_get_their_own_message() {
    let s = with_queue("--pull");
    let mut consumers = [(); 6].map(|()| s.spawn("message take -q q --wait"));
    s.put_words("a b c d e f");
    consumers.iter_mut().for_each(|consumer| consumer.exits(0));
    assert_eq!(s.all_states(), ["running"; 6].join(" "));
}
