//! Retry, cancel, edit, requeue and delete.

use serde_json::json;

use super::kit::*;
use crate::support::{Sandbox, expect};

/// Its messages are failed, waiting, waiting and done.
fn held() -> Sandbox {
    let s = with_handler(FAIL_ON_BAD, "");
    s.put_words("a:bad a:2 a:3 b:1");
    s.drain(5);
    s
}

#[test]
fn a_verb_needs_ids_or_a_filter_and_a_dry_run_changes_nothing() {
    let s = held();
    for verb in ["retry", "cancel", "requeue --force", "delete"] {
        s.exits(2, &format!("message {verb} --yes"));
        s.exits(2, &format!("message {verb} 1 -q q --yes"));
        s.exits(3, &format!("message {verb} 1 9 --yes"));
        assert_eq!(s.ok(&format!("message {verb} --state failed --dry-run")).stdout, "1\n");
    }
    s.exits(2, "message cancel -q q").stderr_has("--yes");
    s.exits(2, "message delete 4").stderr_has("--yes");
    assert_eq!(s.all_states(), "failed waiting waiting done");
}

#[test]
fn a_refusal_of_one_id_leaves_the_others_alone() {
    let s = held();
    s.exits(4, "retry 1 4").stderr_has("requeue 4");
    s.exits(4, "message cancel 2 4");
    assert_eq!(s.all_states(), "failed waiting waiting done");
}

#[test]
fn repeating_a_change_says_that_it_was_already_so() {
    let s = held();
    for line in ["retry 1", "message cancel 2", "message edit 3 --priority high"] {
        s.ok(line);
        s.ok(line).stderr_has("already");
    }
}

#[test]
fn retry_by_filter_takes_failures_and_leaves_delays() {
    let s = held();
    s.ok("enqueue -q q --delay 1h x");
    assert_eq!(s.json("retry --error 'no such text'")["count"], 0);
    assert_eq!(s.json("retry --all")["ids"], json!([1]));
    assert_eq!(s.all_states(), "ready waiting waiting done scheduled");
}

#[test]
fn cancel_says_how_many_it_releases() {
    let s = held();
    assert_fields(&s.json("message cancel 1 3"), json!({"ids": [1, 3], "released": 1}));
    assert_eq!(s.all_states(), "cancelled ready cancelled done");
    s.ok("message cancel --key a --yes");
    assert_fields(&s.queue_json(), json!({"cancelled": 3, "pending": 0, "held_lanes": 0}));
}

#[test]
fn a_running_message_can_only_be_cancelled_and_its_handler_ends_first() {
    let s = with_handler(GATED, "--max-threads 2");
    s.put_words("a:1 a:2");
    let mut worker = s.spawn("run-workers --drain");
    let handler = s.await_start(1);
    for verb in ["retry", "requeue --force", "delete --yes", "edit --payload x"] {
        s.exits(4, &format!("message {verb} 1")).stderr_has("running");
    }
    s.ok("message cancel 1");
    assert!(!is_running(&handler));
    s.write("go", "");
    worker.exits(0);
    assert_eq!(s.all_states(), "cancelled done");
}

#[test]
fn cancel_needs_no_worker_for_an_orphan() {
    let s = with_handler(GATED, "");
    s.put_words("x");
    let worker = s.spawn("run-workers");
    let handler = s.await_start(1);
    drop(worker);
    s.ok("message cancel 1");
    assert!(!is_running(&handler));
    assert_eq!(s.all_states(), "cancelled");
}

#[test]
fn edit_keeps_the_old_payload_and_does_not_retry() {
    let s = held();
    s.ok("message edit 1 --payload good").stderr_has("qlane retry 1");
    let message = s.message_json(1);
    assert_fields(&message, json!({"payload": "good", "state": "failed"}));
    assert_fields(&message["history"][1], json!({"outcome": "edited", "old_payload": "a:bad", "by": "tester"}));
    s.exits(4, "message edit 4 --payload late");
}

#[test]
fn edit_opens_the_editor() {
    let s = held();
    s.exits(2, "message edit 1").stderr_has("EDITOR");
    expect(2, s.command("message edit 1").env("EDITOR", "false"), b"");
    expect(0, s.command("message edit 1").env("EDITOR", "echo edited >"), b"");
    assert_eq!(s.message_json(1)["payload"], "edited");
}

#[test]
fn edit_may_not_change_a_derived_key() {
    let s = with_queue("--partition-by user");
    s.ok(r#"enqueue -q q '{"user": 1}'"#);
    s.exits(4, r#"message edit 1 --payload '{"user": 2}'"#);
    s.exits(2, "message edit 1 --payload '{}'");
    s.piped(0, "message edit 1 --payload-file -", r#"{"user": "1", "more": true}"#);
}

#[test]
fn an_edited_priority_takes_effect() {
    let s = with_handler(FAIL_ON_BAD, "");
    s.put_words("x y");
    s.ok("message edit 2 --priority critical");
    s.drain(0);
    assert_eq!(s.handled(), "y x");
}

#[test]
fn requeue_copies_to_the_back_and_guards_the_lanes_order() {
    let s = held();
    s.exits(4, "message requeue 1").stderr_has("--force");
    s.exits(3, "message requeue 3 --to absent");
    assert_eq!(s.id("message requeue 1 --force"), 5);
    assert_eq!(s.id("message requeue 4 --to default"), 6);
    assert_eq!(s.all_states(), "cancelled ready waiting done waiting ready");
    assert_fields(&s.message_json(6), json!({"queue": "default", "key": "b", "payload": "b:1", "attempts": 0}));
}

#[test]
fn a_whole_lane_is_requeued_in_its_order() {
    let s = held();
    assert_eq!(s.ok("message requeue --key a").stdout, "5\n6\n7\n");
    assert_eq!(column(&s.json("message list --state pending"), "payload"), json!(["a:bad", "a:2", "a:3"]));
}

#[test]
fn delete_releases_the_lane_and_no_id_comes_back() {
    let s = held();
    s.ok("message delete 1 --yes");
    assert_eq!(s.all_states(), "ready waiting done");
    s.ok("message delete --all --yes");
    s.ok("queue delete q");
    assert_eq!(s.id("enqueue x"), 5);
}
