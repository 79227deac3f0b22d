use serde_json::json;

use super::{enqueue_all, two_queues};
use crate::{
    basics::kit::*,
    support::{RECORD, Sandbox, until},
};

#[test]
fn a_debounce_runs_the_latest_request_under_the_first_id() {
    let s = Sandbox::new().initialised();
    let submit = |word: &str, options: &str| s.id(&format!("submit --dedup d {options} -- sh -c 'echo {word} >> out'"));
    assert_eq!([submit("one", "--debounce 1h"), submit("two", "--debounce 2h")], [1, 1]);
    let message = s.message_json(1);
    assert!(millis(&message["run_at"]) - millis(&message["enqueued_at"]) >= 2 * 3_600_000);
    submit("three", "--debounce 1h --debounce-max 1ms");
    s.ok("run-workers --until-empty");
    assert_eq!(s.handled(), "three");
    assert_eq!(submit("four", "--debounce 1h"), 2);
}

#[test]
fn a_debounce_never_swallows_a_request_that_comes_during_a_run() {
    let s = with_handler(GATED, "");
    let mut worker = s.spawn("run-workers");
    s.ok("enqueue -q q a --dedup d --debounce 1ms");
    s.await_start(1);
    assert_eq!(s.id("enqueue -q q b --dedup d --debounce 1h"), 2);
    s.exits(4, "enqueue -q q c --dedup d --debounce 1h --key other");
    for bad in [
        "--debounce 1s",
        "--dedup d --debounce-max 1s",
        "--dedup d --debounce 1s --delay 1s",
        "--dedup d --debounce 1s --dedup-running",
    ] {
        s.exits(2, &format!("enqueue -q q x {bad}"));
    }
    s.write("go", "");
    worker.stop();
}

#[test]
fn a_message_expires_wherever_it_waits() {
    let s = two_queues("");
    s.ok("queue stop r");
    enqueue_all(&s, &["q bad --key k", "q held --key k --expires 50ms", "q late --delay 1h --expires 50ms"]);
    enqueue_all(&s, &["r stopped --expires 50ms", "q dependent --after 4"]);
    let mut worker = s.spawn("run-workers");
    s.await_states("failed cancelled cancelled cancelled cancelled");
    worker.stop();
    assert_eq!([2, 3, 4].map(|id| s.message_json(id)["error"].clone()), ["expired"; 3]);
    assert_eq!(s.sql("SELECT error FROM v_messages WHERE id = 2"), "expired");
}

#[test]
fn a_queues_expiry_applies_to_its_backlog_and_needs_no_worker() {
    let s = two_queues("--retry interval");
    s.ok("enqueue -q q bad");
    s.drain(6);
    enqueue_all(&s, &["q old --dedup d", "q own --expires 1h"]);
    s.ok("queue set q --expires 1ms");
    assert_eq!(s.id("enqueue -q q new --dedup d --expires 1h"), 4);
    s.exits(5, "wait 2").stderr_has("was cancelled (expired)");
    assert_eq!(s.all_states(), "scheduled cancelled ready ready");
}

#[test]
fn a_message_that_was_claimed_ahead_expires_too() {
    let s = with_handler(GATED, "--batch 2");
    enqueue_all(&s, &["q slow", "q stale --expires 2s"]);
    let mut worker = s.spawn("run-workers");
    s.await_states("running cancelled");
    s.write("go", "");
    worker.stop();
    assert_eq!(s.lines("trace"), ["start 1", "end 1"]);
}

#[test]
fn a_deferral_is_no_failure_whatever_the_exit_code() {
    for code in [0, 1, 65] {
        let s = with_handler(&format!("qlane message defer $QLANE_ID 1h; exit {code}"), "");
        s.ok("queue watch q --on error,retry,hold --notify-exec 'touch noticed'");
        s.put_words("k:1 k:2");
        s.drain(0).stderr_has("#1 deferred");
        assert_fields(&s.message_json(1), json!({"state": "scheduled", "attempts": 0, "error": null}));
        assert_eq!(s.all_states(), "scheduled waiting");
        s.ok("why 1").stdout_has("has been deferred by its handler 1 time");
        s.exits(4, "message defer 1 1s");
    }
}

#[test]
fn commands_streams_and_scripts_can_defer() {
    let s = with_queue("--pull");
    let stream = r#"while read -r l; do id=${l#*:}; id=${id%%,*}; echo $id >> out; echo "defer $id 1h"; done"#;
    s.ok(&format!("queue add r --lane-batch 5 --stream {}", crate::support::quote(stream)));
    enqueue_all(&s, &["q taken", "r first --key k", "r second --key k"]);
    s.ok("submit -- sh -c 'qlane message defer $QLANE_ID 1h'");
    let receipt = s.ok("message take -q q -o ids").stdout;
    s.ok(&format!("message defer {receipt} 1h"));
    s.exits(4, &format!("message ack {receipt}"));
    s.drain(0);
    assert_eq!((s.all_states().as_str(), s.handled().as_str()), ("scheduled scheduled waiting scheduled", "2"));
    assert_eq!(column(&s.json("message list"), "attempts"), json!([0, 0, 0, 0]));
}

#[test]
fn a_key_rate_outlasts_an_empty_lane_and_slows_no_other() {
    let s = with_handler(RECORD, "--key-rate 1/1h");
    s.put_words("a:1");
    s.drain(0);
    s.put_words("a:2 b:1 keyless keyless");
    let mut worker = s.spawn("run-workers");
    s.await_states("done scheduled done done done");
    worker.stop();
    assert_eq!(s.why_reason(2), "rate_limited");
    s.exits(2, "queue add unordered --order none --key-rate 1/1s");
}

#[test]
fn a_drain_waits_for_a_key_rate() {
    let s = with_handler(RECORD, "--key-rate 10/1s");
    s.put_words("a:1 a:2 a:3");
    s.drain(0);
    let starts = [1, 2, 3].map(|id| millis(&s.message_json(id)["started_at"]));
    assert!(starts[1] - starts[0] >= 100 && starts[2] - starts[1] >= 100, "{starts:?}");
}

#[test]
fn handlers_that_run_at_once_have_different_slots_even_in_different_workers() {
    let s = with_handler(&format!("echo $QLANE_SLOT >> out; {GATED}"), "--max-threads 3 --batch 1");
    s.put_words("a b c d");
    let mut workers = [s.spawn("run-workers --threads 2"), s.spawn("run-workers --threads 2")];
    until("three run", || s.lines("out").len() == 3);
    let mut slots = s.lines("out");
    slots.sort();
    assert_eq!(slots, ["1", "2", "3"]);
    s.write("go", "");
    s.await_states("done done done done");
    assert!(slots.contains(&s.lines("out")[3]));
    workers.iter_mut().for_each(|worker| worker.stop());
}

#[test]
fn a_message_that_is_deleted_takes_its_time_of_expiry_with_it() {
    let s = Sandbox::new();
    s.ok("queue add q --expires 7d");
    let first = s.id("enqueue -q q x");
    s.ok("enqueue -q q y");
    s.ok(&format!("message delete {first} --yes"));
    assert_eq!(s.sql("SELECT count(*) FROM expiries"), "1");
    s.ok("queue delete q --force --yes");
    assert_eq!(s.sql("SELECT count(*) FROM expiries"), "0");
}
