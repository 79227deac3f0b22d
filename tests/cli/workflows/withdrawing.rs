//! What cancelling, deleting and requeueing a message do to its dependents.

use serde_json::json;

use super::{enqueue_all, two_queues};
use crate::{
    basics::kit::*,
    support::{Sandbox, until},
};

fn chain() -> Sandbox {
    let s = two_queues("");
    enqueue_all(&s, &["q a", "r b --after 1", "r c --after 2", "r clean --after 3 --always"]);
    s
}

#[test]
fn cancelling_or_deleting_reaches_every_dependent_but_a_clean_up() {
    for (command, first) in [("message cancel 1", "cancelled "), ("message delete 1 --yes", "")] {
        let s = chain();
        assert_eq!(s.ok(&format!("{command} --dry-run")).stdout, "1\n2\n3\n");
        assert_eq!(s.all_states(), "ready waiting waiting waiting");
        assert_fields(&s.json(command), json!({"ids": [1], "dependents": [2, 3]}));
        assert_eq!(s.all_states(), format!("{first}cancelled cancelled ready"));
        s.exits(5, "wait 3").stderr_has("it waited for message 2");
        s.ok("db check");
    }
}

#[test]
fn deleting_a_queue_cancels_what_waits_for_its_messages() {
    let s = chain();
    s.ok("queue delete q --force --yes");
    assert_eq!(s.all_states(), "cancelled cancelled ready");
    s.ok("db check");
}

#[test]
fn cancelling_a_running_message_reaches_its_dependents_once_it_has_ended() {
    let s = with_handler(GATED, "");
    enqueue_all(&s, &["q a", "q b --after 1"]);
    let mut worker = s.spawn("run-workers");
    s.await_start(1);
    s.ok("message cancel 1").stderr_has("Also cancelled 1 dependent");
    assert_eq!(s.all_states(), "cancelled cancelled");
    worker.stop();
}

#[test]
fn requeue_needs_force_and_moves_no_edge() {
    let s = chain();
    s.exits(4, "message requeue 1").stderr_has("would cancel 2 messages").stderr_has("--force");
    s.ok("message requeue 1 --force");
    assert_eq!(s.all_states(), "cancelled cancelled cancelled ready ready");
}

#[test]
fn copies_of_a_chain_are_a_chain() {
    let s = chain();
    s.ok("message cancel 1");
    assert_eq!(s.ok("message requeue 1 2 3").stdout, "5\n6\n7\n");
    assert_eq!([6, 7].map(|id| s.message_json(id)["after"].clone()), [json!([5]), json!([6])]);
    s.ok("message requeue 7");
    assert_fields(&s.message_json(8), json!({"state": "waiting", "after": [6]}));
}

#[test]
fn a_chain_that_is_requeued_one_by_one_is_a_chain() {
    let s = chain();
    s.ok("message requeue 1 --force");
    s.ok("message requeue 5");
    s.exits(4, "message requeue 3").stderr_has("`qlane message requeue 2 3`");
    s.exits(4, "message requeue 2 6").stderr_has("requeue message 6 first");
    for id in [2, 3, 4] {
        s.ok(&format!("message requeue {id}"));
    }
    assert_eq!([7, 8, 9].map(|id| s.message_json(id)["after"].clone()), [json!([6]), json!([7]), json!([8])]);
    s.drain(0);
    assert_eq!(s.lines("out"), ["a", "b", "c", "clean"]);
}

#[test]
fn a_copy_never_does_without_a_prerequisite() {
    let s = chain();
    s.exits(4, "message requeue 1 3 --force").stderr_has("message 2, which this would cancel");
    assert_eq!(s.all_states(), "ready waiting waiting waiting");
    s.ok("message delete 1 --yes");
    s.exits(4, "message requeue 2").stderr_has("message 1, which is gone");
}

/// The prerequisite 1 in `q`, and in `r` more dependents than one transaction cancels, with a merge and two clean-ups.
fn fan_out(prerequisite: &str) -> Sandbox {
    let s = two_queues("");
    s.write("lines", "x\n".repeat(4500));
    s.ok(&format!("enqueue -q q {prerequisite} root"));
    s.ok("enqueue -q r --after 1 --from lines");
    enqueue_all(
        &s,
        &["r merge --after-package 2", "r clean --after-package 2 --always", "r clean --after 1,4502 --always"],
    );
    s
}

#[test]
fn a_large_cascade_is_finished_by_the_command_that_starts_it() {
    for command in ["message cancel 1", "queue delete q --force --yes"] {
        let s = fan_out("");
        s.ok(command);
        let count = |state| s.id(&format!("message count -q r --state {state}"));
        assert_eq!(["cancelled", "waiting", "ready"].map(count), [4501, 0, 2]);
        s.ok("db check");
    }
}

#[test]
fn a_cascade_that_was_left_half_done_is_finished_by_a_worker_or_a_wait() {
    for (code, finisher) in [(0, "run-workers --drain"), (5, "wait 4502")] {
        let s = fan_out("--expires 1ms");
        s.ok("queue add other --pull");
        // A take expires the prerequisite, and does one more part of the cascade.
        s.ok("enqueue -q other x");
        s.ok("message take -q other");
        let count = |state| s.id(&format!("message count -q r --state {state}"));
        // Only the clean-up after the merge is ready, since all that it waits for has been cancelled.
        assert_eq!(["cancelled", "waiting", "ready"].map(count), [4001, 501, 1]);
        s.ok("db check");
        s.exits(code, finisher);
        assert_eq!(["cancelled", "waiting"].map(count), [4501, 0]);
        s.ok("db check");
    }
}

#[test]
fn a_package_that_finishes_during_the_cascade_from_its_lost_member_starts_no_dependent() {
    let s = Sandbox::new();
    s.ok("queue add q --pull");
    s.ok("queue add r --pull");
    s.write("lines", "x\n".repeat(4500));
    s.write("two", "{\"payload\": \"a\"}\n{\"payload\": \"b\", \"expires\": \"3s\"}\n");
    s.ok("enqueue -q q --envelope --from two");
    s.ok("enqueue -q r --after-package 1 --from lines");
    let taken = s.json("message take -q q");
    s.ok("queue stop q");
    let count = |state| s.id(&format!("message count -q r --state {state}"));
    until("a take has expired the second member", || {
        s.command("message take -q q").output().unwrap();
        count("cancelled") > 0
    });
    s.ok(&format!("message ack {}", taken["receipt"].as_str().unwrap()));
    assert_eq!(["cancelled", "ready"].map(count), [4000, 0]);
    s.exits(5, "wait 4502");
    assert_eq!(count("cancelled"), 4500);
}

#[test]
fn a_clean_up_that_is_added_during_a_cascade_still_waits_for_its_other_prerequisite() {
    let s = fan_out("--expires 1ms");
    s.ok("queue add other --pull");
    let other = s.id("enqueue -q other x");
    s.ok("message take -q other");
    let late = s.id(&format!("enqueue -q r late --after 1,{other} --always"));
    s.ok("db check --repair");
    assert_eq!(s.id("message count -q r --state cancelled"), 4501);
    assert_eq!(s.message_json(late)["state"], "waiting");
    s.ok("db check");
}
