//! When a request is dropped in favour of an earlier message.

use serde_json::json;

use crate::{basics::kit::*, support::until};

#[test]
fn a_message_that_has_not_started_stands_for_later_ones_in_its_queue() {
    let s = with_queue("--exec true");
    s.ok("enqueue -q q --dedup d first");
    assert_eq!(
        s.json("enqueue -q q --dedup d second"),
        json!({"id": 1, "queue": "q", "duplicate": true, "package": null})
    );
    assert_eq!([s.id("enqueue -q q --dedup e x"), s.id("submit --dedup d -- true")], [2, 3]);
    assert_eq!(s.id("message requeue 1"), 4);
    s.drain(0);
    assert_eq!(s.id("enqueue -q q --dedup d x"), 5);
}

#[test]
fn a_running_message_counts_only_when_asked() {
    let s = with_handler(GATED, "");
    s.ok("enqueue -q q --dedup d x");
    let mut worker = s.spawn("run-workers --drain");
    s.await_start(1);
    assert_eq!(["--dedup-running", "", ""].map(|more| s.id(&format!("enqueue -q q --dedup d {more} x"))), [1, 2, 2]);
    s.write("go", "");
    worker.exits(0);
}

#[test]
fn a_failed_message_does_not_swallow_a_new_request() {
    let s = with_queue("--exec false");
    s.ok("enqueue -q q --dedup d x");
    s.drain(5);
    assert_eq!(s.id("enqueue -q q --dedup d --dedup-running x"), 2);
}

#[test]
fn dedup_for_counts_finished_messages_even_past_keep() {
    let s = with_queue("--exec true --keep 0");
    s.ok("enqueue -q q --dedup d --dedup-for 1h x");
    s.ok("enqueue -q q plain");
    let mut worker = s.spawn("run-workers");
    s.await_states("done");
    worker.stop();
    assert_eq!(s.id("enqueue -q q --dedup d --dedup-for 1h x"), 1);
    until("a short window has passed", || s.id("enqueue -q q --dedup d --dedup-for 1ms x") == 3);
}

#[test]
fn dedup_by_works_inside_a_package_and_across_them() {
    let (s, line) = (with_queue(""), "enqueue -q q --format csv --from - --dedup-by email");
    assert_eq!(s.piped(0, line, "Email\na\nb\na\n").stdout, "1\n2\n1\n");
    assert_eq!(s.piped(0, line, "Email\nb\nc\n").stdout, "2\n3\n");
    s.piped(2, line, "name\nx\n").stderr_has("email");
    s.piped(2, "enqueue -q q --from - --dedup d", "a\nb\n").stderr_has("--dedup-by");
    s.exits(2, "enqueue -q q --dedup-running x");
}

#[test]
fn racing_producers_add_one_message() {
    let s = with_queue("");
    for mut producer in [(); 16].map(|()| s.spawn("enqueue -q q --dedup d x")) {
        producer.exits(0);
        assert_eq!(producer.stdout(), "1\n");
    }
    assert_eq!(s.all_states(), "ready");
}
